"""This module describes the party: its characters, their knacks, and what happens to them."""

from collections.abc import Iterator
from dataclasses import replace

from engine.pack.game import Game
from engine.pack.schema.characters import Character
from engine.rules.model.party import ACCUSED, PartyChange
from engine.rules.model.position import Position
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import KNACK, joined
from engine.story.page import Line

FALL_TEXT = "one of the party is lost, and the run goes on"

_CHANGES = {"joins": "joins", "hurt": "is hurt", "healed": "is healed", "gone": "is lost"}


def about(view: View, character: Character | None) -> Position:
    """Return a position in which the placeholders for a person stand for this character, if any."""
    position = view.supposing(view.solution)
    position.party = replace(position.party, who=character)
    return position


def change_text(change: PartyChange) -> str:
    what = "is put out" if change.fate == ACCUSED else _CHANGES[change.what]
    return f"{change.character.label} {what}"


def knack_use_text(game: Game, character: Character) -> str:
    return f"{KNACK} uses {character.label}'s knack, {_knack_limit(game)}"


def abilities_text(view: View, character: Character) -> str:
    """Give a character's job and traits, their modifiers, and the name of an unspent knack."""
    knack = character.knack if character not in view.party.spent else None
    parts = (
        character.job,
        *character.traits,
        "hurt" if character in view.party.hurt else None,
        formatting.effects(view.game, character.modifiers),
        f"{KNACK} {knack.label}" if knack else None,
    )
    return joined(parts, ", ")


def introduction(view: View) -> Line | None:
    """Return the first page's line about the starting party, or None if there is none."""
    people = (f"{each.label} ({abilities_text(view, each)})" for each in view.party.aboard)
    has_knacks = any(each.knack for each in view.party.aboard)
    key = f"{KNACK} is a knack, which can be used {_knack_limit(view.game)}." if has_knacks else ""
    return (
        Line("The party", joined((joined(people, "; "), key), ". ")) if view.party.aboard else None
    )


def status_text(view: View) -> str:
    """List who is aboard, with a mark for being hurt and one for an unspent knack."""
    party = view.party
    names = (
        each.label
        + (f" {KNACK}" if each.knack and each not in party.spent else "")
        + (" (hurt)" if each in party.hurt else "")
        for each in party.aboard
    )
    return f"Party: {joined(names, ', ') or 'nobody is left'}" if party.members else ""


def sheet_lines(view: View) -> Iterator[Line]:
    """Yield a line for each character, one for those who are gone, and one for taking the fall."""
    party, fall = view.party, view.game.content.party.fall
    for character in party.aboard:
        yield Line(f"{character.label}, {character.job}", _character_text(view, character))
    gone = (
        f"{each.label} ({'put out' if fate == ACCUSED else 'lost'})"
        for each in party.members
        if (fate := party.fates.get(each.id))
    )
    yield Line("Gone", joined(gone, ", "))
    if fall and party.aboard and party.falls < fall.times and not view.ending:
        times = formatting.counted(fall.times - party.falls, "time")
        text = "Where an option says so, a failed roll costs a character and not the run"
        yield Line("Taking the fall", f"{text} ({times} left)")


def _character_text(view: View, character: Character) -> str:
    game, position, knack = view.game, about(view, character), character.knack
    state = "well"
    if character in view.party.hurt:
        hurt = game.content.party.hurt
        penalties = formatting.effects(game, hurt.modifiers) if hurt else None
        no_bonus = "no dice bonuses" if character.modifiers.dice else None
        state = f"hurt: {joined((no_bonus, penalties, 'lost if hurt again'), ', ')}"
    parts = [
        formatting.first_fitting(position, character.text),
        joined((*character.traits, formatting.effects(game, character.modifiers)), ", "),
        state,
    ]
    if knack:
        status = "spent" if character in view.party.spent else f"ready, {_knack_limit(game)}"
        text = formatting.first_fitting(position, knack.text)
        parts.append(joined((f"{KNACK} {knack.label} ({status})", text), ": "))
    return joined(parts)


def _knack_limit(game: Game) -> str:
    return "once an act" if len(game.acts) > 1 else "once a run"
