"""Finding what somebody meant in a menu: by id, name, number, or a part of the name."""

import re

from bot.runs.refusals import RefusalError
from engine.errors import quote
from engine.rules.intents import Setting
from engine.story.formatting import joined
from engine.story.page import Entry, Menu, Page


def menu_of_setting(page: Page, setting: Setting) -> Menu:
    """Return the page's menu for the pace or the diet, or refuse if the game has none."""
    if setting not in page.settings:
        raise RefusalError(f"This game has no {setting} to choose.")
    return page.settings[setting]


def entry_line(entry: Entry) -> str:
    """Return an entry's name and text on one line, as a suggestion shows it."""
    return joined((entry.label, entry.text), ": ").strip()


def matching_entries(menu: Menu, typed: str) -> list[Entry]:
    """Return the entries that the text matches exactly, or else those whose label contains it."""
    if spelled_out := [entry for entry in menu.entries if _spells_out(entry, typed.strip())]:
        return spelled_out
    # The text may be an earlier version of an option's line, in which a colon follows the name.
    wanted = _normalize(typed.partition(": ")[0])
    exact = [
        entry
        for number, entry in enumerate(menu.entries, start=1)
        if wanted in (_normalize(entry.id), _normalize(entry.label), str(number))
    ]
    return exact or [entry for entry in menu.entries if wanted in _normalize(entry.label)]


def find_entry(kind: str, menu: Menu, typed: str) -> Entry:
    """Return the one entry that the text means, or refuse. `kind` names it in the refusal."""
    if typed in menu:
        return menu[typed]
    found = matching_entries(menu, typed) if _normalize(typed) else []
    if len(found) == 1:
        return found[0]
    problem = f"could mean more than one {kind}" if found else f"is no {kind} here"
    names = ", ".join(entry.label for entry in found or menu.entries)
    raise RefusalError(f"{quote(typed)} {problem}. Choose from: {names}.")


def _spells_out(entry: Entry, typed: str) -> bool:
    """Return whether the text is the entry's line, whole or cut short with an ellipsis."""
    line, start = entry_line(entry), typed.removesuffix("…")
    return typed == line or (start not in ("", typed) and line.startswith(start))


def _normalize(text: str) -> str:
    return re.sub(r"[\W_]+", " ", text.casefold()).strip()
