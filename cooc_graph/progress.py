"""How long stages tell whoever is watching. The library is silent until a watcher is set."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Advance = Callable[[int], None]

_SAMPLE_SECONDS = 5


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


@contextmanager
def paced_stage(
    name: str, total: int, advice: str, clock: Callable[[], float] = time.monotonic, least: float = 120
) -> Iterator[Advance]:
    """A stage that says so if, at the pace of its first seconds, it will take `least` seconds more.

    It says so again if that doubles. The first steps are not timed, as they may include compiling.
    """
    started, left, timed, told = None, total, 0, least / 2

    def advance_timed(steps: int) -> None:
        nonlocal started, left, timed, told
        advance(steps)
        left -= steps
        if started is None:
            started = clock()
            return
        timed, seconds = timed + steps, clock() - started
        if seconds >= _SAMPLE_SECONDS and (to_go := seconds * left / max(timed, 1)) > 2 * told:
            told = to_go
            shown = f"{to_go / 60:,.0f} min" if to_go > 100 else f"{round(to_go, -1):.0f} s"
            note(f"{name} will take about {shown} more. {advice}")

    with stage(name, total) as advance:
        yield advance_timed


def note(message: str) -> None:
    """Tell the user something that is not a result: a choice made for them, or rows left out."""
    _watcher.get().note(message)
