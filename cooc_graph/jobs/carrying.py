"""Carry the user's names, and what they hid, from the stored topics and themes to new ones."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import inf

import numpy as np
from scipy import sparse

from cooc_graph.editing import Item, edits_on, id_above, renamed, with_hidden
from cooc_graph.explore.counting import members
from cooc_graph.jobs.likeness import Fits, Membership, best_pairs, fitting_themes, fitting_topics
from cooc_graph.progress import note
from cooc_graph.store.edits import Edit, read_waiting, replace_waiting
from cooc_graph.store.tables import Change
from cooc_graph.store.themes import read_themes
from cooc_graph.store.writer import Writer
from cooc_graph.themes.hierarchy import Hierarchy
from cooc_graph.themes.tree import Theme
from cooc_graph.topics.topic import Tags, Topic

_NOTES_SHOWN = 10


class Carrier:
    """Carries the edits for one commit, to what was mined from the documents at `positions`, in rising order.

    An edit goes to the successor of its topic or theme, or else to one that is like it, or else it waits.
    """

    def __init__(self, writer: Writer, positions: np.ndarray) -> None:
        self._writer, self._positions = writer, positions
        self._stored = read_waiting(writer.store, writer.corpus)
        self._waiting = list(self._stored)
        self._notes: list[str] = []

    def to_topics(self, before: Sequence[Topic], topics: list[Topic], tags: Tags) -> list[Topic]:
        """The new `topics`, with the edits of those `before` and the waiting ones that fit."""
        if not (edits := self._edits("topic", before)):
            return topics
        tagged = np.ones(len(tags.topic)), (tags.document, tags.topic)
        membership = Membership(self._positions, sparse.csr_array(tagged, (len(self._positions), len(topics))))
        fits = [fitting_topics(edit, topics, membership) for edit in edits]
        # A variation that was hidden with its main topic must not come to light by becoming a main topic itself.
        promoted = {topic.id for topic in before if topic.hidden} & {t.id for t in topics if t.variant_of is None}
        edited = self._place(edits, fits, before, topics, {topic.id: topic.id for topic in topics}, promoted)

        known = {topic.name for topic in before if topic.mined_name and topic.variant_of}
        self._notes += [
            f"Your topic {topic.name!r} is now a variation of {topic.variant_of}, so lists show it only with that one."
            for topic in edited
            if topic.mined_name and topic.variant_of and topic.name not in known
        ]
        return edited

    def to_themes(self, hierarchy: Hierarchy | None, successors: Mapping[str, str]) -> Hierarchy | None:
        """As `to_topics`. `successors` has the new id of each stored theme that lasts."""
        before = read_themes(self._writer.store)
        if not (edits := self._edits("theme", before)):
            return hierarchy
        if hierarchy is None:
            self._place(edits, [{} for _ in edits], before, [], {})
            return None
        membership = Membership(self._positions, hierarchy.placements.members(len(hierarchy)))
        fits = [fitting_themes(edit, hierarchy.themes, membership, set(successors.values())) for edit in edits]
        return replace(hierarchy, themes=self._place(edits, fits, before, hierarchy.themes, successors))

    def commit(self, change: Change, force: bool) -> None:
        """Commit `change` with the edits that now wait, and say what became of any that did not simply stay."""
        self._writer.commit(change + replace_waiting(self._stored, self._waiting), force)
        for line in self._notes[:_NOTES_SHOWN]:
            note(line)
        if self._notes:
            more = f"And {len(self._notes) - _NOTES_SHOWN:,} more. " * (len(self._notes) > _NOTES_SHOWN)
            note(f"{more}`cooc-graph edits{self._writer.store.hint}` lists all that you renamed or hid.")

    def _edits(self, kind: str, items: Sequence[Item]) -> list[Edit]:
        """The edits on the stored `items`, and then those of this `kind` that wait."""
        made = edits_on(items)
        held = members(self._writer.store, f"{kind}s", list({item.id for item, _ in made}))
        following = self._writer.corpus["nextPosition"]
        edits = []
        for item, name in made:
            terms, mined_name = list(item.terms) if isinstance(item, Topic) else [], item.mined_name or item.name
            edits.append(Edit(item.id, kind, name, mined_name, terms, sorted(held[item.id]), following))
        return edits + [edit for edit in self._stored if edit.kind == kind]

    def _place(
        self,
        edits: Sequence[Edit],
        fits: Sequence[Fits],
        before: Sequence[Item],
        items: Sequence[Item],
        successors: Mapping[str, str],
        also_hidden: Collection[str] = (),
    ) -> list[Item]:
        """`items` with the `edits`. A name goes to one. Hiding goes to all that fit, but for those that were shown."""
        shown = {successors[item.id] for item in before if item.id in successors and not item.hidden}
        heirs = [successors.get(edit.id) for edit in edits]
        fits = [fit | {heir: inf} if heir else fit for fit, heir in zip(fits, heirs, strict=True)]
        named = best_pairs({number: fits[number] for number, edit in enumerate(edits) if edit.name is not None})
        by_id, names = {item.id: item for item in items}, dict[str, str]()
        hidden = set(also_hidden)
        for number, edit in enumerate(edits):
            if edit.name is None:
                homes = sorted(fits[number].keys() - shown, key=lambda id: (-fits[number][id], id))
                hidden.update(homes)
            else:
                homes = [named[number]] if number in named else []
                names |= dict.fromkeys(homes, edit.name)
            self._record(edit, by_id[homes[0]] if homes else None, is_inherited=heirs[number] is not None)

        # What only resembles a hidden one needs no edit of its own if it lies under another that is hidden.
        covered = {item.id for item in with_hidden(items, hidden) if item.hidden}
        own = {item.id for item in items if item.id in hidden and id_above(item) not in covered}
        own |= {heir for edit, heir in zip(edits, heirs, strict=True) if heir and edit.name is None}
        edited = with_hidden(items, own)
        self._notes += [
            f"The {edits[0].kind} {item.id}, {item.name!r}, now lies under {item.hidden_by}, and is hidden with it."
            for item in edited
            if item.hidden and item.id in shown
        ]
        return [renamed(item, names[item.id]) if item.id in names else item for item in edited]

    def _record(self, edit: Edit, home: Topic | Theme | None, is_inherited: bool) -> None:
        """Let an edit with no `home` wait, and one that has found a home wait no longer."""
        what = f"the {edit.kind} that you " + (f"named {edit.name!r}" if edit.name else f"hid, {edit.mined_name!r}")
        outcome = "gets the name" if edit.name else "is hidden"
        if home and edit in self._stored:
            self._waiting.remove(edit)
        if home and not is_inherited:
            self._notes.append(f"The {edit.kind} {home.id}, {home.name!r}, is like {what}, so it {outcome}.")
        if not home and edit not in self._stored:
            self._waiting.append(edit)
            # First, since it matters most and not every note is shown.
            self._notes.insert(0, f"Nothing is now like {what}. If such a {edit.kind} returns, it {outcome}.")
