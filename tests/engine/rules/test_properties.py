"""What holds for every seed, every setting and any play."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import IllegalIntentError
from engine.pack.game import Game, Settings
from engine.rules.intents import Intent
from engine.rules.mechanics.stock import cargo_capacity, cargo_weight
from engine.rules.model.events import BandChanged, Resolved, StoppedShort
from engine.rules.play import apply, replay, start
from engine.rules.view import view
from tests.games import CAPITOL, CELLS, choose, days_in, edited, put, wild_turns
from tests.snapshots import snapshot

HARSH = edited(
    put("meters.json meters van start", 30),
    put("journey/classic.json daily pants", {"base": 1.3}),
    put("weather.json weather Storm modifiers", {"daily": {"health": -40, "sanity": -25}}),
)

runs = st.builds(
    lambda pack, cell, leg_days, seed: start(Game(pack, Settings(*cell, leg_days)), seed),
    st.sampled_from([CAPITOL, HARSH]),
    st.sampled_from(CELLS),
    st.sampled_from([7, 7, 1, 30]),
    st.integers(0, 2**64 - 1),
)


@given(runs)
def test_every_run_ends_with_its_meters_cargo_and_prompts_in_range(state):
    game, days = state.game, []
    for prompt, _, events in wild_turns(state, state.seed):
        days += days_in(events)
        seen = view(state)
        assert all(0 <= state.stock[name] <= stock.max for name, stock in game.stock.items())
        assert cargo_weight(seen, seen.levels) <= cargo_capacity(seen)
        assert len(prompt.choices) <= (6 if prompt.kind == "persona" else 4)
        if seen.prompt and len(seen.prompt.choices) == 1:
            warned = seen.prompt.clocks or seen.prompt.choices[0].risk
            assert warned or any(band.danger for band in seen.bands.values())
        assert len(state.intents) < 1000
    assert state.ending
    assert [day.number for day in days] == list(range(1, state.day + 1))
    assert sum(day.miles for day in days) == pytest.approx(state.miles)
    assert state.day <= 180
    assert state.miles <= game.distance


@given(runs)
def test_replay_equals_play_even_on_copies(state):
    for _ in wild_turns(state, state.seed):
        if state.prompt:
            choose(state.copy(), state.prompt.default)
    assert snapshot(replay(state.game, state.seed, state.intents)) == snapshot(state)


@given(runs, st.sampled_from(["choose", "pace", "diet"]), st.integers(0, 60))
def test_an_illegal_intent_changes_nothing(state, kind, turns):
    for _ in zip(range(turns), wild_turns(state, state.seed), strict=False):
        pass
    before = snapshot(state.copy())
    with pytest.raises(IllegalIntentError):
        apply(state, Intent(kind, "nonsense" if state.prompt else "steady"))
    assert snapshot(state) == before


@given(runs)
def test_no_run_ends_without_fair_warning(state):
    *_, (prompt, chosen, events) = wild_turns(state, state.seed)
    if not days_in(events):
        assert not [event for event in events[1:] if isinstance(event, Resolved)]
        assert chosen.risk > 0 or prompt.final
        return
    levels = view(state).levels
    spent = {meter.id for meter in state.game.fatal_meters if levels[meter.id] == meter.worst}
    ran_out = {None} if state.ending.id == "Adjourned" else spent
    assert ran_out & {clock.meter for clock in prompt.clocks}


@given(runs)
def test_a_meter_stops_short_once_and_every_prompt_then_says_so(state):
    spared = set()
    for _, _, events in wild_turns(state, state.seed):
        happened = [*events, *(event for day in days_in(events) for event in day.events)]
        stopped = {event.meter.id for event in happened if isinstance(event, StoppedShort)}
        spared -= {event.meter.id for event in happened if isinstance(event, BandChanged)}
        assert not stopped & spared
        spared |= stopped
        if state.prompt:
            assert spared <= {clock.meter for clock in state.prompt.clocks if clock.last_chance}


@given(runs)
def test_the_default_is_never_a_gamble_while_a_safe_option_exists(state):
    for prompt, _, _ in wild_turns(state, state.seed):
        risks = {choice.id: choice.risk for choice in prompt.choices}
        assert risks[prompt.default] == min(risks.values())


@given(runs)
def test_what_an_option_showed_is_what_it_does(state):
    for _ in wild_turns(state, state.seed):
        if state.prompt is None or state.prompt.kind == "persona":
            continue
        for choice in state.prompt.choices:
            assert sum(outcome.chance for outcome in choice.outcomes) == pytest.approx(1)
        choice = state.prompt.choices[state.day % len(state.prompt.choices)]
        trial, expected = state.copy(), view(state).levels
        resolved, *_ = apply(trial, Intent("choose", choice.id))
        for name, amount in (*choice.cost, *resolved.outcome.changes):
            expected[name] += amount
        assert resolved.outcome in choice.outcomes
        assert resolved.outcome.chance > 0
        assert view(trial).levels == expected
