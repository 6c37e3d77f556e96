"""Every proof of a target."""

from collections.abc import Iterator

from ..primitive import Primitive
from ..targets import Target
from .field import claims as field
from .kernels import bitband, ciphers, ctr_tables, layers, memory
from .lifting import LANGUAGES
from .masked import claims as masked
from .modes import claims as modes
from .proof import Proof
from .sha512 import claims as sha512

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
