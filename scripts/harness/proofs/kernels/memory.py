"""Proves the backend's XOR, copy and wipe, on calls that cover their code."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from ...api import parse_api
from ...memory import Arena, Argument, Buffer
from ...primitive import Primitive
from ...targets import Target
from ...tracing import Image, Machine, Trace, archive_image
from ..proof import Proof
from ..session import Session
from .calls import Call, covering

_API = parse_api("""
void present_wipe(void *out, size_t len);
void present_backend_copy(void *out, void *a, size_t len);
void present_backend_xor(void *out, void *a, void *b, size_t len);
""")
_FUNCTIONS = {"base": ["present_wipe"], "memory": ["present_backend_copy", "present_backend_xor"]}
_LENGTHS = *range(1, 66), 127, 128, 129, 255, 256, 257, 300
# Of `out`, `a` and `b`.
_OFFSETS = *((i, i, 0) for i in range(5)), (1, 1, 1), (2, 0, 0), (0, 1, 0), (0, 0, 3), (7, 2, 5)


def _candidates(name: str) -> Iterator[Call]:
    """The counter's offset stands for that of `b`."""
    for length, (out, a, b) in product([0] * ("wipe" in name) + list(_LENGTHS), _OFFSETS):
        yield (call := Call(name, length, out, a, counter_offset=b))
        if out == a:
            yield replace(call, in_place=True)


def _buffers(arena: Arena, call: Call) -> dict[str, Buffer]:
    a, b = arena.take(call.length, call.in_offset), arena.take(call.length, call.counter_offset)
    return {"a": a, "b": b, "out": a if call.in_place else arena.take(call.length, call.out_offset)}


def _arguments(call: Call, buffers: dict[str, Buffer]) -> list[Argument]:
    return _API.functions[call.work].bind({**buffers, "len": call.length})


def prove_memory(image: Image, name: str) -> set[int]:
    with Machine(image) as machine:

        def trace(call: Call) -> list[Trace]:
            return [machine.call(name, *_arguments(call, _buffers(Arena(machine.free_ram), call)))]

        session, ran = Session(machine), set[int]()
        for call in covering(image, _candidates(name), 32, trace):
            session.restart()
            buffers = _buffers(session.arena, call)
            a, b = session.unknown(call.length), session.unknown(call.length)
            session.put("a", buffers["a"], a)
            session.put("b", buffers["b"], b)
            session.call(name, *_arguments(call, buffers))
            results = {"wipe": [0] * len(a), "copy": a, "xor": list(map(session.circuit.xor, a, b))}
            expected = {buffers["out"]: results[name.rpartition("_")[2]]}
            ran |= session.conclude(expected, writes_nothing_else=True)
    return ran


def _link(target: Target, name: str, profile: str) -> Image:
    return archive_image(target, profile, [name], _API)


def proofs(target: Target, primitive: Primitive) -> Iterator[Proof]:
    for name in _FUNCTIONS.get(primitive.name, ()):
        yield Proof(name, partial(_link, target, name), partial(prove_memory, name=name))
