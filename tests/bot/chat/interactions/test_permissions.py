"""Every command and control, tried by a member, the host, a moderator and a stranger.

The stranger moderates another server, and names this one's run wherever that can be done.
"""

import re
from collections import namedtuple

import pytest
from discord.app_commands import Command

from bot.chat.features import load_features
from bot.chat.interactions import router
from bot.chat.interactions.command_groups import TRAIL, TRAIL_MOD
from engine.pack.game import Game
from engine.rules.share_codes import share_code
from tests.adventures import INQUIRY
from tests.bot.chat.adventures.playing import variant
from tests.games import CAPITOL, LATEST_CAPITOL, SHORT
from tests.standins.simulated import Server

Row = namedtuple("Row", "scene who act sign options", defaults=[{}])
"""Those in `who` see `sign` in the answer, or in the channel. Nobody else may change anything."""

HERE = ("member", "host", "moderator")
HOST, MODERATOR = ("host",), ("moderator",)
RUN = {"run": "{run}"}
PACKS = {"lost": "short", "written": "short", "documents": "inquiry", "parts": "party"}
RAIDER = object()
"""This stands for a new member of the server that the command is sent in."""

TABLE = [
    Row("over", HERE, "/trail start", "has begun", {"tempo": "live"}),
    Row("over", HERE, "/trail save import", "has begun", {"code": share_code(Game(CAPITOL), 1)}),
    Row("over", HERE, "/trail save replay", "Turn 1 of", RUN),
    Row("over", HERE, "start:long:abc:classic:balanced:7::::", "has begun"),
    Row("over", HERE, "rematch:{run}", "has begun"),
    Row("over", HERE, "/trail rematch", "has begun", RUN),
    Row("over", HERE, "another:{run}:inquiry", "has begun (The Lock-Keeper"),
    Row("lost", HERE, "/trail history", "1 finished run"),
    Row("lost", HERE, "history:1", "1 finished run"),
    Row("over", HERE, "replay:{run}:2:next", "Turn 2 of"),
    Row("lost", HERE, "continue:{run}", "has begun"),
    Row("over", HERE, "/trail weekly", "challenge is ready"),
    Row("lost", ("member",), "/trail epitaph", "is counted", RUN | {"choice": 1}),
    Row("lost", ("member",), "epitaph:{run}:1", "is counted"),
    Row("lost", MODERATOR, "/trail-mod markers", "been removed", {"remove": "{run}"}),
    Row("open", MODERATOR, "/trail-mod exclude", "is excluded", {"member": RAIDER}),
    Row("open", HERE, "/trail leaderboard", "week's challenge"),
    Row("open", HERE, "leaderboard:all:last", "week's challenge"),
    Row("open", HERE, "/trail me stats", "Your record"),
    Row("open", HERE, "stats:{run}", "Your record"),
    Row("open", HERE, "/trail vote", "counted", {"option": "1"}),
    Row("open", HERE, "/trail pace", "✓", {"choice": "1"}),
    Row("open", HERE, "/trail diet", "✓", {"choice": "1"}),
    Row("open", HERE, "/trail status", "closes"),
    Row("open", HERE, "/trail journal", "Journal"),
    Row("open", HERE, "/trail help", "How to play"),
    Row("open", HERE, "/trail me remind", "will ping"),
    Row("open", HERE, "/trail me privacy", "store"),
    Row("open", HERE, "vote:{run}:2:{option}", "closes"),
    Row("open", HERE, "pace:{run}:1", "✓"),
    Row("open", HERE, "diet:{run}:1", "✓"),
    Row("open", HERE, "settings:{run}", "stands"),
    Row("open", HERE, "catchup:{run}", "sheet"),
    Row("open", HERE, "status:{run}", "closes"),
    Row("open", HERE, "journal:{run}:1", "Journal"),
    Row("open", HERE, "remind:{run}", "will ping"),
    Row("open", HERE, "privacy:export", "all that I store"),
    Row("open", HERE, "privacy:erase:yes", "It is done"),
    Row("open", ("member",), "withdraw:{run}:2", "is withdrawn"),
    Row("parts", ("member",), "/trail me part", "You play"),
    Row("parts", ("member",), "me:{run}", "You play"),
    Row("parts", ("member",), "offer:{run}:2", "on this turn's ballot"),
    Row("parts", ("member",), "play:{run}:2", "You play"),
    Row("written", MODERATOR, "/trail-mod words", "been removed", RUN),
    Row("written", ("member",), "write:{run}", "with your vote"),
    Row("documents", HERE, "/trail read", "six days"),
    Row("documents", HERE, "read:{run}:brief", "six days"),
    Row("lobby", HERE, "lobby:{run}:join", "have joined"),
    Row("lobby", ("member",), "lobby:{run}:leave", "have left"),
    Row("motion", ("member", "host"), "end:{run}:no", "proposal"),
    Row("lobby", HOST, "lobby:{run}:go", "closes"),
    Row("open", HOST, "/trail next", "is closed"),
    Row("open", HOST, "/trail pause", "is paused"),
    Row("paused", HOST, "/trail resume", "closes"),
    Row("open", HOST, "/trail tempo", "Turns last 1 hour", {"every": "1h"}),
    Row("open", HOST, "/trail host", "🤖", {"bot": "casual"}),
    Row("open", HOST, "/trail end", "the crew decides"),
    Row("open", HOST, "/trail save export", "the save of"),
    Row("open", HOST, "/trail save undo", "Undone"),
    Row("open", MODERATOR, "/trail-mod list", "1 open run"),
    Row("open", MODERATOR, "/trail-mod end", "has been ended", RUN),
    Row("over", MODERATOR, "/trail-mod restore", "goes on", RUN),
    Row("open", MODERATOR, "/trail-mod pause", "is paused", RUN),
    Row("paused", MODERATOR, "/trail-mod resume", "closes", RUN),
    Row("open", MODERATOR, "/trail-mod extend", "closes", RUN | {"by": "1h"}),
    Row("open", MODERATOR, "/trail-mod next", "is closed", RUN),
    Row("open", MODERATOR, "/trail-mod export", "the save of", RUN),
    Row("open", MODERATOR, "/trail-mod log", "started the run", RUN),
    Row("open", MODERATOR, "/trail-mod settings", "5 hours", {"stalled_after": "5h"}),
    Row("open", MODERATOR, "mod:list:1", "1 open run"),
    Row("open", MODERATOR, "mod:log:{run}:1", "started the run"),
    Row("open", MODERATOR, "mod:ask:{run}", "End this run?"),
    Row("open", MODERATOR, "mod:end:{run}", "has been ended"),
    Row("stalled", MODERATOR, "mod:end:stalled:9999999999", "1 stalled run ended"),
]
OF_ONES_OWN = (
    r"/trail (start|weekly|leaderboard|save import|help|me privacy|me stats)"
    r"|/trail-mod (settings|exclude)|start:|privacy:|leaderboard:|stats:"
)
"""These name no run, so they work for the stranger too, in the stranger's own server."""


@pytest.fixture
def other_packs():
    return [SHORT, INQUIRY, variant(LATEST_CAPITOL, name="party")]


async def stage(server, scene):
    """A run in a new channel, which Ana hosts and Ben has joined."""
    channel = server.new_channel()
    ana, ben = server.ana.at(channel), server.ben.at(channel)
    pack = PACKS.get(scene, "capitol")
    options = {"tempo": "campaign", "lobby": scene == "lobby", "quorum": "off", "pack": pack}
    await ana.command("trail start", **options)
    await ben.vote(f"lobby:{(await server.run(channel)).id}:join" if scene == "lobby" else 0)
    if scene != "lobby":
        await ana.command("trail next")
    if scene == "open":
        await ben.vote()
    while scene in ("lost", "written") and server.latest(channel).options:
        await ben.vote()
        await ana.command("trail next")
    if scene == "written":
        await server.moderator().command("trail-mod settings", own_words="on")
        await ben.command("trail epitaph", text="We meant well")
    if scene in ("paused", "motion"):
        await ana.command("trail pause" if scene == "paused" else "trail end")
    if scene == "over":
        await server.moderator().at(channel).command("trail-mod end")
    if scene == "stalled":
        await server.stall()
    return channel


async def attempt(server, player, row, channel):
    """What the player then sees, or nothing if Discord does not offer them the command."""
    options = server.latest(channel).options
    names = {"run": (await server.run(channel)).id, "option": options and options[0].split(":")[3]}
    if not row.act.startswith("/"):
        answer = await player.click_leftover(row.act.format(**names), text="We tried")
        return answer.seen
    if row.act[1:] not in player.actor.available_commands(player.channel):
        return ""
    typed = {
        name: value.format(**names) if isinstance(value, str) else value
        for name, value in row.options.items()
    }
    if RAIDER in typed.values():
        typed["member"] = player.server.member("Raider").actor
    return (await player.command(row.act[1:], **typed)).seen


@pytest.mark.parametrize("row", TABLE, ids=lambda row: row.act)
async def test_it_works_for_those_who_may_and_changes_nothing_for_others(server, row):
    people = {"member": server.ben, "host": server.ana, "moderator": server.moderator()}
    channel = await stage(server, row.scene)
    before = await server.run(channel)
    seen = await attempt(server, Server(server.world).moderator(), row, channel)
    assert (row.sign in seen) == bool(re.match(OF_ONES_OWN, row.act))
    for role in people.keys() - row.who:
        assert row.sign not in await attempt(server, people[role].at(channel), row, channel), role
    assert await server.run(channel) == before

    for role in row.who:
        if (await server.run(channel)).id != before.id:
            channel = await stage(server, row.scene)
        assert row.sign in await attempt(server, people[role].at(channel), row, channel), role


def test_the_table_has_every_command_and_every_control():
    load_features()
    acts = [row.act.format(run="abc", option="x") for row in TABLE]
    commands = [each for group in (TRAIL, TRAIL_MOD) for each in group.walk_commands()]
    names = {f"/{each.qualified_name}" for each in commands if isinstance(each, Command)}
    assert names <= set(acts)
    assert set(router.ROUTES) <= {type(router.parse(act)) for act in acts}


async def test_a_role_that_was_given_the_command_can_use_its_panel_for_a_while(server):
    await server.start(tempo="campaign")
    commands = await server.world.bot.tree.fetch_commands()
    [command] = [each for each in commands if each.name == "trail-mod"]
    server.guild.set_command_permissions(command, {server.ben.actor: True})
    [panel] = (await server.ben.command("trail-mod list")).private
    await server.ben.click(panel, "End")
    await server.wait(15 * 60)
    assert "for moderators" in (await server.ben.click(panel, "End this run")).text
    assert (await server.run()).status == "open"
