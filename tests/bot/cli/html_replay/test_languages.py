from dataclasses import replace

from bot.cli.html_replay import render_replay
from engine.language import messages
from engine.language.catalogue import Entry
from engine.language.installed import interface_catalogue
from engine.language.locales import Locale
from tests.bot.cli.html_replay.saves import HOSTILE, one_roll

SPANISH = Locale.of("es")


def test_the_page_is_in_the_language_of_its_save():
    html = render_replay(one_roll()[0].in_locale(SPANISH))
    assert '<html lang="es">' in html
    for words in ("Turno 3 de 3", "✓ Éxito", "Siguiente →", 'aria-label="Sonido"', "✓ Elegida"):
        assert words in html


def test_a_translation_is_escaped_in_text_and_in_attributes(monkeypatch):
    keys = (None, "Sound"), (None, "Sound on")
    entries = {key: Entry(key, key[1:], (HOSTILE,), 1) for key in keys}
    hostile = replace(interface_catalogue("es"), entries=entries)
    monkeypatch.setattr(messages, "interface_catalogue", lambda _language: hostile)
    html = render_replay(one_roll()[0].in_locale(SPANISH))
    assert html.count("&#34;&gt;&lt;script&gt;{{ 6 * 7 }}") == 2
