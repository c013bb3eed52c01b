"""Confirming on fresh samples that something cost the crew more than noise can explain."""

from collections.abc import Callable
from math import sqrt

from engine.debrief.rollouts import Rollouts
from engine.estimates import Mean

CONFIRMATION_SAMPLES = (12, 24, 36, 48, 72, 96, 144)
MIN_T_STATISTIC, CERTAIN_T_STATISTIC = 3, 4
MIN_COST = 0.05


def confirmed_cost(
    measure: Callable[[int], Mean], rollouts: Rollouts, max_work: float
) -> Mean | None:
    """Measure a cost on more and more pairs of samples, and return it if it is real.

    `measure` is given the number of pairs. No more are asked for once the rollouts have done
    `max_work` in all.
    """
    for count in CONFIRMATION_SAMPLES:
        cost = measure(count)
        if _is_settled(cost, count) or rollouts.work > max_work:
            break
    return cost if cost.value >= max(MIN_COST, MIN_T_STATISTIC * cost.error) else None


def _is_settled(cost: Mean, count: int) -> bool:
    """Return whether a cost is certain, or is unlikely to be confirmed by more samples."""
    final_error = cost.error * sqrt(count / CONFIRMATION_SAMPLES[-1])
    is_hopeless = cost.value + cost.error < max(MIN_COST, MIN_T_STATISTIC * final_error)
    return is_hopeless or cost.value > CERTAIN_T_STATISTIC * cost.error
