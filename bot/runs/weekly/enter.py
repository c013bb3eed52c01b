"""Entering the weekly challenge with `/trail weekly`: solo in a DM, or with a lobby in a server."""

from dataclasses import dataclass

from bot.model.run import Ranking
from bot.model.week import week_at
from bot.runs.context.services import Request, Services
from bot.runs.crew.weekly_rules import require_unused_attempt
from bot.runs.games import history
from bot.runs.lifecycle.create import RunFormat, Started, create_run
from bot.runs.lifecycle.locale_choice import LocaleChoice
from bot.runs.schedule.tempos import GAME_NIGHT
from bot.runs.weekly.challenge import game_of, open_week
from bot.runs.weekly.home_server import HasLeft, home_server_of
from bot.store.queries import servers
from bot.store.queries.weekly import weekly_entries


@dataclass(frozen=True, slots=True)
class Entered:
    started: Started
    counts_for: int | None
    """The server on whose leaderboard the score will appear, or None if there is none."""


async def enter(
    services: Services, request: Request, has_left: HasLeft, wish: LocaleChoice
) -> Entered:
    counts_for = await home_server_of(services, request, has_left)
    async with services.once(request) as db:
        week = await open_week(services, db, week_at(services.now()))
        await require_unused_attempt(db, week.number, request.player_id)
        server = await servers.get(db, request.guild_id) if request.guild_id else None
        game = await game_of(services, db, week)
        game = game.in_locale(wish.settle(services.games, server, game.pack))
        first_turn = history.begin(game, week.seed, memory=None)
        started = await create_run(
            services, db, request, first_turn, RunFormat(GAME_NIGHT), Ranking(week=week.number)
        )
        await weekly_entries.add(db, started.run.id, week.number, counts_for)
        return Entered(started, counts_for)
