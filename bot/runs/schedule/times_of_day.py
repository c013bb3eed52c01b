"""Parsing and formatting times of day.

A time such as 7:00 could be am or pm. In a list or a range, the other times often show which
clock the person uses, and so which of the two they mean. If they do not, the bot asks.
"""

import re
import unicodedata
from collections.abc import Iterable
from datetime import time
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from bot.model.schedule import QuietHours
from bot.runs.schedule.typed_words import AND, FROM, OFF, THE, TO, is_one_of, read_in_any_language
from engine.errors import SettingsError, quote
from engine.language.messages import NP_, _, all_of, ngettext

MAX_TIMES_PER_DAY = 8
MAX_TYPED = 120
MIN_INFERRED_HOURS = 4
"""A shorter range is asked about, because `8pm-9` could last 1 hour or 13."""

_TIME_WORDS = {"noon": time(12), "midday": time(12), "midnight": time(0)}
_TIME_WORD = "|".join(_TIME_WORDS)
_AM_PM = {
    "am": r"a\.? ?m\.?|a|in the morning",
    "pm": r"p\.? ?m\.?|p|in the (?:afternoon|evening)",
}
_TIME = re.compile(
    r"(?P<hour>[0-9]{1,2})(?:(?: ?[:.h] ?| )?(?P<minute>[0-9]{2})(?::00)?)? ?"
    rf"(?:o['’]?clock ?)?(?:(?P<am>{_AM_PM['am']})|(?P<pm>{_AM_PM['pm']})|"
    r"(?P<night>at night)|h|hrs?|uhr)?\.?"
)
_LIST_SEPARATOR = (
    r" ?(?:,? and |[,;&+/]) ?|"
    r"(?:(?<=[ap]m|[0-9]h)|(?<=[:.h][0-9]{2})|(?<=noon)|(?<=midday)|(?<=midnight))"
    rf" (?=[0-9]|{_TIME_WORD})"
)
_RANGE_SEPARATOR = r" ?(?:[-–—]| (?:to|until|till|and) ) ?"
_FIRST_EVENING_HOUR = 6
"""At night, an hour from this one until 11 is pm, and any other is am."""

_VOCABULARY = {
    NP_("typed words", "noon, midday, 12 noon"): "noon",
    NP_("typed words", "midnight, 12 midnight"): "midnight",
    NP_("typed words", "am, a.m., in the morning"): "am",
    NP_("typed words", "pm, p.m., in the afternoon, in the evening"): "pm",
    NP_("typed words", "at night, in the night"): "at night",
    NP_("typed words", "h, hr, hrs, hours"): "h",
    NP_("typed words", "o'clock, sharp"): "o'clock",
    # Translators: These follow an hour, as in "8 thirty".
    NP_("typed words", "thirty"): ":30",
    # Translators: These follow an hour, as in "8 fifteen".
    NP_("typed words", "fifteen"): ":15",
    AND: "and",
    THE: "",
}
_LIST_VOCABULARY = _VOCABULARY | {NP_("typed words", "at"): "at"}
_RANGE_VOCABULARY = _VOCABULARY | {FROM: "from", TO: "to", NP_("typed words", "between"): "between"}


class _Form(Enum):
    """How a time was written."""

    WORD = auto()
    """`noon` or `midnight`, which people use with either clock."""
    AM_PM = auto()
    TWENTY_FOUR = auto()
    """`23:00`, `0:30` or `8h`, which only the 24-hour clock has."""
    PADDED = auto()
    """`08:00`, which is nearly always a 24-hour time."""
    FOUR_DIGITS = auto()
    """`10:30`, which is a 24-hour time unless it comes with a 12-hour one."""
    BARE = auto()
    """`8` or `8:30`, which could be am or pm."""


class _Written(NamedTuple):
    text: str
    form: _Form
    literal: time
    """The time that the text gives. Without am or pm, it is read by the 24-hour clock."""


def read_times(option: str, typed: str) -> tuple[time, ...]:
    """Read one or more times, such as `8pm`, `20:00`, `8.30 pm`, `20h` or `9am and noon`."""
    return read_in_any_language(
        _normalize(option, typed), _LIST_VOCABULARY, partial(_read_list, option, typed)
    )


def read_quiet_hours(option: str, typed: str) -> QuietHours | None:
    """Read a start and an end, such as `11pm-8am` or `23:00 to 07:30`. `off` gives None."""
    if is_one_of(text := _normalize(option, typed), OFF):
        return None
    return read_in_any_language(text, _RANGE_VOCABULARY, partial(_read_range, option, typed))


def format_times(times: Iterable[time]) -> str:
    """Write each time in both 24-hour and 12-hour form, so that nobody confuses am and pm."""
    return all_of(f"{each:%H:%M} ({_twelve_hour(each)})" for each in times)


def _read_list(option: str, typed: str, text: str) -> tuple[time, ...]:
    parts = [
        _parse(option, typed, part.removeprefix("at "))
        for part in re.split(_LIST_SEPARATOR, text.rstrip(",;"))
    ]
    times = sorted(set(_settle_list(option, parts)))
    if len(times) > MAX_TIMES_PER_DAY:
        raise SettingsError(
            ngettext(
                "{option}: that is {count} time. It takes {limit}.",
                "{option}: that is {count} times. It takes {limit}.",
                len(times),
                option=option,
                limit=MAX_TIMES_PER_DAY,
            )
        )
    return tuple(times)


def _read_range(option: str, typed: str, text: str) -> QuietHours:
    written = re.split(_RANGE_SEPARATOR, re.sub("^(from|between) ", "", text))
    parts = [_parse(option, typed, part) for part in written]
    ends = _settle_range(option, *parts) if len(parts) == 2 else []
    if len(set(ends)) != 2:
        raise SettingsError(
            _(
                "{option}: {typed} needs a start and a different end, as in 11pm-8am, or off.",
                option=option,
                typed=quote(typed),
            )
        )
    return QuietHours(*ends)


def _normalize(option: str, typed: str) -> str:
    if len(typed) > MAX_TYPED:
        raise _invalid_time(option, typed)
    text = " ".join(unicodedata.normalize("NFKC", typed).casefold().split()).strip("\"'`")
    return re.sub(rf"\b12 ?(?={_TIME_WORD})", "", text)


def _parse(option: str, typed: str, text: str) -> _Written:
    """Read one of the times in `typed`. One that was translated is quoted with the whole text."""
    shown = text if text in _normalize(option, typed) else typed
    if word := _TIME_WORDS.get(text.removesuffix(".")):
        return _Written(shown, _Form.WORD, word)
    match = _TIME.fullmatch(text)
    if not match:
        raise _invalid_time(option, shown)
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    if minute > 59 or (hour, minute) > (24, 0) or (match["am"] and hour > 12):
        raise _invalid_time(option, shown)
    if (match["am"] or match["pm"] or match["night"]) and 1 <= hour <= 12:
        is_pm = bool(match["pm"] or (match["night"] and _FIRST_EVENING_HOUR <= hour < 12))
        return _Written(shown, _Form.AM_PM, time(hour % 12 + 12 * is_pm, minute))
    if match["pm"] and hour in (0, 24):
        raise _invalid_time(option, shown)
    return _Written(shown, _form_without_am_or_pm(text, hour), time(hour % 24, minute))


def _form_without_am_or_pm(text: str, hour: int) -> _Form:
    if not 1 <= hour <= 12 or "h" in text:
        return _Form.TWENTY_FOUR
    if text.startswith("0"):
        return _Form.PADDED
    return _Form.FOUR_DIGITS if re.match(r"[0-9]{2}[:.]?[0-9]{2}", text) else _Form.BARE


def _settle_list(option: str, parts: list[_Written]) -> list[time]:
    """Return the times, or ask about the first that the others leave unclear."""
    forms, literal = {part.form for part in parts}, [part.literal for part in parts]
    # A leading zero shows the 24-hour clock only if the times then ascend, unlike `09:00-5:00`.
    if _Form.AM_PM in forms:
        unclear = {_Form.BARE, _Form.FOUR_DIGITS}
    elif _Form.TWENTY_FOUR in forms or (_Form.PADDED in forms and literal == sorted(literal)):
        unclear = set()
    else:
        unclear = {_Form.BARE}
    for part in parts:
        if part.form in unclear:
            raise _am_or_pm_question(option, part)
    return literal


def _settle_range(option: str, start: _Written, end: _Written) -> list[time]:
    twelve_hour = (_Form.AM_PM, _Form.WORD)
    if end.form in twelve_hour and start.form not in twelve_hour:
        return [_settle_end(option, start, _hours(start.literal, end.literal)), end.literal]
    if start.form in twelve_hour and end.form not in twelve_hour:
        return [start.literal, _settle_end(option, end, _hours(start.literal, end.literal))]
    return _settle_list(option, [start, end])


def _settle_end(option: str, end: _Written, literal_hours: float) -> time:
    """Return one end of a range whose other end is a 12-hour time, taking the shorter reading.

    `literal_hours` is how long the range lasts if this end is read by the 24-hour clock.
    """
    if end.form is _Form.TWENTY_FOUR:
        return end.literal
    if end.form is _Form.PADDED:
        if literal_hours > 12 + MIN_INFERRED_HOURS:
            raise _am_or_pm_question(option, end)
        return end.literal
    if literal_hours <= 12 and (literal_hours >= MIN_INFERRED_HOURS or end.form is not _Form.BARE):
        return end.literal
    if literal_hours >= 12 + MIN_INFERRED_HOURS:
        return end.literal.replace(hour=(end.literal.hour + 12) % 24)
    raise _am_or_pm_question(option, end)


def _hours(start: time, end: time) -> float:
    """Return the hours from one time to the next that the clock shows `end`, which is up to 24."""
    minutes = (end.hour - start.hour) * 60 + end.minute - start.minute
    return minutes % (24 * 60) / 60 or 24


def _am_or_pm_question(option: str, part: _Written) -> SettingsError:
    return SettingsError(
        _(
            "{option}: is {typed} {time}am or {time}pm? Say which.",
            option=option,
            typed=quote(part.text),
            time=_on_the_dial(part.literal),
        )
    )


def _twelve_hour(moment: time) -> str:
    shown = _on_the_dial(moment)
    return _("{time} am", time=shown) if moment.hour < 12 else _("{time} pm", time=shown)


def _on_the_dial(moment: time) -> str:
    minutes = f":{moment.minute:02}" if moment.minute else ""
    return f"{moment.hour % 12 or 12}{minutes}"


def _invalid_time(option: str, typed: str) -> SettingsError:
    return SettingsError(
        _(
            "{option}: {typed} is not a clear time of day. "
            "Give the likes of 8pm, 20:00 or 8.30 pm. A zone goes in the timezone option.",
            option=option,
            typed=quote(typed),
        )
    )
