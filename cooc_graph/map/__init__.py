"""The map: main topics as dots, near those that share documents, in regions for the themes. It needs no server."""
