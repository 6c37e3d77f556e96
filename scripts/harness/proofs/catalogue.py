"""Every proof of a target."""

from collections.abc import Iterator

from ..primitive import Primitive
from ..targets import Target
from . import bitband, ciphers, ctr_tables, field, layers, masked, memory, modes, sha512
from .lifting import LANGUAGES
from .proof import Proof

_SUBJECTS = (
    ciphers.proofs,
    ctr_tables.proofs,
    layers.proofs,
    bitband.proofs,
    modes.proofs,
    memory.proofs,
    field.proofs,
    masked.proofs,
    sha512.proofs,
)


def proofs_of(target: Target, primitive: Primitive) -> Iterator[Proof]:
    if target.backend in LANGUAGES:
        for subject in _SUBJECTS:
            yield from subject(target, primitive)
