import json
import re

import pytest

from tests.standins.in_process import backseat_in_process
from tests.standins.process import backseat

pytestmark = pytest.mark.slow


def test_a_replay_retells_exactly_what_was_played(tmp_path):
    (tmp_path / "run.json").write_text("to be overwritten")
    played = backseat(
        tmp_path, "play", "--seed", "Route 66", "--auto", "random", "--save", "run.json"
    )
    code = re.search("Share code: (.+)", played.stdout)[1]
    assert played.stdout.startswith(backseat(tmp_path, "replay", "run.json").stdout)
    assert backseat(tmp_path, "play", "--seed", code, "--auto", "random").stdout == played.stdout

    facts = json.loads(backseat_in_process(tmp_path, "replay", "run.json", "--json").stdout)
    assert f"· {len(facts['days'])} days ·" in played.stdout
    assert f"{sum(day['miles'] for day in facts['days']):,.0f} of 2,400 miles" in played.stdout
    assert facts["ending"]


def test_a_person_types_choices_and_leaving_keeps_the_save(tmp_path):
    typed = "astronaut\nmech\npace\npace 3\nsheet\n\n"
    result = backseat(tmp_path, "play", "--seed", "1", "--save", "run.json", typed=typed)
    assert result.returncode == 0
    assert '"astronaut" is no option here' in result.stderr
    assert "Cargo, " in result.stdout
    intents = json.loads((tmp_path / "run.json").read_bytes())["intents"]
    assert intents == [["choose", "mechanic"], ["pace", "blitz"], ["choose", "workshop"]]
    assert json.loads(backseat(tmp_path, "replay", "run.json", "--json").stdout)["ending"] is None


def test_pack_show_prints_the_effective_journey_under_the_files_own_keys(tmp_path):
    journey = json.loads(
        backseat_in_process(tmp_path, "pack", "show", "--family", "Classic").stdout
    )
    assert (journey["victory_miles"], journey["crossing"]["pass"]) == (2400, 0.66)
    assert journey["travel"]["weather_factor"]["HeatWave"] == 0.78


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --auto rnadom", 'Did you mean "random"'),
        ("play --strategy agressive", 'Did you mean "aggressive"'),
        ("play --leg-days 0", "1 to 30 days"),
        ("play --save nowhere/run.json", "cannot be written"),
        ("play --fast", "No such option"),
        ("pack show --pack .", "has no pack.json"),
        ("replay missing.json", "missing.json cannot be read"),
        ("replay .", "cannot be read"),
        ("demo --seed capitol-classic-balanced-7-0000000-0000000-0000000", "typo"),
    ],
)
def test_bad_input_exits_2_with_its_cause(tmp_path, arguments, cause):
    # The demo configures the process's logs, so it needs a process of its own.
    run = backseat if arguments.startswith("demo") else backseat_in_process
    result = run(tmp_path, *arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
