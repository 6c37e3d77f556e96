"""The ciphers from their definitions, as circuits. Their tables are those of ref/.

A block or a key is the bits of one big-endian number, from the lowest. The result of each layer is
a cut point, and the key schedule's layers come before those of the state.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, reduce, singledispatch
from itertools import chain
from operator import xor

from ...tools import ROOT
from ..logic.circuit import Bits, Circuit

# Takes the state, and whether to run backwards.
Layer = Callable[[Bits, bool], Bits]
_ROUND_KEY_LAYER, _FIRST_STATE_LAYER = 99, 100
PRESENT_PLACES = [16 * i % 63 for i in range(63)] + [63]


class Keyed:
    """A cipher under one key; or PRESENT under one of two, of which `is_first` picks."""

    def __init__(self, c: Circuit, cipher: str, keys: Sequence[Bits], is_first: int = 1) -> None:
        self._circuit = c
        keys = [c.cut(key, 0) for key in keys]
        if len(keys) == 1:
            self._layers = SPECIFICATIONS[cipher](c, keys[0])
        else:
            pairs = zip(*(_present_round_keys(c, key) for key in keys), strict=True)
            chosen = [c.cut(c.choose(is_first, *pair), _ROUND_KEY_LAYER) for pair in pairs]
            self._layers = _present(c, chosen)
        self.restart()

    def restart(self) -> None:
        """Ends a chain."""
        self._first = self._last = _FIRST_STATE_LAYER

    def encrypt(self, block: Bits, layers: int | None = None) -> Bits:
        """Through the first so many layers, or all."""
        return self._through(self._layers[:layers], block, False)

    def decrypt(self, block: Bits) -> Bits:
        return self._through(self._layers[::-1], block, True)

    def chained(self, block: Bits) -> Bits:
        """Encrypts a block that may depend on the earlier ones."""
        self._first = self._last + 1
        return self.encrypt(block)

    def result(self, bits: Bits) -> Bits:
        """Makes cut points of what a mode derives from the blocks."""
        return self._circuit.cut(bits, self._last + 1)

    def _through(self, layers: list[Layer], block: Bits, backwards: bool) -> Bits:
        state = self._circuit.cut(block, self._first)
        for number, layer in enumerate(layers, self._first + 1):
            state = self._circuit.cut(layer(state, backwards), number)
        self._last = self._first + len(layers)
        return state


def crypt(c: Circuit, cipher: str, key: Bits, block: Bits, backwards: bool) -> Bits:
    keyed = Keyed(c, cipher, [key])
    return keyed.decrypt(block) if backwards else keyed.encrypt(block)


def present_sbox(c: Circuit) -> Layer:
    return substitution(c, _table("present_ref.c", "SBOX"))


def _present_round_keys(c: Circuit, key: Bits) -> list[Bits]:
    sboxes, counter_at = {80: (1, 15), 128: (2, 62)}[len(key)]
    substitute, round_keys = present_sbox(c), [key[-64:]]
    for number in range(1, 32):
        key = key[-61:] + key[:-61]
        key[-4 * sboxes :] = c.cut(substitute(key[-4 * sboxes :], False), number)
        for i in range(5):
            key[counter_at + i] ^= number >> i & 1
        round_keys.append(key[-64:])
    return round_keys


def _present(c: Circuit, round_keys: list[Bits]) -> list[Layer]:
    round_ = moved(present_sbox(c), PRESENT_PLACES)
    return [layer for key in round_keys for layer in (round_, _addition(c, key))][1:]


def gift_places(bits: int) -> list[int]:
    return [4 * (i // 16) + bits // 4 * ((3 * (i // 4) + i) % 4) + i % 4 for i in range(bits)]


def _gift(c: Circuit, key: Bits, bits: int, rounds: int) -> list[Layer]:
    round_ = moved(substitution(c, _table("gift_ref.h", "SBOX")), gift_places(bits))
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

    sbox = in_order(substitution(c, _table("fantomas_ref.c", "SBOX")), by_columns)
    layers = [_addition(c, key)]
    for number in range(1, 13):
        constant = multiply([number >> i & 1 for i in range(128)], False)
        add_constant = in_order(_addition(c, constant), by_rows)
        layers += add_constant, sbox, in_order(multiply, by_rows), _addition(c, key)
    return layers


SPECIFICATIONS: dict[str, Callable[[Circuit, Bits], list[Layer]]] = {
    "present80": lambda c, key: _present(c, _present_round_keys(c, key)),
    "present128": lambda c, key: _present(c, _present_round_keys(c, key)),
    "gift64": lambda c, key: _gift(c, key, 64, 28),
    "gift128": lambda c, key: _gift(c, key, 128, 40),
    "fantomas": _fantomas,
}


def _addition(c: Circuit, key: Bits) -> Layer:
    return lambda state, backwards: list(map(c.xor, state, key))


def _gather(bits: Bits, places: Sequence[int]) -> Bits:
    return list(map(bits.__getitem__, places))


@cache
def _inverse(places: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(places.index, range(len(places))))


def moved(layer: Layer, places: Sequence[int]) -> Layer:
    """After the layer, bit i goes to places[i]."""
    sources = _inverse(tuple(places))
    return lambda state, backwards: (
        layer(_gather(state, places), True) if backwards else _gather(layer(state, False), sources)
    )


def in_order(layer: Layer, places: Sequence[int]) -> Layer:
    """The layer's bit i is places[i]."""
    sources = _inverse(tuple(places))
    return lambda state, backwards: _gather(layer(_gather(state, places), backwards), sources)


def _sum(c: Circuit, terms: Iterable[Bits]) -> Bits:
    return reduce(lambda these, those: list(map(c.xor, these, those)), terms)


@singledispatch
def substitution(c: Circuit, table: tuple[int, ...]) -> Layer:
    """Of each group of neighbouring bits. Another kind of circuit may register other gates."""
    width = len(table).bit_length() - 1
    plans = _plan(table), _plan(_inverse(table))

    def substitute(state: Bits, backwards: bool) -> Bits:
        steps, outputs = plans[backwards]
        inputs = [state[i::width] for i in range(width)]
        # Each holds one function's bit of every group.
        values = [[bit] * len(inputs[0]) for bit in (0, 1)]
        for low, top, change in steps:
            product = inputs[top] if change == 1 else map(c.and_, inputs[top], values[change])
            values.append(list(map(c.xor, values[low], product) if low else product))
        return list(chain.from_iterable(zip(*(values[i] for i in outputs), strict=True)))

    return substitute


@cache
def _plan(table: tuple[int, ...]) -> tuple[list[tuple[int, int, int]], list[int]]:
    """A function of bits is its value where the top input is false, plus that input times the
    change that it makes. Returns such steps, numbered from 2, and those of the outputs."""
    steps: list[tuple[int, int, int]] = []

    @cache
    def number(values: tuple[int, ...]) -> int:
        if not (half := len(values) // 2):
            return values[0]
        low, change = number(values[:half]), number(tuple(map(xor, values[:half], values[half:])))
        if not change:
            return low
        steps.append((low, half.bit_length() - 1, change))
        return len(steps) + 1

    width = len(table).bit_length() - 1
    return steps, [number(tuple(entry >> i & 1 for entry in table)) for i in range(width)]


@cache
def _table(file: str, name: str) -> tuple[int, ...]:
    (entries,) = re.findall(
        rf" {name}\[\d+\] = \{{(.*?)\}}", (ROOT / "ref" / file).read_text(), re.S
    )
    return tuple(int(entry, 0) for entry in re.findall(r"\w+", entries))
