"""Cortex-M cycles at zero wait states. docs/benchmark-method.md has the rules and their sources.

No rule prices an unaligned access: the library makes none, and the test firmware traps them.
An instruction in an IT block is priced as if its condition held, branches apart.
"""

import re
from collections.abc import Hashable, Sequence
from typing import ClassVar, NamedTuple

from ..decoding import Instruction
from .model import names, unpriced

_COMPARES = names("cmp cmn tst teq nop")
_FLAG_SETTING = names("adc add and asr bic eor lsl lsr mov mul mvn orn orr ror rrx rsb sbc sub")
_ALU = (
    _FLAG_SETTING
    | {name + "s" for name in _FLAG_SETTING}
    | names("addw subw adr movw movt bfc bfi sbfx ubfx clz rbit rev rev16 revsh")
    | names(
        "sxtb sxth uxtb uxth uxtab uxtah uxtb16 pkhbt pkhtb sel uadd8 usub8 ssub8 uadd16 usub16"
    )
)
_LOADS = names("ldr ldrb ldrh ldrsb ldrsh")
_STORES = names("str strb strh")
_MULTIPLE = names("ldm ldmdb stm stmdb push pop ldrd strd")
_DIRECT_BRANCHES = names("b bl cbz cbnz")
_BRANCHES = _DIRECT_BRANCHES | names("bx blx")


def _registers(text: str) -> list[str]:
    return re.findall(r"\b(?:r\d+|sp|lr|pc)\b", text)


def _transferred(instruction: Instruction) -> list[str]:
    if instruction.name in ("ldrd", "strd"):
        return list(instruction.operands[:2])
    return _registers(instruction.operands[-1])


def _address_registers(instruction: Instruction) -> list[str]:
    if instruction.name in ("push", "pop"):
        return ["sp"]
    bracketed = [operand for operand in instruction.operands if operand.startswith("[")]
    return _registers(bracketed[0] if bracketed else instruction.operands[0])


def _is_one_cycle(instruction: Instruction) -> bool:
    name = instruction.name
    return name in _ALU or name in _COMPARES or bool(re.fullmatch("it[te]{0,3}", name))


def straddles(address: int, size: int) -> bool:
    """Whether an instruction lies in two words."""
    return size == 4 and address % 4 != 0


def _writes_pc(instruction: Instruction) -> bool:
    if instruction.name in _MULTIPLE:
        return "pc" in _transferred(instruction)
    return instruction.name in _ALU | _LOADS and instruction.operands[0] == "pc"


def _jumped(block: Sequence[Instruction], instruction: Instruction, next_address: int) -> bool:
    """Only a block's last instruction can branch."""
    if instruction is not block[-1] or not (
        instruction.name in _BRANCHES or _writes_pc(instruction)
    ):
        return False
    may_fall_through = instruction.is_conditional or instruction.name in ("cbz", "cbnz")
    return not may_fall_through or next_address != instruction.address + instruction.size


class CortexM0Plus:
    kind = "modelled"
    _refill = 1

    def price(
        self, state: None, block: Sequence[Instruction], next_address: int, next_size: int
    ) -> tuple[list[int], None]:
        return [self._cycles(each, _jumped(block, each, next_address)) for each in block], None

    def _cycles(self, instruction: Instruction, jumped: bool) -> int:
        name = instruction.name
        if name == "bl":
            return 2 + self._refill
        if instruction.size != 2 or name.startswith(("it", "cb")):
            raise unpriced(instruction)
        if _is_one_cycle(instruction) or name in _BRANCHES:
            return 1 + jumped * self._refill
        if name in _LOADS | _STORES:
            return 2
        if name in _MULTIPLE:
            return 1 + len(_transferred(instruction)) + jumped * self._refill
        raise unpriced(instruction)


class CortexM0(CortexM0Plus):
    """Its pipeline has a third stage."""

    _refill = 2


class _Previous(NamedTuple):
    """What the instructions just before left for the next one."""

    loaded: str | None = None
    computed: str | None = None
    updated_base: str | None = None
    is_storing: bool = False
    # The chain of loads so far has paid for one at a halfword address.
    chain_has_stalled: bool = False
    # 32-bit instructions in a row at halfword addresses, or _PAID once they have stalled.
    straddling: int = 0


_PAID = 4


def _updated_base(instruction: Instruction) -> str | None:
    """Of a single load or store that is pre-indexed or post-indexed."""
    operands = instruction.operands
    if instruction.name in _LOADS | _STORES and (len(operands) > 2 or operands[1].endswith("!")):
        return _address_registers(instruction)[0]
    return None


class CortexM3:
    kind = "modelled"
    # The bus turns a write to the bit-band alias into a read and a write. The read is assumed to
    # cost as much as a single load, and to overlap with nothing.
    alias_read_cycles = 2
    # TRM. The long ones finish early on small operands, and are priced at their slowest.
    _multiplies: ClassVar = {"mla": 2, "mls": 2, "umull": 5, "smull": 5, "umlal": 7, "smlal": 7}
    _stalls_on_straddling_runs = False

    def __init__(self) -> None:
        self._steps: dict[Hashable, tuple[int, _Previous]] = {}

    def price(
        self,
        state: _Previous | None,
        block: Sequence[Instruction],
        next_address: int,
        next_size: int,
    ) -> tuple[list[int], _Previous]:
        previous = state or _Previous()
        prices, steps = [], self._steps
        for instruction in block:
            key = instruction.form, instruction.address % 4, previous
            cycles, previous = steps.get(key) or steps.setdefault(
                key, self._step(instruction, previous)
            )
            if _jumped(block, instruction, next_address):
                cycles += 1 if instruction.name in _DIRECT_BRANCHES else 2
                cycles += straddles(next_address, next_size)
                previous = _Previous()
            prices.append(cycles)
        return prices, previous

    def _step(self, instruction: Instruction, previous: _Previous) -> tuple[int, _Previous]:
        name = instruction.name
        is_straddling = straddles(instruction.address, instruction.size)
        straddling = min(previous.straddling + 1, _PAID) if is_straddling else 0
        cycles = self._cycles_alone(instruction, previous)
        chain_has_stalled = previous.chain_has_stalled and name in _LOADS
        if name in _LOADS and self._can_follow(instruction, previous):
            # TRM, jnk0le: a 32-bit load at a halfword address may fail to pipeline. Compendium:
            # a run of them loses one cycle, not one each.
            if is_straddling and not chain_has_stalled:
                chain_has_stalled, straddling = True, _PAID
            else:
                cycles -= 1
        # Compendium: a run of three or more 32-bit instructions at halfword addresses loses one.
        cycles += self._stalls_on_straddling_runs and straddling == 3
        return cycles, _Previous(
            loaded=instruction.operands[0] if name in _LOADS else None,
            computed=instruction.operands[0] if name in _ALU else None,
            updated_base=_updated_base(instruction),
            is_storing=name in _STORES and len(_address_registers(instruction)) == 1,
            chain_has_stalled=chain_has_stalled,
            straddling=straddling,
        )

    def _cycles_alone(self, instruction: Instruction, previous: _Previous) -> int:
        """Without what a load saves behind another."""
        name = instruction.name
        if _is_one_cycle(instruction) or name in _BRANCHES:
            return 1
        if name in self._multiplies:
            return self._multiplies[name]
        if name not in _LOADS | _STORES | _MULTIPLE:
            raise unpriced(instruction)
        address = _address_registers(instruction)
        stall = int(previous.computed in address)
        if name in _STORES:
            return (2 if len(address) > 1 else 1) + stall
        # TRM, jnk0le: a store's second cycle does not overlap with a load.
        stall += previous.is_storing and name.startswith(("ld", "pop"))
        return (2 if name in _LOADS else 1 + len(_transferred(instruction))) + stall

    def _can_follow(self, load: Instruction, previous: _Previous) -> bool:
        """Whether it pipelines behind the instruction before."""
        if previous.loaded is None or previous.loaded in _address_registers(load):
            return False
        base = _updated_base(load)
        return base is None or self._pipelines_an_update(base, previous)

    def _pipelines_an_update(self, base: str, previous: _Previous) -> bool:
        """TRM, jnk0le: a load that updates its base can only be the first of a chain."""
        return False


class CortexM4(CortexM3):
    _multiplies: ClassVar = dict.fromkeys([*CortexM3._multiplies, "umaal"], 1)  # TRM
    _stalls_on_straddling_runs = True

    def _pipelines_an_update(self, base: str, previous: _Previous) -> bool:
        """jnk0le: the M4 keeps the M3's stall only for two updates of one base."""
        return base != previous.updated_base
