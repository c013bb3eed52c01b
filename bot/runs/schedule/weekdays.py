"""Reading and writing days of the week, as in `weekdays`, `mon-fri` or `Sat, Sun`."""

import re
from collections.abc import Iterator, Sequence

from bot.runs.schedule.local_times import DAYS_A_WEEK
from engine.errors import SettingsError, quote

NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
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


def read_days(option: str, typed: str) -> tuple[int, ...]:
    """Return the days that the text names, with Monday as 0. All seven are returned as none."""
    text = re.sub(r"\b(week|work|business) (?=day|end|night)", r"\1", typed.casefold())
    wanted, *exceptions = (set(_days_in(option, part)) for part in _EXCEPT.split(text))
    days = (wanted or set(_WEEK) if exceptions else wanted).difference(*exceptions)
    if not days or not all(exceptions):
        raise _not_days(option, f"{quote(typed)} leaves no day")
    return () if len(days) == DAYS_A_WEEK else tuple(sorted(days))


def format_days(days: Sequence[int]) -> str:
    *others, last = (NAMES[day] for day in days)
    if len(days) > 2 and days[-1] - days[0] == len(days) - 1:
        return f"{others[0]} to {last}"
    return f"{', '.join(others)} and {last}" if others else last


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
        raise _not_days(option, f"{quote(word)} is not a day of the week")
    return found[0]


def _not_days(option: str, problem: str) -> SettingsError:
    return SettingsError(f"{option}: {problem}. Try weekdays, mon-fri, or Sat, Sun. Or give all.")
