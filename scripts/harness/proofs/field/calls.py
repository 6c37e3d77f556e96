"""Calls of the field's routines on unknown limbs, and the verdict on what they give."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from ...api import Parameter
from ...curve25519.integers import P
from ...curve25519.layout import Bounds, Layout
from ...memory import Arena, Argument, Buffer
from ...tracing import Machine
from ..interpreter.forms import compare_forms
from ..interpreter.running import Run
from ..lifting import Lifter, Place
from ..verdicts import Unproved
from .arithmetic import Arithmetic
from .congruence import WRONG, Elements, is_zero
from .expressions import Expressions, Node, Value, behind
from .integers import Integers
from .polynomials import Polynomial, polynomial, variable, weighted_sum

PUBLIC = "public_"
# Takes the value of each unknown element, and then of each secret.
Formula = Callable[..., Sequence[Polynomial | int]]


class Rule(NamedTuple):
    """What a routine of the form f(r, a) or f(r, a, b) promises."""

    result: Bounds
    operands: tuple[Bounds, ...]
    formula: Formula
    # What a last argument may be, which says how many times over.
    counts: tuple[int, ...] = ()


class _Summary(NamedTuple):
    """A call that was taken at its word."""

    rule: Rule
    result: list[Node]
    operands: list[list[Value]]
    times: int


class Calls:
    def __init__(self, machine: Machine, layout: Layout, prefix: str) -> None:
        self.machine, self.layout, self.prefix = machine, layout, prefix
        self.ran: set[int] = set()
        # By symbol, the routines that other proofs cover, and that do not run here.
        self.trusted: dict[str, Rule] = {}
        self.inputs: dict[Node, tuple[int, int]] = {}
        self.lifter, self.domain = Lifter(machine.image), Expressions()
        self._elements: list[list[Node]] = []
        # With how many values each has, and how many of those the formula tells apart.
        self._secrets: dict[Node, tuple[int, int]] = {}
        self._summaries: list[_Summary] = []
        self._is_compared = False

    @property
    def has_summaries(self) -> bool:
        return bool(self._summaries)

    def begin(self) -> None:
        """Forgets the operands."""
        for each in self.inputs, self._elements, self._secrets, self._summaries:
            each.clear()

    def limbs(self, bounds: Bounds) -> list[Node]:
        limbs = self.room()[: len(bounds)]
        self.inputs.update(zip(limbs, bounds, strict=True))
        return limbs

    def elements(self, bounds: Bounds, count: int = 1) -> list[Node]:
        """Side by side."""
        self._elements += [self.limbs(bounds) for _ in range(count)]
        return [limb for element in self._elements[-count:] for limb in element]

    def room(self, count: int = 1) -> list[Node]:
        size = self.layout.limb_bytes
        return [self.domain.unknown(8 * size, size) for _ in self.layout.places * count]

    def secret(self, size: int, values: int, meanings: int = 0) -> Node:
        """A number below `values`. The formula gets it modulo `meanings`."""
        node = self.domain.unknown(8 * size, size)
        self._secrets[node] = values, meanings or values
        return node

    def call(
        self,
        routine: str,
        *arguments: list[Node] | Value,
        on: Callable[[Run[Node]], None] | None = None,
    ) -> list[Value]:
        """A list is a buffer, and the same list the same buffer. Returns what the first then holds,
        and after that any digit that is returned. Only that and the stack may change."""
        machine, name, arena = self.machine, self.prefix + routine, Arena(self.machine.free_ram)
        run, places = Run(machine, self.lifter, self.domain), dict[Node, Buffer]()
        buffers = {id(each): each for each in arguments if isinstance(each, list)}
        for nodes in buffers.values():
            size = nodes[0].size
            buffer = arena.take(size * len(nodes), size % 8)
            places |= {node: buffer.part(size * i, size) for i, node in enumerate(nodes)}
        run.is_public, run.checks_convention = self.prefix.endswith(PUBLIC), True
        run.is_restored = self._is_restored
        for node, place in places.items():
            run.write(place, node)
        for symbol, rule in self.trusted.items():
            self._take_at_its_word(run, symbol, rule)
        if on:
            on(run)
        passed = [places[each[0]] if isinstance(each, list) else each for each in arguments]
        first, start = next(iter(buffers.values())), machine.usable_ram.start
        run.read_only = range(places[first[-1]].end, machine.free_ram.end)
        below = [Buffer(at, 1) for at in range(start, places[first[0]].address)]
        before = list(map(run.read, below))
        status = run.call(name, *passed)
        if list(map(run.read, below)) != before:
            raise Unproved("a store misses the result")
        self._note(run)

        results = {places[node]: run.read(places[node]) for node in first}
        if not self._summaries and not self._is_compared:
            self._is_compared = True
            self._compare_with_simulator(name, passed, places, results)
        digit = [] if status is None else [self.domain.piece(status, 0, self.layout.limb_bytes)]
        return [*results.values(), *digit]

    def places(self, pointer: Value, size: int, count: int) -> list[Buffer]:
        """Of an array."""
        if not isinstance(pointer, int) or pointer % size:
            raise Unproved("a pointer is unknown, or not aligned")
        # The tracing machine has an AVR's RAM above its flash.
        pointer |= self.machine.usable_ram.start & -1 << 8 * self.machine.isa.pointer_bytes
        return [Buffer(pointer + size * i, size) for i in range(count)]

    def fill(self, run: Run[Node], places: Sequence[Buffer | Place]) -> list[Node]:
        """With new unknown values."""
        fresh = [self.domain.unknown(8 * place.size, place.size) for place in places]
        for place, node in zip(places, fresh, strict=True):
            run.write(place, node)
        return fresh

    def run_bare(self, routine: str) -> Run[Node]:
        """Without arguments. What it leaves to other routines does not count as run."""
        run, name = Run(self.machine, self.lifter, self.domain), self.prefix + routine
        run.checks_convention = True
        run.call(name)
        self._note(run)
        self.ran &= {line.address for line in self.machine.image.lines if line.label == name}
        return run

    def call_in_every_way(self, routine: str, *arguments: list[Node] | Value) -> list[Value]:
        """The result has room of its own. It must be the same wherever elements coincide."""
        r, a, b = self.room(), arguments[0], arguments[-1]
        results = self.call(routine, r, *arguments)
        assert isinstance(a, list)
        ways = [((a, *arguments), results)]
        if isinstance(b, list) and b is not a:
            pairs = [(self.inputs[x], self.inputs[y]) for x, y in zip(a, b, strict=True)]
            if any(wide[0] > narrow[0] or wide[1] < narrow[1] for wide, narrow in pairs):
                raise Unproved("a tight element need not be loose")
            same = self.given(results, dict(zip(a, b, strict=True)))
            ways += [((b, a, b), results), ((r, b, b), same), ((b, b, b), same)]
        if any(self.call(routine, *way) != expected for way, expected in ways):
            raise Unproved("the result differs where elements coincide")
        return results

    def expect(
        self, results: list[Value], bounds: Bounds, formula: Formula, is_compound: bool = False
    ) -> None:
        """The formula gives the first elements of the results. Unless it is compound, it is written
        out in limbs."""
        zeros = [polynomial(0)] * len(self._elements) + [0] * len(self._secrets)
        count = len(bounds)
        got = [results[count * i :][:count] for i in range(len(formula(*zeros)))]
        taken = [operand for each in self._summaries for operand in each.operands]
        needed = [limb for element in got + taken for limb in element]
        for values, secrets in self._each_choice(needed):
            for case in Arithmetic(self.inputs).cases(values):
                total = partial(self._total, case, dict(zip(needed, values, strict=True)))
                operands, totals = list(map(total, self._elements)), [total(a, bounds) for a in got]
                if is_compound:
                    elements = self._followed(Elements(case.known), operands, total)
                    operands = list(map(variable, range(len(operands))))
                    totals = list(map(elements.value, totals))
                for a, b in zip(totals, formula(*operands, *secrets), strict=True):
                    if (a - b) % P if is_compound else not is_zero(case.known, a - b, P):
                        raise Unproved(WRONG)

    def exponent(self, results: list[Value]) -> int:
        """Of the only element, if the results come from it by trusted products alone."""
        [a], loose = self._elements, self.layout.loose
        powers: dict[tuple[Value, ...], int] = {tuple(a): 1}
        for rule, result, given, times in self._summaries:
            names = list(map(variable, range(len(given))))
            is_product = rule.formula(*names) == [names[0] * names[-1]]
            if not is_product or any(tuple(each) not in powers for each in given):
                raise Unproved("a call makes no power of the element")
            ends = (pair for each in given for pair in zip(each, loose, strict=True))
            if not all(low <= end <= high for x, (low, high) in ends for end in self._ends(x)):
                raise Unproved("a limb may be out of bounds")
            exponents = [powers[tuple(each)] for each in given]
            powers[tuple(result)] = sum(exponents) if given[1:] else exponents[0] << times
        if results == a or tuple(results) not in powers:
            raise Unproved("the result is no product")
        return powers[tuple(results)]

    def value(self, known: Integers, element: Sequence[Value]) -> Polynomial:
        """Modulo p, through the trusted calls. Any bytes must make a tight element."""
        for rule, result, given, _ in self._summaries:
            if result == element:
                return polynomial(rule.formula(*(self.value(known, a) for a in given))[0])
        return known.number(element)

    def _ends(self, limb: Value) -> tuple[int, int]:
        return (limb, limb) if isinstance(limb, int) else self.inputs[limb]

    def _note(self, run: Run[Node]) -> None:
        compare_forms(self.machine, self.lifter, run.met)
        self.ran |= {line.address for each in run.met.values() for line in each.lines}

    def _total(
        self, case: Arithmetic, new: dict[Value, Value], limbs: Sequence[Value], bounds: Bounds = ()
    ) -> Polynomial:
        exact = [case.exact(new.get(limb, limb)) for limb in limbs]
        if not all(case.known.is_within(a, *ends) for a, ends in zip(exact, bounds, strict=False)):
            raise Unproved("a limb may be out of bounds")
        return weighted_sum(exact, self.layout.places)

    def _followed(
        self, elements: Elements, operands: list[Polynomial], total: Callable[..., Polynomial]
    ) -> Elements:
        """Gives a variable to each operand, and its rule's value to each summary."""
        for number, limbs in enumerate(operands):
            elements.give(limbs, variable(number))
        for rule, result, given, _ in self._summaries:
            values = map(elements.value, map(total, given, rule.operands))
            elements.give(total(result), polynomial(rule.formula(*values)[0]) % P)
        return elements

    def given(self, values: Sequence[Value], given: dict[Node, Value]) -> list[Value]:
        new = self.domain.replaced(behind(values), given)
        return [new.get(value, value) for value in values]

    def _each_choice(self, values: list[Value]) -> Iterator[tuple[list[Value], tuple[int, ...]]]:
        """What they become for each value of the secrets, where that makes a difference."""
        if not self._secrets:
            yield values, ()
            return
        masks, others = dict.fromkeys(self._secrets), []
        for node in behind(values):
            if node.inputs and all(isinstance(a, int) or a in masks for a in node.inputs):
                masks[node] = None
            elif node not in masks:
                others.append(node)
        used = masks.keys() & {*values, *(a for node in others for a in node.inputs)}
        seen = set()
        for choice in product(*(range(count) for count, _ in self._secrets.values())):
            known = self.domain.replaced(masks, dict(zip(self._secrets, choice, strict=True)))
            meant = tuple(c % m for c, (_, m) in zip(choice, self._secrets.values(), strict=True))
            if (key := (*meant, *map(known.get, used))) not in seen:
                seen.add(key)
                new = self.domain.replaced(others, {node: known[node] for node in used})
                yield [new.get(value, value) for value in values], meant

    def _is_restored(self, value: Value, old: Value) -> bool:
        """An AVR's zero register may be left with the high byte of a small product."""
        if value == old or not isinstance(old, int):
            return value == old
        cases = Arithmetic(self.inputs).cases([value])
        return all(case.known.is_within(case.exact(value), old, old) for case in cases)

    def _take_at_its_word(self, run: Run[Node], symbol: str, rule: Rule) -> None:
        size, whole = self.layout.limb_bytes, self.layout.size
        places = partial(self.places, size=size, count=whole // size)

        def summarise(*arguments: Value) -> None:
            *pointers, times = arguments if rule.counts else (*arguments, 1)
            if not isinstance(times, int) or times not in (rule.counts or (1,)):
                raise Unproved(f"{symbol} is called with a count that it was not proved for")
            known = [places(each)[0].address for each in pointers]
            if any(0 < abs(a - b) < whole for a in known for b in known):
                raise Unproved(f"{symbol} is called on elements that overlap")
            operands = [list(map(run.read, places(address))) for address in known[1:]]
            self._summaries.append(_Summary(rule, self.limbs(rule.result), operands, times))
            for place, limb in zip(places(known[0]), self._summaries[-1].result, strict=True):
                run.write(place, limb)

        if symbol in (symbols := self.machine.image.elf.symbols):
            parameters = [Parameter("", "void *")] * (1 + len(rule.operands))
            parameters += [Parameter("", "unsigned")] * bool(rule.counts)
            run.replace(symbols[symbol].address, parameters, summarise)

    def _compare_with_simulator(
        self,
        name: str,
        arguments: Sequence[Buffer | Value],
        places: dict[Node, Buffer],
        results: dict[Buffer, Value],
    ) -> None:
        draw = random.Random(0)
        given: dict[Node, Value] = {}
        numbers = {node: draw.randint(*ends) for node, ends in self.inputs.items()}
        numbers |= {node: draw.randrange(count) for node, (count, _) in self._secrets.items()}
        given.update(numbers)
        with Machine(self.machine.image) as machine:
            for node in places.keys() & numbers:
                machine.write(places[node], numbers[node].to_bytes(node.size, "little"))
            passed: list[Argument] = [numbers[a] if isinstance(a, Node) else a for a in arguments]
            machine.call(name, *passed)
            actual = [int.from_bytes(machine.read(place), "little") for place in results]
        for mine, theirs in zip(self.given([*results.values()], given), actual, strict=True):
            if isinstance(mine, int) and mine != theirs:
                raise Unproved("the prover and the simulator give different results")


class Conversions:
    """Takes to_bytes and from_bytes at their word."""

    def __init__(self, c: Calls, run: Run[Node]) -> None:
        self._calls, self._run = c, run
        # By each element that was made from bytes.
        self.bytes_of: dict[tuple[Value, ...], list[Value]] = {}
        self._reduced: list[tuple[list[Value], list[Node]]] = []
        for name, callback in ("to_bytes", self._to_bytes), ("from_bytes", self._from_bytes):
            if symbol := c.machine.image.elf.symbols.get(c.prefix + name):
                run.replace(symbol.address, [Parameter("", "void *")] * 2, callback)

    def reduced(self, known: Integers) -> tuple[list[Value], Polynomial]:
        """The one element that became bytes, and their value, which is below p."""
        if len(self._reduced) != 1:
            raise Unproved("to_bytes is not called once")
        [(element, each)] = self._reduced
        for i, byte in enumerate(each):
            known.unknown(byte, 0, 127 if i == 31 else 255)
        return element, known.number(each)

    def _to_bytes(self, out: Value, a: Value) -> None:
        limbs, each = self._apart(a, out)
        self._reduced.append(([*map(self._run.read, limbs)], self._calls.fill(self._run, each)))

    def _from_bytes(self, r: Value, data: Value) -> None:
        limbs, each = self._apart(r, data)
        self.bytes_of[tuple(self._calls.fill(self._run, limbs))] = [*map(self._run.read, each)]

    def _apart(self, element: Value, data: Value) -> tuple[list[Buffer], list[Buffer]]:
        c = self._calls
        limbs = c.places(element, c.layout.limb_bytes, len(c.layout.places))
        each = c.places(data, 1, 32)
        if limbs[0].address < each[-1].end and each[0].address < limbs[-1].end:
            raise Unproved("an element overlaps its bytes")
        return limbs, each
