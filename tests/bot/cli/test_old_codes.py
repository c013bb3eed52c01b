"""A share code of a bundled pack, in a release that has changed that pack."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from engine.errors import SettingsError
from engine.pack import loading
from engine.pack.game import Game
from engine.rules.share_codes import share_code
from tests.games import CAPITOL, LATEST_CAPITOL, edited, put

CODE = share_code(Game(CAPITOL), 7)


def play(*arguments):
    arguments = ["play", "--auto", "random", *arguments]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    def install_a_road_with_no_encounters():
        folder = shutil.copytree(loading.find_pack("capitol"), tmp_path / "packs/capitol")
        manifest = json.loads((folder / "pack.json").read_bytes())
        manifest["encounters"]["chance"] = 0
        (folder / "pack.json").write_text(json.dumps(manifest))
        monkeypatch.setattr(loading, "bundled_folder", lambda *_: tmp_path)
        return folder

    return install_a_road_with_no_encounters


def test_an_old_code_plays_its_own_road(upgrade):
    before, code = play("--seed", "7"), share_code(Game(LATEST_CAPITOL), 7)
    assert code in before
    upgrade()
    assert play("--seed", code) == play("--seed", code, "--pack", "Capitol") == before
    assert play("--seed", "7").splitlines()[:-1] != before.splitlines()[:-1]


def test_a_code_of_the_first_release_plays_the_first_road():
    printed = play("--seed", CODE)
    assert CODE in printed
    assert "The party" not in printed


def test_a_folder_that_was_asked_for_is_not_swapped_for_an_archived_version(upgrade):
    with pytest.raises(SettingsError, match="another version"):
        play("--seed", CODE, "--pack", str(upgrade()))


def test_a_code_of_a_version_that_was_never_released_is_refused_with_its_seed():
    code = share_code(Game(edited(put("pack.json title", "A Draft"))), 7)
    with pytest.raises(SettingsError, match="give the seed 7"):
        play("--seed", code)
