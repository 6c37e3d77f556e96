"""Proves scenarios of the modes for any block cipher, given that its kernels are right.

The kernels give way to their contracts. The cipher in those and in the specifications is an unknown
function: each distinct block gets fresh variables.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import NamedTuple

from ...ciphers import Cipher
from ...memory import Argument, Buffer
from ...tracing import Image, Machine
from ..interpreter.forms import compare_forms
from ..interpreter.numbers import signed
from ..interpreter.running import Run
from ..kernels import contracts
from ..kernels.calls import Call
from ..kernels.ciphers import with_hidden_functions
from ..kernels.stage import KEY_IS_SET
from ..lifting import Instruction, Lifter
from ..logic.circuit import Bits
from ..logic.paths import Paths, SecretControl
from ..logic.words import Words, bits_of
from ..session import other_end_first
from ..verdicts import Unproved
from .specifications import bytes_of
from .trials import Simulation, Trial

_KERNELS = (
    "encrypt_block",
    *(f"backend_{work}" for work in ("encrypt", "decrypt", "ctr", "mac", "seal", "cofb")),
)

# Of the cipher, by direction and block.
_Outputs = dict[tuple[str, tuple[int, ...]], Bits]


class Scenario(NamedTuple):
    title: str
    play: Callable[[Trial], None]


class _Wrong(Unproved):
    """For some cipher, where `bit` is true."""

    def __init__(self, message: str, bit: int) -> None:
        super().__init__(message)
        self.bit = bit


class _Opaque(Trial):
    """One run on the current path."""

    def __init__(self, prover: "GlueProver", paths: Paths, outputs: _Outputs) -> None:
        machine, cipher = prover.machine, prover.cipher
        super().__init__(machine, cipher, paths.diagrams)
        self._paths, self._outputs, self._calls = paths, outputs, prover.calls
        self._run = run = Run(machine, prover.lifter, Words(paths.diagrams))
        run.met, run.resolve, run.checks_convention = prover.met, paths.resolve, True
        run.read_only = range(self.key.address, self.key.end)
        run.write(self.key.part(self.key.size - machine.isa.pointer_bytes), KEY_IS_SET)
        for work in _KERNELS:
            if symbol := machine.image.elf.symbols.get(name := cipher.function(work)):
                parameters = machine.image.api.functions[name].parameters
                run.replace(symbol.address, parameters, partial(self._kernel, work))

    def unknown(self, name: str, size: int, is_public: bool = False) -> Bits:
        return self._paths.unknown(name, 8 * size, is_public)[::-1]

    def decide(self, bit: int) -> bool:
        return self._paths.decide(bit)

    def _crypt(self, direction: str, block: Bits) -> Bits:
        if (question := (direction, tuple(block))) not in self._outputs:
            self._outputs[question] = [self._paths.diagrams.variable() for _ in block]
        return self._outputs[question][::-1]

    def _write(self, buffer: Buffer, string: Bits) -> None:
        if string:
            self._run.write(buffer, other_end_first(string[::-1]))

    def _read(self, buffer: Buffer) -> Bits:
        word = self._run.read(buffer) if buffer.size else 0
        return other_end_first(bits_of(word, buffer.size))[::-1]

    def _call(self, function: str, *arguments: Argument) -> int:
        status = self._run.call(function, *arguments)
        assert status is not None
        return (
            signed(self._paths.resolve(status), len(status)) if isinstance(status, list) else status
        )

    def _expect(self, what: str, result: Bits, expected: Bits) -> None:
        if result != expected:
            raise _Wrong(f"{what} is not that of the specification", self._cause(result, expected))

    def _cause(self, these: Sequence[int], those: Sequence[int]) -> int:
        """When they differ; or if that is for the cipher's outputs, when its two inputs do."""
        difference = next(filter(None, map(self._paths.diagrams.xor, these, those)), 1)
        support = self._paths.diagrams.support(difference)
        blocks = [block for (_, block), bits in self._outputs.items() if support.intersection(bits)]
        return self._cause(*blocks) if len(blocks) == 2 else difference

    def _kernel(self, work: str, *words: Bits | int) -> None:
        parameters = self.machine.image.api.functions[self.cipher.function(work)].parameters
        given = {p.name: self._paths.resolve(w) for p, w in zip(parameters, words, strict=True)}
        call, buffers = self._checked(work, given)
        self._calls.add(call)
        # The contracts have the lowest bit first.
        inputs = {name: self._read(buffers[name])[::-1] for name in buffers.keys() - {"k", "out"}}
        for name, bits in self._contract(call, inputs).items():
            if name in buffers:
                self._write(buffers[name], bits[::-1])

    def _checked(self, work: str, given: dict[str, int]) -> tuple[Call, dict[str, Buffer]]:
        """The call whose proof covers these arguments, and the buffers among them."""
        block, word = self.block_bytes, self.machine.isa.pointer_bytes
        length = given.get("len", block * given.get("blocks", 1))
        aligned = {"k": self.key.size, "state": block, "lanes": 3 * block, "chain": 24}
        sizes = aligned | {"in": length, "out": length, "counter": block}
        if work == "backend_cofb" and not given["out"]:
            del sizes["out"]
        # An AVR's pointers lack the bit that tells data from code.
        space = self.key.address >> 8 * word << 8 * word
        at = {name: Buffer(space + given[name], sizes[name]) for name in sizes if name in given}
        in_place, ram = at.get("out") == at["in"], self.machine.usable_ram
        apart = [buffer for name, buffer in at.items() if name != "out" or not in_place]
        modulus = word if self.machine.isa.can_be_unaligned else 1
        offsets = Counter({name: buffer.address % modulus for name, buffer in at.items()})
        if (
            at["k"] != self.key
            or given.get("is_ciphertext", 0) > 1
            or any(offsets[name] for name in aligned)
            or not all(ram.start <= buffer.address < buffer.end <= ram.stop for buffer in apart)
            or any(a.address < b.end and b.address < a.end for a, b in combinations(apart, 2))
        ):
            raise Unproved(f"the arguments of {work} break its contract")
        call = Call(work, length, offsets["out"], offsets["in"], in_place, offsets["counter"])
        if work == "backend_cofb":
            call = replace(call, triplings=given["triplings"], has_out="out" in at)
            call = replace(call, is_ciphertext=bool(given["is_ciphertext"]))
        return call, at

    def _contract(self, call: Call, inputs: dict[str, Bits]) -> dict[str, Bits]:
        g, data = self._paths.diagrams, inputs["in"]
        direction = "decrypt" if "decrypt" in call.work else "encrypt"

        def crypt(block: Bits) -> Bits:
            return self._crypt(direction, block[::-1])[::-1]

        match call.work:
            case "backend_ctr":
                counter = inputs["counter"]
                if wraps := self.modes.wraps(counter[::-1], contracts.COUNTER_BITS, len(data)):
                    raise _Wrong("a kernel's counter wraps", wraps)
                return {"out": contracts.ctr(g, crypt, counter, data)}
            case "backend_mac":
                return {"state": contracts.mac(g, crypt, inputs["state"], data)}
            case "backend_seal":
                lanes, out = contracts.seal(g, crypt, inputs["lanes"], data)
                return {"lanes": lanes, "out": out}
            case "backend_cofb":
                options = call.triplings, call.is_ciphertext
                chain, out = contracts.cofb(g, crypt, inputs["chain"], data, *options)
                return {"chain": chain, "out": out}
        return {"out": contracts.ecb(crypt, data, 8 * self.block_bytes)}


class GlueProver:
    def __init__(self, machine: Machine, cipher: Cipher) -> None:
        self.machine, self.cipher, self.lifter = machine, cipher, Lifter(machine.image)
        self.met: dict[int, Instruction] = {}
        # What it has taken on trust.
        self.calls: set[Call] = set()

    def prove(self, scenario: Scenario) -> None:
        paths, outputs, draw = Paths(), _Outputs(), random.Random(0)

        def simulate(condition: int) -> None:
            values = paths.diagrams.example(condition, draw)
            given = {
                name: bytes_of([values.get(bit, draw.getrandbits(1)) for bit in reversed(bits)])
                for name, bits in paths.inputs.items()
            }
            scenario.play(Simulation(self.machine, self.cipher, given))

        def run() -> None:
            try:
                scenario.play(_Opaque(self, paths, outputs))
            except Unproved as error:
                # The real cipher may show the fault too.
                bit = error.bit if isinstance(error, _Wrong | SecretControl) else 1
                for side in bit, bit ^ 1:
                    if condition := paths.diagrams.and_(paths.path, side):
                        simulate(condition)
                raise
            simulate(paths.path)

        try:
            paths.explore(run)
        except Unproved as error:
            error.args = (f"{scenario.title}: {error}",)
            raise


def prove_glue(
    image: Image, cipher: Cipher, scenarios: Iterable[Scenario]
) -> tuple[set[int], set[Call]]:
    """Returns the addresses of the instructions that ran, and the calls that it took on trust."""
    with Machine(with_hidden_functions(image, cipher)) as machine:
        prover = GlueProver(machine, cipher)
        for scenario in scenarios:
            prover.prove(scenario)
        compare_forms(machine, prover.lifter, prover.met)
    return {line.address for each in prover.met.values() for line in each.lines}, prover.calls
