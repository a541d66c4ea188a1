// The open transactions, this one included. An id ends in the count of its database's transactions so far.
SHOW TRANSACTIONS YIELD transactionId
