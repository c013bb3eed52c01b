"""These audits find dice checks that decide nothing, unreachable cards and auto-picks.

An auto-pick is an option that a good player takes nearly every time that it is offered.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from engine.lab.trials import Step
from engine.pack.schema.conditions import Condition
from engine.pack.schema.content import Content
from engine.pack.schema.influences import Influence, Persona
from engine.pack.schema.scenes import Check, Option
from engine.rules.model.dice import Bonus, attempt, bonuses_for

BRUTAL_CHANCE, NEAR_CERTAIN_CHANCE = 0.15, 0.9
"""A chance of success is "brutal" at or below the first, and "near-certain" from the second."""
FAILING_VERDICTS = ("impossible", "automatic")
"""These verdicts are faults. The others are only reported as notes."""
AUTO_PICK_SHARE, AUTO_PICK_SHOWINGS = 0.85, 200


class DiceFinding(NamedTuple):
    """This is a verdict on one option's dice check, with the personas that it holds for."""

    where: str
    verdict: str
    personas: list[str]

    @property
    def fails(self) -> bool:
        return self.verdict in FAILING_VERDICTS


def authored_options(content: Content) -> Iterator[tuple[str, Option]]:
    """Yield each option that the pack defines, with the id of the scene that offers it."""
    for scene in (*content.cards, *content.parts, *content.boss.rounds):
        yield from ((scene.id, option) for option in scene.options)
    yield from (("open_road", camp) for camp in content.camps)
    if refuge := content.refuge:
        yield from (("refuge", option) for option in (refuge.stay, refuge.leave))
    store = content.store
    yield from (("store", option) for option in (store.rest, store.leave, store.outfitting.leave))


def audit_dice(content: Content) -> Iterator[DiceFinding]:
    for scene, option in authored_options(content):
        if option.check:
            for verdict, personas in judge_check(content, option.check).items():
                yield DiceFinding(f"{scene}.{option.id}", verdict, personas)


def judge_check(content: Content, check: Check) -> dict[str, list[str]]:
    """Return the verdicts on a dice check, each with the personas that it holds for.

    Each persona is judged with every penalty at once, and with every bonus at once.
    """
    verdicts: dict[str, list[str]] = {}
    for persona in content.personas:
        for verdict in _verdicts(*_chance_range(content, check, persona)):
            verdicts.setdefault(verdict, []).append(persona.id)
    return verdicts


def _verdicts(worst: float, best: float) -> Iterator[str]:
    if worst <= BRUTAL_CHANCE:
        yield "brutal" if worst else "impossible"
    if best >= NEAR_CERTAIN_CHANCE:
        yield "near-certain" if best < 1 else "automatic"


def _chance_range(content: Content, check: Check, persona: Persona) -> tuple[float, float]:
    """Return a persona's lowest and highest possible chance of passing the check."""
    exclusive_groups: list[Iterable[Influence | None]] = [
        content.paces,
        (*content.diets, content.no_food),
        (*content.weather, None),
        (*content.terrain, None),
        (*content.orders, None),
        (*content.situations, None),
        (*content.hours, None),
        (content.refuge, None),
        *(meter.bands for meter in content.meters if meter.bands),
        *((each, None) for each in (*content.items, *content.notes)),
    ]
    amounts = [
        [sum(b.amount for b in bonuses_for(check.skill, [each] if each else [])) for each in group]
        for group in exclusive_groups
    ]
    base_attempt = attempt(content.dice, check, [persona])
    worst, best = (
        replace(
            base_attempt, bonuses=(*base_attempt.bonuses, Bonus("", sum(map(extreme, amounts))))
        ).chance
        for extreme in (min, max)
    )
    return worst, best


def unreachable_cards(content: Content) -> list[str]:
    """Return the ids of the cards that no run can meet.

    The set of reachable cards is grown until it stops changing, because each card's options can
    bring notes and follow-ups that make other cards reachable.
    """
    cards = {card.id for card in content.cards}
    reachable_options = [
        option for scene, option in authored_options(content) if scene not in cards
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
        for region in content.route.regions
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


@dataclass(slots=True)
class PickCounts:
    """This counts how often each option was offered beside another, and how often it was taken."""

    shown: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)

    def add(self, played: Iterable[Step]) -> None:
        for _, prompt, answer, _ in played:
            if len(prompt.choices) > 1 and prompt.kind != "persona":
                self.shown.update(f"{prompt.subject}.{choice.id}" for choice in prompt.choices)
                self.taken[f"{prompt.subject}.{answer}"] += 1

    def merge(self, other: Self) -> None:
        self.shown.update(other.shown)
        self.taken.update(other.taken)

    def favourites(self) -> list[tuple[str, float, int]]:
        """Return (option, share taken, times shown) for each option shown often enough to judge.

        The option with the highest share comes first.
        """
        judged = [
            (option, self.taken[option] / showings, showings)
            for option, showings in sorted(self.shown.items())
            if showings >= AUTO_PICK_SHOWINGS
        ]
        return sorted(judged, key=lambda favourite: -favourite[1])

    def auto_picks(self) -> list[tuple[str, float, int]]:
        return [favourite for favourite in self.favourites() if favourite[1] > AUTO_PICK_SHARE]
