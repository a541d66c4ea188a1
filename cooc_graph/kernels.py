"""How kernels are compiled: once, cached on disk, and free of the GIL so that threads can share the work.

A kernel's cache is renewed only when its own file changes. After changing a subkernel in another file, delete the
`__pycache__` folders. Kernels index with unsigned numbers where that saves numba's test for a negative index.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event

from cooc_graph.progress import note

Function = TypeVar("Function", bound=Callable[..., Any])


def _compiled(function: Function, **options: Any) -> Function:
    return cast(Function, numba.njit(**{"error_model": "numpy", "no_cfunc_wrapper": True, **options})(function))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls."""
    return _compiled(function, cache=True, nogil=True)


def subkernel(function: Function) -> Function:
    """Compile a function that only kernels call, and that makes no array: so it can skip counting references."""
    return _compiled(function, no_cpython_wrapper=True, _nrt=False)


def allocating_subkernel(function: Function) -> Function:
    """Compile a function that only kernels call, and that makes or returns an array."""
    return _compiled(function, no_cpython_wrapper=True, _nrt=True)


@allocating_subkernel
def with_room(array: np.ndarray, size: int) -> np.ndarray:
    """`array`, or a longer copy if it has fewer than `size` places."""
    if size <= len(array):
        return array
    longer = np.empty(2 * size, array.dtype)
    for i in range(len(array)):
        longer[i] = array[i]
    return longer


class _CompileNotice(event.Listener):
    told = False

    def on_start(self, compilation: event.Event) -> None:
        if not self.told and compilation.data["dispatcher"].py_func.__module__.startswith("cooc_graph."):
            self.told = True
            note("Compiling for this machine. This happens once, and takes a few seconds.")

    def on_end(self, compilation: event.Event) -> None:
        pass


event.register("numba:compile", _CompileNotice())
