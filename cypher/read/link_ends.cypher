// From the database's counters: how many relationships of $type start at the label $start, and how many end at $end.
CALL () { MATCH (:$($start))-[link:$($type)]->() RETURN count(link) AS starting }
CALL () { MATCH ()-[link:$($type)]->(:$($end)) RETURN count(link) AS ending }
RETURN starting, ending
