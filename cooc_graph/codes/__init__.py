"""Codes: the user's own categories, from a codebook to rules that code any text. It needs no server."""
