"""Every fetch stays in the code. Loads and stores stay in what the call was given, aligned."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..isa import isa_of
from ..listing import Line
from ..memory import Buffer
from ..tracing import Image, Trace
from .scene import Call

_ELEMENT_BYTES = {"b": 1, "h": 2, "s": 4, "d": 8, "q": 16}


class Memory:
    def __init__(self, image: Image) -> None:
        self._image = image
        # Code is not among them: it must run from execute-only flash.
        self._constants = [
            Buffer(section.address, len(section.data))
            for section in image.sections
            if not section.is_code
        ]
        # AVR's linker puts tables in flash among the code.
        tables = [each for each in image.elf.symbols.values() if not each.is_function]
        self._constants += [Buffer(each.address, each.size) for each in tables if each.size]
        self._alignment = np.array([_stated_alignment(line) for line in image.lines], np.uint32)

    def check_bounds(self, call: Call, trace: Trace) -> Iterator[str]:
        readable, writable = [*self._constants, *call.also_reads], list(call.also_writes)
        parameters = self._image.api.functions[call.name].parameters
        for parameter, argument in zip(parameters, call.arguments, strict=True):
            if isinstance(argument, Buffer):
                may_write = parameter.is_pointer and "const" not in parameter.c_type
                (writable if may_write and trace.status == 0 else readable).append(argument)

        steps, is_write = trace.accesses["step"], trace.accesses["is_write"] != 0
        start = trace.accesses["address"].copy()
        end = start + trace.accesses["size"]

        def inside(buffers: list[Buffer]) -> NDArray[np.bool_]:
            found = np.zeros(len(start), np.bool_)
            for buffer in buffers:
                found |= (start >= buffer.address) & (end <= buffer.address + buffer.size)
            return found

        on_stack = inside([trace.stack])
        stray = ~(on_stack | inside(writable) | inside(readable) & ~is_write)
        for at in np.flatnonzero(stray)[:1]:
            kind = "writes" if is_write[at] else "reads"
            yield f"{self._image.describe(trace.pcs[steps[at]])} {kind} outside its buffers"
        # A push moves the stack pointer with its store, and a pop after its load.
        sp = np.minimum(trace.sps[steps], trace.sps.take(steps + 1, mode="clip"))
        for step in steps[on_stack & (start < sp)][:1]:
            yield f"{self._image.describe(trace.pcs[step])} uses memory below the stack pointer"

    def check_fetches(self, trace: Trace) -> Iterator[str]:
        """The machine's empty flash runs as harmless instructions, and a chip's does not."""
        for step in np.flatnonzero(self._image.line_numbers(trace.pcs) < 0)[:1]:
            yield f"{self._image.describe(trace.pcs[step - 1])} leads out of the code"

    def check_alignment(self, trace: Trace) -> Iterator[str]:
        if not isa_of(self._image.target).can_be_unaligned or not len(trace.accesses):
            return
        # The simulator splits and merges the elements of an instruction as it likes.
        steps = trace.accesses["step"]
        first = trace.accesses[np.concatenate([[True], steps[1:] != steps[:-1]])]
        pcs = trace.pcs[first["step"]]
        stated = self._alignment[self._image.line_numbers(pcs)]
        for pc in pcs[first["address"] % np.where(stated, stated, first["size"]) != 0][:1]:
            yield f"{self._image.describe(pc)} is unaligned"


def _stated_alignment(line: Line) -> int:
    """With alignment checking on. 0 where it is simply the size of the access."""
    name, operands = line.mnemonic, line.operands
    if element := re.match(r"v(?:ld|st)\d\.(\d+)", name):
        qualifier = re.search(r":(\d+)", operands)
        return int((qualifier or element)[1]) // 8
    if re.match(r"v(ldr|str|ldm|stm|push|pop)|(ldr|str)d", name):
        return 4
    if re.fullmatch(r"(ld|st)\dr?", name) and (lanes := re.search(r"\.\d*([bhsd])", operands)):
        return _ELEMENT_BYTES[lanes[1]]
    return 16 if re.match(r"q\d", operands) else 0
