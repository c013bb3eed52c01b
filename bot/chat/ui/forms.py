"""Forms, which Discord calls modals. Like a button, a form carries its meaning in its custom id."""

from typing import Any, NamedTuple, cast

import discord
from discord import ui

from bot.chat.ui.custom_ids import CustomId
from bot.chat.ui.text import clip

MAX_TITLE = MAX_LABEL = 45
MAX_EXAMPLE = 100


class Field(NamedTuple):
    name: str
    label: str
    example: str
    max_length: int = 100
    required: bool = False


def form(title: str, custom_id: CustomId, *fields: Field) -> ui.Modal:
    modal = ui.Modal(title=clip(title, MAX_TITLE), custom_id=str(custom_id), timeout=None)
    for field in fields:
        text_input: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field.name,
            placeholder=clip(field.example, MAX_EXAMPLE),
            max_length=field.max_length,
            required=field.required,
        )
        modal.add_item(ui.Label(text=clip(field.label, MAX_LABEL), component=text_input))
    # The router takes the answer. Stopping the form keeps it out of discord.py's view store.
    modal.stop()
    return modal


def answers_in(interaction: discord.Interaction) -> dict[str, str]:
    """Return what was typed into a submitted form, by field, without the fields left blank."""
    labels = cast(dict[str, Any], interaction.data).get("components", ())
    inputs = (label["component"] for label in labels)
    return {each["custom_id"]: each["value"] for each in inputs if (each["value"] or "").strip()}
