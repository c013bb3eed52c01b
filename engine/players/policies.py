"""The policies. Each sees only the view, and has its own random stream."""

import random
from collections.abc import Callable, Sequence

from engine.errors import SettingsError, quote, with_suggestion
from engine.language.messages import _
from engine.players.futures import DecisionRule
from engine.players.planner import best_option, best_settings, plan_turn
from engine.players.quick_rule import best_choice, quick_turn
from engine.players.values.state_value import StateValue
from engine.rules.day.travel import share_of_day
from engine.rules.intents import Intent, Setting
from engine.rules.model.prompts import Choice, Prompt
from engine.rules.model.rng import stream
from engine.rules.view import View

CASUAL_CAREFUL_SHARE = 0.75
COMFORTABLE_FOOD_DAYS = 30
STORY_PROMPT_KINDS = ("card", "scene", "fork", "accusation", "fall", "boss")
SWITCHING_PROMPT_KINDS = ("town", "fork")
DAYS_BETWEEN_SWITCHES = 25.0

Policy = Callable[[View], list[Intent]]
"""A policy returns a turn's intents. The last of them is its choice."""


def _at_random(view: View, prompt: Prompt, rng: random.Random) -> list[Intent]:
    return [Intent("choose", prompt.choices[int(rng.random() * len(prompt.choices))].id)]


def _casual(view: View, prompt: Prompt, rng: random.Random) -> list[Intent]:
    """Usually choose the option with the best value, and otherwise choose at random."""
    careful, random_intents = rng.random() < CASUAL_CAREFUL_SHARE, _at_random(view, prompt, rng)
    return quick_turn(view, prompt, rng) if careful else random_intents


def _greedy_safe(view: View, prompt: Prompt, _rng: random.Random) -> list[Intent]:
    """Choose the least risk, and then the least harm to fatal meters, food and time."""
    game = view.game

    def danger(name: str, level: int) -> float:
        if name == game.food:
            return 1 / (0.2 + min(1, level / COMFORTABLE_FOOD_DAYS))
        meter = game.meters.get(name)
        return 1 / (0.2 + abs(meter.worst - level) / meter.max) if meter and meter.ending else 0

    def harm(choice: Choice) -> tuple[float, ...]:
        total = 0.0
        for outcome in choice.outcomes:
            for name, by in (*choice.cost, *outcome.changes):
                level = view.levels[name]
                total += outcome.chance * (danger(name, level + by) - danger(name, level))
        # A faster pace is offered only to a crew that is late, so it counts as a benefit.
        if choice.sets and choice.sets.setting == "pace":
            total -= 1
        return choice.risk + choice.fall_risk / 2, total + _days_lost(view, choice) / 10

    return _choose_lowest_cost(view, prompt, harm)


def _greedy_fast(view: View, prompt: Prompt, _rng: random.Random) -> list[Intent]:
    """Keep the fastest pace, and choose the option that loses the fewest days."""

    def distance_lost(choice: Choice) -> tuple[float, ...]:
        risk = choice.risk
        return (_days_lost(view, choice) + (risk and risk * view.forecast.days_to_go),)

    return _keep_setting(view, "pace", -1) + _choose_lowest_cost(view, prompt, distance_lost)


def _hoarder(view: View, prompt: Prompt, _rng: random.Random) -> list[Intent]:
    """Keep the smallest diet, and choose the option that spends the least."""

    def spending(choice: Choice) -> tuple[float, ...]:
        eats_more = choice.sets is not None and choice.sets.setting == "diet"
        return -sum(by for _name, by in choice.cost) + eats_more, choice.risk

    return _keep_setting(view, "diet", 0) + _choose_lowest_cost(view, prompt, spending)


def _safe_with_dials(view: View, prompt: Prompt, rng: random.Random) -> list[Intent]:
    """Set the pace and diet as `plays-well` does, and choose as `greedy-safe` does."""
    others = prompt.with_choices([choice for choice in prompt.choices if choice.sets is None])
    return _planned_settings(view) + _greedy_safe(view, others, rng)


def _few_switches(view: View, prompt: Prompt, rng: random.Random) -> list[Intent]:
    """Play well, but change the pace and diet only at towns and forks, or through an option."""
    state_value, switches = StateValue(view), []
    if prompt.kind in SWITCHING_PROMPT_KINDS:
        switches = best_settings(state_value, DAYS_BETWEEN_SWITCHES)
    best = best_option(state_value, view, prompt.choices, switches, rng)
    return [*[Intent(*switch) for switch in switches], Intent("choose", best.id)]


def _random_story(view: View, prompt: Prompt, rng: random.Random) -> list[Intent]:
    """Play well, but make the story's choices at random."""
    if prompt.kind in STORY_PROMPT_KINDS:
        return _planned_settings(view) + _at_random(view, prompt, rng)
    return plan_turn(view, prompt, rng)


def _planned_settings(view: View) -> list[Intent]:
    return [Intent(*switch) for switch in best_settings(StateValue(view))]


def _choose_lowest_cost(
    view: View, prompt: Prompt, cost: Callable[[Choice], tuple[float, ...]]
) -> list[Intent]:
    """Choose the option with the lowest cost. The prompt's default wins a tie."""
    choices: Sequence[Choice] = prompt.choices
    if view.game.content.format > 1 or prompt.kind in ("scene", "fork"):
        choices = _choices_that_lead_on(view, prompt)
    best = min(choices, key=lambda choice: (cost(choice), choice.id != prompt.default))
    return [Intent("choose", best.id)]


def _choices_that_lead_on(view: View, prompt: Prompt) -> Sequence[Choice]:
    """Return a certain win, or else the choices that neither give up nor go round in circles.

    An option that has been taken, or a way to a known place, is kept only if it is the best one.
    """
    if not view.game.score_is_objective and (wins := [c for c in prompt.choices if c.victory >= 1]):
        return wins
    hopeful = [choice for choice in prompt.choices if choice.risk < 1] or prompt.choices
    new = [
        choice
        for choice in hopeful
        if choice.option not in view.plot.taken
        and not (choice.trip and choice.trip.ways[0].to.id in view.plot.places)
    ]
    if len(new) == len(hopeful):
        return new
    return [*new, best_choice(view, prompt.with_choices(hopeful))]


def _keep_setting(view: View, setting: Setting, index: int) -> list[Intent]:
    """Return the intent that selects the pace or diet at `index`, unless it is already set."""
    offered = list(view.game.standing[setting].values())
    if not offered or offered[index] in (view.pace, view.diet):
        return []
    return [Intent(setting, offered[index].id)]


def _days_lost(view: View, choice: Choice) -> float:
    game, days = view.game, 0.0
    if trip := choice.trip:
        days = trip.days_to_go if trip.days_to_go is not None else game.last_day
    for outcome in choice.outcomes:
        if time := outcome.time:
            days += outcome.chance * time.days * (1 - share_of_day(game, time.activity.kind))
        if view.at_refuge and not (outcome.effect and outcome.effect.sets_out):
            days += outcome.chance
        if outcome.effect and outcome.effect.note:
            note = game.notes[outcome.effect.note]
            days += outcome.chance * (1 - note.modifiers.miles) * (note.days or 0)
    return days


POLICIES: dict[str, DecisionRule] = {
    "random": _at_random,
    "greedy-safe": _greedy_safe,
    "greedy-fast": _greedy_fast,
    "hoarder": _hoarder,
    "plays-well": plan_turn,
    "casual": _casual,
    "safe-with-dials": _safe_with_dials,
    "few-switches": _few_switches,
    "random-story": _random_story,
}


def policy_name(typed: str) -> str:
    """Return the canonical name of a typed policy, or raise `SettingsError`."""
    name = typed.strip().lower().replace("_", "-").replace(" ", "-")
    if name not in POLICIES:
        raise SettingsError(
            with_suggestion(_("There is no policy {name}.", name=quote(typed)), typed, POLICIES)
        )
    return name


def policy_named(name: str, seed: int) -> Policy:
    return policy_from_rule(POLICIES[policy_name(name)], seed)


def policy_from_rule(rule: DecisionRule, seed: int) -> Policy:
    """Return a policy that follows the rule, except that the seed alone picks the persona."""
    rng = stream(seed, "policy")

    def decide(view: View) -> list[Intent]:
        prompt = view.prompt
        assert prompt
        if prompt.kind == "persona":
            return [Intent("choose", prompt.choices[seed % len(prompt.choices)].id)]
        return rule(view, prompt, rng)

    return decide
