"""One spelling for what looks alike. Texts, typed terms, word lists and passages are all compared through this."""

import html
import re
import unicodedata
from html.entities import html5

# An HTML entity, perhaps escaped twice, or the way in which Excel writes a control character: _x000D_.
ESCAPE = r"&(?:amp;)*(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,8});|_x00[01][0-9A-Fa-f]_"
# A hyphen that ends a line. Each branch starts with one character, which lets a search skip ahead to it.
_LINE_END = r"(?<=[^\W\d_].)[ \t]?\r?\n[ \t]{0,40}(?=\w)"
ESCAPE_OR_BROKEN_WORD = re.compile(f"{ESCAPE}|-{_LINE_END}|\u00ad{_LINE_END}|\u2010{_LINE_END}")
_HALF_A_WORD, _LONGEST_HALF = re.compile(r"[\w-]*"), 40
# Before these, a hyphen stands for a part that is left out, as in "pre- and post-war", or is a dash.
_NEVER_A_SECOND_HALF = {"and", "or", "und", "oder", "sowie", "the", "this", "they", "but", "very", "would", "I"}

# NFKC would glue "tm" to a word, and would split the Thai and Lao vowel AM.
_BEFORE_NFKC = str.maketrans(
    {"™": " ", "℠": " ", "´": "'", "\u200b": " "} | dict.fromkeys("\u00ad\ufeff\u2060\ufe0f", "")
)
_AFTER_NFKC = {"’": "'", "ʼ": "'", "‐": "-", "i\u0307": "i", "\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3"}

# The vowel signs of Arabic and Hebrew, the stroke that stretches an Arabic word, and the stress mark of Russian.
_OPTIONAL_MARKS = re.compile("[\u064b-\u065f\u0670\u0640\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]|(?<=[а-я])\u0301")
_LETTER_VARIANTS = str.maketrans(
    "ё" + "şţ" + "άέήίόύώϊϋΐΰς" + "أإآٱ" + "یک" + "\u0901",  # Russian, Romanian, Greek, Arabic, Persian, Hindi
    "е" + "șț" + "αεηιουωιυιυσ" + "اااا" + "يك" + "\u0902",
    "\u093c",  # The dot that Hindi may put under a letter.
)
# Vietnamese puts the tone on either of two vowels: khoá, khóa.
_TONE_ON_SECOND_VOWEL = re.compile("o[àáảãạèéẻẽẹ]|u[ỳýỷỹỵ]")


def mended(text: str) -> str:
    """Text without what a file format or a typesetter put into its words.

    >>> mended("caf&eacute;_x000D_ exam-\\nple, Anglo-\\nSaxon")
    'café\\r example, Anglo-Saxon'
    """
    return ESCAPE_OR_BROKEN_WORD.sub(mend, text)


def mend(match: re.Match[str]) -> str:
    """What a match of `ESCAPE_OR_BROKEN_WORD` stands for."""
    found, text = match[0], match.string
    if found.startswith("_x"):
        return chr(int(found[2:6], 16))
    if found.startswith("&"):
        name = found[1:].replace("amp;", "") or "amp;"
        return html.unescape(f"&{name}") if name.startswith("#") or name in html5 else found
    first = _HALF_A_WORD.findall(text[max(match.start() - _LONGEST_HALF, 0) : match.start()][::-1])[0]
    second = _HALF_A_WORD.findall(text, match.end(), match.end() + _LONGEST_HALF)[0]
    if second in _NEVER_A_SECOND_HALF:
        return found
    one_word = (first + second).isalpha() and (second.islower() or (first + second).isupper())
    return "" if one_word or found.startswith("\u00ad") else "-"


def normalized(text: str) -> str:
    """Text as terms are written: in NFKC and lower case, with straight apostrophes and no invisible characters."""
    text = unicodedata.normalize("NFKC", text.translate(_BEFORE_NFKC)).lower()
    for other, plain in _AFTER_NFKC.items():
        text = text.replace(other, plain)
    return text


def unmarked(text: str) -> str:
    """Normalized text without the marks that most writers leave out."""
    return _OPTIONAL_MARKS.sub("", text)


def loose(text: str) -> str:
    """What the accepted spellings of normalized text have in common. It is for comparing, and is never shown.

    >>> loose("ёлка") == loose("елка"), loose("khoá") == loose("khóa")
    (True, True)
    """
    return _TONE_ON_SECOND_VOWEL.sub(_tone_on_first_vowel, unmarked(text).translate(_LETTER_VARIANTS))


def continues_letter(character: str) -> bool:
    """Whether it is a combining mark, or a vowel or final consonant of a Korean syllable that is written in parts."""
    return unicodedata.category(character)[0] == "M" or "\u1160" <= character <= "\u11ff"


def _tone_on_first_vowel(match: re.Match[str]) -> str:
    letters = unicodedata.normalize("NFD", match[0])
    return unicodedata.normalize("NFC", letters[0] + letters[2] + letters[1])
