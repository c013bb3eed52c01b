"""This audit finds dice checks that decide nothing, because they always pass or always fail."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.pack.schema.base import SINGLED_OUT
from engine.pack.schema.content import Content
from engine.pack.schema.influences import Influence
from engine.pack.schema.scenes import Check, Option, Scene
from engine.rules.model.dice import Bonus, attempt, bonuses_for

BRUTAL_CHANCE, NEAR_CERTAIN_CHANCE = 0.15, 0.9
"""A chance of success is "brutal" at or below the first, and "near-certain" from the second."""
FAILING_VERDICTS = ("impossible", "automatic")
"""These verdicts are faults. The others are only reported as notes."""


class DiceFinding(NamedTuple):
    """This is a verdict on one option's dice check, with the personas that it holds for."""

    where: str
    verdict: str
    personas: list[str]

    @property
    def fails(self) -> bool:
        return self.verdict in FAILING_VERDICTS

    @property
    def summary(self) -> str:
        return f"{self.verdict} for {', '.join(self.personas)}" if self.personas else self.verdict


def authored_options(content: Content) -> Iterator[tuple[str, Option]]:
    """Yield each option that the pack defines, with a name for where it is offered."""
    refuge, store = content.refuge, content.store
    for scene in _scenes(content):
        yield from ((scene.id, option) for option in scene.options)
    for character in content.characters:
        for option in character.knack.options if character.knack else ():
            yield f"knack:{character.id}", option
    elsewhere: dict[str, Iterable[Option | None]] = {
        "open_road": content.camps,
        "refuge": (refuge.stay, refuge.leave) if refuge else (),
        "store": (store.rest, store.leave) if store else (),
        "outfitting": (store.outfitting.leave,) if store and store.outfitting else (),
        "last_stand": (content.last_stand,),
    }
    for name, options in elsewhere.items():
        yield from ((name, option) for option in options if option)


def _scenes(content: Content) -> tuple[Scene, ...]:
    rounds = content.boss.rounds if content.boss else ()
    return (*content.scenes, *content.cards, *content.parts, *rounds)


def audit_dice(content: Content) -> Iterator[DiceFinding]:
    for scene, option in authored_options(content):
        if option.check:
            for verdict, personas in judge_check(content, option.check).items():
                yield DiceFinding(f"{scene}.{option.id}", verdict, personas)


def judge_check(content: Content, check: Check) -> dict[str, list[str]]:
    """Return the verdicts on a dice check, each with the personas that it holds for.

    Each persona is judged with every penalty at once, and with every bonus at once. In a pack
    without personas the lists are empty.
    """
    least, most = _modifier_range(content, check)
    verdicts: dict[str, list[str]] = {}
    for personas in [[persona] for persona in content.personas] or [[]]:
        usual = attempt(content.dice, check, personas)
        worst, best = (
            replace(usual, bonuses=(*usual.bonuses, Bonus("", amount))).chance
            for amount in (least, most)
        )
        for verdict in _verdicts(worst, best):
            verdicts.setdefault(verdict, []).extend(persona.id for persona in personas)
    return verdicts


def bonus_range(content: Content, check: Check) -> tuple[int, int]:
    """Return the least and the most that can be added to a check's roll, under any persona."""
    least, most = _modifier_range(content, check)
    own = [attempt(content.dice, check, [persona]).bonus for persona in content.personas]
    return least + min(own, default=0), most + max(own, default=0)


def _verdicts(worst: float, best: float) -> Iterator[str]:
    if worst <= BRUTAL_CHANCE:
        yield "brutal" if worst else "impossible"
    if best >= NEAR_CERTAIN_CHANCE:
        yield "near-certain" if best < 1 else "automatic"


def _modifier_range(content: Content, check: Check) -> tuple[int, int]:
    """Return the least and the most that everything except the persona can add to the check."""
    exclusive_groups: list[Iterable[Influence | None]] = [
        content.paces,
        (*content.diets, content.no_food),
        (*content.weather, None),
        (*content.terrain, None),
        (*content.orders, None),
        (*content.situations, None),
        (*content.hours, None),
        (content.refuge, None),
        _personal_influences(content, check),
        *(meter.bands for meter in content.meters if meter.bands),
        *((each, None) for each in (*content.items, *content.notes)),
    ]
    amounts = [
        [sum(b.amount for b in bonuses_for(check.skill, [each] if each else [])) for each in group]
        for group in exclusive_groups
    ]
    return (
        sum(min(group, default=0) for group in amounts),
        sum(max(group, default=0) for group in amounts),
    )


def _personal_influences(content: Content, check: Check) -> list[Influence | None]:
    """Return each character who could attempt the check, and what applies if they are hurt."""
    if not content.characters:
        return []
    tag = _attempter_tag(content, check)
    able: list[Influence | None] = [each for each in content.characters if tag in each.tags]
    if not able:
        able = [*content.characters, *([] if content.party.size else [None])]
    options = (option for _, option in authored_options(content))
    if any(effect.hurt for option in options for effect in option.effects):
        able.append(content.party.hurt)
    return able


def _attempter_tag(content: Content, check: Check) -> str | None:
    """Return the tag of whoever attempts the check, or None if that is the ablest aboard."""
    for character in content.characters:
        if character.knack and any(option.check is check for option in character.knack.options):
            return character.id
    if check.who not in (None, SINGLED_OUT):
        return check.who
    owners = (s for s in _scenes(content) if any(option.check is check for option in s.options))
    return next((scene.who for scene in owners), None)
