// A node with $label for each map in $rows.
UNWIND $rows AS row
CREATE (node:$($label))
SET node = row
