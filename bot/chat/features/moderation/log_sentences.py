"""The log's actions as sentences. An action is stored in English, without its actor or subject."""

from bot.chat.ui.stored_text import message_behind
from bot.chat.ui.terms import policy_name, tempo_name
from bot.chat.ui.text import escape, mention
from bot.model.run import NOBODY
from bot.model.server import AuditEntry
from bot.runs.schedule.durations import format_duration, read_duration
from engine.errors import SettingsError
from engine.language.messages import N_, _

SENTENCES = (
    N_("{actor} started the run"),
    N_("{actor} started the run from a save"),
    N_("{actor} started the run from an earlier one"),
    N_("{actor} paused the run"),
    N_("{actor} resumed the run"),
    N_("{actor} changed the tempo"),
    N_("{actor} changed the tempo to {tempo}"),
    N_("{actor} extended turn {turn} by {duration}"),
    N_("{actor} closed turn {turn} early"),
    N_("{actor} undid the run from turn {turn}"),
    N_("{actor} took the save"),
    N_("{actor} proposed ending the run"),
    N_("{actor} warned that the run will be ended"),
    N_("{actor} asked to end the stalled runs"),
    N_("{actor} ended the run"),
    N_("{actor} restored the run"),
    N_("{actor} passed hosting to {member}"),
    N_("{actor} freed the seat of {member}"),
    N_("{actor} seated a {policy} bot"),
    N_("{actor} unseated the bots"),
    N_("{actor} stopped the run's pings"),
    N_("{actor} named the crew"),
    N_("{actor} removed the crew's name"),
    N_("{actor} removed the crew's own words"),
    N_("{actor} removed the marker"),
    N_("{actor} excluded {member}"),
    N_("{actor} lifted the exclusion of {member}"),
    N_("{actor} changed the settings: {options}"),
)


def sentence_for(entry: AuditEntry) -> str:
    """Say who did what. An action that has no sentence here is shown in English."""
    stored = "{actor} " + escape(entry.action) + ("" if entry.subject_id is None else " {member}")
    message, values = message_behind(stored, SENTENCES)
    for name, translate in (
        ("tempo", tempo_name),
        ("policy", policy_name),
        ("duration", _duration),
    ):
        if name in values:
            values[name] = translate(values[name])
    values["actor"] = _("The bot") if entry.actor_id is None else mention(entry.actor_id)
    values["member"] = mention(entry.subject_id or NOBODY)
    return _(message, **values)


def _duration(stored: str) -> str:
    try:
        return format_duration(read_duration("", stored))
    except SettingsError:
        return stored
