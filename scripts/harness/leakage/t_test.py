"""Fixed-versus-random Welch t-tests on noiseless simulated traces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from ..tools import HarnessError
from .observation import CAUTIOUS, ZERO, Observer, Sightings
from .replay import Replay
from .subject import Masks, Secret, Subject

# The chance that a test of code which does not leak crosses its threshold at some point.
FALSE_ALARM_RATE = 1e-5
_RUNS_AT_ONCE = 5000
# Of each class. So many give the variance of a product to within 3%, and the rest only its mean.
_RUNS_FOR_VARIANCE = 10_000
# Of a product, as a part of what it has if its factors are independent. A sample that shows one bit
# has a constant square, and without a floor its t would be noise over next to nothing.
_LEAST_VARIANCE = 0.01

Words = NDArray[np.unsignedinteger]
Samples = NDArray[np.uint8]
Floats = NDArray[np.floating]


@dataclass(frozen=True)
class Outcome:
    """One test. For pairs, `t` has the largest |t| of the pairs that each sample is in."""

    t: Floats
    points: int

    @property
    def threshold(self) -> float:
        """Bonferroni's correction for the number of points."""
        return -NormalDist().inv_cdf(FALSE_ALARM_RATE / self.points / 2)

    @property
    def peak(self) -> float:
        return float(self.t.max())

    @property
    def leaks(self) -> bool:
        return self.peak > self.threshold


@dataclass(frozen=True)
class Outcomes:
    traces: int
    values: Outcome
    transitions: Outcome
    pairs: Outcome


def all_masks(masks: Masks, _state_bytes: int) -> Masks:
    return masks


def no_masks(masks: Masks, _state_bytes: int) -> Masks:
    return Masks(np.zeros_like(masks.key), np.zeros_like(masks.pool))


def two_shares(masks: Masks, state_bytes: int) -> Masks:
    """The third share of the key and of the input is zero: a leak of the second order."""
    key, pool = masks.key.copy(), masks.pool.copy()
    key[1] = pool[state_bytes : 2 * state_bytes] = 0
    return Masks(key, pool)


def round_windows(subject: Subject) -> list[range]:
    """From the call's start through the first rounds; a middle round, in which one kernel call
    ends and the next begins; and the last round, up to the join. Of a key schedule, whose
    rounds are longer and all alike, only the first."""
    if not subject.is_ecb:
        return first_round(subject)
    layers = subject.sbox_layers()
    middle = (len(layers) + 1) // 2
    return [
        range(layers[subject.scheme.first_rounds].start),
        range(layers[middle - 1].stop, layers[middle + 1].start),
        range(layers[-2].stop, subject.masked_steps().stop),
    ]


def first_round(subject: Subject) -> list[range]:
    """Enough for a control. Unmasked code has no markers, and on NEON a long start."""
    if subject.is_masked:
        return [range(subject.sbox_layers()[1].start)]
    return [range(len(subject.trace.pcs) // 5)]


def t_tests(
    observer: Observer, traces: int, masking: Callable[[Masks, int], Masks] = all_masks
) -> Outcomes:
    """The block is zero in both classes, so that only what depends on the key can differ.

    The fixed class has a key of zero too. With PRESENT's round keys, that keeps every word of the
    state at zero, the weight that lies furthest from the random class's.
    """
    subject, rng = observer.subject, np.random.default_rng(2)

    def draw(is_random: bool, count: int) -> tuple[Secret, Masks]:
        secret = subject.random_secret(rng, count)
        key = secret.key if is_random else np.zeros_like(secret.key)
        masks = masking(subject.random_masks(rng, count), subject.state_bytes)
        return Secret(key, np.zeros_like(secret.blocks)), masks

    pilots = draw(False, 16), draw(True, 48)
    simulated = np.hstack([_simulate(observer, *pilot) for pilot in pilots])
    observe: Callable[[Secret, Masks], Words] = partial(_simulate, observer)
    if subject.machine.isa.has_operand_latches and subject.is_masked:
        observe = Replay(observer, *_one_run(*pilots[0], 0)).observe
        if not np.array_equal(observe(*pilots[1]), simulated[:, 16:]):
            raise HarnessError(f"the replay of {subject.function} differs from the simulator")

    seen = Sightings.joined(s for kind, s in observer.sightings.items() if kind not in CAUTIOUS)
    seen = _distinct(seen, simulated, observer.windows)
    bounds = np.searchsorted(seen.steps, [(each.start, each.stop) for each in observer.windows])
    classes = [_Moments([slice(*each) for each in bounds]) for _ in range(2)]
    for is_random, moments in enumerate(classes):
        for done in range(0, traces // 2, _RUNS_AT_ONCE):
            count = min(_RUNS_AT_ONCE, traces // 2 - done)
            moments.add(_samples(seen, observe(*draw(bool(is_random), count))))

    fixed, random = classes
    first = _welch(fixed.first_order(), random.first_order(), fixed.count)
    second = [
        _welch(fixed.second_order(i), random.second_order(i), fixed.count).max(axis=0)
        for i in range(len(bounds))
    ]
    is_value = seen.earlier == ZERO
    return Outcomes(
        traces,
        Outcome(first[is_value], int(is_value.sum())),
        Outcome(first[~is_value], int((~is_value).sum())),
        Outcome(np.concatenate(second), sum(len(t) * (len(t) + 1) // 2 for t in second)),
    )


def _one_run(secret: Secret, masks: Masks, run: int) -> tuple[Secret, Masks]:
    own_masks = Masks(masks.key[..., run], masks.pool[..., run])
    return Secret(secret.key[..., run], secret.blocks), own_masks


def _simulate(observer: Observer, secret: Secret, masks: Masks) -> Words:
    runs = [_one_run(secret, masks, run) for run in range(secret.key.shape[-1])]
    narrowest = np.min_scalar_type(2**observer.word_bits - 1)
    return np.ascontiguousarray(observer.observe(runs).T, narrowest)


def _samples(seen: Sightings, words: Words) -> Samples:
    """Hamming weights and Hamming distances: a row for each sighting, a column for each run."""
    samples = np.empty((len(seen.steps), words.shape[1]), np.uint8)
    for row, earlier, later in zip(samples, seen.earlier, seen.later, strict=True):
        np.bitwise_count(words[earlier] ^ words[later], out=row)
    return samples


def _distinct(seen: Sightings, words: Words, windows: Sequence[range]) -> Sightings:
    """In the order of time. Leaves out constants, such as addresses, and copies within a window."""
    samples = _samples(seen, words)
    window = np.searchsorted([each.stop for each in windows], seen.steps, side="right")
    keys = np.column_stack([samples, window.astype(np.uint8)])
    firsts = np.unique(keys.view(f"V{keys.shape[1]}"), return_index=True)[1]
    kept = firsts[(samples[firsts] != samples[firsts, :1]).any(axis=1)]
    return seen[kept[np.argsort(seen.steps[kept], kind="stable")]]


class _Moments:
    """Of one class. Matrix products give the sums over all pairs of samples in a window."""

    def __init__(self, windows: list[slice]) -> None:
        self.count, self._count_for_variance, self._windows = 0, 0, windows
        sizes = [window.stop - window.start for window in windows]
        self._sum, self._squares = np.zeros((2, sum(sizes)))
        self._centre = np.zeros(sum(sizes), np.float32)
        self._products = [np.zeros((2, size, size), np.float32) for size in sizes]

    def add(self, samples: Samples) -> None:
        if not self.count:
            self._centre = samples.mean(axis=1).astype(np.float32)
        self.count += samples.shape[1]
        centred = samples - self._centre[:, None]
        self._sum += centred.sum(axis=1)
        self._squares += np.vecdot(centred, centred)
        powers = [centred]
        if self._count_for_variance < _RUNS_FOR_VARIANCE:
            self._count_for_variance = self.count
            powers.append(centred * centred)
        for window, products in zip(self._windows, self._products, strict=True):
            for total, terms in zip(products, powers, strict=False):
                total += terms[window] @ terms[window].T

    def first_order(self) -> tuple[Floats, Floats]:
        """The mean and the variance of each sample."""
        offset = self._sum / self.count
        return self._centre + offset, self._squares / self.count - offset**2

    def second_order(self, window: int) -> tuple[Floats, Floats]:
        """Likewise of each centred product. The centre is the first batch's mean, and what that is
        off by counts in the mean only."""
        offset = (self._sum[self._windows[window]] / self.count).astype(np.float32)
        total, squares = self._products[window]
        mean = total / self.count
        variance, own = squares / self._count_for_variance - mean * mean, mean.diagonal()
        floor = np.outer(own * _LEAST_VARIANCE, own)
        return mean - np.outer(offset, offset), np.maximum(variance, floor)


def _welch(a: tuple[Floats, Floats], b: tuple[Floats, Floats], count: int) -> Floats:
    """|t|. The floor is for a point that is constant in both classes."""
    t: Floats = np.abs(a[0] - b[0]) / np.sqrt(np.maximum(a[1] + b[1], 1e-6) / count)
    return t
