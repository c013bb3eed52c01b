import json

import pytest

from engine.rules.saves import Save, write_save
from tests.engine.debrief.test_debrief import short_run
from tests.engine.debrief.test_stretches import holding
from tests.standins.in_process import backseat_in_process

pytestmark = pytest.mark.slow


def test_debrief_tells_the_turning_points_in_words_and_as_json(tmp_path):
    (tmp_path / "run.json").write_bytes(write_save(Save.of(short_run("leap"))))
    found = json.loads(backseat_in_process(tmp_path, "debrief", "run.json", "--json").stdout)
    mistake = found["turning_points"][0]
    assert (mistake["kind"], mistake["day"], mistake["points"]) == ("decision", 1, -40)
    assert mistake["text"] in backseat_in_process(tmp_path, "debrief", "run.json").stdout


def test_a_stretch_is_told_in_the_terminal_in_json_and_on_the_replays_page(tmp_path):
    (tmp_path / "run.json").write_bytes(write_save(Save.of(holding("blitz"))))
    found = json.loads(backseat_in_process(tmp_path, "debrief", "run.json", "--json").stdout)
    [stretch] = [point for point in found["turning_points"] if point["kind"] == "stretch"]
    told = backseat_in_process(tmp_path, "debrief", "run.json", "--html", "run.html").stdout
    assert stretch["text"] in told
    assert stretch["text"] in (tmp_path / "run.html").read_text(encoding="utf-8")
    refused = backseat_in_process(tmp_path, "debrief", "run.json", "--html", "run.json")
    assert "is the save itself" in refused.stderr
