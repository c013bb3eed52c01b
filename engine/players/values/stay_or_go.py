"""Estimates of whether a crew at its refuge does better to wait there or to set out."""

from math import log, sqrt
from typing import NamedTuple

from engine.rules.forecast import Forecast
from engine.rules.view import View


class ForecastAdjustment(NamedTuple):
    """How staying or going tends to turn out, compared with its forecast."""

    length: float
    """The usual number of days, as a multiple of the forecast number."""
    uncertainty: float
    """The uncertainty in the number of days, as a fraction of that number."""
    endurance: float
    """How many times longer than forecast a meter lasts, because camps and cards restore it."""


GOING = ForecastAdjustment(length=1, uncertainty=0.25, endurance=1.3)
STAYING = ForecastAdjustment(length=0.75, uncertainty=0.15, endurance=1.7)


def value_of_setting_out(view: View) -> float:
    """Return how much better it is to leave the refuge than to stay. It can be negative."""
    going = _log_survival_chance(view, view.once_set_out().forecast, GOING)
    if (win_chance := view.win_chance) is not None:
        going += log(max(win_chance, 1e-6))
    return going - _log_survival_chance(view, view.forecast, STAYING)


def value_of_a_shorter_wait(view: View, plan: Forecast) -> float:
    """Return the value of being found one day sooner."""
    return _log_survival_chance(view, plan, STAYING, days_saved=1) - _log_survival_chance(
        view, plan, STAYING
    )


def _log_survival_chance(
    view: View, plan: Forecast, adjustment: ForecastAdjustment, days_saved: int = 0
) -> float:
    """Return the log of the chance that the calendar and every fatal meter last long enough."""
    game = view.game
    days = max(0, plan.days_to_go - days_saved) * adjustment.length
    limits = [float(game.last_day - view.day)]
    for meter in game.fatal_meters:
        if (drain := plan.daily.get(meter.id, 0) * meter.harm) > 0:
            limits.append(adjustment.endurance * abs(meter.worst - view.levels[meter.id]) / drain)
    value = 0.0
    for limit in limits:
        lead = (limit - days) / (1 + adjustment.uncertainty * min(limit, days))
        value += log(max(1 + lead / sqrt(1 + lead * lead), 1e-9) / 2)
    return value
