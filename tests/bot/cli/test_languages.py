"""These tests run `play`, `replay` and `debrief` with `--language`, in this process."""

import shutil

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from engine.authoring.translating import template_of
from engine.errors import BackseatError
from engine.language.po_files import po_file_contents
from tests.adventures import DOOR, FOLDER

DOOR_IN_SPANISH = {
    "Go in": "Entrar",
    "Go home": "Salir a la calle",
    "Wait": "Esperar al día",
    "The key is yours.": "La llave es tuya.",
    "You were never here.": "Nunca estuviste aquí.",
}


@pytest.fixture(autouse=True)
def door(tmp_path, monkeypatch):
    """Install the smallest pack as the operator's, and return a function that translates it."""
    folder = shutil.copytree(FOLDER / "door", tmp_path / "packs" / "door")
    (folder / "translations").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BACKSEAT_PACKS_DIR", str(folder.parent))

    def translate(entries, language="es"):
        catalogue = template_of(DOOR.content)
        for message in catalogue:
            message.string = entries.get(message.id, "")
        path = folder / "translations" / f"{language}.po"
        path.write_bytes(po_file_contents(catalogue))
        return path

    return translate


def run(arguments, *typed):
    lines = "".join(f"{line}\n" for line in typed)
    return CliRunner().invoke(app, arguments.split(), lines, catch_exceptions=False)


def test_a_save_is_the_same_in_any_language_and_is_retold_in_any_other(door, tmp_path):
    door(DOOR_IN_SPANISH)
    spanish = run("play --pack door --seed 1 --language español --save es.json", "entrar", "DIA")
    run("play --pack door --seed 1 --save en.json", "go in", "wait")
    assert "La llave es tuya." in spanish.stdout
    assert "Código de partida: door-" in spanish.stdout
    assert (tmp_path / "es.json").read_bytes() == (tmp_path / "en.json").read_bytes()
    assert "The key is yours." in run("replay es.json").stdout
    assert "La llave es tuya." in run("replay en.json --language es").stdout
    assert run("replay en.json --json --language es").stdout == run("replay en.json --json").stdout


def test_commands_can_be_typed_in_the_language_or_in_english():
    typed = "AYUDA", "ritmo", "rítmo 2", "pace 1", "ficha", "nada de eso", "salir", "ritmo 1"
    printed = run("play --pack whiteout --seed 1 --language es", *typed)
    assert "También: ritmo, ficha, salir." in printed.stdout
    assert "con «ritmo 2»" in printed.stdout
    assert printed.stdout.count("pasa a ser") == 2
    assert printed.stderr.count("Elige entre") == 1
    assert "Partida detenida antes del final" in printed.stderr


def test_the_start_of_an_option_is_not_taken_for_the_command_to_quit(door):
    door(DOOR_IN_SPANISH)
    assert "Nunca estuviste aquí." in run("play --pack door --language es", "salir a").stdout


@pytest.mark.parametrize(
    ("options", "shown", "hidden"),
    [("--language es", " km", " mi "), ("--language es --units imperial", " mi", " km")],
)
def test_the_units_follow_the_language_unless_they_are_given(options, shown, hidden):
    printed = run(f"play --pack whiteout --seed 1 {options}", "1", "ficha").stdout
    assert (shown in printed, hidden in printed) == (True, False)


def test_a_game_with_no_translation_says_so_once_and_goes_on():
    printed = run("play --pack door --language es", "go in", "wait")
    assert printed.stderr.count("El juego door solo está en inglés.") == 1
    assert "The key is yours." in printed.stdout
    assert "only" not in run("play --pack door").stderr


def test_a_damaged_catalogue_is_named_with_its_line_and_the_game_is_in_english(door):
    path = door(DOOR_IN_SPANISH)
    sound = path.read_bytes()
    path.write_bytes(sound.replace(b'"Entrar"', b'"Entrar'))
    line = sound.splitlines().index(b'msgstr "Entrar"') + 1
    printed = run("play --pack door --language es", "go in", "wait")
    assert printed.stderr.count(f"es.po:{line}: ") == 1
    assert "The key is yours." in printed.stdout


def test_only_the_first_few_refused_entries_are_listed_and_the_rest_are_used(door):
    refused = "The Door", "The Hall", "The Study", "The Key", "Empty-Handed", "Go home", "Wait"
    door(DOOR_IN_SPANISH | dict.fromkeys(refused, "@everyone"))
    printed = run("play --pack door --language es", "entrar", "wait")
    assert printed.stderr.count("es.po:") == 5
    assert "La traducción tiene 2 problemas más." in printed.stderr
    assert "La llave es tuya." in printed.stdout


def test_a_pack_can_be_played_in_a_language_that_the_interface_lacks(door):
    door({"Go in": "Mynd i mewn"}, "cy")
    printed = run("play --pack door --language welsh")
    assert "Mynd i mewn" in printed.stdout
    assert "The interface is not in Welsh" in printed.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play --pack door --language klingon", r"en \(English\), es \(Español\)"),
        ("play --pack door --language es --units leguas", "Elige entre: imperial, metric"),
        ("replay lost.json --language es", "No se puede leer lost.json: no existe"),
    ],
)
def test_bad_input_is_refused_in_the_language_if_that_is_known(arguments, message):
    with pytest.raises(BackseatError, match=message):
        run(arguments)


def test_a_debrief_is_told_in_the_language_with_the_packs_own_words(door):
    door(DOOR_IN_SPANISH)
    run("play --pack door --seed 1 --save run.json", "go home")
    told = run("debrief run.json --language es").stdout
    assert "La probabilidad de ganar jugando bien" in told
    assert "«Salir a la calle»" in told
