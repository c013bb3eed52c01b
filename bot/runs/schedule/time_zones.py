"""Parsing a typed time zone: a place, an abbreviation, an IANA name, or an offset from UTC."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta, timezone, tzinfo
from functools import reduce
from zoneinfo import ZoneInfo

from bot.runs.schedule.places.lookup import Meaning, corrections_of, meanings_of, zones_starting
from bot.runs.schedule.places.spelling import key_of
from bot.runs.schedule.places.translated_names import english_name
from engine.errors import SettingsError, quote
from engine.language.messages import _, any_of
from engine.story.formatting import joined

MAX_OFFERED = 6

_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−–]) ?([0-9]{1,2})(?::?([0-5][0-9])|[.,](5))?")
# Discord's clients sometimes send an autocomplete label, such as `Europe/Berlin (now 01:00)`, in
# place of its value. People also type back a choice such as `Europe/Madrid (Valencia, Spain)`.
_ZONE_WITH_A_NOTE = re.compile(r"(utc[^ (]*|[^ (/]+/[^ (]+) ?\(.*")
_COMMON_ZONES = """
    UTC America/New_York America/Chicago America/Denver America/Los_Angeles America/Phoenix
    America/Halifax America/Mexico_City America/Sao_Paulo Europe/London Europe/Berlin Europe/Athens
    Europe/Moscow Africa/Lagos Africa/Johannesburg Asia/Dubai Asia/Kolkata Asia/Jakarta
    Asia/Shanghai Asia/Manila Asia/Seoul Asia/Tokyo Australia/Brisbane Australia/Sydney
    Pacific/Auckland
"""


def read_zone(option: str, typed: str) -> str:
    """Return the zone that the text means, as an IANA name or as an offset such as `UTC+02:00`."""
    text = _without_note(typed)
    if match := _OFFSET.fullmatch(text):
        hours, minutes = int(match[2]), int(match[3] or (30 if match[4] else 0))
        if hours > 14:
            raise SettingsError(
                _(
                    "{option}: no place is {typed}. Offsets go up to 14 hours.",
                    option=option,
                    typed=quote(typed),
                )
            )
        return f"UTC{'+' if match[1] == '+' else '-'}{hours:02}:{minutes:02}"
    likely = [meaning for meaning in _meanings(text) if meaning.likely]
    if len(likely) == 1:
        return likely[0].zone
    if likely:
        question = _(
            "{option}: {typed} could be {zones}. Which do you mean?",
            option=option,
            typed=quote(typed),
            zones=_offer(likely),
        )
        others = _("For another, give a large city near you.") if likely[MAX_OFFERED:] else None
        raise SettingsError(joined((question, others), " "))
    corrections = corrections_of(text)
    sentences = (
        _("{option}: I know no time zone {typed}.", option=option, typed=quote(typed)),
        _("Did you mean {zones}?", zones=_offer(corrections)) if corrections else None,
        _(
            "Give your state or country, a large city near you, a name such as Europe/Berlin, "
            "or an offset such as UTC+2."
        ),
    )
    raise SettingsError(joined(sentences, " "))


def zones_like(typed: str) -> list[str]:
    """Return zones to suggest: those that the text names, and then those whose names it starts."""
    text = _without_note(typed)
    if not key_of(text):
        return _COMMON_ZONES.split()
    if _OFFSET.fullmatch(text):
        try:
            return [read_zone("", text)]
        except SettingsError:
            return []
    zones = [*(meaning.zone for meaning in _meanings(text)), *zones_starting(text)]
    return list(dict.fromkeys(zones))


def zone_named(name: str) -> tzinfo:
    if not name.startswith(("UTC+", "UTC-")):
        return ZoneInfo(name)
    offset = timedelta(hours=int(name[4:6]), minutes=int(name[7:]))
    return timezone(offset if name[3] == "+" else -offset)


def local_time(name: str, now: float) -> str:
    return f"{datetime.fromtimestamp(now, zone_named(name)):%H:%M}"


def _meanings(text: str) -> list[Meaning]:
    return meanings_of(text) or meanings_of(english_name(text) or "")


def _without_note(typed: str) -> str:
    """Return the text in lower case, without any note in brackets after a zone's name."""
    text = " ".join(typed.lower().split())
    return match[1] if (match := _ZONE_WITH_A_NOTE.fullmatch(text)) else text


def _offer(meanings: Sequence[Meaning]) -> str:
    named = (
        f"{each.zone} ({each.place})" if each.place else each.zone
        for each in meanings[:MAX_OFFERED]
    )
    return reduce(lambda first, last: any_of((first, last)), named)
