"""What the kernels need and Numba lacks: bare pointers, prefetching, atomics and calls by address.

Atomic reads acquire and atomic writes release, so whoever learns an id also sees its row.
"""

from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import extending, types
from numpy.typing import DTypeLike, NDArray

Pointer = Any
"""Indexed like a flat array, without the checks and the reference counts of one."""

CACHE_LINE = 64
WORD = 8
MIXER: int = -0x61C8864680B583EB

# Ids are stored in 32 bits. Widening them keeps Numba to one version of each kernel.
as_int64: Any = np.int64
intrinsic: Any = extending.intrinsic


def aligned(shape: tuple[int, ...], dtype: DTypeLike, make: Any = np.zeros) -> NDArray[Any]:
    """Zeros that begin on a cache line. The system gives them memory only as they are written."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    block: NDArray[np.uint8] = make(size + CACHE_LINE, np.uint8)
    start = -block.ctypes.data % CACHE_LINE
    return block[start : start + size].view(dtype).reshape(shape)


def _pointer(_typer: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return context.make_array(array)(context, builder, values[0]).data

    return types.CPointer(array.dtype)(array), emit


def _address(_typer: Any, start: Any, index: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.ptrtoint(builder.gep(values[0], [values[1]]), ir.IntType(64))

    return types.int64(start, types.int64), emit


def _prefetching(to_write: int) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> None:
        byte, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [byte, number, number, number])
        function = builder.module.declare_intrinsic("llvm.prefetch", [byte], kind)
        place = builder.inttoptr(values[0], byte)
        builder.call(function, [place, number(to_write), number(3), number(1)])

    return types.void(types.int64), emit


def _prefetch(_typer: Any, place: Any) -> Any:
    return _prefetching(0)


def _prefetch_to_write(_typer: Any, place: Any) -> Any:
    """Also takes the line from other cores, which an atomic write would have to wait for."""
    return _prefetching(1)


def _call(_typer: Any, step: Any, arguments: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [values[1].type])
        builder.call(builder.inttoptr(values[0], kind.as_pointer()), [values[1]])

    return types.void(types.int64, arguments), emit


def _words_at(_typer: Any, place: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], ir.IntType(64).as_pointer())

    return types.CPointer(types.int64)(types.int64), emit


def _atomic(start: Any, operands: int, operation: Any) -> Any:
    """Of `start[index]` and further operands. It gives what was there before, in 64 bits."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        kind = ir.IntType(start.dtype.bitwidth)
        narrowed = [builder.trunc(value, kind) for value in values[2:]]
        before = operation(builder, builder.gep(values[0], [values[1]]), *narrowed)
        return builder.sext(before, ir.IntType(64))

    return types.int64(start, *[types.int64] * (1 + operands)), emit


def _load(_typer: Any, start: Any, index: Any) -> Any:
    size = start.dtype.bitwidth // 8
    return _atomic(start, 0, lambda code, at: code.load_atomic(at, "acquire", size))


def _exchange(_typer: Any, start: Any, index: Any, value: Any) -> Any:
    return _atomic(start, 1, lambda code, at, new: code.atomic_rmw("xchg", at, new, "acq_rel"))


def _fetch_add(_typer: Any, start: Any, index: Any, value: Any) -> Any:
    return _atomic(start, 1, lambda code, at, more: code.atomic_rmw("add", at, more, "acq_rel"))


def _replace(_typer: Any, start: Any, index: Any, expected: Any, value: Any) -> Any:
    """Compare and swap."""

    def operation(code: Any, at: Any, old: Any, new: Any) -> Any:
        return code.extract_value(code.cmpxchg(at, old, new, "acq_rel", "acquire"), 0)

    return _atomic(start, 2, operation)


def _pause(_typer: Any) -> Any:
    """Tells an x86 processor that this is a waiting loop."""

    def emit(_context: Any, builder: Any, _signature: Any, _values: Any) -> None:
        if binding.get_process_triple().startswith("x86_64"):
            kind = ir.FunctionType(ir.VoidType(), [])
            builder.call(builder.module.declare_intrinsic("llvm.x86.sse2.pause", (), kind), [])

    return types.void(), emit


pointer = intrinsic(_pointer)
address = intrinsic(_address)
prefetch = intrinsic(_prefetch)
prefetch_to_write = intrinsic(_prefetch_to_write)
call = intrinsic(_call)
words_at = intrinsic(_words_at)
load = intrinsic(_load)
exchange = intrinsic(_exchange)
fetch_add = intrinsic(_fetch_add)
replace = intrinsic(_replace)
pause = intrinsic(_pause)
