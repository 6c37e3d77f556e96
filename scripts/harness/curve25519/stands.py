"""Where the steps run: on a device, or in a scene of the checks."""

import random
from functools import partial

from ..building import hidden_symbols
from ..checks.cases import Case, numbered
from ..checks.scene import Entry, Scene
from ..device import Device
from ..memory import Argument, Buffer
from ..targets import Target
from .edges import EdgeOperands, edge_rounds
from .layout import Layout, layout_of
from .steps import Stand, Step, every_symbol


class DeviceStand(Stand):
    """Its operands are seeded."""

    def __init__(self, device: Device, step: Step, is_public: bool = False) -> None:
        self.device, self._step, self._symbol = device, step, step.symbol(is_public)
        self.layout = layout_of(device.target, device.monitor.profile, is_public)
        self.flash = device.elf if device.target.board == "avr" else None
        self.random = random.Random(0)

    def play(self, variant: int = 0) -> None:
        self.variant = variant
        with self.device.scratch():
            self._step.play(self)

    def draw(self, size: int) -> bytes:
        return self.random.randbytes(size)

    def put(self, data: bytes, misalignment: int) -> Buffer:
        return self.device.put(data, misalignment)

    def read(self, buffer: Buffer) -> bytes:
        return self.device.read(buffer)

    def run(self, *arguments: Argument) -> None:
        self.device.call(self._symbol, *arguments)


class _SceneStand(Stand):
    """Its operands are the scene's secrets, unless the function is for public data."""

    def __init__(self, scene: Scene, layout: Layout, has_flash_space: bool) -> None:
        self._scene, self.layout, self.variant = scene, layout, scene.case.number
        self.flash = scene.stage.elf if has_flash_space else None

    def draw(self, size: int) -> bytes:
        return self._scene.secret(size)

    def put(self, data: bytes, misalignment: int) -> Buffer:
        return self._scene.put(data, misalignment)

    def read(self, buffer: Buffer) -> bytes:
        return self._scene.stage.read(buffer)

    def run(self, *arguments: Argument) -> None:
        self._scene.check(*arguments)


class _EdgeSceneStand(EdgeOperands, _SceneStand):
    pass


def _play(
    stand: type[_SceneStand], step: Step, layout: Layout, target: Target, scene: Scene
) -> None:
    step.play(stand(scene, layout, target.board == "avr"))


def _cases(count: int, _: object) -> list[Case]:
    return numbered([Case(is_scout=number > 0) for number in range(count)])


def scenes(target: Target, profile: str, at_edges: bool = False) -> list[Entry]:
    """`at_edges` gives the operands of test_curve25519_steps.py, which are not secret."""
    stand = _EdgeSceneStand if at_edges else _SceneStand
    return [
        Entry(
            symbol,
            partial(_play, stand, step, layout_of(target, profile, is_public), target),
            partial(_cases, edge_rounds(target, profile, step) if at_edges else step.variants),
            has_secrets=not (is_public or at_edges),
            is_hidden=True,
        )
        for symbol, step, is_public in every_symbol()
        if symbol in hidden_symbols(target, profile)
    ]
