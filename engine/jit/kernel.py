"""The decorators for compiled functions, and the array types that they pass."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Index = int | np.intp
"""An integer argument. Pass a constant as an np.intp, or numba compiles a separate copy of the callee for that value.
"""
Record = Any
"""One row of a structured array. Kernels read its fields as attributes."""

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first use, cache on disk, and release the GIL.

    The function works only in arrays that it is given. So it need not count references to them, which would take a
    locked instruction for each array at every call from one kernel to another.
    """
    return _compiled(function, counts_references=False)


def allocating_kernel(function: F) -> F:
    """A kernel that makes an array, copies one into a slice, returns one, or calls a kernel that returns one."""
    return _compiled(function, counts_references=True)


def _compiled(function: F, *, counts_references: bool) -> F:
    import numba  # It is slow to load, and some modules come here only for the types.

    # numba's cache notices a change to a kernel's own file only, and would keep a stale copy of those it calls.
    # Its file is named after the function, so the name carries a digest of every module that could be compiled in.
    function.__qualname__ += "_" + _digest(Path(function.__code__.co_filename))
    options = {"reassoc", "contract", "arcp", "nsz"}  # Enough to vectorise sums; infinities keep their meaning.
    jit = numba.njit(cache=True, nogil=True, fastmath=options, error_model="numpy", _nrt=counts_references)
    return cast(F, jit(function))


@cache
def _digest(file: Path) -> str:
    source = file.read_text(encoding="utf-8")
    imported = re.findall(r"^from engine\.([\w.]+) import", source, re.MULTILINE)
    digests = (_digest(Path(__file__).parents[1] / f"{module.replace('.', '/')}.py") for module in imported)
    return hashlib.sha256("".join((source, *digests)).encode()).hexdigest()[:12]
