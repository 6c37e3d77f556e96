"""What a scenario of the modes runs on, and the kind that is the simulator with the real cipher.

Strings are those of `specifications`.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import count

from ...api import status_codes
from ...ciphers import Cipher
from ...memory import Arena, Argument, Buffer
from ...tracing import Machine
from ..logic.circuit import Bits
from ..logic.diagrams import Diagrams
from ..verdicts import Refuted
from .specifications import Modes, bytes_of, string_of


class Trial(ABC):
    """The library, with a key that is set."""

    def __init__(self, machine: Machine, cipher: Cipher, gates: Diagrams) -> None:
        self.machine, self.cipher, self.block_bytes = machine, cipher, cipher.block_bytes
        self.modes = Modes(gates, 8 * cipher.block_bytes, self._crypt)
        self._arena = Arena(machine.free_ram)
        self._contents: dict[Buffer, Bits] = {}
        self._rooms = count(1)
        self.key = self.struct("key")

    def struct(self, name: str) -> Buffer:
        return self._arena.take(self.machine.sizeof[f"{self.cipher.prefix}_{name}"])

    def put(self, string: Bits, offset: int) -> Buffer:
        buffer = self._arena.take(len(string) // 8, offset)
        self._contents[buffer] = string
        self._write(buffer, string)
        return buffer

    def room(self, size: int, offset: int) -> Buffer:
        return self.put(self.unknown(f"old contents {next(self._rooms)}", size), offset)

    def call(
        self,
        name: str,
        *arguments: Argument,
        status: str = "OK",
        writes: Mapping[Buffer, Bits] = {},
    ) -> None:
        """All other strings must stay as they are, and after a refusal these too."""
        statuses = self._call(self.cipher.function(name), *arguments), status_codes()[status]
        given, wanted = (string_of(each.to_bytes(4, signed=True)) for each in statuses)
        self._expect(f"the status of {name}", given, wanted)
        if status == "OK":
            self._contents |= writes
        for buffer, string in self._contents.items():
            self._expect(f"a buffer after {name}", self._read(buffer), string)

    @abstractmethod
    def unknown(self, name: str, size: int, is_public: bool = False) -> Bits:
        """An input of so many bytes. The code may branch on a public one."""

    @abstractmethod
    def decide(self, bit: int) -> bool:
        """Makes it public."""

    @abstractmethod
    def _crypt(self, direction: str, block: Bits) -> Bits: ...

    @abstractmethod
    def _write(self, buffer: Buffer, string: Bits) -> None: ...

    @abstractmethod
    def _read(self, buffer: Buffer) -> Bits: ...

    @abstractmethod
    def _call(self, function: str, *arguments: Argument) -> int: ...

    @abstractmethod
    def _expect(self, what: str, result: Bits, expected: Bits) -> None: ...


class Simulation(Trial):
    """Inputs that are not given are random."""

    def __init__(self, machine: Machine, cipher: Cipher, given: Mapping[str, bytes]) -> None:
        super().__init__(machine, cipher, Diagrams())
        self._given, self._draw = given, random.Random(repr(given))
        self._inputs: dict[str, bytes] = {}
        key = self.unknown("key", cipher.key_bytes)
        self._reference = cipher.reference(bytes_of(key))
        with self._arena.scratch():
            self._write(raw := self._arena.take(cipher.key_bytes), key)
            machine.call(cipher.function("set_key"), self.key, raw)

    def unknown(self, name: str, size: int, is_public: bool = False) -> Bits:
        self._inputs[name] = self._given.get(name, self._draw.randbytes(size))
        return string_of(self._inputs[name])

    def decide(self, bit: int) -> bool:
        return bool(bit)

    def _crypt(self, direction: str, block: Bits) -> Bits:
        return string_of(getattr(self._reference, direction)(bytes_of(block)))

    def _write(self, buffer: Buffer, string: Bits) -> None:
        self.machine.write(buffer, bytes_of(string))

    def _read(self, buffer: Buffer) -> Bits:
        return string_of(self.machine.read(buffer))

    def _call(self, function: str, *arguments: Argument) -> int:
        return self.machine.call(function, *arguments).status

    def _expect(self, what: str, result: Bits, expected: Bits) -> None:
        if result != expected:
            inputs = {name: value for name, value in self._inputs.items() if value}
            refuted = Refuted(inputs, bytes_of(result), bytes_of(expected))
            refuted.args = (f"{refuted} as {what}",)
            raise refuted
