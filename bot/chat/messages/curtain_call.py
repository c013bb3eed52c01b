"""The part of the summary that gives each character's fate, and reveals the secret ambitions."""

from collections.abc import Iterator, Sequence

from bot.chat.ui.text import bold, escape, fit, some_names, utf16_length
from bot.runs.turns.summary_credits import Credits, RevealedAmbition
from engine.language.messages import _, pgettext
from engine.story.formatting import joined
from engine.story.page import Member

CAST_LIMIT, AMBITIONS_LIMIT = 500, 1100
NAMES_SHOWN = 3


def curtain_call(party: Sequence[Member], credits_: Credits, solo: bool) -> list[str]:
    cast = [_fate_line(each, () if solo else credits_.players.get(each.id, ())) for each in party]
    ambitions = _fitting_ambitions(credits_.ambitions, solo)
    title = _("Secret ambition") if solo else _("Secret ambitions")
    return [
        *([bold(_("The party")), fit(cast, CAST_LIMIT)] if cast else []),
        *([bold(title), ambitions] if ambitions else []),
    ]


def fate_of(member: Member) -> str:
    if member.fate:
        return member.fate
    if member.condition == "hurt":
        return pgettext("fate of a character of any gender", "hurt")
    return pgettext("fate of a character of any gender", "with you to the end")


def _fate_line(member: Member, players: Sequence[str]) -> str:
    played_by = f" ({some_names(players, NAMES_SHOWN)})" if players else ""
    return f"{escape(member.name)}{played_by}: {escape(fate_of(member))}"


def _fitting_ambitions(ambitions: Sequence[RevealedAmbition], solo: bool) -> str:
    """List every ambition. Those of a crowd lose their explanations, and then some names."""
    for explained, names in ((True, NAMES_SHOWN), (False, NAMES_SHOWN), (False, 1), (False, 0)):
        lines = list(_ambition_lines(ambitions, explained, None if solo else names))
        if utf16_length("\n".join(lines)) < AMBITIONS_LIMIT:
            break
    return fit(lines, AMBITIONS_LIMIT)


def _ambition_lines(
    ambitions: Sequence[RevealedAmbition], explained: bool, names: int | None
) -> Iterator[str]:
    for each in ambitions:
        holders = None
        if names is not None:
            holders = some_names(each.holders, names) if names else str(len(each.holders))
        title = f"{'✓' if each.fulfilled else '✗'} {escape(each.title)}"
        title += f" ({holders})" if holders else ""
        yield joined((title, escape(each.text) if explained else None), ": ")
