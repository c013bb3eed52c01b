"""This module gives what a crew needs in order to decide whether to push on or to turn back."""

from math import ceil

from engine.language.messages import _, pgettext
from engine.language.numbers import number
from engine.pack.schema.endings import Haul
from engine.rules.choices.effects import after_outcome
from engine.rules.mechanics.haul import appetite_of, haul_of, hunger_of, load_of
from engine.rules.mechanics.stock import (
    ROUNDING_TOLERANCE,
    cargo_capacity,
    level,
    levels,
    room_for,
)
from engine.rules.model.position import Position
from engine.rules.model.prompts import Choice, Trip
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import DEADLY, WARNING, joined

FOOD_FOR_VITALITY = 10
"""A party's vitality is the number of days that this much food lasts it."""


def margin_text(view: View, haul: Haul) -> str:
    """Give the band of hunger, the days of food in hand and the days to the way out."""
    band = view.bands[haul.hunger].label
    days_out = ceil(view.forecast.days_to_go - ROUNDING_TOLERANCE)
    if not days_out:
        return band
    way_out = _("{days} to the way out", days=formatting.days(view.game, days_out))
    return joined((band, _food_text(view), way_out))


def load_text(view: View, haul: Haul) -> str:
    """Give the loot that is carried and banked, the room for more, and who is hurt."""
    game = view.game
    carried = formatting.amount(game, haul.loot, view.levels[haul.loot])
    banked = formatting.level(game.stock[haul.bank], view.levels[haul.bank])
    if haul.target:
        target = formatting.level(game.stock[haul.bank], haul.target)
        banked = _("{part} of {whole}", part=banked, whole=target)
    state = game.content.party.hurt
    hurt = joined((each.label for each in view.party.hurt), ", ")
    return joined(
        (
            joined((_("Carrying {loot}", loot=carried), _room_text(view, haul)), ", "),
            f"{game.stock[haul.bank].label} {banked}",
            hurt and f"{state.label if state else pgettext('state', 'Hurt')}: {hurt}",
        )
    )


def build_of(position: Position, haul: Haul) -> list[tuple[str, int]]:
    """Return the party's strength and vitality, which follow its cargo space and its appetite."""
    appetite, strength = appetite_of(position), (haul.strength, cargo_capacity(position) or 0)
    if not appetite:
        return [strength]
    return [strength, (haul.vitality, round(FOOD_FOR_VITALITY / appetite))]


def build_text(position: Position, haul: Haul) -> str:
    return joined((f"{label} {number(amount)}" for label, amount in build_of(position, haul)), ", ")


def build_help(view: View, haul: Haul) -> str:
    game = view.game
    food = formatting.amount(game, game.food or "", FOOD_FOR_VITALITY)
    return _(
        "{strength} is the room for {food} and {loot}. "
        "{vitality} is how many {days_word} {amount} lasts.",
        strength=haul.strength,
        food=game.stock[game.food or ""].noun,
        loot=game.stock[haul.loot].noun,
        vitality=haul.vitality,
        days_word=game.content.words.days,
        amount=food,
    )


def packing_text(view: View, choice: Choice) -> str | None:
    """Describe a choice of persona or of food at the home, by how it splits the cargo space."""
    game, haul = view.game, haul_of(view.game)
    if haul is None or view.forecast.days_to_go or len(choice.outcomes) > 1:
        return None
    [outcome] = choice.outcomes
    only_food = [name for name, _change in (*choice.cost, *outcome.changes)] == [game.food]
    if not (choice.persona or only_food) or outcome.party or outcome.time or outcome.ending:
        return None
    after = after_outcome(view, choice, outcome)
    split = f"{_food_text(after)}, {_room_text(after, haul)}"
    if not choice.persona:
        return split
    return joined((build_text(after, haul), split if level(after, game.food or "") else None))


def way_text(view: View, haul: Haul, trip: Trip) -> str:
    """Describe a way out of a fork, with its sign, and how hungry the crew would get home."""
    game, first = view.game, trip.ways[0]
    days = ceil((trip.days_to_go or trip.days) - ROUNDING_TOLERANCE)
    if days <= ceil(view.forecast.days_to_go - ROUNDING_TOLERANCE):
        length = _("out in {days}", days=formatting.days(game, days))
    else:
        length = _(
            "{days} to {place} and out", days=formatting.days(game, days), place=first.to.name
        )
    needed = [card.when.note for name in first.to.cards if (card := game.cards[name]).when]
    signs = (game.notes[n].label for n in view.notes if game.notes[n].sign and n in needed)
    hazard = first.link.hazard and f"{WARNING} {first.link.hazard}"
    return joined((*signs, length, first.link.reward, _hunger_text(view, haul, days), hazard))


def _hunger_text(view: View, haul: Haul, days: int) -> str | None:
    hunger, load = hunger_of(view.game, haul), load_of(view, haul)
    out = hunger.walk(load, appetite_of(view), days)
    if out.hunger >= hunger.fatal:
        food = view.game.stock[view.game.food or ""].noun
        return joined((DEADLY, _("you starve unless you find {food}", food=food)), " ")
    if not out.hunger:
        return None
    dropped = formatting.changes(view.game, [(haul.loot, out.loot - load.loot)])
    state = _("you come out {band}", band=hunger.band(out.hunger).label)
    return joined((f"{WARNING} {state}", dropped), ", ")


def _food_text(position: Position) -> str:
    game, appetite = position.game, appetite_of(position)
    food = game.stock[game.food or ""]
    held = level(position, food.id)
    if not (held and appetite):
        return formatting.amount(game, food.id, held) if held else _("no {food}", food=food.noun)
    return _("{food} for {days}", food=food.noun, days=formatting.days(game, ceil(held / appetite)))


def _room_text(position: Position, haul: Haul) -> str:
    room = room_for(position, levels(position), haul.loot)
    return _("room for {number}", number=room) if room else _("no room")
