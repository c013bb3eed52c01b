"""The value curve of a meter, which steepens as the meter nears an ending or a harmful band."""

from typing import Final

from engine.pack.schema.meters import Meter
from engine.players.values.stay_or_go import value_of_a_shorter_wait
from engine.players.values.value_curves import Curve, Hinge, hinge
from engine.rules.forecast import Forecast
from engine.rules.view import View

# These apply to a meter that can end the run, and are in hundredths of its range.
NEAR_FATAL_LEVEL, NEAR_FATAL_WIDTH, NEAR_FATAL_COST = 16, 14, 0.024
RESERVE_LEVEL, RESERVE_WIDTH, RESERVE_COST = 20, 28, 0.006
RANDOM_LOSS_PER_DAY: Final = 0.15
# A meter that cannot end the run costs this much a point, from its first band with effects and
# from its first dangerous band.
PENALTY_BAND_COST, DANGER_BAND_COST = 0.002, 0.012
BREAKDOWN_COST: Final = 0.02
# Without a boss, these are the values of a whole meter that wins the run and of any other one.
GOAL_METER_VALUE, PLAIN_METER_VALUE = 1.5, 0.2


def meter_curve(meter: Meter, view: View, plan: Forecast, days: float) -> Curve:
    """Return a meter's curve for a crew that expects to follow the plan for that many days."""
    unit = meter.max / 100
    if meter.goal:
        return _goal_curve(meter, view, plan)
    if meter.ending is None:
        is_plain = view.game.boss is None and not view.game.score_is_objective
        slope = PLAIN_METER_VALUE / meter.max if is_plain else 0
        return Curve(slope, _band_hinges(meter, unit) if days else [])
    drain = max(0, plan.daily.get(meter.id, 0) * meter.harm)
    exposure = min(1, 0.1 + days / 12)
    needed = RESERVE_LEVEL * unit + (drain + RANDOM_LOSS_PER_DAY * unit) * days
    hinges = [
        hinge(
            NEAR_FATAL_LEVEL * unit + 4 * drain,
            NEAR_FATAL_WIDTH * unit,
            NEAR_FATAL_COST / unit * exposure,
        ),
        hinge(needed, RESERVE_WIDTH * unit, RESERVE_COST / unit * exposure),
    ]
    breakdown = view.game.journey.breakdown
    if meter.id != view.game.vehicle or breakdown is None:
        return Curve(0, hinges)
    return Curve(breakdown.beta / meter.max * days * BREAKDOWN_COST, hinges)


def _goal_curve(meter: Meter, view: View, plan: Forecast) -> Curve:
    """Return a goal meter's curve. At the refuge, each point shortens the wait to be found."""
    rate = plan.daily.get(meter.id, 0)
    if not view.at_refuge or rate <= 0:
        return Curve(0 if view.game.boss else GOAL_METER_VALUE / meter.max)
    return Curve(value_of_a_shorter_wait(view, plan) / rate)


def _band_hinges(meter: Meter, unit: float) -> list[Hinge]:
    """Return one hinge where the meter's bands begin to have effects, and one at danger."""
    hinges = []
    bands = meter.bands if meter.bad == "high" else meter.bands[::-1]
    for steepness, attribute in (
        (PENALTY_BAND_COST, "has_effects"),
        (DANGER_BAND_COST, "danger"),
    ):
        index = next((i for i, band in enumerate(bands) if getattr(band, attribute)), 0)
        if index:
            edge = meter.max - bands[index - 1].up_to if meter.bad == "high" else bands[index].up_to
            hinges.append(hinge(edge + 5 * unit, 10 * unit, steepness / unit))
    return hinges
