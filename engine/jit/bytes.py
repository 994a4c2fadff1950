"""Compares two rows of bytes inside a kernel, many bytes at a time."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending, types
from numba.core import cgutils

BYTES_AT_ONCE = 64
_BYTES, _WIDE = ir.VectorType(ir.IntType(8), BYTES_AT_ONCE), ir.VectorType(ir.IntType(16), BYTES_AT_ONCE)
_ROWS = types.int8[:, ::1]
_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


@_intrinsic
def net_above(_: Any, array: Any, first: Any, second: Any) -> Any:
    """np.sign(array[first] - array[second]).sum(), for rows of int8 that are up to 127 times BYTES_AT_ONCE long."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        parts, counts = context.make_array(_ROWS)(context, builder, args[0]), ir.Constant(_BYTES, None)
        length, total = builder.extract_value(parts.shape, 1), cgutils.alloca_once_value(builder, counts)
        starts = [builder.gep(parts.data, [builder.mul(row, length)]) for row in args[1:]]
        with cgutils.for_range_slice(builder, length.type(0), length, length.type(BYTES_AT_ONCE)) as (place, _):
            ours, theirs = (
                builder.load(builder.bitcast(builder.gep(start, [place]), _BYTES.as_pointer()), align=1, typ=_BYTES)
                for start in starts
            )
            # A comparison that holds is extended to -1.
            above, below = (builder.sext(builder.icmp_signed(sign, ours, theirs), _BYTES) for sign in "><")
            builder.store(builder.add(builder.load(total), builder.sub(below, above)), total)
        add_up = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(_WIDE.element, [_WIDE]), f"llvm.vector.reduce.add.v{BYTES_AT_ONCE}i16"
        )
        return builder.call(add_up, [builder.sext(builder.load(total), _WIDE)])

    return types.int16(_ROWS, types.intp, types.intp), emit
