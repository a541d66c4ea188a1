"""How long stages tell whoever is watching. The library is silent until a watcher is set."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Advance = Callable[[int], None]


class Watcher:
    """Hears of stages and notes. This one ignores them; the CLI's draws bars."""

    @contextmanager
    def stage(self, name: str, total: int | None) -> Iterator[Advance]:
        yield lambda steps: None

    def note(self, message: str) -> None:
        pass


_SILENT = Watcher()
_watcher: ContextVar[Watcher] = ContextVar("watcher", default=_SILENT)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Send the progress of everything in the block to `watcher`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def stage(name: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Mark a block as a stage of `total` steps. Call what it yields with the number of steps just done."""
    return _watcher.get().stage(name, total)


def note(message: str) -> None:
    """Tell the user something that is not a result: a choice made for them, or rows left out."""
    _watcher.get().note(message)
