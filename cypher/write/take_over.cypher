// Become the writer $token. This waits for an earlier writer's last transaction, and makes its later ones fail.
CALL () { MATCH (earlier:CoocGraphWriter) DELETE earlier }
CREATE (:CoocGraphWriter {token: $token, step: 0})
