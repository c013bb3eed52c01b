"""Sanitising untrusted text, keeping text within Discord's limits, and common formatting."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile

from bot.chat.ui.terms import policy_name
from engine.language.messages import _

MAX_CONTENT, MAX_LAYOUT_TEXT = 2000, 4000
HALF_A_MESSAGE = 1800
"""Two texts of this length leave room for small print in a layout's 4,000 characters."""
MAX_NAME = 24

_ZERO_WIDTH_SPACE = "\N{ZERO WIDTH SPACE}"
_CONTROL_CHARACTERS = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"
)
# Unicode classes these as letters or symbols, or leaves them unassigned, but they show as blanks.
_BLANKS = re.compile(
    r"[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffc\U0001d159"
    r"\U000e0000\U000e0002-\U000e001f\U000e0080-\U000e00ff\U000e01f0-\U000e0fff]"
)
_INVISIBLE_CATEGORIES = ("Cc", "Cf", "Me", "Mn", "Zl", "Zp", "Zs")
"""A character of these categories shows nothing, unless it follows a visible one."""
_RIGHT_TO_LEFT_CLASSES = ("R", "AL", "AN")
_SPACING = re.compile(r"\s{2,}|[^\S\u00a0\u202f]")
"""A single no-break space is left alone, because it holds a number to its unit, as in "40 %"."""
_PLAIN_NAME = re.compile(r"[A-Za-z0-9]+( [A-Za-z0-9]+)*")
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>]|^[#+-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
# A zero-width space goes after an @, inside ://, after a domain's dot and inside /trail, because
# discord.py's escapes leave mentions and links working.
_MENTION_OR_LINK = re.compile(r"@|:(?=/)|(?<=\w)\.(?=[^\W\d]{2})|/(?=trail)")


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """Return text from a user or a pack on one line, unable to format, link or mention.

    Right-to-left text is isolated, so that it cannot change places with the text beside it.
    """
    one_line = _SPACING.sub(" ", _CONTROL_CHARACTERS.sub("", text)).strip()
    safe = _MENTION_OR_LINK.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", _MARKDOWN.sub(r"\\\g<0>", one_line))
    if any(unicodedata.bidirectional(each) in _RIGHT_TO_LEFT_CLASSES for each in set(one_line)):
        return f"\N{FIRST STRONG ISOLATE}{safe}\N{POP DIRECTIONAL ISOLATE}"
    return safe


def escape_but_commands(text: str) -> str:
    """Escape one of the bot's own sentences, whose slash commands are to stay clickable."""
    return escape(text).replace(f"/{_ZERO_WIDTH_SPACE}trail", "/trail")


def display_name(text: str) -> str:
    """Return a person's name, shortened and escaped, or "Somebody" if none of it can be seen."""
    return _visible_name(text) or _("Somebody")


@lru_cache(maxsize=4096)
def _visible_name(text: str) -> str:
    if len(text) <= MAX_NAME and _PLAIN_NAME.fullmatch(text):
        return text  # Most names need nothing, and each vote brings a new one.
    spaced = " ".join(_BLANKS.sub(" ", text).split())
    name = "".join(dropwhile(_is_invisible, spaced))
    return escape(clip(name, MAX_NAME))


def some_names(names: Sequence[str], shown: int, total: int | None = None) -> str:
    """List the first names, and count the others of `total`, which defaults to all the names."""
    listed = [display_name(name) for name in names[:shown]]
    others = (len(names) if total is None else total) - len(listed)
    return ", ".join(listed) + (f" +{others}" if others > 0 else "")


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in _INVISIBLE_CATEGORIES


def utf16_length(text: str) -> int:
    """Return the length in UTF-16 units, which is the strictest way to count against a limit."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Shorten the text to at most `limit` UTF-16 units, ending in an ellipsis if it was cut."""
    if 2 * len(text) <= limit or utf16_length(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * (limit - 1)]
    return kept.decode("utf-16-le", "ignore").rstrip("\\") + "…"


def fit(lines: Sequence[str], limit: int) -> str:
    """Keep every line, and shorten the longest until they fit together."""
    longest = limit
    while sum(min(utf16_length(line), longest) + 1 for line in lines) > limit and longest > 1:
        longest = longest * 9 // 10
    return "\n".join(clip(line, longest) for line in lines)


def fit_last(lines: Sequence[str], limit: int, instead: str) -> str:
    """Keep the last lines that fit, with `instead` standing in for the others."""
    if utf16_length(whole := "\n".join(lines)) <= limit:
        return whole
    room = limit - utf16_length(instead)
    kept: list[str] = []
    for line in reversed(lines):
        room -= utf16_length(line) + 1
        if room < 0:
            break
        kept.insert(0, line)
    return "\n".join([instead, *kept])


def headline(text: str) -> str:
    return f"### {text}"


def bold(text: str) -> str:
    return f"**{text}**"


def small(text: str) -> str:
    return f"-# {text}"


def relative_time(time: float) -> str:
    return f"<t:{int(time)}:R>"


def mention(player_id: int) -> str:
    """Return a mention, which shows the user's name and pings only if the message allows it."""
    return f"<@{player_id}>" if player_id > 0 else _("Somebody")


def bot_name(policy: str) -> str:
    return f"🤖\N{NO-BREAK SPACE}{policy_name(policy)}"
