"""Faults that a pack can load with: what is out of reach, has no way out, or does nothing."""

import pytest

from engine.authoring.checks.checking import find_problems
from engine.pack.schema.endings import UNFINISHED
from engine.pack.source.folders import FolderContents
from engine.pack.source.parsing import parse_pack
from tests.adventures import CONVOY, DELVE, DOOR, INQUIRY
from tests.engine.authoring.edits import GONE, files_after, problems_after, scene
from tests.games import played

WAIT, HOME = "scenes 1 options 1 outcome", {"ending": "Home"}
KEY = [{"id": "key", "label": "Key"}]
CALENDAR = {"last_day": 3, "label": "Dawn", "ending": "Home"}
PIT = {"route places +": [{"id": "pit", "name": "Pit"}]}
SPARE_ENDING = [{"id": "Spare", "title": "Spare", "text": "Over."}]


def waiting(**outcome):
    return {WAIT: {"text": "You wait."} | outcome}


def then(*scenes):
    return waiting(goto=scenes[0]["id"]) | {"scenes +": list(scenes)}


def links(*pairs):
    return {"route links +": [{"from": start, "to": end} for start, end in pairs]}


def when(condition):
    return {"scenes 1 options 0 when": condition}


STRANDING = {
    "scenes[1].options[1].outcome: It leads nowhere, and there is no hub": (DOOR, waiting()),
    "scenes[2].options[0].outcome: It leads nowhere": (
        DOOR,
        then(scene("hub", {"sets_out": True}, HOME, hub=True)),
    ),
    "cards[0].options[0].outcome: It leads nowhere": (
        DOOR,
        waiting(follow_up={"card": "c", "after": 1}) | {"cards": [scene("c", {}, HOME, weight=0)]},
    ),
    "scenes[2].options[0].outcome: It leads nowhere, and time is up": (
        DOOR,
        waiting()
        | {"scenes +": [scene("dawn", {}, HOME)]}
        | {"calendar": {"last_day": 3, "label": "Dawn", "scene": "dawn"}},
    ),
    'scenes[2]: No ending can be reached from the hub "hub"': (
        DOOR,
        then(scene("hub", {"goto": "room"}, {}, hub=True), scene("room", {}, {})),
    ),
    'scenes[2]: The loop "a" → "b" → "a" has no way out, and nothing changes': (
        DOOR,
        then(scene("a", *[{"goto": "b"}] * 2), scene("b", *[{"goto": "a"}] * 2)),
    ),
    'scenes[2]: The loop "a" → "a" has no way out. Give': (
        DOOR,
        then(scene("a", {"goto": "a", "note": "key"}, {"goto": "a"})) | {"notes": KEY},
    ),
    'route.places[6]: "pit" is a dead end': (DELVE, PIT | links(("hall", "pit"))),
}
FINDINGS = STRANDING | {
    'scenes[2]: The scene "attic" cannot be reached': (
        DOOR,
        {"scenes +": [scene("attic", HOME, HOME)]},
    ),
    'endings[2]: The ending "Spare" cannot be reached': (DOOR, {"endings +": SPARE_ENDING}),
    'documents[0]: The document "d" cannot be reached': (
        DOOR,
        {"notes": KEY, "documents": [{"id": "d", "title": "D", "note": "key", "text": "Hi."}]},
    ),
    'cards[0]: The card "c" cannot be reached. Cards come as days pass': (
        DOOR,
        {"cards": [scene("c", HOME, HOME)], "encounters": {"chance": 1}},
    ),
    "cards[0]: No card is ever drawn": (INQUIRY, {"cards": [scene("c", {}, {})]}),
    'route.places[6]: The place "pit" cannot be reached': (DELVE, PIT | links(("pit", "hall"))),
    'route.places[6]: No goal or ending can be reached from the loop "pit" → "sump" → "pit"': (
        DELVE,
        {"route places +": [{"id": name, "name": name} for name in ("pit", "sump")]}
        | links(("hall", "pit"), ("pit", "sump"), ("sump", "pit")),
    ),
    "mystery: Nothing leads to its accusation": (
        CONVOY,
        {"route places 2 scene": GONE, "ambitions 2": GONE},
    ),
    "when: This condition can never hold. It contradicts": (
        DOOR,
        when({"from_day": 3, "not": {"any": [{"from_day": 2}, {"until_day": 0}]}}),
    ),
    'never hold. No outcome that can be reached gives the note "key"': (
        DOOR,
        when({"all": [{"note": "key"}]}) | {"notes": KEY},
    ),
    'never hold. No outcome that can be reached gives any "key"': (
        DOOR,
        when({"at_least": {"key": 1}}) | {"items": KEY},
    ),
    'never hold. "won" and "endings" hold only once': (DOOR, when({"won": True})),
    "notes[1].proves: It says nothing": (INQUIRY, {"notes 1 proves": {"note": "will"}}),
    "outcome.clue: This does nothing": (DOOR, waiting(clue=True, **HOME)),
    "outcome.odds: This does nothing": (DOOR, waiting(odds=0.1, **HOME)),
    "outcome.finish: This does nothing": (DOOR, waiting(finish=True)),
    "outcome.goto: This does nothing": (DOOR, waiting(goto="hall", **HOME)),
    "no_food.modifiers.wear: This does nothing": (DELVE, {"no_food modifiers wear": 2}),
    "route.regions[1].mile: A map does not": (CONVOY, {"route regions 1 mile": 5}),
    'scenes[0].text: "{culprit}" would mean nobody': (DOOR, {"scenes 0 text": "{culprit}!"}),
    'scenes[0].title: "{who}" would mean nobody': (DOOR, {"scenes 0 title": "{who}"}),
    'scenes[2].text[1]: "{them}" would mean nobody': (DELVE, {"scenes 2 text": ["A.", "{them}"]}),
    'options[1].outcome.hurt: "who" would mean': (
        DELVE,
        {"scenes 2 options 1 outcome hurt": "who"},
    ),
    "endings[0].title: This title takes no placeholder": (DELVE, {"endings 0 title": "{who}"}),
    'when.fate: There is no fate "acused". Did you mean "accused"?': (
        CONVOY,
        {"party epilogue 0 when fate": "acused"},
    ),
}
SOUND = {
    "a hub with a way back": then(
        scene("hub", {"goto": "room"}, HOME, hub=True), scene("room", {}, {"goto": "hub"})
    ),
    "a calendar to wait for": waiting() | {"calendar": CALENDAR},
    "a hub that runs out of time": then(scene("hub", {"delay": {"days": 1}}, {}, hub=True))
    | {"calendar": CALENDAR},
    "a card to wait for": waiting(follow_up={"card": "c", "after": 2})
    | {"cards": [scene("c", HOME, HOME, weight=0)]},
    "a loop that fills a meter": then(scene("a", *[{"goto": "a", "change": {"m": 1}}] * 2))
    | {"meters": [{"id": "m", "label": "M", "max": 3, "goal": "Key"}]},
}


@pytest.mark.parametrize("expected", FINDINGS)
def test_one_fault_is_one_problem(expected):
    [problem] = problems_after(*FINDINGS[expected])
    assert expected in problem


@pytest.mark.parametrize("fault", STRANDING)
def test_what_is_reported_as_stranding_a_run_does_strand_one(fault):
    pack = parse_pack(files_after(*STRANDING[fault]))
    assert any(played(seed, pack).ending is UNFINISHED for seed in range(100))


@pytest.mark.parametrize("name", SOUND)
def test_a_story_that_always_ends_is_not_reported(name):
    assert problems_after(DOOR, SOUND[name]) == []
    pack = parse_pack(files_after(DOOR, SOUND[name]))
    assert all(played(seed, pack).ending is not UNFINISHED for seed in range(30))


def test_a_loop_of_places_may_be_ended_by_a_card_of_one_of_them():
    places = [{"id": "pit", "name": "Pit", "cards": ["c"]}, {"id": "sump", "name": "Sump"}]
    card = scene("c", {"ending": "Out"}, {"ending": "Out"}, weight=0)
    loop = links(("hall", "pit"), ("pit", "sump"), ("sump", "pit"))
    assert problems_after(DELVE, loop | {"route places +": places, "cards": [card]}) == []


def test_a_hub_that_never_sets_out_is_named_as_what_blocks_the_map():
    problems = problems_after(DELVE, {"scenes 0 options 0 outcome sets_out": GONE})
    [hall] = (each for each in problems if each.startswith("route.places[1]:"))
    assert '"stairs" never lets the crew travel on' in hall


def test_a_key_that_lies_behind_its_own_door_opens_nothing():
    edits = {"route links 3 when": {"note": "key"}, "route links 2 when": {"note": "key"}}
    assert any('place "well" cannot' in each for each in problems_after(DELVE, edits))


def test_a_journey_is_checked_against_the_content():
    wear = {"base": 1, "fatigue_k": 0, "comfort_miles": 1}
    files = DELVE.files() | {"journey/standard.json": {"wear": wear}}
    [problem] = find_problems(FolderContents(documents=files))
    assert problem[:2] == ("journey/standard.json", "wear")
