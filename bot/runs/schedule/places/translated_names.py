"""The names of countries and of zones' cities in the installed languages, from Babel's data."""

from functools import cache

from babel import Locale

from bot.runs.schedule.places.spelling import key_of
from engine.language.installed import languages
from engine.language.locales import SOURCE_LANGUAGE


def english_name(typed: str) -> str | None:
    """Return a country's English name or a city's zone, given its name in another language."""
    key, others = key_of(typed), (code for code in languages() if code != SOURCE_LANGUAGE)
    return next(filter(None, (_names(code).get(key) for code in others)), None)


@cache
def _names(language: str) -> dict[str, str]:
    locale, english = Locale.parse(language), Locale(SOURCE_LANGUAGE).territories
    cities = {names["city"]: zone for zone, names in locale.time_zones.items() if "city" in names}
    countries = {name: english.get(code, "") for code, name in locale.territories.items()}
    return {key_of(name): meaning for name, meaning in (cities | countries).items()}
