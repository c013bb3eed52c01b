"""`backseat run`: wiring the database, the client and the scheduler together."""

import asyncio
import signal
import time
from contextlib import suppress

import aiohttp
import discord
from apscheduler.schedulers.asyncio import AsyncIOScheduler
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.chat.client import Backseat
from bot.chat.permissions import invite_link
from bot.cli.output import notice
from bot.ops.settings import ConfigurationError, HostSettings
from bot.runs import closing
from bot.runs.games import Games
from bot.runs.services import Services
from bot.store.database import open_database
from engine.pack.loading import load_pack

SHUTDOWN_PATIENCE = 5

_TOKEN_HELP = (
    "Get one at https://discord.com/developers/applications (your application, Bot, Reset Token), "
    "and put DISCORD_TOKEN=... in the environment or in a file named .env."
)


async def host(settings: HostSettings) -> None:
    if settings.discord_token is None:
        raise ConfigurationError(
            f"DISCORD_TOKEN is not set. {_TOKEN_HELP} To play without one, run: backseat demo"
        )
    games = Games(load_pack())
    async with open_database(settings.backseat_database_url) as database:
        notice(f"Runs are kept in {database.name}")
        async with Backseat(Services(database, games, time.time)) as client:
            await _log_in(client, settings, settings.discord_token.get_secret_value())
            assert client.application_id
            print(f"Invite the bot to a server: {invite_link(client.application_id)}", flush=True)
            await _serve(client)


async def _log_in(client: Backseat, settings: HostSettings, token: str) -> None:
    if settings.backseat_discord_api_url:
        Route.BASE = settings.backseat_discord_api_url
    try:
        await client.login(token)
        if settings.backseat_discord_gateway_url:
            DiscordWebSocket.DEFAULT_GATEWAY = URL(settings.backseat_discord_gateway_url)
            # Without a shard count, discord.py would go to the gateway that the API names.
            client.shard_count, *_ = await client.http.get_bot_gateway()
    except discord.LoginFailure:
        raise ConfigurationError(f"Discord rejected DISCORD_TOKEN. {_TOKEN_HELP}") from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise ConfigurationError(
            f"Discord at {Route.BASE} could not be reached, or refused: {str(error)[:200]}\n"
            "Check the network, and BACKSEAT_DISCORD_API_URL if it is set."
        ) from None


async def _serve(client: Backseat) -> None:
    scheduler = AsyncIOScheduler(timezone="UTC", job_defaults={"misfire_grace_time": None})
    scheduler.add_job(client.sweep, "interval", seconds=1)
    scheduler.add_job(closing.tidy, "interval", [client.services], hours=1)
    scheduler.start()
    connection = asyncio.create_task(client.connect())
    with suppress(NotImplementedError):  # Windows has no signal handlers on the loop.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, connection.cancel)
    try:
        with suppress(asyncio.CancelledError):
            await connection
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise ConfigurationError(f"Discord's gateway turned the bot away: {error}") from None
    finally:
        scheduler.pause()
        await client.courier.stop(SHUTDOWN_PATIENCE)
        scheduler.shutdown(wait=False)
