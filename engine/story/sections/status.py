"""This module writes the crew's status: its position, its meters and the effects in force."""

from itertools import groupby

from engine.pack.schema.influences import Note
from engine.pack.schema.meters import Meter
from engine.rules.mechanics.rates import rates_now
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import CLUE, joined
from engine.story.outlook.fatal_clock_text import Prospects
from engine.story.outlook.warnings import food_is_short, food_left
from engine.story.sections.sheet import thread_name


def position(view: View) -> str:
    """Return the line that gives the day, the mile and the expected arrival."""
    game, content = view.game, view.game.content
    day, last_day = content.words.day, content.calendar.last_day
    distance = formatting.miles(game, game.distance).removesuffix(".0")
    if not view.day:
        unit = "mile" if distance == "1" else "miles"
        return f"{distance} {unit} to go · {content.calendar.label} after {day} {last_day}"
    now = joined((f"{day.capitalize()} {view.day}", view.hour.label if view.hour else None), ", ")
    feels_like = rates_now(view).feels_like
    temperature = None if feels_like is None else f"feels {formatting.degrees(game, feels_like)}"
    where = f"mile {formatting.miles(game, view.miles)} of {distance}"
    due = f" of {last_day}" if view.forecast.on_time else f", due by {last_day}"
    outlook: str | None = f"arriving about {day} {view.forecast.arrival_day}{due}"
    if view.at_refuge and content.refuge:
        where = content.refuge.label.lower()
        help_due = f"help due about {day} {view.forecast.arrival_day} of {last_day}"
        outlook = help_due if view.forecast.on_time else f"no help due by {day} {last_day}"
    if view.arrived:
        outlook = (
            f"no more {content.words.days} pass"
            if view.prompt and view.prompt.kind == "boss"
            else None
        )
    return joined((now, temperature, where, None if view.ending else outlook))


def in_brief(view: View, prospects: Prospects) -> tuple[str, ...]:
    """Return at most one line, with only the essential meters and the names of effects in force."""
    line = joined((meters(view, prospects, brief=True), *standing_notes(view, brief=True)))
    return (line,) if line else ()


def meters(view: View, prospects: Prospects, brief: bool = False) -> str | None:
    """Return the line of meters, or None before a persona has been chosen."""
    if view.persona is None:
        return None
    game = view.game
    listed = (meter for meter in game.content.meters if _is_listed(view, meter, brief))
    parts = [formatting.meter_level(view, meter) for meter in listed]
    outfitting = view.prompt and view.prompt.kind == "outfitting"
    if view.arrived:
        parts.insert(0, formatting.meter_level(view, game.meters[game.food]))
    elif outfitting or not food_is_short(view):
        parts.insert(0, food_left(view))
    weights = {} if brief else game.content.boss.weights
    counted = (item for item in game.content.items if item.id in weights and view.levels[item.id])
    parts += [f"{item.noun.capitalize()} {view.levels[item.id]}" for item in counted]
    if prospects.last_roll_in_reach:
        odds = f"{game.content.boss.label} {formatting.percent(view.win_chance)}"
        parts.append(odds if view.arrived else f"{odds} if you arrive")
    return joined(parts)


def standing_notes(view: View, brief: bool = False) -> tuple[str, ...]:
    """Return lines for the effects in force and for the follow-ups that earlier choices set up.

    A temporary effect is described in full. A permanent one is only named, because the sheet
    describes it.
    """
    if view.ending or view.persona is None:
        return ()
    game, day = view.game, view.game.content.words.day
    rules = [(view.order, view.order_ends)] if view.order else []
    notes = [(game.notes[name], last_day) for name, last_day in view.notes.items()]
    in_force = [
        rule.label if brief else f"{formatting.labelled(game, rule)}, through {day} {last_day}"
        for rule, last_day in (*rules, *notes)
        if last_day
    ]
    in_force += [
        f"{label.capitalize()}: {formatting.days(game, len(list(same_activity)))} to come"
        for label, same_activity in groupby(activity.label for activity in view.delays)
    ]
    in_force += [view.situation.label] if view.situation and not brief else []
    in_force += [_permanent_note_text(view, note) for note, last_day in notes if not last_day]
    threads = (thread_name(view, card, mile) for card, mile in view.threads)
    following = view.threads and not view.arrived
    lines = (joined(in_force), f"Following up: {joined(threads, '; ')}" if following else "")
    return tuple(line for line in lines if line)


def _permanent_note_text(view: View, note: Note) -> str:
    mystery = view.game.content.mystery
    if mystery and note.id == mystery.note and view.case.is_open:
        return f"{note.label} ({CLUE} {len(view.case.clues)})"
    return note.label


def _is_listed(view: View, meter: Meter, brief: bool) -> bool:
    """Return whether the line of meters shows this meter.

    To keep the line short, a meter that is not essential is left out when it is at zero, and always
    in the brief form.
    """
    essential = meter.ending or (meter.goal and view.at_refuge) or meter.id == view.game.money
    return not meter.sheet_only and bool(essential or (view.levels[meter.id] and not brief))
