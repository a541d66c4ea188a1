"""The columns that a table gives to codes."""

from collections.abc import Collection, Iterable

from cooc_graph.corpus.conditions import loosely


def code_columns(names: Iterable[str], taken: Collection[str]) -> list[str]:
    """The columns for codes, in a table that has others. Those keep their names.

    >>> code_columns(["Price", "Text"], taken=["id", "text"])
    ['Price', 'code: Text']
    """
    names = list(names)
    others, codes = set(map(loosely, taken)), set(map(loosely, names))

    def prefixed(name: str) -> str:
        return prefixed(f"code: {name}") if loosely(name) in others | codes else name

    return [prefixed(name) if loosely(name) in others else name for name in names]
