import math
from dataclasses import replace
from itertools import combinations

import pytest

from bot.art import draw_map
from bot.art.colours import ORANGE, WHITE
from bot.art.maps.labels import place_labels
from bot.art.maps.layout import MapLayout, interpolate
from tests.bot.art.samples import INTERSTATE, WALK, opened, route

AWKWARD = {
    "north to south": route(("A", "town", 45, -100), ("B", "goal", 40, -100)),
    "one point": route(*[(f"Here {n}", "town", 45, -100) for n in range(30)]),
    "date line": route(("A", "town", 60, 179), ("B", "goal", 61, -179)),
    "pole to pole": route(("A", "town", 90, 0), ("B", "goal", -90, 0)),
    "half the equator": route(("A", "town", 0, 0), ("B", "goal", 0, 180)),
    "endless names": route(*[("W" * 999, "town", 40 + n % 3, n - 100) for n in range(40)]),
}
ROUTES = {"interstate": INTERSTATE, "walk": WALK, **AWKWARD}


@pytest.mark.parametrize("name", ROUTES)
def test_any_route_lies_within_a_short_map(name):
    width, height = opened(draw_map(ROUTES[name])).size
    assert width == 800
    assert height <= 440
    assert all(40 < x < 760 and 40 < y < height - 40 for x, y in MapLayout.of(ROUTES[name]).points)


@pytest.mark.parametrize("name", ROUTES)
def test_both_ends_are_named_and_no_names_overlap(name):
    chart = MapLayout.of(ROUTES[name])
    labels = place_labels(chart, [])
    assert [label.stop for label in labels[:2]] == [chart.points[0], chart.points[-1]]
    for a, b in combinations((label.box for label in labels), 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_crossings_are_named_before_towns():
    names = {label.text.words for label in place_labels(MapLayout.of(INTERSTATE), [])}
    assert {stop.name for stop in INTERSTATE.waypoints if stop.kind == "crossing"} <= names


def test_the_scale_is_true_and_north_is_up():
    chart = MapLayout.of(route(("A", "town", 60, 10), ("B", "town", 61, 10), ("C", "goal", 61, 11)))
    south, north, east = chart.points
    mile = chart.projection.pixels_a_mile
    assert math.dist(south, north) / mile == pytest.approx(69.1, rel=0.01)
    assert math.dist(north, east) / mile == pytest.approx(33.5, rel=0.01)
    assert north[1] < south[1]
    assert north[0] < east[0]


def test_the_date_line_is_crossed_the_short_way():
    (west, _), (east, _) = MapLayout.of(AWKWARD["date line"]).points
    assert west < east


def test_the_road_is_coloured_as_far_as_the_traveller():
    straight = route(("A", "town", 0, 0), ("B", "goal", 0, 1), progress=0.25)
    chart, picture = MapLayout.of(straight), opened(draw_map(straight))
    assert chart.driven(0.25)[-1] == pytest.approx(interpolate(*chart.points, 0.25))
    for along, colour in ((0.2, ORANGE), (0.3, WHITE)):
        assert picture.getpixel(tuple(map(round, interpolate(*chart.points, along)))) == colour


@pytest.mark.parametrize(
    ("waypoints", "cause"),
    [
        (WALK.waypoints[:1], "two waypoints or more"),
        ((replace(WALK.waypoints[0], latitude=math.nan),) * 2, "'The car' is not on the globe"),
    ],
)
def test_an_impossible_route_is_refused_by_name(waypoints, cause):
    with pytest.raises(ValueError, match=cause):
        draw_map(replace(WALK, waypoints=waypoints))
