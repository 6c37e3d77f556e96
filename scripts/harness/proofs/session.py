"""Calls of the library on buffers of unknown bits, and the verdict on what they leave there.

A buffer's bits are those of one big-endian number, from the lowest.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ..memory import Arena, Argument, Buffer
from ..tracing import Image, Machine
from .circuit import Bits, Circuit
from .forms import compare_forms
from .lifting import Lifter
from .running import Run
from .verdicts import Refuted, Unproved
from .words import Words, bits_of


def known_bits(contents: bytes) -> Bits:
    return bits_of(int.from_bytes(contents), len(contents))


def other_end_first(bits: Bits) -> Bits:
    """Reverses the bytes."""
    return [bit for at in reversed(range(0, len(bits), 8)) for bit in bits[at : at + 8]]


class Session:
    """Build the specification before the calls, so that the code's gates find its cut points."""

    def __init__(
        self, machine: Machine, circuit: Circuit | None = None, words: Words | None = None
    ) -> None:
        self.machine, self.lifter = machine, Lifter(machine.image)
        self.circuit = circuit or Circuit()
        self._words = words or Words(self.circuit)
        self.restart()

    def restart(self) -> None:
        """Forgets the memory and the calls, and keeps the circuit."""
        self.run = Run(self.machine, self.lifter, self._words)
        self.arena = Arena(self.machine.free_ram)
        self._inputs: dict[str, tuple[Buffer, Bits]] = {}
        self._calls: list[tuple[str, tuple[Argument, ...]]] = []

    def unknown(self, size: int) -> Bits:
        return [self.circuit.variable() for _ in range(8 * size)]

    def given(self, name: str, bits: Bits, misalignment: int = 0) -> Buffer:
        """An input, which a counterexample shows under that name."""
        buffer = self.arena.take(len(bits) // 8, misalignment)
        if bits:
            self.run.write(buffer, other_end_first(bits))
        self._inputs[name] = buffer, bits
        return buffer

    def struct(self, name: str) -> Buffer:
        return self.arena.take(self.machine.sizeof[name])

    def call(self, name: str, *arguments: Argument) -> None:
        self._calls.append((name, arguments))
        self.run.call(name, *arguments)

    def read(self, buffer: Buffer) -> Bits:
        return other_end_first(bits_of(self.run.read(buffer), buffer.size)) if buffer.size else []

    def conclude(self, expected: Mapping[Buffer, Bits]) -> set[int]:
        """Returns the addresses of the instructions that ran."""
        circuit = self.circuit
        result = [bit for buffer in reversed(list(expected)) for bit in self.read(buffer)]
        wanted = [bit for bits in reversed(list(expected.values())) for bit in bits]
        compare_forms(self.machine, self.lifter, self.run.met)
        given = {bit & ~1 for _, bits in self._inputs.values() for bit in bits}
        if not circuit.variables_behind(result) <= given:
            raise Unproved("the result depends on uninitialised state")

        # Where none differs, any trial serves to check the whole run against the simulator.
        differing = circuit.differing_trial(result, wanted)

        def sample(bits: Bits) -> bytes:
            values = (circuit.signature(bit) >> (differing or 0) & 1 for bit in bits)
            return sum(value << i for i, value in enumerate(values)).to_bytes(len(bits) // 8)

        with Machine(self.machine.image) as machine:
            for buffer, bits in self._inputs.values():
                machine.write(buffer, sample(bits))
            for name, arguments in self._calls:
                machine.call(name, *arguments)
            if b"".join(map(machine.read, expected)) != sample(result):
                raise Unproved("the prover and the simulator give different results")
        if differing is not None:
            inputs = {name: sample(bits) for name, (_, bits) in self._inputs.items()}
            raise Refuted(inputs, sample(result), sample(wanted))
        lift = self.lifter.lift
        return {line.address for address in self.run.met for line in lift(address).lines}


@contextmanager
def session_on(image: Image) -> Iterator[Session]:
    with Machine(image) as machine:
        yield Session(machine)
