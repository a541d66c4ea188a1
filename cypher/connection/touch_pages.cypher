// Read a relationship in every hundred, and so each page of them and of their properties. For the private server only.
MATCH ()-[link]->()
WITH count(link) AS links
UNWIND range(0, links, 100) AS number
MATCH ()-[link]->()
WHERE id(link) = number
RETURN count(link.count) + count(link.score) AS found
