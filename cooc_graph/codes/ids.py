"""From the cells of a spreadsheet to the ids that they mean, whatever it has done to those that look like numbers."""

import re
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property

from cooc_graph.codes.sheets import Cell

_NUMBER = re.compile(r"\d+(\.\d+)?")
_DATE = re.compile(r"\d+[-/]\d+([-/]\d+)?|\d+[-./ ]+[^\W\d]{3,}.*|[^\W\d]{3,}[-./ ]+\d+|\d\d\.\d\d\.\d{2,4}|\d+,\d+")
_ROUNDED = re.compile(r"\d([.,]\d+)?[eE]\+?\d+")


class Ids:
    """The ids of the documents, the themes or the topics. `advice` says where to look them up."""

    def __init__(self, noun: str, ids: Iterable[str], advice: str) -> None:
        self._noun, self._ids, self._advice = noun, set(ids), advice

    def in_cell(self, cell: Cell) -> list[str]:
        """The ids that a cell lists. Any that is unknown, or could be either of two, is an error."""
        if cell.may_be_altered() and (alike := self.alike(cell.text)):
            if len(alike) > 1:
                raise cell.error(
                    f"{cell.text} could be the {self._noun} {' or '.join(alike)}, since a spreadsheet drops a "
                    f"number's zeros. Type the one that you mean with a ; after it, as in `{alike[-1]};`"
                )
            return alike
        if cell.text in self._ids:  # It may hold a separator.
            return [cell.text]
        return list(dict.fromkeys(id for item in cell.items() for id in self._in_item(cell, item)))

    def alike(self, id: str) -> list[str]:
        """The ids that are the same number as `id`, such as 2.1 and 2.10."""
        return sorted(self._by_number.get(Decimal(id), ())) if _NUMBER.fullmatch(id) else []

    @cached_property
    def _by_number(self) -> dict[Decimal, list[str]]:
        by_number = defaultdict(list)
        for id in filter(_NUMBER.fullmatch, self._ids):
            by_number[Decimal(id)].append(id)
        return by_number

    def _in_item(self, cell: Cell, item: str) -> list[str]:
        if item in self._ids:
            return [item]
        if self._ids.issuperset(pieces := re.split(r",? +", item)):
            return pieces
        problem = f"there is no {self._noun} with the id {item!r}."
        if _DATE.fullmatch(item) or _ROUNDED.fullmatch(item):
            raise cell.error(f"{problem} A spreadsheet may have altered it: type it again with a ; after it.")
        raise cell.error(f"{problem} {self._advice}")
