"""The ciphers from their definitions, as circuits. Their tables are those of ref/.

A block or a key is the bits of one big-endian number, from the lowest. The result of each layer is
a cut point, and the key schedule's layers come before those of the state.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce, singledispatch

from ..tools import ROOT
from .circuit import Bits, Circuit

# Takes the state, and whether to run backwards.
Layer = Callable[[Bits, bool], Bits]
_FIRST_STATE_LAYER = 100


def crypt(c: Circuit, cipher: str, key: Bits, block: Bits, backwards: bool) -> Bits:
    layers = SPECIFICATIONS[cipher](c, c.cut(key, 0))
    state = c.cut(block, _FIRST_STATE_LAYER)
    for number, layer in enumerate(layers[::-1] if backwards else layers, _FIRST_STATE_LAYER + 1):
        state = c.cut(layer(state, backwards), number)
    return state


def counter_mode(c: Circuit, cipher: str, key: Bits, counter: bytes, block: Bits) -> Bits:
    known = [int.from_bytes(counter) >> i & 1 for i in range(len(block))]
    stream = crypt(c, cipher, key, known, False)
    last = _FIRST_STATE_LAYER + len(SPECIFICATIONS[cipher](c, key)) + 1
    return c.cut(list(map(c.xor, stream, c.cut(block, 0))), last)


def _present(c: Circuit, key: Bits) -> list[Layer]:
    sboxes, counter_at = {80: (1, 15), 128: (2, 62)}[len(key)]
    substitute = substitution(c, _table("present_ref.c", "SBOX"))
    round_ = _moved(substitute, [16 * i % 63 for i in range(63)] + [63])
    layers = [_addition(c, key[-64:])]
    for number in range(1, 32):
        key = key[-61:] + key[:-61]
        key[-4 * sboxes :] = c.cut(substitute(key[-4 * sboxes :], False), number)
        for i in range(5):
            key[counter_at + i] ^= number >> i & 1
        layers += round_, _addition(c, key[-64:])
    return layers


def _gift(c: Circuit, key: Bits, bits: int, rounds: int) -> list[Layer]:
    places = [4 * (i // 16) + bits // 4 * ((3 * (i // 4) + i) % 4) + i % 4 for i in range(bits)]
    round_ = _moved(substitution(c, _table("gift_ref.h", "SBOX")), places)
    layers, constant = list[Layer](), [0] * 6
    for _ in range(rounds):
        constant = [constant[5] ^ constant[4] ^ 1, *constant[:5]]
        round_key = [0] * (bits - 1) + [1]
        round_key[3:24:4] = constant
        if bits == 64:
            round_key[0::4], round_key[1::4] = key[:16], key[16:32]
        else:
            round_key[1::4], round_key[2::4] = key[:32], key[64:96]
        layers += round_, _addition(c, round_key)
        key = key[32:] + key[12:16] + key[:12] + key[18:32] + key[16:18]
    return layers


def _fantomas(c: Circuit, key: Bits) -> list[Layer]:
    # Row r is bytes 2r and 2r + 1, little-endian.
    by_rows = [8 * (15 - i // 8) + i % 8 for i in range(128)]
    by_columns = [by_rows[16 * row + column] for column in range(16) for row in range(8)]
    images = [_table("fantomas_ref.c", name) for name in ("LBOX", "INVERSE_LBOX")]

    def multiply(rows: Bits, backwards: bool) -> Bits:
        result = list(rows)
        for j in range(16):
            result[j::16] = _sum(
                c, (rows[i::16] for i in range(16) if images[backwards][i] >> j & 1)
            )
        return result

    sbox = _in_order(substitution(c, _table("fantomas_ref.c", "SBOX")), by_columns)
    layers = [_addition(c, key)]
    for number in range(1, 13):
        constant = multiply([number >> i & 1 for i in range(128)], False)
        add_constant = _in_order(_addition(c, constant), by_rows)
        layers += add_constant, sbox, _in_order(multiply, by_rows), _addition(c, key)
    return layers


SPECIFICATIONS: dict[str, Callable[[Circuit, Bits], list[Layer]]] = {
    "present80": _present,
    "present128": _present,
    "gift64": lambda c, key: _gift(c, key, 64, 28),
    "gift128": lambda c, key: _gift(c, key, 128, 40),
    "fantomas": _fantomas,
}


def _addition(c: Circuit, key: Bits) -> Layer:
    return lambda state, backwards: list(map(c.xor, state, key))


def _gather(bits: Bits, places: Sequence[int]) -> Bits:
    return [bits[place] for place in places]


@cache
def _inverse(places: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(places.index, range(len(places))))


def _moved(layer: Layer, places: Sequence[int]) -> Layer:
    """After the layer, bit i goes to places[i]."""
    sources = _inverse(tuple(places))
    return lambda state, backwards: (
        layer(_gather(state, places), True) if backwards else _gather(layer(state, False), sources)
    )


def _in_order(layer: Layer, places: Sequence[int]) -> Layer:
    """The layer's bit i is places[i]."""
    sources = _inverse(tuple(places))
    return lambda state, backwards: _gather(layer(_gather(state, places), backwards), sources)


def _sum(c: Circuit, terms: Iterable[Bits]) -> Bits:
    return reduce(lambda these, those: list(map(c.xor, these, those)), terms)


@singledispatch
def substitution(c: Circuit, table: tuple[int, ...]) -> Layer:
    """Of each group of neighbouring bits. Another kind of circuit may register other gates."""
    width = len(table).bit_length() - 1

    def substitute(state: Bits, backwards: bool) -> Bits:
        sums, needed = _normal_form(_inverse(table) if backwards else table)
        # By its factors, each product in all groups.
        products = {0: [1] * (len(state) // width)}
        for factors in needed:
            top = factors.bit_length() - 1
            products[factors] = list(map(c.and_, state[top::width], products[factors ^ 1 << top]))
        result = list(state)
        for i, terms in enumerate(sums):
            result[i::width] = _sum(c, (products[term] for term in terms))
        return result

    return substitute


@cache
def _normal_form(table: tuple[int, ...]) -> tuple[list[list[int]], list[int]]:
    """Each output as a sum of products of inputs, by Moebius's transform; and in order, the
    products that build those up."""
    terms, width = list(table), len(table).bit_length() - 1
    for i in range(width):
        terms = [term ^ terms[x ^ 1 << i] if x >> i & 1 else term for x, term in enumerate(terms)]
    sums = [[x for x, term in enumerate(terms) if term >> i & 1] for i in range(width)]
    return sums, sorted({x % (2 << i) for each in sums for x in each for i in range(width)} - {0})


@cache
def _table(file: str, name: str) -> tuple[int, ...]:
    (entries,) = re.findall(
        rf" {name}\[\d+\] = \{{(.*?)\}}", (ROOT / "ref" / file).read_text(), re.S
    )
    return tuple(int(entry, 0) for entry in re.findall(r"\w+", entries))
