from collections import Counter

import pytest

from engine.errors import PackError
from engine.pack.game import Game
from engine.rules.intents import Intent
from engine.rules.model.events import Clued
from engine.rules.play import advance, apply, start
from engine.rules.view import view
from tests.games import CAPITOL, choice, choose, edited, files, on_the_road, option, put
from tests.snapshots import snapshot

MYSTERY = files()["mystery.json"]["mystery"]


def with_the_leak(documents):
    """Every day offers a clue, and the reckoning comes after about ten."""
    for name in [name for name in documents if name.startswith("cards/")]:
        del documents[name]
    options = [option("snoop", outcome={"clue": True}), option("wait")]
    documents["cards/one.json"] = {
        "cards": [{"id": "card", "title": "A Card", "text": "Choose.", "options": options}]
    }
    documents["pack.json"]["encounters"].update(chance=1, cooldown=0, no_repeat=0, crowded_at=0)
    documents["mystery.json"]["mystery"] = MYSTERY | {"mile": 180}


def at_the_reckoning(seed, clues):
    state = on_the_road(with_the_leak, seed=seed)
    advance(state)
    while state.prompt.kind != "accusation":
        choose(state, "snoop" if len(state.case.clues) < clues else "wait")
    return state


def test_the_culprit_and_the_situation_are_redrawn_for_each_run():
    runs = [start(Game(CAPITOL), seed) for seed in range(400)]
    for drawn in (
        Counter(r.solution.culprit.id for r in runs),
        Counter(r.situation.id for r in runs),
    ):
        assert len(drawn) == 4
        assert min(drawn.values()) > 70


@pytest.mark.parametrize(("clues", "fitting"), [(0, 4), (1, 2), (2, 1)])
def test_each_clue_narrows_the_suspects_and_never_clears_the_culprit(clues, fitting):
    for seed in range(4):
        state = at_the_reckoning(seed, clues)
        chances = {each.id: each.outcomes[0].chance for each in state.prompt.choices}
        assert chances[state.solution.culprit.id] == 1 / fitting
        assert sum(chances.values()) == 1


def test_naming_the_culprit_pays_and_naming_another_costs():
    state = at_the_reckoning(1, clues=0)
    innocent = next(
        each.id for each in state.prompt.choices if each.id != state.solution.culprit.id
    )
    right, wrong = state.copy(), state.copy()
    apply(right, Intent("choose", state.solution.culprit.id))
    apply(wrong, Intent("choose", innocent))
    assert (right.stock["credibility"], list(right.notes)) == (3, [])
    assert (wrong.stock["credibility"], list(wrong.notes)) == (0, ["leaking"])


def test_a_clue_is_neither_offered_nor_given_once_there_are_no_more():
    state = on_the_road(with_the_leak)
    advance(state)
    events = [event for _ in range(5) for event in choose(state, "snoop")]
    assert {e.trait.id for e in events if isinstance(e, Clued)} == set(
        state.solution.culprit.traits
    )
    assert len(state.case.clues) == 3
    assert not choice(state, "snoop").outcomes[0].clue


def test_the_view_keeps_the_culprit_secret():
    views = {}
    for seed in range(12):
        state = at_the_reckoning(seed, clues=0)
        views[state.solution.culprit.id] = (
            view(state).solution,
            repr(snapshot(state.prompt.choices)),
        )
    assert len(views) > 1
    assert len(set(views.values())) == 1


def test_suspects_that_no_clue_could_tell_apart_are_refused():
    twin = put("mystery.json mystery suspects gus traits", MYSTERY["suspects"][0]["traits"])
    with pytest.raises(PackError, match="same traits"):
        edited(twin)
