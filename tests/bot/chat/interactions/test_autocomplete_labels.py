"""Discord's clients sometimes submit a suggestion's label in place of its value."""

import re

import pytest
from discord.app_commands import Command

from bot.chat.features import load_features
from bot.chat.interactions.command_groups import TRAIL, TRAIL_MOD
from bot.chat.ui.text import clip
from bot.runs.turns.option_matching import entry_line, find_entry
from engine.pack.game import Game
from engine.rules.share_codes import share_code
from engine.story.page import Entry, Menu
from tests.bot.chat.short_runs import ERRAND, play
from tests.games import SHORT, WHITEOUT
from tests.standins.simulated import Server

load_features()
OPTIONS = [
    (command.qualified_name, option.name)
    for group in (TRAIL, TRAIL_MOD)
    for command in group.walk_commands()
    if isinstance(command, Command)
    for option in command.parameters
    if option.autocomplete and command.name not in ("read", "part")
]
"""These two need a pack with documents or characters, so their own tests try their labels."""
REQUIRED = {
    "trail-mod extend": {"by": "1h"},
    "trail epitaph": {"choice": 1},
    "trail save import": {"code": share_code(Game(ERRAND), 1)},
}
TYPED = {"timezone": "berlin"}
NEED_A_FREE_CHANNEL = {"trail start", "trail save import", "trail-mod restore"}
ENDS_THE_OPEN_RUN = "trail-mod end"


@pytest.fixture
def pack():
    return ERRAND


@pytest.fixture
def other_packs():
    """SHORT has the same title as the default pack."""
    return [SHORT, WHITEOUT]


async def host_with_a_history(server):
    """Return the host of a new server that has a lost run, an ended one and an open one."""
    server = Server(server.world)
    for name in ("Crew", "Crew", "everyone", "moderators", "r" * 100):
        server.guild.create_role(name)
    host = server.member("Host", manage_messages=True)
    start = {"tempo": "live", "min_open": "0", "seed": "1"}
    await host.command("trail start", **start)
    await play(server, host, wanting="plunge")
    await host.command("trail start", **start)
    await host.command("trail end")
    await host.command("trail start", **start)
    await play(server, host, turns=1)
    await host.command("trail tempo", every="1h", quorum="off")
    return host


async def outcome(host, command, option, text):
    """Return the answer, without the ids, times and epitaphs that differ between servers."""
    await host.server.wait(3)
    answer = await host.command(command, **REQUIRED.get(command, {}), **{option: text})
    if option == "timezone" and command in NEED_A_FREE_CHANNEL:
        await host.command("trail end")
    guild = host.server.world.bot.get_guild(host.server.guild.id)
    roles = {role.id: place for place, role in enumerate(guild.roles)}
    seen = re.sub(r"<@&(\d+)>", lambda match: f"role {roles[int(match[1])]}", answer.seen)
    return re.sub(r"\b[0-9a-f]{10,}\b|(?<=Your vote for )“.*”|(?<=now )\d\d:\d\d", "…", seen)


async def test_every_label_does_what_its_value_does(server):
    """Two servers get the same commands, one with the values and the other with the labels."""
    hosts = [await host_with_a_history(server) for _ in range(2)]
    for command, option in sorted(OPTIONS, key=lambda each: each[0] == ENDS_THE_OPEN_RUN):
        first, second = (
            host.at(host.server.new_channel()) if command in NEED_A_FREE_CHANNEL else host
            for host in hosts
        )
        values = await first.suggestions(command, option, TYPED.get(option, ""))
        labels = (await second.suggestions(command, option, TYPED.get(option, ""))).values()
        refusal = await outcome(first, command, option, "nonsense")

        by_value, by_label = [], []
        for value, label in zip(values, labels, strict=True):
            by_value.append(await outcome(first, command, option, value))
            by_label.append(await outcome(second, command, option, label))

        assert by_label == by_value, (command, option)
        assert set(by_value) - {refusal}, (command, option)


def test_a_line_finds_its_entry_however_alike_the_names_are():
    names = ["Plan", "Plan: B", "Plan: C", "plan!", "2", "1"]
    entries = [Entry(f"e{n}", name, "far " * 10 * n) for n, name in enumerate(names)]
    for entry in entries:
        assert (
            find_entry("option", Menu(tuple(entries), "e0"), clip(entry_line(entry), 100)) == entry
        )
