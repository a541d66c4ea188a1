"""The commands that build, as functions. Each takes a `Store`, and keywords named as the flags are.

>>> with Store("my-workspace") as store:  # doctest: +SKIP
...     jobs.run(store, Path("reviews.csv"), text_field="body", window=10)
"""

from typing import TYPE_CHECKING

from cooc_graph.lazy import lazy_names

if TYPE_CHECKING:
    from cooc_graph.jobs.codes import apply_codes, check_codes, code, code_sample, draft_codebook, save_codes
    from cooc_graph.jobs.compacting import compact
    from cooc_graph.jobs.editing import hide, rename
    from cooc_graph.jobs.evaluating import evaluate, write_intrusion_sheets
    from cooc_graph.jobs.growing import Appended, append, remove
    from cooc_graph.jobs.loading import load, run, write_model
    from cooc_graph.jobs.mining import Mined, mine
    from cooc_graph.jobs.stored import read_model
    from cooc_graph.jobs.tagging import tag
    from cooc_graph.jobs.themes import build_themes
    from cooc_graph.store.reading import read_graph, read_topics

_HOMES = {
    "jobs.codes": ["apply_codes", "check_codes", "code", "code_sample", "draft_codebook", "save_codes"],
    "jobs.compacting": ["compact"],
    "jobs.editing": ["hide", "rename"],
    "jobs.evaluating": ["evaluate", "write_intrusion_sheets"],
    "jobs.growing": ["Appended", "append", "remove"],
    "jobs.loading": ["load", "run", "write_model"],
    "jobs.mining": ["Mined", "mine"],
    "jobs.stored": ["read_model"],
    "jobs.tagging": ["tag"],
    "jobs.themes": ["build_themes"],
    "store.reading": ["read_graph", "read_topics"],
}
__all__ = [
    "Appended",
    "Mined",
    "append",
    "apply_codes",
    "build_themes",
    "check_codes",
    "code",
    "code_sample",
    "compact",
    "draft_codebook",
    "evaluate",
    "hide",
    "load",
    "mine",
    "read_graph",
    "read_model",
    "read_topics",
    "remove",
    "rename",
    "run",
    "save_codes",
    "tag",
    "write_intrusion_sheets",
    "write_model",
]
__getattr__ = lazy_names(__name__, _HOMES)
