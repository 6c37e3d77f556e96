"""Runs p-code on values that may be unknown. Every branch and address must come out known."""

from collections.abc import Callable, Sequence
from typing import Generic, cast

from ..api import Parameter
from ..memory import Argument, Buffer, as_number
from ..tracing import Machine
from .lifting import REGISTERS, TEMPORARIES, Instruction, Lifter, Place
from .numbers import Domain, Symbol, calculate, signed
from .verdicts import Unproved

_MOST_STEPS = 1_000_000


class Run(Generic[Symbol]):
    """Whatever was not written is unknown, but for the image's code and constants."""

    def __init__(self, machine: Machine, lifter: Lifter, domain: Domain[Symbol]) -> None:
        self.machine, self.lifter, self.domain = machine, lifter, domain
        # By address: a value, which of its bytes lies here, and its size.
        self.cells: dict[int, tuple[Symbol | int, int, int]] = {}
        self._temporaries: dict[int, tuple[Symbol | int, int, int]] = {}
        # Each instruction that ran, with the known bytes that it read the first time.
        self.met: dict[int, dict[int, int]] = {}
        self._reads: dict[int, int] | None = None
        self._replaced: dict[int, tuple[Sequence[Parameter], Callable[..., Symbol | int | None]]]
        self._replaced = {}
        self._ram = machine.usable_ram
        self._constants = [s for s in machine.image.sections if not s.is_writable]

    def write(self, place: Place | Buffer, value: Symbol | int) -> None:
        cells = self._temporaries if place.address >= TEMPORARIES else self.cells
        for i in range(place.size):
            cells[place.address + i] = value, i, place.size

    def read(self, place: Place | Buffer) -> Symbol | int:
        address, size = place.address, place.size
        cells = self._temporaries if address >= TEMPORARIES else self.cells
        found = [cells.get(at) or self._first_read(at) for at in range(address, address + size)]
        whole, offset, whole_size = found[0]
        if all(cell[0] is whole and cell[1] == offset + i for i, cell in enumerate(found)):
            value = whole if (offset, size) == (0, whole_size) else self._piece(whole, offset, size)
        else:
            parts = [self._piece(each, index, 1) for each, index, _ in found]
            if all(isinstance(part, int) for part in parts):
                value = int.from_bytes(cast(list[int], parts), "little")
            else:
                value = self.domain.join(parts)
        if self._reads is not None and isinstance(value, int) and address < TEMPORARIES:
            for at, byte in enumerate(value.to_bytes(size, "little"), address):
                self._reads.setdefault(at, byte)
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

    def call(self, name: str, *arguments: Argument) -> Symbol | int | None:
        """Returns the `int` result, if there is one: signed if it is known. Only the caller's
        buffers keep their contents from earlier calls."""
        machine, lifter, isa = self.machine, self.lifter, self.machine.isa
        buffers = range(machine.free_ram.address, machine.free_ram.end)
        self.cells = {at: cell for at, cell in self.cells.items() if at in buffers}
        parameters = machine.image.api.functions[name].parameters
        placement = isa.place(parameters, list(map(as_number, arguments)))
        back = machine.free_flash.address // 4 * 4
        entry = isa.enter(machine.target, back, 0, True)
        sp = (self._ram.stop - 16 - len(placement.stack)) // 8 * 8 - len(entry.stack)
        for at, byte in enumerate(entry.stack + placement.stack, sp):
            self.write(Place(at, 1), byte)
        self.write(lifter.registers["sp"], sp - lifter.stack_bias)
        for register, value in (placement.registers | entry.registers).items():
            if register != "flags":
                self.write(lifter.registers[register], value)
        for flag in lifter.flags.values():
            self.write(flag, self.domain.unknown(1, 1))

        pc = machine.image.elf.symbols[name].address
        for _ in range(_MOST_STEPS):
            try:
                if pc in self._replaced:
                    pc = self._call_back(*self._replaced[pc])
                else:
                    self._reads = None if pc in self.met else self.met.setdefault(pc, {})
                    pc = self.execute(lifter.lift(pc))
            except Unproved as error:
                raise Unproved(f"{error} at {machine.image.describe(pc)}") from None
            if pc == back:
                self._reads = None
                return self._status() if machine.image.api.functions[name].returns_status else None
        raise Unproved(f"{name} does not return within {_MOST_STEPS} instructions")

    @property
    def _result_place(self) -> Place:
        isa = self.machine.isa
        return Place(self.lifter.registers[isa.result_registers[0]].address, isa.int_bytes)

    def _status(self) -> Symbol | int:
        value = self.read(place := self._result_place)
        return signed(value, 8 * place.size) if isinstance(value, int) else value

    def _call_back(
        self, parameters: Sequence[Parameter], callback: Callable[..., Symbol | int | None]
    ) -> int:
        """Returns the address to go on at."""
        self._reads = None
        machine, isa, registers = self.machine, self.machine.isa, self.lifter.registers
        sp = _known(self.read(registers["sp"]), "an address") + self.lifter.stack_bias
        if pushed := machine.return_address_bytes:
            stacked = _known(self.read(Place(sp, pushed)), "a branch")
            back = 2 * int.from_bytes(stacked.to_bytes(pushed, "little"))
            sp += pushed
            self.write(registers["sp"], sp - self.lifter.stack_bias)
        else:
            back = _known(self.read(registers["lr"]), "a branch") & ~1
        # Each argument's number shows where it lies.
        numbers = range(1, len(parameters) + 1)
        marked = isa.place(parameters, numbers)
        starts = {byte: at for at, byte in enumerate(marked.stack, sp)}
        starts |= {value & 255: registers[name].address for name, value in marked.registers.items()}
        places = map(Place, map(starts.__getitem__, numbers), map(isa.size_of, parameters))
        result = callback(*map(self.read, places))

        kept = "sp", *isa.callee_saved
        lost = [place for name, place in registers.items() if name not in kept]
        lost.append(Place(machine.free_ram.end, sp + len(marked.stack) - machine.free_ram.end))
        for place in lost:
            for at in range(place.address, place.address + place.size):
                self.cells.pop(at, None)
        for flag in self.lifter.flags.values():
            self.write(flag, self.domain.unknown(1, 1))
        if result is not None:
            place = self._result_place
            self.write(place, result % 256**place.size if isinstance(result, int) else result)
        return back

    def execute(self, instruction: Instruction) -> int:
        """Returns the address of the next one."""
        self._temporaries.clear()
        ops, index = instruction.ops, 0
        while index < len(ops):
            name, output, inputs = ops[index]
            index += 1
            if name == "NOTHING":
                continue
            values = [place.address if place.is_constant else self.read(place) for place in inputs]
            if name in ("HOP", "BRANCH"):
                target, is_taken = (_known(value, "a branch") for value in values)
                if is_taken and name == "BRANCH":
                    return target
                index = target if is_taken else index
            elif name == "STORE":
                place = Place(sum(_known(v, "an address") for v in values[:2]), inputs[2].size)
                if place.address not in self._ram or place.address + place.size > self._ram.stop:
                    raise Unproved("a store misses the RAM")
                self.write(place, values[2])
            elif output:
                self.write(output, self._result(name, values, inputs, output.size))
            else:
                raise Unproved(f"the operation {name} is unknown")
        return instruction.end

    def _result(
        self, name: str, values: list[Symbol | int], inputs: Sequence[Place], size: int
    ) -> Symbol | int:
        if name == "COPY":
            return values[0]
        if name == "UNKNOWN":
            return self.domain.unknown(1, size)
        if name == "LOAD":
            return self.read(Place(sum(_known(value, "an address") for value in values), size))
        sizes = [place.size for place in inputs]
        if all(isinstance(value, int) for value in values):
            return calculate(name, cast(list[int], values), sizes, size)
        return self.domain.operate(name, values, sizes, size)

    def _piece(self, value: Symbol | int, offset: int, size: int) -> Symbol | int:
        if isinstance(value, int):
            return value >> 8 * offset & (1 << 8 * size) - 1
        return self.domain.piece(value, offset, size)

    def _first_read(self, address: int) -> tuple[Symbol | int, int, int]:
        if address >= TEMPORARIES:
            raise Unproved("the lifter reads a temporary that it did not write")
        for section in self._constants:
            if section.address <= address < section.end:
                return section.data[address - section.address], 0, 1
        is_register = address >= REGISTERS or (address, 1, False) in self.lifter.registers.values()
        if not is_register and address not in self._ram:
            raise Unproved(f"a load from {address:#x} misses the memory")
        self.write(Place(address, 1), self.domain.unknown(8, 1))
        return self.cells[address]


def _known(value: object, what: str) -> int:
    if not isinstance(value, int):
        raise Unproved(f"{what} depends on a secret or on uninitialised state")
    return value
