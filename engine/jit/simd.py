"""A SIMD vector of sixteen float32s, for use inside kernels.

The kernels' loops are short and run over rows of one array, where LLVM cannot prove that vectorising is safe. Code
written with these vectors is always vectorised, with whatever registers the processor has. Nothing here checks bounds.
"""

import operator
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core.registry import cpu_target

from engine.jit.kernel import Floats

SIMD_WIDTH = 16
MANY_REGISTERS = "+avx512f" in cpu_target.target_context.codegen().magic_tuple()[2]
"""Whether the registers hold 32 of these vectors. Other processors' hold 8."""
_VECTOR, _INDEX = ir.VectorType(ir.FloatType(), SIMD_WIDTH), ir.IntType(32)
_BITS, _HALVES = (ir.VectorType(ir.IntType(bits), SIMD_WIDTH) for bits in (32, 16))
_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


def padded(count: int) -> int:
    """Round a length up to a whole number of vectors."""
    return -(-count // SIMD_WIDTH) * SIMD_WIDTH


def zeros(*shape: int) -> Floats:
    """Return float32 zeros that start on a cache line, so that no vector of a padded row straddles two lines."""
    size = prod(shape)
    spare = np.zeros(size + SIMD_WIDTH, np.float32)
    skip = -spare.__array_interface__["data"][0] // 4 % SIMD_WIDTH
    return spare[skip : skip + size].reshape(shape)


def rough_zeros(*shape: int) -> Floats:
    """Return zeros that keep only the upper half of each float32 (bfloat16), which is a little over two digits.

    They are for tables so large that memory limits the speed. Only `load` and `store` can read and write them.
    """
    return zeros(*shape[:-1], shape[-1] // 2).view(np.uint16)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Vector")


_VECTOR_TYPE, _ROW, _ROWS, _ROUGH_ROWS = _Vector(), types.float32[::1], types.float32[:, ::1], types.uint16[:, ::1]
extending.register_model(_Vector)(lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _VECTOR))


def _define(operation: Callable[..., Any], instruction: str) -> None:
    extending.type_callable(operation)(
        lambda _: lambda left, right: _VECTOR_TYPE if left == right == _VECTOR_TYPE else None
    )
    extending.lower_builtin(operation, _Vector, _Vector)(
        lambda context, builder, signature, args: getattr(builder, instruction)(*args, flags=("contract",))
    )


for _name, _instruction in (("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv")):
    _define(getattr(operator, _name), _instruction)
    _define(getattr(operator, f"i{_name}"), _instruction)


def _address(context: Any, builder: Any, array: Any, row: Any, column: Any, *, rough: bool = False) -> Any:
    parts = context.make_array(_ROUGH_ROWS if rough else _ROWS)(context, builder, array)
    offset = builder.add(builder.mul(row, builder.extract_value(parts.shape, 1)), column)
    return builder.bitcast(builder.gep(parts.data, [offset]), (_HALVES if rough else _VECTOR).as_pointer())


def _address_in_row(context: Any, builder: Any, array: Any, start: Any) -> Any:
    data = context.make_array(_ROW)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [start]), _VECTOR.as_pointer())


def _shuffle(builder: Any, left: Any, right: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(_INDEX, SIMD_WIDTH), picks))


@_intrinsic
def load(_: Any, array: Any, row: Any, column: Any) -> Any:
    """array[row, column : column + 16]"""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, *args), align=4, typ=_VECTOR)

    def emit_rough(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        halves = builder.load(_address(context, builder, *args, rough=True), align=2, typ=_HALVES)
        return builder.bitcast(builder.shl(builder.zext(halves, _BITS), _BITS(16)), _VECTOR)

    rows, emitter = (_ROUGH_ROWS, emit_rough) if array == _ROUGH_ROWS else (_ROWS, emit)
    return _VECTOR_TYPE(rows, types.intp, types.intp), emitter


@_intrinsic
def store(_: Any, array: Any, row: Any, column: Any, vector: Any) -> Any:
    """array[row, column : column + 16] = vector"""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[3], _address(context, builder, *args[:3]), align=4)

    def emit_rough(context: Any, builder: Any, signature: Any, args: Any) -> None:
        rounded = builder.lshr(builder.add(builder.bitcast(args[3], _BITS), _BITS(1 << 15)), _BITS(16))
        builder.store(builder.trunc(rounded, _HALVES), _address(context, builder, *args[:3], rough=True), align=2)

    rows, emitter = (_ROUGH_ROWS, emit_rough) if array == _ROUGH_ROWS else (_ROWS, emit)
    return types.void(rows, types.intp, types.intp, _VECTOR_TYPE), emitter


@_intrinsic
def load_1d(_: Any, array: Any, start: Any) -> Any:
    """array[start : start + 16]"""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address_in_row(context, builder, *args), align=4, typ=_VECTOR)

    return (_VECTOR_TYPE(array, types.intp), emit) if array in (_ROW, _ROW.copy(readonly=True)) else None


@_intrinsic
def store_1d(_: Any, array: Any, start: Any, vector: Any) -> Any:
    """array[start : start + 16] = vector"""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address_in_row(context, builder, *args[:2]), align=4)

    return types.void(_ROW, types.intp, _VECTOR_TYPE), emit


@_intrinsic
def splat(_: Any, number: Any) -> Any:
    """Return a vector of sixteen copies of the number."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(ir.Constant(_VECTOR, None), args[0], _INDEX(0))
        return _shuffle(builder, first, first, [0] * SIMD_WIDTH)

    return _VECTOR_TYPE(types.float32), emit


@_intrinsic
def if_positive(_: Any, test: Any, then: Any, otherwise: Any) -> Any:
    """np.where(test > 0, then, otherwise)"""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], ir.Constant(_VECTOR, None)), args[1], args[2])

    return _VECTOR_TYPE(_VECTOR_TYPE, _VECTOR_TYPE, _VECTOR_TYPE), emit


def _chooser(comparison: str) -> Callable[..., Any]:
    def choose(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.select(builder.fcmp_ordered(comparison, *args), *args)

        return _VECTOR_TYPE(_VECTOR_TYPE, _VECTOR_TYPE), emit

    return _intrinsic(choose)


maximum, minimum = _chooser(">"), _chooser("<")


@_intrinsic
def keep_last(_: Any, count: Any, vector: Any) -> Any:
    """Return the vector with all but its last `count` elements set to zero."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        places = ir.Constant(ir.VectorType(_INDEX, SIMD_WIDTH), list(range(SIMD_WIDTH, 0, -1)))
        counts = builder.insert_element(places, args[0], _INDEX(0))
        kept = builder.icmp_signed("<=", places, _shuffle(builder, counts, counts, [0] * SIMD_WIDTH))
        return builder.select(kept, args[1], ir.Constant(_VECTOR, None))

    return _VECTOR_TYPE(types.int32, _VECTOR_TYPE), emit


@_intrinsic
def add_up(_: Any, vector: Any) -> Any:
    """vector.sum()"""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        [sums] = args
        for half in (8, 4, 2, 1):
            sums = builder.fadd(sums, _shuffle(builder, sums, sums, [lane ^ half for lane in range(SIMD_WIDTH)]))
        return builder.extract_element(sums, _INDEX(0))

    return types.float32(_VECTOR_TYPE), emit


def _transpose(builder: Any, sources: list[Any], targets: list[Any]) -> None:
    """Transpose the sixteen vectors at `sources` to `targets`.

    Shuffles are quick only within a group of four numbers, so the loads do all the moving from group to group.
    """
    four = ir.VectorType(ir.FloatType(), 4)

    def joined(left: Any, right: Any) -> Any:
        count = 2 * left.type.count
        return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(_INDEX, count), list(range(count))))

    weaves = [[group + half + at for group in range(0, 16, 4) for at in (0, 16, 1, 17)] for half in (0, 2)]
    for group in range(4):
        starts = (builder.gep(builder.bitcast(each, four.as_pointer()), [_INDEX(group)]) for each in sources)
        fours = [builder.load(start, align=4, typ=four) for start in starts]
        vectors = [joined(joined(fours[n], fours[n + 4]), joined(fours[n + 8], fours[n + 12])) for n in range(4)]
        for _ in range(2):  # Two perfect shuffles transpose four groups of four.
            vectors = [_shuffle(builder, vectors[n], vectors[n + 2], weave) for n in range(2) for weave in weaves]
        for vector, target in zip(vectors, targets[4 * group :], strict=False):
            builder.store(vector, target, align=4)


def _transposer(*, to_tile: bool) -> Callable[..., Any]:
    def transpose(_: Any, array: Any, rows: Any, column: Any, tile: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
            numbers = context.make_array(rows)(context, builder, args[1]).data
            wide, tall = [], []
            for lane in map(args[2].type, range(SIMD_WIDTH)):
                wide.append(_address(context, builder, args[0], builder.load(builder.gep(numbers, [lane])), args[2]))
                tall.append(_address(context, builder, args[3], builder.add(args[2], lane), args[2].type(0)))
            _transpose(builder, *((wide, tall) if to_tile else (tall, wide)))

        return types.void(_ROWS, types.intp[::1], types.intp, _ROWS), emit

    return _intrinsic(transpose)


rows_to_tile = _transposer(to_tile=True)
"""(array, rows[16], column, tile): tile[column : column + 16] = array[rows, column : column + 16].T"""
tile_to_rows = _transposer(to_tile=False)
"""The reverse of `rows_to_tile`, with the same arguments: it copies from the tile to the array's rows."""
