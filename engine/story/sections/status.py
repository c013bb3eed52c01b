"""This module writes the crew's status: its position, its meters and the effects in force."""

from collections.abc import Iterator
from itertools import groupby

from engine.language import units
from engine.language.messages import _
from engine.pack.game import Game
from engine.pack.schema.meters import Meter
from engine.rules.choices.pricing import PASSING_TIME
from engine.rules.mechanics.haul import haul_of
from engine.rules.mechanics.rates import rates_now
from engine.rules.mechanics.score import score
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import joined
from engine.story.outlook import refuge, treks, ways
from engine.story.outlook.haul import build_help, build_text, load_text, margin_text
from engine.story.outlook.prospects import Prospects, has_deadline, is_race
from engine.story.outlook.warnings import food_is_short, food_left
from engine.story.sections import party
from engine.story.sections.mystery import with_evidence_count
from engine.story.sections.sheet import named_things, open_threads, thread_name


def position(prospects: Prospects) -> str:
    """Return the line that gives the act, the day, the place and the expected arrival.

    It is empty for a pack that has none of these.
    """
    view, game = prospects.view, prospects.view.game
    act = view.plot.act.label if view.plot.act else None
    if (haul := haul_of(game)) and view.has_begun and not view.ending:
        return joined((act, ways.whereabouts(view), margin_text(view, haul)))
    if not view.day:
        parts = (act, ways.whereabouts(view), _distance_to_go(view), _calendar_text(view))
        return formatting.capitalized(joined(parts))
    now = joined(
        (formatting.day_title(game, view.day), view.hour.label if view.hour else None), ", "
    )
    feels_like = rates_now(view).meters.feels_like
    temperature = (
        None
        if feels_like is None
        else _("feels {degrees}", degrees=formatting.degrees(game, feels_like))
    )
    where = refuge.whereabouts(view) or joined((ways.whereabouts(view), _mile_text(view)), ", ")
    return joined((act, now, temperature, where, None if view.ending else _outlook(prospects)))


def headline(prospects: Prospects) -> str:
    """Return the day, the miles to go and the days to spare, for a race against a deadline."""
    view, game, forecast = prospects.view, prospects.view.game, prospects.forecast
    if treks.is_a_trek(game):
        return treks.trek_headline(prospects, rates_now(view).meters.feels_like)
    if not (game.distance and is_race(game) and forecast.target == "goal" and view.prompt):
        return ""
    day = formatting.day_title(game, view.day)
    if view.arrived:
        return day
    to_go = _miles_to_go(game, game.distance - view.miles)
    if not view.day:
        return joined((to_go, _("{days} left", days=formatting.days(game, game.last_day))))
    spare = game.last_day - forecast.arrival_day
    days = formatting.days(game, abs(spare))
    time = _("{days} to spare", days=days) if spare >= 0 else _("{days} late", days=days)
    return joined((day, to_go, time))


def meters(prospects: Prospects) -> str | None:
    """Return the line of meters, or None if it is empty or a persona has yet to be chosen."""
    view, game = prospects.view, prospects.view.game
    haul = haul_of(game)
    if not view.has_begun:
        return build_help(view, haul) if haul else None
    listed = [meter for meter in game.content.meters if is_listed(prospects, meter)]
    parts = [_food_level(prospects)]
    if haul:
        listed = [meter for meter in listed if meter.id not in (haul.loot, haul.bank, haul.hunger)]
        parts = [load_text(view, haul), build_text(view, haul)]
    parts += [formatting.meter_level(view, meter) for meter in listed]
    # Where there is a boss, only the items that count against it are worth the space.
    items = (item for item in game.content.items if not game.boss or item.id in game.boss.weights)
    held = (item for item in items if view.levels[item.id] and not item.group)
    parts += [formatting.item_level(view, item) for item in held]
    if game.boss and prospects.last_roll_in_reach:
        odds = f"{game.boss.label} {formatting.percent(view.win_chance or 0)}"
        parts.append(odds if view.arrived else _("{odds} if you arrive", odds=odds))
    if game.score_is_objective and not (view.ending or haul):
        parts.append(_("Score so far {score}", score=score(view)))
    return joined(parts) or None


def standing_notes(view: View) -> tuple[str, ...]:
    """Return lines for the party, the effects in force and the follow-ups that are to come."""
    if view.ending or not view.has_begun:
        return ()
    threads = joined((thread_name(view, card, mile) for card, mile in open_threads(view)), "; ")
    following = _("Following up: {lead}", lead=threads) if threads and not view.arrived else ""
    groups = named_things(view).items()
    named = joined(f"{group}: {joined((i.label for i in items), ', ')}" for group, items in groups)
    lines = (party.status_text(view), named, joined(_in_force(view)), following)
    return tuple(line for line in lines if line)


def _distance_to_go(view: View) -> str | None:
    game = view.game
    if not (game.distance and formatting.has_miles(game)):
        return None
    return _miles_to_go(game, game.distance)


def _miles_to_go(game: Game, miles: float) -> str:
    return _("{distance} to go", distance=units.long_length(formatting.round_length(game, miles)))


def _calendar_text(view: View) -> str | None:
    content = view.game.content
    calendar = content.calendar
    if calendar is None:
        return None
    return _(
        "{deadline} after {day_word} {number}",
        deadline=calendar.label,
        day_word=content.words.day,
        number=calendar.last_day,
    )


def _mile_text(view: View) -> str | None:
    game = view.game
    if not formatting.has_miles(game):
        return None
    here = units.milepost(formatting.length(game, view.miles))
    if not game.distance:
        return here
    return _("{part} of {whole}", part=here, whole=formatting.round_length(game, game.distance))


def _outlook(prospects: Prospects) -> str | None:
    """Say when the crew should arrive, get home or be helped, and when the calendar ends."""
    view, game, forecast = prospects.view, prospects.view.game, prospects.forecast
    words = game.content.words
    if view.arrived:
        is_the_finale = view.prompt and view.prompt.kind == "boss"
        return _("no more {days_word} pass", days_word=words.days) if is_the_finale else None
    if prospects.awaits_help:
        return refuge.help_due_text(prospects) or _calendar_text(view)
    if forecast.target != "goal":
        way_home = ways.way_home_text(prospects) if forecast.target else None
        return joined((way_home, _calendar_text(view)))
    facts = {"day_word": words.day, "number": forecast.arrival_day, "last": game.last_day}
    if not has_deadline(game):
        return joined((_("arriving about {day_word} {number}", **facts), _calendar_text(view)))
    if forecast.on_time:
        return _("arriving about {day_word} {number} of {last}", **facts)
    return _("arriving about {day_word} {number}, due by {last}", **facts)


def _food_level(prospects: Prospects) -> str | None:
    """Give the food in hand, unless a warning gives it."""
    view, game = prospects.view, prospects.view.game
    if not game.food:
        return None
    food = game.meters[game.food]
    if view.arrived:
        return formatting.meter_level(view, food)
    outfitting = view.prompt and view.prompt.kind == "outfitting"
    return food_left(prospects, food) if outfitting or not food_is_short(prospects) else None


def _in_force(view: View) -> Iterator[str]:
    """Yield a phrase for each effect in force.

    A temporary effect is described in full. A permanent one is only named, because the sheet
    describes it.
    """
    game, day, mystery = view.game, view.game.content.words.day, view.game.content.mystery
    notes = [
        (game.notes[name], last) for name, last in view.notes.items() if game.notes[name].listed
    ]
    for rule, last_day in ([(view.order, view.order_ends)] if view.order else []) + [*notes]:
        if last_day:
            effect = formatting.labelled(game, rule)
            yield _(
                "{effect}, through {day_word} {number}",
                effect=effect,
                day_word=day,
                number=last_day,
            )
    for label, same_activity in groupby(activity.label for activity in view.delays):
        span = formatting.days(game, len(list(same_activity)))
        if label == PASSING_TIME.label:
            yield _("An earlier choice will still take {days}", days=span)
        else:
            yield _("{activity}: {days} to come", activity=formatting.capitalized(label), days=span)
    if view.situation:
        yield view.situation.label
    labels: dict[str | None, str] = {note.id: note.label for note, last in notes if not last}
    if mystery and view.case.is_open:
        labels[mystery.note] = with_evidence_count(view, labels.get(mystery.note, mystery.label))
    yield from labels.values()


def is_listed(prospects: Prospects, meter: Meter) -> bool:
    """Return whether the line of meters shows this meter's level.

    To keep the line short, a meter that is not essential is left out when it is at zero.
    """
    view, game = prospects.view, prospects.view.game
    is_the_goal = meter.goal and (prospects.awaits_help or not game.content.refuge)
    sways_boss = game.boss and meter.id in game.boss.weights
    essential = meter.ending or is_the_goal or sways_boss or meter.id == game.money
    if meter.sheet_only or meter.id == game.food:
        return False
    return bool(essential or view.levels[meter.id])
