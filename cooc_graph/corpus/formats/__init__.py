"""The file formats: how each is recognised, and the function that reads it into records."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Literal, NamedTuple

from cooc_graph.corpus import names
from cooc_graph.corpus.columns import Record
from cooc_graph.corpus.encoding import detect
from cooc_graph.corpus.files import File
from cooc_graph.corpus.formats import (
    bibtex,
    delimited,
    mail,
    prose,
    pubmed,
    sheets,
    structured,
    subtitles,
    tagged,
    whatsapp,
)
from cooc_graph.corpus.options import ReadOptions
from cooc_graph.errors import CoocGraphError, InputError

Kind = Literal["cells", "values", "prose"]
"""Cells are all text, values carry their own types, and prose has fields that we name ourselves."""


class Format(NamedTuple):
    read: Callable[[File, ReadOptions], Iterator[Record]]
    kind: Kind
    suffixes: str


FORMATS = {
    "csv": Format(delimited.read_csv, "cells", ".csv .psv"),
    "tsv": Format(delimited.read_csv, "cells", ".tsv .tab"),
    "xlsx": Format(sheets.read_workbook, "cells", ".xlsx .xlsm .xls .ods"),
    "json": Format(structured.read_json, "values", ".json"),
    "jsonl": Format(structured.read_json, "values", ".jsonl .ndjson"),
    "parquet": Format(structured.read_parquet, "values", ".parquet .pq"),
    "text": Format(prose.read_text, "prose", ".txt .text .rst"),
    "markdown": Format(prose.read_markdown, "prose", ".md .markdown"),
    "html": Format(prose.read_html, "prose", ".html .htm .xhtml"),
    "pdf": Format(prose.read_pdf, "prose", ".pdf"),
    "docx": Format(prose.read_docx, "prose", ".docx"),
    "rtf": Format(prose.read_rtf, "prose", ".rtf"),
    "subtitles": Format(subtitles.read_subtitles, "prose", ".srt .vtt .sbv"),
    "whatsapp": Format(whatsapp.read_chat, "values", ""),
    "mbox": Format(mail.read_mbox, "prose", ".mbox .mbx"),
    "eml": Format(mail.read_eml, "prose", ".eml"),
    "ris": Format(tagged.read_tagged, "cells", ".ris .ciw .nbib .medline"),
    "pubmed": Format(pubmed.read_abstracts, "cells", ""),
    "pubmed-xml": Format(pubmed.read_xml, "cells", ""),
    "bibtex": Format(bibtex.read_bibtex, "cells", ".bib .bibtex"),
}
_BY_SUFFIX = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes.split()}
# Most files with these extensions are not for us, but those of one format are.
_SOMETIMES = {".js": "jsonl", ".xml": "pubmed-xml", ".doc": "rtf"}
_OPENINGS = {
    "pdf": r"%PDF-\d",
    "parquet": r"PAR1\x15",
    "rtf": r"\{\\rtf",
    "ris": r"(.*\n){0,9}TY  - |FN (Clarivate|Thomson|ISI)|PT [A-Z] *\n[A-Z]{2} |PMID- *\d",
    "mbox": r"From \S+ +(Mon|Tue|Wed|Thu|Fri|Sat|Sun) .*\n[!-9;-~]+:",
    "subtitles": rf"WEBVTT\s|(\d+\s*\n)?({subtitles.TIMING})",
    "jsonl": rf"{structured.SCRIPT}\[",
    "pubmed-xml": r"(<[?!][^>]*>\s*)*<Pubmed(Book)?Article",
    "json": r'\{\s*"[^\n]*"\s*:|\[\s*\{\s*"',
}
_UNLABELLED_OPENINGS = {"jsonl": r'\[\s*"', "html": r"(?i)<(!doctype )?html", "bibtex": r"@\w+\{[^\s,]+,"}


def format_of(file: File, options: ReadOptions) -> str | None:
    """The name of the file's format, or None for a file that was only come across and is in none of ours."""
    if options.input_format:
        given = options.input_format.lower().lstrip(".")
        if given in FORMATS or f".{given}" in _BY_SUFFIX:
            return _BY_SUFFIX.get(f".{given}", given)
        raise InputError(f"There is no format {options.input_format!r}. Use one of: {', '.join(FORMATS)}.")
    if file.suffix in _BY_SUFFIX and file.suffix != ".txt":
        return _BY_SUFFIX[file.suffix]
    if not (file.named or re.fullmatch(r"\.txt|\.\d+|", file.suffix) or file.suffix in _SOMETIMES):
        return None
    with blaming(file):
        head = file.head()
    text = head.decode(options.encoding or detect(head), "replace").lstrip("\ufeff \r\n")
    found = _recognised(re.sub("\r\n?", "\n", text), file, options)
    if not file.named and _SOMETIMES.get(file.suffix, found) != found:
        return None
    if found is None and file.named:
        raise InputError(f"{file.name} is not in a format that can be read. Save it as one of: {', '.join(FORMATS)}.")
    return found


def _recognised(head: str, file: File, options: ReadOptions) -> str | None:
    labelled = file.suffix == ".txt"
    for name, opening in chain(_OPENINGS.items(), () if labelled else _UNLABELLED_OPENINGS.items()):
        as_text = labelled and ((options.split and name != "subtitles") or (name == "json" and not file.named))
        if re.match(opening, head) and not as_text:
            return name
    if whatsapp.is_chat(head, file.base_name):
        return "whatsapp"
    if pubmed.is_abstracts(head):
        return "pubmed"
    controls = len(re.findall("[\x00-\x08\x0e-\x1a]", head))
    if controls > max(4, len(head) / (10 if labelled else 50)) or head.startswith("<?xml"):
        return None
    return "csv" if not options.split and _is_table(head, file, options) else "text"


def _is_table(head: str, file: File, options: ReadOptions) -> bool:
    """Whether text starts with a header. A .txt file is taken at its word, unless it has tabs or fields were named."""
    first, *rest = head.splitlines()[:2] or [""]
    trusted = file.suffix == ".txt" and not options.text_field
    cells = re.split("\t" if trusted else "[\t,;|]", first)
    if (len(cells) > 1 or options.text_field) and names.of_text(cells, options.text_fields):
        return True
    # Prose has a space after its commas.
    tight = re.fullmatch(r"[^\t,;]{0,80}([\t,;])[^\s\d].*[^.!]", first)
    return file.named and bool(options.delimiter or (tight and rest and tight[1] in rest[0] and not trusted))


def read_records(file: File, format: str, options: ReadOptions) -> Iterator[Record]:
    with blaming(file):
        yield from FORMATS[format].read(file, options)


@contextmanager
def blaming(file: File) -> Iterator[None]:
    """Each library has its own errors for a damaged file, and few say which file it was."""
    try:
        yield
    except (CoocGraphError, MemoryError):
        raise
    except Exception as error:
        cause = (str(error).splitlines() or [type(error).__name__])[0]
        raise InputError(
            f"{file.name} cannot be read ({cause}). Check that it is whole and opens elsewhere."
        ) from error
