"""Calls of the field's routines on unknown limbs, and the verdict on what they give."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

from ..api import Parameter
from ..curve25519.integers import P
from ..curve25519.layout import Bounds, Layout
from ..memory import Arena, Argument, Buffer
from ..tracing import Machine
from .arithmetic import Arithmetic
from .congruence import WRONG, Elements, is_zero
from .expressions import Expressions, Node, Value, behind
from .forms import compare_forms
from .lifting import Lifter
from .polynomials import Polynomial, polynomial, variable, weighted_sum
from .running import Run
from .verdicts import Unproved

PUBLIC = "public_"
# Takes the value of each unknown element, and then of each secret.
Formula = Callable[..., Sequence[Polynomial | int]]


class Rule(NamedTuple):
    """What a routine of the form f(r, a) or f(r, a, b) promises."""

    result: Bounds
    operands: tuple[Bounds, ...]
    formula: Formula


class _Summary(NamedTuple):
    """A call that was taken at its word."""

    rule: Rule
    result: list[Node]
    operands: list[list[Value]]


class Calls:
    def __init__(self, machine: Machine, layout: Layout, prefix: str) -> None:
        self.machine, self.layout, self.prefix = machine, layout, prefix
        self.ran: set[int] = set()
        # By symbol, the routines that other proofs cover, and that do not run here.
        self.trusted: dict[str, Rule] = {}
        self.inputs: dict[Node, tuple[int, int]] = {}
        self.lifter, self._domain = Lifter(machine.image), Expressions()
        self._elements: list[list[Node]] = []
        # With how many values each has, and how many of those the formula tells apart.
        self._secrets: dict[Node, tuple[int, int]] = {}
        self._summaries: list[_Summary] = []
        self._is_compared = False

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
        return [self._domain.unknown(8 * size, size) for _ in self.layout.places * count]

    def secret(self, size: int, values: int, meanings: int = 0) -> Node:
        """A number below `values`. The formula gets it modulo `meanings`."""
        node = self._domain.unknown(8 * size, size)
        self._secrets[node] = values, meanings or values
        return node

    def call(self, routine: str, *arguments: list[Node] | Value) -> list[Value]:
        """A list is a buffer, and the same list the same buffer. Returns what the first then holds,
        and after that any digit that is returned. Only that and the stack may change."""
        machine, name, arena = self.machine, self.prefix + routine, Arena(self.machine.free_ram)
        run, places = Run(machine, self.lifter, self._domain), dict[Node, Buffer]()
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
        digit = [] if status is None else [self._domain.piece(status, 0, self.layout.limb_bytes)]
        return [*results.values(), *digit]

    def run_bare(self, routine: str) -> Run[Node]:
        """Without arguments. What it leaves to other routines does not count as run."""
        run, name = Run(self.machine, self.lifter, self._domain), self.prefix + routine
        run.checks_convention = True
        run.call(name)
        self._note(run)
        self.ran &= {line.address for line in self.machine.image.lines if line.label == name}
        return run

    def require_initialised(self, results: list[Value]) -> None:
        taken = [limb for each in self._summaries for a in each.operands for limb in a]
        if any(not node.inputs and node not in self.inputs for node in behind(results + taken)):
            raise Unproved("the result depends on uninitialised state")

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
            same = self._given(results, dict(zip(a, b, strict=True)))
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
        for rule, result, given in self._summaries:
            values = map(elements.value, map(total, given, rule.operands))
            elements.give(total(result), polynomial(rule.formula(*values)[0]) % P)
        return elements

    def _given(self, values: Sequence[Value], given: dict[Node, Value]) -> list[Value]:
        new = self._domain.replaced(behind(values), given)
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
            known = self._domain.replaced(masks, dict(zip(self._secrets, choice, strict=True)))
            meant = tuple(c % m for c, (_, m) in zip(choice, self._secrets.values(), strict=True))
            if (key := (*meant, *map(known.get, used))) not in seen:
                seen.add(key)
                new = self._domain.replaced(others, {node: known[node] for node in used})
                yield [new.get(value, value) for value in values], meant

    def _is_restored(self, value: Value, old: Value) -> bool:
        """An AVR's zero register may be left with the high byte of a small product."""
        if value == old or not isinstance(old, int):
            return value == old
        cases = Arithmetic(self.inputs).cases([value])
        return all(case.known.is_within(case.exact(value), old, old) for case in cases)

    def _take_at_its_word(self, run: Run[Node], symbol: str, rule: Rule) -> None:
        size, whole = self.layout.limb_bytes, self.layout.size

        def places(address: int) -> list[Buffer]:
            return [Buffer(at, size) for at in range(address, address + whole, size)]

        def summarise(*pointers: Value) -> None:
            known = [self._data_address(each) for each in pointers if isinstance(each, int)]
            is_overlapped = any(0 < abs(a - b) < whole for a in known for b in known)
            if len(known) < len(pointers) or is_overlapped or any(a % size for a in known):
                raise Unproved(f"{symbol} is called with pointers that it was not proved for")
            operands = [list(map(run.read, places(address))) for address in known[1:]]
            self._summaries.append(_Summary(rule, self.limbs(rule.result), operands))
            for place, limb in zip(places(known[0]), self._summaries[-1].result, strict=True):
                run.write(place, limb)

        if symbol in (symbols := self.machine.image.elf.symbols):
            parameters = [Parameter("", "void *")] * (1 + len(rule.operands))
            run.replace(symbols[symbol].address, parameters, summarise)

    def _data_address(self, pointer: int) -> int:
        """The tracing machine has an AVR's RAM above its flash."""
        return pointer | self.machine.usable_ram.start & -1 << 8 * self.machine.isa.pointer_bytes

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
        for mine, theirs in zip(self._given([*results.values()], given), actual, strict=True):
            if isinstance(mine, int) and mine != theirs:
                raise Unproved("the prover and the simulator give different results")
