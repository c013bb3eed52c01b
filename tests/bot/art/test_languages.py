from dataclasses import replace

import pytest

from bot.art import draw_chances, draw_map, draw_poster, draw_strip
from bot.art.pen import WIDTH, Pen
from bot.art.text import OVERSAMPLING, drawable_text
from engine.debrief.findings import Debrief, Decision, TurningPoint
from engine.language import messages
from engine.language.installed import interface_catalogue
from engine.language.locales import Locale, using
from engine.story.picture_specs import Passenger
from tests.bot.art.samples import INTERSTATE, POSTER, STRIP

SPANISH = Locale.of("es")


@pytest.fixture
def written(monkeypatch):
    """The left edge, the right edge and the height of each text that is drawn, by its words."""
    places = {}

    def write(pen, at, text, _colour, align="l"):
        point = (pen.origin + pen.unit * complex(*at)) / OVERSAMPLING
        left = point.real - text.width * {"l": 0, "m": 0.5, "r": 1}[align]
        places[text.words] = left, left + text.width, point.imag

    monkeypatch.setattr(Pen, "write", write)
    return places


def test_the_strip_and_the_poster_are_in_the_current_language(written):
    with using(SPANISH):
        draw_strip(replace(STRIP, party=(Passenger("Dot", "gone"),)))
        draw_poster(replace(POSTER, score=12_400), ["Ana", "李雷"])
    assert {"ÉXITO", "fuera", "VICTORIA", "PUNTOS", "12.400", "Ana y 1 más"} <= written.keys()


def test_the_chart_makes_room_for_longer_words(written):
    decisions = tuple(Decision(n + 1, n, "a", 0.4, {}, None) for n in range(9))
    stretch = TurningPoint(2, 2, "stretch", -20, 1, None, "", last_turn=4)
    with using(SPANISH):
        draw_chances(Debrief(True, 9, decisions, (stretch,), False, ""), "día")
    heading = ("Probabilidad de ganar", "Tramo", "Decisión", "Suerte")
    edges = [edge for words in heading for edge in written[words][:2]]
    assert edges == sorted(edges)
    assert {"Victoria", "Inicio", "Día 9", "50 %"} <= written.keys()
    assert all(left >= 0 and right <= WIDTH for left, right, _height in written.values())


def test_the_scale_bar_is_measured_in_the_locales_units(written):
    def pixels_a_unit(locale, unit):
        with using(locale):
            draw_map(INTERSTATE)
        [label] = [words for words in written if words.endswith(f" {unit}")]
        bar = written[label][0] - 25
        return bar / int(label.split()[0].replace(",", ""))

    a_mile, a_kilometre = pixels_a_unit(Locale(), "mi"), pixels_a_unit(Locale("en", "metric"), "km")
    assert a_mile / a_kilometre == pytest.approx(1.609, abs=0.001)


def test_spanish_letters_and_marks_are_drawn_as_they_are():
    words = "¿Quién? ¡Ñandú! «El 2.º Güero» a −3 °C… · ÁÉÍÓÚ"
    assert drawable_text(words) == words
    assert drawable_text("40\xa0% 1\u202f000") == "40 % 1 000"


def test_a_language_whose_script_the_font_lacks_is_drawn_in_english(written, monkeypatch):
    spanish = interface_catalogue("es")
    translated = {"ja": spanish, "el": spanish}
    monkeypatch.setattr(
        messages,
        "interface_catalogue",
        lambda code: translated.get(code, interface_catalogue("en")),
    )
    for language, word in (("ja", "PASS"), ("el", "ÉXITO")):
        with using(Locale.of(language)):
            draw_strip(STRIP)
        assert word in written
