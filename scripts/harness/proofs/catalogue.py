"""Every proof of a target."""

from collections.abc import Iterator

from ..primitive import Primitive
from ..targets import Target
from . import ciphers, field
from .lifting import LANGUAGES
from .proof import Proof

_SUBJECTS = (
    ciphers.proofs,
    field.proofs,
)


def proofs_of(target: Target, primitive: Primitive) -> Iterator[Proof]:
    if target.backend in LANGUAGES:
        for subject in _SUBJECTS:
            yield from subject(target, primitive)
