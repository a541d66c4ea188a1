// Give the nodes labelled $staged their real $label.
MATCH (node:$($staged))
REMOVE node:$($staged)
SET node:$($label)
