"""Dice checks. The displayed chance and the roll use the same set of passing faces."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple

from engine.pack.game import Game
from engine.pack.schema.base import ALL_SKILLS
from engine.pack.schema.characters import Character
from engine.pack.schema.content import Dice
from engine.pack.schema.influences import Influence, Persona
from engine.pack.schema.scenes import Check
from engine.pack.schema.text import mid_sentence
from engine.rules.model.memoize import GameCache

CACHED_ATTEMPTS: Final = 8192


class Bonus(NamedTuple):
    name: str
    amount: int


@dataclass(slots=True)
class Attempt:
    """A dice check together with the bonuses that the crew has for it now. Do not modify it."""

    mode: Literal["over", "under"]
    sides: int
    skill: str | None
    target: int
    bonuses: tuple[Bonus, ...]
    by: Character | None = None
    """The character who attempts the check, if the run has a party."""
    bonus: int = field(init=False)
    passing_faces: range = field(init=False)
    chance: float = field(init=False)

    def __post_init__(self) -> None:
        self.bonus = sum([bonus.amount for bonus in self.bonuses])
        if self.mode == "over":
            self.passing_faces = range(max(1, self.target - self.bonus), self.sides + 1)
        else:
            self.passing_faces = range(1, min(self.sides, self.target + self.bonus) + 1)
        self.chance = len(self.passing_faces) / self.sides

    def roll(self, draw: float) -> "Roll":
        """Turn a random number in [0, 1) into a roll of the die."""
        face = int(draw * self.sides) + 1
        return Roll(self, face, face in self.passing_faces)


class Roll(NamedTuple):
    attempt: Attempt
    face: int
    passed: bool


def bonuses_for(
    skill: str | None, influences: Iterable[Influence], by: Character | None = None
) -> tuple[Bonus, ...]:
    """Return the bonuses that these influences give to a skill.

    The bonus of whoever rolls, the character `by` or else the persona, is named after the skill.
    Any other is named after its source.
    """
    bonuses = []
    for influence in influences:
        dice = influence.modifiers.dice
        if amount := sum(dice.get(name, 0) for name in {ALL_SKILLS, skill or ALL_SKILLS}):
            named_by_skill = skill and isinstance(influence, Character if by else Persona)
            name = str(skill) if named_by_skill else mid_sentence(influence.label)
            bonuses.append(Bonus(name, amount))
    return tuple(bonuses)


def attempt(
    dice: Dice, check: Check, influences: Iterable[Influence], by: Character | None = None
) -> Attempt:
    bonuses = bonuses_for(check.skill, influences, by)
    return Attempt(dice.mode, check.sides or dice.sides, check.skill, check.target, bonuses, by)


_attempts: Final[GameCache[Attempt]] = GameCache(CACHED_ATTEMPTS)


def cached_attempt(
    game: Game, check: Check, influences: tuple[Influence, ...], by: Character | None
) -> Attempt:
    """Return the same as `attempt` with the game's dice, from a cache."""
    key = (check, influences, by)
    found = _attempts.get(game, key)
    return found or _attempts.put(game, key, attempt(game.content.dice, check, influences, by))
