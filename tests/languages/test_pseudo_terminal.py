"""No English is in terminal play, on the replay page or in their pictures."""

import io

import pytest
from bs4 import BeautifulSoup

from engine.pack.loading import installed_packs
from engine.pack.translation import catalogues
from engine.rules.saves import read_save
from engine.rules.share_codes import share_code
from tests.languages.pseudo import LANGUAGE, english_in
from tests.standins.in_process import backseat_in_process

SPOKEN_ATTRIBUTES = ("alt", "aria-label", "title", "placeholder")
TYPED = "help\nsheet\nread\npace\ndiet\n999\n" + "1\n2\n\n" * 100


@pytest.fixture(autouse=True)
def _bundled_packs_are_translated(pseudo_interface, pseudo_packs, monkeypatch):
    files = {name: catalogues.translation_files(pack) for name, pack in pseudo_packs.items()}
    monkeypatch.setattr(catalogues, "translation_files", lambda pack: files[pack.content.name])


@pytest.mark.parametrize("name", installed_packs())
def test_a_run_in_the_terminal_and_its_replay_page(name, tmp_path, monkeypatch, drawn):
    monkeypatch.setattr("sys.stdin", io.StringIO(TYPED))
    language = ("--language", LANGUAGE)
    played = backseat_in_process(
        tmp_path, "play", "--pack", name, "--seed", 2, "--save", "0", *language
    )
    replayed = backseat_in_process(tmp_path, "replay", "0", "--html", "1", *language)
    assert (played.returncode, replayed.returncode) == (0, 0)
    save = read_save((tmp_path / "0").read_bytes())
    code = share_code(save.game, save.seed)
    quoted = (code, *(f'"{each}"' for each in TYPED.split()))
    assert not english_in(played.stdout + played.stderr, quoted)

    page = BeautifulSoup((tmp_path / "1").read_text(encoding="utf-8"), "html.parser")
    assert page.html["lang"] == LANGUAGE
    for unseen in page(["script", "style"]):
        unseen.decompose()
    spoken = [tag.get(each, "") for tag in page(True) for each in SPOKEN_ATTRIBUTES]
    assert code in page.get_text(), "The run is not finished."
    assert not english_in(" ".join([page.get_text(" "), *spoken]), ["Backseat", code])
    assert drawn
    assert not english_in(" ".join(drawn), ["Backseat"])
