import io

import pytest
from PIL import Image

from bot.art import draw_chances
from bot.art.colours import BLUE, ORANGE, PURPLE
from engine.debrief.findings import Debrief, Decision, TurningPoint


@pytest.mark.parametrize(
    ("kind", "expected"), [("decision", ORANGE), ("luck", BLUE), ("stretch", PURPLE)]
)
@pytest.mark.parametrize(("turns", "chance"), [(1, 0), (50, 1)])
def test_a_turning_point_is_marked_even_at_the_edge_of_the_plot(kind, expected, turns, chance):
    def pixel_count(*points):
        decisions = tuple(Decision(n + 1, n, "a", chance, {}, None) for n in range(turns))
        png = draw_chances(Debrief(False, turns, decisions, points, False, ""), "day")
        colours = Image.open(io.BytesIO(png)).getcolors(1 << 16)
        return sum(count for count, colour in colours if colour == expected)

    assert pixel_count(TurningPoint(turns, turns, kind, -20, 1, None, "")) > pixel_count() + 800
