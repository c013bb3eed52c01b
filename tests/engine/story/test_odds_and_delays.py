"""These tests cover the wording of unusual rolls, of being late, and of queued delays."""

import pytest

from tests.engine.rules.adventures.small_packs import (
    HOPELESS,
    START,
    SURE,
    calendar,
    finale,
    game_of,
    hub,
    link,
    meter,
    named,
    option,
    place,
    scene,
)
from tests.engine.story.telling import Telling

LIKELY = {"target": 7}
LOSES = {"ending": "Lost"}
FALL = {"characters": [named("kit", job="thief")], "party": {"fall": {}}}


@pytest.mark.parametrize("fields", [{}, FALL])
@pytest.mark.parametrize("failure", [{}, LOSES, {"ending": "Won"}])
def test_a_success_that_loses_the_run_is_said_to_be_the_success(failure, fields):
    game = game_of(hub(option("try", check=LIKELY, failure=failure, **LOSES)), **fields)
    entry = Telling(game).page.question.options["try"]
    assert "70% to succeed, but ☠" in entry.text
    assert entry.deadly


@pytest.mark.parametrize("check", [LIKELY, SURE, HOPELESS])
@pytest.mark.parametrize("effect", [{}, LOSES, {"ending": "Won"}])
def test_a_die_that_will_be_rolled_is_shown_beforehand(check, effect):
    run = Telling(game_of(hub(option("try", check=check, failure=effect, **effect))))
    assert "🎲" in run.page.question.options["try"].text
    assert run.choose("try").recap.roll


def on_a_road(length, **fields):
    places = [place("start", scene="start"), place("end", scene="finale", goal=True)]
    route = {"places": places, "links": [link("start", "end", length)]}
    return Telling(game_of(START, finale(), route=route, **fields))


def test_a_crew_that_is_late_on_fixed_links_is_told_by_how_much():
    page = on_a_road(9, calendar=calendar(7)).page
    assert "⚠ Too late: 9 days to go, with only 7 left" in page.warnings


@pytest.mark.parametrize("daily", [0, -10])
def test_a_crew_is_said_to_be_on_time_only_if_it_should_live_to_arrive(daily):
    page = on_a_road(4, calendar=calendar(5), meters=[meter(daily=daily)]).page
    assert ("should be on time" in " ".join(page.warnings)) == (not daily)


def test_a_delay_that_has_yet_to_pass_is_put_down_to_an_earlier_choice():
    card = scene("card", option("hide", delay={"days": 1}), option("stay"))
    game = game_of(hub(option("dig", delay={"days": 3})), cards=[card], encounters={"chance": 1})
    page = Telling(game).choose("dig")
    assert page.standing_notes == ("An earlier choice will still take 2 days",)
    assert page.question.options["hide"].text.endswith("on top of 2 days from an earlier choice")
