"""Measures in the current locale's units. The rules always count in miles, feet, pounds and °F."""

from engine.language.locales import current_locale
from engine.language.messages import _, ngettext
from engine.language.numbers import MINUS, number

KILOMETRES_A_MILE = 1.609344
METRES_A_FOOT = 0.3048
KILOGRAMS_A_POUND = 0.45359237
CELSIUS_A_FAHRENHEIT, FREEZING = 5 / 9, 32


def is_metric() -> bool:
    return current_locale().units == "metric"


def length(miles: float) -> float:
    """Return a distance in miles or in kilometres."""
    return miles * KILOMETRES_A_MILE if is_metric() else miles


def short_length(shown: str) -> str:
    """Add the short unit to a `length` that has been formatted, as in "47 mi"."""
    return _("{length} km", length=shown) if is_metric() else _("{length} mi", length=shown)


def long_length(shown: str) -> str:
    """Add the unit in full to a `length` that has been formatted, as in "2,400 miles"."""
    if is_metric():
        return short_length(shown)
    return ngettext("{length} mile", "{length} miles", 1 if shown == "1" else 2, length=shown)


def milepost(shown: str) -> str:
    """Name a point of the road by a `length` that has been formatted, as in "mile 47"."""
    return _("km {length}", length=shown) if is_metric() else _("mile {length}", length=shown)


def climb(feet: float, digits: int = 0) -> str:
    """Format a climb, as in "300 ft up". With -1 as `digits` it is rounded to tens."""
    if is_metric():
        return _("{height} m up", height=number(round(feet * METRES_A_FOOT, digits), 0))
    return _("{height} ft up", height=number(round(feet, digits), 0))


def kilograms(pounds: float) -> float:
    """Convert a weight, keeping one decimal of a small one."""
    converted = pounds * KILOGRAMS_A_POUND
    return round(converted, 1 if abs(converted) < 10 else 0)


def celsius(fahrenheit: float, is_a_difference: bool = False) -> float:
    return (fahrenheit - (0 if is_a_difference else FREEZING)) * CELSIUS_A_FAHRENHEIT


def whole_degrees(temperature: float, unit: str) -> str:
    degrees = number(round(temperature)).replace("-", MINUS)
    return _("{degrees}{unit}", degrees=degrees, unit=unit)
