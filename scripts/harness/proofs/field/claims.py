"""What curve25519_backend.h promises of each routine, as claims to prove."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from ...api import parse_api
from ...curve25519.integers import P, from_bytes
from ...curve25519.layout import Layout, layout_of
from ...curve25519.steps import COMBS, DECLARATIONS
from ...primitive import Primitive
from ...targets import SHIPPED_PROFILES, Target
from ...tracing import Image, Machine, archive_image
from ..proof import Proof
from ..session import session_on
from ..verdicts import Unproved
from .arithmetic import Arithmetic
from .calls import PUBLIC, Calls, Rule
from .congruence import WRONG, is_zero
from .division_steps import Inversion
from .division_steps_avr import AvrInversion
from .encoding import prove_from_bytes, prove_to_bytes
from .expressions import Value
from .polynomials import Polynomial, weighted_sum

_PREFIX = "present_25519_"
_WITH_T, _AFFINE, _SUBTRACT = 1, 2, 4
# The counts that a power gives to square_times.
_SQUARINGS = 1, 2, 3, 7, 15, 31, 62, 125
_Values = list[Polynomial]


def _rules(layout: Layout) -> dict[str, Rule]:
    tight, loose = layout.tight, layout.loose
    return {
        "add": Rule(loose, (tight, tight), lambda a, b: [a + b]),
        "sub": Rule(loose, (tight, tight), lambda a, b: [a - b]),
        "scale_add": Rule(loose, (loose, tight), lambda a, b: [a * 121666 + b]),
        "mul": Rule(tight, (loose, loose), lambda a, b: [a * b]),
        "square": Rule(tight, (loose,), lambda a: [a * a]),
    }


def _by_rule(c: Calls, routine: str) -> None:
    rule = _rules(c.layout)[routine]
    c.expect(
        c.call_in_every_way(routine, *map(c.elements, rule.operands)), rule.result, rule.formula
    )


def _carry(c: Calls) -> None:
    c.expect(c.call("carry", c.elements(c.layout.loose)), c.layout.tight, lambda a: [a])


def _move_if(c: Calls) -> None:
    """It keeps to whichever bounds both elements have."""
    for bounds in {c.layout.tight, c.layout.loose}:
        c.begin()
        r, a, choice = c.elements(bounds), c.elements(bounds), c.secret(c.machine.isa.int_bytes, 2)
        c.expect(c.call("move_if", r, a, choice), bounds, lambda r, a, bit: [a if bit else r])
        c.expect(c.call("move_if", a, a, choice), bounds, lambda r, a, bit: [a])


def _square_times(c: Calls) -> None:
    """A longer call makes the very expressions that one squaring makes, over and over."""
    a = c.elements(c.layout.loose)
    once = c.call("square_times", c.room(), a, 1)
    c.expect(once, c.layout.tight, lambda a: [a * a], True)
    results: list[Value] = [*a]
    for count in range(1, max(_SQUARINGS) + 1):
        results = c.given(once, dict(zip(a, results, strict=True)))
        for r in (c.room(), a) if count in _SQUARINGS else ():
            got = c.call("square_times", r, a, count)
            if c.exponent(got) != 2**count if c.has_summaries else got != results:
                raise Unproved(WRONG)


def ladder_steps(count: int, *operands: Any) -> _Values:
    """Montgomery's formulas, for A = 486662."""
    x2, z2, x3, z3, x1, choices = operands
    for bit in reversed(range(count)):
        x, z = (x3, z3) if choices >> bit & 1 else (x2, z2)
        u, v, w = (x2 * x3 - z2 * z3) * 2, (x2 * z3 - z2 * x3) * 2, x * x - z * z
        x2, z2, x3, z3 = w * w, x * z * 4 * (x * x + x * z * 486662 + z * z), u * u, x1 * v * v
    return [x2, z2, x3, z3, x1]


def _ladder_steps(c: Calls) -> None:
    for count in 1, 2:
        c.begin()
        state, choices = c.elements(c.layout.tight, 5), c.secret(1, 256, 2**count)
        results = c.call("ladder_steps", state, [choices], count)
        c.expect(results, c.layout.tight, partial(ladder_steps, count), True)


def _point(how: int, e: Polynomial, f: Polynomial, g: Polynomial, h: Polynomial) -> _Values:
    """The point (e/g, h/f)."""
    return [e * f, g * h, f * g, e * h][: 3 + (how & _WITH_T)]


def point_double(how: int, x: Polynomial, y: Polynomial, z: Polynomial) -> _Values:
    return _point(how, x * y * 2, z * z * 2 + x * x - y * y, y * y - x * x, y * y + x * x)


def _point_double(c: Calls) -> None:
    for how in 0, _WITH_T:
        c.begin()
        results = c.call("point_double", c.elements(c.layout.tight, 3) + c.room(), how)
        c.expect(results, c.layout.tight, partial(point_double, how), True)


def point_add(how: int, *operands: Polynomial) -> _Values:
    x, y, z, t, plus, minus, t2d, *z2 = operands
    if how & _SUBTRACT:
        plus, minus, t2d = minus, plus, t2d * -1
    a, b, c, d = (y - x) * minus, (y + x) * plus, t * t2d, z if how & _AFFINE else z * z2[0]
    return _point(how, b - a, d - c, d + c, b + a)


def _point_add(c: Calls) -> None:
    for how in range(8):
        c.begin()
        p, q = c.elements(c.layout.tight, 4), c.elements(c.layout.loose, 3)
        q += c.room() if how & _AFFINE else c.elements(c.layout.loose)
        c.expect(c.call("point_add", p, q, how), c.layout.tight, partial(point_add, how), True)


def _entry(comb: bytes, index: int, negate: int) -> list[int]:
    plus, minus, t2d = (from_bytes(comb[96 * index + at :][:32]) for at in (0, 32, 64))
    return [minus, plus, -t2d] if negate else [plus, minus, t2d]


def _look_up(c: Calls) -> None:
    """Of every comb that the build has."""
    elf, entries = c.machine.image.elf, c.layout.comb_entries
    table = elf.symbols[COMBS]
    secrets = [c.secret(c.machine.isa.int_bytes, values) for values in (entries, 2)]
    for comb in range(table.address, table.address + table.size, 96 * entries):
        results = c.call("look_up", c.room(4), comb, *secrets)
        c.expect(results, c.layout.loose, partial(_entry, elf.read(comb, 96 * entries)))


def _add_product(c: Calls) -> None:
    """Exactly, and not modulo p. The digits are bytes on AVR, and otherwise words."""
    size = c.layout.limb_bytes
    digit, places = (0, 256**size - 1), range(0, 257, 8 * size)
    total, a, [b] = (c.limbs((digit,) * count) for count in (32 // size, 32 // size, 1))
    results = c.call("add_product", total, a, b)
    for case in Arithmetic(c.inputs).cases(results):
        old, factor, new = (
            weighted_sum(map(case.exact, digits), places[: len(digits)])
            for digits in (total, a, results)
        )
        if not is_zero(case.known, old + factor * case.exact(b) - new):
            raise Unproved("the sum is wrong, or a dropped carry may be set")


def _power(c: Calls, routine: str, exponent: int) -> None:
    rules, name = _rules(c.layout), c.prefix + "square_times"
    kinds = _PREFIX, c.prefix
    c.trusted = {kind + each: rules[each] for kind in kinds for each in ("mul", "square")}
    c.trusted[name] = rules["square"]._replace(counts=_SQUARINGS)
    for is_in_place in {False, routine == "invert"}:
        c.begin()
        a = c.elements(c.layout.loose)
        if c.exponent(c.call(routine, a if is_in_place else c.room(), a)) != exponent:
            raise Unproved("the exponent is wrong")


def _invert(c: Calls) -> None:
    if _PREFIX + "root_power" in c.machine.image.labels:
        _power(c, "invert", P - 2)
    else:
        (AvrInversion if c.machine.target.backend == "avr" else Inversion)(c).prove()


def _clear_registers(c: Calls) -> None:
    """Of what a caller does not keep: the vectors, and the flags of `sel` or else the others."""
    run, reader = c.run_bare("clear_registers"), c.lifter.reader
    flags = [place for bit, place in reader.flags.items() if bit < 28] or reader.flags.values()
    # Restoring the low half of a vector clears the high one.
    kept, named = c.machine.isa.callee_saved, reader.registers.items()
    vectors = [p for name, p in named if name[0] == "d" and name.split(".")[0] not in kept]
    if not all(isinstance(run.read(place), int) for place in (*flags, *vectors)):
        raise Unproved("a register keeps what it held")


_CLAIMS: dict[str, Callable[[Calls], None]] = {
    **{
        name: partial(_by_rule, routine=name)
        for name in ("add", "sub", "scale_add", "mul", "square")
    },
    "carry": _carry,
    "move_if": _move_if,
    "square_times": _square_times,
    "ladder_steps": _ladder_steps,
    "point_double": _point_double,
    "point_add": _point_add,
    "look_up": _look_up,
    "add_product": _add_product,
    "root_power": partial(_power, routine="root_power", exponent=(P - 5) // 8),
    "invert": _invert,
    "clear_registers": _clear_registers,
}


_BYTES = {"from_bytes": prove_from_bytes, "to_bytes": prove_to_bytes}
# These call the routines that have rules.
_FORMULAS = "square_times", "point_double", "point_add", "ladder_steps", "invert"
_QUICK_TARGETS = "atmega328p", "cortex-m0plus", "cortex-m3", "cortex-m4", "cortex-a53"


def field_image(target: Target, profile: str, routine: str) -> Image:
    roots = [_PREFIX + routine] + [COMBS] * (routine == "look_up")
    digit = "uint8_t" if target.backend == "avr" else "uint32_t"
    others = f"int {_PREFIX}add_product(void *sum, void *a, {digit} b);"
    others += "".join(f"void {_PREFIX}{kind}root_power(void *r, void *a);" for kind in ("", PUBLIC))
    api = parse_api(DECLARATIONS + others)
    return archive_image(target, profile, roots, api)


def _layout(target: Target, profiles: tuple[str, ...], is_public: bool) -> Layout:
    first, *others = (layout_of(target, profile, is_public) for profile in profiles)
    if any(replace(other, comb_entries=first.comb_entries) != first for other in others):
        raise Unproved("the profiles differ in their limbs")
    return first


def prove_field(
    image: Image, routine: str, profiles: tuple[str, ...] = SHIPPED_PROFILES
) -> set[int]:
    """Returns the addresses of the instructions that ran."""
    name = routine.removeprefix(PUBLIC)
    layout = _layout(image.target, profiles, name != routine)
    if name in _BYTES:
        with session_on(image) as session:
            return _BYTES[name](session, layout, _PREFIX + routine)
    with Machine(image) as machine:
        calls = Calls(machine, layout, _PREFIX + routine.removesuffix(name))
        if name in _FORMULAS:
            rules = product(("", PUBLIC) if name != routine else ("",), _rules(layout).items())
            calls.trusted = {_PREFIX + kind + each: rule for kind, (each, rule) in rules}
        _CLAIMS[name](calls)
    return calls.ran


def routines_of(target: Target) -> list[str]:
    is_m3, lacking = target.name == "cortex-m3", set[str]()
    if target.backend != "aarch64":
        lacking |= {"carry"}
    if is_m3 or target.backend in ("avr", "armv6m"):
        lacking |= {"clear_registers"}
    # There it is the C of the scalars.
    if is_m3 or target.backend == "armv6m":
        lacking |= {"add_product"}
    twice = "mul", "square", "square_times", "root_power", "point_double", "point_add"
    public = [PUBLIC + routine for routine in twice]
    return [r for r in (*_CLAIMS, *_BYTES) if r not in lacking] + public * is_m3


def proofs(target: Target, primitive: Primitive) -> Iterator[Proof]:
    for routine in routines_of(target) if primitive.name == "curve25519" else ():
        link = partial(field_image, target, routine=routine)
        # Each profile has its own combs.
        for profiles in list(zip(SHIPPED_PROFILES)) if routine == "look_up" else [SHIPPED_PROFILES]:
            prove = partial(prove_field, routine=routine, profiles=profiles)
            is_quick = target.name in _QUICK_TARGETS and profiles[0] == "fast"
            yield Proof(f"field {routine}", link, prove, profiles, is_quick and routine != "invert")
