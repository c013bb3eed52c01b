"""`backseat run`: wiring the database, the client and the HTTP server together."""

import gc
import time

from bot.chat.client import Backseat
from bot.chat.interactions.permissions import invite_link
from bot.chat.login import Login
from bot.cli.output import print_notice
from bot.cli.supervisor import Supervisor
from bot.ops.monitoring import Monitoring
from bot.ops.server import serve_http
from bot.ops.settings import HostSettings, unknown_setting_warnings
from bot.runs.context.services import Services
from bot.runs.games.game_cache import GameCache
from bot.runs.games.translations import load_catalogues
from bot.runs.jobs.leadership import Leadership
from bot.runs.results.debriefs.queue import DebriefQueue
from bot.store.database import open_database
from bot.store.leader_lock import LeaderLock
from engine.pack.loading import load_installed


async def run_bot(settings: HostSettings) -> None:
    for warning in unknown_setting_warnings():
        print_notice(warning)
    login = Login(
        settings.token(), settings.backseat_discord_api_url, settings.backseat_discord_gateway_url
    )
    games = GameCache(*load_installed(settings.backseat_packs_dir).values())
    load_catalogues(games.installed.values())
    async with open_database(settings.backseat_database_url) as database:
        print_notice(f"Runs are kept in {database.name}")
        services = Services(database, games, time.time)
        leadership = Leadership(services, LeaderLock.at(database))
        client = Backseat(
            services, settings.backseat_shard_count, settings.backseat_shard_ids, leadership
        )
        debriefs = DebriefQueue(services, settings.backseat_debrief_workers)
        supervisor = Supervisor(client, login, debriefs if settings.backseat_debriefs else None)
        monitoring = Monitoring(services, leadership, supervisor.why_not_ready)
        async with client, serve_http(settings, services, monitoring.routes()) as address:
            print_notice(f"Health is at {address / 'health'}")
            await supervisor.work(on_login=lambda: _finish_starting(client))


def _finish_starting(client: Backseat) -> None:
    assert client.application_id
    print(f"Invite the bot to a server: {invite_link(client.application_id)}", flush=True)
    _tune_garbage_collector()


def _tune_garbage_collector() -> None:
    """Make garbage collection rarer and cheaper.

    Objects loaded at start-up live as long as the process, and those of a click are short-lived, so
    scanning either is wasted work.
    """
    gc.freeze()
    gc.set_threshold(20_000)
