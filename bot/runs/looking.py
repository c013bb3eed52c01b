"""Looking at a run: the open turn, the standing votes, what was missed, and the journal."""

from dataclasses import dataclass

from bot.runs.board import Board, load_board
from bot.runs.games import page_of
from bot.runs.refusals import NoRunError
from bot.runs.services import Move, Services, open_run
from bot.store import outbox, runs, turns, votes
from bot.store.records import Run
from engine.story.page import Line, Page


@dataclass(frozen=True, slots=True)
class Panel:
    board: Board
    own_votes: dict[str, str]
    """This player's standing votes, by setting."""


@dataclass(frozen=True, slots=True)
class CatchUp:
    run: Run
    voted_before: bool
    pages: list[Page]
    """From the turn after that player's last vote to the open one."""


async def look(services: Services, move: Move, run_id: str | None = None) -> Panel:
    async with services.database.transaction() as db:
        run = await open_run(db, move, run_id)
        board = await load_board(services, db, run, await turns.get(db, run.id, run.turn))
        return Panel(board, await votes.standing_of(db, run.id, move.player_id))


async def check_channel(services: Services, run: Run) -> None:
    """Somebody is looking for the turn. Retry what is owed, and see that its message is there."""
    async with services.database.transaction() as db:
        await outbox.request(db, run, run.turn, "edit", services.now())
        await outbox.hurry(db, run.channel_id, services.now())


async def catch_up(services: Services, move: Move, run_id: str | None = None) -> CatchUp:
    async with services.database.transaction() as db:
        run = await open_run(db, move, run_id)
        last_vote = await votes.last_earlier_turn(db, run, move.player_id)
        missed = await turns.since(db, run.id, last_vote + 1)
    return CatchUp(run, last_vote > 0, [page_of(turn) for turn in missed])


async def journal(
    services: Services, move: Move, run_id: str | None = None
) -> tuple[Run, list[Line]]:
    """Every day of a run. The channel's last run can still be read once it is over."""
    async with services.database.transaction() as db:
        run = await (
            runs.get(db, run_id) if run_id else runs.latest_in_channel(db, move.channel_id)
        )
        if run is None or run.channel_id != move.channel_id:
            raise NoRunError
        played = await turns.since(db, run.id, 1)
    return run, [line for turn in played for line in page_of(turn).journal]
