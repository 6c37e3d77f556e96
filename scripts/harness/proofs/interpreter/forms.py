"""Compares the lifted instructions with the simulator, one at a time, on random states.

Every encoding gets a few states, and the first of each form gets many.
"""

import random
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ...memory import Buffer
from ...tracing import Machine
from ..lifting import Instruction, Lifter, Place
from ..logic.circuit import Circuit
from ..logic.words import Words
from ..verdicts import Misaligned, Unproved
from .cells import Cells, settled
from .running import Run

_STATES, _STATES_OF_KNOWN_FORM = 96, 3
_MOST_DRAWS = 2000
_REGISTER = re.compile(r"\b(?:([rxwvdqshb])\d+|sb|sl|fp|ip|lr)\b")
# Shifts by 0 and by 32 are special.
_NUMBER = re.compile(r"\w+ <.*?>|(?<=[#+-])(?!(?:0|32)\b)\d+\b|0x\w+")

# Each with its target: forms, and encodings with what they were lifted to. Within one process, each
# is compared once.
compared: set[object] = set()


def form_of(instruction: Instruction) -> str:
    """Its size and text. It keeps which registers are the same, but hardly any numbers."""
    text = _NUMBER.sub("n", "; ".join(f"{line.size} {line.text}" for line in instruction.lines))
    order: dict[str, int] = {}
    return _REGISTER.sub(
        lambda name: f"{name[1] or 'r'}{order.setdefault(name[0][1:], len(order))}", text
    )


def compare_forms(machine: Machine, lifter: Lifter, met: Iterable[int]) -> None:
    """`met` has addresses of instructions."""
    name = machine.target.name
    each = {(name, i.encoding, i.program): i for i in map(lifter.lift, met)}
    if compared.issuperset(each):
        return
    with Machine(machine.image) as own:
        comparison = _Comparison(own, lifter)
        for key, instruction in each.items():
            if key not in compared:
                form = name, instruction.entry & 1, form_of(instruction)
                comparison.check(
                    instruction, _STATES_OF_KNOWN_FORM if form in compared else _STATES
                )
                compared.update((key, form))


def _sources_of_addresses(instruction: Instruction) -> set[Place]:
    """What its addresses and targets are made from."""
    found: set[Place] = set()
    for name, output, inputs in reversed(instruction.ops):
        if name in ("LOAD", "STORE", "BRANCH", "ALIGNED"):
            found.add(inputs[0])
        elif output in found:
            found.update(inputs)
    return found


class _Comparison(Run[list[int]]):
    """A run on the simulator's flash, and on random RAM that it hands to the simulator."""

    def __init__(self, machine: Machine, lifter: Lifter) -> None:
        super().__init__(machine, lifter, Words(Circuit()))
        self._draw, self._reader, isa = random.Random(0), lifter.reader, machine.isa
        self._columns = {lifter.registers.get(name): i for i, name in enumerate(isa.registers)}
        self._stored: dict[int, int] = {}
        self._loaded: set[int] = set()
        self._loads_target = self._wants_edges = False
        self._latest = 0
        for area in machine.free_flash, Buffer(self._ram.start, len(self._ram)):
            machine.write(area, self._draw.randbytes(area.size))

    def check(self, instruction: Instruction, states: int) -> None:
        """One that decides something gets further states until it has gone both ways."""
        ops, state, isa = instruction.ops, self._reader.state, self.machine.isa
        named = {place for op in ops for place in (*op.inputs, op.output) if place}
        touched = sorted({state[at] for place in named for at in place.span if at in state})
        pointers = sorted(p for p in _sources_of_addresses(instruction) if p.span and p[0] in state)
        self._loads_target = {"LOAD", "BRANCH"} <= {op.name for op in ops}
        decides = any(op.name in ("HOP", "BRANCH") and op.inputs[1].span for op in ops)
        # What the lifter does not name must stay as it is.
        others = [self._draw.getrandbits(isa.bits_of(name)) for name in isa.registers]
        others[self._columns[self._reader.registers["sp"]]] = self._ram.stop - 64
        self._cells = Cells(self.domain, self._initial)
        outcomes: set[tuple[int, bool]] = set()
        flags, every_flag = 0, sum(1 << bit for bit in self._reader.flags)
        for index in range(_STATES):
            if index >= states and len(outcomes) > decides:
                return
            self._wants_edges = index > 0
            # Two states then show for certain whether a flag is kept.
            flags = every_flag & (~flags if index % 2 else self._draw.getrandbits(32))
            outcomes.add(self._compare(instruction, touched, pointers, others, flags))

    def _compare(
        self,
        instruction: Instruction,
        touched: list[Place],
        pointers: list[Place],
        others: list[int],
        flags: int,
    ) -> tuple[int, bool]:
        """Returns where it led, and whether it changed anything."""
        machine, reader, line = self.machine, self._reader, instruction.lines[0]
        if reader.registers["sp"] in touched:
            # The simulator would object to half a new stack pointer.
            flags &= ~machine.isa.interrupt_flag
        # Only the pointers are drawn again, so that conditions keep their odds.
        for _ in range(_MOST_DRAWS):
            self._randomise(touched, pointers, flags)
            before, _, ports = self._state(touched, others, flags)
            with suppress(_Unfit):
                following = self._execute_within_memory(instruction)
                break
        else:
            raise Unproved(f"no state lets the simulator run {line}")
        lifted, unknown_flags, lifted_ports = self._state(touched, others, flags)

        for port, value in ports.items():
            machine.write(Buffer(port.address, 1), bytes([value]))
        done = machine.step(range(instruction.entry, instruction.following), following, before)
        if done is None:
            raise Unproved(f"the lifter and the simulator differ in the next address at {line}")
        actual, stored, loaded = done
        actual[self._columns[None]] &= ~unknown_flags
        actual_ports = {port: machine.read(Buffer(port.address, 1))[0] for port in ports}
        memory = stored, set(filter(self._ram.__contains__, loaded)), actual_ports
        if actual != lifted or memory != (self._stored, self._loaded, lifted_ports):
            rows = zip(machine.isa.registers, actual, lifted, strict=True)
            wrong = ", ".join(name for name, one, other in rows if one != other) or "memory"
            raise Unproved(f"the lifter and the simulator differ in {wrong} at {line}")
        return following, lifted != before or bool(stored)

    def _randomise(self, touched: list[Place], pointers: list[Place], flags: int) -> None:
        self._stored, self._loaded = {}, set()
        bits = {place: flags >> bit & 1 for bit, place in self._reader.flags.items()}
        for place in touched:
            self.write(place, bits[place] if place in bits else self._number(place.size))
        for place in pointers:
            self.write(place, self._pointer(place.size))
        if (sp := self._reader.registers["sp"]) in touched:
            self.write(sp, self._ram.start + len(self._ram) // 32 * 16 - self._reader.stack_bias)
            if self.machine.isa.stack_alignment == 1:
                self.write(sp, self._pointer(sp.size))

    def _state(
        self, touched: list[Place], others: list[int], flags: int
    ) -> tuple[list[int], int, dict[Place, int]]:
        """The simulator's registers, a mask of the flags that are unknown, and the ports."""
        reader, registers, unknown, ports = self._reader, others.copy(), 0, {}
        values: dict[Place, Any] = {place: self.read(place) for place in touched}
        for bit, place in reader.flags.items():
            if (value := values.pop(place, None)) is not None:
                flags &= ~(1 << bit)
                if not isinstance(value, int):
                    unknown |= 1 << bit
                elif value > 1:
                    raise Unproved("the lifter leaves more than a bit in a flag")
                else:
                    flags |= value << bit
        for place, value in values.items():
            if not isinstance(value, int):
                raise Unproved("the lifter leaves a register unknown")
            if place in self._columns:
                bias = reader.stack_bias if place == reader.registers["sp"] else 0
                registers[self._columns[place]] = value + bias
            else:
                ports[place] = value
        registers[self._columns[None]] = flags
        return registers, unknown, ports

    def _execute_within_memory(self, instruction: Instruction) -> int:
        try:
            following = self.execute(instruction)
        except Misaligned:
            raise _Unfit from None
        # Unicorn cannot stop a Cortex-M at address 0.
        is_in_flash = following != 1 and following < self.machine.free_flash.end - 4
        if not is_in_flash or following % 4 not in self._reader.entry_remainders:
            raise _Unfit
        if following in range(instruction.entry & ~1, instruction.following & ~1):
            raise _Unfit
        return following

    def _number(self, size: int) -> int:
        """Half are at the edges, where flags and shifts go wrong, or repeat the one before."""
        draw, top = self._draw, 1 << 8 * size - 1
        kind = draw.getrandbits(4) if self._wants_edges else 15
        if kind < 6:
            self._latest = (0, 1, top - 1, top, -1, self._latest)[kind]
        elif kind < 8:
            self._latest = draw.randrange(-8, 70)
        elif kind < 10:
            # For lanes, and for indices of tables.
            edges = 0, 0, 255, 255, 128, draw.randrange(40), -draw.randrange(40) & 255
            self._latest = int.from_bytes(draw.choices(edges, k=size))
        else:
            self._latest = draw.getrandbits(8 * size)
        return self._latest % (2 * top)

    def _pointer(self, size: int) -> int:
        """Into RAM or flash, or a small offset. Most are aligned."""
        draw, ram = self._draw, self._ram
        area = draw.choice((ram, ram, ram, range(self.machine.free_flash.end), range(64), range(2)))
        address = draw.choice(area)
        return (address & ~15 if draw.getrandbits(1) else address) % (1 << 8 * size)

    def _load(self, address: int, size: int) -> int:
        place = Buffer(address, size)
        if address in self._ram and place.end <= self._ram.stop:
            value = self._pointer(size) if self._loads_target else self._number(size)
            self._loaded.update(range(address, place.end))
            self.machine.write(place, value.to_bytes(size, "little"))
        elif not 0 <= address <= self.machine.free_flash.end - size:
            raise _Unfit
        return int.from_bytes(self.machine.read(place), "little")

    def _store(self, address: int, size: int, value: Any) -> None:
        if address not in self._ram or address + size > self._ram.stop:
            raise _Unfit
        self._stored.update(enumerate(settled(value).to_bytes(size, "little"), address))

    def _initial(self, address: int) -> int:
        """Literals. Any other state would escape the comparison."""
        if address >= self.machine.free_flash.address:
            raise Unproved("the lifter reads state that the simulator does not show")
        return self.machine.read(Buffer(address, 1))[0]


class _Unfit(Exception):
    """The state leads outside the memory."""
