"""Proves the functions of present_bitband.h, and that they leave the scratch area zeroed."""

from collections.abc import Iterator

from ...memory import Arena, Argument
from ...primitive import Primitive
from ...targets import Target
from ...tracing import Machine
from ..logic.circuit import Bits
from ..proof import Proof
from .calls import Call
from .ciphers import Claim
from .specifications import PRESENT_PLACES, gift_places, moved
from .stage import Stage

_PLACES = {"present": PRESENT_PLACES, "gift64": gift_places(64)}
_SCRATCH_BYTES = 16


class _OnBitBand(Claim):
    @property
    def set_keys(self) -> list[str]:
        return [f"{cipher.name}_bitband_set_key" for cipher in self.key_sizes]

    def further_arguments(self, machine: Machine, arena: Arena, call: Call) -> dict[str, Argument]:
        return {"scratch": arena.take(_SCRATCH_BYTES, 4)}

    def public_contents(self, call: Call) -> dict[str, bytes]:
        return {}

    def specify(self, stage: Stage, call: Call) -> dict[str, Bits]:
        zeroed = {"scratch": [0] * 8 * _SCRATCH_BYTES}
        if self.work.endswith("_block"):
            return super().specify(stage, call) | zeroed
        permutation = moved(lambda state, backwards: state, _PLACES[self.cipher.prefix])
        return {"out": permutation(stage.unknown("in"), "unpermute" in self.work)} | zeroed


def proofs(target: Target, primitive: Primitive) -> Iterator[Proof]:
    if target.has_bit_band and primitive.name in _PLACES:
        for work in "encrypt_block", "decrypt_block", "permute", "unpermute":
            yield _OnBitBand(primitive.ciphers[0], f"bitband_{work}").proof(target)
