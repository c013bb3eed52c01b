"""Naming members beside the characters whom they play, as in "Dot (Ana)"."""

import re
from collections.abc import Iterable

from bot.chat.ui.text import display_name, escape
from bot.runs.turns.turn_view import TurnView


def players_by_character(view: TurnView) -> dict[str, str]:
    """Return the player whom this turn names for each character, by the character's name."""
    members = ((view.page.member(credit.character), credit.name) for credit in view.named)
    return {member.name: name for member, name in members if member}


def with_players(lines: Iterable[str], players: dict[str, str]) -> list[str]:
    """Put each player's name after the first mention of their character in these escaped lines.

    A possessive is passed over, because "Dot (Ana)'s" reads badly.
    """
    unnamed = {escape(character): player for character, player in players.items()}
    if not unnamed:
        return list(lines)
    names = "|".join(map(re.escape, sorted(unnamed, key=len, reverse=True)))
    mention = re.compile(rf"(?<!\w)(?:{names})(?![\w'’]| \()")

    def name(found: re.Match[str]) -> str:
        player = unnamed.pop(found[0], None)
        return found[0] if player is None else f"{found[0]} ({display_name(player)})"

    return [mention.sub(name, line) for line in lines]
