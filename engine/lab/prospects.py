"""Staying or going: which of the two a crew at its refuge is likelier to outlast."""

from math import log, sqrt

from engine.rules.forecast import Forecast, forecast_on_setting_out
from engine.rules.view import View

DOUBT = 0.3
"""Of a forecast, as a share of its length."""
REMEDIES = 1.3
"""Camps and cards stretch a meter by about this much."""


def worth_of_setting_out(view: View) -> float:
    going = _prospect(view, forecast_on_setting_out(view)) + log(max(view.win_chance, 1e-6))
    return going - _prospect(view, view.forecast)


def _prospect(view: View, plan: Forecast) -> float:
    """The logarithm of the chance that the calendar and every fatal meter last long enough."""
    game = view.game
    limits = [float(game.content.calendar.last_day - view.day)]
    for meter in game.fatal_meters:
        if (drain := plan.daily.get(meter.id, 0) * meter.harm) > 0:
            limits.append(REMEDIES * abs(meter.worst - view.levels[meter.id]) / drain)
    worth = 0.0
    for limit in limits:
        lead = (limit - plan.days_to_go) / (1 + DOUBT * min(limit, plan.days_to_go))
        worth += log(max(1 + lead / sqrt(1 + lead * lead), 1e-9) / 2)
    return worth
