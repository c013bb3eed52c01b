import csv
import json
import os
import re
import shutil
import signal
import subprocess
import time
from collections import Counter

import pytest

from engine.pack.loading import installed_packs
from tests.adventures import CONVOY, DELVE, FOLDER
from tests.standins.in_process import backseat_in_process
from tests.standins.process import BACKSEAT, backseat

pytestmark = pytest.mark.slow

COLUMNS = (
    "seed,policy,family,strategy,persona,ending,failure_family,reached,won,days,miles,"
    "travel_days,partial_days,prompts,score,lost_to_roll"
)


def lab(folder, arguments, run=backseat_in_process):
    return run(folder, "lab", *arguments.split())


def test_a_sweep_gives_the_same_result_for_any_number_of_workers(tmp_path):
    sweep = "sweep --policy random,casual --family all --runs 70 --first-seed 9"
    one = lab(tmp_path, f"{sweep} --workers 1 --csv 1.csv")
    three = lab(tmp_path, f"{sweep} --workers 3 --csv 3.csv", backseat)
    table = (tmp_path / "1.csv").read_text()
    assert (one.stdout, table) == (three.stdout, (tmp_path / "3.csv").read_text())

    assert table.splitlines()[0] == COLUMNS
    rows = list(csv.DictReader(table.splitlines()))
    assert [int(row["seed"]) for row in rows] == list(range(9, 79)) * 4
    wins = sum(int(row["won"]) for row in rows[70:140])
    assert re.search(rf"classic +balanced +casual +70 +{wins / 70:.1%} \(", one.stdout)


def test_a_sweep_gives_the_share_of_every_ending_even_of_a_loss_at_the_goal(tmp_path):
    sweep = lab(tmp_path, f"sweep --pack {FOLDER / 'convoy'} --runs 40 --csv runs.csv").stdout
    rows = list(csv.DictReader((tmp_path / "runs.csv").read_text().splitlines()))
    assert any(row["reached"] == "1" and row["won"] == "0" for row in rows)
    counts = Counter(row["ending"] for row in rows)
    for ending, count in counts.items():
        assert f"{ending} {count / 40:.1%}" in sweep
    unseen = re.findall(r"\w+", "".join(re.findall("no run had: (.*)", sweep)))
    assert set(unseen) == {ending.id for ending in CONVOY.content.endings} - set(counts)


@pytest.fixture
def interruptible():
    """A background job ignores Ctrl-C, and the commands that it starts would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("interruptible")
def test_ctrl_c_stops_a_sweep_cleanly_and_keeps_the_old_file(tmp_path):
    (tmp_path / "runs.csv").write_text("old")
    draft = tmp_path / ".runs.csv.part"
    command = [BACKSEAT, "lab", "sweep", "--runs", "100000", "--csv", "runs.csv"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, process_group=0) as sweep:
        while sweep.poll() is None and not (draft.exists() and draft.stat().st_size):
            time.sleep(0.05)
        os.killpg(sweep.pid, signal.SIGINT)
        assert b"Traceback" not in sweep.stderr.read()
    assert sweep.returncode == 130
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"runs.csv": "old"}
    with pytest.raises(ProcessLookupError):
        os.killpg(sweep.pid, 0)


def test_compare_finds_a_real_difference_and_none_where_there_is_none(tmp_path):
    real = lab(tmp_path, "compare --policy plays-well --against random --runs 60").stdout
    assert "The candidate wins more often" in real
    none = lab(tmp_path, "compare --set finale.json:score.per_mile=.5 --runs 30").stdout
    assert re.search(r"won +\+0.0000 +0.0000 +\+0.00 +0 +0 +30", none)
    assert re.search(r"score +-\S+ +\S+ +-\S+ +0 +30 +0", none)


def test_plans_measures_good_play_against_each_plan_and_random(tmp_path):
    path = shutil.copytree(installed_packs()["undercroft"], tmp_path / "mine") / "balance.json"
    document = json.loads(path.read_text(encoding="utf-8"))
    # Each plan costs seconds, so only the first with each reason to turn back is kept.
    kinds = {tuple(plan["turn_back"]): plan for plan in reversed(document["balance"]["plans"])}
    document["balance"]["plans"] = list(kinds.values())
    path.write_text(json.dumps(document))
    table = lab(tmp_path, "plans --pack mine --runs 2").stdout
    assert re.search(r"Turn back at floor 2 .* [+-]\S+%", table)
    assert re.search(r"random .* [+-]\S+%", table)


def test_a_pack_that_misses_a_guard_or_fails_an_audit_exits_1(tmp_path):
    folder = shutil.copytree(installed_packs()["capitol"], tmp_path / "mine")
    for name, old, new in (("crew.json", '"wits": 2', '"wits": 30'), ("pack.json", "180", "20")):
        path = folder / name
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    guards = lab(tmp_path, "guards --pack mine --runs 12")
    audit = lab(tmp_path, "audit --pack mine --runs 6")
    knobs = lab(tmp_path, "knobs --pack mine --runs 1 --only boss.base")
    assert (guards.returncode, audit.returncode, knobs.returncode) == (1, 1, 1)
    assert "0 of 8 cells" in guards.stdout
    assert "is automatic for journalist" in audit.stdout
    assert "dead: finale.json:boss.base" in knobs.stdout


def test_the_report_is_one_file_with_its_plots_inside(tmp_path):
    assert lab(tmp_path, "report --runs 12 --out page.html").returncode == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert re.findall(r'src="([^,"]*)', page) == ["data:image/png;base64"] * 4
    assert "<td>plays-well</td>" in page


def test_the_report_escapes_a_packs_title(tmp_path):
    backseat_in_process(tmp_path, "pack", "new", "<i>&")
    assert lab(tmp_path, "report --pack ./<i>& --runs 2").returncode == 0
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<h1>&lt;i&gt;&amp;: " in page
    assert "<i>" not in page


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("sweep --policy play-well", 'Did you mean "plays-well"'),
        ("sweep --family deap", 'Did you mean "deep"'),
        ("sweep --runs 0", "--runs"),
        ("sweep --csv nowhere/runs.csv", "cannot be written"),
        ("compare", "nothing to compare"),
        ("compare --set journey/deep.json:waer.base=1", 'Did you mean "wear"'),
        ("compare --set journey/deap.json:wear.base=1", 'Did you mean "journey/deep.json"'),
        ("compare --set journey/deep.json:wear.base=0,1", "decimal point"),
        ("compare --set pack.json:encounters.chance=2", "encounters.chance"),
    ],
)
def test_bad_input_exits_2_and_names_the_nearest_valid_thing(tmp_path, arguments, cause):
    result = lab(tmp_path, arguments)
    assert result.returncode == 2
    assert cause in result.stderr


def test_the_matrix_finds_each_situation_its_own_plan(tmp_path):
    matrix = lab(tmp_path, "situations --pack whiteout --runs 20").stdout
    assert re.search(r"Expected for supper .*% +Stay with the car", matrix)
    assert re.search(r"Nobody knows .*% +(Walk out|Make for|Follow)", matrix)


def test_the_matrix_fails_when_one_plan_is_always_best(tmp_path):
    shutil.copytree(installed_packs()["whiteout"], tmp_path / "mine")
    party = tmp_path / "mine" / "party.json"
    party.write_text(re.sub(r'"search": [\d.]+', '"search": 0', party.read_text("utf-8")), "utf-8")
    result = lab(tmp_path, "situations --pack mine --runs 10")
    assert (result.returncode, "one plan is best in every" in result.stdout) == (1, True)


def test_story_names_the_cards_that_no_run_met(tmp_path):
    result = lab(tmp_path, "story --runs 10")
    assert (result.returncode, "never met: " in result.stdout) == (1, True)
    assert re.search(r"shares [\d.]+% of them with the run before", result.stdout)


def test_story_measures_the_policy_that_it_is_given(tmp_path):
    report = lab(tmp_path, "story --runs 3 --workers 1 --policy greedy-fast").stdout
    assert re.search(r"Share of days on each pace: .* 0.0%, .* 100.0%\.", report)
    assert "losses short of the goal were one roll" in report
    assert "plays-well" in lab(tmp_path, "story --policy plays-wel").stderr


def test_the_smallest_pack_is_measured_by_its_wins_alone(tmp_path):
    door = f"--pack {FOLDER / 'door'} --runs 8 --workers 1"
    sweep = lab(tmp_path, f"sweep {door}").stdout
    assert sweep.split("\n")[0].split() == ["policy", "runs", "won", "(95%)", "failures"]
    assert "persona" not in sweep
    story = lab(tmp_path, f"story {door}").stdout
    assert "2 of 2 scenes" in story
    assert "100.0% of votes are story" in story
    assert not re.search("card|goal|pace|diet|character", story)
    assert lab(tmp_path, f"report {door}").returncode == 0
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert re.findall("<h2>(.*)</h2>", page) == ["Outcomes by policy", "Where and why runs end"]


def test_score_takes_the_place_of_wins_where_it_is_the_objective(tmp_path):
    pack = DELVE.files()["pack.json"]
    pack["situations"] = [{"id": n, "label": n, "text": "So."} for n in ("dry", "wet")]
    pack["balance"] = {
        "guards": [{"measure": "score", "min": 1000}],
        "plans": [
            {"id": "stay", "label": "Stay", "prefer": ["leave"]},
            {"id": "go", "label": "Go"},
        ],
    }
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/pack.json").write_text(json.dumps(pack))
    mine = "--pack mine --runs 3 --workers 1"

    sweep = lab(tmp_path, f"sweep {mine} --policy greedy-safe --csv runs.csv").stdout
    rows = csv.DictReader((tmp_path / "runs.csv").read_text().splitlines())
    assert f" {sum(int(row['score']) for row in rows) / 3:.1f} (±" in sweep
    compare = lab(tmp_path, f"compare {mine} --policy greedy-safe --against random").stdout
    assert "The candidate scores more" in compare
    matrix = lab(tmp_path, f"situations {mine}").stdout
    assert re.search(r"dry +0\.0 +[\d.]+ +Go", matrix)
    assert "won" not in sweep + compare + matrix
    assert re.search(r"score +[\d.]+ +≥ 1000 +MISSED", lab(tmp_path, f"guards {mine}").stdout)
