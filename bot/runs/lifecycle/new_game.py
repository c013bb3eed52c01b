"""Starting a new run: choosing its game, and how it is played."""

import secrets
from dataclasses import dataclass, field

from bot.model.run import Admission, Presentation, Ranking
from bot.model.schedule import Schedule
from bot.model.server import Server
from bot.runs.context.lookup import past_run
from bot.runs.context.services import Request, Services
from bot.runs.games import history
from bot.runs.games.game_cache import settings_of, was_imported
from bot.runs.games.pages import memory_of
from bot.runs.games.translations import playable_locale
from bot.runs.lifecycle.create import RunFormat, Started, create_run, require_free_channel
from bot.runs.lifecycle.locale_choice import LocaleChoice
from bot.runs.lifecycle.server_settings import require_permission_to_start
from bot.runs.refusals import RefusalError
from bot.runs.schedule.tempo_options import TempoOptions
from bot.store.db.transaction import Transaction
from bot.store.queries import runs, servers, turns
from engine.language.messages import N_, _
from engine.pack.game import Game, Settings
from engine.rules.model.rng import SEED_LIMIT
from engine.rules.share_codes import HASH_DIGITS, ShareCode, game_for, read_seed

MAX_RUNS_SEARCHED = 20
# Translators: This follows "Unranked, because".
UNRANKED_TYPED_SEED = N_("its seed was typed")


@dataclass(frozen=True, slots=True)
class GameChoice:
    """Which game to play. No `pack` means the default pack, and no `seed` means a random seed."""

    settings: Settings = field(default_factory=Settings)
    seed: int | None = None
    pack: str | None = None
    """The start of a pack's hash."""
    locale: LocaleChoice = field(default_factory=LocaleChoice)

    @classmethod
    def of(cls, game: Game, seed: int | None, locale: LocaleChoice) -> "GameChoice":
        return cls(game.settings, seed, game.pack.hash[:HASH_DIGITS], locale)


async def check_start(
    services: Services, request: Request, in_a_new_thread: bool = False
) -> Server | None:
    """Refuse early if no run could start here. Return the server's settings, or None in a DM."""
    async with services.database.read() as db:
        server = await require_permission_to_start(db, request)
        if not in_a_new_thread:
            await require_free_channel(db, request, services.now())
        return server


async def settings_here(services: Services, request: Request) -> Server | None:
    """Return the server's settings, or None in a DM."""
    async with services.database.read() as db:
        return await servers.get(db, request.guild_id) if request.guild_id else None


async def plan_game(
    services: Services, pack_name: str | None, settings: Settings, seed: str | None
) -> tuple[Game, int | None]:
    """Return the game and the seed that the typed options ask for.

    `seed` may be a share code, which selects the version of the pack that it was made with.
    """
    games, parsed_seed = services.games, None if seed is None else read_seed(seed)
    pack = games.default if pack_name is None else games.named(pack_name)
    if isinstance(parsed_seed, ShareCode):
        if pack_name and pack.content.name != parsed_seed.pack:
            raise RefusalError(_("That share code is for another pack. Leave pack out."))
        async with services.database.read() as db:
            pack = await games.pack(db, parsed_seed.hash_start) or games.installed.get(
                parsed_seed.pack, pack
            )
    return game_for(pack, settings, parsed_seed)


async def game_of(services: Services, game_choice: GameChoice, server: Server | None) -> Game:
    async with services.database.read() as db:
        return await _game_of(services, db, game_choice, server)


async def start_run(
    services: Services,
    request: Request,
    game_choice: GameChoice,
    schedule: Schedule,
    options: TempoOptions | None = None,
    admission: Admission | None = None,
    presentation: Presentation | None = None,
) -> Started:
    async with services.once(request) as db:
        if server := await require_permission_to_start(db, request):
            schedule = (options or TempoOptions()).apply_to(schedule, server)
        game = await _game_of(services, db, game_choice, server)
        return await _start(
            services,
            db,
            request,
            game,
            game_choice.seed,
            RunFormat(schedule, admission or Admission(), presentation or Presentation()),
        )


async def rematch(
    services: Services, request: Request, run_id: str | None, pack_name: str | None = None
) -> Started:
    """Repeat a past run's settings and format, with a new seed and its pack's current version.

    If `pack_name` names another game, only the format and the locale are kept.
    """
    async with services.once(request) as db:
        previous, games = await past_run(db, request, run_id), services.games
        pack = (await games.game(db, previous)).pack
        if not await was_imported(db, pack.hash):
            pack = games.installed.get(pack.content.name, pack)
        wanted = pack if pack_name is None else games.named(pack_name)
        settings = settings_of(previous) if wanted is pack else None
        game = Game(wanted, settings, playable_locale(wanted, previous.locale))
        return await _start(services, db, request, game, None, RunFormat.of(previous, request))


async def _game_of(
    services: Services, db: Transaction, game_choice: GameChoice, server: Server | None
) -> Game:
    pack = await services.games.pack(db, game_choice.pack) if game_choice.pack else None
    pack = pack or services.games.default
    return Game(pack, game_choice.settings, game_choice.locale.settle(services.games, server, pack))


async def _start(
    services: Services,
    db: Transaction,
    request: Request,
    game: Game,
    seed: int | None,
    run_format: RunFormat,
) -> Started:
    ranking = Ranking(None if seed is None else UNRANKED_TYPED_SEED)
    memory = await _narrator_memory(services, db, request, game)
    seed = secrets.randbelow(SEED_LIMIT) if seed is None else seed
    first_turn = history.begin(game, seed, memory, run_format.admission.bots)
    return await create_run(services, db, request, first_turn, run_format, ranking)


async def _narrator_memory(
    services: Services, db: Transaction, request: Request, game: Game
) -> str | None:
    """Return the narrator's memory of the channel's latest finished run of this pack, if any.

    A memory holds text, so it is not passed to a run in another language.
    """
    for run in await runs.past_in_channel(db, request.channel_id, MAX_RUNS_SEARCHED):
        if run.status == "finished":
            pack = await services.games.pack(db, run.setup.pack_hash)
            if pack and pack.content.name == game.content.name:
                if run.setup.language != game.locale.language:
                    return None
                return memory_of(await turns.get(db, run.id, run.turn))
    return None
