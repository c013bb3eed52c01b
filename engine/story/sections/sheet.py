"""This module builds the crew's sheet (cargo, modifiers, orders and notes) and the glossary."""

from collections.abc import Iterator

from engine.pack.game import Game
from engine.pack.schema.influences import Situation
from engine.pack.schema.route import Town
from engine.pack.schema.scenes import Card
from engine.pack.source.parsing import Pack
from engine.rules.day.endgame import active_endgame
from engine.rules.mechanics.rates import rates_now
from engine.rules.mechanics.stock import cargo_capacity, cargo_weight
from engine.rules.model.case import Profile
from engine.rules.model.dice import bonuses_for
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import joined
from engine.story.outlook.fatal_clock_text import Prospects, prospects_of
from engine.story.outlook.setting_comparison import setting_text
from engine.story.page import Line

STOPS_AHEAD = 3


def sheet(view: View, prospects: Prospects | None = None) -> tuple[Line, ...]:
    """Return the crew's sheet. A caller that has the view's prospects passes them, to save time."""
    return tuple(line for line in _lines(view, prospects or prospects_of(view)) if line.text)


def glossary(pack: Pack) -> tuple[Line, ...]:
    """Return the pack's help text for each of its meters."""
    return tuple(Line(meter.label, meter.help) for meter in pack.content.meters)


def _lines(view: View, prospects: Prospects) -> Iterator[Line]:
    game, content = view.game, view.game.content
    if view.persona is None:
        return
    yield Line(content.words.driver.capitalize(), formatting.labelled(game, view.persona))
    if view.situation:
        yield Line(view.situation.label, situation_text(view, view.situation))
    if view.at_refuge and content.refuge:
        yield Line(content.refuge.label, formatting.effects(game, content.refuge.modifiers))
    yield Line("Crew", joined(_meters(view)))
    load = f"{cargo_weight(view, view.levels)} of {cargo_capacity(view)} {content.words.weight}"
    yield Line(f"Cargo, {load}", _cargo_text(view))
    if not view.arrived:
        yield Line("As things are", setting_text(view, "diet", view.diet.id))
    yield Line("Dice", joined(_skill_text(view, name) for name in content.dice.skills))
    weather = formatting.labelled(game, view.weather) if view.weather else None
    hour = formatting.labelled(game, view.hour) if view.hour else None
    yield Line("Outside", joined((view.season.label, hour, weather)))
    if not (view.arrived or view.at_refuge):
        chance = formatting.percent(view.forecast.breakdown_chance)
        yield Line(
            content.words.breakdowns.capitalize(), f"{chance} a {content.words.day} in fair weather"
        )
    yield Line("Ahead", joined(_stops_ahead(view)))
    if view.order:
        effects = formatting.labelled(game, view.order)
        yield Line(
            content.decrees.label, f"{effects}. {formatting.first_fitting(view, view.order.text)}"
        )
    if active_endgame(view):
        yield Line("Home stretch", endgame_rules(game))
    yield from _open_story_lines(view)
    if not view.ending:
        yield Line(content.boss.label, _boss_text(view, prospects))


def situation_text(view: View, situation: Situation) -> str:
    game = view.game
    waiting, refuge = situation.at_refuge, game.content.refuge
    effects = [
        formatting.effects(game, situation.modifiers),
        formatting.changes(game, situation.change.items()),
    ]
    if waiting and refuge:
        effects.append(f"{formatting.effects(game, waiting.modifiers)} {refuge.label.lower()}")
    return joined((formatting.first_fitting(view, situation.text, 0), joined(effects, ", ")), " → ")


def thread_name(view: View, card: Card, mile: float) -> str:
    return formatting.first_fitting(view, card.thread, mile) or card.title


def clues_text(view: View) -> str:
    mystery = view.game.content.mystery
    signs = {trait.id: trait.sign for trait in mystery.traits} if mystery else {}
    return joined((signs[clue] for clue in view.case.clues), ", ") or "none"


def traits_text(game: Game, suspect: Profile) -> str:
    traits = game.content.mystery.traits if game.content.mystery else ()
    return joined((trait.label for trait in traits if trait.id in suspect.traits), ", ")


def endgame_rules(game: Game) -> str:
    assert game.endgame
    rules, vehicle = game.endgame, game.meters[game.vehicle]
    return (
        f"{formatting.percent(1 - rules.wear)} less {game.content.words.wear}, "
        f"at most {formatting.counted(rules.most_stops, 'stop')} in "
        f"{formatting.days(game, rules.stop_window)}, and {vehicle.noun} stays at {rules.floor} or "
        f"more until mile {rules.floor_until_mile:,.0f}"
    )


def _open_story_lines(view: View) -> Iterator[Line]:
    """Yield the lines for the notes held, the follow-ups to come and an unsolved mystery."""
    game = view.game
    for note in (game.notes[name] for name in view.notes):
        yield Line(
            note.label,
            joined(
                (
                    formatting.first_fitting(view, note.text),
                    formatting.effects(game, note.modifiers),
                )
            ),
        )
    for card, mile in view.threads:
        name = thread_name(view, card, mile)
        yield Line(
            "Following up", joined((name, formatting.first_fitting(view, card.implies, mile)), ". ")
        )
    if view.case.is_open:
        left = formatting.miles(game, max(0, game.accusation_mile - view.miles))
        yield Line("Clues", f"{clues_text(view)}. You must name somebody in {left} mi")
        for suspect in view.case.suspects:
            yield Line(
                suspect.label,
                f"{formatting.first_fitting(view, suspect.text)} · {traits_text(game, suspect)}",
            )


def _meters(view: View) -> Iterator[str]:
    for meter in view.game.content.meters:
        band = view.bands.get(meter.id)
        yield formatting.meter_level(view, meter) + (f" ({band.label.lower()})" if band else "")


def _cargo_text(view: View) -> str:
    game = view.game
    held = [name for name, stock in game.stock.items() if stock.weight or name not in game.meters]
    gear = {item.id: formatting.effects(game, item.modifiers) for item in game.gear}
    parts = [
        formatting.amount(game, name, view.levels[name])
        + (f" ({gear[name]})" if name in gear else "")
        for name in held
        if view.levels[name]
    ]
    return joined(parts, ", ") or "empty"


def _skill_text(view: View, name: str) -> str:
    """Give a skill's total bonus, and the influences that add to it."""
    bonuses = bonuses_for(name, rates_now(view).influences)
    causes = joined(
        (f"{formatting.signed(b.amount)} {b.name}" for b in bonuses if b.name != name), ", "
    )
    text = f"{name} {formatting.signed(sum(bonus.amount for bonus in bonuses))}"
    return f"{text} (with {causes})" if causes else text


def _stops_ahead(view: View) -> Iterator[str]:
    for mile, stop in view.ahead[:STOPS_AHEAD]:
        kind = "" if isinstance(stop, Town) else " (a crossing)"
        yield f"{stop.name}{kind} in {formatting.miles(view.game, mile - view.miles)} mi"


def _boss_text(view: View, prospects: Prospects) -> str:
    """Give the chance of the last roll, and the points that each unit of stock adds to it.

    The chance is left out for a crew that is not on course to make that roll.
    """
    game = view.game
    multiplier = game.bias.times if game.bias else 1
    weights = sorted(game.content.boss.weights.items(), key=lambda weight: -weight[1])
    worth = joined(
        (
            f"{game.stock[name].noun} {formatting.signed(round(weight * multiplier * 100, 1))}"
            for name, weight in weights
        ),
        ", ",
    )
    chance = formatting.percent(view.win_chance)
    if view.arrived:
        text = f"{chance} to win the last roll, as things stand"
    elif prospects.last_roll_in_reach:
        text = f"{chance} to win the last roll, if you arrive with what you have now"
    else:
        text = "These count only for the last roll, if you arrive"
    return joined((text, worth and f"Points for each: {worth}"), ". ")
