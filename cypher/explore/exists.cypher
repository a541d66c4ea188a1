// Whether there is a document, and whether there is a theme, with the id $id.
RETURN EXISTS { (:Document {id: $id}) } AS document, EXISTS { (:Theme {id: $id}) } AS theme
