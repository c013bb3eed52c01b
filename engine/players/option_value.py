"""Estimates of the value of an option, a pace or a diet, built on `StateValue`."""

from collections.abc import Sequence
from math import log

from engine.players.state_value import DAYS_LOST, StateValue
from engine.rules.day.travel import share_of_day
from engine.rules.forecast import Forecast
from engine.rules.model.prompts import Choice, Outcome

PLAN_DAYS = 5
CERTAIN_DEFEAT = -100.0

NetChanges = dict[str, float]


def net_changes(state_value: StateValue, choice: Choice, outcome: Outcome) -> NetChanges:
    """Return the total change to each stock, and the days lost, if the choice has this outcome."""
    changes: NetChanges = dict(choice.cost)
    time = outcome.time
    for name, amount in outcome.changes + time.heals if time else outcome.changes:
        changes[name] = changes.get(name, 0) + amount
    if time:
        game = state_value.game
        lost = changes[DAYS_LOST] = time.days * (1 - share_of_day(game, time.activity.kind))
        changes[game.food] = changes.get(game.food, 0) - lost * state_value.appetite
    return changes


def outcome_value(
    state_value: StateValue, choice: Choice, outcome: Outcome, after: NetChanges
) -> float:
    """Return the value of one outcome of a choice.

    When the planner looks a card ahead, `after` holds the changes that the earlier outcome made.
    """
    value = 0.0
    for name, amount in net_changes(state_value, choice, outcome).items():
        value += state_value.of_change(name, amount, after.get(name, 0))
    if outcome.win_chance is not None:
        return value + (log(outcome.win_chance) if outcome.win_chance else CERTAIN_DEFEAT)
    if outcome.clue:
        value += clue_value(state_value)
    if effect := outcome.effect:
        notes, view = state_value.game.notes, state_value.view
        value += effect.odds * state_value.odds_value
        value += state_value.of_setting_out if effect.sets_out else 0
        if effect.note and effect.note not in view.notes:
            value += state_value.of_modifiers(notes[effect.note].modifiers, notes[effect.note].days)
        if effect.clear_note in view.notes:
            last_day = view.notes[effect.clear_note]
            days = last_day and last_day - view.day + 1
            value -= state_value.of_modifiers(notes[effect.clear_note].modifiers, days)
    return value


def clue_value(state_value: StateValue) -> float:
    """Return what one more clue adds to the chance of naming the culprit, times the stakes."""
    view, mystery = state_value.view, state_value.game.content.mystery
    assert mystery
    fitting = [s.traits for s in view.case.suspects if set(view.case.clues) <= set(s.traits)]
    possible = {trait for traits in fitting for trait in traits} - set(view.case.clues)
    gain = (len(possible) / (len(fitting[0]) - len(view.case.clues)) - 1) / len(fitting)
    stakes = 0.0
    for effect, sign in ((mystery.right, 1), (mystery.wrong, -1)):
        outcome = Outcome(1, effect.text, effect, effect.losses_first)
        stakes += sign * outcome_value(state_value, Choice("", "", (outcome,)), outcome, {})
    return gain * stakes


def expected_value(choice: Choice, values: Sequence[float]) -> float:
    """Return the mean value of the outcomes that continue the run, plus the log of their chance."""
    alive = total = 0.0
    for outcome, value in zip(choice.outcomes, values, strict=True):
        if not outcome.ending:
            alive += outcome.chance
            total += outcome.chance * value
    return total / alive + log(alive) if alive > 0 else CERTAIN_DEFEAT


def choice_value(state_value: StateValue, choice: Choice, after: NetChanges | None = None) -> float:
    """Return the expected value of a choice. `after` is as for `outcome_value`."""
    if choice.sets:
        view = state_value.view
        switched = plan_value(state_value, view.forecast_with(*choice.sets))
        return switched - plan_value(state_value, view.forecast)
    after = after or {}
    return expected_value(
        choice, [outcome_value(state_value, choice, o, after) for o in choice.outcomes]
    )


def plan_value(state_value: StateValue, plan: Forecast) -> float:
    """Return the value of keeping to a forecast's pace and diet for the next few days."""
    game, usual, levels = state_value.game, state_value.plan, state_value.view.levels
    days = min(PLAN_DAYS, state_value.days)
    gained = days * (plan.speed / usual.speed - 1)
    value = state_value.of_change(DAYS_LOST, -gained) if gained else 0
    for name, amount in plan.daily.items():
        moved, level = amount * days, levels[name]
        if name == game.food:
            # Food is compared with what the usual plan would eat over the same distance.
            moved += state_value.appetite * (days + gained)
        elif level + moved < 0:
            moved = -level
        elif level + moved > game.caps[name]:
            moved = game.caps[name] - level
        if moved:
            value += state_value.of_change(name, moved)
    return value
