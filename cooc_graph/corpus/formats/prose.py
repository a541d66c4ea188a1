"""Files that are a piece of writing: text, Markdown, HTML, PDF and Word."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from typing import Any

from cooc_graph.corpus.columns import Record
from cooc_graph.corpus.files import File, check_length, open_zip
from cooc_graph.corpus.options import ReadOptions
from cooc_graph.extras import require
from cooc_graph.progress import note

_UNSEEN = ["head", "script", "style", "noscript", "template", "svg", "iframe", "nav", "rt"]
_BLOCKS = {
    *("p", "div", "section", "article", "main", "header", "footer", "aside", "blockquote", "pre", "hr", "address"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "caption", "figcaption"),
}
_BREAKS = dict.fromkeys(_BLOCKS, "\n\n") | {"br": "\n", "td": " ", "th": " ", "option": " ", "button": " "}
_FRONT_MATTER = re.compile(r"---\n(\w[^\n]*:.*?)\n---\n", re.DOTALL)


def read_text(file: File, options: ReadOptions) -> Iterator[Record]:
    if options.split in ("line", "paragraph"):
        return _pieces(file.lines(options.encoding), options, {})
    return _split(_whole(file, options), options)


def read_markdown(file: File, options: ReadOptions) -> Iterator[Record]:
    from markdown_it import MarkdownIt

    source, fields = _whole(file, options), {}
    if front := _FRONT_MATTER.match(source):
        source = source[front.end() :]
        fields = {key: value.strip("\"' ") for key, value in re.findall(r"(?m)^(title|date|author): *(.+)", front[1])}
    text, title = html_text(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source))
    return _split(text, options, **{"title": title} | fields)


def read_html(file: File, options: ReadOptions) -> Iterator[Record]:
    text, title = html_text(_whole(file, options))
    return _split(text, options, title=title)


def read_pdf(file: File, options: ReadOptions) -> Iterator[Record]:
    with closing(require("pypdfium2", "formats").PdfDocument(file.read())) as pdf:
        pages = [page.get_textpage().get_text_range() for page in pdf]
        title = pdf.get_metadata_value("Title")
    if not any(map(str.strip, pages)):
        note(f"{file.name} has no text layer. If it is a scan, put it through OCR first.")
    # PDFium marks the hyphen of a word that is broken over two lines.
    text = re.sub("[\x02\ufffe](\r\n)?", "", "\n\n".join(pages))
    return _split(text.replace("\r\n", "\n"), options, title=title)


def read_docx(file: File, options: ReadOptions) -> Iterator[Record]:
    data = file.read()
    open_zip(io.BytesIO(data), file.name)
    document = require("docx", "formats").Document(io.BytesIO(data))
    # Runs, unlike the library's paragraphs, include tables, text boxes and tracked insertions.
    runs = document.element.body.xpath(".//w:r[not(ancestor::w:moveFrom or ancestor::*[local-name()='Fallback'])]")
    paragraphs = groupby(runs, lambda run: next(run.iterancestors("{*}p"), None))
    text = "\n\n".join(filter(str.strip, ("".join(run.text for run in group) for _, group in paragraphs)))
    return _split(text, options, title=document.core_properties.title)


def html_text(html: str) -> tuple[str, str | None]:
    """What a reader of the page sees, with a blank line between blocks, and its title or first heading."""
    page = require("selectolax.lexbor", "formats").LexborHTMLParser(html)
    heading = page.css_first("head > title") or page.css_first("h1")
    title = heading.text() if heading else None
    page.strip_tags(_UNSEEN)
    pieces, waiting = [], [page.root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif node.tag == "-text":
            pieces.append(" ".join(f"<{node.text()}>".split())[1:-1])
        elif node.tag == "pre":
            pieces.append(f"\n\n{node.text()}\n\n")
        else:
            gap = _BREAKS.get(node.tag, "")
            waiting += [gap * (node.tag != "br"), *reversed(list(node.iter(include_text=True))), gap]
    lines = "\n".join(" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip(), title


def _whole(file: File, options: ReadOptions) -> str:
    blocks, length = [], 0
    for block in file.blocks(options.encoding):
        blocks.append(block)
        length += len(block)
        check_length(length, file.name)
    return "".join(blocks).replace("\r\n", "\n").replace("\r", "\n")


def _split(text: str, options: ReadOptions, **fields: Any) -> Iterator[Record]:
    if options.split in ("line", "paragraph"):
        return _pieces(io.StringIO(text), options, fields)
    return iter([{"text": text.strip(), **fields}])


def _pieces(lines: Iterable[str], options: ReadOptions, fields: Record) -> Iterator[Record]:
    for filled, run in groupby(map(str.strip, lines), bool):
        if filled:
            for piece in run if options.split == "line" else ["\n".join(run)]:
                yield {"text": piece, **fields}
