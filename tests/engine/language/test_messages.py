"""Placeholders, plurals, numbers and units."""

import pytest

from engine.errors import SettingsError
from engine.language import units
from engine.language.catalogue import load_catalogue
from engine.language.locales import Locale, current_locale, using
from engine.language.messages import all_of, ngettext
from engine.language.numbers import number, percentage, signed
from engine.language.placeholders import GenderedName, fill, with_gender
from engine.locale_options import parse_language, parse_units

SPANISH = Locale.of("es")


@pytest.mark.parametrize(
    "message",
    ["{name.__class__}", "{name[0]}", "{name!r}", "{name:>999999999}", "{0}", "{}", "%(name)s"],
)
def test_a_format_string_is_only_text(message):
    assert fill(message, {"name": "Ada"}) == message


def test_a_value_is_never_read_as_a_message():
    assert fill("{a} {b}", {"a": "{b} {b:x|y}", "b": "secret"}) == "{b} {b:x|y} secret"


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        (GenderedName("Ada", "she"), "cansada, ella"),
        (GenderedName("Bo", "he"), "cansado, él"),
        (GenderedName("Sky", "they"), "cansade, él"),
        (with_gender("guardia (f)"), "cansada, ella"),
        ("alguien", "cansado, él"),
    ],
)
def test_a_word_agrees_with_a_name_or_else_takes_its_first_form(who, expected):
    assert fill("cansad{who:o|a|e}, {who:él|ella}", {"who": who}) == expected


def test_a_plural_follows_its_files_rule(tmp_path):
    rule = "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2"
    (path := tmp_path / "ru.po").write_text(
        f'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=({rule});\\n"\n\n'
        'msgid "day"\nmsgid_plural "days"\nmsgstr[0] "one"\nmsgstr[1] "few"\nmsgstr[2] "many"\n'
    )
    catalogue = load_catalogue(path, "ru", lambda entry: None)
    counts = (0, 1, 2, 5, 11, 21, 112, 1001, 1022)
    forms = [catalogue.plural(None, "day", "days", count) for count in counts]
    assert forms == ["many", "one", "few", "many", "many", "one", "many", "one", "few"]


def test_numbers_and_lists_follow_the_locale_and_the_block_restores_it():
    def sample():
        return number(12345.5), number(2, 1), signed(-0.25), percentage(40), all_of("ABC")

    with using(SPANISH):
        assert sample() == ("12.345,5", "2,0", "−0,25", "40\N{NO-BREAK SPACE}%", "A, B y C")
        assert ngettext("{count} point", "{count} points", 20_000) == "20.000 puntos"
    assert current_locale() == Locale()
    assert sample() == ("12,345.5", "2.0", "−0.25", "40%", "A, B and C")


def test_a_number_of_any_size_is_written_in_full():
    assert number(-(10**30)) == "-1" + ",000" * 10


def test_units_are_chosen_apart_from_the_language():
    with using(Locale("en", "metric")):
        assert (round(units.length(100)), units.climb(1000)) == (161, "305 m up")
        assert (units.celsius(14), units.celsius(9, is_a_difference=True)) == (-10, 5)
        assert (units.kilograms(100), units.kilograms(1)) == (45, 0.5)
    with using(Locale("es", "imperial")):
        assert (units.length(100), units.long_length("1")) == (100, "1 milla")


@pytest.mark.parametrize(
    "typed", ["es", " ES ", "es-419", "es_ES.UTF-8", "Español", "espanol", "Spanish"]
)
def test_a_language_is_typed_by_its_code_or_its_name(typed):
    assert parse_language(typed) == "es"


@pytest.mark.parametrize("typed", ["fr", "klingon", "", "../es", "e" * 5000])
def test_an_unknown_language_names_those_that_there_are(typed):
    with pytest.raises(SettingsError, match=r"en \(English\), es \(Español\)\.$") as refusal:
        parse_language(typed)
    assert len(str(refusal.value)) < 200


def test_a_packs_own_language_is_known_for_that_pack():
    assert parse_language("français", ["fr"]) == "fr"


def test_unknown_units_name_those_that_there_are():
    assert parse_units("Metric") == "metric"
    with pytest.raises(SettingsError, match="imperial, metric"):
        parse_units("furlongs")
