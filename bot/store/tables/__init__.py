"""The schema. A change here needs a revision in `migrations/`. Times are Unix seconds."""

from bot.store.tables.base import columns_for, metadata
from bot.store.tables.finished_runs import (
    debriefs,
    epitaph_votes,
    markers,
    page_archives,
    player_awards,
    results,
    written_epitaphs,
)
from bot.store.tables.operations import (
    audit_entries,
    exclusions,
    installation,
    interactions,
    outbox,
    servers,
)
from bot.store.tables.run_history import closes, intents, packs, runs, turns
from bot.store.tables.voting import (
    crew,
    played_parts,
    players,
    reminders,
    standing_votes,
    turn_credits,
    votes,
)
from bot.store.tables.weekly import attempts, entries, weeks

__all__ = [
    "attempts",
    "audit_entries",
    "closes",
    "columns_for",
    "crew",
    "debriefs",
    "entries",
    "epitaph_votes",
    "exclusions",
    "installation",
    "intents",
    "interactions",
    "markers",
    "metadata",
    "outbox",
    "packs",
    "page_archives",
    "played_parts",
    "player_awards",
    "players",
    "reminders",
    "results",
    "runs",
    "servers",
    "standing_votes",
    "turn_credits",
    "turns",
    "votes",
    "weeks",
    "written_epitaphs",
]
