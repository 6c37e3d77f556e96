"""Proves a routine of Curve25519's field, where an element is any eight 32-bit words."""

from collections.abc import Callable, Iterator
from functools import partial

from ..api import parse_api
from ..building import build_library
from ..memory import Arena, Buffer
from ..primitive import Primitive
from ..targets import Target
from ..tracing import Image, Machine, link_image
from .forms import compare_forms
from .lifting import Lifter
from .polynomials import Polynomial, Polynomials, polynomial
from .proof import Proof
from .running import Run
from .verdicts import Unproved

_P = 2**255 - 19
ROUTINES: dict[str, Callable[[Polynomial, Polynomial], Polynomial]] = {
    "mul": lambda a, b: a * b,
    "square": lambda a, b: a * a,
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "scale_add": lambda a, b: a * 121666 + b,
}
# By target. The others' products use Karatsuba's signs, for which polynomials.py has no rules.
COVERED = {
    "cortex-m0plus": ("add", "sub", "scale_add"),
    "cortex-m3": ("add", "sub", "scale_add"),
    "cortex-m4": tuple(ROUTINES),
}
# Which element the result and each operand is: every way in which they can coincide.
_SHARINGS = ((0, 1, 2), (0, 0, 1), (0, 1, 0), (0, 1, 1), (0, 0, 0))


def field_image(target: Target, profile: str, routine: str) -> Image:
    name, archive = f"present_25519_{routine}", build_library(target, profile)
    inputs = [f"-Wl,--gc-sections,--require-defined={name}", str(archive.with_name("libpresent.a"))]
    # A square ignores the third.
    return link_image(target, inputs, parse_api(f"void {name}(void *r, void *a, void *b);"))


def prove_field(image: Image, routine: str) -> set[int]:
    """Returns the addresses of the instructions that ran."""
    lifter = Lifter(image)
    with Machine(image) as machine:
        arena = Arena(machine.free_ram)
        elements = [arena.take(32) for _ in range(3)]
        for sharing in _SHARINGS:
            domain = Polynomials()
            run = Run(machine, lifter, domain)
            for element in elements:
                for at in range(0, 32, 4):
                    run.write(element.part(at, 4), domain.unknown(32, 4))
            r, a, b = (elements[index] for index in sharing)
            expected = ROUTINES[routine](_value(run, a.address), _value(run, b.address))
            run.call(f"present_25519_{routine}", r, a, b)
            compare_forms(machine, lifter, run.met)
            if any(factor % _P for factor in (_value(run, r.address) - expected).terms.values()):
                raise Unproved("the result is wrong modulo p, or a dropped carry may be set")
    return {line.address for address in run.met for line in lifter.lift(address).lines}


def _value(run: Run[Polynomial], address: int) -> Polynomial:
    words = (polynomial(run.read(Buffer(address + 4 * i, 4))) * (1 << 32 * i) for i in range(8))
    return sum(words, polynomial(0))


def proofs(target: Target, primitive: Primitive) -> Iterator[Proof]:
    for routine in COVERED.get(target.name, ()) if primitive.name == "curve25519" else ():
        link = partial(field_image, target, routine=routine)
        yield Proof(f"field {routine}", link, partial(prove_field, routine=routine), is_quick=True)
