"""Working in a forked process, such as a worker of `multiprocessing.Pool`.

A fork has none of its parent's threads. If polars had started its own, it waits for them in the child for ever. So such
a child hands the library's main calls to a fresh Python process, which it keeps until it ends, and refuses the others.
"""

import io
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, KeysView, ValuesView
from contextlib import suppress
from functools import wraps
from pathlib import Path
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from cooc_graph.errors import CoocGraphError

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_REMEDY = "Start the workers afresh instead: multiprocessing.get_context('spawn').Pool()."


class _Pickler(pickle.Pickler):
    """Sends polars' frames as lists, since polars would use its threads to pickle them."""

    @classmethod
    def dumps(cls, value: Any) -> bytes:
        cls(buffer := io.BytesIO()).dump(value)
        return buffer.getvalue()

    def reducer_override(self, value: Any) -> Any:
        import polars as pl

        if isinstance(value, pl.LazyFrame):
            raise pickle.PicklingError("a LazyFrame is not")
        if isinstance(value, pl.DataFrame):
            return pl.DataFrame, (value.get_columns(),)
        if isinstance(value, pl.Series):
            return pl.Series, (value.name, value.to_list(), value.dtype)
        return NotImplemented


class _Deputy:
    """A fresh Python process, started when first needed, that makes one call at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = Lock()

    def call(self, function: Callable[..., Result], args: list[Any], keywords: dict[str, Any]) -> Result:
        try:
            request = pickle.dumps((Path.cwd(), _Pickler.dumps((function, args, keywords))))
        except (pickle.PicklingError, TypeError, AttributeError) as error:
            raise CoocGraphError(f"In a forked process, arguments must be picklable ({error}). {_REMEDY}") from error
        with self._turn:
            process = self._process = self._process or subprocess.Popen(
                [sys.executable, "-c", f"import sys; sys.path[:] = {sys.path!r}; import {__name__} as f; f.serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
            assert process.stdin and process.stdout
            try:
                process.stdin.write(request)
                process.stdin.flush()
                result, raised = pickle.load(process.stdout)
            except BaseException as error:  # A late answer must not be taken for that of the next call.
                self._process = None
                process.kill()
                process.wait()
                if isinstance(error, EOFError | BrokenPipeError):
                    raise CoocGraphError(f"The process that works for this forked one died. {_REMEDY}") from None
                raise
        if raised is not None:
            raise raised
        return result


_polars_had_threads = False
_deputy: _Deputy | None = None
"""None unless this process is a fork in which polars would hang."""


def fork_safe(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Make a function work in any forked process. It must change nothing, and its result must be picklable."""

    @wraps(function)
    def anywhere(*args: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        if _deputy is None:
            return function(*args, **keywords)
        return _deputy.call(anywhere, list(map(_listed, args)), {name: _listed(v) for name, v in keywords.items()})

    return anywhere


def refuse_if_forked() -> None:
    """Raise at once where polars would hang."""
    if _deputy is not None:
        raise CoocGraphError(f"This cannot run in a process that was forked after polars had been used. {_REMEDY}")


def serve() -> None:
    """Be a deputy: answer the calls on standard input until it is closed."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            folder, call = pickle.load(sys.stdin.buffer)
            try:
                os.chdir(folder)
                function, args, keywords = pickle.loads(call)
                answer = _Pickler.dumps((function(*args, **keywords), None))
            except Exception as error:
                answer = pickle.dumps((None, error))
            answers.write(answer)
            answers.flush()


def _listed(argument: Any) -> Any:
    """Generators and a dict's views cannot be pickled, but their items can."""
    return list(argument) if isinstance(argument, Iterator | KeysView | ValuesView) else argument


def _before_fork() -> None:
    global _polars_had_threads
    _polars_had_threads = _deputy is not None or ("polars" in sys.modules and _may_have_polars_threads())


def _may_have_polars_threads() -> bool:
    """Polars starts its workers when first used, and names the first `polars-0`. Only Linux shows threads' names."""
    try:
        return any((thread / "comm").read_bytes() == b"polars-0\n" for thread in Path("/proc/self/task").iterdir())
    except OSError:
        return True


def _in_child() -> None:
    global _deputy
    _deputy = _Deputy() if _polars_had_threads else None


if sys.platform != "win32":
    os.register_at_fork(before=_before_fork, after_in_child=_in_child)
