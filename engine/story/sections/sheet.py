"""This module builds the crew's sheet (cargo, modifiers, orders and notes) and the glossary."""

from collections.abc import Iterator
from dataclasses import replace

from engine.language import units
from engine.language.messages import _, ngettext, pgettext
from engine.language.numbers import number, signed
from engine.pack.game import Game
from engine.pack.schema.content import Content
from engine.pack.schema.endings import Boss
from engine.pack.schema.influences import Situation
from engine.pack.schema.meters import Item
from engine.pack.schema.route import Crossing
from engine.pack.schema.scenes import Card
from engine.pack.schema.text import mid_sentence
from engine.rules.choices.open_road import days_to_wait
from engine.rules.day.endgame import active_endgame
from engine.rules.intents import SETTINGS
from engine.rules.mechanics.haul import haul_of
from engine.rules.mechanics.rates import rates_now
from engine.rules.mechanics.score import score
from engine.rules.mechanics.stock import cargo_capacity, cargo_weight
from engine.rules.mechanics.wording import with_names
from engine.rules.model.dice import bonuses_for
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import first_fitting, joined
from engine.story.outlook import refuge
from engine.story.outlook.haul import build_help, build_text
from engine.story.outlook.prospects import Prospects, present_choice
from engine.story.outlook.setting_comparison import setting_text
from engine.story.outlook.ways import distance_text
from engine.story.page import Line
from engine.story.sections import mystery, party
from engine.story.sections.documents import documents

STOPS_AHEAD = 3


def sheet(prospects: Prospects) -> tuple[Line, ...]:
    """Return the crew's sheet. It has no line for anything that the pack leaves out."""
    if not prospects.view.has_begun:
        return ()
    sections = {
        _("What you have"): _crew_lines(prospects),
        _("The party"): party.sheet_lines(prospects.view),
        _("The way ahead"): _road_lines(prospects),
        _("The story"): _story_lines(prospects),
    }
    return tuple(
        replace(line, section=section)
        for section, lines in sections.items()
        for line in lines
        if line and line.text
    )


def glossary(content: Content) -> tuple[Line, ...]:
    """Return the pack's help text for each of its meters that has one."""
    return tuple(Line(meter.label, meter.help) for meter in content.meters if meter.help)


def situation_text(view: View, situation: Situation) -> str:
    game = view.game
    effects = (
        formatting.effects(game, situation.modifiers),
        formatting.changes(game, situation.change.items()),
        refuge.situation_effects(game, situation),
    )
    return joined((first_fitting(view, situation.text, 0), joined(effects, ", ")), " → ")


def named_things(view: View) -> dict[str, list[Item]]:
    """Return the named items that the crew holds, by their group."""
    groups: dict[str, list[Item]] = {}
    for item in view.game.named_items.values():
        if item.group and view.levels[item.id]:
            groups.setdefault(item.group, []).append(item)
    return groups


def open_threads(view: View) -> list[tuple[Card, float]]:
    """Return the follow-ups to list. A character's story and a told card come unannounced."""
    stories = {each.id for each in view.party.aboard if each.story}
    return [
        (card, mile)
        for card, mile in view.threads
        if card.thread or not (card.is_only_told or card.who in stories)
    ]


def thread_name(view: View, card: Card, mile: float) -> str:
    """Return the name of a follow-up that was promised at this mile.

    The view does not say which character a follow-up is about, so none is named.
    """
    anonymous = party.about(view, None)
    return first_fitting(anonymous, card.thread, mile) or with_names(anonymous, card.title)


def endgame_rules(game: Game) -> str:
    assert game.endgame
    rules, words = game.endgame, game.content.words
    days = formatting.days(game, rules.stop_window)
    limit = ngettext(
        "at most {count} stop in {days}",
        "at most {count} stops in {days}",
        rules.most_stops,
        days=days,
    )
    if not game.vehicle:
        return limit
    return _(
        "{share} less {wear}, {limit}, and {vehicle} stays at {level} or more until {milepost}",
        share=formatting.percent(1 - rules.wear),
        wear=words.wear,
        limit=limit,
        vehicle=game.meters[game.vehicle].noun,
        level=rules.floor,
        milepost=units.milepost(number(units.length(rules.floor_until_mile), 0)),
    )


def _crew_lines(prospects: Prospects) -> Iterator[Line | None]:
    view, game = prospects.view, prospects.view.game
    if view.persona:
        yield Line(
            formatting.capitalized(game.content.words.driver),
            formatting.labelled(game, view.persona),
        )
    yield refuge.sheet_line(view)
    yield Line(pgettext("meters", "Crew") if view.persona else _("Meters"), joined(_meters(view)))
    yield _cargo_line(view)
    if haul := haul_of(game):
        yield Line(build_text(view, haul), build_help(view, haul))
    for item in (item for items in named_things(view).values() for item in items):
        effects = formatting.effects(game, item.modifiers)
        yield Line(
            formatting.capitalized(item.label), joined((item.help, effects)) or f"{item.group}"
        )
    if game.score_is_objective and not view.ending:
        yield Line(_("Score so far"), joined((number(score(view)), _points_text(game)), ". "))
    yield Line(_("Dice"), joined(_skill_text(view, name) for name in game.content.dice.skills))


def _road_lines(prospects: Prospects) -> Iterator[Line]:
    view, game, words = prospects.view, prospects.view.game, prospects.view.game.content.words
    setting = next((name for name in reversed(SETTINGS) if game.standing[name]), None)
    if setting and not view.arrived:
        yield Line(
            _("As things are"), setting_text(prospects, setting, present_choice(view, setting))
        )
    yield Line(_("Coming back"), "" if view.arrived else joined(_cooldowns(view), ", "))
    if view.situation:
        yield Line(view.situation.label, situation_text(view, view.situation))
    outside = (formatting.labelled(game, each) for each in (view.hour, view.weather) if each)
    yield Line(_("Outside"), joined((view.season.label if view.season else None, *outside)))
    can_break_down = game.vehicle and game.content.parts and game.journey.breakdown
    if can_break_down and not (view.arrived or prospects.awaits_help):
        yield Line(formatting.capitalized(words.breakdowns), _breakdowns_text(prospects))
    lead = _("The way back") if prospects.forecast.target == "home" else _("Ahead")
    yield Line(lead, joined(_stops_ahead(prospects)))
    if view.order and game.content.decrees:
        effects, text = formatting.labelled(game, view.order), first_fitting(view, view.order.text)
        yield Line(game.content.decrees.label, joined((effects, text), ". "))
    if active_endgame(view):
        yield Line(_("Home stretch"), endgame_rules(game))


def _breakdowns_text(prospects: Prospects) -> str:
    content, chance = prospects.view.game.content, prospects.forecast.breakdown_chance
    facts = {"chance": formatting.percent(chance), "day_word": content.words.day}
    if content.weather:
        return _("{chance} a {day_word} in fair weather", **facts)
    return _("{chance} a {day_word}", **facts)


def _story_lines(prospects: Prospects) -> Iterator[Line]:
    """Yield the lines for the act, the notes, the follow-ups, the mystery and the boss."""
    view, game = prospects.view, prospects.view.game
    if act := view.plot.act:
        nth = game.content.acts.index(act) + 1
        yield Line(_("Act {number} of {last}", number=nth, last=len(game.acts)), act.label)
    for note in (game.notes[name] for name in view.notes):
        text = joined((first_fitting(view, note.text), formatting.effects(game, note.modifiers)))
        if note.listed:
            yield Line(note.label, text) if text else Line(_("Noted"), note.label)
    for card, mile in open_threads(view):
        implies = first_fitting(party.about(view, None), card.implies, mile)
        yield Line(_("Following up"), joined((thread_name(view, card, mile), implies), ". "))
    yield Line(_("Documents"), joined((document.title for document in documents(view)), "; "))
    yield from mystery.sheet_lines(prospects)
    if game.boss and not view.ending:
        yield Line(game.boss.label, _boss_text(prospects, game.boss))


def _cooldowns(view: View) -> Iterator[str]:
    for camp in view.game.content.camps:
        if days := days_to_wait(view, camp):
            yield _("{option} in {days}", option=camp.label, days=formatting.days(view.game, days))


def _meters(view: View) -> Iterator[str]:
    for meter in view.game.content.meters:
        band = view.bands.get(meter.id)
        yield formatting.meter_level(view, meter) + (
            f" ({mid_sentence(band.label)})" if band else ""
        )


def _cargo_line(view: View) -> Line:
    game, capacity = view.game, cargo_capacity(view)
    held = [name for name, stock in game.stock.items() if stock.weight or name not in game.meters]
    gear = {item.id: formatting.effects(game, item.modifiers) for item in game.gear.values()}
    parts = [
        formatting.amount(game, name, view.levels[name])
        + (f" ({gear[name]})" if name in gear else "")
        for name in held
        if view.levels[name] and (name in game.weights or name not in game.named_items)
    ]
    if capacity is None or not game.weights:
        return Line(_("Carrying"), joined(parts, ", "))
    load, unit = formatting.weight(game, cargo_weight(view, view.levels))
    room, unit = formatting.weight(game, capacity)
    lead = _("Cargo, {load} of {room} {unit}", load=load, room=room, unit=unit)
    return Line(lead, joined(parts, ", ") or pgettext("cargo", "empty"))


def _points_text(game: Game) -> str:
    """Say which stock earns points, and whether it does so however the run ends."""
    rules = game.content.score
    assert rules
    worth = [f"{game.stock[name].noun} {signed(points)}" for name, points in rules.banked.items()]
    for name, points in rules.stock.items():
        noun = game.stock[name].noun
        worth.append(_("{stock} {points} if you win", stock=noun, points=signed(points)))
    return _("Points for each: {points}", points=joined(worth, ", ")) if worth else ""


def _skill_text(view: View, name: str) -> str | None:
    """Give a skill's total bonus, and the influences that add to it.

    A character's own bonuses are on that character's line. A skill that nothing changes is listed
    only for a crew with a persona.
    """
    bonuses = bonuses_for(name, rates_now(view).dice)
    if not (bonuses or view.persona):
        return None
    causes = joined((f"{signed(b.amount)} {b.name}" for b in bonuses if b.name != name), ", ")
    text = (
        f"{formatting.skill_name(view.game, name)} {signed(sum(bonus.amount for bonus in bonuses))}"
    )
    return _("{bonus} (with {causes})", bonus=text, causes=causes) if causes else text


def _stops_ahead(prospects: Prospects) -> Iterator[str]:
    for mile, stop in prospects.view.ahead[:STOPS_AHEAD]:
        facts = {"place": stop.name, "distance": distance_text(prospects, mile)}
        if isinstance(stop, Crossing):
            yield _("{place} (a crossing) in {distance}", **facts)
        else:
            yield _("{place} in {distance}", **facts)


def _boss_text(prospects: Prospects, boss: Boss) -> str:
    """Give the chance of the last roll, and the points that each unit of stock adds to it.

    The chance is left out for a crew that is not on course to make that roll.
    """
    view, game = prospects.view, prospects.view.game
    multiplier = game.bias.times if game.bias else 1
    weights = sorted(boss.weights.items(), key=lambda weight: -weight[1])
    weights = [
        (name, by) for name, by in weights if name not in game.named_items or view.levels[name]
    ]
    worth = joined(
        (
            f"{game.stock[name].noun} {signed(round(weight * multiplier * 100, 1))}"
            for name, weight in weights
        ),
        ", ",
    )
    if boss.per_character:
        points = signed(round(boss.per_character * multiplier * 100, 1))
        worth = joined((_("member of the party {points}", points=points), worth), ", ")
    chance = formatting.percent(view.win_chance or 0)
    if view.arrived:
        text = _("{chance} to win the last roll, as things stand", chance=chance)
    elif prospects.last_roll_in_reach:
        text = _(
            "{chance} to win the last roll, if you arrive with what you have now", chance=chance
        )
    else:
        text = _("These count only for the last roll, if you arrive")
    return joined((text, worth and _("Points for each: {points}", points=worth)), ". ")
