"""Starting a run from somebody's save or share code. A save is untrusted input."""

from functools import partial

from bot.model.run import Ranking
from bot.model.schedule import Schedule
from bot.runs.context.services import Request, Services
from bot.runs.games import replay_jobs
from bot.runs.lifecycle.create import RunFormat, Started, create_run
from bot.runs.lifecycle.locale_choice import LocaleChoice
from bot.runs.lifecycle.new_game import GameChoice, plan_game, settings_here, start_run
from engine.errors import SaveError, quote
from engine.language.messages import N_, _, ngettext
from engine.pack.game import Settings
from engine.rules.share_codes import ShareCode, read_seed

# Translators: This follows "Unranked, because".
UNRANKED_IMPORTED = N_("it was imported")
MAX_IMPORT_BYTES = 3_000_000
MAX_CPU_SECONDS = 30
"""Retelling a turn takes about 5 ms, so the longest save allowed needs under a third of this."""


def require_small_enough(size: int) -> None:
    if size > MAX_IMPORT_BYTES:
        raise SaveError(
            ngettext(
                "That file has {count} byte. A save to import has {limit} at most.",
                "That file has {count} bytes. A save to import has {limit} at most.",
                size,
                limit=MAX_IMPORT_BYTES,
            )
        )


async def import_save(
    services: Services, request: Request, data: bytes, schedule: Schedule, wish: LocaleChoice
) -> Started:
    require_small_enough(len(data))
    games = services.games
    locale = wish.settle(games, await settings_here(services, request))
    job = partial(replay_jobs.read_import, data, games.trusted_hashes(), locale, games.folders)
    history = await services.worker.run(request.player_id, job, MAX_CPU_SECONDS)
    async with services.once(request) as db:
        ranking = Ranking(unranked_because=UNRANKED_IMPORTED)
        return await create_run(
            services, db, request, history, RunFormat(schedule), ranking, "imported"
        )


async def import_code(
    services: Services, request: Request, code: str, schedule: Schedule, wish: LocaleChoice
) -> Started:
    if not isinstance(read_seed(code), ShareCode):
        raise SaveError(
            _("{typed} is not a share code. One is in the summary of every run.", typed=quote(code))
        )
    game, seed = await plan_game(services, None, Settings(), code)
    return await start_run(services, request, GameChoice.of(game, seed, wish), schedule)
