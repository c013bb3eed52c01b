"""Dealing the mystery, what narrows it down, and keeping its answer secret."""

from collections import Counter, defaultdict
from math import sqrt

import pytest

from engine.errors import PackError
from engine.rules.mechanics.mystery import chance_of_guilt
from engine.rules.model import events
from engine.rules.play import start
from engine.rules.view import view
from tests.engine.rules.adventures.small_packs import (
    LOST,
    WON,
    game_of,
    hub,
    ids,
    named,
    of_kind,
    offered,
    option,
    take,
)
from tests.games import choice
from tests.snapshots import snapshot

NAMES = ("ada", "bo", "cy")
ACCUSE = option("accuse", goto="accusation")
NAMED = [WON | {"when": {"accused": "culprit"}}, LOST]


def case_of(*options, party=False, notes=(), endings=NAMED, **fields):
    mystery = {"label": "Case", "title": "Who?", "text": "Who?", "deal": 2}
    mystery["traits"] = [named(name, sign=name) for name in ("ash", "tar", "ink", "mud")]
    mystery["right"] = {"text": "You name {accused}.", "finish": True}
    mystery |= {} if party else {"suspects": [named(name) for name in NAMES]}
    return game_of(
        hub(ACCUSE, *options),
        mystery=mystery | fields,
        endings=endings,
        notes=list(notes),
        characters=[named(name, job="cook") for name in NAMES if party],
    )


def runs_of(game, count=30):
    return [start(game, seed) for seed in range(count)]


def with_culprit(game, name):
    return next(state for state in runs_of(game) if state.solution.culprit.id == name)


def chances(state):
    seen = view(state)
    return {each.id: chance_of_guilt(seen, each) for each in seen.case.suspects}


def test_traits_the_culprit_and_the_liar_are_redrawn_and_no_two_suspects_are_alike():
    runs = runs_of(case_of(liars=["ada", "bo"]), 100)
    for state in runs:
        assert len({frozenset(each.traits) for each in state.case.suspects}) == 3
    assert len({state.case.suspects[0].traits for state in runs}) == 6
    answers = {(state.solution.culprit.id, state.solution.liar.id) for state in runs}
    assert answers == {(culprit, liar) for culprit in NAMES for liar in ("ada", "bo")}


def test_a_pack_that_names_the_culprit_as_the_liar_gets_that_or_is_refused():
    try:
        game = case_of(liars=["culprit"])
    except PackError:
        return
    assert all(state.solution.liar is state.solution.culprit for state in runs_of(game))


def test_each_suspect_testifies_once_and_only_the_liar_lies():
    for state in runs_of(case_of(option("ask", testimony="anyone"), liars=["anyone"])):
        heard = of_kind(take(state, "ask", "ask", "ask", "ask"), events.Testified)
        assert ids(each.witness for each in heard) == list(NAMES)
        lies = [e.witness for e in heard if e.trait.id not in state.solution.culprit.traits]
        assert lies == [state.solution.liar]


def test_a_note_that_proves_something_still_counts_after_it_is_gone():
    alibi = named("alibi", proves={"not": {"culprit": "ada"}})
    options = option("find", note="alibi"), option("drop", clear_note="alibi")
    state = with_culprit(case_of(*options, notes=[alibi]), "bo")
    take(state, "find", "drop")
    assert chances(state) == {"ada": 0, "bo": 0.5, "cy": 0.5}


def test_the_shown_chances_of_guilt_and_of_winning_match_how_often_they_come_true():
    options = option("ask", testimony="anyone"), option("look", clue=True)
    results = defaultdict(list)
    for state in runs_of(case_of(*options, liars=["anyone"]), 900):
        take(state, *[["ask"], ["ask", "ask"], ["look", "ask"]][state.seed % 3], "accuse")
        chance = choice(state, "ada").victory
        assert chance == pytest.approx(chances(state)["ada"])
        take(state, "ada")
        results[round(chance, 1)].append((chance, state.ending.won))
    assert len(results) > 5
    for alike in results.values():
        spread = sqrt(sum(chance * (1 - chance) for chance, _ in alike))
        assert abs(sum(won - chance for chance, won in alike)) <= 3.5 * spread + 1e-9


@pytest.mark.parametrize("party", [False, True])
@pytest.mark.parametrize("wrong", [{}, {"wrong": {"text": "No.", "ending": "Lost"}}])
def test_the_view_of_the_accusation_is_the_same_whoever_did_it(party, wrong):
    state, views = start(case_of(party=party, **wrong), 1), []
    for suspect in state.case.suspects:
        supposed = state.copy()
        supposed.solution = state.solution._replace(culprit=suspect)
        take(supposed, "accuse")
        views.append(snapshot(view(supposed)))
    assert views[0] == views[1] == views[2]


@pytest.mark.parametrize("tag", ["culprit", "liar"])
def test_asking_for_a_secret_witness_does_not_show_who_it_is_beforehand(tag):
    try:
        game = case_of(option("ask", testimony=tag), liars=["anyone"])
    except PackError:
        return
    witnesses = [choice(state, "ask").outcomes[0].witness for state in runs_of(game)]
    assert len({witness and witness.id for witness in witnesses}) == 1


def test_the_answer_is_shown_once_the_run_is_over():
    state = with_culprit(case_of(), "bo")
    take(state, "accuse")
    assert view(state).solution is None
    take(state, "ada")
    assert (state.ending.id, view(state).solution.culprit.id) == ("Lost", "bo")


def test_the_accusations_own_text_names_the_accused():
    state = start(case_of(), 1)
    take(state, "accuse")
    assert take(state, "bo")[0].text == ("You name Bo.",)


@pytest.mark.parametrize(("culprit", "left"), [("ada", [1, 0, 0]), ("bo", [0, 0.5, 0.5])])
def test_an_accused_character_leaves_the_party_and_the_crew_learns_if_it_was_right(culprit, left):
    game = case_of(party=True, right={"text": "Yes."}, wrong={"text": "No."})
    state = with_culprit(game, culprit)
    unmasked = of_kind(take(state, "accuse", "ada"), events.Unmasked)
    assert (ids(state.party.aboard), state.party.fates) == (["bo", "cy"], {"ada": "accused"})
    assert (bool(unmasked), list(chances(state).values())) == (culprit == "ada", left)
    assert not state.case.is_open


def test_an_innocent_who_leaves_is_cleared_and_cannot_be_accused():
    state = with_culprit(case_of(option("drop", remove="ada"), party=True), "bo")
    take(state, "drop", "accuse")
    assert (offered(state), chances(state)) == (["bo", "cy"], {"ada": 0, "bo": 0.5, "cy": 0.5})


def test_a_culprit_who_leaves_closes_the_case_and_ends_its_note():
    game = case_of(option("drop", remove="ada"), party=True, notes=[named("leak")], note="leak")
    state = with_culprit(game, "ada")
    assert "leak" in state.notes
    assert ids(each.rule for each in of_kind(take(state, "drop"), events.Lapsed)) == ["leak"]
    assert (state.case.is_open, state.notes) == (False, {})


def test_once_the_culprit_has_left_an_ending_that_needs_that_is_shown_as_certain():
    endings = [WON | {"when": {"gone": "culprit"}}, LOST]
    options = option("drop", remove="ada"), option("end", finish=True)
    shown = Counter()
    for state in runs_of(case_of(*options, party=True, endings=endings)):
        take(state, "drop")
        victory = choice(state, "end").victory
        take(state, "end")
        shown[victory, state.ending.won] += 1
    assert set(shown) == {(1, True), (0, False)}
