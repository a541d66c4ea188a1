"""Bibliographies: RIS, Web of Science's plain text, and BibTeX."""

import logging
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from cooc_graph.corpus.columns import Record
from cooc_graph.corpus.files import File
from cooc_graph.corpus.options import ReadOptions
from cooc_graph.errors import InputError
from cooc_graph.extras import require

# A RIS id is a number in one person's library, so that two exports would overwrite each other's documents.
_RIS_NAMES = {"id": "reference_id", "primary_title": "title", "document_title": "title", "notes_abstract": "abstract"}
_VERBATIM = ("doi", "url", "file", "eprint")
# One piece of LaTeX: mathematics, or a command with its arguments.
_LATEX = re.compile(
    r"(?<!\\)\$[^$]{1,200}\$|\\(?:[`'^\"~=.]|[cvuHkrdb](?=[ {])) ?(?:\{\\?\w*\}|\\?\w)|\\[a-zA-Z]+ ?|\\."
)


def read_ris(file: File, options: ReadOptions) -> Iterator[Record]:
    rispy = require("rispy", "formats")
    entry: list[str] = []
    parser, start = None, 0
    for number, line in enumerate(file.lines(options.encoding), 1):
        if line.startswith(("TY  -", "PT ")) and not entry:
            parser, start = parser or (rispy.RisParser() if line.startswith("TY") else rispy.WokParser()), number
        elif not entry:
            continue
        elif line.startswith("TY  -"):
            break
        entry.append(line.rstrip("\r\n"))
        if parser and re.match(r"ER(  -|\s*$)", line):
            yield from map(_ris_record, parser.parse_lines(iter([*filter(str.strip, entry[:-1]), "ER  - "])))
            entry = []
    if entry:
        raise InputError(f"{file.name}, line {start}: this reference has no ER line to end it. Export the file again.")


def _ris_record(entry: dict[str, Any]) -> Record:
    entry |= entry.pop("unknown_tag", {})
    for name, usual in _RIS_NAMES.items():
        if name in entry and usual not in entry:
            entry[usual] = entry.pop(name)
    for name in "title", "abstract":
        if isinstance(entry.get(name), list):
            entry[name] = " ".join(entry[name])
    for name in "year", "publication_year":
        if name in entry:
            entry["year"] = entry.pop(name)[:4]
    if "date" in entry and not re.search(r"\d{4}", entry["date"]):
        entry["day"] = entry.pop("date")
    return {"abstract": None, **entry}


def read_bibtex(file: File, options: ReadOptions) -> Iterator[Record]:
    bibtexparser = require("bibtexparser", "formats")
    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)
    for block in bibtexparser.parse_string("".join(file.blocks(options.encoding))).blocks:
        if isinstance(block, bibtexparser.model.ParsingFailedBlock):
            if block.ignore_error_block is None:
                raise InputError(
                    f"{file.name}, line {block.start_line + 1}: this entry is not valid BibTeX: {block.raw[:60]!r}. "
                    "Check its braces and commas."
                )
            block = block.ignore_error_block
        if isinstance(block, bibtexparser.model.Entry):
            fields = {field.key.lower(): str(field.value) for field in block.fields}
            fields = {
                key: value.strip("{}") if key in _VERBATIM else _unlatexed(value) for key, value in fields.items()
            }
            yield {"abstract": None, **fields, "id": block.key, "entry_type": block.entry_type}


def _unlatexed(value: str) -> str:
    """Pieces are converted one by one, because a whole abstract is slow to parse and a bare % would cut it short."""
    text = _LATEX.sub(lambda piece: _latex_text(piece[0]), value)
    return " ".join(re.sub("[{}]", "", text).replace("~", " ").replace("---", "—").replace("--", "–").split())


@cache
def _latex_text(piece: str) -> str:
    converter = require("pylatexenc.latex2text", "formats").LatexNodes2Text()
    return str(converter.latex_to_text(piece))
