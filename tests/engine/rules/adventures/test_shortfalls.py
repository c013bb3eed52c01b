"""A loss that the crew is too poor to bear falls on another meter."""

import pytest

from engine.rules.view import view
from tests.engine.rules.adventures.small_packs import hub, meter, named, option, run_of, take
from tests.games import choice


def fined(coins, health=10):
    meters = [named("coins", start=coins, shortfall={"health": -2}), meter(start=health)]
    return run_of(hub(option("fine", change={"coins": -3})), meters=meters)


@pytest.mark.parametrize(
    ("coins", "left", "health"), [(5, 2, 10), (3, 0, 10), (1, 0, 6), (0, 0, 4)]
)
def test_each_missing_unit_is_paid_for_as_the_option_said(coins, left, health):
    state = fined(coins)
    shown = dict(choice(state, "fine").outcomes[0].changes)
    take(state, "fine")
    assert view(state).levels == {"coins": left, "health": health}
    assert shown.get("health", 0) == health - 10


def test_a_shortfall_that_would_end_the_run_is_marked_as_fatal():
    assert (choice(fined(0, health=6), "fine").risk, choice(fined(1, health=6), "fine").risk) == (
        1,
        0,
    )
