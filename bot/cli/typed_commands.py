"""The commands of terminal play, which can be typed in English or in the game's language."""

from typing import Literal, NamedTuple

from engine.language.messages import NP_, _, pgettext
from engine.locale_options import folded
from engine.rules.intents import Setting
from engine.story.page import Page

Name = Literal[Setting, "sheet", "read", "help", "quit"]

_WORDS: dict[Name, str] = {
    "pace": NP_("typed command", "pace"),
    "diet": NP_("typed command", "diet"),
    # Translators: This shows the crew's sheet.
    "sheet": NP_("typed command", "sheet"),
    "read": NP_("typed command", "read"),
    "help": NP_("typed command", "help"),
    "quit": NP_("typed command", "quit"),
}
_ALIASES: dict[Name, tuple[str, ...]] = {"help": ("?",), "quit": ("q", "exit")}
_WITHOUT_AN_ARGUMENT = ("sheet", "help", "quit")


class Command(NamedTuple):
    name: Name
    argument: str


def word_for(name: Name) -> str:
    return pgettext("typed command", _WORDS[name])


def hint(page: Page) -> str:
    """Return the line that lists the commands which the pack has a use for."""
    names: list[Name] = [*page.settings]
    if page.sheet or page.settings:
        names.append("sheet")
    if page.documents:
        names.append("read")
    return _(
        "A number or a name chooses; Enter takes the default. Also: {commands}.",
        commands=", ".join(map(word_for, (*names, "quit"))),
    )


def read_command(typed: str) -> Command | None:
    """Return the command with which a line begins, whatever its case and its accents."""
    words = typed.split()
    for name in _WORDS:
        for spelling in (word_for(name), name, *_ALIASES.get(name, ())):
            length = len(spelling.split())
            start, argument = " ".join(words[:length]), " ".join(words[length:])
            if folded(start) == folded(spelling) and not (
                argument and name in _WITHOUT_AN_ARGUMENT
            ):
                return Command(name, argument)
    return None
