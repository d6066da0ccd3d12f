"""The project's Numba decorators. Only kernel modules import this, and web processes never do."""

import hashlib
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, overload

import numba

from puzzles.engines.folders import data_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# No kernel is passed as a value, so none needs the wrapper for that, which takes time to compile.
DEFAULTS = {"cache": True, "nogil": True, "no_cfunc_wrapper": True}


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, **options: Any) -> Any:
    """`numba.njit`, cached on disk and without the GIL, keeping the function's type."""

    def compile_(plain: Any) -> Any:
        theirs = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = _cache_folder(Path(plain.__code__.co_filename).parent)
        try:
            return numba.njit(**DEFAULTS | options)(plain)
        finally:
            numba.config.CACHE_DIR = theirs

    return compile_(function) if function else compile_


# Kernels that allocate nothing need none of Numba's reference counting, which is slow in a loop.
lean = kernel(_nrt=False, error_model="numpy")
inlined = kernel(_nrt=False, error_model="numpy", forceinline=True)


@cache
def _cache_folder(package: Path) -> str:
    """A writable place, named for the whole package's source.

    Numba notices a change only in a kernel's own file, and not in a neighbour that it inlines.
    """
    source = b"".join(path.read_bytes() for path in sorted(package.glob("*.py")))
    root = os.environ.get("NUMBA_CACHE_DIR") or data_folder() / "kernels"
    return str(Path(root) / hashlib.sha256(source).hexdigest()[:12])
