"""`run` and `load` take a saved model in place of documents, and store it as it is."""

from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Any

from cooc_graph.cli import summaries
from cooc_graph.cli.options import Command
from cooc_graph.errors import InputError, option
from cooc_graph.store.connection import Store

_STILL_APPLY = ("replace", "force", "workspace", "uri", "limit", "format", "threads")


def or_saved_model(command: Command) -> Command:
    """For a command that has `document_flags`."""
    defaults = {name: parameter.default for name, parameter in signature(command).parameters.items()}

    @wraps(command)
    def with_saved_model(paths: list[Path], **given: Any) -> None:
        from cooc_graph.saving.archive import is_saved_model

        if not (saved := list(filter(is_saved_model, paths))):
            command(paths=paths, **given)
            return
        others = [option(name) for name, value in given.items() if name not in _STILL_APPLY and value != defaults[name]]
        if extra := [*(str(path) for path in paths if path is not saved[0]), *others]:
            raise InputError(f"{saved[0]} is a saved model, which is stored alone and as it is. Leave out {extra[0]}.")
        _store(saved[0], given)

    return with_saved_model


def _store(path: Path, given: dict[str, Any]) -> None:
    from cooc_graph import jobs
    from cooc_graph.model import load

    model = load(path)
    with Store(given["workspace"], given["uri"]) as store:
        jobs.write_model(store, model, replace=given["replace"], force=given["force"])
        assert model.documents is not None
        summaries.ran(store, model, model.documents, given.get("limit", summaries.BEST), given.get("format", "table"))
