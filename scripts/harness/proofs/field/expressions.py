"""Records p-code's operations on unknown values, each once, and leaves their meaning for later.

So what a result does not need costs nothing more, and one run serves every case of a proof.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import cast

from ..interpreter.numbers import calculate

_SYMMETRIC = {"INT_ADD", "INT_MULT", "INT_AND", "INT_OR", "INT_XOR", "INT_CARRY"}
_KEPT_BY_ZERO = {"INT_ADD", "INT_SUB", "INT_OR", "INT_XOR", "INT_LEFT", "INT_RIGHT", "INT_SRIGHT"}


@dataclass(eq=False, slots=True)
class Node:
    """Beside p-code's operations, there are UNKNOWN, and JOIN of parts from the lowest."""

    name: str
    inputs: tuple["Node | int", ...]
    sizes: tuple[int, ...]
    size: int
    # Above those of its inputs.
    number: int


Value = Node | int


def behind(
    values: Iterable[Value], inputs_of: Callable[[Node], Iterable[Value]] = attrgetter("inputs")
) -> list[Node]:
    """Every node that they are made of, in order."""
    seen, waiting = set[Node](), list(values)
    while waiting:
        node = waiting.pop()
        if isinstance(node, Node) and node not in seen:
            seen.add(node)
            waiting += inputs_of(node)
    return sorted(seen, key=attrgetter("number"))


class Expressions:
    def __init__(self) -> None:
        self._known: dict[object, Value] = {}
        # In the order of their making.
        self.nodes: list[Node] = []

    def unknown(self, bits: int, size: int) -> Node:
        return self.node("UNKNOWN", (), (), size)

    def node(self, name: str, inputs: Sequence[Value], sizes: Sequence[int], size: int) -> Node:
        self.nodes.append(Node(name, tuple(inputs), tuple(sizes), size, len(self.nodes) + 1))
        return self.nodes[-1]

    def piece(self, value: Value, offset: int, size: int) -> Value:
        if isinstance(value, int):
            return value >> 8 * offset & (1 << 8 * size) - 1
        return self.operate("SUBPIECE", (value, offset), (value.size, 4), size)

    def join(self, each_byte: Sequence[Value]) -> Value:
        return self.operate("JOIN", each_byte, (1,) * len(each_byte), len(each_byte))

    def operate(self, name: str, values: Sequence[Value], sizes: Sequence[int], size: int) -> Value:
        key = name, size, *values, *sizes
        if (value := self._known.get(key)) is None:
            value = self._simpler(name, values, sizes, size)
            value = self.node(name, values, sizes, size) if value is None else value
            self._known[key] = value
        return value

    def replaced(self, nodes: Iterable[Node], given: Mapping[Node, Value]) -> dict[Value, Value]:
        """What each of `nodes`, which are in order, becomes where some unknown ones are given."""
        new = cast(dict[Value, Value], dict(given))
        for node in nodes:
            if node.inputs:
                values = [new.get(value, value) for value in node.inputs]
                if node.name == "JOIN" or Node in map(type, values):
                    new[node] = self.operate(node.name, values, node.sizes, node.size)
                else:
                    new[node] = calculate(node.name, cast(list[int], values), node.sizes, node.size)
        return new

    def _simpler(
        self, name: str, values: Sequence[Value], sizes: Sequence[int], size: int
    ) -> Value | None:
        a, b = values[0], values[-1]
        if name == "JOIN":
            return self._joined(values, sizes, size)
        if name == "INT_ZEXT":
            return self.operate("JOIN", (a, 0), (sizes[0], size - sizes[0]), size)
        if isinstance(a, int):
            return self.operate(name, (b, a), sizes, size) if name in _SYMMETRIC else None
        if name == "SUBPIECE":
            return self._part(a, cast(int, b), size)
        if (b == 0 and name in _KEPT_BY_ZERO) or (b == 1 and name == "INT_MULT"):
            return a
        if b == 0 and name in ("INT_AND", "INT_MULT", "INT_CARRY", "INT_LESS"):
            return 0
        if a is b and name in ("INT_XOR", "INT_SUB", "INT_LESS"):
            return 0
        if name in ("INT_AND", "INT_OR") and b in (a, 256**size - 1):
            return a if name == "INT_AND" else b
        if name == "INT_AND" and a.name == "JOIN" and isinstance(b, int):
            parts = [
                self._masked(part, self.piece(b, sum(a.sizes[:i]), length), length)
                for i, (part, length) in enumerate(zip(a.inputs, a.sizes, strict=True))
            ]
            return self.operate("JOIN", parts, a.sizes, size)
        for one, other in ((a, b), (b, a)) if name == "INT_XOR" else ():
            if isinstance(one, Node) and one.name == name and other in one.inputs:
                return one.inputs[1 - one.inputs.index(other)]
        return None

    def _masked(self, value: Value, mask: Value, size: int) -> Value:
        if isinstance(value, int) and isinstance(mask, int):
            return value & mask
        return self.operate("INT_AND", (value, mask), (size, size), size)

    def _part(self, whole: Node, offset: int, size: int) -> Value | None:
        if offset + size > whole.size:
            return None
        if size == whole.size:
            return whole
        if whole.name == "SUBPIECE":
            return self.piece(whole.inputs[0], cast(int, whole.inputs[1]) + offset, size)
        if whole.name != "JOIN":
            return None
        parts, sizes = [], []
        for part, length in zip(whole.inputs, whole.sizes, strict=True):
            start, end = max(offset, 0), min(offset + size, length)
            if start < end:
                parts.append(self.piece(part, start, end - start))
                sizes.append(end - start)
            offset -= length
        return self.operate("JOIN", parts, sizes, size)

    def _joined(self, values: Sequence[Value], sizes: Sequence[int], size: int) -> Value | None:
        """Neighbours that are known, or that come from one word, become one part."""
        # Each is a word, with an offset and a size in it.
        runs: list[tuple[Value, int, int]] = []
        for value, length in zip(values, sizes, strict=True):
            offset = 0
            if isinstance(value, Node) and value.name == "SUBPIECE":
                offset = cast(int, value.inputs[1])
                value = value.inputs[0]
            last, start, before = runs[-1] if runs else (None, 0, 0)
            if isinstance(value, int) and isinstance(last, int):
                runs[-1] = last | value << 8 * before, 0, before + length
            elif value is last and offset == start + before:
                runs[-1] = value, start, before + length
            else:
                runs.append((value, offset, length))
        if len(runs) == 1:
            return self.piece(*runs[0])
        if len(runs) == len(values):
            return None
        return self.operate("JOIN", [self.piece(*run) for run in runs], [r[2] for r in runs], size)
