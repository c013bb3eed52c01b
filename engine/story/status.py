"""Where the crew stands: position, warnings, meters, and the rules in force."""

from itertools import groupby

from engine.pack.game import Game
from engine.pack.influences import Note
from engine.pack.stock import Band, Meter
from engine.rules.prompts import Clock
from engine.rules.rates import rates_now
from engine.rules.view import View
from engine.story import phrases
from engine.story.phrases import CLUE, DEADLY, WARNING, joined

LAST_MEALS = 2


def position(view: View) -> str:
    game, content = view.game, view.game.content
    day, last_day = content.words.day, content.calendar.last_day
    distance = phrases.miles(game, game.distance).removesuffix(".0")
    if not view.day:
        return f"{distance} miles to go · {content.calendar.label} after {day} {last_day}"
    now = joined((f"{day.capitalize()} {view.day}", view.hour.label if view.hour else None), ", ")
    felt = rates_now(view).feels_like
    cold = None if felt is None else f"feels {phrases.degrees(game, felt)}"
    where = f"mile {phrases.miles(game, view.miles)} of {distance}"
    outlook: str | None = f"arriving about {day} {view.forecast.arrival_day} of {last_day}"
    if view.at_refuge and content.refuge:
        where = content.refuge.label.lower()
        found = f"help due about {day} {view.forecast.arrival_day} of {last_day}"
        outlook = found if view.forecast.on_time else f"no help due by {day} {last_day}"
    return joined((now, cold, where, None if view.arrived or view.ending else outlook))


def warnings(view: View) -> tuple[str, ...]:
    """Fatal clocks first, each on its own line; then all that is merely bad, on one."""
    if view.prompt is None or not view.day:
        return ()
    game, now = view.game, view.forecast
    clocks = view.prompt.clocks
    lines = [
        f"{DEADLY} {_clock_text(view, clock, before)}"
        for before, clock in zip((None, *clocks), clocks, strict=False)
    ]
    bad = {name: band for name, band in view.bands.items() if band.danger or band.has_effects}
    troubles = [_band_text(view, game.meters[n], band, len(bad) == 1) for n, band in bad.items()]
    if not view.arrived:
        troubles += [_food_text(view)] if _food_is_short(view) else []
        troubles += [] if now.on_time else [_late_text(view)]
    return (*lines, *([f"{WARNING} {joined(troubles)}"] if troubles else []))


def in_brief(view: View) -> tuple[str, ...]:
    """Only the meters that the run hangs on, and the rules in force by name."""
    return tuple(filter(None, (meters(view, brief=True), *standing_notes(view, brief=True))))


def meters(view: View, brief: bool = False) -> str | None:
    if view.persona is None:
        return None
    game = view.game
    listed = (meter for meter in game.content.meters if _is_listed(view, meter, brief))
    parts = [meter_text(view, meter) for meter in listed]
    if view.arrived or not view.day:
        parts.insert(0, meter_text(view, game.meters[game.food]))
    elif not _food_is_short(view):
        parts.insert(0, _food_text(view, with_town=False))
    weights = {} if brief else game.content.boss.weights
    counted = (item for item in game.content.items if item.id in weights and view.levels[item.id])
    parts += [f"{item.noun.capitalize()} {view.levels[item.id]}" for item in counted]
    if not (view.ending or view.at_refuge):
        parts.append(f"{game.content.boss.label} {phrases.percent(view.win_chance)}")
    return joined(parts)


def meter_text(view: View, meter: Meter) -> str:
    level = view.levels[meter.id]
    if meter.symbol:
        return f"{meter.symbol}{level:,}"
    return f"{meter.label} {level}" + (f"/{meter.max}" if meter.bad == "high" or meter.goal else "")


def standing_notes(view: View, brief: bool = False) -> tuple[str, ...]:
    """What is in force, and what is still to come of earlier choices.

    A rule that holds for a while is spelled out. One that lasts is named, and is on the sheet.
    """
    if view.ending or view.persona is None:
        return ()
    game, day = view.game, view.game.content.words.day
    rules = [(view.order, view.order_ends)] if view.order else []
    notes = [(game.notes[name], last_day) for name, last_day in view.notes.items()]
    in_force = [
        rule.label if brief else f"{phrases.labelled(game, rule)}, through {day} {last_day}"
        for rule, last_day in (*rules, *notes)
        if last_day
    ]
    in_force += [
        f"{phrases.days(game, len(list(run)))} of {label} to come"
        for label, run in groupby(activity.label for activity in view.delays)
    ]
    in_force += [view.situation.label] if view.situation and not brief else []
    in_force += [_lasting_text(view, note) for note, last_day in notes if not last_day]
    threads = (phrases.placed(game, card.thread or card.title, at) for card, at in view.threads)
    following = view.threads and not view.arrived
    lines = (joined(in_force), f"Following up: {joined(threads, '; ')}" if following else "")
    return tuple(line for line in lines if line)


def _lasting_text(view: View, note: Note) -> str:
    mystery = view.game.content.mystery
    if mystery and note.id == mystery.note and view.mystery_open:
        return f"{note.label} ({CLUE} {len(view.clues)})"
    return note.label


def _is_listed(view: View, meter: Meter, brief: bool) -> bool:
    """Something that the crew merely has none of is left out, to keep the line short."""
    vital = meter.ending or (meter.goal and view.at_refuge) or meter.id == view.game.money
    return not meter.sheet_only and bool(vital or (view.levels[meter.id] and not brief))


def _food_is_short(view: View) -> bool:
    now = view.forecast
    return not now.food_lasts or now.food_days <= LAST_MEALS < now.days_to_go


def _without_food(game: Game) -> str:
    """With where it leads, for a meter that does its harm through its bands."""
    rule = game.content.no_food
    meters = (game.meters[name] for name in rule.modifiers.daily)
    worst = (
        f"{m.bands[-1].label} from {m.bands[-2].up_to + 1}"
        for m in meters
        if m.bad == "high" and len(m.bands) > 1
    )
    return joined((phrases.labelled(game, rule), *(f"({text})" for text in worst)), " ")


def _food_text(view: View, with_town: bool = True) -> str:
    game, now = view.game, view.forecast
    text = f"{game.meters[game.food].label} {phrases.days(game, now.food_days)}"
    if not with_town:
        return text
    if not now.food_days:
        text = _without_food(game)
    town = game.content.words.town
    if view.at_refuge:
        return f"{text}, help in {now.arrival_day - view.day}" if now.on_time else text
    if now.days_to_town is None:
        return f"{text}, {phrases.days(game, now.arrival_day - view.day)} to go and no {town} ahead"
    return f"{text}, next {town} in {now.days_to_town}"


def _band_text(view: View, meter: Meter, band: Band, alone: bool) -> str:
    """Among several, only a meter that is not on the line below has its number here."""
    level = f" ({meter.noun} {view.levels[meter.id]})" if alone or meter.sheet_only else ""
    return joined((band.label + level, phrases.effects(view.game, band.modifiers)), ": ")


def _late_text(view: View) -> str:
    word = view.game.content.words.pace
    if view.at_refuge:
        return "At this rate nobody will come in time"
    if any(view.forecast_with("pace", pace).on_time for pace in view.game.paces):
        return f"Too slow: change the {word} from {view.pace.label}"
    return f"Too late at any {word}, without luck"


def _clock_text(view: View, clock: Clock, before: Clock | None) -> str:
    game = view.game
    if clock.meter is None:
        when = phrases.days(game, clock.days or 0)
        return f"{game.content.calendar.label} in {when}: arrive by then or the run ends"
    meter = game.meters[clock.meter]
    if clock.days is None:
        setback = "loss" if meter.bad == "low" else "rise"
        return f"{meter_text(view, meter)}: no more reprieves, the next {setback} can end the run"
    if before and before.meter and before.days and game.meters[before.meter].worst == meter.worst:
        return f"So does {meter.noun}, in about {clock.days}"
    when = phrases.days(game, clock.days)
    return f"{meter.label} reaches {meter.worst} in about {when}, which ends the run"
