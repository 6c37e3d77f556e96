"""AVR. Ghidra's language has no large parts, so calls and reads of flash are our own."""

import re

from ...listing import Line
from ...targets import Target
from ...tracing.recorder import AVR_DATA
from ..verdicts import Unproved
from .pcode import Op, Place, Value, Writer, constant
from .reader import Reader

_Z, _DATA = Place(AVR_DATA + 30, 2), constant(AVR_DATA)
# Where port 0 lies, and the ports of the stack pointer and the flags.
_PORTS, _CORE_PORTS = AVR_DATA + 0x20, (0x3D, 0x3E, 0x3F)


class Avr(Reader):
    language = "avr8:LE:16:default"
    entry_remainders, widest_alignment = (0, 2), 1
    # The tracing machine's is the last used byte, and AVR's the next free one.
    stack_bias = AVR_DATA + 1

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self.registers = {f"r{i}": Place(AVR_DATA + i, 1) for i in range(32)}
        self.registers["sp"] = self.named("SP")
        self.flags = {bit: self.named(f"{flag}flg") for bit, flag in enumerate(self.isa.flag_order)}
        self.zeros.append(self.registers["r1"])
        if (target.flash or 0) > 64 * 1024:
            self.ports["RAMPZ"] = Place(_PORTS + 0x3B, 1)
        if self.isa.return_address_bytes(target) == 3:
            self.ports["EIND"] = Place(_PORTS + 0x3C, 1)
            self.zeros.append(self.ports["EIND"])

    def _single(self, line: Line, encoding: bytes, following: Line | None) -> list[Op]:
        name, operands = line.mnemonic, line.operands.split(", ")
        if re.fullmatch(r"r?call|e?i(call|jmp)|ret", name):
            return self._transfer(line, encoding)
        if name in ("lpm", "elpm"):
            return self._read_flash(name, *(operands if line.operands else ("r0", "Z")))
        if name in ("in", "out"):
            port = int(operands[name == "in"], 0)
            if port not in _CORE_PORTS and Place(_PORTS + port, 1) not in self.ports.values():
                raise Unproved(f"the port {port:#x} is unknown")
        # The lifter keeps a copy of the flags, which nothing reads.
        ops = [op for op in self.ghidra(line, encoding) if op.output != self.named("SREG")]
        # It leaves a skip to the next instruction, by way of this register.
        skip = self.named("SKIP")
        ops = [op for op in ops if skip not in op.inputs]
        if any(op.output == skip for op in ops):
            if not following:
                raise Unproved("there is no instruction to skip")
            ops.append(Op("BRANCH", None, (constant(following.address + following.size), skip)))
        # It never sets the half carry.
        if re.fullmatch(r"ad[dc]|subi?|sbci?|cp[ci]?|neg", name):
            ops.append(Op("UNKNOWN", self.named("Hflg"), ()))
        # It gets the overflow of these wrong.
        if name in ("adc", "adiw", "sbiw"):
            ops += [Op("UNKNOWN", self.named(flag), ()) for flag in ("Vflg", "Sflg")]
        # The register cancels out, but through carries that stall a proof.
        if name == "sbc" and operands[0] == operands[1]:
            ops.insert(0, Op("COPY", self.registers[operands[0]], (constant(0, 1),)))
        return ops

    def _extended_z(self, w: Writer, port: str | None) -> Value:
        if port and port not in self.ports:
            raise Unproved(f"the part has no {port}")
        z = w(_Z).resized(4)
        return z + (w(self.ports[port]).resized(4) << 16) if port else z

    def _read_flash(self, name: str, register: str, pointer: str) -> list[Op]:
        w, port = Writer(), "RAMPZ" if name == "elpm" else None
        address = self._extended_z(w, port)
        # Far beyond the flash, it must not meet the data.
        apart = address + (address & AVR_DATA) if port else address
        w.do("LOAD", apart.place, constant(0), to=self.registers[register])
        if pointer == "Z+":
            w.assign([_Z], [address + 1])
            if port:
                w.assign([self.ports[port]], [address + 1 >> 16])
        return w.ops

    def _transfer(self, line: Line, encoding: bytes) -> list[Op]:
        w, name, sp = Writer(), line.mnemonic, self.registers["sp"]
        size = self.isa.return_address_bytes(self.target)
        if name.endswith("call"):
            for byte in ((line.address + line.size) // 2).to_bytes(size, "little"):
                w.do("STORE", sp, _DATA, constant(byte, 1))
                w.assign([sp], [w(sp) - 1])
        if name in ("call", "rcall"):
            # The lifter hops where a call only makes room on the stack.
            return w.ops + [op for op in self.ghidra(line, encoding) if op.name == "BRANCH"]
        if name == "ret":
            word = w(constant(0))
            for _ in range(size):
                w.assign([sp], [w(sp) + 1])
                word = word << 8 | w.result("LOAD", 1, sp, _DATA).resized(4)
        else:
            word = self._extended_z(w, "EIND" if name[0] == "e" else None)
        w.do("BRANCH", (word << 1).place, constant(1))
        return w.ops
