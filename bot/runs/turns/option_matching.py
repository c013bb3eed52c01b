"""Finding what somebody meant in a menu: by id, name, number, or a part of the name."""

import re

from bot.runs.refusals import RefusalError
from engine.errors import quote
from engine.language.messages import N_, _
from engine.locale_options import folded
from engine.rules.intents import Setting
from engine.story.formatting import joined
from engine.story.page import Entry, Menu, Page

_NOT_IN_THIS_GAME: dict[Setting, str] = {
    "pace": N_("This game has no pace to choose."),
    "diet": N_("This game has no diet to choose."),
}
_NONE_OR_SEVERAL = {
    "option": (N_("{typed} is no option here."), N_("{typed} could mean more than one option.")),
    "pace": (N_("{typed} is no pace here."), N_("{typed} could mean more than one pace.")),
    "diet": (N_("{typed} is no diet here."), N_("{typed} could mean more than one diet.")),
    "character": (
        N_("{typed} is no character here."),
        N_("{typed} could mean more than one character."),
    ),
    "document": (
        N_("{typed} is no document here."),
        N_("{typed} could mean more than one document."),
    ),
}


def menu_of_setting(page: Page, setting: Setting) -> Menu:
    """Return the page's menu for the pace or the diet, or refuse if the game has none."""
    if setting not in page.settings:
        raise RefusalError(_(_NOT_IN_THIS_GAME[setting]))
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
    none, several = _NONE_OR_SEVERAL[kind]
    problem = _(several if found else none, typed=quote(typed))
    names = ", ".join(entry.label for entry in found or menu.entries)
    raise RefusalError(f"{problem} " + _("Choose from: {choices}.", choices=names))


def _spells_out(entry: Entry, typed: str) -> bool:
    """Return whether the text is the entry's line, whole or cut short with an ellipsis."""
    line, start = entry_line(entry), typed.removesuffix("…")
    return typed == line or (start not in ("", typed) and line.startswith(start))


def _normalize(text: str) -> str:
    return re.sub(r"[\W_]+", " ", folded(text)).strip()
