"""AArch64."""

import re

from ...listing import Line
from ...targets import Target
from .pcode import Op, Place, constant
from .reader import Reader
from .vectors import LANEWISE, SHUFFLES, Vector, VectorWriter, scalar

_SIZES = {"b": 1, "h": 2, "s": 4, "d": 8}
# These differ only in the sizes and kinds of their operands.
_VECTOR_NAMES = dict.fromkeys(("movi", "fmov", "dup", "xtn"), "mov")
_VECTOR_NAMES |= {"umull": "mul", "umlal": "mla", "uaddw": "add", "shrn": "ushr", "shrn2": "ushr"}


class AArch64(Reader):
    language = "AARCH64:LE:64:v8A"
    entry_remainders, widest_alignment = (0,), 16

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self.registers = {f"x{i}": self.named(f"x{i}") for i in range(30)}
        self.registers |= {"lr": self.named("x30"), "sp": self.named("sp")}
        for i in range(32):
            self.registers[f"d{i}"], self.registers[f"d{i}.high"] = self.named(f"q{i}").split(8)
        self.flags = dict(enumerate(map(self.named, ("OV", "CY", "ZR", "NG")), 28))

    def _single(self, line: Line, encoding: bytes, following: Line | None) -> list[Op]:
        w, name = VectorWriter(), _VECTOR_NAMES.get(line.mnemonic, line.mnemonic)
        if re.fullmatch(r"(ld|st)\dr?", name):
            return self._transfer(name, line.operands)
        if name == "sbcs" and line.operands[0] == "x":
            return self._subtract_with_carry(*map(self._vector, line.operands.split(", ")))
        if re.fullmatch("ldu?rs[bh]", name) and (target := re.match(r"w\d+", line.operands)):
            # The lifter extends the sign through the upper half too.
            _clear_rest(w, self.named(target[0]), 8)
            return self.ghidra(line, encoding) + w.ops
        is_ours = name in LANEWISE or re.fullmatch(r"(zip|uzp|trn)[12]|rev\d+|ext|tbl", name)
        if not is_ours or not re.search(r"\b[vds]\d", line.operands):
            return self.ghidra(line, encoding)

        texts = re.split(r", (?!lsl|[^{]*\})", line.operands)
        to = self._vector(texts[0])
        sources = [self._vector(text) for text in texts[1:] if text[0] != "{"]
        if name == "tbl":
            w.look_up(to, self._list(texts[1][1:-1]), *sources)
        elif name == "ext":
            w.extract(to, *sources)
        elif name.startswith("rev"):
            w.reverse(int(name[3:]), to, *sources)
        elif name[:3] in SHUFFLES:
            both, count = SHUFFLES[name[:3]](*(each.lanes for each in sources)), len(to.lanes)
            w.move(to.lanes, both[:count] if name[3] == "1" else both[count:])
        elif line.mnemonic == "shrn2":
            w.lanewise(name, Vector(to.place.split(8)[1], to.lane_size), *sources)
        else:
            is_in_place = name in ("bic", "orr") and len(sources) == 1
            w.lanewise(name, to, *[to] * is_in_place, *sources)
        if texts[0][0] == "w":
            w.move([to.place._replace(size=8)], [to.place])
        elif texts[0][0] != "x" and "[" not in texts[0]:
            _clear_rest(w, to.place, 16)
        return w.ops

    def _subtract_with_carry(self, to: Vector, left: Vector, right: Vector) -> list[Op]:
        """Polynomials need the carry to come from the same two steps as the result."""
        w = VectorWriter()
        a, b = w(left.place), w(right.place)
        borrow, half = w(self.named("CY")).apply("BOOL_NEGATE").resized(8), a - b
        result = half - borrow
        flags = [
            a.test("INT_SBORROW", b) ^ half.test("INT_SBORROW", borrow),
            (a.test("INT_LESS", b) | half.test("INT_LESS", borrow)).apply("BOOL_NEGATE"),
            result.test("INT_EQUAL", 0),
            result.test("INT_SLESS", 0),
        ]
        w.assign([*self.flags.values()], flags)
        if not to.place.is_constant:
            w.assign([to.place], [result])
        return w.ops

    def _transfer(self, name: str, operands: str) -> list[Op]:
        match = re.fullmatch(r"\{(.*)\}(\[\d+\])?, \[(\w+)\](?:, (.*))?", operands)
        assert match
        listed, index, pointer, step = match.groups()
        w, base, vectors = VectorWriter(), self.named(pointer), self._list(listed, index or "")
        w.do("ALIGNED", base, constant(vectors[0].lane_size))
        w.transfer(name[0] == "l", int(name[2]), vectors, base, name[-1] == "r")
        for vector in vectors if name[0] == "l" and not index else ():
            _clear_rest(w, vector.place, 16)
        if step:
            w.assign([base], [w(base) + w(self._vector(step).place)])
        return w.ops

    def _list(self, text: str, index: str = "") -> list[Vector]:
        if ends := re.fullmatch(r"v(\d+)\.\w+-v(\d+)(\.\w+)", text):
            text = ", ".join(f"v{i}{ends[3]}" for i in range(int(ends[1]), int(ends[2]) + 1))
        return [self._vector(each + index) for each in text.split(", ")]

    def _vector(self, text: str) -> Vector:
        if text[0] == "#":
            number, _, shift = text[1:].partition(", lsl #")
            return scalar(constant(int(number, 0) << int(shift or 0), 8))
        if match := re.fullmatch(r"v(\d+)\.(\d*)([bhsd])(?:\[(\d+)\])?", text):
            whole, size = self.named(f"q{match[1]}"), _SIZES[match[3]]
            if match[4]:
                return scalar(whole.split(size)[int(match[4])])
            return Vector(whole._replace(size=int(match[2]) * size), size)
        return scalar(constant(0, 8) if text.endswith("zr") else self.named(text))


def _clear_rest(w: VectorWriter, written: Place, register_size: int) -> None:
    if rest := register_size - written.size:
        w.do("COPY", constant(0, rest), to=Place(written.address + written.size, rest))
