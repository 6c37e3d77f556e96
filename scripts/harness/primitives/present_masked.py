"""PRESENT in three shares."""

from collections.abc import Iterable
from functools import partial

from .. import oracle
from ..bench import suite
from ..bench.records import Record
from ..masked import MaskedCipher, MaskedWorkloads
from ..primitive import Primitive
from ..scenes import masked

MASKED80 = MaskedCipher("present80_masked", "present_masked", 10, 8, oracle.present)
MASKED128 = MaskedCipher("present128_masked", "present_masked", 16, 8, oracle.present)
_CIPHERS = (MASKED80, MASKED128)


def _benchmark(work: MaskedWorkloads, profile: str) -> Iterable[Record]:
    return suite.measure_masked(work, profile) if work.cipher is MASKED80 else ()


PRIMITIVE = Primitive(
    name="present_masked",
    title="Masked PRESENT",
    folder="present",
    scenes=masked.SCENES.of(*_CIPHERS),
    ciphers=_CIPHERS,
    workloads={cipher.name: partial(MaskedWorkloads, cipher=cipher) for cipher in _CIPHERS},
    # The portable C makes no claim about leakage.
    has_baseline=False,
    reuses_modes=True,
    benchmark=_benchmark,
)
