"""A newcomer's mistakes are each reported once, where they were written, with a remedy."""

import json

import pytest

from engine.authoring.checks.checking import find_problems
from engine.errors import closest_name
from engine.pack.source.folders import read_folder
from tests.adventures import DELVE, DOOR, INQUIRY
from tests.engine.authoring.edits import GONE, files_after, problems_after

ENTER, LEAVE = "scenes 0 options 0", "scenes 0 options 1"
MISTAKES = {
    'when.at_mile: This field is unknown. Did you mean "from_mile" or "until_mile"?': {
        f"{LEAVE} when": {"at_mile": 3}
    },
    'text: There is no placeholder "{dead}". Choose from: {place}, {who}': {
        "scenes 0 text": "{dead}"
    },
    'goto: There is no scene "studdy". Did you mean "study"?': {f"{ENTER} outcome goto": "studdy"},
    'goto: There is no scene "attic". Add it under "scenes", or choose from: hall, study.': {
        f"{LEAVE} outcome": {"text": "Up.", "goto": "attic"}
    },
    'write "ending" in place of "goto"': {f"{LEAVE} outcome": {"text": "Out.", "goto": "Home"}},
    'outcome.next: This field is unknown. Did you mean "goto"?': {
        f"{ENTER} outcome": {"text": "In.", "next": "study"}
    },
    'options[0].goto: This field is unknown. Move it inside "outcome".': {
        f"{ENTER} outcome goto": GONE,
        f"{ENTER} goto": "study",
    },
    'outcome.once: This field is unknown. Move it out of "outcome"': {
        f"{ENTER} outcome once": True
    },
    'outcome: It must be an object, between { and }, with "text".': {f"{ENTER} outcome": "In."},
    "scenes[0].text: It must be text, between quotes, or a list": {"scenes 0 text": 7},
    "scenes[0].text[1]: It must be text": {"scenes 0 text": ["Hall.", 7]},
    'scenes[0].text.txt: This field is unknown. Did you mean "text"?': {
        "scenes 0 text": {"txt": "Hall."}
    },
    "scenes[0].text: At 26 words": {"scenes 0 text": "word " * 26},
    "scenes[0].text.text: At 26 words": {"scenes 0 text": {"text": "word " * 26}},
    "scenes[0].text[1]: At 26 words": {"scenes 0 text": ["Hall.", "word " * 26]},
    'text.when.not.all[0].note: There is no note "key". Add it under "notes"': {
        "scenes 0 text": {"text": "Hall.", "when": {"not": {"all": [{"note": "key"}]}}}
    },
    'when.places[0]: There is no place "hall"': {f"{LEAVE} when": {"places": ["hall"]}},
    'when.clue: There is no trait "pipe"': {"epilogue": {"text": "A.", "when": {"clue": "pipe"}}},
    'when.acts: It must be a list, even of one. Write ["one"].': {f"{LEAVE} when": {"acts": "one"}},
    "name: Use up to 16 lower-case letters": {"name": "My Game"},
    "such as 0.3 for 30%": {"encounters": {"chance": 30}},
}


@pytest.mark.parametrize("expected", MISTAKES)
def test_a_mistake_gets_its_field_and_a_remedy(expected):
    first, *others = problems_after(DOOR, MISTAKES[expected])
    assert expected in first
    assert all("never hold" in each for each in others)


@pytest.mark.parametrize(
    ("pack", "edits", "field"),
    [
        (DELVE, {"route links 0 from": "stair"}, "route.links[0].from"),
        (DELVE, {"scenes 1 who": "theif"}, "scenes[1].who"),
        (DELVE, {"characters 1 job": 7, "scenes 1 who": "thief"}, "characters[1].job"),
        (INQUIRY, {"scenes 0 text 0 when band nerve": "lo"}, "scenes[0].text[0].when.band.nerve"),
        (INQUIRY, {"meters 0 bands": "low"}, "meters[0].bands"),
    ],
)
def test_ids_within_lists_are_checked_and_a_broken_one_blames_nothing_else(pack, edits, field):
    assert [each.split(": ")[0] for each in problems_after(pack, edits)] == [field]


@pytest.mark.parametrize("depth", [5, 6, 7, 9, 30, 5000])
@pytest.mark.parametrize(("opening", "closing"), [('{"not": ', "}"), ('{"all": [', "]}")])
def test_a_condition_of_any_excess_depth_is_one_problem(tmp_path, depth, opening, closing):
    text = json.dumps(files_after(DOOR, {f"{LEAVE} when": "HERE"})["pack.json"])
    condition = opening * (depth - 1) + '{"from_day": 1}' + closing * (depth - 1)
    (tmp_path / "pack.json").write_text(text.replace('"HERE"', condition))
    problems = find_problems(read_folder(tmp_path))
    assert len(problems) == (depth > 5)
    for problem in problems:
        assert problem.field.startswith("scenes[0].options[1].when")
        assert problem.cause.endswith("Keep to 5.")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("bothWays", "both_ways"), ("famlies", "families"), ("fami", "families"), ("dya", "day")]
    + [(typed, None) for typed in ("at_mile", "dead", "d", "", "ways")],
)
def test_only_a_likely_misspelling_is_suggested(typed, meant):
    assert closest_name(typed, ["families", "both_ways", "day"]) == meant
