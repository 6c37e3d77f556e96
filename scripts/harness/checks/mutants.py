"""Single changed instructions: dropped, or with one bit of the encoding flipped."""

import random
import re
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..isa import isa_of
from ..listing import Line, disassemble
from ..tools import HarnessError
from ..tracing import Image
from ..tracing.image import load_image

# Of 32-bit Thumb instructions, little but a load may name the pc. objdump does not say so.
_UNPREDICTABLE = re.compile(r"(?!ld|pop).*\bpc\b")


class NotCarried(HarnessError):
    """The same change cannot be made in another link of the objects."""


@dataclass(frozen=True)
class Mutant:
    line: Line
    code: bytes
    description: str

    def __str__(self) -> str:
        return f"{self.line}: {self.description}"


def dropped(image: Image, line: Line) -> Mutant:
    return Mutant(line, isa_of(image.target).nop(line), "dropped")


def changed(image: Image, line: Line, generator: random.Random) -> Mutant:
    """Into another valid instruction of the same size. If there is none, it is dropped."""
    original = image.elf.read(line.address, line.size)
    as_it_was = _decode(image, line, original)
    for bit in generator.sample(range(8 * line.size), 8 * line.size):
        code = (int.from_bytes(original) ^ 1 << bit).to_bytes(line.size)
        text = _decode(image, line, code)
        is_long_thumb = line.size == 4 and line.word is None
        if text not in ("", as_it_was) and not (is_long_thumb and _UNPREDICTABLE.match(text)):
            return Mutant(line, code, f"changed to {text}")
    return dropped(image, line)


def same_line(source: Image, line: Line, image: Image) -> Line | None:
    """In another link of the same objects, if that has the function."""
    function = source.elf.function_at(line.address)
    if not function:
        raise HarnessError(f"{line} lies in no function")
    twins = [each for each in image.elf.symbols_named(function.name) if each.name == function.name]
    if not twins:
        return None
    address = twins[0].address + line.address - function.address
    number = image.line_numbers(np.array([address], np.uint32))[0]
    if len(twins) > 1 or number < 0 or image.lines[number].mnemonic != line.mnemonic:
        raise HarnessError(f"{function.name} is not the same function in every image")
    return image.lines[int(number)]


def carried(source: Image, mutant: Mutant, image: Image) -> Image:
    """`image`, with the change that was made in `source`, in its file and its listing too."""
    line = same_line(source, mutant.line, image)
    assert line
    code = mutant.code
    if mutant != dropped(source, mutant.line):
        # The two differ where the linker has put an address.
        there = int.from_bytes(source.elf.read(mutant.line.address, line.size))
        here = int.from_bytes(image.elf.read(line.address, line.size))
        flipped = there ^ int.from_bytes(code)
        if (here ^ there) & flipped:
            raise NotCarried("the change is to an address, which is another in this link")
        code = (here ^ flipped).to_bytes(line.size)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "mutant.elf"
        path.write_bytes(image.elf.file_with(line.address, code))
        loaded = load_image(image.target, path, image.api)
    return replace(image, elf=loaded.elf, sections=loaded.sections, lines=loaded.lines)


def _decode(image: Image, line: Line, code: bytes) -> str:
    """Empty unless `code` is exactly one instruction."""
    options = ["-D", "-b", "binary", f"--adjust-vma={line.address}"]
    options += isa_of(image.target).objdump_options(line)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "code"
        # The padding completes what has become the start of a longer instruction.
        path.write_bytes(code + bytes(4))
        found = disassemble(image.target, path, *options)
    return next((x.text for x in found if (x.address, x.size) == (line.address, len(code))), "")
