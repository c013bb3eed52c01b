"""`backseat demo`: setting up the simulated server, and advancing its clock."""

import asyncio
import signal
import tempfile
import webbrowser
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from simcord import GuildHandle, MemberActor, SetupError

from bot.cli.demo.browser_preview import BrowserPreview, Viewer
from bot.cli.demo.cast import Cast
from bot.cli.demo.channel import TICK, DemoChannel
from bot.cli.demo.simulation import Simulation, discord_locale, simulate
from bot.cli.locales import choose_locale
from bot.cli.output import print_notice
from bot.model.server import DEFAULT_STALLED_AFTER
from bot.ops.settings import read_settings
from bot.runs.results.debriefs.queue import DebriefQueue
from bot.runs.schedule.durations import HOUR
from bot.runs.schedule.tempos import CAMPAIGN
from bot.store.database import open_database
from bot.store.queries import servers
from engine.errors import BackseatError
from engine.language.installed import nearest_language
from engine.language.locales import Locale, using
from engine.language.messages import _, pgettext
from engine.pack.game import Settings
from engine.pack.loading import DEFAULT_PACK, load_installed
from engine.pack.source.archive import load_archived
from engine.pack.source.parsing import Pack
from engine.rules.share_codes import ShareCode, game_for, read_seed

MIN_REST = 0.1
"""The browser gets at least this many seconds between steps, however long a step takes."""
REFRESH_EVERY = 5
"""The page is refreshed after this many seconds even if nothing has changed."""


async def run_demo(
    seed: str | None, port: int, open_browser: bool, language: str, units: str | None
) -> None:
    settings = read_settings()
    packs = load_installed(settings.backseat_packs_dir)
    if seed is not None:  # A bad seed is reported in the terminal, before the demo starts.
        typed = read_seed(seed)
        if isinstance(typed, ShareCode):
            installed = packs.get(typed.pack, packs[DEFAULT_PACK])
            game_for(load_archived(typed.hash_start) or installed, Settings(), typed)
    with using(choose_locale(language, units, *packs.values())):
        await _serve(packs.values(), seed, port, open_browser, settings.backseat_debriefs)


async def _serve(
    packs: Iterable[Pack], seed: str | None, port: int, open_browser: bool, with_debriefs: bool
) -> None:
    with tempfile.TemporaryDirectory(prefix="backseat-demo-") as folder:
        async with (
            open_database(Path(folder) / "demo.db") as database,
            simulate(database, *packs) as simulation,
        ):
            preview, channel = await set_up_server(simulation, seed, port)
            try:
                await preview.__aenter__()
            except SetupError as error:
                raise BackseatError(
                    _("The demo cannot start: {cause}. Try another --port.", cause=error)
                ) from None
            print(_("The demo is at {address}", address=preview.url), flush=True)
            print_notice(
                _("Nothing in it is kept, and it does not reach Discord. Ctrl-C stops it.")
            )
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            debriefs = DebriefQueue(simulation.bot.services)
            try:
                await _run_until_stopped(
                    simulation, preview, channel, debriefs if with_debriefs else None
                )
            finally:
                debriefs.stop()


async def set_up_server(
    simulation: Simulation, seed: str | None, port: int
) -> tuple[BrowserPreview, DemoChannel]:
    """Create the server and its members, and start the visitor's runs in the current locale."""
    env = simulation.env
    env.backend.bot_user.name = "Backseat"
    guild = env.create_guild(_("Backseat demo"), preferred_locale=discord_locale())
    cast = Cast.create(simulation, guild)
    solo_player = simulation.create_user(pgettext("user name", "You, in a DM"))
    await _store_locale(simulation, guild, cast.locale)
    await _create_stalled_run(simulation, guild, cast.ben)

    channel = DemoChannel(cast)
    greeting_id = await channel.open(seed)
    options = cast.locale._asdict() | ({} if seed is None else {"seed": seed})
    await solo_player.slash("trail start", **options)
    viewers: list[Viewer] = [
        *((account, cast.channel) for account in cast.visitor_accounts),
        (solo_player, solo_player.dm_channel),
    ]
    return BrowserPreview(env, viewers, port, greeting_id=greeting_id), channel


async def _store_locale(simulation: Simulation, guild: GuildHandle, locale: Locale) -> None:
    """Put into the server's settings whatever Discord's locale for it does not already say."""
    language = None if nearest_language(discord_locale(), [locale.language]) else locale.language
    units = None if locale == Locale.of(locale.language) else locale.units
    async with simulation.bot.services.database.transaction() as db:
        server = await servers.get(db, guild.id)
        await servers.save(db, server._replace(language=language, units=units))


async def _create_stalled_run(
    simulation: Simulation, guild: GuildHandle, host: MemberActor
) -> None:
    """Start a run and let it stall, so that the moderator has a stalled run to find."""
    channel = guild.create_text_channel(pgettext("channel name", "abandoned"))
    await host.slash(channel, "trail start", tempo="campaign")
    for wait in (CAMPAIGN.every, CAMPAIGN.every, DEFAULT_STALLED_AFTER + HOUR):
        await simulation.pass_time(wait)


async def _run_until_stopped(
    simulation: Simulation,
    preview: BrowserPreview,
    channel: DemoChannel,
    debriefs: DebriefQueue | None,
) -> None:
    """Play the channel, make the debriefs and refresh the page until the demo stops."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    with suppress(NotImplementedError):  # Windows has no signal handlers on the loop.
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(signal_number, stop.set)
    closed = asyncio.create_task(preview.wait_closed())
    changes_shown, idle_seconds = 0, 0.0
    while not (stop.is_set() or closed.done()):
        next_tick = loop.time() + TICK
        async with preview.action_lock:
            if debriefs:
                await debriefs.poll()
            await channel.tick()
            changes = _count_changes(simulation)
            idle_seconds = idle_seconds + TICK if changes == changes_shown else REFRESH_EVERY
            if idle_seconds >= REFRESH_EVERY:
                with suppress(SetupError):  # The visitor has just ended the session.
                    await preview.refresh()
                changes_shown, idle_seconds = changes, 0
        await asyncio.sleep(max(next_tick - loop.time(), MIN_REST))
    closed.cancel()


def _count_changes(simulation: Simulation) -> int:
    """Return a number that changes when the bot makes a request or anybody sends a message."""
    env = simulation.env
    return len(env.http_requests) + sum(map(len, env.backend.messages.values()))
