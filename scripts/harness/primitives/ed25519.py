"""Ed25519."""

from collections.abc import Iterator
from dataclasses import replace

from .. import oracle
from ..bench.records import Record
from ..bench.suite import Recorder
from ..device import Device
from ..measurement import Measurement
from ..memory import Argument
from ..primitive import Primitive
from ..scenes.ed25519 import SCENES
from ..tools import HarnessError
from ..workloads import seeded_bytes
from .curve25519 import QUICK_BUILDS, price_a_part_only_if_fast

_SEED, _MESSAGE = seeded_bytes(32), seeded_bytes(32, seed=1)


class Ed25519Workloads:
    """The message has 32 bytes."""

    name = "ed25519"

    def __init__(self, device: Device) -> None:
        self.device, self._key = device, device.new("present_ed25519_key")
        self.key_bytes = self._key.size
        self._set_key: Measurement | None = None

    def set_key(self) -> Measurement:
        if not self._set_key:
            with self.device.scratch():
                buffer = self.device.put(_SEED)
                self._set_key = self._call("set_key", self._key, buffer)
                self._call("public_key", self._key, buffer)
                self._check(self.device.read(buffer) == oracle.ed25519_public_key(_SEED))
        return self._set_key

    def sign(self) -> Measurement:
        self.set_key()
        with self.device.scratch():
            signature, message = self.device.allocate(64), self.device.put(_MESSAGE)
            cost = self._call("sign", self._key, signature, message, message.size)
            self._check(self.device.read(signature) == oracle.ed25519_sign(_SEED, _MESSAGE))
        return cost

    def verify(self) -> Measurement:
        """Its time varies by a few percent with the signature."""
        inputs = oracle.ed25519_public_key(_SEED), oracle.ed25519_sign(_SEED, _MESSAGE), _MESSAGE
        with self.device.scratch():
            return self._call("verify", *map(self.device.put, inputs), len(_MESSAGE))

    def _call(self, name: str, *arguments: Argument) -> Measurement:
        self._check(self.device.call(f"present_ed25519_{name}", *arguments) == 0)
        return self.device.last_measurement

    def _check(self, is_right: bool) -> None:
        if not is_right:
            raise HarnessError(f"{self.device.target.name}: Ed25519 differs from the reference")


def _benchmark(work: Ed25519Workloads, profile: str) -> Iterator[Record]:
    price_a_part_only_if_fast(work.device, profile)
    record = Recorder(work, profile)
    for name, size in ("set_key", 0), ("sign", 32), ("verify", 32):
        cost = getattr(work, name)()
        made = record(f"ed25519_{name}", size, [cost], [f"present_ed25519_{name}"])
        yield replace(made, key_bytes=None) if name == "verify" else made


PRIMITIVE = Primitive(
    name="ed25519",
    title="Ed25519",
    folder="curve25519",
    scenes=SCENES,
    workloads={"ed25519": Ed25519Workloads},
    benchmark=_benchmark,
    # The portable C would take minutes. The field's table has it.
    has_baseline=False,
    work_titles={"ed25519_set_key": "Key", "ed25519_sign": "Sign", "ed25519_verify": "Verify"},
    stack_bytes=lambda target: 1250 if target.board == "avr" else 3072,
    quick_builds=QUICK_BUILDS,
)
