"""Loops that are written once, and compiled only when the maze is large."""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from puzzles.subjects.maze.engine.model import Grid

Function = TypeVar("Function", bound=Callable[..., Any])

LIGHT_SIZE = 401 * 401
"""Up to this many places or squares, plain Python is quick enough and Numba is not loaded."""
QUICKER_SIZE = 10_000
"""From here on a kernel is the quicker, in a process that has Numba already."""


def wants_kernel(size: int) -> bool:
    return size > (QUICKER_SIZE if "numba" in sys.modules else LIGHT_SIZE)


def is_large_rectangle(grid: Grid) -> bool:
    """Whether the kernels that work on a plan itself are the way to go."""
    return not grid.tiling and wants_kernel(grid.plan.size)


def sped_up(function: Function, size: int) -> Function:
    return compiled(function) if wants_kernel(size) else function


def compiled(function: Function) -> Function:
    return cast(Function, _compiled(function))


@cache
def _compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    from puzzles.engines.jit import kernel

    return kernel(function)
