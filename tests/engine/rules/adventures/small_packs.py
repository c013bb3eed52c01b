"""Shorthand for writing a pack of a few scenes, and for playing it."""

from engine.pack.game import Game
from engine.pack.source.parsing import parse_pack
from engine.rules.play import start
from engine.rules.view import view
from tests.games import choose, happenings

WON = {"id": "Won", "title": "Won", "text": "You win.", "won": True}
LOST = {"id": "Lost", "title": "Lost", "text": "You lose."}
SURE, HOPELESS, EVEN = {"target": 1}, {"target": 21}, {"target": 11}
OPTION_FIELDS = ("label", "when", "once", "cost", "check", "at")


def named(name, **fields):
    return {"id": name, "label": name.capitalize(), **fields}


def meter(name="health", start=10, **fields):
    """Return a meter that loses the run at 0."""
    bands = [named("low", up_to=3, danger=True), named("fine", up_to=20)]
    return named(name, max=20, start=start, bands=bands, ending="Lost") | fields


def calendar(last_day, **fields):
    return {"last_day": last_day, "label": "Time is up"} | (fields or {"ending": "Lost"})


def option(name, failure=None, **fields):
    """Return an option. The fields that an option does not have go to its outcome."""
    own = {key: fields.pop(key) for key in OPTION_FIELDS if key in fields}
    failing = {} if failure is None else {"failure": {"text": "You fail."} | failure}
    return named(name, outcome={"text": f"You {name}."} | fields) | own | failing


def scene(name, *options, **fields):
    return {"id": name, "title": name, "text": "Choose.", "options": list(options)} | fields


def hub(*options, **fields):
    """Return a hub with these options, and then "wait", which takes a day, and "win"."""
    usual = option("wait", delay={"days": 1}), option("win", ending="Won")
    return scene("hub", *options, *usual, hub=True, **fields)


def finale(name="finale", **fields):
    return scene(name, option("win", ending="Won"), option("lose", ending="Lost"), **fields)


def link(start, end, length=1, **fields):
    return {"from": start, "to": end, "length": length} | fields


def place(name, **fields):
    return {"id": name, "name": name.capitalize()} | fields


def road(length, *places):
    """Return a route that opens on the scene "start", and ends on the scene "finale"."""
    ends = place("first", scene="start"), place("last", mile=length, scene="finale")
    return {"length": length, "places": [ends[0], *places, ends[1]]}


START = scene("start", option("go"), option("leave"))


def game_of(*scenes, journey=None, **fields):
    pack = {"name": "small", "title": "Small", "endings": [WON, LOST], "scenes": list(scenes)}
    files = {"pack.json": pack | fields} | ({"journey/standard.json": journey} if journey else {})
    return Game(parse_pack(files))


def run_of(*scenes, seed=1, **fields):
    return start(game_of(*scenes, **fields), seed)


def take(state, *names):
    """Choose these options in turn, and return all that happened."""
    return [event for name in names for event in happenings(choose(state, name))]


def offered(state):
    return [choice.id for choice in view(state).prompt.choices]


def of_kind(events, kind):
    return [event for event in events if isinstance(event, kind)]


def ids(parts):
    return [part.id for part in parts]
