"""Proves the functions of present_kernels.h. Unpacking undoes packing, and a state is as large as
its blocks, so packing reaches every state."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from ...primitive import Primitive
from ...targets import Target
from ...tracing import Image, library_image
from ..logic.circuit import Bits, Circuit
from ..proof import Proof
from ..session import Session, session_on
from .contracts import ecb
from .specifications import in_order, present_sbox

_DIGITS = list(product(range(4), repeat=3))
_COLUMNS = [16 * row + column for column in range(16) for row in range(4)]
# By the name after present_layer_, on one block.
LAYERS: dict[str, Callable[[Circuit, Bits], Bits]] = {
    "p0": lambda _, block: [block[16 * c + 4 * b + a] for a, b, c in _DIGITS],
    "p1": lambda _, block: [block[16 * b + 4 * a + c] for a, b, c in _DIGITS],
    "sbox": lambda c, block: in_order(present_sbox(c), _COLUMNS)(block, False),
    "inverse_sbox": lambda c, block: in_order(present_sbox(c), _COLUMNS)(block, True),
}
_NAMES = *LAYERS, "add_round_key"
_FUNCTIONS = "present_state_pack", "present_state_unpack", *(f"present_layer_{n}" for n in _NAMES)


def _prove(session: Session, layer: str | None, offset: int) -> set[int]:
    session.restart()
    c, size = session.circuit, session.machine.sizeof["present_state"]
    inputs = {"input": (expected := session.unknown(size))}
    if layer == "add_round_key":
        inputs["round key"] = session.unknown(size)
        expected = list(map(c.xor, *inputs.values()))
    elif layer:
        expected = c.cut(ecb(partial(LAYERS[layer], c), expected, 64), 1)
    states = [session.struct("present_state") for _ in inputs]
    for state, (name, bits) in zip(states, inputs.items(), strict=True):
        session.call("present_state_pack", state, session.given(name, bits, offset))
    if layer:
        session.call(f"present_layer_{layer}", *states)
    session.call("present_state_unpack", out := session.arena.take(size, offset), states[0])
    return session.conclude({out: expected})


def prove_layers(image: Image) -> set[int]:
    cases = [*((None, offset) for offset in (0, 1, 2, 4)), *((name, 0) for name in _NAMES)]
    with session_on(image) as session:
        return {address for case in cases for address in _prove(session, *case)}


def proofs(target: Target, primitive: Primitive) -> Iterator[Proof]:
    if primitive.name == "present":
        link = partial(library_image, target, functions=_FUNCTIONS)
        yield Proof("present layers", link, prove_layers)
