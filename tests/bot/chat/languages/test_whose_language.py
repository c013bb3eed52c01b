"""A run's messages are in the run's language, and other replies are in their reader's."""

import pytest

from bot import art
from bot.chat.ui import terms
from engine.language.locales import current_locale
from engine.players.policies import POLICIES


@pytest.fixture
def drawing(monkeypatch, drawing):
    """The language in which each strip was drawn."""
    languages, blank = [], art.draw_strip

    def draw(strip):
        languages.append(current_locale().language)
        return blank(strip)

    monkeypatch.setattr(art, "draw_strip", draw)
    return languages


async def test_a_spanish_member_is_answered_in_spanish_and_leaves_an_english_run_in_english(
    server, drawing
):
    await server.start(min_open="1s")
    turn, ben = server.latest(), server.ben.speaking("es-419")

    assert "Ya estás en la tripulación" in (await ben.vote()).text
    assert "enough have voted" in turn.text
    assert "está contado" in (await ben.command("trail vote", option="1")).text
    assert "No conozco ese botón" in (await ben.click_leftover("gone")).text
    assert "Cómo se juega" in (await ben.command("trail help")).text
    assert "(ahora " in (await ben.suggestions("trail tempo", "timezone"))["UTC"]
    assert "Journal, page 1" in (await ben.command("trail journal")).text
    assert "enough have voted" in (await ben.command("trail status")).text

    await server.moderator().speaking("es-ES").command("trail-mod next")
    assert "won 1 to 0, closed by a moderator" in turn.text
    assert "no votes:" in server.latest().text
    assert set(drawing) == {"en"}


async def test_an_english_member_is_answered_in_english_and_leaves_a_spanish_run_in_spanish(
    server, drawing
):
    await server.start(language="es", quorum="off")
    turn = server.latest()

    assert "You're in the crew" in (await server.ben.vote()).text
    assert "cierra <t:" in turn.text
    await server.ana.command("trail next")
    assert "ganó 1 a 0" in turn.text
    assert "Ponerme al día" in server.latest().buttons.values()
    assert "Diario, página 1" in (await server.ben.command("trail journal")).text
    assert "Desde tu última visita" in (await server.ben.vote("Ponerme al día")).text
    assert "Tu elección se mantiene" in (await server.ben.command("trail pace")).text
    assert "papel" in (await server.ben.command("trail me part")).text
    assert "has been ended" in (await server.moderator().command("trail-mod end")).text
    assert "Esta partida se ha terminado" in server.latest().text
    assert set(drawing) == {"es"}


async def test_a_member_whose_language_is_missing_is_answered_in_the_servers(server):
    ben = server.ben.speaking("ja")
    assert "Your record" in (await ben.command("trail me stats")).text
    await server.set_locale("es-ES")
    assert "Tu historial" in (await ben.command("trail me stats")).text
    assert "Your record" in (await server.ana.speaking("en-GB").command("trail me stats")).text


async def test_what_one_person_caused_to_be_stored_is_read_in_anothers_language(server):
    english, spanish = server.moderator(), server.moderator().speaking("es-ES")
    await server.start(quorum="off")
    await spanish.command("trail-mod extend", by="2 días")
    await server.ana.speaking("es-ES").command("trail host", bot="Al azar")
    await english.command("trail-mod exclude", member=server.kai.actor, reason="{actor}")

    in_english = (await english.command("trail-mod log")).text
    in_spanish = (await spanish.command("trail-mod log")).text

    assert f"<@{spanish.id}> extended turn 1 by 2 days" in in_english
    assert "seated a random bot" in in_english
    assert f"<@{spanish.id}> alargó 2 días el turno 1" in in_spanish
    assert "añadió un bot (al azar)" in in_spanish
    assert f"<@{english.id}> excluyó a <@{server.kai.id}>: {{actor}}" in in_spanish


@pytest.mark.parametrize(
    ("code", "cause"), [(50001, "no lo veo"), (12345, "Discord responde 403, 12345.")]
)
async def test_why_a_channel_is_unreachable_is_told_in_the_runs_language(server, code, cause):
    server.fail("POST", 403, code)
    await server.start(language="es")
    shown = await server.ben.command("trail status")
    assert f"No puedo publicar en este canal: {cause}" in shown.seen


def test_every_way_of_playing_has_a_name_to_translate():
    assert set(terms.POLICIES) == set(POLICIES)
