"""The byte-level work of reading a listing: where its fields lie, and what numbers they spell."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from ngramstudio.base.arrays import Bytes, Floats, Ints
from ngramstudio.base.parallel import kernel

_LANES = 64
_LF = 10
_POWERS_OF_TEN = 10.0 ** np.arange(309)
_INF, _INFINITY = int.from_bytes(b"inf"), int.from_bytes(b"infinity")


def split(data: Bytes) -> tuple[Ints, Ints, Bytes]:
    """The `edges`, `firsts` and `initials` of `LineBlock`."""
    spaces, ends = _tally_spaces(data)
    edges, firsts = np.empty(2 * spaces + 3, np.uint32), np.empty(ends + 2, np.int32)
    tail = np.frombuffer(data[len(data) // _LANES * _LANES :].tobytes().ljust(_LANES), np.uint8)
    lines = _split(data, tail, edges, firsts)
    firsts = firsts[: lines + 1]
    return edges, firsts, _initials(data, edges, firsts, np.empty(lines, np.uint8))


def numbers(data: Bytes, edges: Ints, fields: Ints) -> Floats:
    return _numbers(data, edges, fields, _POWERS_OF_TEN, np.empty(len(fields)))


@intrinsic
def _bytes_between(typing: Any, data: Any, at: Any, low: Any, high: Any) -> Any:
    """A bit for each of the 64 bytes from `at`: whether it lies from `low` to `high`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.IntType(8), _LANES)
        start = context.make_array(data)(context, builder, arguments[0]).data
        pointer = builder.bitcast(builder.gep(start, [arguments[1]]), vector.as_pointer())
        loaded = builder.load(pointer, align=1)
        least, most = (ir.Constant(vector, [edge.literal_value] * _LANES) for edge in (low, high))
        above, below = (
            builder.icmp_unsigned(c, loaded, e) for c, e in ((">=", least), ("<=", most))
        )
        return builder.bitcast(builder.and_(above, below), ir.IntType(_LANES))

    literal = isinstance(low, types.IntegerLiteral)
    return (types.uint64(data, at, low, high), generate) if literal else None


@kernel
def _tally_spaces(data: Bytes) -> tuple[int, int]:
    """How many bytes might be white space, and how many are LF."""
    spaces = ends = np.int32(0)
    for at in range(len(data)):
        spaces, ends = np.int32(spaces + (data[at] <= 32)), np.int32(ends + (data[at] == _LF))
    return int(spaces), int(ends)


@kernel
def _split(data: Bytes, tail: Bytes, edges: Ints, firsts: Ints) -> int:
    """Visits only the bytes at which a field or a line starts or ends. Returns the lines found."""
    one = np.uint64(1)
    edge, line, after_space = np.uint64(0), one, one
    firsts[0] = 0
    for start in range(0, len(data) + 1, _LANES):
        source, at = (data, start) if start + _LANES <= len(data) else (tail, 0)
        ends = _bytes_between(source, at, 10, 10)
        spaces = _bytes_between(source, at, 9, 10) | _bytes_between(source, at, 13, 13)
        spaces |= _bytes_between(source, at, 32, 32)
        changes, after_space = spaces ^ (spaces << one | after_space), spaces >> np.uint64(63)
        events = changes | ends
        while events:
            bit = trailing_zeros(events)
            edges[edge] = start + np.int64(bit)
            edge += changes >> bit & one
            firsts[line] = edge >> one
            line += ends >> bit & one
            events &= events - one
    firsts[line] = edge >> one
    return np.int64(line) - (data[-1] == _LF)


@kernel
def _initials(data: Bytes, edges: Ints, firsts: Ints, out: Bytes) -> Bytes:
    for line in range(len(out)):
        out[line] = data[edges[2 * firsts[line]]] if firsts[line] < firsts[line + 1] else 10
    return out


@kernel
def _numbers(data: Bytes, edges: Ints, fields: Ints, powers: Floats, out: Floats) -> Floats:
    """Decimal notation with an optional exponent, or inf."""
    for k in range(len(fields)):
        at, stop = np.int64(edges[2 * fields[k]]), np.int64(edges[2 * fields[k] + 1])
        sign = -1.0 if data[at] == 45 else 1.0
        at += (data[at] == 45) | (data[at] == 43)
        digits, scale, seen, point = 0, 0, False, False
        while at < stop:
            byte = data[np.uint64(at)]
            if np.uint8(byte - 48) < 10:
                if digits < 10**17:
                    digits, scale = digits * 10 + (byte - 48), scale - point
                else:
                    scale += not point
                seen = True
            elif byte == 46 and not point:
                point = True
            else:
                break
            at += 1
        if at < stop and not seen:
            spelt = 0
            for rest in range(at, stop if stop - at <= 8 else at):
                spelt = spelt << 8 | data[rest] | 32
            out[k] = sign * np.inf if spelt in (_INF, _INFINITY) else np.nan
            continue
        if at + 1 < stop and data[at] | 32 == 101:
            downwards, exponent = data[at + 1] == 45, 0
            at += 1 + (at + 2 < stop and (downwards or data[at + 1] == 43))
            while at < stop and np.uint8(data[at] - 48) < 10:
                at, exponent = at + 1, min(exponent * 10 + (data[at] - 48), 1 << 30)
            scale += -exponent if downwards else exponent
        power = powers[min(abs(scale), len(powers) - 1)]
        value = digits / power if scale < 0 else digits * power
        out[k] = sign * value if seen and at == stop else np.nan
    return out
