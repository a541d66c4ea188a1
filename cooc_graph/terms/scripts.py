"""Scripts that are written with no spaces between words."""

import re

# Thai, Lao, Burmese, Khmer, the kana, and Han, as the inside of a character class.
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
)
_NEEDLESS_SPACE = re.compile(f"(?<=[{UNSPACED}]) | (?=[{UNSPACED}])")


def written(words: str) -> str:
    """Words that are joined by spaces, as their script writes them."""
    return words if words.isascii() else _NEEDLESS_SPACE.sub("", words)
