"""Starting a run."""

import secrets
from dataclasses import asdict, dataclass, field

from bot.runs.ending import Ended, end_run
from bot.runs.games import Playthrough, settings_of
from bot.runs.pacing import SOLO, Pacing, is_stalled, pacing_of
from bot.runs.refusals import RefusalError, SeeOpenTurnError
from bot.runs.services import Move, Services
from bot.store import outbox, runs, turns
from bot.store.database import Transaction
from bot.store.records import Run
from engine.pack.game import Game, Settings
from engine.rules import RULES_VERSION
from engine.rules.seeds import HASH_DIGITS, ShareCode, game_for, read_seed
from engine.rules.streams import SEED_LIMIT

RUN_ID_BYTES = 5


@dataclass(frozen=True, slots=True)
class Road:
    """Which game to play. With no `pack` it is the installed one; with no `seed`, a new one."""

    settings: Settings = field(default_factory=Settings)
    seed: int | None = None
    pack: str | None = None
    """The start of a pack's hash."""


@dataclass(frozen=True, slots=True)
class Started:
    run: Run
    replaced: Ended | None


async def plan_road(services: Services, move: Move, settings: Settings, seed: str | None) -> Road:
    """Check what was typed, and that the channel is free, before anything else is asked."""
    typed = None if seed is None else read_seed(seed)
    async with services.database.transaction() as db:
        await _stalled_run_here(db, move, services.now())
        pack = services.games.installed
        if isinstance(typed, ShareCode):
            pack = await services.games.pack(db, typed.hash_start) or pack
    game, number = game_for(pack, settings, typed)
    return Road(game.settings, number, pack.hash[:HASH_DIGITS])


async def start_run(services: Services, move: Move, road: Road, pacing: Pacing) -> Started:
    async with services.once(move) as db:
        return await _start(services, db, move, road, pacing)


async def rematch(services: Services, move: Move, run_id: str) -> Started:
    """The same settings and tempo, on a new seed."""
    async with services.once(move) as db:
        before = await runs.get(db, run_id)
        if before is None or before.channel_id != move.channel_id:
            raise RefusalError("That run is no longer on record. Begin one with /trail start.")
        return await _start(services, db, move, Road(settings_of(before)), pacing_of(before))


async def _start(
    services: Services, db: Transaction, move: Move, road: Road, pacing: Pacing
) -> Started:
    now = services.now()
    pack = await services.games.pack(db, road.pack) if road.pack else None
    game = Game(pack or services.games.installed, road.settings)
    replaced = None
    if stalled := await _stalled_run_here(db, move, now):
        reason = "It had stalled, and a new run has begun."
        replaced = await end_run(services, db, stalled, move, reason)

    seed = secrets.randbelow(SEED_LIMIT) if road.seed is None else road.seed
    run = Run(
        id=secrets.token_hex(RUN_ID_BYTES),
        guild_id=move.guild_id,
        channel_id=move.channel_id,
        host_id=move.player_id,
        pack_hash=game.pack.hash,
        rules=RULES_VERSION,
        family=game.family,
        strategy=game.strategy,
        leg_days=game.leg_days,
        seed=str(seed),
        unranked=None if road.seed is None else "its seed was typed",
        started_at=now,
        last_move_at=now,
        **asdict(SOLO if move.guild_id is None else pacing),
    )
    await runs.pin_pack(db, game.pack.hash, game.pack.source)
    await runs.add(db, run)
    await turns.add(db, Playthrough.begin(game, seed).as_turn(run.id, run.turn))
    await outbox.request(db, run, run.turn, "post", now)
    await outbox.hurry(db, run.channel_id, now)
    return Started(run, replaced)


async def _stalled_run_here(db: Transaction, move: Move, now: float) -> Run | None:
    """The run that a new one would replace. Any other run in the channel is in the way."""
    run = await runs.open_in_channel(db, move.channel_id)
    if run is None:
        return None
    turn = await turns.get(db, run.id, run.turn)
    if is_stalled(run, turn, now):
        return run
    if run.solo:
        problem = "You have a run under way here. Carry on, or end it with /trail end."
    else:
        problem = (
            "This channel already has a run, and holds only one. Vote to join it, or start "
            "yours in another channel, a thread or a DM."
        )
    raise SeeOpenTurnError(problem, run, turn)
