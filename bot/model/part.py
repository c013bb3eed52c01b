"""A member's part in a run: the character that they play, and their secret ambition."""

from typing import NamedTuple


class Part(NamedTuple):
    character: str | None = None
    """The id of the character. It stays after they are lost, until the member is given another."""
    ambition: str | None = None
    has_offered: bool = False
    """Whether the member has offered this character's knack, which settles their choice."""


class Credit(NamedTuple):
    """The player whom one turn names beside a character."""

    character: str
    player_id: int
    others: int
    """How many other active members play the character."""
    name: str = ""
    """The player's name, which is looked up when the turn is drawn."""


class PlayedPart(NamedTuple):
    """A character whom a member played until they were lost, or until the ending."""

    player_id: int
    character: str
    character_name: str
    lost: bool
