"""Reading and writing days of the week, as in `weekdays`, `mon-fri` or `Sat, Sun`."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from bot.runs.schedule.local_times import DAYS_A_WEEK
from bot.runs.schedule.typed_words import AND, FROM, THE, TO, read_in_any_language
from engine.errors import SettingsError, quote
from engine.language.messages import N_, NP_, _, all_of

NAMES = (
    N_("Monday"),
    N_("Tuesday"),
    N_("Wednesday"),
    N_("Thursday"),
    N_("Friday"),
    N_("Saturday"),
    N_("Sunday"),
)
_WEEK = tuple(range(DAYS_A_WEEK))
_GROUPS = {
    **dict.fromkeys(("weekday", "weeknight", "workday", "businessday"), _WEEK[:5]),
    "weekend": _WEEK[5:],
    **dict.fromkeys(("all", "any", "day", "daily", "everyday", "off"), _WEEK),
}
_ODD_SPELLINGS = {"weds": 2, "m": 0, "w": 2, "f": 4}

_FILLER = re.compile(r"\b(?:and|on|only|from|every|each|the)\b|[.,;&+/]")
_RANGE_MARK = re.compile(r"\.?\s*(?:[-–—]|\.\.?(?=\w)|\b(?:to|through|thru|until|till)\b)\s*")
_EXCEPT = re.compile(r"\b(?:except|but not|but|not|no)\b")

_VOCABULARY = {
    NP_("typed words", "monday, mondays, mon"): "monday",
    NP_("typed words", "tuesday, tuesdays, tue"): "tuesday",
    NP_("typed words", "wednesday, wednesdays, wed"): "wednesday",
    NP_("typed words", "thursday, thursdays, thu"): "thursday",
    NP_("typed words", "friday, fridays, fri"): "friday",
    NP_("typed words", "saturday, saturdays, sat"): "saturday",
    NP_("typed words", "sunday, sundays, sun"): "sunday",
    NP_("typed words", "weekday, weekdays, workdays, business days, during the week"): "weekdays",
    NP_("typed words", "weekend, weekends"): "weekends",
    NP_("typed words", "all, any day, every day, daily, all week, off"): "all",
    NP_("typed words", "except, but not, but"): "except",
    NP_("typed words", "every, each"): "every",
    AND: "and",
    FROM: "from",
    TO: "to",
    THE: "",
}


def read_days(option: str, typed: str) -> tuple[int, ...]:
    """Return the days that the text names, with Monday as 0. All seven are returned as none."""
    return read_in_any_language(typed, _VOCABULARY, partial(_read_english, option, typed))


def _read_english(option: str, typed: str, english: str) -> tuple[int, ...]:
    text = re.sub(r"\b(week|work|business) (?=day|end|night)", r"\1", english.casefold())
    wanted, *exceptions = (set(_days_in(option, part)) for part in _EXCEPT.split(text))
    days = (wanted or set(_WEEK) if exceptions else wanted).difference(*exceptions)
    if not days or not all(exceptions):
        raise _not_days(_("{option}: {typed} leaves no day.", option=option, typed=quote(typed)))
    return () if len(days) == DAYS_A_WEEK else tuple(sorted(days))


def format_days(days: Sequence[int]) -> str:
    names = [_(NAMES[day]) for day in days]
    if len(days) > 2 and days[-1] - days[0] == len(days) - 1:
        return _("{first_day} to {last_day}", first_day=names[0], last_day=names[-1])
    return all_of(names)


def _days_in(option: str, text: str) -> Iterator[int]:
    for word in _FILLER.sub(" ", _RANGE_MARK.sub("-", text)).split():
        first, is_range, last = word.partition("-")
        if is_range:
            start, end = _day(option, first), _day(option, last)
            span = range((end - start) % DAYS_A_WEEK + 1)
            yield from ((start + step) % DAYS_A_WEEK for step in span)
        else:
            yield from _GROUPS.get(word.removesuffix("s")) or [_day(option, word)]


def _day(option: str, word: str) -> int:
    if word in _ODD_SPELLINGS:
        return _ODD_SPELLINGS[word]
    found = [day for day, name in enumerate(NAMES) if f"{name.lower()}s".startswith(word)]
    if len(found) != 1:
        raise _not_days(
            _("{option}: {typed} is not a day of the week.", option=option, typed=quote(word))
        )
    return found[0]


def _not_days(problem: str) -> SettingsError:
    remedy = _("Try weekdays, mon-fri, or Sat, Sun. Or give all.")
    return SettingsError(f"{problem} {remedy}")
