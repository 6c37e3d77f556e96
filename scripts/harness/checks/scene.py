"""Sets up one call with one set of secrets, makes it, and compares the result with the oracle."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from ..api import status_codes
from ..ciphers import Cipher
from ..elf import Elf
from ..memory import Arena, Argument, Buffer
from ..oracle import BlockCipher
from ..tools import HarnessError
from .cases import Case, Sizes

SECRETS = ("random", "zeros", "ones", "single bits", "other random")
_UNWRITTEN = 0x5A
# Of each kind. A kernel that misreads one key bit is right under half of all keys.
_KEYS = 11


class WrongResult(HarnessError):
    pass


@dataclass(frozen=True)
class Call:
    """The call under test."""

    name: str
    arguments: tuple[Argument, ...]
    # Beside the arguments, whose prototype says whether the call may write them.
    also_reads: tuple[Buffer, ...]
    also_writes: tuple[Buffer, ...]
    # The call decides on a secret, and the decision is its public result.
    reveals_verdict: bool


class Stage(Protocol):
    """Where scenes play: the tracing machine, or a process on the host."""

    sizeof: dict[str, int]
    word_bytes: int
    free_ram: Buffer
    free_flash: Buffer
    expanded_keys: dict[tuple[str, bytes], bytes]

    @property
    def elf(self) -> Elf: ...

    @property
    def generator_fill(self) -> int:
        """A present_rng's `fill`, with the state of test/firmware/generator.c."""

    def write(self, buffer: Buffer, data: bytes, is_secret: bool) -> None: ...
    def read(self, buffer: Buffer) -> bytes: ...
    def call(self, name: str, *arguments: Argument) -> int: ...
    def call_under_test(self, call: Call) -> int: ...


@dataclass(frozen=True)
class Entry:
    """An exported function, how to call it, and with which cases."""

    name: str
    play: Callable[["Scene"], None]
    cases: Callable[[Sizes], Iterable[Case]]
    cipher: Cipher | None = None
    # Without any, one run of each case is enough.
    has_secrets: bool = True
    # A step of a public function, which clears the stack and the registers for it.
    is_hidden: bool = False

    @property
    def block_bytes(self) -> int:
        """The unit of its cases' lengths."""
        return self.cipher.block_bytes if self.cipher else 8


@dataclass
class Scene:
    stage: Stage
    entry: Entry
    case: Case
    # One of SECRETS.
    secrets: str
    # What an observer has anyway, such as ciphertext. It may stay in dead stack.
    disclosed: bytes = b""
    was_checked: bool = False

    def __post_init__(self) -> None:
        self.block_bytes = self.entry.block_bytes
        # The gap keeps a small overrun from landing in another argument.
        spacing = 16 if self.stage.free_ram.size > 512 else 4
        self._ram = Arena(self.stage.free_ram, alignment=spacing, gap=spacing)
        # The only source of what differs between the runs of a case.
        self.secret = draw_secret(self.secrets, seed=1 + self.case.number)

    @property
    def cipher(self) -> Cipher:
        assert self.entry.cipher
        return self.entry.cipher

    @property
    def is_decryption(self) -> bool:
        return "decrypt" in self.entry.name or self.entry.name.endswith("_open")

    def disclose(self, data: bytes) -> bytes:
        self.disclosed += data
        return data

    def put(self, data: bytes, offset: int = 0, is_secret: bool = True) -> Buffer:
        buffer = self._ram.take(len(data), offset)
        self.stage.write(buffer, data, is_secret)
        return buffer

    def put_public(self, data: bytes, offset: int = 0) -> Buffer:
        return self.put(data, offset, is_secret=False)

    def put_in_flash(self, data: bytes) -> Buffer:
        """Where there is that much flash, two cases in three lie across or above 64 KiB."""
        flash = self.stage.free_flash
        start = self.case.pick(0, 0x10000 - len(data) * (1 + self.case.number % 7) // 8, 0x18001)
        if flash.address < start < flash.address + flash.size - len(data) - 32:
            flash = flash.part(start - flash.address)
        buffer = Arena(flash, gap=16).take(len(data), self.case.other_offset)
        self.stage.write(buffer, data, True)
        return buffer

    def room(self, size: int, offset: int = 0) -> Buffer:
        return self.put_public(bytes([_UNWRITTEN]) * size, offset)

    def new(self, struct_name: str) -> Buffer:
        """With the alignment of size_t, and no more."""
        return self.room(self.stage.sizeof[struct_name], self.stage.word_bytes)

    def raw_key(self) -> bytes:
        """The cases share a few keys, so that most need no key schedule."""
        return draw_secret(self.secrets, seed=10_000 + self.case.number % _KEYS)(
            self.cipher.key_bytes
        )

    def key(self) -> tuple[Buffer, BlockCipher]:
        """An expanded key, and the reference cipher under it."""
        key = self.raw_key()
        k, known = self.new(f"{self.cipher.prefix}_key"), self.stage.expanded_keys
        source = self.put(key)
        if (self.cipher.name, key) not in known:
            self.stage.call(self.cipher.function("set_key"), k, source)
            known[self.cipher.name, key] = self.stage.read(k)
        self.write_key(k, known[self.cipher.name, key])
        return k, self.cipher.reference(key)

    def write_key(self, k: Buffer, data: bytes) -> None:
        """The marker that ends the struct is public."""
        self.stage.write(k, data, False)
        self.stage.write(
            k.part(0, k.size - self.stage.word_bytes), data[: -self.stage.word_bytes], True
        )

    def message(self, data: bytes) -> tuple[Buffer, Buffer]:
        """`out` and `in`, laid out as the case says."""
        if self.case.in_place:
            both = self.put(data, self.case.out_offset)
            return both, both
        return self.room(len(data), self.case.out_offset), self.put(data, self.case.in_offset)

    def call(self, name: str, *arguments: Argument) -> None:
        """A call that prepares the one under test, or that reveals its result."""
        if status := self.stage.call(name, *arguments):
            raise WrongResult(f"{name} gave status {status}")

    def check(
        self,
        *arguments: Argument,
        status: str = "OK",
        also_reads: tuple[Buffer, ...] = (),
        also_writes: tuple[Buffer, ...] = (),
        reveals_verdict: bool = False,
    ) -> None:
        """Makes the call under test. A scene does so once."""
        assert not self.was_checked
        self.was_checked = True
        call = Call(self.entry.name, arguments, also_reads, also_writes, reveals_verdict)
        if (got := self.stage.call_under_test(call)) != status_codes()[status]:
            raise WrongResult(f"the status is {got}, not {status}")

    def step(
        self,
        name: str,
        *arguments: Argument,
        also_reads: tuple[Buffer, ...] = (),
        verdict: str | None = None,
    ) -> None:
        """One of a series of calls on the struct that is their first argument. Its first call of
        the entry's function is the one under test. `verdict` is the status of one that has it."""
        status, struct = verdict or "OK", arguments[0]
        assert isinstance(struct, Buffer)
        if name == self.entry.name and not self.was_checked:
            self.check(
                *arguments,
                status=status,
                also_reads=also_reads,
                also_writes=(struct,) * (verdict is not None),
                reveals_verdict=verdict is not None,
            )
        elif (got := self.stage.call(name, *arguments)) != status_codes()[status]:
            raise WrongResult(f"{name} gave status {got}")

    def expect(self, buffer: Buffer, data: bytes) -> None:
        if self.stage.read(buffer) != data:
            raise WrongResult("the result differs from the reference")


def draw_secret(secrets: str, seed: int) -> Callable[[int], bytes]:
    """A source of byte strings of one of the kinds in SECRETS."""
    generator = random.Random(len(SECRETS) * seed + SECRETS.index(secrets))

    def draw(size: int) -> bytes:
        if secrets == "single bits" and size:
            return (1 << generator.randrange(8 * size)).to_bytes(size)
        fill = {"zeros": b"\0", "ones": b"\xff"}.get(secrets)
        return fill * size if fill else generator.randbytes(size)

    return draw
