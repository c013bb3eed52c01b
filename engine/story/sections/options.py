"""This module builds a turn's question, with a line of costs and odds for each option."""

from engine.pack.game import Game
from engine.pack.schema.content import DRIVE_ON
from engine.pack.schema.influences import Persona
from engine.rules.day.travel import share_of_day
from engine.rules.model.prompts import Changes, Choice, Locked, Prompt, TimeCost
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import CLUE, DEADLY, WARNING, joined
from engine.story.outlook.option_risks import option_risks
from engine.story.outlook.projection import Projection
from engine.story.outlook.setting_comparison import (
    NOTICEABLE_CHANGE,
    change_text,
    net_rest_text,
    next_day_text,
    setting_out_text,
    wear_text,
)
from engine.story.page import Entry, Menu, Question
from engine.story.sections.outcomes import FOLLOW_UP_TEXT, consequences, crossing_odds, dice_odds
from engine.story.sections.sheet import clues_text, traits_text


def question(view: View, prompt: Prompt, prompt_text: str | None) -> Question:
    """Build the question for a prompt.

    `prompt_text` is the sentence picked for the prompt, or None if all of its sentences have been
    used.
    """
    game = view.game
    risks = option_risks(view, prompt)
    entries = tuple(
        Entry(
            choice.id,
            choice.label,
            joined((_choice_text(view, prompt, choice), risks.get(choice.id))),
            deadly=choice.risk > 0,
            wins=choice.victory > 0 and not choice.risk,
            sets=choice.sets.setting if choice.sets else None,
        )
        for choice in prompt.choices
    )
    locked = joined(_locked_text(view, option) for option in prompt.locked)
    text = formatting.fill_place(view, prompt_text)
    if prompt.kind == "open_road" and view.at_refuge:
        locked = joined((locked, "The others mean waiting, too." if len(entries) > 2 else ""))
    if prompt.kind == "accusation":
        right, wrong = (consequences(game, outcome) for outcome in prompt.choices[0].outcomes)
        text += f" {CLUE} Clues: {clues_text(view)}."
        locked = f"If right: {right or 'no cost'}. If wrong: {wrong or 'no cost'}."
    menu = Menu(entries, prompt.default)
    return Question(
        prompt.title, text, menu, locked or None, small_talk=prompt.kind in ("open_road", "town")
    )


def _choice_text(view: View, prompt: Prompt, choice: Choice) -> str:
    game = view.game
    if choice.persona:
        return _persona_text(game, choice.persona)
    if choice.suspect:
        return traits_text(game, choice.suspect)
    if choice.sets:
        return change_text(view, *choice.sets)
    cost = _cost_text(view, choice.cost)
    possible = [outcome for outcome in choice.outcomes if outcome.chance]
    if len(possible) == 1:
        [outcome] = possible
        if outcome.ending:
            losses = joined((cost, formatting.changes(game, outcome.changes)), ", ")
            return joined((losses, f"{DEADLY} ends the run"), ": ")
        if not cost and consequences(game, outcome) == FOLLOW_UP_TEXT:
            return f"no cost now, and {FOLLOW_UP_TEXT}"
        lateness = _lateness_text(view, outcome.time) if outcome.time else None
        parts = (
            cost,
            consequences(game, outcome),
            wear_text(view, choice),
            _queued_delay_text(view, outcome.time),
            lateness,
            _days_ahead_text(view, choice),
        )
        return joined((joined(parts, ", ") or "no cost", net_rest_text(view, choice)))
    if prompt.kind == "crossing":
        return joined((cost, crossing_odds(game, possible, choice is prompt.choices[0])))
    return joined((cost, dice_odds(game, choice)))


def _queued_delay_text(view: View, time: TimeCost | None) -> str | None:
    """Say that a delay starts after the delays already queued. A rest is exempt: it goes first."""
    owed = time and not time.activity.rest and len(view.delays)
    return f"after the {formatting.days(view.game, owed)} already owed" if owed else None


def _lateness_text(view: View, time: TimeCost) -> str | None:
    """Warn if a delay of two days or more would make a crew that is on time arrive late."""
    game, forecast = view.game, view.forecast
    lost = round(time.days * (1 - share_of_day(game, time.activity.kind)))
    if (
        lost < 2
        or not forecast.on_time
        or forecast.arrival_day + lost <= game.content.calendar.last_day
    ):
        return None
    words = game.content.words
    return f"{WARNING} too late at this {words.pace} ({words.day} {forecast.arrival_day + lost})"


def _days_ahead_text(view: View, choice: Choice) -> str | None:
    """Describe the days ahead for an option that only drives on, stays or leaves."""
    refuge, effect = view.game.content.refuge, choice.outcomes[0].effect
    if effect and effect.sets_out and view.at_refuge:
        return setting_out_text(view, choice)
    staying = view.at_refuge and refuge and effect is refuge.stay.outcome
    leaving = effect is view.game.content.store.leave.outcome
    if not (staying or leaving or choice.id == DRIVE_ON):
        return None
    next_day = next_day_text(
        view, Projection.of(view), at_least=0 if staying else NOTICEABLE_CHANGE
    )
    return next_day and f"no extra cost · {next_day}"


def _cost_text(view: View, cost: Changes) -> str:
    """Format a cost, adding the amount held of anything that the turn's meters do not show."""
    game, parts = view.game, []
    for name, delta in cost:
        shown = name in game.meters and not game.meters[name].sheet_only
        held = "" if shown else f" (of {view.levels[name]})"
        parts.append(formatting.changes(game, [(name, delta)]) + held if delta else "")
    return joined(parts, ", ")


def _locked_text(view: View, option: Locked) -> str:
    amounts = (
        formatting.amount(view.game, name, count)
        + (f" (you have {view.levels[name]})" if view.levels[name] else "")
        for name, count in option.needs
    )
    needs = joined(amounts, " and ")
    return f"“{option.label}” needs {needs}"


def _persona_text(game: Game, persona: Persona) -> str:
    start = [
        formatting.amount(game, name, count)
        if not game.stock[name].start
        else formatting.changes(game, [(name, count - game.stock[name].start)])
        for name, count in persona.start.items()
    ]
    carries = f"carries {persona.capacity} {game.content.words.weight}"
    effects = formatting.effects(game, persona.modifiers)
    return f"{persona.perk}. {joined((effects, *start, carries), ', ')}"
