"""Fantomas in three shares."""

from functools import partial

from .. import oracle
from ..bench import suite
from ..masked import MaskedCipher, MaskedWorkloads
from ..primitive import Primitive
from ..scenes import masked

MASKED_FANTOMAS = MaskedCipher("fantomas_masked", "fantomas_masked", 16, 16, oracle.fantomas)

PRIMITIVE = Primitive(
    name="fantomas_masked",
    title="Masked Fantomas",
    folder="fantomas_masked",
    scenes=masked.SCENES.of(MASKED_FANTOMAS),
    ciphers=(MASKED_FANTOMAS,),
    workloads={MASKED_FANTOMAS.name: partial(MaskedWorkloads, cipher=MASKED_FANTOMAS)},
    benchmark=suite.measure_masked,
    # The portable C on AVR. Where RAM allows, an interrupt test nests two calls.
    stack_bytes=lambda target: 2048 if (target.ram or 0) >= 8192 else 1024,
    # The portable C makes no claim about leakage.
    has_baseline=False,
    reuses_modes=True,
)
