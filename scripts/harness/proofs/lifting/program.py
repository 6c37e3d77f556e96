"""Prepares an instruction's ops for many runs.

Each value gets a slot that is written once, and constants are worked out. What only flags need is
left out of the steps, to be worked out from the slots if a later instruction reads the flag.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from ..interpreter.numbers import OPERATIONS, calculate
from ..verdicts import Unproved
from .pcode import TEMPORARIES, Op, Place

# A kind, a slot, two numbers, and a detail:
#   GET, PUT, DEFER    the value    address, size
#   LOAD, STORE        the value    the offset's slot, size    the space's address
#   CALCULATE          the result   the slots of the inputs    an Operation
#   UNKNOWN            the result
#   BRANCH             condition    the target's slot
#   HOP                condition                               the steps if it holds
#   ALIGNED, TIMED     the value    alignment
Step = tuple[str, int, int, int, Any]


class Operation(NamedTuple):
    # As in OPERATIONS, with its last argument and the mask of its result.
    function: Callable[[int, int, int], int]
    bits: int
    mask: int
    name: str
    sizes: tuple[int, ...]
    size: int


@dataclass(frozen=True, eq=False)
class Program:
    steps: list[Step]
    # At the start: the constants.
    slots: list[Any]
    # By slot, for deferred flags.
    definitions: dict[int, Step]


@cache
def program_of(ops: tuple[Op, ...], flags: frozenset[Place]) -> Program:
    builder = _Builder(ops, flags)
    steps = builder.needed(builder.path(0, {}, set()), set())
    return Program(steps, builder.slots, builder.definitions)


class _Builder:
    def __init__(self, ops: tuple[Op, ...], flags: frozenset[Place]) -> None:
        self._ops, self._flags = ops, flags
        self.slots: list[int | None] = []
        self.definitions: dict[int, Step] = {}
        self._constants: dict[int, int] = {}
        # The slots that flags need, those read from temporaries that nothing wrote, and the bytes
        # of the temporaries that are read in other parts than they were written in.
        self._deferred: set[int] = set()
        self._unwritten: set[int] = set()
        self._regrouped: set[int] = set()

    def path(self, start: int, held: dict[Any, int], written: set[int]) -> list[Step]:
        """`held` has the slots of places, and of the calculations so far."""
        steps: list[Step] = []
        for index, (name, output, inputs) in enumerate(self._ops[start:], start):
            if name == "LABEL":
                continue
            slots = [self._get(place, held, written, steps) for place in inputs]
            if name == "HOP":
                label = Op("LABEL", None, inputs[:1])
                if label not in self._ops[index:]:
                    raise Unproved("the lifter loops within the instruction")
                taken = self.path(self._ops.index(label, index), dict(held), set(written))
                if self.slots[slots[1]]:
                    return steps + taken
                steps.append((name, slots[1], 0, 0, taken))
            elif name == "BRANCH":
                steps.append((name, slots[1], slots[0], 0, None))
            elif name == "STORE":
                steps.append((name, slots[2], slots[0], inputs[2].size, inputs[1].address))
            elif name in ("ALIGNED", "TIMED"):
                if inputs[-1] != Place(1, 4, True):
                    steps.append((name, slots[0], inputs[-1].address, 0, None))
            elif not output:
                raise Unproved(f"the operation {name} is unknown")
            else:
                if name == "COPY":
                    result = slots[0]
                elif name == "LOAD":
                    result = self._new()
                    steps.append((name, result, slots[0], output.size, inputs[1].address))
                elif name == "UNKNOWN":
                    result = self._define(steps, name, 0, 0, None)
                else:
                    key = name, tuple(slots), tuple(place.size for place in inputs), output.size
                    if key not in held:
                        held[key] = self._calculate(steps, *key)
                    result = held[key]
                self._put(output, result, held, written, steps)
        return steps

    def needed(self, steps: list[Step], live: set[int]) -> list[Step]:
        kept = []
        for kind, slot, first, second, detail in reversed(steps):
            if kind in ("GET", "CALCULATE", "UNKNOWN"):
                if slot not in live and slot not in self._deferred:
                    continue
                if slot in self._unwritten:
                    raise Unproved("the lifter reads a temporary that it did not write")
                if kind == "GET" and first >= TEMPORARIES:
                    self._regrouped.update(range(first, first + second))
                if kind == "CALCULATE":
                    (live if slot in live else self._deferred).update((first, second))
                if kind != "GET" and slot not in live:
                    continue
            elif kind == "DEFER":
                self._deferred.add(slot)
            elif kind == "PUT" and first >= TEMPORARIES:
                if self._regrouped.isdisjoint(range(first, first + second)):
                    continue
                live.add(slot)
            else:
                live.update((slot, first) if kind in ("LOAD", "STORE", "BRANCH") else (slot,))
                detail = self.needed(detail, live) if kind == "HOP" else detail
            kept.append((kind, slot, first, second, detail))
        return kept[::-1]

    def _new(self, value: int | None = None) -> int:
        self.slots.append(value)
        return len(self.slots) - 1

    def _constant(self, value: int) -> int:
        if value not in self._constants:
            self._constants[value] = self._new(value)
        return self._constants[value]

    def _define(self, steps: list[Step], kind: str, first: int, second: int, detail: Any) -> int:
        slot = self._new()
        self.definitions[slot] = kind, slot, first, second, detail
        steps.append(self.definitions[slot])
        return slot

    def _get(self, place: Place, held: dict[Any, int], written: set[int], steps: list[Step]) -> int:
        if place.is_constant:
            return self._constant(place.address)
        if place not in held:
            held[place] = self._new()
            steps.append(("GET", held[place], place.address, place.size, None))
            if place.address >= TEMPORARIES and not written.issuperset(place.span):
                self._unwritten.add(held[place])
            written.update(place.span if place.address < TEMPORARIES else ())
        return held[place]

    def _put(
        self, place: Place, slot: int, held: dict[Any, int], written: set[int], steps: list[Step]
    ) -> None:
        if held.get(place) == slot:
            return
        address, size, _ = place
        if not written.isdisjoint(place.span):
            for other in [each for each in held if isinstance(each, Place)]:
                if address - other.size < other.address < address + size:
                    del held[other]
        held[place] = slot
        written.update(place.span)
        is_deferred = place in self._flags and slot in self.definitions
        steps.append(("DEFER" if is_deferred else "PUT", slot, address, size, None))

    def _calculate(
        self,
        steps: list[Step],
        name: str,
        slots: tuple[int, ...],
        sizes: tuple[int, ...],
        size: int,
    ) -> int:
        if name not in OPERATIONS:
            raise Unproved(f"the operation {name} is unknown")
        values = [self.slots[slot] for slot in slots]
        known = [value for value in values if value is not None]
        if known == values:
            return self._constant(calculate(name, known, sizes, size))
        if known == [0] and name == "INT_AND":
            return self._constant(0)
        if known == [0] and name in ("INT_OR", "INT_ADD"):
            return slots[values.index(None)]
        operation = Operation(OPERATIONS[name], 8 * sizes[0], 256**size - 1, name, sizes, size)
        return self._define(steps, "CALCULATE", slots[0], slots[-1], operation)
