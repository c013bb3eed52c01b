"""This module explains what a prompt's options win and risk, so that a turn reads cold."""

from collections.abc import Iterator

from engine.language.messages import _
from engine.language.numbers import signed_percentage
from engine.pack.schema.meters import Item, Meter
from engine.rules.model.prompts import Outcome, Prompt
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import CLUE, joined
from engine.story.sections import party
from engine.story.sections.outcomes import listed_findings


def option_notes(view: View, prompt: Prompt) -> Iterator[str]:
    """Yield a note on each thing in the options whose worth a newcomer could not guess."""
    game, mystery = view.game, view.game.content.mystery
    outcomes = [outcome for choice in prompt.choices for outcome in choice.outcomes]
    # In a round against the boss, each option already gives the odds that it leads to.
    if prompt.kind != "boss":
        yield from _stock_notes(view, prompt)
    # A mystery with leads names the open one in this place.
    if mystery and not mystery.leads and any(_is_evidence(view, outcome) for outcome in outcomes):
        yield joined((CLUE, _("helps solve “{mystery}”", mystery=mystery.label)), " ")
    # A knack may be off the ballot, so its risks get no note.
    plain = [o for choice in prompt.choices if not choice.knack_of for o in choice.outcomes]
    if any(change.what == "hurt" for outcome in plain for change in outcome.party):
        yield _("Anybody {hurt} twice leaves the party", hurt=party.hurt_word(game))


def _is_evidence(view: View, outcome: Outcome) -> bool:
    return bool(outcome.clue or outcome.witness or listed_findings(view.game, outcome))


def _stock_notes(view: View, prompt: Prompt) -> Iterator[str]:
    game = view.game
    touched = {
        name
        for choice in prompt.choices
        for outcome in choice.outcomes
        for name, _change in (*choice.cost, *outcome.changes)
    }
    for meter in game.content.meters:
        if game.boss and meter.id in touched and _only_sways_the_boss(view, meter):
            yield _(
                "{meter} raises {odds}",
                meter=formatting.capitalized(meter.noun),
                odds=game.boss.label,
            )
    for item in game.content.items:
        if item.id in touched and (worth := _worth(view, item)):
            yield f"{formatting.capitalized(item.label)}: {worth}"


def _only_sways_the_boss(view: View, meter: Meter) -> bool:
    game = view.game
    has_other_use = meter.ending or meter.id in (game.food, game.money)
    return bool(game.boss and game.boss.weights.get(meter.id, 0) > 0 and not has_other_use)


def _worth(view: View, item: Item) -> str:
    game, odds = view.game, None
    if item.group and game.boss and (weight := game.boss.weights.get(item.id)):
        points = round(weight * (game.bias.times if game.bias else 1) * 100, 1)
        odds = f"{signed_percentage(points)} {game.boss.label}"
    return joined((odds, formatting.first_fitting(view, item.purpose)), ", ")
