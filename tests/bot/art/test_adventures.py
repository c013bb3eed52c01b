"""The pictures of packs that have a map, or that leave out the road."""

from dataclasses import replace

import pytest

from bot.art import draw_map, draw_poster, draw_strip
from bot.art.colours import ORANGE, WHITE
from bot.art.maps.labels import place_labels
from bot.art.maps.layout import MapLayout, interpolate
from bot.art.maps.route import FAINT
from engine.pack.game import Game
from engine.rules.play import start
from engine.rules.view import view
from engine.story.narrator import Narrator
from engine.story.sections.picture_builder import map_of, poster
from tests.adventures import CONVOY, DELVE, DOOR, INQUIRY
from tests.bot.art.samples import opened
from tests.bot.chat.adventures.playing import field_of, variant
from tests.games import WHITEOUT, choose, played


def after(pack, *choices):
    state = start(Game(pack), 1)
    for name in choices:
        choose(state, name)
    return view(state)


def strip(seen):
    return Narrator(seen.game, 1).tell(seen, []).strip


def signs(seen):
    return [(sign.name, sign.faint) for sign in strip(seen).ahead]


def names(stops):
    return [stop.name for stop in stops]


def charted_cellars():
    route = field_of(DELVE, "route")
    for number, place in enumerate(route["places"]):
        place["at"] = [50 + number % 2 / 100, number / 100]
    return variant(DELVE, route=route)


def test_the_signs_name_the_ways_out_of_a_fork_and_then_the_way_not_taken():
    assert signs(after(CONVOY)) == [("Windy Pass", False), ("Millford", False)]
    on_the_way = after(CONVOY, "high")
    assert signs(on_the_way) == [("Windy Pass", False), ("Four Ways", False), ("Millford", True)]
    faint = strip(on_the_way)
    bold = replace(faint, ahead=tuple(replace(sign, faint=False) for sign in faint.ahead))
    assert draw_strip(faint) != draw_strip(bold)


def test_a_sign_counts_the_ways_that_do_not_fit_and_a_pack_without_miles_shows_none():
    route = field_of(DELVE, "route")
    route["links"] += [{"from": "hall", "to": name} for name in ("crypt", "vault")]
    shown = strip(after(variant(DELVE, route=route), "descend"))
    assert [(sign.name, sign.distance) for sign in shown.ahead] == [
        ("The Stairs", "1 step"),
        ("The Storeroom", "1 step"),
        ("3 more ways", ""),
    ]
    assert (shown.land, shown.has_goal) == (None, False)
    assert opened(draw_strip(replace(shown, gauges=(), party=()))).size == (800, 180)


@pytest.mark.parametrize(
    ("way", "taken", "other"),
    [("high", "Windy Pass", "Millford"), ("low", "Millford", "Windy Pass")],
)
def test_the_map_follows_the_way_taken_and_shows_the_other_faintly(way, taken, other):
    route = map_of(after(CONVOY, way))
    assert names(route.waypoints)[:3] == ["The Farm", taken, "Four Ways"]
    assert names(route.side_stops) == [other, "Fairview"]
    chart, picture = MapLayout.of(route), opened(draw_map(route))
    assert {label.text.words for label in place_labels(chart, []) if label.faint} == {
        other,
        "Fairview",
    }

    def colours(ends):
        points = (interpolate(*ends, step / 100) for step in range(10, 90))
        return {picture.getpixel((round(x), round(y))) for x, y in points}

    assert ORANGE in colours(chart.points[:2])
    assert WHITE in colours(chart.points[-2:])
    assert FAINT in colours(chart.side_ways[0]) - {ORANGE, WHITE}


def test_a_map_keeps_a_closed_way_secret_and_names_each_place_once():
    assert map_of(after(DELVE)) is None
    assert "The Vault" not in names(map_of(after(charted_cellars())).side_stops)
    route = map_of(after(charted_cellars(), "descend", "well", "fish"))
    assert "The Vault" in names(route.side_stops)
    assert names(route.waypoints).count("The Hall") == 2
    labelled = [label.text.words for label in place_labels(MapLayout.of(route), [])]
    assert labelled.count("The Hall") == labelled.count("The Stairs") == 1


@pytest.mark.parametrize("pack", [DOOR, INQUIRY, DELVE, charted_cellars(), CONVOY])
def test_a_poster_has_only_the_parts_that_its_pack_has(pack):
    ended = view(played(1, pack))
    spec = poster(ended, "", [])
    assert (spec.score is None) == ("score" not in spec.alt) == (pack is DOOR)
    assert spec.outdoors == (pack is CONVOY)
    assert bool(spec.traces) == (pack is not DOOR)
    assert 450 <= opened(draw_poster(spec, ["Ana"])).height <= 830
    assert (strip(ended) is None) == (pack in (DOOR, INQUIRY))


@pytest.mark.parametrize(("season", "land"), [("summer", "woods"), ("winter", "snowy_woods")])
def test_the_land_lies_under_snow_in_winter(season, land):
    route = field_of(CONVOY, "route")
    route["regions"][0]["look"] = "woods"
    pack = variant(CONVOY, route=route, seasons=[{"id": season, "label": "Now", "days": 90}])
    assert strip(after(pack)).land == land


def test_the_poster_of_a_format_1_pack_shows_the_land_where_the_run_ended():
    ended = view(played(1, WHITEOUT))
    assert poster(ended, "", []).land == ended.region.look
