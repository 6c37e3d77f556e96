"""Symbols and code of an ELF file."""

import io
import struct
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from elftools.dwarf.callframe import FDE
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

_FUNCTION = 2  # STT_FUNC


@dataclass(frozen=True)
class Symbol:
    name: str
    address: int
    size: int
    is_function: bool
    is_thumb: bool

    def __contains__(self, address: int) -> bool:
        return self.address <= address < self.address + self.size


class Elf:
    def __init__(self, path: Path) -> None:
        self._bytes = path.read_bytes()
        self._file = file = ELFFile(io.BytesIO(self._bytes))
        self.machine: str = file["e_machine"]
        self._sections = [
            (section.name, section["sh_addr"], section.data())
            for section in file.iter_sections()
            if section["sh_flags"] & SH_FLAGS.SHF_ALLOC and section["sh_type"] == "SHT_PROGBITS"
        ]

    @cached_property
    def symbols(self) -> dict[str, Symbol]:
        return {symbol.name: symbol for symbol in self._all_symbols}

    @cached_property
    def _all_symbols(self) -> list[Symbol]:
        """Unpacked here, since pyelftools takes a third of a second over a static C library."""
        table = self._file.get_section_by_name(".symtab")
        assert isinstance(table, SymbolTableSection) and self._file.little_endian
        names = table.stringtable.data()
        if self._file.elfclass == 32:
            entries = list(struct.iter_unpack("<IIIB3x", table.data()))
        else:
            wide = struct.iter_unpack("<IB3xQQ", table.data())
            entries = [(name, value, size, info) for name, info, value, size in wide]
        found = []
        for name_at, value, size, info in entries:
            name = names[name_at : names.index(0, name_at)].decode()
            is_function = info & 15 == _FUNCTION
            is_thumb = is_function and self.machine == "EM_ARM" and bool(value & 1)
            found.append(Symbol(name, value - is_thumb, size, is_function, is_thumb))
        return found

    @property
    def contents(self) -> tuple[tuple[str, int, bytes], ...]:
        """Each loaded section's name, address and bytes."""
        return tuple(self._sections)

    def read(self, address: int, size: int) -> bytes:
        for _, start, data in self._sections:
            if start <= address < start + len(data):
                return bytes(data[address - start : address - start + size])
        raise KeyError(f"no section holds {address:#x}")

    def file_with(self, address: int, code: bytes) -> bytes:
        """The whole file, with other bytes at this address."""
        (at,) = self._file.address_offsets(address, len(code))
        return self._bytes[:at] + code + self._bytes[at + len(code) :]

    def symbols_named(self, prefix: str) -> list[Symbol]:
        """Local symbols of different objects may share a name."""
        return [symbol for symbol in self._all_symbols if symbol.name.startswith(prefix)]

    def function_pointer(self, name: str) -> int:
        symbol = self.symbols[name]
        return symbol.address // 2 if self.machine == "EM_AVR" else symbol.address + symbol.is_thumb

    def function_at(self, address: int) -> Symbol | None:
        return next((s for code, s in self._functions if address in code), None)

    @cached_property
    def _functions(self) -> list[tuple[range, Symbol]]:
        return [
            (range(s.address, s.address + s.size), s) for s in self._all_symbols if s.is_function
        ]

    def unwind_rows(self) -> list[dict[Any, Any]]:
        """Each has "pc", its function's "end", "cfa", and a rule for some DWARF registers."""
        dwarf = self._file.get_dwarf_info()
        entries = dwarf.CFI_entries() if dwarf.has_CFI() else []
        entries += dwarf.EH_CFI_entries() if dwarf.has_EH_CFI() else []
        return [
            row | {"end": entry["initial_location"] + entry["address_range"]}
            for entry in entries
            # That of a dropped function starts at 0.
            if isinstance(entry, FDE) and entry["initial_location"]
            for row in entry.get_decoded().table
        ]

    def flash_bytes(self) -> int:
        """Code, constants and initial data. Unwind tables are no part of the library's work."""
        kept = (".text", ".rodata", ".data", ".progmem")
        return sum(len(data) for name, _, data in self._sections if name.startswith(kept))
