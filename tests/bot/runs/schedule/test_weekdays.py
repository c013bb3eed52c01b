import pytest

from bot.runs.schedule.weekdays import format_days, read_days
from engine.errors import SettingsError

SPELLINGS = {
    (0, 1, 2, 3, 4): ["weekdays", "mon-fri", "Mon – Fri", "Monday to Friday", "M-F", "no weekends"],
    (5, 6): ["Sat, Sun", "weekend", "week ends", "sat/sun", "Saturdays and Sundays"],
    (0, 4, 5, 6): ["fri-mon"],
    (1, 3): ["Tues. & Thurs.", "tu th"],
    (): ["all", "every day", "mon-sun", "off"],
}


@pytest.mark.parametrize(("days", "typed"), [(d, t) for d, ts in SPELLINGS.items() for t in ts])
def test_days_are_read_as_people_type_them(days, typed):
    assert read_days("days", typed) == days
    assert not days or read_days("days", format_days(days)) == days


@pytest.mark.parametrize("typed", ["", ",", "someday", "s", "mon-", "mon except mon", "5"])
def test_text_that_names_no_day_is_refused(typed):
    with pytest.raises(SettingsError, match=r"^days: "):
        read_days("days", typed)
