"""The pieces that every layout is built from."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.chat.text import clip, plain
from bot.store.records import Run, Turn
from engine.story.page import Line

GREY = discord.Colour(0x80848E)
AMBER = discord.Colour(0xF0B232)
GREEN = discord.Colour(0x23A55A)
RED = discord.Colour(0xDA373C)

LONGEST_LABEL = 80
BUTTONS_A_ROW = 5

Layout = ui.LayoutView
Button = ui.Button[Layout]
Row = ui.ActionRow[Layout]


def layout(*items: ui.Item[Any] | None) -> Layout:
    view = Layout(timeout=None)
    for item in items:
        if item:
            view.add_item(item)
    # One router takes every click. A stopped view is sent without entering discord.py's store.
    view.stop()
    return view


def box(
    colour: discord.Colour, *contents: str | ui.Item[Any] | None
) -> ui.Container[Layout] | None:
    children = [
        ui.TextDisplay(each) if isinstance(each, str) else each for each in contents if each
    ]
    return ui.Container(*children, accent_colour=colour) if children else None


def button(
    label: str, custom_id: str, *, primary: bool = False, danger: bool = False, off: bool = False
) -> Button:
    style = discord.ButtonStyle.primary if primary else discord.ButtonStyle.secondary
    return Button(
        label=clip(label, LONGEST_LABEL),
        custom_id=custom_id,
        style=discord.ButtonStyle.danger if danger else style,
        disabled=off,
    )


def rows(buttons: Sequence[Button]) -> list[Row]:
    """One row, or two even ones."""
    width = len(buttons) if len(buttons) <= BUTTONS_A_ROW else (len(buttons) + 1) // 2
    return [Row(*buttons[at : at + width]) for at in range(0, len(buttons), width)]


def line(told: Line, between: str = " · ") -> str:
    return f"**{plain(told.lead)}**{between}{plain(told.text)}" if told.lead else plain(told.text)


def link_to(run: Run, turn: Turn) -> str | None:
    if turn.message_id is None:
        return None
    where = f"{run.guild_id or '@me'}/{run.channel_id}/{turn.message_id}"
    return f"https://discord.com/channels/{where}"


def has_control(message: discord.Message, prefix: str) -> bool:
    parts = Layout.from_message(message).walk_children()
    controls = (part for part in parts if isinstance(part, ui.Button))
    return any((control.custom_id or "").startswith(prefix) for control in controls)
