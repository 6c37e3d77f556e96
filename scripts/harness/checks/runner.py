"""Plays entries of the table on the tracing machine, and applies every check."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..elf import Elf
from ..memory import Argument, Buffer
from ..tracing import Conditions, Fault, Machine, Trace
from .cases import Case
from .constant_time import ConstantTime
from .convention import Convention
from .leftovers import check_leftovers
from .memory import Memory
from .refusals import spoiled_calls
from .scene import SECRETS, Call, Entry, Scene, WrongResult

# Between them, they make each condition true and false.
_ENTRY_FLAGS = (0b1111, 0b0010, 0b1000, 0b0101)


@dataclass(frozen=True)
class Finding:
    # "result", "constant time", "convention", "memory", "stack" or "leftovers".
    check: str
    text: str


@dataclass(frozen=True)
class Run:
    call: Call
    trace: Trace
    disclosed: bytes


class Runner:
    """A stage for scenes. It gathers findings, stack depths and coverage as they play."""

    def __init__(self, machine: Machine, assembly: Set[str] = frozenset()) -> None:
        """`assembly` has the labels of the code that was not compiled from C."""
        self.machine = machine
        self.sizeof, self.word_bytes = machine.sizeof, machine.isa.pointer_bytes
        self.free_ram, self.free_flash = machine.free_ram, machine.free_flash
        self.expanded_keys: dict[tuple[str, bytes], bytes] = {}
        # Each finding, and where it first showed.
        self.findings: dict[Finding, str] = {}
        self.stack_depths: dict[str, int] = {}
        # By function, for each line of the image: whether it went on, and whether it jumped.
        self._ways: dict[str, NDArray[np.bool_]] = {}

        self._constant_time = ConstantTime(machine.image)
        self._convention = Convention(machine, assembly)
        self._memory = Memory(machine.image)
        self._conditions = Conditions()
        self._last: tuple[Call, Trace]

    @property
    def elf(self) -> Elf:
        return self.machine.image.elf

    @property
    def generator_fill(self) -> int:
        return self.machine.image.elf.function_pointer("generator_fill")

    @property
    def executed(self) -> NDArray[np.bool_]:
        """For each line of the image."""
        ways = np.zeros((len(self.machine.image.lines), 2), np.bool_)
        for of_function in self._ways.values():
            ways |= of_function
        return np.asarray(ways.any(axis=1))

    def check_listing(self) -> None:
        """After all cases of the image."""
        for text in self._constant_time.unjudged_instructions(self.executed):
            self.findings[Finding("constant time", text)] = "the listing"
        for text in self._convention.reserved_registers():
            self.findings[Finding("convention", text)] = "the listing"

    def check_cases(self, cases: Iterable[tuple[Entry, Case]]) -> None:
        for entry, case in cases:
            for finding in self.check_case(entry, case):
                self.findings.setdefault(finding, f"{entry.name}, {case}")

    def check_case(self, entry: Entry, case: Case) -> Iterator[Finding]:
        try:
            for check, texts in self._apply_checks(entry, case):
                yield from (Finding(check, text) for text in texts)
        except (Fault, WrongResult) as error:
            yield Finding("result", f"{entry.name}: {error}")

    def report(self) -> str:
        return "\n".join(f"{f.check}: {f.text} [{place}]" for f, place in self.findings.items())

    def _apply_checks(self, entry: Entry, case: Case) -> Iterator[tuple[str, Iterable[str]]]:
        image = self.machine.image
        first = self._play(entry, case, SECRETS[0], Conditions(interrupted=True))
        trace = first.trace
        took_new_way = self._note_path(entry.name, trace)
        # The other runs must have the same path and addresses, so one look at these is enough.
        yield from self._check_one_run(first.call, trace)
        if case.is_scout and not took_new_way:
            return
        if took_new_way and (probes := self._convention.watch_inner_calls(trace)):
            again = self._play(entry, case, SECRETS[0], Conditions(probes)).trace
            yield "convention", self._convention.check_inner_calls(again, probes)
        if entry.block_bytes <= case.length <= 2 * entry.block_bytes:
            yield from self._check_refusals(first.call)
        if not entry.has_secrets:
            return

        watch = self._constant_time.watch(trace)
        runs = [
            self._play(
                entry, case, secrets, Conditions(watch.probes, thumb_caller=True, flags=flags)
            )
            for secrets, flags in zip(SECRETS[1:], _ENTRY_FLAGS, strict=True)
        ]
        traces = [run.trace for run in runs]
        for other in traces:
            yield "convention", self._convention.check_return(other)
        verdict = first.call.reveals_verdict
        yield "constant time", self._constant_time.compare(trace, watch, traces, verdict)
        if entry.is_hidden:
            return
        yield "leftovers", check_leftovers(image, traces, [run.disclosed for run in runs])

    def _check_one_run(self, call: Call, trace: Trace) -> Iterator[tuple[str, Iterable[str]]]:
        yield "memory", self._memory.check_bounds(call, trace)
        yield "memory", self._memory.check_fetches(trace)
        yield "memory", self._memory.check_alignment(trace)
        yield "convention", self._convention.check_alignment(trace)
        yield "convention", self._convention.check_return(trace)

    def _check_refusals(self, good: Call) -> Iterator[tuple[str, Iterable[str]]]:
        function = self.machine.image.api.functions[good.name]
        has_empty_buffer = any(isinstance(a, Buffer) and not a.size for a in good.arguments)
        if not function.returns_status or has_empty_buffer:
            return
        for parameter, call in spoiled_calls(good, function.parameters):
            trace = self.machine.call(call.name, *call.arguments)
            self._note_path(call.name, trace)
            if trace.status >= 0:
                yield "result", [f"{call.name} accepts a bad `{parameter}`"]
            yield from self._check_one_run(call, trace)

    def _note_path(self, name: str, trace: Trace) -> bool:
        """Whether the function took a way that it had not taken before."""
        self.stack_depths[name] = max(self.stack_depths.get(name, 0), trace.stack_depth)
        image = self.machine.image
        ways = self._ways.setdefault(name, np.zeros((len(image.lines), 2), np.bool_))
        known = np.count_nonzero(ways)
        lines = image.line_numbers(trace.pcs)
        ways.reshape(-1)[2 * lines + (np.diff(lines, append=-1) != 1)] = True
        return bool(np.count_nonzero(ways) > known)

    def _play(self, entry: Entry, case: Case, secrets: str, conditions: Conditions) -> Run:
        self._conditions = conditions
        scene = Scene(self, entry, case, secrets)
        entry.play(scene)
        assert scene.was_checked, f"the scene of {entry.name} makes no call under test"
        return Run(*self._last, scene.disclosed)

    def write(self, buffer: Buffer, data: bytes, is_secret: bool) -> None:
        self.machine.write(buffer, data)

    def read(self, buffer: Buffer) -> bytes:
        return self.machine.read(buffer)

    def call(self, name: str, *arguments: Argument) -> int:
        return self.machine.call(name, *arguments).status

    def call_under_test(self, call: Call) -> int:
        trace = self.machine.call(call.name, *call.arguments, conditions=self._conditions)
        self._last = call, trace
        return trace.status
