"""Autocomplete that several features share. It only suggests: any text can still be submitted.

After a paste or a change of channel, Discord's clients submit a choice's label in place of its
value. Whatever reads an option must therefore accept every label that is suggested for it.
"""

from collections.abc import Iterable

from discord import Interaction
from discord.app_commands import Choice

from bot.chat.interactions.handler import services_of
from bot.chat.interactions.responder import request_of
from bot.chat.ui.terms import state_name
from bot.chat.ui.text import clip
from bot.model.run import Run
from bot.runs.play import views
from bot.runs.saves import export
from bot.runs.schedule.time_zones import local_time, zones_like
from bot.runs.turns.option_matching import entry_line
from bot.runs.turns.turn_view import TurnView
from engine.errors import BackseatError
from engine.language.messages import _
from engine.locale_options import folded
from engine.story.page import Entry

MAX_CHOICES = 25
MAX_CHOICE_LENGTH = 100

Choices = list[Choice[str]]


async def suggest_zones(interaction: Interaction, typed: str) -> Choices:
    now, found = services_of(interaction).now(), zones_like(typed)[:MAX_CHOICES]
    notes = {zone: _("now {time}", time=local_time(zone, now)) for zone in found}
    return matching_choices(((f"{zone} ({note})", zone) for zone, note in notes.items()), "")


async def suggest_past_runs(interaction: Interaction, typed: str) -> Choices:
    past = await export.replayable(services_of(interaction), request_of(interaction), MAX_CHOICES)
    return matching_choices((run_choice(interaction, run, run.status) for run in past), typed)


async def open_turn_here(interaction: Interaction) -> TurnView | None:
    """Return the open turn of the interaction's channel, or None if it cannot be loaded."""
    try:
        return (await views.open_turn(services_of(interaction), request_of(interaction))).view
    except BackseatError:
        return None


def run_choice(interaction: Interaction, run: Run, state: str) -> tuple[str, str]:
    """Return the label and the value that stand for a run. `state` is in English."""
    channel = interaction.guild and interaction.guild.get_channel_or_thread(run.channel_id)
    where = f" · #{channel.name}" if channel else ""
    progress = _("{state}, turn {turn}", state=state_name(state), turn=run.turn)
    return f"{run.id} · {progress}{where}", run.id


def entry_choice(entry: Entry, value: str) -> Choice[str]:
    return Choice(name=clip(entry_line(entry), MAX_CHOICE_LENGTH), value=value)


def value_of(labelled: Iterable[tuple[str, str]], typed: str) -> str:
    """Return the value whose label was submitted, or else the text as it is."""
    matches = (value for label, value in labelled if clip(label, MAX_CHOICE_LENGTH) == typed)
    return next(matches, typed)


def word_meant(labelled: Iterable[tuple[str, str]], typed: str) -> str:
    """Do what `value_of` does for keywords, whose case and accents do not matter."""
    matches = (value for label, value in labelled if folded(typed) in (folded(label), value))
    return next(matches, typed)


def matching_choices(labelled: Iterable[tuple[str, str]], typed: str) -> Choices:
    """Keep the pairs of label and value that contain the typed text."""
    wanted = folded(typed)
    return [
        Choice(name=clip(label, MAX_CHOICE_LENGTH), value=value)
        for label, value in labelled
        if wanted in folded(f"{label} {value}")
    ][:MAX_CHOICES]
