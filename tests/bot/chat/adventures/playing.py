"""Ways to edit the sample adventures, and to play them through the bot."""

import re

from engine.pack.game import Game
from engine.pack.source.parsing import parse_pack
from engine.rules.play import start
from engine.rules.saves import Save, write_save
from tests.games import choose, option


def variant(pack, **fields):
    """Return a copy of a pack with these fields of `pack.json`. None removes a field."""
    files = pack.files()
    merged = files["pack.json"] | fields
    files["pack.json"] = {name: value for name, value in merged.items() if value is not None}
    return parse_pack(files)


def field_of(pack, name):
    return pack.files()["pack.json"][name]


def scene(name, *options, **fields):
    return {"id": name, "title": name.capitalize(), "text": "Choose.", "options": options} | fields


def leads(name, **effect):
    return option(name, outcome=effect)


def save_after(pack, *choices):
    state = start(Game(pack), 1)
    for name in choices:
        choose(state, name)
    return "a.json", write_save(Save.of(state))


def offered(turn):
    """Return the custom id of each option's button, by the option's id."""
    return {control.rpartition(":")[2]: control for control in turn.options}


def question_of(message):
    return re.search(r"### .+", message.text)[0]


async def take(player, *names):
    """Vote alone for these options in turn. Return the message that is then the latest."""
    server = player.server
    for name in names:
        turn = server.latest(player.channel)
        await player.click(turn, offered(turn)[name])
    return server.latest(player.channel)


async def finish(player, *wanted):
    """Vote for the first wanted option on offer, or else the first, until the run is over."""
    while options := offered(player.server.latest(player.channel)):
        await take(player, next((name for name in wanted if name in options), next(iter(options))))
        await player.server.wait(2)
    return player.server.latest(player.channel)
