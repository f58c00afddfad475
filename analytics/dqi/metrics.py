"""Scores of predictions against labels, and of coders against each other."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.special import betaincinv


class Interval(NamedTuple):
    """An estimate with its 95% interval; all None where there is nothing to estimate it from."""

    value: float | None
    low: float | None
    high: float | None


def proportion(hits: int, trials: int) -> Interval:
    """Jeffreys' interval, which unlike a bootstrap stays honest with few cases and no errors."""
    if not trials:
        return Interval(None, None, None)
    low, high = betaincinv(hits + 0.5, trials - hits + 0.5, [0.025, 0.975]).tolist()
    return Interval(hits / trials, low if hits else 0.0, high if hits < trials else 1.0)


class Confusion(NamedTuple):
    labelled: int
    found: int
    false_alarms: int
    missed: int

    @classmethod
    def of(cls, labels: np.ndarray, predicted: np.ndarray) -> Confusion:
        """Only labels of 0 and 1 count: not blanks (NaN), nor coders' ties (0.5)."""
        present, absent, said = labels == 1, labels == 0, predicted.astype(bool)
        return cls(*(int(cell.sum()) for cell in (present | absent, present & said, absent & said, present & ~said)))

    @property
    def positives(self) -> int:
        return self.found + self.missed

    @property
    def precision(self) -> Interval:
        return proportion(self.found, self.found + self.false_alarms)

    @property
    def recall(self) -> Interval:
        return proportion(self.found, self.positives)

    @property
    def f1(self) -> Interval:
        """Of the positive class. It is 2J / (1 + J) for a proportion J, whose interval therefore carries over."""
        overlap = proportion(self.found, self.positives + self.false_alarms)
        return Interval(*(None if share is None else 2 * share / (1 + share) for share in overlap))


def log_losses(labels: np.ndarray, logits: np.ndarray) -> np.ndarray:
    return np.asarray(np.logaddexp(0, logits) - labels * logits)


def krippendorff_alpha(units: Iterable[tuple[int, int]]) -> float | None:
    """For binary codes, from each unit's number of 0s and of 1s. None where the codes never vary."""
    paired = [(zeros, ones) for zeros, ones in units if zeros + ones > 1]
    all_zeros, all_ones = sum(zeros for zeros, _ in paired), sum(ones for _, ones in paired)
    if not all_zeros or not all_ones:
        return None
    disagreement = math.fsum(zeros * ones / (zeros + ones - 1) for zeros, ones in paired)
    return 1 - (all_zeros + all_ones - 1) * disagreement / (all_zeros * all_ones)


def cohen_kappa(first: np.ndarray, second: np.ndarray) -> float | None:
    by_chance = first.mean() * second.mean() + (1 - first.mean()) * (1 - second.mean())
    return None if by_chance == 1 else float(((first == second).mean() - by_chance) / (1 - by_chance))
