"""From `--where` to a part of the stored corpus."""

from itertools import chain, compress

from cooc_graph.corpus.conditions import Condition, Where, loosely, none_meets, parse_conditions
from cooc_graph.errors import InputError
from cooc_graph.explore.counting import all_positions, members
from cooc_graph.explore.fields import field_names, field_values, find_field
from cooc_graph.explore.groups import resolve_groups
from cooc_graph.explore.narrowing import Part, narrowed
from cooc_graph.store.connection import Store, one_version

__all__ = ["Part", "narrowed", "select", "written_positions"]

# These can stand in a condition as if they were fields. The @ is needed only if the user has a field of the same name.
_GROUPS = {"@theme": "themes", "@topic": "topics", "@term": "terms", "@code": "codes"}


@one_version
def select(store: Store, where: Where | Part) -> Part | None:
    """The documents that meet all the conditions, such as "rating<=2". None, the whole corpus, if there are none.

    It is an error if no document meets them.
    """
    if isinstance(where, Part):
        return where
    if not where:
        return None
    corpus = store.corpus()

    def find(typed: str) -> str | None:
        group = "@" + loosely(typed).removeprefix("@")
        own = find_field(store, corpus, typed)
        return own or (group if group in _GROUPS else None)

    conditions = parse_conditions(where, find, field_names(corpus))
    met = [_in_groups(store, one) if one.field in _GROUPS else _with_values(store, one) for one in conditions]
    if not (positions := set.intersection(*met)):
        raise none_meets(conditions)
    typed = (where,) if isinstance(where, str) else tuple(where)
    return Part(sorted(positions), " and ".join(condition.strip() for condition in typed), typed)


def written_positions(store: Store, within: Part | None) -> set[int]:
    """The documents of a part, or of the corpus, that are not blank. Shares and totals are of these."""
    written = set(all_positions(store).written)
    return written if within is None else written.intersection(within.positions)


def _with_values(store: Store, condition: Condition) -> set[int]:
    values, positions = field_values(store, condition.field)
    return set(chain.from_iterable(compress(positions, condition.met_by(values))))


def _in_groups(store: Store, condition: Condition) -> set[int]:
    of = _GROUPS[condition.field]
    if condition.operator not in ("=", "!=") or not condition.value:
        raise InputError(f"A document is in a {of[:-1]} or it is not: write {of[:-1]}=NAME or {of[:-1]}!=NAME.")
    try:
        groups = resolve_groups(store, of, [condition.value])
    except InputError:
        groups = resolve_groups(store, of, condition.pieces())
    inside = set().union(*members(store, of, [group.id for group in groups]).values())
    return inside if condition.operator == "=" else set().union(*all_positions(store)) - inside
