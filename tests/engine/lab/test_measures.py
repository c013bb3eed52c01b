import pytest

from engine.estimates import Mean, PairedDifferences
from engine.lab.guards import check_guards
from engine.lab.measures import RunStatistics
from engine.lab.trials import SweepRow, Trial
from engine.pack.game import Game
from tests.games import CAPITOL, CELLS

PASSING_MEASURES = {
    "reach": 0.4,
    "win": 0.3,
    "survival": 0.7,
    "travel_ratio": 0.91,
    "miles_at_boss": 2400,
    "days_at_boss": 150,
    "miles_a_day": 16,
    "prompts_at_boss": 50,
    "largest_failure_family": 0.5,
    "ended_at_a_crossing": 0.1,
    "spread_of_miles": 0.3,
}


def trial(days, miles, won=0, failure=""):
    moving = {"travel_days": days - 10, "partial_days": 5}
    row = SweepRow(
        0,
        "casual",
        "",
        "",
        "intern",
        "",
        failure,
        not failure,
        won,
        days,
        miles,
        prompts=days // 3,
        score=miles,
        lost_to_roll=0,
        **moving,
    )
    return Trial(row, at_a_crossing=failure == "crossings", warned=True)


def test_measures_against_values_worked_out_by_hand():
    tally = RunStatistics(Game(CAPITOL))
    tally.add_all([trial(150, 2400, won=1), trial(120, 2400)])
    tally.add_all([trial(84, 1200, failure="hunger"), trial(46, 600, failure="crossings")])
    assert tally.measures() == pytest.approx(
        PASSING_MEASURES
        | {"reach": 0.5, "win": 0.25, "survival": 0.75, "travel_ratio": 0.95, "days_at_boss": 135}
        | {"miles_a_day": 18, "prompts_at_boss": 45, "ended_at_a_crossing": 0.25}
        | {"spread_of_miles": 0.375, "prompts": 34, "score": 1650}
    )


def test_eight_identical_cells_miss_exactly_the_guards_that_tell_them_apart():
    findings = check_guards(CAPITOL, CELLS, dict.fromkeys(CELLS, PASSING_MEASURES))
    missed = {cell: set() for cell in CELLS}
    for finding in findings:
        missed[finding.cell] |= set() if finding.met else {finding.measure}
    assert missed["classic", "balanced"] == set()
    assert missed["classic", "aggressive"] == {"survival", "ended_at_a_crossing"}
    assert missed["classic", "conservative"] == {"survival", "reach"}
    assert missed["deep", "balanced"] == {"travel_ratio", "spread_of_miles"}


def test_a_cell_where_nobody_arrives_misses_the_guards_on_arrivals():
    tally = RunStatistics(Game(CAPITOL))
    tally.add_all([trial(50, 600, failure="hunger")] * 2)
    cell = ("classic", "balanced")
    findings = check_guards(CAPITOL, [cell], {cell: tally.measures()})
    assert not any(finding.met for finding in findings if finding.measure.endswith("at_boss"))


def test_wilsons_interval():
    mean = Mean()
    for sample in [1] * 10 + [0] * 90:
        mean.add(sample)
    assert mean.wilson == pytest.approx((0.0552, 0.1744), abs=1e-4)


def test_a_paired_difference():
    pairs = PairedDifferences()
    for candidate, baseline in ((3, 1), (5, 1), (1, 1), (0, 2)):
        pairs.add_pair(candidate, baseline)
    assert (pairs.value, pairs.error, pairs.t) == pytest.approx((1, 1.29099, 0.77460), abs=1e-5)
    assert (pairs.better, pairs.worse, pairs.identical) == (2, 1, 1)
