"""The circuit merges only what is equal."""

import random
from functools import reduce
from operator import and_, or_, xor

from harness.proofs.logic.circuit import Circuit

VARIABLES = 12
TRUE = 2**2**VARIABLES - 1


def test_gates_agree_with_truth_tables():
    """Long products are rarely true, so their signatures mislead."""
    draw, merges = random.Random(0), 0
    inputs = [sum((x >> i & 1) << x for x in range(2**VARIABLES)) for i in range(VARIABLES)]
    for _ in range(20):
        c = Circuit()
        rows = [(c.variable(), table) for table in inputs]
        products = [zip(*draw.sample(rows, 10), strict=True) for _ in range(4)]
        rows += [(reduce(c.and_, bits), reduce(and_, tables)) for bits, tables in products]
        tables, cut = dict(rows), {}
        for layer in range(300):
            (a, x), (b, y) = draw.choice(rows[-8:]), draw.choice(rows)
            a, x = draw.choice(((a, x), (a ^ 1, x ^ TRUE)))
            gate, operation = draw.choice(((c.and_, and_), (c.or_, or_), *[(c.xor, xor)] * 2))
            size, bit, table = c.size(), gate(a, b), operation(x, y)
            assert tables.setdefault(bit, table) == table
            assert tables.setdefault(bit ^ 1, table ^ TRUE) == table ^ TRUE
            if c.size() > size and table in cut and table not in (0, TRUE):
                merges += 1
                assert bit >> 1 < size
            if draw.getrandbits(1):
                cut[table] = c.cut([bit], layer // 10)
            rows.append((bit, table))
        for (a, x), (b, y) in zip(rows[::5], rows[1::5], strict=False):
            trial = c.differing_trial([a], [b])
            assert (trial is None) == (x == y)
            assert trial is None or (c.signature(a) ^ c.signature(b)) >> trial & 1
    assert merges > 100
