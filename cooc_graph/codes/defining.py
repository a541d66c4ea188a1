"""From a codebook to rules: look its ids up in a corpus, keep the themes and topics that it takes, and learn."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cooc_graph.codes.codebook import Row
from cooc_graph.codes.frozen import FrozenThemes, FrozenTopics
from cooc_graph.codes.ids import Ids
from cooc_graph.codes.learnt import Learnt, learn_codes
from cooc_graph.codes.marks import read_marks
from cooc_graph.codes.rules import Code, Rules
from cooc_graph.codes.sheets import Table
from cooc_graph.corpus.documents import Documents
from cooc_graph.embeddings.source import Embeddings
from cooc_graph.errors import on_command_line, option
from cooc_graph.progress import note
from cooc_graph.settings import Settings

_ENOUGH_EXAMPLES = 3
_NAMES_SHOWN = 5


class Corpus(NamedTuple):
    """What a codebook can refer to. The `embeddings`, `themes` and `topics` are fetched only if it needs them."""

    documents: Documents
    settings: Settings
    embeddings: Callable[[], Embeddings | None]
    themes: Callable[[], FrozenThemes | None]
    topics: Callable[[], FrozenTopics]


def define(
    codebook: Sequence[Row], corpus: Corpus, earlier: Rules | None, marks: Sequence[Table] = (), fresh: bool = False
) -> Rules:
    """The rules of a codebook. The sheets of `marks` add examples and counter-examples.

    A theme or a topic that the `earlier` rules took means what it did then, unless `fresh` asks for today's.
    """
    earlier = None if fresh else earlier
    codes = {row.name: Code(row.name) for row in codebook}
    trees = _take_themes(codebook, codes, corpus, earlier, fresh) if any(row.themes.text for row in codebook) else []
    topics = _take_topics(codebook, codes, corpus, earlier) if any(row.topics.text for row in codebook) else []
    _take_documents(codebook, codes, corpus.documents, marks)
    listed = list(codes.values())
    if idle := [code.name for code in listed if not (_has_rules(code) or code.examples)]:
        note(f"These codes have no themes, topics, search or examples, and so no documents: {_some(idle)}.")
    return Rules(listed, trees, topics, _learn(listed, corpus))


def _learn(codes: Sequence[Code], corpus: Corpus) -> Learnt | None:
    """Beside other rules, an example or two only put right what those missed, and must not bring in more."""
    examples = [
        code.examples if len(code.examples) >= _ENOUGH_EXAMPLES or not _has_rules(code) else [] for code in codes
    ]
    if not any(examples):
        return None
    if thin := [code.name for code, some in zip(codes, examples, strict=True) if 0 < len(some) < _ENOUGH_EXAMPLES]:
        note(f"These codes are learnt from only an example or two, so read what they find: {_some(thin)}.")
    counter_examples = [code.counter_examples for code in codes]
    return learn_codes(examples, counter_examples, corpus.documents, corpus.embeddings(), corpus.settings)


def _has_rules(code: Code) -> bool:
    return bool(code.themes or code.topics or code.searches)


def _take_themes(
    codebook: Sequence[Row], codes: dict[str, Code], corpus: Corpus, earlier: Rules | None, fresh: bool
) -> list[FrozenThemes]:
    """A theme's id is only its place in one tree, so each row's ids are looked up in the tree that it is about."""
    today = corpus.themes()
    trees = {tree.version: tree for tree in filter(None, [*(earlier.trees if earlier else ()), today])}
    advice = f"{'`cooc-graph themes show`' if on_command_line() else '`theme_table()`'} gives the ids."
    versions = {row.version.text for row in codebook} - {""}
    drafted = versions.pop() if len(versions) == 1 else ""  # A row that was added to a draft is about the same tree.
    old: list[str] = []
    new: list[str] = []
    for row in filter(lambda row: row.themes.text, codebook):
        stated = "" if fresh else row.version.text or drafted
        if stated and stated not in trees:
            raise row.themes.error(
                f"the themes have changed since this row was drafted (version {stated}), so its ids may mean others. "
                f"Draft again, or check the ids against today's themes and add {option('fresh', True)}."
            )
        if not (tree := trees.get(stated or _version_taken(row, earlier), today)):
            raise row.themes.error("the corpus has no themes. Build them first, or empty the cell.")
        for id in Ids("theme", tree.names, advice).in_cell(row.themes):
            _add(codes[row.name].themes.setdefault(tree.version, []), [id])
            (new if tree is today else old).append(f"{id} ({tree.names[id]})")
    if old:
        note(
            f"The themes have been built again. These ids keep the meaning that they had before: {_some(old)}. "
            + f"These are today's: {_some(new)}. " * bool(new)
            + f"To take all as they are today, add {option('fresh', True)}."
        )
    return [tree for version, tree in trees.items() if any(version in code.themes for code in codes.values())]


def _version_taken(row: Row, earlier: Rules | None) -> str:
    """The tree from which earlier rules took any of a row's ids: those of the same code first."""
    typed = {*row.themes.items(), *row.themes.text.replace(",", " ").split()}
    codes = sorted(earlier.codes if earlier else (), key=lambda code: code.name != row.name)
    return next((version for code in codes for version, ids in code.themes.items() if typed.intersection(ids)), "")


def _take_topics(
    codebook: Sequence[Row], codes: dict[str, Code], corpus: Corpus, earlier: Rules | None
) -> list[FrozenTopics]:
    """A topic's id stands for its terms in any `mine`, but what it tags can change. So the first to have it counts."""
    sets = [*(earlier.topics if earlier else ()), corpus.topics()]
    lister = "`cooc-graph topics`" if on_command_line() else "`topic_table()`"
    advice = f"{lister} gives the ids, such as t0123456789ab. A rank will not do, since mining changes it."
    known = Ids("topic", (topic.id for each in sets for topic in each.topics), advice)
    for row in codebook:
        _add(codes[row.name].topics, known.in_cell(row.topics))
    wanted, taken = {id for code in codes.values() for id in code.topics}, []
    for each in sets:
        taken.append(each.among(wanted))
        wanted -= {topic.id for topic in each.topics}
    return [each for each in taken if each.topics]


def _take_documents(
    codebook: Sequence[Row], codes: dict[str, Code], documents: Documents, marks: Sequence[Table]
) -> None:
    known = document_ids(documents)
    for row in codebook:
        code = codes[row.name]
        _add(code.searches, row.searches)
        _add(code.examples, known.in_cell(row.examples))
        _add(code.counter_examples, known.in_cell(row.counter_examples))
        if both := set(code.examples).intersection(code.counter_examples):
            cell = row.counter_examples if row.counter_examples.text else row.examples
            raise cell.error(f"the document {min(both)!r} is both an example of {code.name!r} and not. Take one out.")
    for sheet in marks:
        marked = read_marks(sheet, list(codes), known)
        for name, chosen in marked.codes.items():
            code = codes[name]
            decided = {*code.examples, *code.counter_examples}  # The codebook has the last word.
            _add(code.examples, [id for id in marked.ids if id in chosen and id not in decided])
            _add(code.counter_examples, [id for id in marked.ids if id not in chosen and id not in decided])


def document_ids(documents: Documents) -> Ids:
    lister = (
        "`cooc-graph search` and `cooc-graph export documents` give"
        if on_command_line()
        else "`document_table()` gives"
    )
    return Ids("document", documents.frame["id"], f"{lister} the ids.")


def _add(listed: list[str], more: Sequence[str]) -> None:
    listed[:] = dict.fromkeys([*listed, *more])


def _some(names: Sequence[str]) -> str:
    names = list(dict.fromkeys(names))
    return "; ".join(names[:_NAMES_SHOWN]) + f"; and {len(names) - _NAMES_SHOWN:,} more" * (len(names) > _NAMES_SHOWN)
