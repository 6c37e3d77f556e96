"""Expressions, their polynomials and the bounds of those agree with plain numbers."""

import random
from itertools import product
from math import prod

import pytest

from harness.curve25519.integers import P
from harness.proofs.field.arithmetic import Arithmetic
from harness.proofs.field.bounds import Variable
from harness.proofs.field.congruence import Elements, is_zero
from harness.proofs.field.expressions import Expressions, behind
from harness.proofs.field.polynomials import variable
from harness.proofs.field.quotients import Quotients
from harness.proofs.interpreter.numbers import calculate
from harness.proofs.verdicts import Unproved

EDGES = (0, 1, 2, 7, 38, 127, 128, 129, 254, 255)
INPUTS = 3


class Program:
    """Each word is an expression, its size, and its value in each trial."""

    def __init__(self, trials):
        self.domain, self.trials = Expressions(), trials
        self.inputs = [(self.domain.unknown(8, 1), 1, each) for each in zip(*trials, strict=True)]

    def __call__(self, name, *operands, size=1):
        width = next((each[1] for each in operands if isinstance(each, tuple)), 1)
        words = [(x, width, (x,) * len(self.trials)) if isinstance(x, int) else x for x in operands]
        values, sizes, columns = zip(*words, strict=True)
        rows = list(zip(*columns, strict=True))
        if name == "JOIN":
            numbers = [int.from_bytes(row, "little") for row in rows]
            return self.domain.join(values), len(values), numbers
        name = name if name in ("SUBPIECE", "BOOL_NEGATE") else f"INT_{name}"
        numbers = [calculate(name, row, sizes, size) for row in rows]
        if all(isinstance(value, int) for value in values):
            return numbers[0], size, numbers
        return self.domain.operate(name, values, sizes, size), size, numbers


def mask(op, a, b):
    return op("SUB", 0, op("LESS", a, b))


def wide(op, a, b):
    return op("MULT", op("ZEXT", a, size=2), op("ZEXT", b, size=2), size=2)


def with_carry(op, step, test, a, b, c):
    first = op(step, a, b)
    return [op(step, first, c), op("OR", op(test, a, b), op(test, first, c))]


def rough_carry(op, a, b, c):
    low = op("ADD", op("MULT", a, 3), op("RIGHT", b, 6))
    return [op("SRIGHT", op("SUB", op("RIGHT", low, 3), op("MULT", op("RIGHT", a, 3), 3)), 5)]


def round_again(op, a, b, c):
    """The carry out of two words comes back into the lower, which then has room."""
    low, high = op("ADD", a, 3), op("CARRY", b, op("CARRY", a, 3))
    return [op("ADD", low, op("MULT", high, 3))]


def small_sign(op, a, b, c):
    scaled = op("SUBPIECE", wide(op, op("SUB", op("LESS", a, b), op("LESS", b, c)), 38), 0)
    return [scaled, op("CARRY", scaled, scaled), op("SEXT", scaled, size=2)]


# One for each rule.
STEPS = {
    "sum": lambda op, a, b, c: [op("ADD", a, b), op("CARRY", a, b)],
    "dropped carry": lambda op, a, b, c: [op("ADD", op("SUB", a, b), c)],
    "difference": lambda op, a, b, c: [op("SUB", a, b), op("LESSEQUAL", b, a)],
    "three": lambda op, a, b, c: with_carry(op, "ADD", "CARRY", a, b, op("LESS", c, a)),
    "borrow": lambda op, a, b, c: with_carry(op, "SUB", "LESS", a, b, op("CARRY", c, a)),
    "negations": lambda op, a, b, c: [op("2COMP", a), op("NEGATE", b), op("SLESS", c, 0)],
    "product": lambda op, a, b, c: [op("SUBPIECE", wide(op, a, b), at) for at in (0, 1)],
    "square": lambda op, a, b, c: [op("ADD", op("MULT", a, a), op("AND", b, 3))],
    "multiples": lambda op, a, b, c: [op("MULT", a, 38), op("MULT", op("RIGHT", b, 1), 255)],
    "shifts": lambda op, a, b, c: [op("OR", op("LEFT", a, 3), op("RIGHT", b, 5))],
    "signed shift": lambda op, a, b, c: [op("SRIGHT", op("SUB", a, b), 3)],
    "fields": lambda op, a, b, c: [op("AND", op("RIGHT", a, 2), 0x16), op("OR", b, 0x81)],
    "top bit": lambda op, a, b, c: [op("XOR", op("ADD", a, c), op("AND", b, 128))],
    "flips": lambda op, a, b, c: [op("XOR", a, 255), op("XOR", c, mask(op, a, b))],
    "masks": lambda op, a, b, c: [op("AND", c, mask(op, a, b)), op("EQUAL", mask(op, b, c), 0)],
    "choice": lambda op, a, b, c: [op("XOR", a, op("AND", op("XOR", a, b), 255)), op("SUB", c, c)],
    "lanes": lambda op, a, b, c: [
        op("SUBPIECE", op(name, op("JOIN", a, b), second, size=2), at)
        for name, second in (("AND", 0x7F0F), ("ADD", op("JOIN", c, 0)), ("RIGHT", 3))
        for at in (0, 1)
    ],
    "rough carry": rough_carry,
    "round again": round_again,
    "small sign": small_sign,
}


def evaluate(a, values):
    return sum(f * prod(values[number] for number in m) for m, f in a.terms.items())


def check(op, words):
    """Each trial lies in a case, where polynomials give its values and no bound is broken."""
    nodes, uncovered = [word[0] for word in op.inputs], set(range(len(op.trials)))
    results = [word[0] for word in words]
    for trial in 0, len(op.trials) - 1:
        new = op.domain.replaced(behind(results), dict(zip(nodes, op.trials[trial], strict=True)))
        assert [new.get(value, value) for value in results] == [word[2][trial] for word in words]
    for case in Arithmetic(dict.fromkeys(nodes, (0, 255))).cases(results):
        exact, seen = [case.exact(value) for value in results], []
        for trial, inputs in enumerate(op.trials):
            values = list(inputs)
            for each in case.known.variables[INPUTS:]:
                values.append(evaluate(each.source, values) // each.divisor)
            pairs = zip(case.known.variables, values, strict=True)
            got = [evaluate(a, values) for a in exact]
            if all(v.low <= x <= v.high for v, x in pairs) and got == [w[2][trial] for w in words]:
                uncovered.discard(trial)
                seen.append(got)
        for a, column in zip(exact, zip(*seen, strict=True), strict=bool(seen)):
            assert not case.known.is_at_most(a, max(column) - 1)
            assert not case.known.is_at_most(a * -1, -min(column) - 1)
    assert not uncovered


@pytest.mark.parametrize("step", STEPS)
def test_rule(step):
    op = Program(list(product(EDGES, repeat=INPUTS)))
    check(op, STEPS[step](op, *op.inputs))


@pytest.mark.parametrize("count", [60, pytest.param(1500, marks=pytest.mark.long)])
def test_rules_together(count):
    draw, checked = random.Random(0), 0
    for _ in range(count):
        numbers = (*EDGES, *draw.sample(range(256), 6))
        op = Program([draw.choices(numbers, k=INPUTS) for _ in range(40)])
        words = list(op.inputs)
        for step in draw.choices(list(STEPS.values()), k=4):
            words += [word for word in step(op, *draw.choices(words[-5:], k=3)) if word[1] == 1]
        try:
            check(op, draw.sample(words, 4) + words[-2:])
            checked += 1
        except Unproved:
            pass
    assert checked > count // 2


@pytest.mark.parametrize(("step", "addend"), [(round_again, 3), (STEPS["square"], 1)])
def test_a_carry_that_cannot_be_set_gets_no_variable(step, addend):
    op = Program([(0, 0, 0)])
    [(result, _, _)] = step(op, *op.inputs)
    [case] = Arithmetic({word[0]: (0, 255) for word in op.inputs}).cases([result])
    operands = [case.exact(value) for value in result.inputs]
    assert is_zero(case.known, case.exact(result) - operands[0] - operands[1])
    assert not is_zero(case.known, case.exact(result) - operands[0] - operands[1] + addend)


def test_an_operation_without_a_rule_is_an_error():
    op = Program([(0, 0, 0)])
    with pytest.raises(Unproved, match="no rule"):
        check(op, [op("XOR", *op.inputs[:2])])


def test_products_of_limbs_become_products_of_elements():
    known = Quotients()
    limbs = [known.add(Variable(0, 255)) for _ in range(4)]
    a, b, x, y = limbs[0] + limbs[1] * 256, limbs[2] + limbs[3] * 256, variable(0), variable(1)
    elements = Elements(known)
    elements.give(a, x)
    elements.give(b, y)
    inner = known.named(a * b + a * a * 3 + 5)
    assert not (elements.value(inner * (a - b) + b) - (x * y + x * x * 3 + 5) * (x - y) - y) % P
    for wrong in a * b + limbs[1], a * limbs[2], a * b * a:
        with pytest.raises(Unproved, match="modulo p"):
            elements.value(wrong)
