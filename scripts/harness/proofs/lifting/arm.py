"""Arm and Thumb code, on Cortex-M and Cortex-A."""

import re
import struct
from collections.abc import Sequence
from dataclasses import replace

from ...listing import Line
from ...targets import Target
from .pcode import Op, Writer, constant
from .reader import Code, Reader
from .vectors import LANEWISE, SHUFFLES, Vector, VectorWriter, scalar

_ALIASES = {"sb": "r9", "sl": "r10", "fp": "r11", "ip": "r12"}
# With the type where that matters.
_VECTOR_NAMES = {"shr.u": "ushr", "shr.s": "sshr", "shrn": "ushr", "dup": "mov"}
_VECTOR_NAMES |= {"ceq": "cmeq", "tst": "cmtst"}
_SKIPPED = constant(-1)


class CortexM(Reader):
    language = "ARM:LE:32:Cortex"
    entry_remainders: tuple[int, ...] = 1, 3
    widest_alignment = 4

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self.registers = {name: self.named(name) for name in self.isa.registers if name != "flags"}
        self.flags = dict(enumerate(map(self.named, ("OV", "CY", "ZR", "NG")), 28))
        if target.tracer not in ("CORTEX_M0", "CORTEX_M3"):
            self.flags |= {16 + i: self.named(f"GE{i + 1}") for i in range(4)}

    def is_thumb(self, line: Line) -> bool:
        return line.word is None

    def followers(self, line: Line) -> int:
        return len(line.mnemonic) - 1 if re.fullmatch("it[te]*", line.mnemonic) else 0

    def ops(self, code: Sequence[Code], following: Line | None) -> list[Op]:
        """The lifter never sees an IT instruction, as it would remember it at that address."""
        (first, encoding), *block = code
        if not block:
            return super().ops(code, following)
        ops = []
        for letter, (line, its_encoding) in zip(first.mnemonic[1:], block, strict=True):
            # A branch with the opposite condition gives the test.
            opposite = encoding[0] >> 4 ^ (letter == "t")
            *test, branch, _ = self.ghidra(first, bytes([2, 0xD0 | opposite]))
            body = super().ops([(replace(line, mnemonic=line.mnemonic[:-2]), its_encoding)], None)
            if line.size == 2 and not re.match("cmp|cmn|tst", line.mnemonic):
                body = [op for op in body if op.output not in self.flags.values()]
            ops += [*test, Op("HOP", None, (_SKIPPED, branch.inputs[1])), *body]
            ops.append(Op("LABEL", None, (_SKIPPED,)))
        return ops

    def _single(self, line: Line, encoding: bytes, following: Line | None) -> list[Op]:
        w, is_thumb, state = Writer(), self.is_thumb(line), self.named("ISAModeSwitch")
        # Likewise, it would remember the state at this one's target.
        if line.mnemonic == "blx" and "<" in line.operands:
            w.do("COPY", constant(line.address + line.size + is_thumb), to=self.registers["lr"])
            w.do("BRANCH", constant(int(line.operands.split()[0], 16) + 1 - is_thumb), constant(1))
            return w.ops
        w.do("COPY", constant(is_thumb, 1), to=state)
        for op in self.ghidra(line, encoding):
            if op.name == "BRANCH":
                w.do("BRANCH", (w(op.inputs[0]) | w(state).resized(4)).place, op.inputs[1])
            else:
                w.ops.append(op)
        if line.mnemonic in ("adcs", "sbcs") and is_thumb:
            self._mend_carry(w, line.mnemonic == "adcs")
        # It forgets that a rotated constant sets the carry.
        rotated = self.named("shift_carry")
        if line.mnemonic == "movs" and any(op.output == rotated for op in w.ops):
            w.do("COPY", rotated, to=self.named("CY"))
        return w.ops

    def _mend_carry(self, w: Writer, is_sum: bool) -> None:
        """Polynomials need the carry to come from the same two steps as the result."""
        step, test = ("INT_ADD", "INT_CARRY") if is_sum else ("INT_SUB", "INT_LESS")
        carries = []
        for index in [index for index, op in enumerate(w.ops) if op.name == step][:-3:-1]:
            carries.append(w.result(test, 1, *w.ops[index].inputs))
            w.ops.insert(index, w.ops.pop())
        one, other = carries
        w.do("COPY" if is_sum else "BOOL_NEGATE", (one | other).place, to=self.named("CY"))


class CortexA(CortexM):
    language = "ARM:LE:32:v7"
    entry_remainders = 0, 1, 3

    def _single(self, line: Line, encoding: bytes, following: Line | None) -> list[Op]:
        # One flipped bit turns a cleared vector into this.
        if real := re.fullmatch(r"vmov\.f32 ([dq]\d+), #(.*)", line.text):
            bits = int.from_bytes(struct.pack(">f", float(real[2])))
            line = replace(line, mnemonic="vmov.i32", operands=f"{real[1]}, #{bits}")
        match = re.fullmatch(r"v(\w+)(?:\.([isu]?)(\d+))?", line.mnemonic)
        if not match:
            return super()._single(line, encoding, following)
        w, name, size = VectorWriter(), match[1], int(match[3] or 64) // 8
        if re.fullmatch(r"(ld|st)\d", name):
            return self._transfer(name, size, line.operands)
        if name == "tbl":
            first, listed, last = re.split(r", \{|\}, ", line.operands)
            w.look_up(self._vector(first, 1), self._list(listed, 1), self._vector(last, 1))
            return w.ops
        texts = line.operands.split(", ")
        if name == "shl" and texts[2][0] != "#":
            name = f"{match[2]}shl"
        name = _VECTOR_NAMES.get(f"{name}.{match[2]}") or _VECTOR_NAMES.get(name, name)
        if name not in (*LANEWISE, *SHUFFLES, "ext", "rev16", "rev32", "rev64"):
            return super()._single(line, encoding, following)

        to, *sources = (self._vector(text, size) for text in texts)
        if name == "mov" and len(sources) == 2:
            words = [word for each in (to, *sources) for word in each.place.split(4)]
            w.move(words[:2], words[2:])
        elif name in SHUFFLES:
            w.move(to.lanes + sources[0].lanes, SHUFFLES[name](to.lanes, sources[0].lanes))
        elif name == "ext":
            w.extract(to, *sources)
        elif name.startswith("rev"):
            w.reverse(int(name[3:]), to, *sources)
        else:
            w.lanewise(name, Vector(to.place, size // 2) if match[1] == "shrn" else to, *sources)
        return w.ops

    def _transfer(self, name: str, size: int, operands: str) -> list[Op]:
        match = re.fullmatch(r"\{(.*)\}, \[(\w+)(?: :(\d+))?\](!|, \w+)?", operands)
        assert match
        listed, pointer, qualifier, step = match.groups()
        w, base = VectorWriter(), self._vector(pointer, size).place
        w.do("ALIGNED", base, constant(int(qualifier) // 8 if qualifier else size))
        vectors = self._list(listed.replace("[]", ""), size)
        taken = w.transfer(name[0] == "l", int(name[2]), vectors, base, "[]" in listed)
        if step:
            change = taken if step == "!" else w(self._vector(step[2:], size).place)
            w.assign([base], [w(base) + change])
        return w.ops

    def _list(self, text: str, size: int) -> list[Vector]:
        if ends := re.fullmatch(r"d(\d+)-d(\d+)", text):
            return [self._vector(f"d{i}", size) for i in range(int(ends[1]), int(ends[2]) + 1)]
        return [self._vector(each, size) for each in text.split(",")]

    def _vector(self, text: str, size: int) -> Vector:
        if text[0] == "#":
            return scalar(constant(int(text[1:], 0), 8))
        name, _, index = text.rstrip("]").partition("[")
        place = self.named(_ALIASES.get(name, name))
        if index:
            return scalar(place.split(size)[int(index)])
        return Vector(place, size) if name[0] in "dq" else scalar(place)
