"""Follows docs/packs.md as a reader would: saves each file, and runs each command."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from engine.pack.game import LAST_DAY_WITHOUT_A_CALENDAR
from engine.pack.loading import load_pack
from engine.pack.schema.conditions import MAX_CONDITION_DEPTH
from engine.pack.schema.endings import UNFINISHED
from engine.rules.choices.resolve import MAX_STEPS
from engine.rules.play import MAX_UNASKED_MOVES
from tests.games import played

GUIDE = (Path(__file__).parents[3] / "docs/packs.md").read_text(encoding="utf-8")
STEP = re.compile(r"```sh\n(?P<commands>.*?)```|`(?P<file>\S+)`:\s+```json\n(?P<text>.*?)```", re.S)
SMALL_GAMES, ROAD_TRIP = GUIDE.split("\n## Road trips\n")


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command):
    result = CliRunner().invoke(app, shlex.split(command)[1:], catch_exceptions=False)
    assert result.exit_code == 0, f"{command}\n{result.output}"
    return result.stdout


def follow(section):
    """Carry out a section's steps, and return the folders of the packs that they changed."""
    folders = set()
    for step in STEP.finditer(section):
        if step["file"]:
            path = Path(step["file"])
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(step["text"], encoding="utf-8")
            folders.add(path.parts[0])
        for command in (step["commands"] or "").splitlines():
            run(command)
    return folders


def test_every_example_is_saved_to_a_file():
    assert GUIDE.count("```json") == sum(bool(step["file"]) for step in STEP.finditer(GUIDE))


def test_the_first_example_is_the_blank_pack():
    command, example, *_ = STEP.finditer(GUIDE)
    run(command["commands"])
    assert Path(example["file"]).read_text(encoding="utf-8") == example["text"]


def test_after_each_section_the_pack_passes_check_and_plays_to_a_written_ending():
    for section in re.split(r"\n#+ ", SMALL_GAMES):
        for folder in follow(section):
            run(f"backseat pack check {folder}")
            assert "Share code" in run(f"backseat play --pack {folder} --seed 1 --auto random")
            pack = load_pack(folder)
            endings = {played(seed, pack).ending for seed in range(30)}
            assert UNFINISHED not in endings, section
            assert any(ending.won for ending in endings), section


@pytest.mark.slow
def test_the_guide_leads_from_one_card_to_a_lab_report():
    follow(ROAD_TRIP)
    assert "pie_contest" in [card.id for card in load_pack("mine").content.cards]
    assert "mine" in Path("report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("right", "wrong"), [('["iowa"]', '["iowaa"]'), ('"weight": 2,', '"weight": 2,5,')]
)
def test_the_guide_quotes_the_messages_that_check_prints(right, wrong):
    run("backseat pack new mine")
    [card] = (step for step in STEP.finditer(ROAD_TRIP) if step["file"])
    Path(card["file"]).write_text(card["text"].replace(right, wrong), encoding="utf-8")
    problem, _ = CliRunner().invoke(app, ["pack", "check", "mine"]).stdout.splitlines()
    assert f"\n{problem}\n" in GUIDE


def test_the_guide_states_the_limits_that_the_rules_keep():
    assert f"{MAX_STEPS} (`MAX_STEPS`)" in GUIDE
    assert f"{MAX_UNASKED_MOVES} (`MAX_UNASKED_MOVES`)" in GUIDE
    assert f"{LAST_DAY_WITHOUT_A_CALENDAR} (`LAST_DAY_WITHOUT_A_CALENDAR`)" in GUIDE
    assert f"| A condition | {MAX_CONDITION_DEPTH} levels" in GUIDE
