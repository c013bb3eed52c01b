"""This module describes an option's possible outcomes and their odds."""

from collections.abc import Iterator
from itertools import groupby

from engine.language.messages import N_, _, any_of
from engine.language.numbers import signed_percentage
from engine.pack.game import Game
from engine.pack.schema.influences import Note
from engine.pack.schema.scenes import Effect
from engine.rules.choices.pricing import PASSING_TIME
from engine.rules.day.travel import share_of_day
from engine.rules.model.prompts import Choice, Outcome, TimeCost
from engine.rules.model.rng import stable_sum
from engine.story import formatting
from engine.story.formatting import CLUE, DIE, WARNING, joined, percent
from engine.story.outlook.prospects import is_race
from engine.story.sections import party
from engine.story.sections.stakes import ending_text, possible_results


def follow_up_text() -> str:
    return _("leads to a later choice")


def no_cost_text() -> str:
    return _("no cost")


def consequences(
    game: Game,
    outcome: Outcome,
    max_days: int | None = None,
    with_time: bool = True,
    with_evidence: bool = True,
) -> str:
    """Describe what an outcome does. The same words are used before the choice and after it.

    If `max_days` is longer than the outcome's delay, the delay is given as a range.
    """
    effect, parts = outcome.effect, [formatting.changes(game, outcome.changes)]
    parts += (party.change_text(game, change) for change in outcome.party)
    if outcome.time and with_time:
        parts.append(_time_text(game, outcome.time, max_days))
    if effect:
        parts += _note_phrases(game, effect)
    if outcome.no_room_for:
        left_behind = (game.stock[name] for name in outcome.no_room_for)
        goods = any_of(stock.plural or stock.noun for stock in left_behind)
        parts.append(_("no room for more {goods}", goods=goods))
    if game.boss and outcome.win_chance is not None:
        parts.append(_("odds to {chance}", chance=percent(outcome.win_chance)))
    elif game.boss and effect and effect.odds:
        parts.append(f"{game.boss.label} {signed_percentage(round(effect.odds * 100))}")
    parts += _evidence_phrases(game, outcome) if with_evidence else ()
    if effect and effect.follow_up and not game.cards[effect.follow_up.card].is_only_told:
        parts.append(follow_up_text())
    if outcome.fall:
        parts.append(party.fall_text(game))
    return joined(parts, ", ")


def last_consequences(game: Game, outcome: Outcome) -> str:
    """Describe what still matters of an outcome that ends the run."""
    time = _time_text(game, outcome.time, None) if outcome.time and outcome.out_of_time else None
    changes = formatting.changes(game, outcome.changes)
    people = (party.change_text(game, change) for change in outcome.party)
    return joined((changes, *people, time), ", ")


def listed_findings(game: Game, outcome: Outcome) -> list[Note]:
    """Return the notes that the outcome's finding may give, without those that are never shown."""
    if not (outcome.finding and outcome.effect and game.content.mystery):
        return []
    return [game.notes[name] for name in outcome.effect.finding if game.notes[name].listed]


def leads_on(outcome: Outcome) -> bool:
    """Return whether the outcome moves the story to another scene, or out of a hub."""
    return bool(outcome.effect and (outcome.effect.goto or outcome.effect.sets_out))


def dice_odds(game: Game, choice: Choice) -> str:
    """Describe the success and the failure of an option that rolls a die, and who rolls it."""
    success, failure = choice.outcomes
    if success.ending and failure.ending and possible_results(game, choice.outcomes) == {False}:
        return _hopeless_roll_text(game, choice)
    shared_time = None
    if success.time and success.time == failure.time and not (success.ending or failure.ending):
        shared_time = _time_text(game, success.time, None)
    gain, loss = (consequences(game, each, with_time=not shared_time) for each in choice.outcomes)
    success_text = f"{percent(success.chance)}: {gain or _nothing_text(choice, success)}"
    failure_text = _("else {outcome}", outcome=loss or _nothing_text(choice, failure))
    if success.ending:
        success_text = _final_success_text(game, success)
    if failure.ending:
        failure_text = _final_outcome_text(game, failure)
    elif failure.fall:
        failure_text = f"{WARNING} {percent(failure.chance)}: {loss}"
    if (failure.ending or failure.fall) and False in possible_results(game, [success]):
        failure_text = _("else {outcome}", outcome=failure_text)
    return joined((shared_time, f"{die_text(choice)} {success_text}; {failure_text}"))


def die_text(choice: Choice) -> str:
    roller = choice.attempt.by if choice.attempt else None
    return f"{DIE} {roller.label}" if roller else DIE


def crossing_odds(game: Game, outcomes: list[Outcome], with_length: bool) -> str:
    """Describe a crossing's odds, with the detours of every length merged into one outcome.

    The range of a detour's length is given only if `with_length` is set, which is meant for the
    first option.
    """
    parts = []
    for _kind, alike in groupby(outcomes, key=lambda each: (each.ending, each.fall, not each.time)):
        group = list(alike)
        chance, last = stable_sum([outcome.chance for outcome in group]), group[-1]
        if last.ending:
            parts.append(ending_text(game, last, chance))
        elif last.fall:
            parts.append(f"{WARNING} {percent(chance)}: {party.fall_text(game)}")
        elif last.time:
            length = consequences(game, group[0], last.time.days) if with_length else None
            parts.append(joined((_("{chance} detour", chance=percent(chance)), length), ", "))
        else:
            parts.append(_("{chance} through", chance=percent(chance)))
    return joined(parts, "; ")


def _nothing_text(choice: Choice, outcome: Outcome) -> str:
    if leads_on(outcome) or choice.knack_of:
        return formatting.roll_result(outcome is choice.outcomes[0])
    return no_cost_text()


def _evidence_phrases(game: Game, outcome: Outcome) -> Iterator[str]:
    if outcome.clue:
        yield f"{CLUE} {_('a clue')}"
    if listed_findings(game, outcome):
        yield f"{CLUE} {_('a finding')}"
    if outcome.witness:
        yield joined((CLUE, _("{who}'s testimony", who=outcome.witness.label)), " ")


def _note_phrases(game: Game, effect: Effect) -> Iterator[str]:
    if effect.note and (note := game.notes[effect.note]).listed:
        text, effects = note.label, formatting.effects(game, note.modifiers)
        if note.days:
            text = _("{effect} for {days}", effect=text, days=formatting.days(game, note.days))
        yield f"{text} ({effects})" if effects else text
    if effect.clear_note and (note := game.notes[effect.clear_note]).listed:
        yield _("ends “{effect}”", effect=note.label)


def _final_outcome_text(game: Game, outcome: Outcome) -> str:
    changes = last_consequences(game, outcome)
    text = ending_text(game, outcome, outcome.chance)
    return f"{text} ({changes})" if changes else text


def _hopeless_roll_text(game: Game, choice: Choice) -> str:
    """Describe a roll that loses the run whether it succeeds or fails."""
    success, failure = choice.outcomes
    if success.out_of_time and failure.out_of_time:
        message = N_("{chance} to succeed, but ☠ the run ends either way, because time runs out")
    else:
        message = N_("{chance} to succeed, but ☠ the run ends either way")
    text = f"{die_text(choice)} {_(message, chance=percent(success.chance))}"
    changes = last_consequences(game, success)
    is_shared = changes and changes == last_consequences(game, failure)
    return f"{text} ({changes})" if is_shared else text


def _final_success_text(game: Game, success: Outcome) -> str:
    """Describe a successful roll that ends the run. One that can lose is said to be the success."""
    results = possible_results(game, [success])
    if results == {True}:
        return _final_outcome_text(game, success)
    if success.effect and success.effect.sealed:
        message = N_("{chance} to succeed, which ends the run, won 🏁 or lost ☠")
    elif len(results) > 1:
        message = N_("{chance} to succeed, which ends the run, and could go either way (🏁 or ☠)")
    elif success.out_of_time:
        message = N_("{chance} to succeed, but ☠ even that ends the run, because time runs out")
    else:
        message = N_("{chance} to succeed, but ☠ even that ends the run")
    text, changes = _(message, chance=percent(success.chance)), last_consequences(game, success)
    return f"{text} ({changes})" if changes else text


def _lost_days_text(game: Game, time: TimeCost, max_days: int | None) -> str:
    """Give a delay as the days that it takes from those to spare, to the nearest half."""
    share = 1 - share_of_day(game, time.activity.kind)
    halves = [max(1, round(2 * share * days)) for days in (time.days, max_days or time.days)]
    amounts = (f"{each // 2 or ''}{'½' * (each % 2)}" for each in dict.fromkeys(halves))
    noun = formatting.day_noun(game, max(halves[-1] / 2, 1))
    return _("lose {amount} {days_word}", amount="–".join(amounts), days_word=noun)


def _time_text(game: Game, time: TimeCost, max_days: int | None) -> str:
    if is_race(game) and not time.activity.rest:
        return _lost_days_text(game, time, max_days)
    span = formatting.days(game, time.days)
    if max_days and max_days > time.days:
        span = f"{time.days}–{formatting.days(game, max_days)}"
    ratio, activity = game.journey.partial_ratio, time.activity
    is_partial = activity.kind == "Partial" and game.content.route
    if is_partial and round(ratio, 1) == 0.5:
        span = _("{days} at half speed", days=span)
    elif is_partial:
        span = _("{days} at {share} speed", days=span, share=percent(ratio))
    elif activity.rest:
        span = _("{days} of {activity}", days=span, activity=activity.label)
    elif activity is PASSING_TIME or not game.content.route:
        span = _("takes {days}", days=span)
    else:
        span = _("{days} stopped", days=span)
    if not (activity.rest and game.rest_heal):
        return span
    return f"{span} ({formatting.changes(game, time.heals) or _('heals nothing')})"
