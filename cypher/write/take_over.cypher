// Become the writer $token, with a node for each of its $lanes of transactions.
// This waits for an earlier writer's last transactions, and makes its later ones fail.
CALL () { MATCH (earlier:CoocGraphWriter) DELETE earlier }
UNWIND range(0, $lanes - 1) AS lane
CREATE (:CoocGraphWriter {token: $token, lane: lane, step: 0})
