"""Each field of a condition, tested by whether an option that has it is offered."""

import pytest

from engine.errors import PackError
from engine.pack.diagnostics.introspection import attributes_of
from engine.pack.game import Game, Settings
from engine.pack.schema.conditions import MAX_CONDITION_DEPTH, Condition
from engine.pack.source.parsing import parse_pack
from engine.rules.mechanics.plot import epilogue
from engine.rules.play import start
from engine.rules.view import view
from tests.engine.rules.adventures.small_packs import (
    LOST,
    WON,
    game_of,
    hub,
    link,
    meter,
    named,
    offered,
    option,
    place,
    scene,
    take,
)

YES, NO = {"note": "key"}, {"note": "map"}

HOLDS_AND_FAILS = {
    "all": ([YES, YES], [YES, NO]),
    "any": ([NO, YES], [NO, NO]),
    "not": (NO, YES),
    "note": ("key", "map"),
    "no_note": ("map", "key"),
    "at_least": ({"health": 9}, {"health": 10}),
    "at_most": ({"health": 9}, {"health": 8}),
    "band": ({"health": "fine"}, {"health": "low"}),
    "families": (["easy", "hard"], ["hard"]),
    "personas": (["poet"], ["smith"]),
    "situations": (["poor"], ["rich"]),
    "acts": (["two"], ["one"]),
    "from_day": (3, 4),
    "until_day": (3, 2),
    "seasons": (["spring"], ["autumn"]),
    "weather": (["fair"], ["rain"]),
    "regions": (["hills"], ["coast"]),
    "places": (["inn"], ["gate", "far"]),
    "visited": ("gate", "far"),
    "links": (["lane"], ["track"]),
    "from_mile": (3, 4),
    "until_mile": (3, 2),
    "at_refuge": (False, True),
    "aboard": ("cook", "cy"),
    "hurt": ("who", "bo"),
    "gone": ("anyone", "ada"),
    "fate": ("aboard", "lost"),
    "party": (2, 3),
    "culprit": ("vera", "otto"),
    "liar": ("otto", "vera"),
    "accused": ("liar", "culprit"),
    "clue": ("ash", "tar"),
    "clues": (1, 2),
}
AT_THE_ENDING = {"endings": (["Won"], ["Lost"]), "won": (True, False)}


def files_with(holds, fails):
    """Return a pack in which the crew does a little of everything on its way to an inn."""
    suspects = [named("vera", traits=["ash"]), named("otto", traits=["tar"])]
    mystery = {"label": "Case", "title": "Who?", "text": "Who?", "right": {"text": "Named."}}
    mystery |= {"traits": [named(name, sign=name) for name in ("ash", "tar")]}
    go = option("go", note="key", clue=True, hurt="ada", remove="cy", goto="accusation")
    pack = {
        "name": "small",
        "title": "Small",
        "endings": [WON, LOST],
        "scenes": [
            scene("gate", go, option("no")),
            hub(option("holds", when=holds), option("fails", when=fails), who="ada"),
        ],
        "epilogue": [{"text": "Holds.", "when": holds}, {"text": "Fails.", "when": fails}],
        "meters": [meter(daily=-0.5)],
        "notes": [named("key"), named("map")],
        "acts": [named("one"), named("two")],
        "personas": [named(name, perk="None", text="Hi.") for name in ("poet", "smith")],
        "situations": [named("poor", text="Poor."), named("rich", text="Rich.", weight=0)],
        "seasons": [named("spring", days=9), named("autumn", days=9)],
        "weather": [named("fair"), named("rain")],
        "characters": [named("ada", job="guide"), named("bo", job="cook"), named("cy", job="spy")],
        "mystery": mystery | {"suspects": suspects, "liars": ["otto"]},
        "route": {
            "regions": [named("hills", weather={"fair": 1}), named("coast")],
            "places": [place("gate", scene="gate"), place("inn", scene="hub", act="two")],
            "links": [link("gate", "inn", 3, id="lane"), link("inn", "far", id="track")],
        },
    }
    pack["route"]["places"].append(place("far"))
    return {"pack.json": pack, "journey/easy.json": {}, "journey/hard.json": {}}


def at_the_inn(key, holds, fails):
    game = Game(parse_pack(files_with({key: holds}, {key: fails})), Settings("easy"))
    runs = (start(game, seed) for seed in range(40))
    state = next(r for r in runs if (r.solution.culprit.id, r.season.id) == ("vera", "spring"))
    take(state, "poet", "go", "otto")
    return state


def test_every_field_has_a_case_here():
    assert {*HOLDS_AND_FAILS, *AT_THE_ENDING} == set(attributes_of(Condition))


@pytest.mark.parametrize("key", HOLDS_AND_FAILS)
def test_an_option_is_offered_only_while_its_condition_holds(key):
    assert offered(at_the_inn(key, *HOLDS_AND_FAILS[key])) == ["holds", "wait", "win"]


@pytest.mark.parametrize("key", AT_THE_ENDING)
def test_a_condition_on_the_ending_never_holds_before_it(key):
    state = at_the_inn(key, *AT_THE_ENDING[key])
    assert offered(state) == ["wait", "win"]
    take(state, "win")
    assert epilogue(view(state)) == ("Holds.",)


def test_every_field_that_is_set_must_hold_even_if_it_is_zero():
    both, zero = {"from_day": 0, "until_day": 0}, {"from_day": 1, "until_day": 0}
    state = start(game_of(hub(option("both", when=both), option("zero", when=zero))), 1)
    assert offered(state) == ["both", "wait", "win"]
    take(state, "wait")
    assert offered(state) == ["wait", "win"]


def test_conditions_nest_up_to_the_stated_depth():
    when = {"from_day": 0}
    for _ in range(MAX_CONDITION_DEPTH - 1):
        when = {"all": [when]}
    assert "deep" in offered(start(game_of(hub(option("deep", when=when))), 1))
    with pytest.raises(PackError, match="nested 6 deep"):
        game_of(hub(option("deep", when={"not": when})))
