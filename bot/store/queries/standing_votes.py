"""Votes that last from turn to turn: on the pace, on the diet, and on ending the run."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, select

from bot.store.db.prepared import Query, insert_or_replace
from bot.store.db.transaction import Transaction
from bot.store.queries.crew import IS_ACTIVE, joined_to
from bot.store.tables import crew, standing_votes
from engine.rules.intents import SETTINGS, Setting

# A vote on ending the run shares the table with the settings, under this name.
_END, _YES, _NO = "end", "yes", "no"

_KEY = (standing_votes.c.setting, standing_votes.c.choice)
_CAST = insert_or_replace(standing_votes)
_COUNT = Query(
    select(*_KEY, func.count())
    .select_from(joined_to(standing_votes))
    .where(standing_votes.c.run_id == bindparam("run"), IS_ACTIVE)
    .where((standing_votes.c.setting != _END) | (crew.c.last_turn >= bindparam("since")))
    .group_by(*_KEY)
)


class StandingCounts(NamedTuple):
    settings: dict[Setting, dict[str, int]]
    """For each setting, the number of votes for each choice."""
    for_ending: int


async def cast(db: Transaction, run_id: str, player_id: int, setting: Setting, choice: str) -> None:
    await _CAST(db, run_id=run_id, player_id=player_id, setting=setting, choice=choice)


async def cast_end_vote(db: Transaction, run_id: str, player_id: int, in_favour: bool) -> None:
    choice = _YES if in_favour else _NO
    await _CAST(db, run_id=run_id, player_id=player_id, setting=_END, choice=choice)


async def of_player(db: Transaction, run_id: str, player_id: int) -> dict[Setting, str]:
    query = select(*_KEY).filter_by(run_id=run_id, player_id=player_id)
    return dict((await db.execute(query.where(standing_votes.c.setting.in_(SETTINGS)))).all())


async def count(db: Transaction, run_id: str, turn: int) -> StandingCounts:
    """Count the votes of the active crew. One for ending counts only from a recent voter."""
    settings: dict[Setting, dict[str, int]] = {}
    for_ending = 0
    for setting, choice, backers in await _COUNT.rows(db, run=run_id, since=turn - 1):
        if setting != _END:
            settings.setdefault(setting, {})[choice] = backers
        elif choice == _YES:
            for_ending = backers
    return StandingCounts(settings, for_ending)


async def clear(db: Transaction, run_id: str, setting: Setting) -> None:
    await db.execute(delete(standing_votes).filter_by(run_id=run_id, setting=setting))


async def clear_end_votes(db: Transaction, run_id: str) -> None:
    await db.execute(delete(standing_votes).filter_by(run_id=run_id, setting=_END))


async def withdraw(db: Transaction, run_id: str, player_id: int) -> None:
    await db.execute(delete(standing_votes).filter_by(run_id=run_id, player_id=player_id))
