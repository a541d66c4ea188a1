"""A parsed search, and whether and where a text matches it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import merge
from itertools import repeat

from cooc_graph.search.folding import EDGE, Folded, fold

_USUAL_LENGTH = 1500  # Characters.


@dataclass(frozen=True)
class Word:
    """`folded` is a word, or a run of characters in a script that has no spaces. A prefix may go on in the text."""

    folded: str
    is_prefix: bool = False

    def __str__(self) -> str:
        return self.letters + "*" * self.is_prefix

    @property
    def letters(self) -> str:
        return self.folded.replace(EDGE, "")


@dataclass(frozen=True)
class Phrase:
    """One word, or several with only spaces and punctuation between them."""

    words: tuple[Word, ...]

    def __str__(self) -> str:
        text = " ".join(map(str, self.words))
        return f'"{text}"' if len(self.words) > 1 else text

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Finds the phrase in a folded text."""
        first, *others = (re.escape(word.folded.strip(EDGE)) for word in self.words)
        # Looking behind only after the first word lets the search skip ahead to it, which is many times faster.
        parts = [rf"{first}(?<!\S{first})", *others]
        ends = (r"\S*" if word.is_prefix else r"(?!\S)" for word in self.words)
        return re.compile(r"\s+".join(part + end for part, end in zip(parts, ends, strict=True)))


@dataclass(frozen=True)
class Query:
    """A text matches if it has a phrase from each group of `required`, and none of `excluded`."""

    required: tuple[tuple[Phrase, ...], ...]
    excluded: tuple[Phrase, ...] = ()

    def __str__(self) -> str:
        groups = (" OR ".join(map(str, group)) for group in self.required)
        return " ".join([*groups, *(f"NOT {phrase}" for phrase in self.excluded)])

    @cached_property
    def sought(self) -> list[Phrase]:
        """The phrases that make a text match."""
        return list(dict.fromkeys(phrase for group in self.required for phrase in group))

    def matches(self, text: str) -> bool:
        return self.matches_folded(fold(text))

    def matches_folded(self, folded: str) -> bool:
        """For many queries on one text, which need then be folded only once."""
        has_all = all(any(phrase.pattern.search(folded) for phrase in group) for group in self.required)
        return has_all and not any(phrase.pattern.search(folded) for phrase in self.excluded)

    def mask(self, texts: Iterable[str | None]) -> list[bool]:
        """Whether each of the texts, which may be a polars Series, matches. A missing text is an empty one."""
        return [self.matches(text or "") for text in texts]

    def score(self, text: str) -> float:
        """From 0 to 1: how many of the sought phrases a text has, and how often for its length."""
        folded, length = fold(text), 0.5 + len(text) / _USUAL_LENGTH
        counts = [len(phrase.pattern.findall(folded)) for phrase in self.sought]
        return sum(count / (count + length) for count in counts) / max(len(counts), 1)

    def occurrences(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start, the end and the name of each sought phrase in a text, in order. Of two that overlap, the first
        counts, or else the longer."""
        folded, reached = Folded(text), 0
        each = (zip(phrase.pattern.finditer(folded.text), repeat(str(phrase))) for phrase in self.sought)
        for match, name in merge(*each, key=lambda found: (found[0].start(), -found[0].end())):
            start, end = folded.written_span(*match.span())
            if start >= reached:
                reached = end
                yield start, end, name

    def spans(self, text: str) -> list[tuple[int, int]]:
        """The start and the end of each of `occurrences`."""
        return [(start, end) for start, end, _ in self.occurrences(text)]
