from collections import Counter

import pytest

from engine.lab.audits import audit_dice
from engine.lab.auto_picks import PickCounts
from engine.lab.dead_parameters import judge_parameter, parameters_of, record_runs
from engine.lab.trials import play_steps
from engine.pack.game import Game
from engine.rules.play import start
from tests.adventures import CONVOY, DOOR
from tests.engine.lab.samples import GAMBLE, changed
from tests.games import CAPITOL, edited, one_card, option, put, quiet

AUTOMATIC = {"check": {"target": 1}}


def test_the_default_pack_has_no_pointless_dice():
    assert not [finding for finding in audit_dice(CAPITOL.content) if finding.fails]


@pytest.mark.parametrize(
    ("target", "verdicts"),
    [
        (2, {"automatic"}),
        (3, {"near-certain"}),
        (10, set()),
        (18, {"brutal"}),
        (19, {"impossible"}),
    ],
)
def test_a_check_is_judged_at_both_ends_of_its_modifiers(target, verdicts):
    """With no skill, the range is from −2 when starving to the Intern's +1."""
    check = option("roll", check={"target": target}, failure={"text": "No."})
    findings = audit_dice(edited(one_card(check, option("wait"))).content)
    found = {
        f.verdict for f in findings if f.where == "card.roll" and (f.fails or target not in (2, 19))
    }
    assert found == verdicts


def faults(pack):
    return {(f.where, f.summary) for f in audit_dice(pack.content) if f.fails}


def test_a_scenes_check_and_the_last_stand_are_judged_without_personas():
    pack = changed(
        DOOR, {"scenes study options lift check target": 21, "last_stand": GAMBLE | AUTOMATIC}
    )
    assert faults(pack) == {("study.lift", "impossible"), ("last_stand.gamble", "automatic")}


def test_a_knack_is_judged_with_its_owners_modifiers_alone():
    """Ada has +4 to hands and Bo has none, so only she cannot fail a target of 5."""
    knack = GAMBLE | {"at": ["card"], "check": {"skill": "hands", "target": 5}}
    pack = changed(
        CONVOY, {f"characters {c} knack options": [knack | {"id": c}] for c in ("ada", "bo")}
    )
    assert faults(pack) == {("knack:ada.ada", "automatic")}


@pytest.mark.parametrize(
    ("scene", "check", "is_automatic"),
    [({}, {}, True), ({}, {"who": "local"}, False), ({"who": "nurse"}, {}, False)],
)
def test_a_check_is_judged_for_the_characters_who_could_attempt_it(scene, check, is_automatic):
    edits = {"parts flat options mend check": {"skill": "hands", "target": 5} | check}
    edits |= {f"parts flat {field}": value for field, value in scene.items()}
    assert bool(faults(changed(CONVOY, edits))) == is_automatic


def test_a_hurt_character_is_judged_without_their_bonus():
    check = {"skill": "hands", "target": 21, "who": "mechanic"}
    edits = {"parts flat options mend check": check}
    assert faults(changed(CONVOY, edits)) == {("flat.mend", "impossible")}
    harmless = {"cards fever options press outcome hurt": None}
    assert not faults(changed(CONVOY, edits | harmless))


def picks_of(pack, runs):
    picks, game = PickCounts(), Game(pack)
    for seed in range(runs):
        picks.add(play_steps(start(game, seed), "random"))
    return picks


def test_forks_are_counted_and_a_knack_has_one_count_at_every_prompt():
    picks = picks_of(changed(CONVOY, {"characters cy knack options patch when": None}), 30)
    assert picks.shown["fork:farm.high"] == picks.shown["fork:farm.low"] == 30
    assert picks.taken["fork:farm.high"] + picks.taken["fork:farm.low"] == 30
    assert 0 < picks.taken["knack:cy"] < picks.shown["knack:cy"]
    assert not [name for name in picks.shown if name.endswith(".patch")]


def test_an_option_whose_only_rival_is_giving_up_is_not_counted():
    pack = changed(DOOR, {"scenes study options wait when": {"from_day": 5}})
    assert set(picks_of(pack, 10).shown) == {"hall.enter", "hall.leave"}


def test_an_auto_pick_is_over_85_percent_of_200_showings_or_more():
    picks = PickCounts(Counter(a=200, b=200, c=199), Counter(a=171, b=170, c=199))
    assert picks.auto_picks() == [("a", 0.855, 200)]


def test_knobs_tell_live_numbers_from_dead_and_pinned_ones():
    pack = edited(quiet, put("orders.json orders shutdown days", 6))
    bank, knobs = record_runs(pack, runs_a_cell=1), dict(parameters_of(pack))
    expected = {
        "journey/overlays/balanced.json:travel.mpd_base": "live",
        "finale.json:score.per_mile": "live",
        "orders.json:orders.shutdown.days": "dead",
        "pack.json:format": "pinned",
    }
    assert {name: judge_parameter(pack, bank, name, knobs[name]) for name in expected} == expected


def test_a_number_that_only_an_ambition_or_an_epilogue_reads_is_live():
    early = {"at_most": {"goodwill": 3}}
    pack = changed(
        CONVOY, {"ambitions all when": early, "epilogue": [{"text": "Poor.", "when": early}]}
    )
    bank = record_runs(pack, runs_a_cell=4)
    verdicts = [judge_parameter(pack, bank, *each) for each in parameters_of(pack, "at_most")]
    assert verdicts == ["live", "live"]


def test_the_coordinates_of_a_map_are_not_knobs():
    addresses = dict(parameters_of(CONVOY, "route."))
    assert "pack.json:route.links.high.length" in addresses
    assert "pack.json:route.places.farm.at.0" not in addresses
