// The open transactions that announce a writer.
SHOW TRANSACTIONS YIELD transactionId, database, metaData
WHERE metaData.coocGraphWriter IS NOT NULL
RETURN transactionId, database, metaData.coocGraphWriter AS token, metaData.holder AS holder
