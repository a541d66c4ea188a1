// Stop being the writer $token.
MATCH (writer:CoocGraphWriter {token: $token})
DELETE writer
