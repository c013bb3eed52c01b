"""Debriefs of packs with winning options, secret endings, falls, and a score as the objective."""

import pytest

from engine.debrief.analysis import rollouts_for
from engine.pack.game import Game
from engine.rules.mechanics.mystery import all_solutions
from tests.adventures import CONVOY, DELVE, DOOR, INQUIRY
from tests.engine.debrief.test_debrief import debrief_of
from tests.engine.players.stories import after, game_of, play_on
from tests.games import option, put


def mistakes_in(found):
    return [point for point in found.turning_points if point.kind == "decision"]


def test_a_gamble_beside_a_certain_win_costs_exactly_its_risk():
    [mistake] = mistakes_in(debrief_of(after(Game(DOOR), "enter", "lift")))
    assert (mistake.turn, mistake.points, mistake.better) == (2, -35, "wait")


def test_an_accusation_without_evidence_is_the_blunder_whoever_was_guilty():
    runs = [after(Game(INQUIRY), "accuse", name) for name in ("vera", "otto", "nell")]
    by_result = {run.ending.won: run for run in runs}
    for run in (by_result[True], by_result[False]):
        found = debrief_of(run)
        [mistake] = mistakes_in(found)
        assert mistake.turn == 1
        assert mistake.points < -40
        assert set(found.decisions[1].options.values()) == {0.333}
        assert found.best_score is None


def test_the_culprit_is_drawn_again_after_an_accusation_that_revealed_nothing():
    options = [option(name, outcome={"finish": True}) for name in ("stay", "go")]
    court = {"id": "court", "title": "Court", "text": "The jury is out.", "options": options}
    wait = {"id": "wait", "title": "Wait", "text": "You wait."}
    wait["options"] = [option(name, outcome={"goto": "court"}) for name in ("sit", "walk")]
    court["options"].append(
        option("gloat", when={"accused": "culprit"}, outcome={"ending": "Named"})
    )
    game = game_of(
        INQUIRY,
        put("pack.json mystery right", {"text": "You name somebody.", "goto": "wait"}),
        lambda documents: documents["pack.json"]["scenes"].extend([wait, court]),
    )
    state, rollouts, seen = after(game, "accuse", "vera"), rollouts_for(game), set()
    for solution in all_solutions(state.case):
        state.solution = solution
        seen.add(tuple(rollouts.chance(state, "sit", seed) for seed in range(12)))
    [chances] = seen
    assert len(set(chances)) > 1


def test_a_delve_is_judged_by_its_score():
    dump = option("dump", cost={"loot": 8})
    game = game_of(
        DELVE,
        put("pack.json capacity", 20),
        put("pack.json items loot start", 8),
        put("pack.json scenes stairs options 1", dump),
    )
    found = debrief_of(play_on(after(game, "dump"), "greedy-safe"))
    mistake = mistakes_in(found)[0]
    assert (mistake.turn, mistake.points) == (1, pytest.approx(-80, abs=15))
    assert "points of score" in mistake.text
    assert "points of score" in found.verdict
    assert found.best_score >= 80
    chances = [c for each in found.decisions for c in (each.chance, *each.options.values())]
    assert 0 <= min(chances) < max(chances) <= 1


def test_a_fatal_roll_is_weighted_and_a_roll_with_a_fall_goes_on():
    def mean_scores(fall):
        game = game_of(
            DELVE,
            put("pack.json party fall", fall),
            put("pack.json meters food start", 4),
            put("pack.json characters brann weight", 0),
            put("pack.json scenes store options grab check", {"target": 11}),
            put("pack.json scenes store options grab failure", {"text": "No.", "ending": "Buried"}),
        )
        state = after(game, "descend", "store")
        return {rollouts_for(game).chance(state, "grab", seed) for seed in range(10)}

    assert mean_scores(None) == {15}
    assert mean_scores({"times": 1}) == {0, 30}


def test_a_road_trip_without_personas_gets_a_chance_for_every_turn():
    game = game_of(CONVOY, put("pack.json calendar last_day", 12))
    run = play_on(after(game), "greedy-safe")
    found = debrief_of(run)
    assert [each.chosen for each in found.decisions] == [each.value for each in run.intents]
    assert {each.chance for each in found.decisions} == {0}
