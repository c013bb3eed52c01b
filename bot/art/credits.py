"""This module lays out as many of the crew's names as fit on the poster."""

from collections.abc import Sequence
from itertools import islice

from bot.art.text import MEDIUM, Text, drawable_text, fit, whole_text
from engine.language.messages import all_of, ngettext, npgettext

_MAX_NAMES = 60
"""This is more names than the lines can hold, so it only limits the work."""
_NO_BREAK_SPACE = "\xa0"


def credit_lines(crew: Sequence[str], widths: Sequence[float]) -> list[Text]:
    """Return at most one line for each width. A name is drawn whole, or its owner is counted."""
    narrowest = min(widths)
    drawable = (name for name in map(whole_text, crew) if name and _fits(name, narrowest))
    names = list(islice(drawable, _MAX_NAMES))
    for count in range(len(names), 0, -1):
        if lines := _fill_lines(_phrases(names[:count], len(crew) - count), widths):
            return lines
    counted = ngettext("A crew of {count}", "A crew of {count}", len(crew))
    return [fit(counted, narrowest, weight=MEDIUM)] if crew else []


def _fits(name: str, width: float) -> bool:
    return Text(f"{name},", weight=MEDIUM).width <= width


def _phrases(names: list[str], others: int) -> list[str]:
    """List the names, and split the list wherever a line may end, which is never within a name."""
    if others:
        names = [*names, npgettext("after some names", "{count} other", "{count} others", others)]
    return all_of(name.replace(" ", _NO_BREAK_SPACE) for name in names).split(" ")


def _fill_lines(phrases: list[str], widths: Sequence[float]) -> list[Text] | None:
    """Fill lines of the given widths with the phrases, or return None if they do not all fit."""
    lines = []
    for width in widths:
        line = Text("", weight=MEDIUM)
        while phrases:
            longer = Text(f"{line.words} {drawable_text(phrases[0])}".strip(), weight=MEDIUM)
            if longer.width > width:
                break
            line, phrases = longer, phrases[1:]
        lines.append(line)
        if not phrases:
            return lines
    return None
