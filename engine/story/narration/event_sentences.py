"""This module writes one sentence for each kind of event."""

from collections.abc import Callable

from engine.rules.mechanics.wording import fitting
from engine.rules.model import events
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import CLUE, DEADLY, WARNING, joined
from engine.story.narration.line_picker import SentencePool
from engine.story.page import Recap
from engine.story.sections.outcomes import consequences
from engine.story.sections.sheet import endgame_rules

PickSentence = Callable[[SentencePool], str | None]
"""A function that picks a sentence from a pool, or returns None if it has none to offer."""


def recap(view: View, resolved: events.Resolved, pick: PickSentence) -> Recap:
    """Describe a resolved choice: the outcome's text, its costs and effects, and any roll."""
    game, choice, outcome = view.game, resolved.choice, resolved.outcome
    text = formatting.fill_place(view, pick(resolved.text), resolved.mile) or f"“{choice.label}”"
    cost = formatting.changes(game, choice.cost)
    if outcome.ending:
        result = joined((cost, formatting.changes(game, outcome.changes)), ", ")
    else:
        result = joined((cost, consequences(game, outcome)), ", ")
    roll = formatting.roll_text(resolved.roll) if resolved.roll else _crossing_roll(resolved)
    return Recap(f"{text} → {result}" if result else text, choice.label, roll)


def _crossing_roll(resolved: events.Resolved) -> str | None:
    """Describe the draw that decided a crossing, or return None if no draw decided the outcome."""
    choice = resolved.choice
    if resolved.draw is None or len(choice.outcomes) < 2:
        return None
    first = choice.outcomes[0]
    bounds = (
        None if first.time or first.ending else f"under {first.chance * 100:.3g} is through",
        f"{(1 - choice.risk) * 100:.3g} up is {DEADLY}" if choice.risk else None,
    )
    return joined((f"{int(resolved.draw * 1000) / 10:g} of 100", joined(bounds, ", ")), ": ")


def sentence(view: View, event: events.Event, mile: float, pick: PickSentence) -> str | None:
    """Return the sentence for an event.

    It is empty for events that are reported elsewhere: the day itself, a card and the ending.
    """
    text = (
        _road_sentence(view, event, pick)
        or _crew_sentence(view, event, pick)
        or _mystery_sentence(view, event, pick)
    )
    return formatting.fill_place(view, text, mile)


def _road_sentence(view: View, event: events.Event, pick: PickSentence) -> str | None:
    game, content = view.game, view.game.content
    match event:
        case events.OrderStarted(order):
            effects = formatting.effects(game, order.modifiers)
            announcement = joined(
                (f"{content.decrees.label}: {order.label}.", pick(fitting(view, order.text))), " "
            )
            return joined((announcement, effects), " → ")
        case events.Lapsed(rule):
            return f"“{rule.label}” is over."
        case events.BrokeDown(part, damage):
            loss = formatting.changes(game, [(game.vehicle, -damage)])
            return joined((pick(fitting(view, part.line)) or part.title, loss), " → ")
        case events.Reached(stop):
            return f"You reach {stop.name}."
        case events.Marked(what):
            return _marked_sentence(view, what)
    return None


def _crew_sentence(view: View, event: events.Event, pick: PickSentence) -> str | None:
    match event:
        case events.Resolved(prompt):
            choice_recap = recap(view, event, pick)
            return joined(
                (
                    f"{prompt.title}: only “{choice_recap.choice}” was open.",
                    choice_recap.roll,
                    choice_recap.text,
                ),
                " ",
            )
        case events.SettingChanged(setting, to):
            return f"The {formatting.setting(view.game, setting)} is now {to.label}."
        case events.BandChanged(meter, band, worse):
            direction = "worsens" if worse else "improves"
            return f"{meter.noun.capitalize()} {direction} to “{band.label}”."
        case events.StoppedShort(meter):
            return f"{WARNING} {meter.label} stops just short of {meter.worst}, this once."
        case events.Verdict(chance, draw):
            needed, rolled = round(chance * 100, 1), int(draw * 1000) / 10
            return f"🎲 One roll out of 100, and under {needed:g} wins. You roll {rolled:g}."
    return None


def _mystery_sentence(view: View, event: events.Event, pick: PickSentence) -> str | None:
    match event:
        case events.Clued(trait):
            return f"{CLUE} {pick(fitting(view, trait.clue)) or trait.sign}"
        case events.Unmasked(culprit):
            return f"{CLUE} {pick(fitting(view, culprit.unmasked)) or formatting.first_fitting(view, culprit.unmasked)}"
    return None


def _marked_sentence(view: View, what: str) -> str:
    """Return the sentence for a `Marked` event, such as arriving or running out of food."""
    game = view.game
    content, endgame = game.content, game.endgame
    if what == "arrived":
        return formatting.first_fitting(view, content.boss.arrival)
    if what == "out_of_food":
        food = game.meters[game.food]
        return f"The {food.noun} runs out → {formatting.effects(game, content.no_food.modifiers)}"
    assert endgame
    if what == "endgame":
        return f"{formatting.first_fitting(view, endgame.text)} → {endgame_rules(game)}"
    if what == "shave":
        share = formatting.percent(1 - endgame.shave)
        return f"{formatting.first_fitting(view, endgame.shave_text)} → {share} of the {content.words.wear} is gone"
    return formatting.first_fitting(view, endgame.kept_moving_text)
