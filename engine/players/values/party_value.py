"""Estimates of the value of characters, of their knacks, and of what happens to them."""

from typing import Final

from engine.pack.schema.characters import Character
from engine.players.values.state_value import StateValue
from engine.rules.model.party import PartyChange
from engine.rules.model.prompts import Choice, Outcome

MEMBER_VALUE: Final = 0.04
SKILL_POINT_VALUE: Final = 0.15
"""This is the value of a bonus to one skill that is as large as the die."""
SPARE_SKILL_SHARE: Final = 0.5
"""A skill counts for this share if somebody else in the party is as good at it."""
CAPACITY_VALUE: Final = 0.005
KNACK_VALUE: Final = 0.03
DAYS_TO_USE_A_KNACK: Final = 10
"""With fewer days to go, a knack is less and less likely to be needed."""
HURT_SHARE: Final = 0.4
"""A hurt character has lost this share of their value."""
SPARE_FALL_VALUE: Final = 0.1
"""A fall also uses up the protection that it gives against a later roll."""


def party_value(state_value: StateValue, choice: Choice, outcome: Outcome) -> float:
    """Return the value of what an outcome does to the party, with any knack that it spends."""
    value = -_knack_value(state_value) if choice.knack_of else 0.0
    for change in outcome.party:
        value += _change_value(state_value, change)
    if outcome.fall:
        aboard = state_value.view.party.aboard
        losses = [_change_value(state_value, PartyChange(each, "gone")) for each in aboard]
        value += max(losses, default=0.0) - SPARE_FALL_VALUE
    return value


def _change_value(state_value: StateValue, change: PartyChange) -> float:
    character, party = change.character, state_value.view.party
    value = _character_value(state_value, character)
    if change.what == "joins":
        return value
    if change.what == "gone":
        return -value * (1 - HURT_SHARE) if character in party.hurt else -value
    injury = HURT_SHARE * value
    if hurt := state_value.game.content.party.hurt:
        injury -= state_value.of_modifiers(hurt.modifiers, None)
    return -injury if change.what == "hurt" else injury


def _character_value(state_value: StateValue, character: Character) -> float:
    modifiers = character.modifiers
    value = CAPACITY_VALUE * modifiers.capacity + state_value.of_modifiers(modifiers, None)
    if (boss := state_value.game.boss) and not state_value.view.arrived:
        value += boss.per_character * state_value.odds_value
    others = [
        each.modifiers.dice for each in state_value.view.party.aboard if each is not character
    ]
    for skill, bonus in modifiers.dice.items():
        share = SPARE_SKILL_SHARE if any(each.get(skill, 0) >= bonus > 0 for each in others) else 1
        value += share * SKILL_POINT_VALUE * bonus / state_value.game.content.dice.sides
    if character.knack and character not in state_value.view.party.spent:
        value += _knack_value(state_value)
    # Even a character who only eats can take a fall, and can count towards an ending.
    return MEMBER_VALUE + max(value, 0.0)


def _knack_value(state_value: StateValue) -> float:
    return KNACK_VALUE * min(1.0, state_value.days / DAYS_TO_USE_A_KNACK)
