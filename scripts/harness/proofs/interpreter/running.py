"""Runs p-code on values that may be unknown. Every branch and address must come out known."""

from collections.abc import Callable, Sequence
from operator import eq
from typing import Any, Generic

from ...api import Parameter
from ...memory import Argument, Buffer, as_number
from ...tracing import Machine
from ..lifting import Instruction, Lifter, Place
from ..lifting.pcode import TEMPORARIES
from ..lifting.program import Operation, Step
from ..verdicts import Misaligned, UnknownControl, Unproved
from .cells import Cells, Pending, settled
from .numbers import Domain, Symbol, calculate, signed

_MOST_STEPS = 1_000_000
_BIT_BAND_ALIAS = 0x22000000


class Run(Generic[Symbol]):
    """Whatever was not written is unknown, but for the image's code and constants."""

    def __init__(self, machine: Machine, lifter: Lifter, domain: Domain[Symbol]) -> None:
        self.machine, self.lifter, self.domain = machine, lifter, domain
        # By address, each instruction that ran.
        self.met: dict[int, Instruction] = {}
        # Decides an unknown branch or address, which is otherwise an error.
        self.resolve: Callable[[Symbol], int] | None = None
        # By address, what to do before the instruction there.
        self.watched: dict[int, Callable[[], None]] = {}
        # A store there is an error.
        self.read_only = range(0)
        # Whether a function must restore what the calling convention says.
        self.checks_convention = False
        # Takes what is there at the return, and what was there at the call.
        self.is_restored: Callable[[Any, Any], bool] = eq
        # Whether the unknown values are public, so that an instruction's time may depend on them.
        self.is_public = False
        self._cells = Cells(domain, self._initial)
        self._replaced: dict[int, tuple[Sequence[Parameter], Callable[..., Any]]] = {}
        self._ram = machine.usable_ram
        aliased = 32 * len(self._ram) if machine.target.has_bit_band else 0
        self._bit_band = range(_BIT_BAND_ALIAS, _BIT_BAND_ALIAS + aliased)

    def write(self, place: Place | Buffer, value: Symbol | int) -> None:
        if place.size:
            self._cells.put(place.address, place.size, value)

    def read(self, place: Place | Buffer) -> Symbol | int:
        value: Symbol | int = settled(self._cells.get(place.address, place.size))
        return value

    def replace(
        self,
        address: int,
        parameters: Sequence[Parameter],
        callback: Callable[..., Symbol | int | None],
    ) -> None:
        """Calls of `address` go to `callback`, which takes the arguments and returns an `int`
        result or None. All that a function may clobber is unknown afterwards."""
        self._replaced[address] = parameters, callback

    def call(self, name: str, *arguments: Argument | Symbol) -> Symbol | int | None:
        """Returns the `int` result, if there is one: signed if it is known. Only the caller's
        buffers, in RAM and in flash, keep their contents from earlier calls. An unknown argument
        has the size of its C type."""
        image, met, replaced = self.machine.image, self.met, self._replaced
        function, symbol = image.api.functions[name], image.elf.symbols[name]
        back = self._enter(function.parameters, arguments)
        pc, saved = symbol.address + symbol.is_thumb, self._saved(self.machine.return_address_bytes)
        try:
            for _ in range(_MOST_STEPS):
                if (address := pc & ~1) in replaced:
                    pc = self._call_back(pc, *replaced[address])
                else:
                    instruction = met.get(address) or self.lifter.lift(address)
                    if instruction.entry != pc:
                        raise Unproved("the processor is in the wrong state")
                    met[address] = instruction
                    if address in self.watched:
                        self.watched[address]()
                    pc = self.execute(instruction)
                if pc == back:
                    break
        except Unproved as error:
            error.args = (f"{error} at {image.describe(pc & ~1)}",)
            raise
        if pc != back:
            raise Unproved(f"{name} does not return within {_MOST_STEPS} instructions")
        if changed := [
            each
            for each, value in self._saved(0).items()
            if not self.is_restored(value, saved[each])
        ]:
            raise Unproved(f"{name} does not restore {', '.join(changed)}")
        return self._status() if function.returns_status else None

    def execute(self, instruction: Instruction) -> int:
        """Returns the next one's entry."""
        program = instruction.program
        target = self._follow(program.steps, program.slots.copy(), program.definitions)
        return instruction.following if target is None else target

    def _follow(
        self, steps: list[Step], slots: list[Any], definitions: dict[int, Step]
    ) -> int | None:
        """Returns the target, if it branches. Each kind of step starts with its commonest case."""
        cells = self._cells
        wholes = cells.wholes
        for kind, slot, first, second, detail in steps:
            if kind == "GET":
                cell = wholes.get(first)
                slots[slot] = cell[0] if cell and cell[1] == second else cells.get(first, second)
            elif kind == "CALCULATE":
                a, b = slots[first], slots[second]
                if type(a) is int and type(b) is int:
                    slots[slot] = detail.function(a, b, detail.bits) & detail.mask
                else:
                    slots[slot] = _operate(self.domain, detail, a, b)
            elif kind == "PUT":
                cells.put(first, second, slots[slot])
            elif kind == "DEFER":
                cells.put(first, 1, _Flag(self.domain, slots, slot, definitions))
            elif kind == "LOAD":
                slots[slot] = self._load(detail + self._known(slots[first], "an address"), second)
            elif kind == "STORE":
                self._store(detail + self._known(slots[first], "an address"), second, slots[slot])
            elif kind == "ALIGNED":
                if self._known(slots[slot], "an address") % first:
                    raise Misaligned("an access or the stack is not aligned")
            elif kind == "UNKNOWN":
                slots[slot] = self.domain.unknown(1, 1)
            elif kind == "TIMED":
                if not self.is_public and not isinstance(settled(slots[slot]), int):
                    raise UnknownControl("the time depends on a secret or on uninitialised state")
            elif self._known(slots[slot], "a branch"):
                if kind == "HOP":
                    return self._follow(detail, slots, definitions)
                return self._known(slots[first], "a branch")
        return None

    def _known(self, value: Any, what: str) -> int:
        if type(value) is int or isinstance(value := settled(value), int):
            return value
        if self.resolve:
            return self.resolve(value)
        raise UnknownControl(f"{what} depends on a secret or on uninitialised state")

    def _load(self, address: int, size: int) -> Any:
        if address in self._bit_band:
            byte, bit = self._aliased(address, size)
            value = self._apply("INT_AND", self._apply("INT_RIGHT", self.read(byte), bit), 1)
            return self._apply("INT_ZEXT", value, size=size) if size > 1 else value
        if address not in self._ram and address >= self.machine.free_flash.end:
            raise Unproved(f"a load from {address:#x} misses the memory")
        return self._cells.get(address, size)

    def _store(self, address: int, size: int, value: Any) -> None:
        if address in self._bit_band:
            byte, bit = self._aliased(address, size)
            low = self._apply("SUBPIECE", settled(value), 0, sizes=(size, 1))
            new = self._apply("INT_LEFT", self._apply("INT_AND", low, 1), bit)
            rest = self._apply("INT_AND", self.read(byte), 255 ^ 1 << bit)
            address, size, value = byte.address, 1, self._apply("INT_OR", rest, new)
        if address not in self._ram or address + size > self._ram.stop:
            raise Unproved("a store misses the RAM")
        if max(address, self.read_only.start) < min(address + size, self.read_only.stop):
            raise Unproved("a store changes what must only be read")
        self._cells.put(address, size, value)

    def _aliased(self, address: int, size: int) -> tuple[Place, int]:
        """The byte and the bit behind a word of the bit-band alias."""
        bit, rest = divmod(address - _BIT_BAND_ALIAS, 4)
        if rest or size > 4:
            raise Unproved("an access to the bit-band alias is not to one word")
        return Place(self._ram.start + bit // 8, 1), bit % 8

    def _apply(self, name: str, *values: Any, sizes: Sequence[int] = (), size: int = 1) -> Any:
        """On bytes, unless the sizes say otherwise."""
        is_known = all(isinstance(value, int) for value in values)
        operate = calculate if is_known else self.domain.operate
        return operate(name, values, sizes or [1] * len(values), size)

    def _initial(self, address: int) -> Symbol | int:
        if address in self._ram or address in self.lifter.reader.state:
            is_flag = Place(address, 1) in self.lifter.reader.flags.values()
            return self.domain.unknown(1 if is_flag else 8, 1)
        for section in self.machine.image.sections:
            if not section.is_writable and section.address <= address < section.end:
                return section.data[address - section.address]
        raise Unproved(f"a load from {address:#x} misses the memory")

    def _enter(self, parameters: Sequence[Parameter], values: Sequence[Any]) -> int:
        """Does what a caller does. Returns the entry of the instruction after the call."""
        machine, reader = self.machine, self.lifter.reader
        self._cells.forget(range(machine.free_flash.end, machine.free_ram.address))
        self._cells.forget(range(machine.free_ram.end, TEMPORARIES))
        back = (machine.free_flash.address - 4) // 4 * 4
        entry = machine.isa.enter(machine.target, back, 0, True)
        stacked = len(machine.isa.place(parameters, [0] * len(parameters)).stack)
        sp = (self._ram.stop - 16 - stacked) // 16 * 16
        # The least alignment that the convention promises.
        sp -= machine.isa.call_alignment % 16
        self._callers_stack = Place(sp + stacked, self._ram.stop - sp - stacked)
        places = self._argument_places(parameters, sp)
        for parameter, place, value in zip(parameters, places, values, strict=True):
            if value is None or isinstance(value, Buffer | int):
                value = as_number(value) % 256**place.size
            elif (size := machine.isa.size_of(parameter)) < place.size:
                extension = "INT_ZEXT" if "uint" in parameter.c_type else "INT_SEXT"
                value = self._apply(extension, value, sizes=[size], size=place.size)
            self.write(place, value)
        sp -= len(entry.stack)
        self.write(Place(sp, len(entry.stack)), int.from_bytes(entry.stack, "little"))
        self.write(reader.registers["sp"], sp - reader.stack_bias)
        for place in reader.zeros:
            self.write(place, 0)
        if "lr" in entry.registers:
            self.write(reader.registers["lr"], entry.registers["lr"])
        return entry.registers.get("lr", back)

    def _saved(self, pushed: int) -> dict[str, Any]:
        """What a function must restore. `pushed` is the size of a return address on the stack."""
        if not self.checks_convention:
            return {}
        reader = self.lifter.reader
        places = self._kept_places | {"the caller's stack": self._callers_stack}
        saved = {name: self.read(place) for name, place in places.items()}
        return saved | {"sp": self._known(self.read(reader.registers["sp"]), "an address") + pushed}

    @property
    def _kept_places(self) -> dict[str, Place]:
        reader, kept = self.lifter.reader, ("sp", *self.machine.isa.callee_saved)
        places = (reader.registers | reader.ports).items()
        return {name: place for name, place in places if name in kept or place in reader.zeros}

    def _argument_places(self, parameters: Sequence[Parameter], stack: int) -> list[Place]:
        """Without the padding, unless the caller must extend an argument."""
        isa, registers = self.machine.isa, self.lifter.registers
        # Each argument's number shows where it lies.
        marked = isa.place(parameters, range(1, len(parameters) + 1))
        starts = {byte: at for at, byte in enumerate(marked.stack, stack)}
        starts |= {value & 255: registers[name].address for name, value in marked.registers.items()}
        least = 4 if isa.register_bits == 32 else 1
        return [Place(starts[i], max(isa.size_of(p), least)) for i, p in enumerate(parameters, 1)]

    @property
    def _result_place(self) -> Place:
        isa = self.machine.isa
        return Place(self.lifter.registers[isa.result_registers[0]].address, isa.int_bytes)

    def _status(self) -> Symbol | int:
        value = self.read(place := self._result_place)
        return signed(value, 8 * place.size) if isinstance(value, int) else value

    def _call_back(
        self, entry: int, parameters: Sequence[Parameter], callback: Callable[..., Any]
    ) -> int:
        """Returns the entry to go on at."""
        machine, reader = self.machine, self.lifter.reader
        if entry < machine.free_flash.address and self.lifter.lift(entry & ~1).entry != entry:
            raise Unproved("the processor is in the wrong state")
        if any(self.read(place) != 0 for place in reader.zeros):
            raise Unproved("a register that must be zero at a call is not")
        sp = self._known(self.read(reader.registers["sp"]), "an address") + reader.stack_bias
        if pushed := machine.return_address_bytes:
            stacked = self._known(self.read(Place(sp, pushed)), "a branch")
            back = 2 * int.from_bytes(stacked.to_bytes(pushed, "little"))
            sp += pushed
            self.write(reader.registers["sp"], sp - reader.stack_bias)
        else:
            back = self._known(self.read(reader.registers["lr"]), "a branch")
        places = self._argument_places(parameters, sp)
        result = callback(*map(self.read, places))

        lost = set(reader.state.values()).difference(self._kept_places.values())
        for place in *lost, *(place for place in places if place.address in self._ram):
            self._cells.forget(place.span)
        self._cells.forget(range(machine.free_ram.end, sp))
        if result is not None:
            place = self._result_place
            self.write(place, result % 256**place.size if isinstance(result, int) else result)
        return back


def _operate(domain: Domain[Any], operation: Operation, a: Any, b: Any) -> Any:
    function, bits, mask, name, sizes, size = operation
    a, b = settled(a), settled(b)
    if isinstance(a, int) and isinstance(b, int):
        return function(a, b, bits) & mask
    return domain.operate(name, (a, b)[: len(sizes)], sizes, size)


class _Flag(Pending):
    """Most are never read, and would only cost gates and variables."""

    __slots__ = "_definitions", "_domain", "_slot", "_slots"

    def __init__(
        self, domain: Domain[Any], slots: list[Any], slot: int, definitions: dict[int, Step]
    ) -> None:
        self._domain, self._slots, self._slot, self._definitions = domain, slots, slot, definitions

    def value(self) -> Any:
        return settled(self._work_out(self._slot))

    def _work_out(self, slot: int) -> Any:
        if self._slots[slot] is None:
            kind, _, first, second, operation = self._definitions[slot]
            if kind == "UNKNOWN":
                self._slots[slot] = self._domain.unknown(1, 1)
            else:
                a, b = self._work_out(first), self._work_out(second)
                self._slots[slot] = _operate(self._domain, operation, a, b)
        return self._slots[slot]
