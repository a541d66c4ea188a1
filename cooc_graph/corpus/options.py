"""What a user can say about how to read their files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, get_args

from cooc_graph.errors import InputError

Split = Literal["file", "line", "paragraph"]
DateOrder = Literal["dmy", "mdy", "ymd"]


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left as None is found from the files."""

    text_field: str | Sequence[str] | None = None
    id_field: str | None = None
    title_field: str | None = None
    date_field: str | None = None
    date_order: DateOrder | None = None
    split: Split | None = None
    input_format: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    header_row: int | None = None
    sheet: str | None = None
    embedding_field: str | None = None
    where: str | Sequence[str] | None = None

    def __post_init__(self) -> None:
        for name, value, allowed in ("split", self.split, Split), ("date_order", self.date_order, DateOrder):
            if value not in (None, *get_args(allowed)):
                raise InputError(f"{name} cannot be {value!r}. Use one of: {', '.join(get_args(allowed))}.")
        if self.delimiter not in (None, "tab", r"\t") and len(self.delimiter or "") != 1:
            raise InputError(f"The delimiter cannot be {self.delimiter!r}. Give one character, or the word tab.")
        if (self.header_row or 0) < 0:
            raise InputError(f"The header cannot be in row {self.header_row}. Count from 1, or give 0 for no header.")
        try:
            "a".encode(self.encoding or "utf-8")
        except LookupError:
            raise InputError(f"There is no encoding {self.encoding!r}. Try utf-8, utf-16 or cp1252.") from None

    @classmethod
    def among(cls, keywords: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        """Those of `keywords` that are options for reading, and the others."""
        options = {spec.name: keywords[spec.name] for spec in fields(cls) if spec.name in keywords}
        return options, {name: value for name, value in keywords.items() if name not in options}

    @property
    def text_fields(self) -> list[str]:
        return [self.text_field] if isinstance(self.text_field, str) else list(self.text_field or ())
