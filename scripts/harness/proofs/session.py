"""Calls of the library on buffers of unknown bits, and the verdict on what they leave there.

A buffer's bits are those of one big-endian number, from the lowest.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..memory import Arena, Argument, Buffer
from ..tracing import Image, Machine, Trace
from .interpreter.forms import compare_forms
from .interpreter.running import Run
from .lifting import Lifter
from .logic.circuit import Bits, Circuit
from .logic.words import Words, bits_of
from .verdicts import Refuted, Unproved


def known_bits(contents: bytes) -> Bits:
    return bits_of(int.from_bytes(contents), len(contents))


def other_end_first(bits: Bits) -> Bits:
    """Reverses the bytes."""
    return [bit for at in reversed(range(0, len(bits), 8)) for bit in bits[at : at + 8]]


class _Past(NamedTuple):
    memory: Bits
    inputs: dict[str, tuple[Buffer, Bits]]
    # Each with the bit that says whether it happens.
    calls: list[tuple[int, str, tuple[Argument, ...]]]


class Session:
    """Build the specification before the calls, so that the code's gates find its cut points."""

    def __init__(
        self,
        machine: Machine,
        circuit: Circuit | None = None,
        words: Words | None = None,
        lifter: Lifter | None = None,
    ) -> None:
        self.machine, self.lifter = machine, lifter or Lifter(machine.image)
        self.circuit = circuit or Circuit()
        self._words = words or Words(self.circuit)
        self._unknowns: set[int] = set()
        self._kept = _Past([], {}, [])
        self.restart()

    def keep(self) -> None:
        """Makes each restart come back to this point."""
        ram = self.machine.free_ram
        taken = ram.part(0, self.arena.free.address - ram.address)
        self._kept = _Past(self.read(taken), dict(self._inputs), list(self._calls))

    def restart(self) -> None:
        """Forgets the memory and the calls, and keeps the circuit."""
        self.run = Run(self.machine, self.lifter, self._words)
        self.run.checks_convention = True
        self.arena = Arena(self.machine.free_ram)
        if memory := self._kept.memory:
            self._write(self.arena.take(len(memory) // 8, self.arena.free.address), memory)
        self._inputs, self._calls = dict(self._kept.inputs), list(self._kept.calls)

    def unknown(self, size: int) -> Bits:
        self._unknowns.update(bits := [self.circuit.variable() for _ in range(8 * size)])
        return bits

    def counter(self, count: int) -> Bits:
        """So many unknown bits, to which the code adds."""
        self._unknowns.update(bits := self.circuit.counter(count))
        return bits

    def given(self, name: str, bits: Bits, misalignment: int = 0) -> Buffer:
        """An input, which a counterexample shows under that name."""
        self.put(name, buffer := self.arena.take(len(bits) // 8, misalignment), bits)
        return buffer

    def put(self, name: str, buffer: Buffer, bits: Bits) -> None:
        """As `given`, in a buffer that no call has used."""
        self._write(buffer, bits)
        self._inputs[name] = buffer, bits

    def struct(self, name: str) -> Buffer:
        return self.arena.take(self.machine.sizeof[name])

    def call(self, name: str, *arguments: Argument) -> None:
        """It must succeed."""
        self._calls.append((1, name, arguments))
        if (status := self.run.call(name, *arguments)) not in (None, 0):
            what = status if isinstance(status, int) else "a status that is not constant"
            raise Unproved(f"{name} returns {what}")

    def call_either(
        self, is_first: int, out: Buffer, calls: Sequence[tuple[str, *tuple[Argument, ...]]]
    ) -> None:
        """Of one call or two, which fill `out`."""
        results = []
        for condition, call in zip(
            (is_first, is_first ^ 1) if calls[1:] else (1,), calls, strict=True
        ):
            self._write(out, [self.circuit.variable() for _ in range(8 * out.size)])
            self.call(*call)
            self._calls[-1] = condition, call[0], call[1:]
            results.append(self.read(out))
        self._write(out, self.circuit.choose(is_first, results[0], results[-1]))

    def read(self, buffer: Buffer) -> Bits:
        return other_end_first(bits_of(self.run.read(buffer), buffer.size)) if buffer.size else []

    def conclude(
        self, expected: Mapping[Buffer, Bits], writes_nothing_else: bool = False
    ) -> set[int]:
        """Returns the addresses of the instructions that ran. The option is about the last call."""
        circuit = self.circuit
        result = [bit for buffer in reversed(list(expected)) for bit in self.read(buffer)]
        wanted = [bit for bits in reversed(list(expected.values())) for bit in bits]
        compare_forms(self.machine, self.lifter, self.run.met)
        given = {bit & ~1 for _, bits in self._inputs.values() for bit in bits}
        if not circuit.variables_behind(result) - self._unknowns <= given:
            raise Unproved("the result depends on uninitialised state")

        # Where none differs, any trial serves to check the whole run against the simulator.
        differing = circuit.differing_trial(result, wanted)
        trial = differing or 0

        def sample(bits: Bits) -> bytes:
            digits = "".join("01"[circuit.signature(bit) >> trial & 1] for bit in reversed(bits))
            return int(digits or "0", 2).to_bytes(len(bits) // 8)

        with Machine(self.machine.image) as machine:
            for buffer, bits in self._inputs.values():
                machine.write(buffer, sample(bits))
            for condition, name, arguments in self._calls:
                if circuit.signature(condition) >> trial & 1:
                    trace = machine.call(name, *arguments)
            if b"".join(map(machine.read, expected)) != sample(result):
                raise Unproved("the prover and the simulator give different results")
        if differing is not None:
            inputs = {name: sample(bits) for name, (_, bits) in self._inputs.items()}
            raise Refuted(inputs, sample(result), sample(wanted))
        if writes_nothing_else:
            _check_writes(trace, self.machine.usable_ram, [trace.stack, *expected])
        lift = self.lifter.lift
        return {line.address for address in self.run.met for line in lift(address).lines}

    def _write(self, buffer: Buffer, bits: Bits) -> None:
        if bits:
            self.run.write(buffer, other_end_first(bits))


def _check_writes(trace: Trace, ram: range, allowed: list[Buffer]) -> None:
    """One run shows them all, since no branch or address is unknown."""
    writes = trace.accesses[trace.accesses["is_write"] != 0]
    start, end = writes["address"], writes["address"] + writes["size"]
    is_stray = (start >= ram.start) & (start < ram.stop)
    for buffer in allowed:
        is_stray &= (start < buffer.address) | (end > buffer.end)
    if is_stray.any():
        raise Unproved(f"a store to {start[is_stray][0]:#x} misses the outputs")


@contextmanager
def session_on(image: Image) -> Iterator[Session]:
    with Machine(image) as machine:
        yield Session(machine)
