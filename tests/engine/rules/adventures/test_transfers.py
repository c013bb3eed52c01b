"""Moving all or a share of one stock into another."""

import pytest

from engine.rules.view import view
from tests.engine.rules.adventures.small_packs import hub, meter, named, option, run_of, take
from tests.games import choice


def banking(share=1, gold=None, capacity=None, **fields):
    bank = option("bank", transfer={"from": "loot", "to": "gold", "share": share}, **fields)
    meters = [named("loot", start=7, weight=1), named("gold", **gold or {})]
    return run_of(hub(bank), meters=meters, capacity=capacity)


@pytest.mark.parametrize(
    ("fields", "loot", "gold"),
    [
        ({}, 0, 7),
        ({"share": 0.5}, 4, 3),
        ({"share": 0}, 7, 0),
        ({"gold": {"max": 5}}, 2, 5),
        ({"gold": {"weight": 1}, "capacity": 7}, 0, 7),
        ({"cost": {"loot": 2}}, 0, 5),
        ({"change": {"loot": 3}}, 0, 10),
    ],
)
def test_a_transfer_moves_what_it_showed_and_leaves_what_does_not_fit(fields, loot, gold):
    state = banking(**fields)
    assert dict(choice(state, "bank").outcomes[0].changes).get("gold", 0) == gold
    take(state, "bank")
    assert view(state).levels == {"loot": loot, "gold": gold}


def test_what_stays_behind_still_takes_up_cargo_space():
    state = banking(gold={"weight": 2}, capacity=10)
    assert choice(state, "bank").outcomes[0].no_room_for == ("gold",)
    take(state, "bank")
    assert view(state).levels == {"loot": 4, "gold": 3}


def test_a_transfer_that_empties_a_fatal_meter_shows_its_risk():
    give = option("give", transfer={"from": "health", "to": "gold"})
    state = run_of(hub(give), meters=[meter(), named("gold")])
    assert choice(state, "give").risk == 1
