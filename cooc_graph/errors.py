"""The errors that users are meant to read."""


class CoocGraphError(Exception):
    """Says what was wrong, shows the value, and gives the next step. The CLI prints it without a traceback."""


class InputError(CoocGraphError, ValueError):
    """A file, text, term or setting that cannot be used as given."""


class StoreError(CoocGraphError):
    """Neo4j cannot be reached, or does not hold what the request needs."""
