import json
import re
import shutil

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from bot.cli.pack.copying import pack_name_for
from engine.errors import BackseatError
from engine.pack.loading import installed_packs, load_pack
from engine.pack.schema.base import NAME_PATTERN
from tests.adventures import ADVENTURES, FOLDER
from tests.games import option
from tests.packs import write_pack
from tests.standins.in_process import backseat_in_process


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BACKSEAT_PACKS_DIR", raising=False)


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


@pytest.mark.parametrize("name", [*installed_packs(), *(str(FOLDER / n) for n in ADVENTURES)])
def test_a_bundled_or_sample_pack_has_no_problems(name):
    result = run("pack", "check", name)
    assert result.exit_code == 0, result.stdout
    assert not result.stderr


@pytest.mark.parametrize("original", installed_packs())
def test_a_new_pack_differs_from_its_original_only_in_name_and_title(original):
    run("pack", "new", "my packs/Route Ü", "--pack", original)
    expected = load_pack(original).files()
    expected["pack.json"] |= {"name": "route_u", "title": "Route Ü"}
    assert load_pack("my packs/Route Ü").files() == expected


def test_a_blank_pack_is_one_short_file_that_passes_check_and_plays(tmp_path):
    run("pack", "new", "My Story", "--blank")
    [file] = (tmp_path / "My Story").iterdir()
    assert len(file.read_text().splitlines()) < 40
    content = load_pack("My Story").content
    assert (content.name, content.title) == ("my_story", "My Story")
    assert run("pack", "check", "My Story").exit_code == 0
    assert "Share code" in run("play", "--pack", "My Story", "--auto", "random").stdout
    assert json.loads(run("pack", "show", "My Story").stdout) == {}


def test_a_blank_pack_is_no_copy_of_another():
    with pytest.raises(BackseatError, match="not both"):
        run("pack", "new", "mine", "--blank", "--pack", "whiteout")


def test_any_folder_gives_a_valid_name_of_its_own():
    labels = ["capitol", "Capitol", "66", "雪", "道", "---", "a" * 99, "a" * 98, "a 雪", "a 道"]
    names = {pack_name_for(label, {"capitol"}) for label in labels}
    assert len(names - {"capitol"}) == len(labels)
    assert all(re.fullmatch(NAME_PATTERN, name) for name in names)


@pytest.mark.parametrize("folder", ["mine", "mine/notes.txt"])
def test_a_new_pack_overwrites_nothing(tmp_path, folder):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/notes.txt").write_text("Keep me.")
    with pytest.raises(BackseatError, match="already exists"):
        run("pack", "new", folder)
    assert [path.read_text() for path in (tmp_path / "mine").iterdir()] == ["Keep me."]


def test_problems_exit_1_and_name_the_file_as_it_is_on_disk(tmp_path):
    write_pack(tmp_path / "mine")
    (tmp_path / "mine/Extra.JSON").write_text('{"crads": []}')
    result = run("pack", "check", "--pack", "mine")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        'Extra.JSON: crads: This field is unknown. Did you mean "cards"?',
        "mine: 1 problem.",
    ]
    assert run("pack", "check", "mine").stdout == result.stdout


@pytest.mark.parametrize("stray", ["cards/west/new.json", "card/new.json", "cards/new.json.txt"])
def test_a_file_that_is_not_read_gets_a_notice(tmp_path, stray):
    write_pack(tmp_path / "mine")
    (tmp_path / "mine" / stray).parent.mkdir(exist_ok=True)
    (tmp_path / "mine" / stray).write_text("{}")
    assert f"{stray} is not read" in run("pack", "check", "mine").stderr


def test_text_that_a_message_would_clip_is_a_problem(tmp_path):
    write_pack(tmp_path / "mine")
    content = load_pack("mine").content
    everything = {each.id: -1000 for each in (*content.meters, *content.items)}
    effect = {"text": "*" * 240, "change": everything}
    gamble = {"check": {"target": 11}, "outcome": effect, "failure": effect}
    options = [option(name, **gamble) for name in "abcd"]
    card = {"id": "wordy", "title": "Wordy", "text": "Choose.", "options": options}
    (tmp_path / "mine/cards/wordy.json").write_text(json.dumps({"cards": [card]}))
    output = run("pack", "check", "mine").stdout
    assert "cards/wordy.json: cards[0]: With its options' lines it is too long" in output
    assert "cards/wordy.json: cards[0]: The result" in output


def test_an_operators_pack_is_found_by_name_and_by_its_share_code(tmp_path):
    run("pack", "new", "alpine")
    shutil.move(tmp_path / "alpine", tmp_path / "packs/Any name")
    (tmp_path / ".env").write_text("BACKSEAT_PACKS_DIR=packs\nDISCORD_TOKEN=not a token")
    played = run("play", "--pack", "Alpine", "--seed", "1", "--auto", "random").stdout
    code = re.search("Share code: (alpine-.+)", played)[1]
    assert run("play", "--seed", code, "--auto", "random").stdout == played

    (tmp_path / "packs/Any name/broken.json").write_text("{")
    assert "broken.json: line 1" in run("pack", "check", "alpine").stdout
    (tmp_path / ".env").unlink()
    with pytest.raises(BackseatError, match='needs the pack "alpine"'):
        run("play", "--seed", code)


def test_checking_where_there_is_no_pack_exits_2(tmp_path):
    result = backseat_in_process(tmp_path, "pack", "check", ".")
    assert (result.returncode, result.stdout) == (2, "")
    assert "has no pack.json" in result.stderr
