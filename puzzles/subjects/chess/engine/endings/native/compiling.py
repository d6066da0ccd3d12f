"""Decorators that keep down the time to compile many small kernels."""

from typing import Any

from numba.core.types.misc import unliteral

from puzzles.engines.jit import Function, kernel


def entry(function: Function, **options: bool) -> Function:
    """For a kernel that Python calls. It allocates nothing."""
    compiled: Any = kernel(_nrt=False, error_model="numpy", **options)(function)
    # Numba would compile it anew for each constant that another kernel gives it.
    template = compiled.get_call_template
    compiled.get_call_template = lambda args, kws: template(tuple(map(unliteral, args)), kws)
    return compiled  # type: ignore[no-any-return]


def inner(function: Function) -> Function:
    """For one that only other kernels call."""
    return entry(function, cache=False, no_cpython_wrapper=True)


def inlined(function: Function) -> Function:
    return entry(function, cache=False, no_cpython_wrapper=True, forceinline=True)
