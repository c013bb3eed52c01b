"""One line for each option, with its costs and odds."""

from dataclasses import replace
from itertools import groupby

from engine.pack.game import Game
from engine.pack.influences import Persona
from engine.rules.prompts import Changes, Choice, Locked, Outcome, Prompt, TimeCost
from engine.rules.streams import total
from engine.rules.travel import share_of_day
from engine.rules.view import View
from engine.story import phrases
from engine.story.outlook import (
    change_text,
    next_day_text,
    setting_out_text,
    wear_text,
)
from engine.story.page import Entry, Menu, Question
from engine.story.perils import perils_of
from engine.story.phrases import CLUE, DEADLY, WARNING, joined, percent
from engine.story.projection import Projection
from engine.story.sheet import clues_text, traits_text


def question(view: View, prompt: Prompt, said: str | None) -> Question:
    """`said` is the sentence chosen for the prompt, unless all of its own are used up."""
    game = view.game
    perils = perils_of(view, prompt)
    entries = tuple(
        Entry(
            choice.id,
            choice.label,
            joined((_choice_text(view, prompt, choice), perils.get(choice.id))),
            deadly=choice.risk > 0,
            sets=choice.sets.setting if choice.sets else None,
        )
        for choice in prompt.choices
    )
    locked = joined(_locked_text(view, option) for option in prompt.locked)
    text = phrases.placed(game, said, view.miles)
    if prompt.kind == "accusation":
        right, wrong = (consequences(game, outcome) for outcome in prompt.choices[0].outcomes)
        text += f" {CLUE} Clues: {clues_text(view)}."
        locked = f"If right: {right or 'no cost'}. If wrong: {wrong or 'no cost'}."
    menu = Menu(entries, prompt.default)
    return Question(prompt.title, text, menu, locked or None, small_talk=prompt.kind == "open_road")


def consequences(game: Game, outcome: Outcome, longest: int | None = None) -> str:
    """What an outcome does, in the same words before it is chosen and after."""
    parts = [phrases.changes(game, outcome.changes)]
    if outcome.time:
        parts.append(_time_text(game, outcome.time, longest))
    effect = outcome.effect
    if effect and effect.note:
        note = game.notes[effect.note]
        span = f" for {phrases.days(game, note.days)}" if note.days else ""
        effects = phrases.effects(game, note.modifiers)
        parts.append(f"{note.label}{span}{f' ({effects})' if effects else ''}")
    if effect and effect.clear_note:
        parts.append(f"ends “{game.notes[effect.clear_note].label}”")
    if outcome.no_room_for:
        left = (game.stock[name] for name in outcome.no_room_for)
        parts.append(f"no room for more {joined((s.plural or s.noun for s in left), ' or ')}")
    if outcome.win_chance is not None:
        parts.append(f"{game.content.boss.label} to {percent(outcome.win_chance)}")
    elif effect and effect.odds:
        parts.append(f"{game.content.boss.label} {phrases.signed(round(effect.odds * 100))}%")
    if outcome.clue:
        parts.append(f"{CLUE} a clue")
    if effect and effect.follow_up:
        parts.append("leads to a later choice")
    return joined(parts, ", ")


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
            blow = joined((cost, phrases.changes(game, outcome.changes)), ", ")
            return joined((blow, f"{DEADLY} ends the run"), ": ")
        lateness = _lateness(view, outcome.time) if outcome.time else None
        parts = (
            cost,
            consequences(game, outcome),
            wear_text(view, choice),
            lateness,
            _stay_or_go(view, choice),
        )
        return joined(parts, ", ") or "no cost"
    if prompt.kind == "crossing":
        return joined((cost, _crossing_odds(game, possible, choice is prompt.choices[0])))
    return joined((cost, _dice_odds(game, choice)))


def _lateness(view: View, time: TimeCost) -> str | None:
    """For a delay of several days that would turn arriving in time into arriving late."""
    game, now = view.game, view.forecast
    lost = round(time.days * (1 - share_of_day(game, time.activity.kind)))
    if lost < 2 or not now.on_time or now.arrival_day + lost <= game.content.calendar.last_day:
        return None
    words = game.content.words
    return f"{WARNING} too late at this {words.pace} ({words.day} {now.arrival_day + lost})"


def _stay_or_go(view: View, choice: Choice) -> str | None:
    refuge, effect = view.game.content.refuge, choice.outcomes[0].effect
    if not (view.at_refuge and refuge and effect):
        return None
    if effect.sets_out:
        return setting_out_text(view, choice)
    if effect is refuge.stay.outcome:
        return joined(("no extra cost", next_day_text(view, Projection.of(view))))
    return None


def _cost_text(view: View, cost: Changes) -> str:
    """With how much there is, of whatever the turn's meters do not show."""
    game, parts = view.game, []
    for name, by in cost:
        shown = name in game.meters and not game.meters[name].sheet_only
        held = "" if shown else f" (of {view.levels[name]})"
        parts.append(phrases.changes(game, [(name, by)]) + held if by else "")
    return joined(parts, ", ")


def _locked_text(view: View, option: Locked) -> str:
    amounts = (
        phrases.amount(view.game, name, count)
        + (f" (you have {view.levels[name]})" if view.levels[name] else "")
        for name, count in option.needs
    )
    needs = joined(amounts, " and ")
    return f"“{option.label}” needs {needs}"


def _ends_the_run(chance: float) -> str:
    return f"{DEADLY} {percent(chance)} ends the run"


def _fatal(game: Game, outcome: Outcome) -> str:
    blow = phrases.changes(game, outcome.changes)
    return _ends_the_run(outcome.chance) + (f" ({blow})" if blow else "")


def _dice_odds(game: Game, choice: Choice) -> str:
    success, failure = choice.outcomes
    if success.ending and failure.ending:
        return joined((phrases.changes(game, success.changes), f"{DEADLY} ends the run"), ": ")
    if success.time and success.time == failure.time and not (success.ending or failure.ending):
        either_way = _time_text(game, success.time, None)
        rest = replace(choice, outcomes=(replace(success, time=None), replace(failure, time=None)))
        return joined((either_way, _dice_odds(game, rest)))
    won = f"{percent(success.chance)}: {consequences(game, success) or 'no cost'}"
    lost = f"else {consequences(game, failure) or 'no cost'}"
    won = _fatal(game, success) if success.ending else won
    lost = _fatal(game, failure) if failure.ending else lost
    return f"🎲 {won}; {lost}"


def _crossing_odds(game: Game, outcomes: list[Outcome], first: bool) -> str:
    """The detours, one for each length, are told as one, and spelled out by the first option."""
    parts = []
    for _, alike in groupby(outcomes, key=lambda each: (each.ending, each.time is None)):
        group = list(alike)
        chance, last = total([outcome.chance for outcome in group]), group[-1]
        if last.ending:
            parts.append(_ends_the_run(chance))
        elif last.time:
            length = consequences(game, group[0], last.time.days) if first else None
            parts.append(joined((f"{percent(chance)} detour", length), ", "))
        else:
            parts.append(f"{percent(chance)} through")
    return joined(parts, "; ")


def _time_text(game: Game, time: TimeCost, longest: int | None) -> str:
    span = phrases.days(game, time.days)
    if longest and longest > time.days:
        span = f"{time.days}–{phrases.days(game, longest)}"
    ratio, activity = game.journey.partial_ratio, time.activity
    if activity.kind == "Partial":
        span += f" at {'half' if round(ratio, 1) == 0.5 else percent(ratio)} speed"
    else:
        span += f" of {activity.label}" if activity.rest else " stopped"
    if not activity.rest:
        return span
    return f"{span} ({phrases.changes(game, time.heals) or 'heals nothing'})"


def _persona_text(game: Game, persona: Persona) -> str:
    start = [
        phrases.amount(game, name, count)
        if not game.stock[name].start
        else phrases.changes(game, [(name, count - game.stock[name].start)])
        for name, count in persona.start.items()
    ]
    carries = f"carries {persona.capacity} {game.content.words.weight}"
    effects = phrases.effects(game, persona.modifiers)
    return f"{persona.perk}. {joined((effects, *start, carries), ', ')}"
