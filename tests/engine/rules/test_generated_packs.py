"""What holds for any pack that loads, whichever mechanics it combines."""

import random
from collections import Counter
from itertools import islice
from math import sqrt

import pytest

from engine.pack.game import Game
from engine.rules.choices.resolve import MAX_STEPS
from engine.rules.intents import Intent
from engine.rules.model.events import Ended, Resolved, StoppedShort, Verdict
from engine.rules.play import apply, replay, start
from engine.rules.saves import Save, read_save, write_save
from engine.rules.view import view
from tests.games import choose, days_in, happenings
from tests.generated import generated_pack, is_well_formed
from tests.snapshots import snapshot

PACKS, RUNS_A_PACK = 120, 3


@pytest.fixture(scope="module")
def games():
    return {seed: Game(generated_pack(seed)) for seed in range(PACKS)}


def runs(games, each=RUNS_A_PACK):
    """Yield new runs of each game. A failing test's output ends with the pack and seed to blame."""
    for pack, game in games.items():
        for seed in range(pack * each, (pack + 1) * each):
            print(f"pack {pack}, seed {seed}")
            yield start(game, seed)


def turns(state):
    """Play at random, but mostly avoid options that can end the run, so that it gets far."""
    whims = random.Random(state.seed)
    while prompt := state.prompt:
        lasting = [each for each in prompt.choices if not (each.risk or each.victory)]
        chosen = whims.choice(lasting if lasting and whims.random() < 0.85 else prompt.choices)
        yield prompt, chosen, choose(state, chosen.id)


def resolutions(events):
    return [event for event in happenings(events) if isinstance(event, Resolved)]


def test_every_run_ends_once_with_its_stock_and_party_in_range(games):
    for state in runs(games):
        events, game = [], state.game
        for _, _, happened in turns(state):
            events += happened
            assert all(0 <= state.stock[name] <= stock.max for name, stock in game.stock.items())
            assert set(state.party.hurt) <= set(state.party.aboard) <= set(state.party.members)
            assert len(set(state.party.members)) == len(state.party.members)
            assert len(state.intents) < 3 * MAX_STEPS
        assert [e.ending for e in happenings(events) if isinstance(e, Ended)] == [state.ending]
        assert [day.number for day in days_in(events)] == list(range(1, state.day + 1))
        assert sum(day.miles for day in days_in(events)) == pytest.approx(state.miles)


def test_a_well_formed_story_never_stops_unfinished(games):
    for state in runs({seed: game for seed, game in games.items() if is_well_formed(seed)}):
        *_, (prompt, _, _) = turns(state)
        assert state.ending.id != "Unfinished" or None in [each.meter for each in prompt.clocks]


def test_a_living_crew_is_never_asked_with_a_fatal_meter_at_its_worst(games):
    for state in runs(games):
        for _ in turns(state):
            levels = view(state).levels
            spent = [each.id for each in state.game.fatal_meters if levels[each.id] == each.worst]
            assert state.ending or not spent


def test_a_replay_and_a_save_equal_play(games):
    for state in runs(games, 1):
        digests = [state.digest() for _ in turns(state)]
        assert snapshot(replay(state.game, state.seed, state.intents)) == snapshot(state)
        loaded = read_save(write_save(Save.of(state)))
        assert [each.digest() for each, _ in loaded.turns()][-len(digests) :] == digests


def test_copies_and_views_are_independent_of_the_state(games):
    for state in runs(games, 1):
        for _ in islice(turns(state), state.seed % 5):
            pass
        twin, spare, seen = state.copy(), state.copy(), view(state)
        before = snapshot([state, seen])
        assert snapshot(twin) == before[0]
        for _ in turns(twin):
            pass
        assert snapshot(state) == before[0]
        for _ in turns(state):
            pass
        assert snapshot([spare, seen]) == before
        assert snapshot(twin) == snapshot(state)


def test_a_vote_has_several_options_and_a_default_that_is_no_knack_or_needless_gamble(games):
    for state in runs(games):
        for prompt, _, _ in turns(state):
            by_id = {choice.id: choice for choice in prompt.choices}
            plain = [choice for choice in prompt.choices if not choice.knack_of]
            assert len(by_id) == len(prompt.choices) > 1
            assert len(prompt.choices) - len(plain) <= 2
            assert not by_id[prompt.default].knack_of
            if prompt.kind != "accusation":
                stakes = {choice.id: (choice.risk, choice.fall_risk) for choice in plain}
                assert stakes[prompt.default] == min(stakes.values())


def test_what_an_option_showed_is_what_it_does(games):
    for state in runs(games, 2):
        for _ in turns(state):
            seen = view(state)
            for choice in seen.prompt.choices if seen.prompt and len(state.intents) < 20 else ():
                assert sum(each.chance for each in choice.outcomes) == pytest.approx(1)
                assert_it_does_what_it_shows(state.copy(), seen, choice)


def assert_it_does_what_it_shows(state, seen, choice):
    resolved, *_ = apply(state, Intent("choose", choice.id))
    outcome, levels, party = resolved.outcome, dict(seen.levels), seen.party
    assert outcome in choice.outcomes
    assert outcome.chance > 0
    for name, amount in (*choice.cost, *outcome.changes):
        levels[name] += amount
    for change in outcome.party:
        party = party.after(change)
    assert view(state).levels == levels
    assert (state.party.aboard, state.party.hurt) == (party.aboard, party.hurt)
    assert len(state.case.clues) == len(seen.case.clues) + outcome.clue
    if outcome.ending and not outcome.secret_endings:
        assert (state.ending.id, state.ending.won) == (outcome.ending, outcome.wins)
    if attempt := choice.attempt:
        faces = range(1, attempt.sides + 1)
        passing = [face for face in faces if passes(attempt, face)]
        assert choice.outcomes[0].chance == len(passing) / attempt.sides
        assert resolved.roll.face in faces
        assert outcome == choice.outcomes[resolved.roll.face not in passing]


def passes(attempt, face):
    if attempt.mode == "over":
        return face + attempt.bonus >= attempt.target
    return face <= attempt.target + attempt.bonus


def test_options_end_runs_about_as_often_as_they_say(games):
    surprise, variance = Counter(), Counter()
    for state in runs(games):
        for _, choice, events in turns(state):
            ended = bool(events[0].outcome.ending)
            won, lost = ended and state.ending.won, ended and not state.ending.won
            for what, chance, happened in ("won", choice.victory, won), ("lost", choice.risk, lost):
                assert abs(happened - chance) < 1
                surprise[what] += happened - chance
                variance[what] += chance * (1 - chance)
    assert all(abs(surprise[what]) <= 4 * sqrt(variance[what]) + 1e-9 for what in variance)


def test_no_run_is_lost_without_fair_warning(games):
    for state in runs(games):
        *_, (prompt, chosen, events) = turns(state)
        if state.ending.won or state.ending.id == "Unfinished":
            continue
        if any(isinstance(event, Verdict) for event in events):
            assert prompt.final
        elif events[0].outcome.ending:
            assert chosen.risk > 0
        else:
            assert not [each for each in resolutions(events) if each.outcome.ending]
            levels = view(state).levels
            spent = {each.id for each in state.game.fatal_meters if levels[each.id] == each.worst}
            spent |= {None} if state.day >= state.game.last_day else set()
            assert spent & {clock.meter for clock in prompt.clocks}


def test_a_meter_stops_short_once_before_the_crew_is_asked(games):
    for state in runs(games):
        for _, _, events in turns(state):
            stopped = [e.meter for e in happenings(events) if isinstance(e, StoppedShort)]
            assert len(stopped) == len(set(stopped))


def test_nothing_is_risked_without_a_vote(games):
    for state in runs(games):
        for _, _, events in turns(state):
            for unasked in resolutions(events)[1:]:
                assert (unasked.choice.risk, unasked.choice.fall_risk) == (0, 0)
                assert not unasked.choice.knack_of
                assert unasked.by_order or len(unasked.prompt.choices) == 1


def test_the_view_is_the_same_for_every_answer_that_fits_what_the_crew_has_learnt(games):
    for state in runs({seed: game for seed, game in games.items() if game.content.mystery}, 1):
        other = state.copy()
        suspects = state.case.suspects
        culprit = suspects[suspects.index(state.solution.culprit) - 1]
        other.solution = state.solution._replace(culprit=culprit)
        while state.prompt and len(state.intents) < 8:
            name = state.prompt.choices[state.seed % len(state.prompt.choices)].id
            choose(state, name)
            choose(other, name)
            if state.ending or snapshot(state.case) != snapshot(other.case):
                break
            assert snapshot(view(state)) == snapshot(view(other))
