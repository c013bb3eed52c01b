"""Every policy on packs that leave parts out, and the sampled futures of `plays-well`."""

from statistics import fmean

import pytest

from engine.pack.game import Game
from engine.players.policies import POLICIES, policy_named
from engine.rules.mechanics.mystery import solution_chances
from engine.rules.mechanics.score import score
from engine.rules.model.rng import Streams
from engine.rules.play import advance, apply, start
from engine.rules.view import view
from tests.adventures import ADVENTURES, CONVOY, DELVE, DOOR, INQUIRY
from tests.engine.players.stories import after, game_of, play_on
from tests.games import CAPITOL, option, put

NEVER_RANDOM = [name for name in POLICIES if name not in ("random", "casual", "random-story")]


def without(*keys):
    def edit(documents):
        for key in keys:
            del documents["pack.json"][key]

    return edit


def ending_at_the_goal(documents):
    pack = documents["pack.json"]
    options = [
        option("sell", outcome={"ending": "Sold"}),
        option("keep", outcome={"ending": "Unsold"}),
    ]
    pack["scenes"] = [{"id": "market", "title": "Market", "text": "Sell?", "options": options}]
    put("pack.json route places dover scene", "market")(documents)


def without_dials(documents):
    without("paces", "diets", "defaults")(documents)
    for section in ("travel", "breakdown"):
        documents["journey/standard.json"][section].pop("pace_factor", None)


GAMES = {name: Game(pack) for name, pack in ADVENTURES.items()} | {
    "no boss": game_of(CONVOY, without("boss"), ending_at_the_goal),
    "no calendar or dials": game_of(CONVOY, without("calendar"), without_dials),
    "a boss and a score": game_of(CONVOY, put("pack.json score objective", True)),
    "an endless hub": game_of(INQUIRY, without("calendar"), put("pack.json meters nerve daily", 0)),
    "an endless map": game_of(DELVE, without("roles", "no_food")),
}


@pytest.mark.parametrize("name", GAMES)
def test_every_policy_finishes_without_looping_or_giving_up(name):
    for seed, policy in enumerate(POLICIES):
        run = play_on(start(GAMES[name], seed), policy)
        assert run.ending.id != "Unfinished", policy
        if policy in NEVER_RANDOM:
            assert run.ending.id != "GaveUp", policy
            assert run.plot.steps < 40, policy


@pytest.mark.parametrize("policy", NEVER_RANDOM)
def test_a_certain_win_is_taken(policy):
    assert play_on(start(Game(DOOR), 0), policy).intents == [
        ("choose", "enter"),
        ("choose", "wait"),
    ]


def test_plays_well_solves_the_inquiry_and_outscores_casual_play_in_the_delve():
    assert all(play_on(start(GAMES["inquiry"], seed), "plays-well").ending.won for seed in range(4))
    well, casual = (
        fmean(score(play_on(start(GAMES["delve"], seed), policy)) for seed in range(6))
        for policy in ("plays-well", "casual")
    )
    assert well > 1.5 * casual


@pytest.mark.parametrize("name", ["inquiry", "delve", "no boss"])
def test_sampled_futures_owe_nothing_to_the_true_culprit_or_seed(name):
    state, twins = start(GAMES[name], 3), 0
    for _ in range(4):
        intents = policy_named("plays-well", 1)(view(state))
        others = [each for each in solution_chances(state) if each != state.solution]
        for solution in others[-1:] or [state.solution]:
            twin = state.copy(Streams.from_seed(99))
            twin.seed, twin.solution = 99, solution
            assert policy_named("plays-well", 1)(view(twin)) == intents
            twins += solution != state.solution
        for intent in intents:
            apply(state, intent)
        advance(state)
    assert twins or name == "delve"


def turns_of(policy, seed):
    """Yield each view of a run of the default pack after the persona, with the policy's intents."""
    state, decide = after(Game(CAPITOL), "intern", seed=seed), policy_named(policy, seed)
    while state.prompt:
        seen = view(state)
        intents = decide(seen)
        yield seen, intents
        for intent in intents:
            apply(state, intent)
        advance(state)


def test_few_switches_turns_the_dials_only_in_towns():
    turns = [turn for seed in range(3) for turn in turns_of("few-switches", seed)]
    assert {seen.prompt.kind for seen, intents in turns if len(intents) > 1} == {"town"}


def test_safe_with_dials_sets_what_plays_well_would_and_chooses_as_greedy_safe_does():
    turns = [turn for turn in turns_of("safe-with-dials", 2) if turn[0].prompt.kind == "card"]
    for seen, intents in turns:
        assert intents[:-1] == policy_named("plays-well", 0)(seen)[:-1]
        assert intents[-1:] == policy_named("greedy-safe", 0)(seen)
    assert any(len(intents) > 1 for _, intents in turns)


def test_random_story_leaves_only_the_story_to_chance():
    varied = {
        seen.prompt.kind
        for seen, _ in turns_of("plays-well", 2)
        if len({policy_named("random-story", n)(seen)[-1] for n in range(6)}) > 1
        and len({policy_named("plays-well", n)(seen)[-1] for n in range(6)}) == 1
    }
    assert "card" in varied
    assert varied <= {"card", "accusation", "boss"}
