"""The crew's sheet: cargo, modifiers, orders and notes. And the pack's own glossary."""

from collections.abc import Iterator

from engine.pack.game import Game
from engine.pack.parsing import Pack
from engine.pack.road import Town
from engine.rules.dice import bonuses_for
from engine.rules.endgame import endgame_now
from engine.rules.rates import rates_now
from engine.rules.stock import capacity, load
from engine.rules.view import View
from engine.story import phrases
from engine.story.page import Line
from engine.story.phrases import joined
from engine.story.status import meter_text

STOPS_AHEAD = 3


def sheet(view: View) -> tuple[Line, ...]:
    return tuple(line for line in _lines(view) if line.text)


def glossary(pack: Pack) -> tuple[Line, ...]:
    return tuple(Line(meter.label, meter.help) for meter in pack.content.meters)


def _lines(view: View) -> Iterator[Line]:
    game, content = view.game, view.game.content
    if view.persona is None:
        return
    yield Line("Driver", phrases.labelled(game, view.persona))
    yield Line("Crew", joined(_meters(view)))
    yield Line(
        f"Cargo, {load(view, view.levels)} of {capacity(view)} {content.words.weight}", _cargo(view)
    )
    yield Line("Dice", joined(_skill(view, name) for name in content.dice.skills))
    weather = phrases.labelled(game, view.weather) if view.weather else None
    yield Line("Outside", joined((view.season.label, weather)))
    if not view.arrived:
        chance = phrases.percent(view.forecast.breakdown_chance)
        yield Line("Breakdowns", f"{chance} a {content.words.day} in fair weather")
    yield Line("Ahead", joined(_ahead(view)))
    if view.order:
        effects = phrases.labelled(game, view.order)
        yield Line(content.decrees.label, f"{effects}. {view.order.text}")
    if endgame_now(view):
        yield Line("Home stretch", endgame_rules(game))
    for note in (game.notes[name] for name in view.notes):
        yield Line(note.label, joined((note.text, phrases.effects(game, note.modifiers))))
    yield Line(content.boss.label, _boss_text(view))


def endgame_rules(game: Game) -> str:
    assert game.endgame
    rules, vehicle = game.endgame, game.meters[game.vehicle]
    return (
        f"{phrases.percent(1 - rules.wear)} less wear, at most {rules.most_stops} stops in "
        f"{phrases.days(game, rules.stop_window)}, and {vehicle.noun} stays at {rules.floor} or "
        f"more until mile {rules.floor_until_mile:,.0f}"
    )


def _meters(view: View) -> Iterator[str]:
    for meter in view.game.content.meters:
        band = view.bands.get(meter.id)
        yield meter_text(view, meter) + (f" ({band.label.lower()})" if band else "")


def _cargo(view: View) -> str:
    game = view.game
    held = [name for name, stock in game.stock.items() if stock.weight or name not in game.meters]
    gear = {item.id: phrases.effects(game, item.modifiers) for item in game.gear}
    parts = [
        phrases.amount(game, name, view.levels[name]) + (f" ({gear[name]})" if name in gear else "")
        for name in held
        if view.levels[name]
    ]
    return joined(parts, ", ") or "empty"


def _skill(view: View, name: str) -> str:
    bonuses = bonuses_for(name, rates_now(view).influences)
    causes = joined(
        (f"{phrases.signed(b.amount)} {b.name}" for b in bonuses if b.name != name), ", "
    )
    text = f"{name} {phrases.signed(sum(bonus.amount for bonus in bonuses))}"
    return f"{text} (with {causes})" if causes else text


def _ahead(view: View) -> Iterator[str]:
    for mile, stop in view.ahead[:STOPS_AHEAD]:
        kind = "" if isinstance(stop, Town) else " (a crossing)"
        yield f"{stop.name}{kind} in {mile - view.miles:,.0f} mi"


def _boss_text(view: View) -> str:
    game = view.game
    times = game.bias.times if game.bias else 1
    weights = sorted(game.content.boss.weights.items(), key=lambda weight: -weight[1])
    worth = joined(
        (
            f"{game.stock[name].noun} {phrases.signed(round(weight * times * 100, 1))}"
            for name, weight in weights
        ),
        ", ",
    )
    return f"{phrases.percent(view.win_chance)} to win as things stand. Points for each: {worth}"
