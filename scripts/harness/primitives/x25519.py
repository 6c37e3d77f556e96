"""X25519."""

from collections.abc import Iterator
from dataclasses import dataclass

from .. import oracle
from ..bench.records import Record
from ..bench.suite import Recorder
from ..device import Device
from ..measurement import Measurement
from ..memory import Argument
from ..primitive import Primitive
from ..scenes.x25519 import PEER, SCENES
from ..tools import HarnessError
from ..workloads import seeded_bytes
from .curve25519 import QUICK_BUILDS, price_a_part_only_if_fast

_SECRET = seeded_bytes(32)


@dataclass
class X25519Workloads:
    device: Device
    name: str = "x25519"
    key_bytes: None = None

    def shared(self) -> Measurement:
        return self._call("present_x25519", oracle.x25519(_SECRET, PEER), self.device.put(PEER))

    def public_key(self) -> Measurement:
        return self._call("present_x25519_public_key", oracle.x25519(_SECRET))

    def _call(self, function: str, expected: bytes, *peer: Argument) -> Measurement:
        device = self.device
        out = device.allocate(32)
        if device.call(function, out, device.put(_SECRET), *peer) or device.read(out) != expected:
            raise HarnessError(f"{device.target.name}: {function} differs from the reference")
        return device.last_measurement


def _benchmark(work: X25519Workloads, profile: str) -> Iterator[Record]:
    price_a_part_only_if_fast(work.device, profile)
    record = Recorder(work, profile)
    yield record("x25519", 0, [work.shared()], ["present_x25519"])
    if profile == "fast":
        yield record("x25519_public_key", 0, [work.public_key()], ["present_x25519_public_key"])


PRIMITIVE = Primitive(
    name="x25519",
    title="X25519",
    folder="curve25519",
    scenes=SCENES,
    workloads={"x25519": X25519Workloads},
    benchmark=_benchmark,
    # The portable C would take minutes. The field's table has it.
    has_baseline=False,
    work_titles={"x25519": "Shared secret", "x25519_public_key": "Public key"},
    stack_bytes=lambda target: 1000 if target.board == "avr" else 2048,
    quick_builds=QUICK_BUILDS,
)
