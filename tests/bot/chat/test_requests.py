"""The real client's own requests, against the loopback server and without a gateway."""

import asyncio
import time
from copy import deepcopy

import pytest
from discord.http import Route

from bot.chat.client import Backseat
from bot.chat.command_sync import CommandSync
from bot.chat.delivery import members
from bot.runs.context.services import Services
from bot.runs.games.game_cache import GameCache
from bot.store.database import open_database
from tests.standins.loopback import commands
from tests.standins.loopback.server import GUILD, TIMEOUT, TOKEN, Loopback

CHANNEL = 3001


@pytest.fixture
async def discord(monkeypatch):
    async with Loopback() as server:
        monkeypatch.setattr(Route, "BASE", server.api_url)
        yield server
        assert not server.violations


@pytest.fixture
async def client(discord, location, pack):
    async with (
        open_database(location) as database,
        Backseat(Services(database, GameCache(pack), time.time), shard_count=1) as bot,
    ):
        await bot.login(TOKEN)
        bot._connection._add_guild_from_data({"id": str(GUILD), "name": "Loop"})
        yield bot


async def look_up_a_member(client):
    assert not (await members.look_up(client, GUILD, [1], seconds=0.2)).names


async def give_up_on_a_post(client):
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(client.get_partial_messageable(CHANNEL).send("late"), 0.2)


@pytest.mark.parametrize("cut_off", [look_up_a_member, give_up_on_a_post])
async def test_a_request_that_is_cut_off_in_a_global_limit_stops_no_other(discord, client, cut_off):
    limit = discord.troubles.limit_globally("/members/|/messages", seconds=0.5)
    await cut_off(client)
    assert limit.hits == 1

    await asyncio.wait_for(client.get_partial_messageable(CHANNEL).send("next"), TIMEOUT / 6)

    assert [post["content"] for post in discord.posts(CHANNEL)] == ["next"]
    assert not discord.troubles.sent_while_limited


def first_option(held):
    return next(each for each in held[0]["options"] if each["type"] == 1 and each["options"])


CHANGES = {
    "nothing": lambda held: None,
    "their order": lambda held: held.reverse(),
    "an entry point": lambda held: held.append(commands.ENTRY_POINT),
    "a command less": lambda held: held.pop(),
    "a command more": lambda held: held.append(held[0] | {"name": "old"}),
    "permissions": lambda held: held[0].update(default_member_permissions=0),
    "contexts": lambda held: held[0].update(contexts=[0]),
    "an option's order": lambda held: held[0]["options"].reverse(),
    "an option's text": lambda held: first_option(held).update(description="Old."),
    "a translation": lambda held: first_option(held)["description_localizations"].update(
        {"es-ES": "Vieja."}
    ),
    "no translations": lambda held: first_option(held).pop("description_localizations"),
    "an option's limit": lambda held: first_option(held)["options"][0].update(min_length=0),
}
NO_DIFFERENCE = ("nothing", "their order", "an entry point")


async def test_the_commands_are_sent_only_when_discord_holds_others(discord, client):
    registered, requests = discord.commands, discord.troubles.requests
    assert [command["name"] for command in registered] == ["trail", "trail-mod"]
    for name, change in CHANGES.items():
        discord.commands = deepcopy(registered)
        change(discord.commands)
        requests.clear()
        await CommandSync(client.tree).start()
        assert requests["PUT", commands.ROUTE] == (name not in NO_DIFFERENCE), name
        assert name in NO_DIFFERENCE or discord.commands == registered
