"""A finding gives the first of its notes that is true of the run's culprit."""

from engine.rules.mechanics.mystery import chance_of_guilt
from engine.rules.model import events
from engine.rules.view import view
from tests.engine.rules.adventures.small_packs import HOPELESS, named, of_kind, option, take
from tests.engine.rules.adventures.test_mystery import case_of, runs_of

NOTES = [
    named("guilty", proves={"culprit": "ada"}),
    named("not_bo", proves={"not": {"culprit": "bo"}}),
    named("not_ada", proves={"not": {"culprit": "ada"}}),
]


def searches(*finding, **fields):
    return runs_of(case_of(option("search", finding=list(finding), **fields), notes=NOTES))


def found(state):
    return [event.note.id for event in of_kind(take(state, "search"), events.Proved)]


def test_only_the_first_true_note_is_given():
    expected = {"ada": "guilty", "bo": "not_ada", "cy": "not_bo"}
    runs = searches("guilty", "not_bo", "not_ada")
    assert {state.solution.culprit.id for state in runs} == set(expected)
    for state in runs:
        assert found(state) == list(state.notes) == [expected[state.solution.culprit.id]]


def test_nothing_is_given_if_no_note_is_true():
    for state in searches("guilty"):
        assert bool(found(state)) == bool(state.notes) == (state.solution.culprit.id == "ada")


def test_a_failed_check_finds_nothing():
    for state in searches("guilty", "not_ada", check=HOPELESS, failure={}):
        assert not found(state)
        assert not state.notes


def test_what_is_found_changes_the_chance_of_guilt():
    for state in searches("guilty", "not_ada"):
        found(state)
        ada = state.case.suspects[0]
        assert chance_of_guilt(view(state), ada) == (state.solution.culprit is ada)


def test_a_found_note_applies_its_modifiers_at_once():
    note = named("sharp", proves={"culprit": "ada"}, modifiers={"dice": {"all": 5}})
    guess = option("guess", check={"target": 11}, failure={})
    game = case_of(option("search", finding=["sharp"]), guess, notes=[note])
    state = next(each for each in runs_of(game) if each.solution.culprit.id == "ada")
    found(state)
    [guess] = (each for each in view(state).prompt.choices if each.id == "guess")
    assert guess.attempt.bonus == 5
