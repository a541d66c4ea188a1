"""From what a user typed to a stored term."""

from difflib import get_close_matches

from cooc_graph.errors import InputError
from cooc_graph.store.connection import Store
from cooc_graph.store.statements import statement
from cooc_graph.terms.scripts import written
from cooc_graph.terms.typed import normalized, spellings_of

_SUGGESTIONS = 5


def find_term(store: Store, typed: str) -> str | None:
    """The stored name of a term typed in any case or in any of its forms, or None."""
    word, spellings = normalized(typed, "NFKC"), spellings_of(typed)
    squeezed = word.replace("-", "").replace(" ", "")
    # Each prefix reads more of the index than the last. Only a synonym needs all of it.
    for prefix in dict.fromkeys([typed, written(word), word[:-3] or word[:1], ""]):
        for row in store.read(statement("explore/term_spelled"), prefix=prefix, spellings=spellings, squeezed=squeezed):
            return row["term"]
    return None


def resolve_term(store: Store, typed: str) -> str:
    """As `find_term`, but a term that is not stored is an InputError that offers near matches."""
    if name := find_term(store, typed):
        return name
    store.corpus()
    word = written(normalized(typed))
    names = store.read(statement("explore/terms_like"), word=word)[0]["names"] if word else []
    holders = [name for name in names if word in name and (f" {word} " in f" {name} " or not word.isascii())]
    close = get_close_matches(word, set(names).difference(holders), 8 * _SUGGESTIONS, cutoff=0.7)
    near = close[:1] + sorted(close[1:], key=names.index)  # The closest, and then the commonest.
    parts = [part for part in (find_term(store, piece) for piece in word.split()[:4] if piece != word) if part]
    offers = {"Did you mean: {}?": near, "Phrases that hold it: {}.": holders, "Its words are terms: {}.": parts}
    advice = " ".join(offer.format(", ".join(terms[:_SUGGESTIONS])) for offer, terms in offers.items() if terms)
    advice = (
        advice or f"Stop words and rare words are left out. `cooc-graph query terms{store.hint}` lists the commonest."
    )
    raise InputError(f"There is no term '{typed}' in this corpus. {advice}")
