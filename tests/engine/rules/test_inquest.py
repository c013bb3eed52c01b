"""The bundled investigation, and the pack fields that make an accusation ask for proof."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

import pytest

from engine.lab.trials import play_steps, play_trial
from engine.pack.game import Game
from engine.pack.loading import load_installed
from engine.players.policies import policy_named
from engine.rules.mechanics.mystery import solution_chances
from engine.rules.model.state import State
from engine.rules.play import start
from engine.rules.view import view
from engine.story.narrator import Narrator
from engine.story.page import Page
from tests.games import choose

GAME = Game(load_installed()["inquest"])
PEOPLE = ("widow", "pym", "orme")
DEALS = list(product((*PEOPLE, "accident"), PEOPLE))
SEEDS = range(150)


def deal_of(state: State) -> tuple[str, str]:
    return state.solution.culprit.id, state.solution.liar.id


def runs_of(culprit: str, liar: str | None = None) -> Iterator[State]:
    """Yield a new run for each seed that has this deal."""
    for seed in SEEDS:
        state = start(GAME, seed)
        if deal_of(state)[0] == culprit and liar in (None, deal_of(state)[1]):
            yield state


def offered(state: State) -> list[str]:
    return [each.id for each in state.prompt.choices]


def go(state: State, *names: str) -> None:
    """Take each of these options in turn, and pass the time harmlessly until it is offered."""
    for name in names:
        while name not in offered(state):
            idle = [each for each in ("advance", "suspects", "bridge") if each in offered(state)]
            choose(state, idle[0] if idle else state.prompt.default)
        choose(state, name)


def page_of(state: State) -> Page:
    return Narrator(GAME, state.seed).tell(view(state), [])


def with_proof(culprit: str) -> State:
    state = next(runs_of(culprit))
    go(state, "town", f"buy_{culprit}")
    return state


@pytest.mark.parametrize(("culprit", "liar"), DEALS)
def test_every_deal_can_be_solved_from_its_findings(culprit, liar):
    for state in runs_of(culprit, liar):
        steps = list(play_steps(state, "plays-well"))
        known = {each.culprit.id for each in solution_chances(steps[-1].view)}
        if state.ending.won and known == {culprit}:
            return
    pytest.fail("No run of this deal was solved.")


def test_the_lie_is_redrawn_even_when_the_deal_is_the_same():
    told = defaultdict(set)
    for state in runs_of("pym"):
        go(state, "suspects", "ask_widow")
        told[deal_of(state)[1]].update(note for note in state.notes if note.startswith("widow_"))
    assert told["widow"] == {"widow_clears_pym", "widow_blames_orme"}
    assert told["pym"] | told["orme"] == {"widow_blames_pym", "widow_clears_orme"}


@pytest.mark.parametrize("culprit", PEOPLE)
@pytest.mark.parametrize("enclosure", ["town", "rooms", "notebook", "bluff"])
def test_an_accusation_wins_only_with_the_file_that_holds_the_proof(culprit, enclosure):
    state = with_proof(culprit)
    go(state, "report", culprit, enclosure)
    assert state.ending.id == ("Proved" if enclosure == "town" else "NotProven")


def test_the_right_name_loses_if_no_proof_was_found():
    state = next(runs_of("orme"))
    go(state, "report", "orme", "town")
    assert not state.ending.won


def test_proof_against_one_suspect_does_not_convict_another():
    state = with_proof("widow")
    go(state, "report", "pym", "town")
    assert not state.ending.won


@pytest.mark.parametrize("culprit", [*PEOPLE, "accident"])
def test_letting_the_ruling_stand_needs_no_proof_but_must_be_true(culprit):
    state = next(runs_of(culprit))
    go(state, "report", "accident")
    assert state.ending.won == (culprit == "accident")


def test_there_is_no_time_to_see_everything():
    options = [option for scene in GAME.content.scenes for option in scene.options]
    inquiries = [option.outcome for option in options if option.outcome.finding]
    assert sum(each.delay.days for each in inquiries if each.delay) > GAME.last_day


def test_the_hub_lists_the_findings_and_follows_up_a_new_lead():
    state = next(runs_of("widow"))
    go(state, "advance")
    before = page_of(state).question
    go(state, "town", "buy_widow")
    while state.prompt.subject != "lobby":
        choose(state, state.prompt.default)
    after = page_of(state).question
    assert GAME.notes["town_widow"].label in after.at_stake
    assert "Following up" in before.locked
    assert "Following up" in after.locked
    assert after.locked != before.locked


def test_the_last_vote_does_not_say_which_file_wins_or_warn_of_the_deadline():
    state = with_proof("pym")
    go(state, "pym")
    page = page_of(state)
    assert not any(entry.wins for entry in page.question.options.entries)
    assert not any(GAME.content.calendar.label in str(each) for each in page.warnings)


def test_the_good_player_uses_only_what_it_has_found():
    """At each turn, it chooses the same under every deal that fits its findings."""
    for seed in range(6):
        state = start(GAME, seed)
        truth = state.solution
        while state.prompt:
            answers = set()
            for solution in solution_chances(view(state)):
                state.solution = solution
                answers.add(policy_named("plays-well", seed)(view(state))[-1].value)
            state.solution = truth
            assert len(answers) == 1
            choose(state, answers.pop())


def test_playing_well_beats_chance_by_forty_points():
    def wins(policy: str) -> int:
        return sum(play_trial(start(GAME, seed), policy).row.won for seed in range(40))

    assert wins("plays-well") - wins("random") >= 0.4 * 40


def test_the_good_player_does_not_begin_with_what_only_earns_a_bonus():
    for seed in range(20):
        for step in play_steps(start(GAME, seed), "plays-well"):
            if step.answer == "papers" and step.view.day < 2:
                pytest.fail(f"Seed {seed} spent a day on the motive before it knew anything.")
