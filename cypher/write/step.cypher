// Open the transaction numbered $step in a $lane of the writer $token. No row if another has taken over.
// The first SET takes the node's lock, so that the step is read only after any transaction still in flight.
MATCH (writer:CoocGraphWriter {token: $token, lane: $lane})
SET writer.at = timestamp()
WITH writer, writer.step >= $step AS done
SET writer.step = $step
RETURN done
