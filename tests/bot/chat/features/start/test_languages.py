"""A run's language and units, on every path that makes a run."""

import asyncio
from dataclasses import replace

import pytest
from structlog.testing import capture_logs

from bot.runs.context.services import Request
from bot.runs.games.translations import load_catalogues
from bot.runs.play import voting
from engine.language.locales import ENGLISH, Locale, using
from engine.pack.game import Game
from engine.pack.source.parsing import parse_pack
from engine.rules.share_codes import share_code
from tests.bot.chat.short_runs import ERRAND, play, work
from tests.games import SHORT

SPANISH = Locale("es", "metric")
TEXTS = {
    "es": {
        ERRAND.content.title: "Camino al Capitolio",
        "Who drives?": "¿Quién conduce?",
        "personas|Mechanic": "Mecánica",
        "A Card": "Una carta",
        "option|Walk": "Andar",
        "Written Off": "Siniestro total",
    },
    "eo": {"Who drives?": "Kiu stiras?"},
}
LIVE = {"tempo": "live", "min_open": "0", "seed": "1"}


def renamed(name, version=""):
    """The short road as an operator's pack, which cannot borrow a bundled translation."""
    files = ERRAND.files()
    files["pack.json"]["name"] = name
    files["pack.json"]["title"] += version
    return parse_pack(files)


def write_catalogue(folder, language, texts):
    entries = []
    for key, text in texts.items():
        context, _, english = key.rpartition("|")
        heading = f'msgctxt "{context}"\n' if context else ""
        entries.append(f'{heading}msgid "{english}"\nmsgstr "{text}"\n')
    (folder / "translations").mkdir(exist_ok=True)
    (folder / "translations" / f"{language}.po").write_text("\n".join(entries), "utf-8")


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("errand")
    for language, texts in TEXTS.items():
        write_catalogue(folder, language, texts)
    return replace(renamed("errand"), folder=folder)


@pytest.fixture
def other_packs():
    return [SHORT]


async def started_by(player, command="trail start", **options):
    """Start a run in a new channel, and return its locale."""
    channel = player.server.new_channel()
    await player.at(channel).command(command, **options)
    return (await player.server.run(channel)).locale


async def test_the_option_comes_before_the_servers_setting_and_that_before_discord(server, pack):
    ana, moderator = server.ana.speaking("es-ES"), server.moderator()
    assert await started_by(ana, **LIVE) == ENGLISH
    await server.set_locale("es-419")
    assert await started_by(ana, "trail weekly") == SPANISH
    code = share_code(Game(pack), 5)
    assert await started_by(ana, "trail save import", code=code) == SPANISH

    panel = await moderator.command("trail-mod settings", language="inglés", units="metric")
    assert "`language`\nEnglish" in panel.text
    assert "language, units" in (await moderator.command("trail-mod log")).text
    assert await started_by(ana, **LIVE) == ("en", "metric")
    assert await started_by(ana, **LIVE, language="Spanish", units="imperial") == ("es", "imperial")
    panel = await moderator.command("trail-mod settings", language="automático", units="auto")
    assert "automatic, now Español" in panel.text

    await server.start(thread=True)
    assert "ha empezado Camino al Capitolio" in server.posts()[0].text

    sol = server.loner().speaking("es-419")
    assert "Tu partida ha empezado (Camino al" in (await sol.command("trail start")).seen
    assert "¿Quién conduce?" in server.latest(sol.channel).text


async def test_a_packs_own_language_is_offered_and_gives_way_to_english_once_removed(server, pack):
    refusal = (await server.start(language="klingon")).text
    assert "en (English), es (Español), eo (Esperanto)" in refusal
    assert await server.ana.suggestions("trail start", "language", "espanol") == {"es": "Español"}
    assert await started_by(server.ana, **LIVE, pack="short", language="eo") == ENGLISH
    await server.start(language="eo")
    assert "Kiu stiras?" in server.latest().text

    await server.world.restart(replace(pack, folder=None))
    await play(server, server.ana, turns=1)
    run, services = await server.run(), server.world.bot.services
    async with services.database.read() as db:
        assert (run.turn, (await services.games.game(db, run)).locale.language) == (2, "en")


async def test_the_chooser_is_in_the_readers_language_and_carries_the_runs(server):
    [english] = (await server.ben.command("trail start")).private
    assert "English only" not in english.text
    ana = server.ana.speaking("es-ES")
    [panel] = (await ana.command("trail start", language="es", units="imperial")).private
    translated, english_only = panel.text.split(SHORT.content.title)
    assert "Camino al Capitolio" in translated
    assert ("Solo en inglés" in translated, "Solo en inglés" in english_only) == (False, True)
    await ana.click(panel, "Elegir")
    await ana.submit(await ana.click(panel, "Más opciones"), every="2 días")
    run = await server.run()
    assert (run.locale, run.schedule.every) == (("es", "imperial"), 2 * 86_400)
    assert "solo en inglés" in panel.text


async def test_an_older_version_of_a_pack_is_told_by_the_installed_ones_files(server, pack):
    await server.start(pack="camino al capitolio", language="es")
    await server.ana.command("trail vote", option="mecanica")
    await server.world.restart(replace(renamed("errand", " II"), folder=pack.folder))
    assert "Siniestro total" in (await play(server, server.ana, wanting="plunge")).text


async def test_what_follows_a_run_keeps_its_language(server):
    await server.start(language="es")
    summary = await play(server, server.ana, wanting="plunge")
    await work(server)
    debrief = server.latest()
    assert (debrief.id != summary.id, "Una carta" in debrief.text) == (True, True)

    await server.ana.command("trail save undo")
    assert "Andar" in server.latest().buttons.values()
    await server.ana.command("trail end")
    await server.ana.click_leftover(summary.control("Revancha"))
    run = await server.run()
    assert (run.locale, run.turn) == (SPANISH, 1)
    assert "Siniestro total" in run.setup.memory


@pytest.mark.parametrize("control", ["continue:{run}", "another:{run}:short"])
async def test_continuing_and_playing_another_game_keep_the_language(server, control):
    await server.start(language="es")
    await play(server, server.ana, wanting="plunge")
    lost = await server.run()
    await server.ana.click_leftover(control.format(run=lost.id))
    run = await server.run()
    assert (run.id != lost.id, run.locale) == (True, SPANISH)


async def test_an_import_takes_the_servers_language_and_is_refused_in_the_persons(server):
    await server.start()
    [save] = (await server.ana.command("trail save export")).messages
    await server.ana.command("trail end")
    await server.set_locale("es-ES")
    await server.ana.command("trail save import", file=("run.json", save.file))
    assert "¿Quién conduce?" in server.latest().text
    ana = server.ana.speaking("es-ES")
    assert "nada que deshacer" in (await ana.command("trail save undo")).text


async def test_an_earlier_run_is_never_quoted_in_another_language(server):
    await server.start(language="es")
    await play(server, server.ana, wanting="plunge")
    before = len(server.posts())
    await server.start()
    assert (await server.run()).setup.memory is None
    await play(server, server.ana)
    assert "A marker: Written Off" in "".join(post.text for post in server.posts()[before:])

    moderator = server.moderator()
    for command in ("trail me stats", "trail-mod markers"):
        reader = moderator if "mod" in command else server.ana
        assert "Written Off" in (await reader.speaking("en-GB").command(command)).text
        assert "Siniestro total" in (await reader.speaking("es-ES").command(command)).text


async def test_votes_that_arrive_together_are_each_refused_in_their_own_language(server):
    await server.start()
    run = await server.run()

    async def refusal(number, locale):
        request = Request(number, number, "P", server.guild.id, server.channel.id)
        with using(locale):
            return await voting.vote(server.world.bot.services, request, "zzz", run.id)

    votes = (refusal(*each) for each in enumerate((ENGLISH, SPANISH, ENGLISH), start=1))
    refusals = await asyncio.gather(*votes, return_exceptions=True)
    assert ["no es una opción" in str(each) for each in refusals] == [False, True, False]


def test_a_damaged_catalogue_is_logged_with_its_line_at_start_up(pack, tmp_path):
    write_catalogue(tmp_path, "es", {"A Card": 'Una "carta'})
    with capture_logs() as logged:
        load_catalogues([replace(pack, folder=tmp_path)])
    [warning] = logged
    assert warning["log_level"] == "warning"
    assert "es.po:2: " in warning["problem"]
