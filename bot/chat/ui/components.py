"""The pieces that every layout is built from.

They are Discord's own JSON and not discord.py's items. Building and serialising the items of one
turn takes 0.1 ms, which is a tenth of all the work of a vote.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from typing import Any

import discord
import structlog
from discord import ButtonStyle as Style
from discord import ComponentType as Kind
from discord import ui

from bot.chat.ui.attachments import Picture
from bot.chat.ui.command_mentions import with_mentions
from bot.chat.ui.custom_ids import CustomId
from bot.chat.ui.text import MAX_LAYOUT_TEXT, clip, escape, utf16_length
from engine.language.locales import SOURCE_LANGUAGE, current_locale
from engine.story.formatting import joined
from engine.story.page import Line

GREY, AMBER, GREEN, RED = 0x80848E, 0xF0B232, 0x23A55A, 0xDA373C

MAX_LABEL = 80
BUTTONS_A_ROW = 5

Component = dict[str, Any]

log = structlog.get_logger()


class Layout(ui.LayoutView):
    def __init__(self, parts: list[Component]) -> None:
        super().__init__(timeout=None)
        self._parts = parts
        # The router takes every click. Stopping the view keeps it out of discord.py's view store.
        self.stop()

    def to_components(self) -> list[Component]:
        return self._parts

    def has_components_v2(self) -> bool:
        return True


class PlainButtons(ui.View):
    """The buttons of an ordinary message, which can have `content` as a `Layout` cannot."""

    def __init__(self, buttons: Component) -> None:
        super().__init__(timeout=None)
        self._row = buttons
        self.stop()

    def to_components(self) -> list[Component]:
        return [self._row]


def layout(*parts: Component | None) -> Layout:
    """Return a message, in which the commands are clickable as far as its length allows."""
    present = [part for part in parts if part]
    whole = "".join(text["content"] for text in _texts_in(present))
    room = MAX_LAYOUT_TEXT - utf16_length(whole)
    if room < 0:
        return Layout(_shortened(present, -room))
    if "/trail" in whole:
        present = deepcopy(present)  # Some parts are cached.
        for text in _texts_in(present):
            plain = text["content"]
            text["content"] = with_mentions(plain, len(plain) + room)
            room -= len(text["content"]) - len(plain)
    return Layout(present)


def _shortened(parts: list[Component], excess: int) -> list[Component]:
    """Cut the longest texts of a message that a long translation has taken over the limit."""
    language = current_locale().language
    # The limits of a message's parts were set for English, so in English this is a bug.
    report = log.error if language == SOURCE_LANGUAGE else log.warning
    report("a message was too long, and has been cut", language=language, excess=excess)
    parts = deepcopy(parts)
    for text in sorted(_texts_in(parts), key=lambda each: -len(each["content"])):
        length = utf16_length(text["content"])
        text["content"] = clip(text["content"], max(length - excess, 1))
        excess -= length - utf16_length(text["content"])
    return parts


def text_length(*parts: Component | None) -> int:
    """Return how much of a message's allowance of text these parts use."""
    return sum(utf16_length(text["content"]) for text in _texts_in(filter(None, parts)))


def _texts_in(parts: Iterable[Component]) -> Iterator[Component]:
    for part in parts:
        if "content" in part:
            yield part
        elif part["type"] != Kind.action_row.value:
            yield from _texts_in(part.get("components", ()))


def box(colour: int, *contents: str | Component | None) -> Component | None:
    parts = [text_display(each) if isinstance(each, str) else each for each in contents if each]
    if not parts:
        return None
    return {"type": Kind.container.value, "accent_color": colour, "components": parts}


def text_display(text: str) -> Component:
    return {"type": Kind.text_display.value, "content": text}


def separator() -> Component:
    return {"type": Kind.separator.value}


def section(text: str, accessory: Component) -> Component:
    return {"type": Kind.section.value, "components": [text_display(text)], "accessory": accessory}


def gallery(picture: Picture) -> Component:
    item = {"media": {"url": f"attachment://{picture.filename}"}, "description": picture.caption}
    return {"type": Kind.media_gallery.value, "items": [item]}


def button(
    label: str,
    custom_id: CustomId,
    *,
    primary: bool = False,
    danger: bool = False,
    disabled: bool = False,
) -> Component:
    style = Style.danger if danger else Style.primary if primary else Style.secondary
    return _button(label, style, custom_id=str(custom_id), disabled=disabled)


def custom_ids_on(message: discord.Message) -> set[str]:
    parts = ui.LayoutView.from_message(message).walk_children()
    return {part.custom_id for part in parts if isinstance(part, ui.Button) and part.custom_id}


def link(label: str, url: str) -> Component:
    return _button(label, Style.link, url=url)


def row(*buttons: Component) -> Component:
    return {"type": Kind.action_row.value, "components": list(buttons)}


def rows(buttons: Sequence[Component]) -> list[Component]:
    """Spread the buttons evenly over as few rows as will hold them."""
    width = math.ceil(len(buttons) / math.ceil(len(buttons) / BUTTONS_A_ROW))
    return [row(*buttons[at : at + width]) for at in range(0, len(buttons), width)]


def line(told: Line, between: str = " · ") -> str:
    return joined((told.lead and f"**{escape(told.lead)}**", escape(told.text)), between)


def _button(label: str, style: Style, **fields: object) -> Component:
    label = clip(label, MAX_LABEL)
    return {"type": Kind.button.value, "style": style.value, "label": label, **fields}
