"""The party: which characters a run has, and how each of them is."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from engine.pack.schema.characters import Character

ABOARD, ACCUSED, FELL = "aboard", "accused", "fell"
"""These are the fates that the rules give. A pack's effects name others."""


class PartyChange(NamedTuple):
    character: Character
    what: Literal["joins", "hurt", "healed", "gone"]
    fate: str = ABOARD


@dataclass(frozen=True, slots=True)
class Party:
    members: tuple[Character, ...] = ()
    """Everybody who has been in the party, in the order in which they joined."""
    aboard: tuple[Character, ...] = ()
    hurt: tuple[Character, ...] = ()
    fates: Mapping[str, str] = field(default_factory=dict)
    """How each character who is gone went, by id."""
    spent: tuple[Character, ...] = ()
    """The characters whose knacks have been used in this act."""
    falls: int = 0
    who: Character | None = None
    """The character that the latest prompt singled out."""

    def fate_of(self, character: Character) -> str:
        return self.fates.get(character.id, ABOARD)

    def after(self, change: PartyChange) -> "Party":
        character = change.character
        if change.what == "joins":
            return replace(
                self, members=(*self.members, character), aboard=(*self.aboard, character)
            )
        if change.what == "hurt":
            return replace(self, hurt=(*self.hurt, character))
        hurt = tuple([each for each in self.hurt if each is not character])
        if change.what == "healed":
            return replace(self, hurt=hurt)
        aboard = tuple([each for each in self.aboard if each is not character])
        fates = {**self.fates, character.id: change.fate}
        return replace(self, aboard=aboard, hurt=hurt, fates=fates)

    def digest_facts(self) -> list[object]:
        groups = (self.members, self.hurt, self.spent)
        return [*([each.id for each in group] for group in groups), dict(self.fates), self.falls]
