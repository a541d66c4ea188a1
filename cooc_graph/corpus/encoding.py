"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import partial
from typing import IO

from cooc_graph.corpus.limits import MB
from cooc_graph.errors import InputError
from cooc_graph.progress import note

_CANDIDATES = (
    *("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman", "koi8-r"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
    *("gb18030", "big5", "cp932", "euc-jp", "cp949"),
)
_SURE = 0.14
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{4}|[\x81\x8d\x8f\x90\x9d]")
_BINARY = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def decode(data: bytes, name: str) -> str:
    """The text of a whole file. Errors call it `name`."""
    return "".join(text_blocks(io.BytesIO(data), name, announce=False))


def text_blocks(stream: IO[bytes], name: str, encoding: str | None = None, *, announce: bool = True) -> Iterator[str]:
    """The text of `stream`, a piece at a time. The first piece that is not plain ASCII settles the encoding."""
    decoder, line = None, 1
    try:
        for index, block in enumerate(iter(partial(stream.read, MB), b"")):
            if decoder is None and (encoding or not block.isascii() or b"\0" in block):
                if not index and block.startswith(_BINARY):
                    raise InputError(f"{name} is not text, but a zip or an Office file. Give it its right extension.")
                block += stream.readline(MB)
                encoding = encoding or detect(block)
                decoder = codecs.getincrementaldecoder(encoding)()
                if announce and not encoding.lower().startswith("utf"):
                    note(f"{name}: read as {encoding}. If its letters look wrong, give --encoding.")
            text = decoder.decode(block) if decoder else block.decode("ascii")
            yield text if index else text.removeprefix("\ufeff")
            line += text.count("\n")
        if decoder:
            decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        line += error.object[: error.start].count(b"\n")
        raise InputError(
            f"{name}, line {line}: the bytes {error.object[error.start : error.end]!r} are not {encoding} text. "
            "Mend that line, or give the file's real encoding with --encoding."
        ) from None


def detect(sample: bytes) -> str:
    """The encoding of `sample`. UTF-8 with a few damaged bytes is still UTF-8, so that the damage gets reported."""
    text = sample.decode("utf-8", "replace")
    damaged = text.count("\ufffd") - sample.count("\ufffd".encode())
    wide = sample.count(0, 0, 1000) > len(sample[:1000]) / 4
    if not wide and (not damaged or len(text) - len(text.encode("ascii", "ignore")) >= 2 * damaged):
        return "utf-8"

    import chardet

    if not wide and len(sample) > 100_000:
        sample = b"".join(line for line in sample.splitlines(keepends=True) if not line.isascii())
    guess = chardet.detect(sample, include_encodings=_CANDIDATES)
    # A few scattered accents tell a detector nothing, and such files nearly always come from Western Windows.
    scattered = guess["confidence"] < _SURE and not _NOT_WESTERN.search(sample)
    return "cp1252" if scattered or not guess["encoding"] else guess["encoding"]
