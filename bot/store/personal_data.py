"""Exporting and erasing what is stored about one person.

Any new column that identifies a person must be handled here too.
"""

from typing import Any

from sqlalchemy import Select, Table, delete, select, update

from bot.model.part import Part
from bot.model.run import NOBODY, Run
from bot.store.db.transaction import Transaction
from bot.store.queries import markers, packs
from bot.store.queries.crew import MISSES_UNTIL_INACTIVE
from bot.store.queries.exclusions import servers_of
from bot.store.queries.weekly import weekly_entries, weeks
from bot.store.rows import to_run
from bot.store.tables import (
    attempts,
    audit_entries,
    closes,
    crew,
    debriefs,
    entries,
    epitaph_votes,
    exclusions,
    outbox,
    played_parts,
    player_awards,
    players,
    reminders,
    results,
    runs,
    standing_votes,
    turn_credits,
    turns,
    votes,
    written_epitaphs,
)

Rows = list[dict[str, Any]]


async def stored_about(db: Transaction, player_id: int) -> dict[str, Rows]:
    """Return every row that is stored about a person, grouped by kind."""

    def own_rows(table: Table) -> Select[Any]:
        return select(table).filter_by(player_id=player_id).where(table.c.run_id.in_(played))

    played = select(crew.c.run_id).filter_by(player_id=player_id)
    rolls = select(closes.c.run_id, closes.c.turn).filter_by(roller_id=player_id)
    # Only some of a run's columns are selected, because its seed is secret.
    run = select(runs.c.id, runs.c.guild_id, runs.c.channel_id, runs.c.status)
    hosted = run.add_columns(runs.c.started_at, runs.c.host_seen_at)
    mentions_player = (audit_entries.c.actor_id == player_id) | (
        audit_entries.c.subject_id == player_id
    )
    log_entry = select(
        audit_entries.c.guild_id,
        audit_entries.c.run_id,
        audit_entries.c.done_at,
        audit_entries.c.action,
        audit_entries.c.reason,
    )
    used_attempts = select(attempts.c.week, attempts.c.run_id)
    queries: dict[str, Select[Any]] = {
        "primer_shown": select(players).filter_by(id=player_id),
        "crews": select(crew).filter_by(player_id=player_id),
        "parts_played": select(played_parts).filter_by(player_id=player_id),
        "named_on_turns": own_rows(turn_credits),
        "votes": own_rows(votes),
        "standing_votes": own_rows(standing_votes),
        "rolls": rolls.where(closes.c.run_id.in_(played)),
        "results": select(results).where(results.c.run_id.in_(played)),
        "luck_and_titles": select(player_awards).filter_by(player_id=player_id),
        "epitaph_votes": select(epitaph_votes).filter_by(player_id=player_id),
        "epitaphs_written": select(written_epitaphs).filter_by(player_id=player_id),
        "vans_named": run.add_columns(runs.c.van_name).filter_by(van_named_by=player_id),
        "weekly_entries": select(entries).where(entries.c.run_id.in_(played)),
        "weekly_attempts": used_attempts.where(await weeks.attempts_condition(db, player_id)),
        "reminders": select(reminders).filter_by(player_id=player_id),
        "runs_hosted": hosted.filter_by(host_id=player_id),
        "runs_ended": run.add_columns(runs.c.end_reason).filter_by(ended_by=player_id),
        "proposals_to_end": run.add_columns(runs.c.end_reason).filter_by(reason_by=player_id),
        "log_entries": log_entry.where(mentions_player),
    }
    stored = {
        kind: [dict(row) for row in (await db.execute(query)).mappings()]
        for kind, query in queries.items()
    }
    stored["exclusions"] = [{"guild_id": guild} for guild in await servers_of(db, player_id)]
    return stored


async def open_runs_of(db: Transaction, player_id: int) -> list[Run]:
    """Return the open runs that a person hosts or has played in."""
    played = select(crew.c.run_id).filter_by(player_id=player_id)
    theirs = played.union(select(runs.c.id).filter_by(host_id=player_id))
    rows = await db.execute(select(runs).where(runs.c.id.in_(theirs), runs.c.status == "open"))
    return list(map(to_run, rows))


async def erase(db: Transaction, player_id: int) -> None:
    """Erase a person's data. Their past votes still count, under an alias in each run."""
    played = list(await db.scalars(select(crew.c.run_id).filter_by(player_id=player_id)))
    await weekly_entries.unlist_excluded(db, played)
    await db.execute(update(exclusions).filter_by(player_id=player_id).values(player_id=None))
    for run_id in played:
        await _anonymize(db, run_id, player_id)
    await db.execute(delete(reminders).filter_by(player_id=player_id))
    await db.execute(delete(played_parts).filter_by(player_id=player_id))
    await db.execute(delete(players).filter_by(id=player_id))
    named = update(runs).filter_by(van_named_by=player_id)
    await db.execute(named.values(van_name=None, van_named_by=None))
    await db.execute(delete(player_awards).filter_by(player_id=player_id))
    await weeks.unlink_attempts(db, player_id)

    # The ids of a DM channel and of its messages also identify the person.
    solo = select(runs.c.id).filter_by(host_id=player_id, tempo="solo")
    for table in (outbox, debriefs, entries):
        await db.execute(delete(table).where(table.c.run_id.in_(solo)))
    await db.execute(update(turns).where(turns.c.run_id.in_(solo)).values(message_id=None))
    await packs.delete_imported_by(db, player_id)
    hosted = update(runs).filter_by(host_id=player_id)
    await db.execute(hosted.filter_by(tempo="solo").values(channel_id=NOBODY))
    typed = update(runs).filter_by(reason_by=player_id)
    await db.execute(typed.values(reason_by=None, end_reason=None))
    quoted = update(audit_entries).filter_by(reason_by=player_id)
    await db.execute(quoted.values(reason_by=None, reason=None))
    await db.execute(hosted.values(host_id=NOBODY, host_seen_at=0))
    ended = update(runs).filter_by(ended_by=player_id)
    await db.execute(ended.values(ended_by=None, end_reason=None))
    own_actions = update(audit_entries).filter_by(actor_id=player_id)
    await db.execute(own_actions.values(actor_id=NOBODY, reason=None))
    await db.execute(
        update(audit_entries).filter_by(subject_id=player_id).values(subject_id=NOBODY)
    )


async def _anonymize(db: Transaction, run_id: str, player_id: int) -> None:
    """Replace a person's id in one run with an unused negative id, and clear their name."""
    ids = select(crew.c.player_id).filter_by(run_id=run_id)
    alias = min(NOBODY, await db.scalar(ids.order_by(crew.c.player_id).limit(1)) or NOBODY) - 1
    theirs = {"run_id": run_id, "player_id": player_id}
    anonymous = {"player_id": alias, "name": "", "misses": MISSES_UNTIL_INACTIVE, "seated": False}
    no_part = {**Part()._asdict(), "fulfilled": False}
    await db.execute(update(crew).filter_by(**theirs).values(anonymous | no_part))
    await db.execute(delete(turn_credits).filter_by(**theirs))
    await markers.remove_written(db, run_id, by=player_id)
    for table in (votes, epitaph_votes):
        await db.execute(update(table).filter_by(**theirs).values(player_id=alias))
    await db.execute(delete(standing_votes).filter_by(**theirs))
    rolled = update(closes).filter_by(run_id=run_id, roller_id=player_id)
    await db.execute(rolled.values(roller_id=alias))
