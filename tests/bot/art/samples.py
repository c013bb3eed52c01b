"""These are sample picture specs for the tests to draw. The coordinates are approximate."""

import io
import math
from itertools import accumulate, pairwise

from PIL import Image

from engine.story.picture_specs import (
    Die,
    Gauge,
    Passenger,
    Poster,
    RouteMap,
    Signpost,
    Strip,
    Trace,
    Waypoint,
)


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def route(*stops, progress=0.45, traveller="motorists", length="2,815 miles"):
    legs = [0, *accumulate(math.dist(a[2:], b[2:]) for a, b in pairwise(stops))]
    waypoints = (Waypoint(*s, leg / (legs[-1] or 1)) for s, leg in zip(stops, legs, strict=True))
    return RouteMap("A map", traveller, tuple(waypoints), progress, length)


INTERSTATE = route(
    ("San Francisco", "town", 37.8, -122.4),
    ("Sacramento", "landmark", 38.6, -121.5),
    ("Reno", "town", 39.5, -119.8),
    ("Winnemucca", "landmark", 41.0, -117.7),
    ("Elko", "landmark", 40.8, -115.8),
    ("Salt Lake City", "town", 40.8, -111.9),
    ("Continental Divide", "crossing", 41.7, -107.8),
    ("Cheyenne", "town", 41.1, -104.8),
    ("Kearney", "landmark", 40.7, -99.1),
    ("Omaha", "town", 41.3, -95.9),
    ("Des Moines", "town", 41.6, -93.6),
    ("Mississippi River", "crossing", 41.6, -90.4),
    ("Chicago", "town", 41.6, -87.6),
    ("Toledo", "town", 41.6, -83.6),
    ("Pittsburgh", "town", 40.5, -80.0),
    ("Breezewood", "crossing", 40.0, -78.2),
    ("Washington", "goal", 38.9, -77.0),
)
WALK = route(
    ("The car", "landmark", 41.345, -106.32),
    ("Libby Flats", "landmark", 41.338, -106.297),
    ("The creek", "crossing", 41.349, -106.27),
    ("Warming hut", "town", 41.352, -106.24),
    ("Switchbacks", "landmark", 41.335, -106.215),
    ("The gate", "goal", 41.322, -106.18),
    traveller="walkers",
    length="9 miles",
)
STRIP = Strip(
    alt="A van",
    traveller="motorists",
    sky="clear",
    light="day",
    land="desert",
    way="level",
    halted=False,
    progress=0.3,
    ahead=(Signpost("Salt Lake City", "town", "47 mi"), Signpost("Divide", "crossing", "212 mi")),
    die=Die(20, 17, passed=True),
)
TRACES = tuple(
    Trace(label, label == "Pants", 71 - 15 * n, points)
    for n, label in enumerate(("Health", "Sanity", "Van", "Pants", "Credibility"))
    for points in [tuple((d / 40, 0.9 - d * n / 260 + math.sin(d / 2 + n) / 12) for d in range(41))]
)
POSTER = Poster(
    alt="A summary",
    game="The Road to the Capitol",
    ending="The Bill Passes",
    won=True,
    score=1240,
    facts="151 days · 2,815 of 2,815 miles · Journalist",
    route=INTERSTATE,
    traces=TRACES,
)
GAUGES = tuple(
    Gauge(label, str(level), level / 100, change)
    for label, level, change in zip(
        ("Food", "Health", "Sanity", "Van", "Panic", "Credibility", "Cash", "Senate odds"),
        (40, 55, 12, 100, 35, 4, 80, 62),
        (-12, 0, -6, 0, 8, 1, -25, 3),
        strict=True,
    )
)
PARTY = tuple(Passenger(name, "well", has_knack=True) for name in ("Dot", "Gus", "Priya", "Rocco"))
