"""Numbers, written with the current language's separators."""

import decimal
from functools import lru_cache

from babel.numbers import format_decimal, format_percent

from engine.language.locales import current_locale

MINUS = "−"
CACHED_NUMBERS = 8192
MOST_DIGITS = 4


def number(value: float, digits: int | None = None) -> str:
    """Format a number with so many decimals, or else with as few as it needs."""
    return _number(value, digits, current_locale().language)


def signed(value: float) -> str:
    return f"{MINUS if value < 0 else '+'}{number(abs(value))}"


def percentage(points: float) -> str:
    """Format a number of percentage points, so that 40 becomes "40%"."""
    return _percentage(points, current_locale().language)


def signed_percentage(points: float) -> str:
    return f"{MINUS if points < 0 else '+'}{percentage(abs(points))}"


@lru_cache(maxsize=CACHED_NUMBERS)
def _number(value: float, digits: int | None, language: str) -> str:
    decimals = "#" * MOST_DIGITS if digits is None else "0" * digits
    rounded = round(value, len(decimals)) or 0
    # Babel rounds with `decimal`, whose usual precision refuses a number of over 28 digits.
    with decimal.localcontext(prec=decimal.MAX_PREC):
        return format_decimal(rounded, f"#,##0.{decimals}".removesuffix("."), language)


@lru_cache(maxsize=CACHED_NUMBERS)
def _percentage(points: float, language: str) -> str:
    fraction = round(points / 100, MOST_DIGITS)
    return format_percent(fraction, locale=language, decimal_quantization=False)
