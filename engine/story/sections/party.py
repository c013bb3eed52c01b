"""This module describes the party: its characters, their knacks, and what happens to them."""

from collections.abc import Iterator
from dataclasses import replace

from engine.language.messages import _, ngettext, pgettext
from engine.pack.game import Game
from engine.pack.schema.characters import Character
from engine.pack.schema.scenes import LOST
from engine.pack.schema.text import mid_sentence
from engine.pack.translation.texts import FATE, JOB, STATE, TRAIT
from engine.rules.mechanics.conditions import condition_holds
from engine.rules.model.party import ACCUSED, FELL, PartyChange
from engine.rules.model.position import Position
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import KNACK, joined
from engine.story.page import Line, Member
from engine.story.picture_specs import Condition

PUT_OUT = "put out"


def about(view: View, character: Character | None) -> Position:
    """Return a position in which the placeholders for a person stand for this character, if any."""
    position = view.supposing(view.solution)
    position.party = replace(position.party, who=character)
    return position


def job_of(game: Game, character: Character) -> str:
    return game.translation.term(JOB, character.job, character.label)


def hurt_word(game: Game, character: Character | None = None) -> str:
    """Return the pack's word for being hurt, such as "rattled", to agree with the character."""
    hurt, who = game.pack.content.party.hurt, character.label if character else None
    if hurt is None:
        return pgettext("state", "hurt", who=who)
    return mid_sentence(game.translation.term(STATE, hurt.label, who))


def fate_word(game: Game, fate: str, character: Character | None = None) -> str:
    """Return the words for how a character went, such as "lost" or "left behind"."""
    english, who = _english_fate(game, fate), character.label if character else None
    if english == LOST:
        return game.translation.supplied(LOST, who)
    if english == PUT_OUT:
        return pgettext("state", "put out", who=who)
    return mid_sentence(game.translation.term(STATE if fate == FELL else FATE, english, who))


def _english_fate(game: Game, fate: str) -> str:
    fall = game.pack.content.party.fall
    if fate == ACCUSED:
        return PUT_OUT
    return fall.label if fall and fate == FELL else fate.replace("_", " ")


def fall_text(game: Game, character: Character | None = None) -> str:
    """Say that the character takes the fall, or else that somebody does."""
    fate = fate_word(game, FELL, character)
    if character is None:
        return _("somebody is {state}", state=fate)
    return _("{who} is {state}", who=character.label, state=fate)


def change_text(game: Game, change: PartyChange) -> str:
    who, hurt = change.character.label, hurt_word(game, change.character)
    if change.what == "joins":
        return _("{who} joins", who=who)
    if change.what == "hurt":
        return _("{who} is {state}", who=who, state=hurt)
    if change.what == "healed":
        english = game.pack.content.party.hurt
        if english is None or english.label.lower() == "hurt":
            return _("{who} is healed", who=who)
        return _("{who} is no longer {state}", who=who, state=hurt)
    # A pack's own word, such as "ill", need not imply that the character is gone.
    fate = fate_word(game, change.fate, change.character)
    if mid_sentence(_english_fate(game, change.fate)) in (LOST, PUT_OUT):
        return _("{who} is {state}", who=who, state=fate)
    return _("{who} leaves ({fate})", who=who, fate=fate)


def gone_line(view: View) -> Line:
    """Return the line that lists who has left the party, and how. Its text is empty if none has."""
    gone = (
        f"{each.label} ({fate_word(view.game, fate, each)})"
        for each in view.party.members
        if (fate := view.party.fates.get(each.id))
    )
    return Line(pgettext("party", "Gone"), joined(gone, ", "))


def knack_use_text(character: Character, label: str) -> str:
    """Say that an option spends a knack, and whose, unless the option's label names them."""
    whose = _("{who}'s one-use move", who=character.label)
    return joined((KNACK, _("one-use move") if character.label in label else whose), " ")


def abilities_text(view: View, character: Character) -> str:
    """Give a character's job and traits, their modifiers, and the name of an unspent knack."""
    knack = character.knack if character not in view.party.spent else None
    parts = (
        job_of(view.game, character),
        *_traits(view.game, character),
        hurt_word(view.game, character) if character in view.party.hurt else None,
        formatting.effects(view.game, character.modifiers),
        f"{KNACK} {knack.label}" if knack else None,
    )
    return joined(parts, ", ")


def introduction(view: View) -> Line | None:
    """Return the first page's line about the starting party, or None if there is none."""
    named = (_("{who} the {job}", who=c.label, job=job_of(view.game, c)) for c in view.party.aboard)
    people = joined(named, ", ")
    return Line(_("The party"), f"{people}.") if people else None


def members(view: View) -> tuple[Member, ...]:
    """Describe everybody who is in the party or has left it, in the order in which they joined."""
    return tuple(_member(view, character) for character in view.party.members)


def _member(view: View, character: Character) -> Member:
    game, party, position = view.game, view.party, about(view, character)
    named = character.id, character.label, job_of(game, character)
    if fate := party.fates.get(character.id):
        return Member(*named, "gone", fate_word(game, fate, character))
    condition: Condition = "hurt" if character in party.hurt else "well"
    knack = character.knack
    return Member(
        *named,
        condition,
        text=formatting.first_fitting(position, character.text),
        abilities=_state_text(view, character),
        knack=Line(knack.label, formatting.first_fitting(position, knack.text)) if knack else None,
        knack_is_ready=knack is not None and character not in party.spent,
    )


def status_text(view: View) -> str:
    """List who is aboard, with a mark for being hurt and one for an unspent knack."""
    party = view.party
    names = (
        each.label
        + (f" {KNACK}" if each.knack and each not in party.spent else "")
        + (f" ({hurt_word(view.game, each)})" if each in party.hurt else "")
        for each in party.aboard
    )
    if not party.aboard:
        return _("Party: nobody is left") if party.members else ""
    return _("Party: {names}", names=joined(names, ", "))


def sheet_lines(view: View) -> Iterator[Line]:
    """Yield a line for each character, one for those who are gone, and one for taking the fall."""
    party, fall = view.party, view.game.content.party.fall
    for character in party.aboard:
        yield Line(
            f"{character.label}, {job_of(view.game, character)}", _character_text(view, character)
        )
    yield gone_line(view)
    is_open = fall and party.aboard and not view.ending and condition_holds(view, fall.when)
    if fall and is_open and party.falls < fall.times:
        text = ngettext(
            "A failed fatal roll costs a character, and not the run ({count} time left)",
            "A failed fatal roll costs a character, and not the run ({count} times left)",
            fall.times - party.falls,
        )
        yield Line(_("Taking the fall"), text)


def _character_text(view: View, character: Character) -> str:
    knack = character.knack
    status = (
        pgettext("knack", "spent") if character in view.party.spent else _knack_limit(view.game)
    )
    knack_text = f"{KNACK} {knack.label} ({status})" if knack else None
    return joined((_state_text(view, character), knack_text))


def _state_text(view: View, character: Character) -> str:
    """Give a character's traits and modifiers, and what it costs if they are hurt."""
    game, state = view.game, None
    if character in view.party.hurt:
        hurt, word = game.content.party.hurt, hurt_word(game, character)
        penalties = formatting.effects(game, hurt.modifiers) if hurt else None
        no_bonus = _("no dice bonuses") if character.modifiers.dice else None
        danger = _("lost if {hurt} again", hurt=word, who=character.label)
        state = f"{word}: " + joined((no_bonus, penalties, danger), ", ")
    effects = formatting.effects(game, character.modifiers)
    abilities = joined((*_traits(game, character), effects), ", ")
    return joined((abilities, state)) or pgettext("state", "well", who=character.label)


def _traits(game: Game, character: Character) -> list[str]:
    return [game.translation.term(TRAIT, trait, character.label) for trait in character.traits]


def _knack_limit(game: Game) -> str:
    return _("once an act") if len(game.acts) > 1 else _("once a run")
