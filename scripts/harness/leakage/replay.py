"""Repeats a Cortex-M trace on thousands of secrets at once, some ten times faster than simulating.

The code is constant-time, so one simulated run gives its path and all that is public.
Only instructions that touch a key or a mask are computed here, on arrays. The t-tests compare the
result with the simulator's before they use it.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..listing import Line
from ..tools import HarnessError
from ..tracing import Conditions, Probes
from .latches import reads_of, registers_in
from .observation import Observer
from .subject import Masks, Secret

# A public word, or an array with a secret one for each run.
Value = Any

_SHIFTS: dict[str, Callable[[Value, int], Value]] = {
    "lsl": lambda a, n: a << n,
    "lsr": lambda a, n: a >> n,
    "asr": lambda a, n: (a.view(np.int32) >> int(n)).view(np.uint32),
    "ror": lambda a, n: a >> n | a << 32 - n,
}
_OPERATIONS: dict[str, Callable[[Value, Value], Value]] = {
    **_SHIFTS,
    "eor": lambda a, b: a ^ b,
    "and": lambda a, b: a & b,
    "orr": lambda a, b: a | b,
    "bic": lambda a, b: a & ~b,
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mov": lambda _, b: b,
    "mvn": lambda _, b: ~b,
    "neg": lambda _, b: -b,
    "sxtb": lambda _, b: _BIT_FIELDS["sbfx"](0, b, 0, 8),
    "uxtb": lambda _, b: b & 0xFF,
    "uxth": lambda _, b: b & 0xFFFF,
    "rev": lambda _, b: b.byteswap(),
    "rev16": lambda _, b: _SHIFTS["ror"](b.byteswap(), 16),
    "pkhbt": lambda a, b: a & 0xFFFF | b & 0xFFFF0000,
    "pkhtb": lambda a, b: b & 0xFFFF | a & 0xFFFF0000,
}
# Each takes the destination, the source, the lowest bit and the width.
_BIT_FIELDS: dict[str, Callable[[Value, Value, int, int], Value]] = {
    "ubfx": lambda _, b, low, width: b >> low & 2**width - 1,
    "sbfx": lambda _, b, low, width: _SHIFTS["asr"](b << 32 - low - width, 32 - width),
    "bfi": lambda a, b, low, width: a ^ (a ^ b << low) & 2**width - 1 << low,
}
_Registers = dict[str, Value]


class Replay:
    """The blocks are those of `secret` in every run."""

    def __init__(self, observer: Observer, secret: Secret, masks: Masks) -> None:
        self._observer, subject = observer, observer.subject
        self._names = names = subject.machine.isa.registers
        everywhere = Probes.everywhere(observer.stop, range(len(names)))
        trace = subject.run(secret, masks, Conditions(everywhere, stop_after=observer.stop))
        self._public = trace.probed.reshape(observer.stop, -1).astype(np.uint32)
        image = subject.machine.image
        self._lines = [image.lines[number] for number in image.line_numbers(trace.pcs[:-1])]
        self._accesses: list[list[tuple[int, int, int]]] = [[] for _ in trace.pcs]
        for value, step, address, size, _ in trace.accesses.tolist():
            self._accesses[step].append((address, size, value))
        self._probed: list[list[tuple[int, int]]] = [[] for _ in trace.pcs]
        places = zip(observer.probes.steps.tolist(), observer.probes.columns.tolist(), strict=True)
        for row, (step, column) in enumerate(places, 1):
            self._probed[step].append((row, column))

    def observe(self, secret: Secret, masks: Masks) -> NDArray[np.uint32]:
        """As Observer.observe, but the runs are the last axis of arguments and result."""
        observer, memory = self._observer, _Memory()
        for buffer, data in observer.subject.secrets_in_memory(secret, masks):
            memory.fill(buffer.address, data)
        first_on_bus = 1 + len(observer.probes.steps)
        words = np.zeros((first_on_bus + len(observer.on_bus), secret.key.shape[-1]), np.uint32)
        registers: _Registers = {}
        bus: list[Value] = []
        for step, public in enumerate(self._public):
            for row, column in self._probed[step]:
                words[row] = registers.get(self._names[column], public[column])
            if step < len(self._lines):
                bus += self._execute(step, registers, memory)
        for row, access in enumerate(observer.on_bus.tolist(), first_on_bus):
            words[row] = bus[access]
        return words

    def _execute(self, step: int, registers: _Registers, memory: "_Memory") -> list[Value]:
        """`registers` has only those that hold a secret. Returns the words on the bus."""
        line, accesses = self._lines[step], self._accesses[step]
        named, sources, compute = _decode(line)
        bus = []
        for name, (address, size, value) in zip(named, accesses, strict=False):
            if line.mnemonic.startswith(("st", "push")):
                word = memory.store(address, size, registers.get(name))
            elif (word := memory.load(address, size, value)) is None:
                registers.pop(name, None)
            else:
                is_signed = line.mnemonic.startswith("ldrs")
                registers[name] = _BIT_FIELDS["sbfx"](0, word, 0, 8 * size) if is_signed else word
            bus.append(value if word is None else word)
        if accesses or not named:
            return bus
        if registers.keys().isdisjoint(sources):
            registers.pop(named[0], None)
        elif compute:
            public, column = self._public[step], self._names.index
            registers[named[0]] = compute(lambda r: registers.get(r, public[column(r)]))
        else:
            raise HarnessError(f"cannot replay {line}: add it to {__name__}")
        return bus


@cache
def _decode(line: Line) -> tuple[list[str], set[str], Callable[[Any], Value] | None]:
    """The registers that it transfers or writes, those that it reads, and what it computes."""
    name, named = line.mnemonic, registers_in(line.operands)
    if re.match(r"ldm|stm|push|pop", name):
        return [*registers_in(line.operands.partition("{")[2]), "pc"], set(), None
    if re.fullmatch(r"cm[pn]|tst|teq|cbn?z|bl?x", name):
        return [], set(), None
    sources = {register for read in reads_of(line) for register in read.registers}
    operation = _OPERATIONS.get(name.removesuffix("s"))
    parts = line.operands.split(", ")
    if field := _BIT_FIELDS.get(name):
        low, width = (int(part[1:]) for part in parts[2:])
        return (
            named,
            sources,
            lambda value_of: field(value_of(named[0]), value_of(named[1]), low, width),
        )
    shift, _, distance = parts.pop().partition(" #") if " #" in parts[-1] else ("", "", "")
    if name == "bl" or not operation:
        return ["lr"] if name == "bl" else named, sources, None
    a, b = (int(p[1:]) if p[0] == "#" else registers_in(p)[0] for p in parts[-2:])

    def compute(value_of: Callable[[Any], Value]) -> Value:
        second = np.uint32(b % 2**32) if isinstance(b, int) else value_of(b)
        return operation(value_of(a), _SHIFTS[shift](second, int(distance)) if shift else second)

    return named, sources, compute


class _Memory:
    """The secret bytes, each as a word and the number of its byte in it."""

    def __init__(self) -> None:
        self._bytes: dict[int, tuple[Value, int]] = {}

    def fill(self, address: int, data: NDArray[np.uint8]) -> None:
        padded = np.pad(data, ((0, -len(data) % 4), (0, 0)))
        for i, word in enumerate(np.ascontiguousarray(padded.T).view(np.uint32).T.copy()):
            self.store(address + 4 * i, min(4, len(data) - 4 * i), word)

    def store(self, address: int, size: int, word: Value | None) -> Value | None:
        for i in range(size):
            if word is None:
                self._bytes.pop(address + i, None)
            else:
                self._bytes[address + i] = word, i
        return word if word is None or size == 4 else word & 256**size - 1

    def load(self, address: int, size: int, public: int) -> Value | None:
        parts = [self._bytes.get(address + i) for i in range(size)]
        if not any(parts):
            return None
        first = parts[0] and parts[0][0]
        if size == 4 and all(p and p[0] is first and p[1] == i for i, p in enumerate(parts)):
            return first
        each = [p[0] >> 8 * p[1] if p else public >> 8 * i for i, p in enumerate(parts)]
        return sum((byte & 0xFF) << 8 * i for i, byte in enumerate(each))
