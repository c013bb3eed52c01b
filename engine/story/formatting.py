"""These functions format numbers, amounts and modifiers, using the pack's own words."""

from collections.abc import Iterable, Iterator

from engine.language import units
from engine.language.messages import _, pgettext
from engine.language.numbers import MINUS, number, percentage, signed, signed_percentage
from engine.pack.game import Game
from engine.pack.schema.base import ALL_SKILLS
from engine.pack.schema.content import Words
from engine.pack.schema.influences import Influence, Modifiers
from engine.pack.schema.meters import Meter, Stock
from engine.pack.schema.text import PLACE, Lines
from engine.pack.translation.texts import SKILL
from engine.rules.intents import Setting
from engine.rules.mechanics.wording import fitting
from engine.rules.model.dice import Roll
from engine.rules.model.position import Position
from engine.rules.model.prompts import Changes
from engine.rules.view import View

DEADLY = "☠"
WARNING = "⚠"
CLUE = "🔎"
WINS = "🏁"
KNACK = "✨"
DOCUMENT = "📄"
DIE = "🎲"

POUNDS, FAHRENHEIT = Words().weight, Words().degrees
"""Weights and temperatures can be shown in other units only if a pack counts them in these."""

SHORT_ROUTE_MILES = 100
"""On a route shorter than this, distances are shown to one decimal place."""


def joined(parts: Iterable[str | None], separator: str = " · ") -> str:
    """Join the parts, leaving out those that are empty or None."""
    return separator.join(part for part in parts if part)


def capitalized(text: str) -> str:
    """Return the text with a capital first letter, and the rest unchanged."""
    return text[:1].upper() + text[1:]


def percent(chance: float) -> str:
    """Format a chance as a whole percentage, which is 0% or 100% only for a certainty."""
    whole = round(chance * 100)
    return percentage(min(max(whole, 1), 99) if 1e-9 < chance < 1 - 1e-9 else whole)


def days(game: Game, count: int) -> str:
    return _with_noun(count, day_noun(game, count))


def day_noun(game: Game, count: float) -> str:
    """Return the pack's word for a day, in the form that follows this count."""
    words = game.pack.content.words
    return game.translation.noun(words.day, words.days, count)


def day_title(game: Game, day: int) -> str:
    """Name a day, as in "Day 12"."""
    return capitalized(_("{day_word} {number}", day_word=game.content.words.day, number=day))


def _with_noun(count: float, noun: str) -> str:
    return _("{count} {noun}", count=count, noun=noun)


def has_miles(game: Game) -> bool:
    """Return whether distances are told in miles. Otherwise a route is measured in days."""
    return bool(game.content.route and game.journey.travel)


def deadline(game: Game) -> str:
    """Return what happens when the days run out, as in "The Senate adjourns"."""
    return game.content.calendar.label if game.content.calendar else _("Time runs out")


def mile_digits(game: Game) -> int:
    route = game.content.route
    distance = game.distance or sum(link.length for link in (route.links if route else ()))
    return 1 if distance < SHORT_ROUTE_MILES else 0


def length(game: Game, miles: float) -> str:
    """Format a distance in the locale's unit, without naming the unit."""
    return number(units.length(miles), mile_digits(game))


def round_length(game: Game, miles: float) -> str:
    """Do what `length` does, but leave out a decimal that is zero."""
    return number(round(units.length(miles), mile_digits(game)))


def distance(game: Game, miles: float) -> str:
    """Format a distance with its short unit, as in "47 mi"."""
    return units.short_length(length(game, miles))


def degrees(game: Game, temperature: float, is_a_difference: bool = False) -> str:
    if units.is_metric() and game.pack.content.words.degrees == FAHRENHEIT:
        return units.whole_degrees(units.celsius(temperature, is_a_difference), _("°C"))
    return units.whole_degrees(temperature, game.content.words.degrees)


def weight(game: Game, load: int) -> tuple[float, str]:
    """Return a load in the locale's unit, and the name of that unit."""
    if units.is_metric() and game.pack.content.words.weight == POUNDS:
        return units.kilograms(load), _("kg")
    return load, game.content.words.weight


def setting(game: Game, name: Setting) -> str:
    """Return the pack's word for the pace or the diet."""
    return game.content.words.pace if name == "pace" else game.content.words.diet


def place_name(position: Position, mile: float | None = None) -> str:
    """Return the name of the place nearest to `mile`, which defaults to where the crew is."""
    place = position.road.place_at(position.miles if mile is None else mile)
    return place.name if place else _("this place")


def fill_place(position: Position, sentence: str | None, mile: float | None = None) -> str:
    """Replace the place placeholder with the name of the place at `mile`. None becomes ""."""
    if sentence and PLACE in sentence:
        return sentence.replace(PLACE, place_name(position, mile))
    return sentence or ""


def first_fitting(position: Position, lines: Lines, mile: float | None = None) -> str:
    """Return the first of a pack's sentences that fits, with its placeholders filled, or ""."""
    return fill_place(position, next(iter(fitting(position, lines)), None), mile)


def unconditional(lines: Lines) -> str:
    """Return the first of a pack's sentences that needs no run to be told, or else ""."""
    return next((each.text for each in lines if not (each.when or "{" in each.text)), "")


def amount(game: Game, name: str, count: float) -> str:
    """Format a quantity of a meter or an item, as in "$30" or "5 food"."""
    stock = game.stock[name]
    if stock.symbol:
        return level(stock, count)
    if name in game.named_items:
        return stock.label
    english = game.english_stock[name]
    return _with_noun(
        count, game.translation.noun(english.noun, english.plural or english.noun, count)
    )


def level(stock: Stock, count: float) -> str:
    """Format how much of a stock is held, as a bare number or with its symbol."""
    return _("{symbol}{count}", symbol=stock.symbol, count=count) if stock.symbol else number(count)


def changes(game: Game, deltas: Changes | Iterable[tuple[str, float]]) -> str:
    """Format gains and losses, as in "+5 food, −$30". Changes of zero are left out."""
    return joined((_change(game, name, delta) for name, delta in deltas if delta), ", ")


def _change(game: Game, name: str, delta: float) -> str:
    if name in game.named_items:
        item = game.stock[name].label
        return _("gain {item}", item=item) if delta > 0 else _("lose {item}", item=item)
    return f"{signed(delta)[0]}{amount(game, name, abs(delta))}"


def effects(game: Game, modifiers: Modifiers, with_speed: bool = True) -> str:
    """Describe what the modifiers do, as a list separated by commas."""
    return joined(_effect_phrases(game, modifiers, with_speed), ", ")


def labelled(game: Game, influence: Influence) -> str:
    """Return an influence's label with its effects, as in "Hungry: rest will not heal"."""
    return joined((influence.label, effects(game, influence.modifiers)), ": ")


def high_rolls_win(game: Game) -> bool:
    """Return whether a crossing and the final roll are told so that high is good, as the dice are.

    Format 1 always tells them the other way.
    """
    return game.content.dice.mode == "over" and game.content.format > 1


def skill_name(game: Game, skill: str) -> str:
    return game.translation.term(SKILL, skill)


def roll_text(game: Game, roll: Roll) -> str:
    """Describe a roll: its die, face, bonuses and target, and whether it succeeded."""
    return f"{roll_sum_text(game, roll)}: {roll_result(roll.passed)}"


def roll_sum_text(game: Game, roll: Roll) -> str:
    """Describe a roll without saying whether it succeeded."""
    attempt, terms = roll.attempt, ""
    for bonus in attempt.bonuses:
        name = skill_name(game, bonus.name) if bonus.name == attempt.skill else bonus.name
        terms += f" {signed(bonus.amount)[0]} {abs(bonus.amount)} {name}"

    def summed(first: int) -> str:
        total = str(first + attempt.bonus).replace("-", MINUS)
        return f"{first}{terms} = {total}" if terms else str(first)

    if attempt.mode == "over":
        text = _("{rolled}, needing {target}", rolled=summed(roll.face), target=attempt.target)
    else:
        target = summed(attempt.target)
        text = _("{rolled}, needing at most {target}", rolled=roll.face, target=target)
    return f"d{attempt.sides}: {text}"


def roll_result(passed: bool) -> str:
    return pgettext("roll", "success") if passed else pgettext("roll", "failure")


def _effect_phrases(game: Game, modifiers: Modifiers, with_speed: bool) -> Iterator[str]:
    if modifiers.degrees:
        change = degrees(game, abs(modifiers.degrees), is_a_difference=True)
        warmer, colder = (
            _("{degrees} warmer", degrees=change),
            _("{degrees} colder", degrees=change),
        )
        yield warmer if modifiers.degrees > 0 else colder
    if modifiers.capacity:
        room, unit = weight(game, modifiers.capacity)
        yield _("{change} {unit} of room", change=signed(room), unit=unit)
    if not modifiers.rest_heals:
        yield _("rest will not heal")
    for skill, bonus in modifiers.dice.items():
        if skill == ALL_SKILLS:
            yield _("{change} to dice", change=signed(bonus))
        else:
            yield f"{signed(bonus)} {skill_name(game, skill)} {DIE}"
    for name, factor in _factors(game, modifiers, with_speed):
        if factor != 1:
            change = signed_percentage(round((factor - 1) * 100))
            yield _("{change} {rate}", change=change, rate=name)
    if modifiers.daily:
        daily = changes(game, modifiers.daily.items())
        yield _("{changes} a {day_word}", changes=daily, day_word=game.content.words.day)


def _factors(game: Game, modifiers: Modifiers, with_speed: bool) -> Iterator[tuple[str, float]]:
    yield pgettext("rate", "speed"), modifiers.miles if with_speed else 1
    yield game.content.words.wear, modifiers.wear
    yield game.content.words.breakdowns, modifiers.breakdown
    yield pgettext("rate", "appetite"), modifiers.appetite
    yield pgettext("rate", "prices"), modifiers.prices
    for name, factor in modifiers.drain.items():
        meter = game.meters[name]
        if meter.bad == "low":
            yield pgettext("rate", "{meter} drain", meter=meter.noun), factor
        else:
            yield pgettext("rate at which it rises", "{meter} drain", meter=meter.noun), factor


def meter_level(view: View, meter: Meter) -> str:
    """Format a meter's present level, with its maximum if it is a goal or is bad when high."""
    held = view.levels[meter.id]
    if meter.symbol:
        return level(meter, held)
    top = f"/{number(meter.max)}" if meter.bad == "high" or meter.goal else ""
    return f"{meter.label} {number(held)}{top}"


def item_level(view: View, item: Stock) -> str:
    """Format how many of an item the crew holds, as in "Rope 2" or "$40"."""
    held = view.levels[item.id]
    return level(item, held) if item.symbol else f"{capitalized(item.noun)} {number(held)}"
