"""`backseat pack translate`, and what `pack check` says of a translation."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from engine.errors import BackseatError
from engine.language.po_files import po_file_contents, read_po_file
from engine.pack.loading import load_pack

FILE = Path("story/translations/fr.po")


@pytest.fixture(autouse=True)
def _blank_pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BACKSEAT_PACKS_DIR", raising=False)
    run("pack", "new", "story", "--blank")


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def first_sentence():
    return load_pack("story").content.scenes[0].text[0].text


def translate(english, french):
    catalog = read_po_file(FILE, "fr")
    catalog[english].string = french
    FILE.write_bytes(po_file_contents(catalog))
    return read_po_file(FILE, "fr")[english].lineno


def reword(old, new):
    manifest = Path("story/pack.json")
    manifest.write_text(manifest.read_text().replace(json.dumps(old), json.dumps(new)))


def test_a_new_file_has_the_text_and_no_ids_and_leaves_the_hash_alone():
    before = load_pack("story")
    result = run("pack", "translate", "story", "FR")
    catalog = read_po_file(FILE, "fr")
    assert f"0 of {len(catalog)} entries" in result.stdout
    assert "interface is not in French" in result.stderr
    assert first_sentence() in catalog
    assert before.content.scenes[0].id not in catalog
    assert load_pack("story").hash == before.hash


def test_an_update_keeps_translations_and_flags_one_whose_english_has_changed():
    run("pack", "translate", "story", "fr")
    english = first_sentence()
    translate(english, "Une porte.")
    assert "1 of" in run("pack", "translate", "story", "fr").stdout
    unchanged = FILE.read_bytes()
    run("pack", "translate", "story", "fr")
    assert FILE.read_bytes() == unchanged

    reword(english, f"{english} Again.")
    assert ": 0 of" in run("pack", "translate", "story", "fr").stdout
    message = read_po_file(FILE, "fr")[f"{english} Again."]
    assert (message.string, message.fuzzy) == ("Une porte.", True)


def test_a_translation_whose_english_is_gone_is_kept_and_comes_back_with_it():
    run("pack", "translate", "story", "fr")
    english = first_sentence()
    translate(english, "Une porte.")
    reword(english, "Zzz.")
    for _ in range(2):
        assert ": 0 of" in run("pack", "translate", "story", "fr").stdout
    reword("Zzz.", english)
    assert ": 1 of" in run("pack", "translate", "story", "fr").stdout


def test_check_reports_a_wordy_entry_as_advice_and_a_broken_one_as_a_problem():
    run("pack", "translate", "story", "fr")
    line = translate(first_sentence(), "Oh " * 100)
    result = run("pack", "check", "story")
    assert (result.exit_code, "1 of" in result.stdout) == (0, True)
    assert f"fr.po:{line}: It has 100 words" in result.stderr

    translate(first_sentence(), "La {porte}.")
    result = run("pack", "check", "story")
    assert result.exit_code == 1
    assert f"fr.po:{line}: There is no placeholder {{porte}}" in result.stdout


def test_a_damaged_file_is_reported_and_never_overwritten():
    FILE.parent.mkdir()
    FILE.write_text(damaged := '# A week of work.\nmsgid "Go\n')
    result = run("pack", "check", "story")
    assert (result.exit_code, "fr.po:2: " in result.stdout) == (1, True)
    with pytest.raises(BackseatError, match=r"fr\.po:2: "):
        run("pack", "translate", "story", "fr")
    assert FILE.read_text() == damaged


@pytest.mark.parametrize("typed", ["klingon", "../../fr", "", "en"])
def test_only_a_real_language_other_than_english_gets_a_file(typed):
    with pytest.raises(BackseatError, match="English"):
        run("pack", "translate", "story", typed)
    assert not FILE.parent.exists()
