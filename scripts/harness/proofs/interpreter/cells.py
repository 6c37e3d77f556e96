"""Memory and registers that hold whole values, known or not.

A value is cut up or joined only when something calculates with the parts. Until then, loads, stores
and copies of any size just move its bytes, and it is whole again wherever they meet in order.
"""

from collections.abc import Callable
from typing import Any

from .numbers import Domain

# A value, which of its bytes this is, and its size.
_Byte = tuple[Any, int, int]


class Pending:
    """Stands for a value that is worked out when it is first needed."""

    __slots__ = ()

    def value(self) -> Any:
        raise NotImplementedError


def settled(value: Any) -> Any:
    return value.value() if isinstance(value, Pending) else value


class _Bytes(Pending):
    __slots__ = "_domain", "_value", "each"

    def __init__(self, each: list[_Byte], domain: Domain[Any]) -> None:
        self.each, self._domain = each, domain
        self._value: Any = None

    def value(self) -> Any:
        if self._value is None:
            each, domain = self.each, self._domain
            if _are_in_order(each):
                self._value = domain.piece(each[0][0], each[0][1], len(each))
            else:
                parts = [v if size == 1 else domain.piece(v, i, 1) for v, i, size in each]
                is_known = all(isinstance(part, int) for part in parts)
                self._value = int.from_bytes(parts, "little") if is_known else domain.join(parts)
        return self._value


def _are_in_order(each: list[_Byte]) -> bool:
    """Whether they are neighbours in one value."""
    whole, offset, _ = each[0]
    return all(byte[0] is whole and byte[1] == i for i, byte in enumerate(each, offset))


class Cells:
    def __init__(self, domain: Domain[Any], initial: Callable[[int], Any]) -> None:
        """`initial` gives the byte at an address that was not written."""
        self._domain, self._initial = domain, initial
        # By first byte: a value and its size. They do not overlap.
        self.wholes: dict[int, tuple[Any, int]] = {}
        # By each of their bytes: the first.
        self._starts: dict[int, int] = {}

    def get(self, address: int, size: int) -> Any:
        """It may be pending."""
        cell = self.wholes.get(address)
        if cell and cell[1] == size:
            return cell[0]
        each: list[_Byte] = []
        while len(each) < size:
            each += self._bytes(address + len(each), size - len(each))
        first, offset, first_size = each[0]
        if isinstance(first, int) and all(isinstance(byte[0], int) for byte in each):
            return int.from_bytes([byte[0] for byte in each], "little")
        is_whole = (offset, first_size) == (0, size) and _are_in_order(each)
        return first if is_whole else _Bytes(each, self._domain)

    def put(self, address: int, size: int, value: Any) -> None:
        old = self.wholes.get(address)
        if old is None or old[1] != size:
            span = range(address, address + size)
            if not self._starts.keys().isdisjoint(span):
                self.forget(span)
            self._starts.update(dict.fromkeys(span, address))
        self.wholes[address] = value, size

    def forget(self, span: range) -> None:
        starts = self._starts
        inside = filter(span.__contains__, starts) if len(span) > len(starts) else span
        for start in {starts[at] for at in inside if at in starts}:
            end = start + self.wholes[start][1]
            ends = range(start, span.start), range(span.stop, end)
            kept = [(each, self.get(each.start, len(each))) for each in ends if each]
            del self.wholes[start]
            for at in range(start, end):
                del starts[at]
            for each, value in kept:
                starts.update(dict.fromkeys(each, each.start))
                self.wholes[each.start] = value, len(each)

    def _bytes(self, address: int, most: int) -> list[_Byte]:
        """Up to the end of the value that lies there."""
        if address not in self._starts:
            self.put(address, 1, self._initial(address))
        offset = address - self._starts[address]
        value, size = self.wholes[address - offset]
        if isinstance(value, _Bytes):
            return value.each[offset : offset + most]
        indices = range(offset, min(offset + most, size))
        if isinstance(value := settled(value), int):
            return [(value >> 8 * i & 255, 0, 1) for i in indices]
        return [(value, i, size) for i in indices]
