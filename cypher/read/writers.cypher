// The open transactions that announce a writer.
SHOW TRANSACTIONS YIELD transactionId, database, metaData, status
WHERE metaData.coocGraphWriter IS NOT NULL AND NOT status STARTS WITH 'Terminated'
RETURN transactionId, database, metaData.coocGraphWriter AS token, metaData.holder AS holder
