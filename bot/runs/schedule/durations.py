"""Parsing and formatting durations."""

import re
from functools import partial

from bot.runs.schedule.typed_words import AND, OFF, is_one_of, read_in_any_language
from engine.errors import SettingsError, quote
from engine.language.messages import NP_, NPN_, _, npgettext

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800

_UNIT_NAMES = {
    WEEK: ("week", "wk", "w"),
    DAY: ("day", "d"),
    HOUR: ("hour", "hr", "h"),
    MINUTE: ("minute", "min", "m"),
    1: ("second", "sec", "s"),
}
_UNIT_MESSAGES = {
    WEEK: NPN_("duration", "{count} week", "{count} weeks"),
    DAY: NPN_("duration", "{count} day", "{count} days"),
    HOUR: NPN_("duration", "{count} hour", "{count} hours"),
    MINUTE: NPN_("duration", "{count} minute", "{count} minutes"),
    1: NPN_("duration", "{count} second", "{count} seconds"),
}
_SECONDS_BY_NAME = {
    spelling: seconds
    for seconds, names in _UNIT_NAMES.items()
    for name in names
    for spelling in (name, f"{name}s")
    if spelling != "ms"
}
_NUMBER_WORDS = {"half an": "0.5", "half a": "0.5", "an": "1", "a": "1", "one": "1", "two": "2"}
_TERM = r"([0-9]+(?:[.,][0-9]{1,2})?|\.[0-9]+) ?([a-z]*)"
_AND_A_HALF = re.compile(r"^(?:([0-9]{1,9}) ?)?([a-z]+) and 1 half$")
"""This is matched after "a" has become 1."""
_VOCABULARY = {
    NP_("typed words", "week, weeks, wk, w"): "week",
    NP_("typed words", "day, days, d"): "day",
    NP_("typed words", "hour, hours, hr, h"): "hour",
    NP_("typed words", "minute, minutes, min, m"): "minute",
    NP_("typed words", "second, seconds, sec, s"): "second",
    NP_("typed words", "a, an, one"): "one",
    NP_("typed words", "two"): "two",
    NP_("typed words", "half a, half an"): "half a",
    NP_("typed words", "and a half"): "and a half",
    NP_("typed words", "every, each"): "every",
    AND: "and",
}


def read_duration(option: str, typed: str) -> int:
    """Return the seconds in text such as `90s`, `1h30`, `1.5 hours` or `2 days and 4 hours`.

    `option` is the name of the command's option, for the error message.
    """
    if is_one_of(typed.strip().removesuffix("."), OFF):
        return 0
    return read_in_any_language(typed, _VOCABULARY, partial(_read_english, option, typed))


def _read_english(option: str, typed: str, english: str) -> int:
    text = " ".join(english.lower().split()).removeprefix("every ").removesuffix(".")
    if text == "0":
        return 0
    text = re.sub(rf"\b({'|'.join(_NUMBER_WORDS)})\b", lambda word: _NUMBER_WORDS[word[0]], text)
    text = _AND_A_HALF.sub(lambda match: f"{match[1] or 1}.5 {match[2]}", text)
    text = re.sub(r"(?<=[a-z]),? (and )?", " ", text)
    terms = re.findall(_TERM, text) if len(text) <= 60 else []
    if not terms or re.sub(_TERM, "", text).strip():
        raise _invalid_duration(option, typed)
    seconds, last_unit = 0.0, None
    for number, name in terms:
        unit = _SECONDS_BY_NAME.get(name) if name else _unit_below(last_unit)
        if unit is None or (last_unit and unit >= last_unit):
            raise _invalid_duration(option, typed)
        seconds += float(number.replace(",", ".")) * unit
        last_unit = unit
    return round(seconds)


def read_duration_between(option: str, typed: str, shortest: int, longest: int) -> int:
    seconds = read_duration(option, typed)
    if not shortest <= seconds <= longest:
        raise SettingsError(
            _(
                "{option}: {typed} is out of range. It takes {shortest} to {longest}.",
                option=option,
                typed=quote(typed),
                shortest=format_duration(shortest),
                longest=format_duration(longest),
            )
        )
    return seconds


def format_duration(seconds: int) -> str:
    """Write a duration exactly, as in "1 hour 30 minutes"."""
    if seconds < 2 * MINUTE and seconds != MINUTE:
        return _format_count(seconds, 1)
    parts = []
    for unit in (DAY, HOUR, MINUTE, 1):
        count, seconds = divmod(seconds, unit)
        parts += [_format_count(count, unit)] if count else []
    return " ".join(parts)


def rough_duration(seconds: int) -> str:
    """Write a duration in its largest unit, rounded down, as in "1 hour"."""
    unit = next((unit for unit in _UNIT_NAMES if seconds >= unit), 1)
    return _format_count(seconds // unit, unit)


def _format_count(count: int, unit: int) -> str:
    return npgettext("duration", *_UNIT_MESSAGES[unit], count)


def _unit_below(unit: int | None) -> int | None:
    """Return the next smaller unit, which a bare number takes: the 30 of `1h30` is minutes."""
    return max((smaller for smaller in _UNIT_NAMES if unit and smaller < unit), default=None)


def _invalid_duration(option: str, typed: str) -> SettingsError:
    return SettingsError(
        _(
            "{option}: {typed} is not a clear length of time. "
            "Give it a unit, as in 90s, 45m, 1h30 or 2 days.",
            option=option,
            typed=quote(typed),
        )
    )
