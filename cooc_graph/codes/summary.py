"""What a codebook makes of a corpus: each code's size, the overlaps, and what the uncoded documents are about."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from math import log
from typing import Any, NamedTuple

Row = dict[str, Any]

_OVERLAPS, _SUBJECTS = 5, 12


class Subject(NamedTuple):
    """A topic or a term, with how many of the `uncoded` documents have it, and how many `documents` in all."""

    id: str
    name: str
    uncoded: int
    documents: int


@dataclass(frozen=True, repr=False)
class Summary:
    """`codes` has each one's `code`, `documents` and `share` of those `answered`: the documents that are not blank.

    `overlaps` are the pairs of codes that share most, with the share of the smaller. `several` documents have more
    than one code. `topics` and `terms` are those that most set the `uncoded` documents apart.
    """

    answered: int
    uncoded: int
    several: int
    codes: list[Row]
    overlaps: list[Row]
    topics: list[Subject]
    terms: list[Subject]

    def __repr__(self) -> str:
        sizes = [f"{row['documents']:>9,}  {row['share']:6.1%}  {row['code']}" for row in self.codes]
        return "\n".join([*sizes, *self.remarks()])

    def remarks(self) -> list[str]:
        """All but the codes' sizes, in sentences."""
        lines = [
            f"Of the {self.answered:,} documents that are not blank, {self.uncoded:,} "
            f"({self.uncoded / max(self.answered, 1):.1%}) have no code, and {self.several:,} have several."
        ]
        lines += ["The largest overlaps:"] * bool(self.overlaps)
        lines += [
            f"  {row['code']} + {row['other']}: {row['documents']:,} ({row['share']:.0%} of the smaller)"
            for row in self.overlaps
        ]
        if self.terms:
            lines.append(f"The uncoded say: {', '.join(f'{term.name} ({term.uncoded:,})' for term in self.terms)}.")
        lines += ["Their topics:"] * bool(self.topics)
        return lines + [f"  {topic.id}  {topic.name} ({topic.uncoded:,})" for topic in self.topics]


def uncoded_among(written: Iterable[int], members: Mapping[str, Collection[int]]) -> set[int]:
    return set(written).difference(*members.values())


def summarize(
    members: Mapping[str, Collection[int]], written: set[int], topics: Iterable[Subject], terms: Iterable[Subject]
) -> Summary:
    """The summary of the documents `written`, given the `members` of each code, by name."""
    codes_of, sizes = defaultdict(list), {}
    for name, documents in members.items():
        sizes[name] = len(own := written.intersection(documents))
        for document in sorted(own):
            codes_of[document].append(name)
    pairs = Counter(pair for names in codes_of.values() for pair in combinations(names, 2))
    uncoded = len(written) - len(codes_of)
    return Summary(
        len(written),
        uncoded,
        sum(len(names) > 1 for names in codes_of.values()),
        [{"code": name, "documents": size, "share": size / max(len(written), 1)} for name, size in sizes.items()],
        [
            {"code": code, "other": other, "documents": count, "share": count / min(sizes[code], sizes[other])}
            for (code, other), count in pairs.most_common(_OVERLAPS)
        ],
        _leading(topics, uncoded / max(len(written), 1))[: _SUBJECTS // 2],
        _leading(terms, uncoded / max(len(written), 1))[:_SUBJECTS],
    )


def _leading(subjects: Iterable[Subject], usual: float) -> list[Subject]:
    """The subjects that have at least the `usual` share of uncoded documents, by their part in the divergence."""

    def divergence(subject: Subject) -> tuple[float, int, str]:
        return (
            -round(subject.uncoded * log(subject.uncoded / (subject.documents * usual)), 9),
            -subject.uncoded,
            subject.id,
        )

    recurring = (subject for subject in subjects if min(subject.uncoded, subject.documents) > 1)
    return sorted((subject for subject in recurring if subject.uncoded >= subject.documents * usual), key=divergence)
