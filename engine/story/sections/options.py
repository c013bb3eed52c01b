"""This module builds a turn's question, with a line of costs and odds for each option."""

from copy import copy

from engine.language.messages import _, all_of
from engine.pack.game import Game
from engine.pack.schema.base import ACCUSATION
from engine.pack.schema.content import DRIVE_ON
from engine.pack.schema.influences import Persona
from engine.rules.choices.effects import after_outcome
from engine.rules.day.travel import share_of_day
from engine.rules.mechanics.score import score
from engine.rules.model.party import ACCUSED
from engine.rules.model.prompts import Changes, Choice, Locked, Outcome, Prompt, TimeCost
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import WARNING, joined
from engine.story.outlook import refuge
from engine.story.outlook.haul import packing_text
from engine.story.outlook.meter_changes import (
    NOTICEABLE_CHANGE,
    net_rest_text,
    next_day_text,
    wear_text,
)
from engine.story.outlook.option_risks import food_risks, option_risks
from engine.story.outlook.prospects import Prospects, has_deadline, is_race
from engine.story.outlook.setting_comparison import change_text
from engine.story.outlook.ways import trip_text
from engine.story.page import Entry, Menu, Question
from engine.story.sections import party
from engine.story.sections.gauges import at_stake
from engine.story.sections.mystery import evidence_text, findings_text, lead_text, traits_text
from engine.story.sections.option_notes import option_notes
from engine.story.sections.outcomes import (
    consequences,
    crossing_odds,
    dice_odds,
    die_text,
    follow_up_text,
    last_consequences,
    leads_on,
    no_cost_text,
)
from engine.story.sections.stakes import ending_text, outcomes_to_tell, possible_results

SMALL_TALK = ("open_road", "town")
"""The text of these kinds of prompt is only description, and is never repeated."""


def question(prospects: Prospects, prompt: Prompt, prompt_text: str | None) -> Question:
    """Build the question for a prompt. `prompt_text` is the sentence picked for it, if any."""
    view = prospects.view
    risks = food_risks(prospects, prompt) | option_risks(prospects, prompt)
    entries = tuple(_entry(prospects, prompt, each, risks.get(each.id)) for each in prompt.choices)
    text = formatting.fill_place(view, prompt_text)
    locked = (_locked_text(view, option) for option in prompt.locked)
    notes = (*option_notes(view, prompt), *locked, refuge.note_under_options(view, prompt))
    note, levels = joined((lead_text(view), *notes)), at_stake(prospects, prompt)
    if prompt.kind == "accusation":
        text, note = joined((text, evidence_text(view)), " "), _accusation_note(view.game, prompt)
    else:
        levels = joined((levels, findings_text(view, prompt)))
    return Question(prompt.title, text, Menu(entries, prompt.default), note or None, levels)


def _entry(prospects: Prospects, prompt: Prompt, choice: Choice, risk: str | None) -> Entry:
    game = prospects.view.game
    results = possible_results(game, outcomes_to_tell(choice))
    knack = party.knack_use_text(choice.knack_of, choice.label) if choice.knack_of else None
    hint = formatting.first_fitting(prospects.view, choice.option.hint) if choice.option else None
    is_a_way_over = prompt.kind == "crossing" and choice.knack_of and choice.attempt
    across = _("gets you across") if is_a_way_over and not (results or choice.fall_risk) else None
    return Entry(
        choice.id,
        choice.label,
        joined((knack, hint, across, _choice_text(prospects, prompt, choice), risk)),
        deadly=False in results,
        sets=choice.sets.setting if choice.sets else None,
        wins=results == {True},
        knack_of=choice.knack_of.id if choice.knack_of else None,
    )


def _choice_text(prospects: Prospects, prompt: Prompt, choice: Choice) -> str:
    view, game = prospects.view, prospects.view.game
    if packing := packing_text(view, choice):
        return joined((choice.persona.perk if choice.persona else None, packing), ". ")
    if choice.persona:
        return _persona_text(game, choice.persona)
    if choice.suspect:
        traits = joined((traits_text(game, choice.suspect), _own_result_text(game, choice)))
        return traits or (party.abilities_text(view, choice.who) if choice.who else "")
    if choice.sets:
        return change_text(prospects, *choice.sets)
    if choice.trip:
        return trip_text(prospects, choice.trip)
    if prompt.kind == "fall" and choice.who:
        return f"{party.fall_text(game, choice.who)} ({party.abilities_text(view, choice.who)})"
    cost, possible = _cost_text(view, choice.cost), outcomes_to_tell(choice)
    if len(possible) == 1:
        return joined((_certain_roll_text(choice), _certain_text(prospects, prompt, choice, cost)))
    if choice.attempt:
        time = possible[0].time
        lateness = _lateness_text(prospects, time) if time else None
        return joined((cost, dice_odds(game, choice), lateness))
    return joined((cost, crossing_odds(game, possible, choice is prompt.choices[0])))


def _own_result_text(game: Game, choice: Choice) -> str | None:
    """Say what follows naming a suspect, in a mystery where that differs between them."""
    if not _suspects_differ(game):
        return None
    [outcome] = choice.outcomes
    if outcome.ending:
        return ending_text(game, outcome)
    goto = outcome.effect.goto if outcome.effect else None
    then = goto and _("then “{scene}”", scene=game.scenes[goto].title)
    return joined((consequences(game, outcome), then), ", ")


def _suspects_differ(game: Game) -> bool:
    mystery = game.content.mystery
    return mystery is not None and any(suspect.named for suspect in mystery.suspects)


def _certain_roll_text(choice: Choice) -> str | None:
    """Announce a roll whose result is certain, because the next page will show the die."""
    if choice.attempt is None:
        return None
    result = _("certain to succeed") if choice.attempt.chance else _("certain to fail")
    return f"{die_text(choice)} {result}"


def _final_choice_text(view: View, choice: Choice, outcome: Outcome, cost: str) -> str:
    """Describe an option that is certain to end the run, with its score if that is the aim."""
    game = view.game
    changes = joined((cost, last_consequences(game, outcome)), ", ")
    text = joined((changes, ending_text(game, outcome)))
    if not (game.score_is_objective and outcome.ending) or outcome.is_in_doubt:
        return text
    after = after_outcome(view, choice, outcome)
    after.ending = game.endings[outcome.ending]
    return joined((text, _("with a score of {score}", score=score(after))), ", ")


def _certain_text(prospects: Prospects, prompt: Prompt, choice: Choice, cost: str) -> str:
    """Describe an option that has only one possible outcome."""
    view, game, [outcome] = prospects.view, prospects.view.game, outcomes_to_tell(choice)
    if outcome.ending:
        return _final_choice_text(view, choice, outcome, cost)
    effects = consequences(game, outcome)
    if not cost and effects == follow_up_text():
        return _("no cost now, and leads to a later choice")
    accuses = outcome.effect and outcome.effect.goto == ACCUSATION
    parts = (
        cost,
        effects,
        wear_text(prospects, choice),
        None if is_race(game) else _queued_delay_text(view, outcome),
        _lateness_text(prospects, outcome.time) if outcome.time else None,
        refuge.days_ahead_text(prospects, choice) or _driving_on_text(prospects, choice),
        _("you must then name a suspect") if accuses else None,
    )
    only_moves = leads_on(outcome) or (prompt.kind == "scene" and (view.plot.hub or not game.stock))
    nothing = None if only_moves or choice.knack_of else no_cost_text()
    return joined((joined(parts, ", ") or nothing, net_rest_text(prospects, choice)))


def _accusation_note(game: Game, prompt: Prompt) -> str:
    """Say what follows an accusation, in words that are the same whoever is named."""

    def result(outcome: Outcome) -> str:
        if outcome.ending:
            return ending_text(game, outcome)
        told = copy(outcome)
        told.party = tuple(change for change in outcome.party if change.fate != ACCUSED)
        return consequences(game, told)

    if _suspects_differ(game):
        return ""
    first = prompt.choices[0]
    results = [result(outcome) for outcome in first.outcomes]
    put_out = _("Either way, they leave.") if first.who else None
    if len(results) == 2:
        right, wrong = (each or no_cost_text() for each in results)
        return joined(
            (_("If right: {right}. If wrong: {wrong}.", right=right, wrong=wrong), put_out), " "
        )
    if first.outcomes[0].ending:
        return _("Naming somebody {ends_the_run}.", ends_the_run=results[0])
    return joined((results[0] and _("Right or wrong: {result}.", result=results[0]), put_out), " ")


def _queued_delay_text(view: View, outcome: Outcome) -> str | None:
    """Say that a delay starts after the delays already queued, unless it goes first."""
    time, effect = outcome.time, outcome.effect
    owed = time and not (time.activity.rest or (effect and effect.goto)) and len(view.delays)
    if not owed:
        return None
    return _("on top of {days} from an earlier choice", days=formatting.days(view.game, owed))


def _lateness_text(prospects: Prospects, time: TimeCost) -> str | None:
    """Warn if a delay of two days or more would make a crew that is on time arrive late."""
    game, forecast = prospects.view.game, prospects.forecast
    lost = round(time.days * (1 - share_of_day(game, time.activity.kind)))
    arrival = forecast.arrival_day + lost
    becomes_late = forecast.target and forecast.on_time and arrival > game.last_day
    if lost < 2 or not (becomes_late and has_deadline(game)):
        return None
    at_this_pace = _("misses the deadline at this {pace_word}", pace_word=game.content.words.pace)
    return joined((WARNING, at_this_pace if game.paces else _("misses the deadline")), " ")


def _driving_on_text(prospects: Prospects, choice: Choice) -> str | None:
    """Describe the next day for an option that only drives on or leaves a town."""
    store = prospects.view.game.content.store
    leaving = store and store.leave and choice.outcomes[0].effect is store.leave.outcome
    if not (leaving or (choice.id == DRIVE_ON and choice.option is None)):
        return None
    next_day = next_day_text(prospects.going_on, at_least=NOTICEABLE_CHANGE)
    return next_day and joined((_("no extra cost"), next_day))


def _cost_text(view: View, cost: Changes) -> str:
    """Format a cost, adding the amount held of anything that the turn's meters do not show."""
    game, parts = view.game, []
    for name, delta in cost:
        shown = name in game.meters and not game.meters[name].sheet_only
        text = formatting.changes(game, [(name, delta)])
        if text and not (shown or name in game.named_items):
            text = _("{cost} (of {held})", cost=text, held=_held_text(view, name))
        parts.append(text)
    return joined(parts, ", ")


def _held_text(view: View, name: str) -> str:
    return formatting.level(view.game.stock[name], view.levels[name])


def _locked_text(view: View, option: Locked) -> str:
    if option.days_to_wait:
        days = formatting.days(view.game, option.days_to_wait)
        return _("“{option}” comes back in {days}", option=option.label, days=days)
    needs = all_of(_need_text(view, name, count) for name, count in option.needs)
    return _("“{option}” needs {amounts}", option=option.label, amounts=needs)


def _need_text(view: View, name: str, count: int) -> str:
    needed = formatting.amount(view.game, name, count)
    if not view.levels[name]:
        return needed
    return _("{needed} (you have {held})", needed=needed, held=_held_text(view, name))


def _persona_text(game: Game, persona: Persona) -> str:
    start = [
        formatting.amount(game, name, count)
        if not game.stock[name].start
        else formatting.changes(game, [(name, count - game.stock[name].start)])
        for name, count in persona.start.items()
    ]
    # A crew whose shopping is done for it hardly notices its cargo, which is on the sheet.
    store = game.content.store
    capacity = None if store and store.standing_order else persona.capacity
    load, unit = formatting.weight(game, capacity or 0)
    carries = None if capacity is None else _("carries {load} {unit}", load=load, unit=unit)
    effects = formatting.effects(game, persona.modifiers)
    return joined((persona.perk, joined((effects, *start, carries), ", ")), ". ")
