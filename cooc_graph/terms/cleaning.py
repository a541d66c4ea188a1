"""What is not language: encoded data, markup, addresses, notices and mail headers. Each leaves a "|" behind."""

import polars as pl

_QUOTED = r"(?m)^[>| ]*"
_HEADER = "From|To|Cc|Date|Sender|Path|Lines|Newsgroups|Distribution|Organization|References|Received"
_HEADER_FAMILY = "X|In|Reply|Followup|Message|Content|Archive|Last|NNTP|Nntp"

# One pass for each is faster than one for all, as each can then skip ahead to its own literals.
_IN_TEXTS = [
    _QUOTED + r"M[ -`]{59,62}\r?$",  # uuencode
    r"(?s)-----BEGIN PGP (?:SIG|PUB|MES).*?-----END PGP",
    r"(?s)<script\b.*?</script>|<style\b.*?</style>",
    r"</?[a-zA-Z][a-zA-Z0-9]*(?:\s+[a-zA-Z-]+=[^<>]*)?\s*/?>",
    r"(?m)^.* (?:writes|wrote):[ \r]*$|^[>| ]*In article <.*$",  # whose message is quoted
    _QUOTED + rf"(?:(?:{_HEADER}|(?:{_HEADER_FAMILY})-[A-Za-z-]+): .*$|(?:Subject|Keywords|Summary): )",
    r"(?m)(?:©|Copyright (?:©|\([Cc]\)|\d{4})|\([Cc]\) \d{4}).{0,150}$|All [Rr]ights [Rr]eserved",
]
_IN_PIECES = [
    r"(?:[a-z]{3,6}://|www\.)[!-~]+",
    r"[a-z0-9._%+!=$-]+@[a-z0-9][a-z0-9.-]*",
    r"[a-z0-9.-]+\.(?:com|edu|org|net|gov|mil|io|uucp|bitnet|(?:ac|co)\.[a-z]{2})(?-u:\b)[!-~]*",
    r"^[(~.]*/[a-z0-9_.-]+/[!-~]*|&#?[a-z0-9]{2,8};",  # a file path, an entity
    r"\\[a-z]+|\$[^$]+\$",  # TeX
    r"(?-u:\b)0x[0-9a-f]+|[a-z0-9]*(?:[a-z]+[0-9]+){3}[a-z0-9]*",  # hex and keys
]
_LONGEST_PIECE = 40


def clean_texts(texts: pl.Series) -> pl.Series:
    for pattern in _IN_TEXTS:
        texts = texts.str.replace_all(pattern, " | ")
    return texts


def clean_pieces(pieces: pl.Series) -> pl.Series:
    """`pieces` are lower-cased, and have no white space."""
    suspects = pieces.str.contains(r"[0-9@/&\\$]|\.[a-z]{2}").arg_true()
    cleaned = pieces.gather(suspects)
    for pattern in _IN_PIECES:
        cleaned = cleaned.str.replace_all(pattern, "|")
    # Words with no spaces between them, as in a list or a line of CSV, mix with digits far less than base64 does.
    encoded = (cleaned.str.len_bytes() >= _LONGEST_PIECE) & (cleaned.str.count_matches("[a-z][0-9]|[0-9][a-z]") > 3)
    encoded &= cleaned.str.len_bytes() == cleaned.str.len_chars()
    return pieces.scatter(suspects, cleaned.scatter(encoded.arg_true(), "|"))
