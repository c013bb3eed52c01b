"""This audit finds dice checks that decide nothing, because they always pass or always fail."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.pack.schema.base import SINGLED_OUT
from engine.pack.schema.conditions import Condition
from engine.pack.schema.content import Content
from engine.pack.schema.influences import Influence
from engine.pack.schema.scenes import Check, Option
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


class AuthoredOption(NamedTuple):
    scene: str
    """The id of the scene that offers the option, or a name for wherever else it is offered."""
    option: Option
    attempter: str | None = None
    """The tag of the character that the scene singles out, who makes its dice checks, or None."""


def authored_options(content: Content) -> Iterator[AuthoredOption]:
    """Yield each option that the pack defines."""
    boss, refuge, store = content.boss, content.refuge, content.store
    for scene in (*content.scenes, *content.cards, *content.parts, *(boss.rounds if boss else ())):
        yield from (AuthoredOption(scene.id, option, scene.who) for option in scene.options)
    for character in content.characters:
        for option in character.knack.options if character.knack else ():
            yield AuthoredOption(f"knack:{character.id}", option)
    elsewhere: dict[str, Iterable[Option | None]] = {
        "open_road": content.camps,
        "refuge": (refuge.stay, refuge.leave) if refuge else (),
        "store": (store.rest, store.leave) if store else (),
        "outfitting": (store.outfitting.leave,) if store and store.outfitting else (),
        "last_stand": (content.last_stand,),
    }
    for name, options in elsewhere.items():
        yield from (AuthoredOption(name, option) for option in options if option)


def audit_dice(content: Content) -> Iterator[DiceFinding]:
    for scene, option, attempter in authored_options(content):
        if option.check:
            for verdict, personas in judge_check(content, option.check, attempter).items():
                yield DiceFinding(f"{scene}.{option.id}", verdict, personas)


def judge_check(
    content: Content, check: Check, attempter: str | None = None
) -> dict[str, list[str]]:
    """Return the verdicts on a dice check, each with the personas that it holds for.

    Each persona is judged with every penalty at once, and with every bonus at once. In a pack
    without personas the lists are empty. `attempter` is as in `AuthoredOption`.
    """
    least, most = _modifier_range(content, check, attempter)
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


def _verdicts(worst: float, best: float) -> Iterator[str]:
    if worst <= BRUTAL_CHANCE:
        yield "brutal" if worst else "impossible"
    if best >= NEAR_CERTAIN_CHANCE:
        yield "near-certain" if best < 1 else "automatic"


def _modifier_range(content: Content, check: Check, attempter: str | None) -> tuple[int, int]:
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
        _personal_influences(content, check, attempter),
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


def _personal_influences(
    content: Content, check: Check, attempter: str | None
) -> list[Influence | None]:
    """Return each character who could attempt the check, and what applies if they are hurt."""
    tag = attempter if check.who in (None, SINGLED_OUT) else check.who
    for character in content.characters:
        if character.knack and any(option.check is check for option in character.knack.options):
            tag = character.id
    able: list[Influence | None] = [each for each in content.characters if tag in each.tags]
    if not able:
        able = [*content.characters, *([] if content.party.size else [None])]
    options = (each.option for each in authored_options(content))
    if able and any(effect.hurt for option in options for effect in option.effects):
        able.append(content.party.hurt)
    return able


def unreachable_cards(content: Content) -> list[str]:
    """Return the ids of the cards that no run can meet.

    The set of reachable cards is grown until it stops changing, because each card's options can
    bring notes and follow-ups that make other cards reachable.
    """
    cards = {card.id for card in content.cards}
    reachable_options = [
        option for scene, option, _ in authored_options(content) if scene not in cards
    ]
    unreached = list(content.cards)
    while True:
        effects = [e for option in reachable_options for e in (option.outcome, option.failure) if e]
        notes = {effect.note for effect in effects}
        if mystery := content.mystery:
            effects += [mystery.right, mystery.wrong]
            notes |= {mystery.note, mystery.right.note, mystery.wrong.note}
        follow_ups = {effect.follow_up.card for effect in effects if effect.follow_up}
        drawable = (card for card in unreached if card.weight or card.id in follow_ups)
        reached = [card for card in drawable if _is_satisfiable(content, card.when, notes)]
        if not reached:
            return [card.id for card in unreached]
        unreached = [card for card in unreached if card not in reached]
        reachable_options += [option for card in reached for option in card.options]


def _is_satisfiable(content: Content, when: Condition | None, notes: set[str | None]) -> bool:
    """Return whether a card's condition can ever be true, given the notes that can be obtained."""
    if when is None:
        return True
    caps = {stock.id: stock.max for stock in (*content.meters, *content.items)}
    has_its_weather = not when.weather or any(
        region.weather.get(weather, 0) * season.weather.get(weather, 1)
        for region in (content.route.regions if content.route else ())
        for season in content.seasons
        for weather in when.weather
        if region.id in (when.regions or [region.id]) and season.id in (when.seasons or [season.id])
    )
    return (
        has_its_weather
        and not (when.at_refuge and content.refuge is None)
        and (when.note is None or (when.note in notes and when.note != when.no_note))
        and all(
            least <= when.at_most.get(name, caps[name]) for name, least in when.at_least.items()
        )
    )
