"""In format 2 a vote never has one option: it is skipped, or it gains a last stand."""

import pytest

from engine.errors import PackError
from tests.engine.rules.adventures.small_packs import (
    EVEN,
    START,
    SURE,
    calendar,
    finale,
    hub,
    meter,
    named,
    offered,
    option,
    road,
    run_of,
    scene,
    take,
)

HIDDEN = option("hidden", when={"from_day": 999})
RALLY = option("rally", check=SURE, change={"health": 9}, failure={"ending": "Lost"}, once=True)


def failing(**fields):
    """Return a run that is warned, on day 5 of 30, that its health is running out."""
    state = run_of(START, finale(), route=road(30), meters=[meter(daily=-1)], **fields)
    take(state, "go")
    return state


def test_a_scene_with_one_safe_option_is_played_without_a_vote():
    door = scene("door", option("enter", goto="finale"), HIDDEN)
    state = run_of(hub(option("knock", goto="door")), door, finale())
    take(state, "knock")
    assert state.prompt.subject == "finale"


def test_a_lone_gamble_is_put_to_a_vote_against_giving_up():
    pit = scene("pit", option("leap", check=EVEN, failure={"ending": "Lost"}), HIDDEN)
    state = run_of(hub(option("on", goto="pit")), pit)
    take(state, "on")
    assert (offered(state), state.prompt.default) == (["leap", "GaveUp"], "leap")
    take(state, "GaveUp")
    assert (state.ending.id, state.ending.won) == ("GaveUp", False)


def test_a_warning_offers_the_packs_last_stand_for_as_long_as_it_can_be_made():
    state = failing(last_stand=RALLY)
    assert (state.day, offered(state)) == (5, ["drive", "rally"])
    take(state, "rally")
    assert (state.day, offered(state)) == (14, ["drive", "GaveUp"])
    take(state, "drive")
    assert (state.day, state.ending.id) == (19, "Lost")


def test_format_1_keeps_its_vote_with_one_option():
    assert offered(failing(format=1)) == ["drive"]


@pytest.mark.parametrize("name", ["drive", "go", "GaveUp"])
def test_a_last_stand_cannot_take_the_id_of_an_option_that_it_may_join(name):
    with pytest.raises(PackError, match="an id of its own"):
        failing(last_stand=RALLY | named(name))


def test_a_last_stand_that_leads_nowhere_does_not_leave_the_story_unfinished():
    pit = scene("pit", option("leap", check=EVEN, ending="Won", failure={"ending": "Lost"}), HIDDEN)
    state = run_of(pit, last_stand=RALLY, meters=[meter()])
    while state.prompt:
        take(state, state.prompt.default)
    assert state.ending.id in ("Won", "Lost")


def test_the_calendar_asks_no_vote_of_a_crew_that_can_do_nothing_until_its_last_day():
    state = run_of(START, finale(), route=road(10), calendar=calendar(12))
    take(state, "go")
    assert state.prompt.subject == "finale"

    late = run_of(START, finale(), route=road(20), calendar=calendar(12))
    take(late, "go")
    assert (late.day, [clock.days for clock in late.prompt.clocks]) == (11, [1])
    assert late.prompt.text


def test_the_calendar_warns_at_once_if_there_is_a_last_stand_to_make():
    fields = {"route": road(20), "calendar": calendar(12), "meters": [meter()]}
    state = run_of(START, finale(), last_stand=RALLY, **fields)
    take(state, "go")
    assert (state.day, offered(state)) == (7, ["drive", "rally"])
