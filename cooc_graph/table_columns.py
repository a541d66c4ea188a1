"""The columns that an export and a model's table have in common."""

from collections.abc import Container

TOPIC_COLUMNS = ["rank", "id", "name", "score", "size", "density", "documents", "terms", "variant_of"]
THEME_COLUMNS = ["id", "name", "level", "parent", "documents", "phrases", "topics"]


def placement_columns(levels: int, taken: Container[str]) -> list[str]:
    """The columns for a document's theme at each of the `levels` and its main topics. A field keeps its own name.

    >>> placement_columns(1, taken=["id", "text", "topics"])
    ['theme_1', 'theme_1_name', 'mined_topics', 'topic_ids']
    """

    def free(name: str) -> str:
        return free(f"mined_{name}") if name in taken else name

    themes = [f"theme_{level}{suffix}" for level in range(1, levels + 1) for suffix in ("", "_name")]
    return [free(name) for name in (*themes, "topics", "topic_ids")]
