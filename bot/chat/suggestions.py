"""Autocomplete. It only suggests: whatever is submitted is checked as typed text."""

from collections.abc import Iterable

import discord
from discord.app_commands import Choice

from bot.chat import ids
from bot.chat.exchange import move_of
from bot.chat.layouts.moderation import state_of
from bot.chat.text import clip
from bot.runs import looking, moderating
from bot.runs.board import Board
from bot.runs.menus import matching
from bot.runs.services import Services
from engine.errors import BackseatError
from engine.rules.intents import Setting
from engine.story.page import Entry

MOST_CHOICES = 25
LONGEST_CHOICE = 100

Choices = list[Choice[str]]


def names(known: Iterable[str], typed: str) -> Choices:
    return _containing(((name.replace("_", " "), name) for name in known), typed)


async def options(services: Services, interaction: discord.Interaction, typed: str) -> Choices:
    """Each value names its turn, so a pick that is sent late cannot land on the next one."""
    board = await _board(services, interaction)
    if board is None or board.page.question is None:
        return []
    return [
        _entry(entry, ids.custom_id(board.turn.number, entry.id))
        for entry in matching(board.page.question.options, typed)
    ]


async def standing(
    services: Services, interaction: discord.Interaction, setting: Setting, typed: str
) -> Choices:
    board = await _board(services, interaction)
    entries = matching(board.page.settings[setting], typed) if board else []
    return [_entry(entry, entry.id) for entry in entries]


async def runs(services: Services, interaction: discord.Interaction, typed: str) -> Choices:
    try:
        listings = await moderating.list_runs(services, move_of(interaction))
    except BackseatError:
        return []
    found = []
    for listing in listings:
        run, guild = listing.run, interaction.guild
        channel = guild.get_channel_or_thread(run.channel_id) if guild else None
        where = f" · #{channel.name}" if channel else ""
        found.append((f"{run.id} · {state_of(listing)}, turn {run.turn}{where}", run.id))
    return _containing(found, typed)


async def _board(services: Services, interaction: discord.Interaction) -> Board | None:
    try:
        return (await looking.look(services, move_of(interaction))).board
    except BackseatError:
        return None


def _entry(entry: Entry, value: str) -> Choice[str]:
    return Choice(name=clip(f"{entry.label}: {entry.text}", LONGEST_CHOICE), value=value)


def _containing(labelled: Iterable[tuple[str, str]], typed: str) -> Choices:
    wanted = typed.strip().lower()
    return [
        Choice(name=clip(label, LONGEST_CHOICE), value=value)
        for label, value in labelled
        if wanted in f"{label} {value}".lower()
    ][:MOST_CHOICES]
