"""The advice on a check with a certain result names the nearest target that mends it."""

import re

import pytest

from tests.adventures import DOOR
from tests.engine.authoring.edits import problems_after


def problems(mode, target, bonus=5, penalty=-3):
    items = [
        {"id": name, "label": name, "start": 1, "modifiers": {"dice": {"all": amount}}}
        for name, amount in (("lamp", bonus), ("anvil", penalty))
    ]
    edits = {"dice": {"mode": mode}, "items": items, "scenes 1 options 0 check": {"target": target}}
    return problems_after(DOOR, edits)


@pytest.mark.parametrize("mode", ["over", "under"])
@pytest.mark.parametrize("target", [-10, 40])
def test_the_suggested_target_is_the_nearest_that_passes(mode, target):
    [problem] = problems(mode, target)
    assert ("+5" if "automatic" in problem else "-3") in problem
    suggested = int(re.search(r"target to (-?\d+)", problem)[1])
    assert not problems(mode, suggested)
    assert problems(mode, suggested + (1 if target > suggested else -1))


def test_no_target_is_suggested_if_none_would_do():
    found = problems("over", 10, bonus=12, penalty=-12)
    assert found
    assert all("No target suits" in problem for problem in found)
