"""Object files, linked on their own for the tracing machine."""

import io
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from numpy.typing import NDArray

from ..api import INCLUDE, Api, include_lines, read_api
from ..building import build_library
from ..elf import Elf
from ..listing import Line, disassemble
from ..targets import Target
from ..tools import run


@dataclass(frozen=True)
class Section:
    address: int
    data: bytes
    is_code: bool
    is_writable: bool

    @property
    def end(self) -> int:
        return self.address + len(self.data)


@dataclass(frozen=True, eq=False)
class Image:
    target: Target
    api: Api
    elf: Elf
    sections: tuple[Section, ...]
    lines: tuple[Line, ...]
    least_stack_bytes: int = 0

    def line_numbers(self, pcs: NDArray[np.uint32]) -> NDArray[np.int32]:
        """Indices into `lines`, or -1 where an address holds no instruction."""
        return self._line_at.take(pcs, mode="clip")

    def describe(self, pc: int) -> str:
        number = self._line_at.take(pc, mode="clip")
        return str(self.lines[number]) if number >= 0 else f"{pc:#x}"

    @cached_property
    def labels(self) -> set[str]:
        return {line.label for line in self.lines}

    @cached_property
    def _line_at(self) -> NDArray[np.int32]:
        table = np.full(self.lines[-1].address + 2, -1, np.int32)
        table[[line.address for line in self.lines]] = range(len(self.lines))
        return table


def link_image(target: Target, inputs: Sequence[Path | str], api: Api | None = None) -> Image:
    """Links objects, sources and flags. `api` has the prototypes: by default, the library's."""
    flags = [*target.flags, f"-I{INCLUDE}", "-nostdlib", "-static", "-Wl,--build-id=none,--entry=0"]
    if target.board != "avr":
        flags += [f"-T{Path(__file__).with_suffix('.ld')}"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "image.elf"
        run(target.tool("gcc"), *flags, *inputs, "-lgcc", "-o", path)
        return load_image(target, path, api or read_api(target))


def load_image(target: Target, path: Path, api: Api) -> Image:
    return Image(target, api, Elf(path), _read_sections(path), tuple(disassemble(target, path)))


def library_image(
    target: Target, profile: str, functions: Iterable[str], *others: Path | str
) -> Image:
    """What firmware links that calls these functions, which `others` may define too."""
    roots = [f"-Wl,--require-defined={name}" for name in functions]
    return link_image(
        target, [build_library(target, profile), *others, "-Wl,--gc-sections", *roots]
    )


def archive_image(
    target: Target,
    profile: str,
    functions: Iterable[str],
    api: Api | None = None,
    first: Iterable[Path | str] = (),
    last: Iterable[Path | str] = (),
) -> Image:
    """From libpresent.a, which has the hidden functions too. What `first` defines takes the place
    of the library's."""
    archive = build_library(target, profile).with_name("libpresent.a")
    roots = [f"-Wl,--require-defined={name}" for name in functions]
    return link_image(target, ["-Wl,--gc-sections", *roots, *first, archive, *last], api)


@cache
def struct_sizes(target: Target) -> dict[str, int]:
    """Of the public structs."""
    structs = read_api(target).structs
    with tempfile.TemporaryDirectory() as folder:
        source, path = Path(folder) / "sizes.c", Path(folder) / "sizes.o"
        source.write_text(include_lines() + "".join(f"{name} a_{name};\n" for name in structs))
        flags = (*target.flags, "-ffreestanding", f"-I{INCLUDE}")
        run(target.tool("gcc"), *flags, "-c", source, "-o", path)
        symbols = Elf(path).symbols
    return {name: symbols[f"a_{name}"].size for name in structs}


def _read_sections(path: Path) -> tuple[Section, ...]:
    return tuple(
        Section(
            section["sh_addr"],
            section.data(),
            bool(section["sh_flags"] & SH_FLAGS.SHF_EXECINSTR),
            bool(section["sh_flags"] & SH_FLAGS.SHF_WRITE),
        )
        for section in ELFFile(io.BytesIO(path.read_bytes())).iter_sections()
        if section["sh_flags"] & SH_FLAGS.SHF_ALLOC and section["sh_size"]
    )
