"""Which prompt comes next, and whether it is put to a vote."""

from dataclasses import replace

from engine.language.messages import NP_
from engine.pack.schema.characters import Fall
from engine.pack.schema.endings import GAVE_UP, TooLate
from engine.pack.schema.mystery import Mystery
from engine.pack.schema.route import Crossing, Shop, Town
from engine.pack.schema.scenes import Scene
from engine.pack.schema.store import Outfitting
from engine.rules.choices.accusation import accusation_prompt
from engine.rules.choices.compose import pricer_for
from engine.rules.choices.crossing import crossing_prompt
from engine.rules.choices.fork import fork_prompt
from engine.rules.choices.open_road import open_road_prompt
from engine.rules.choices.scenes import fall_prompt, scene_prompt
from engine.rules.choices.shop import outfitting_prompt, shop_prompt, town_prompt
from engine.rules.choices.stakes import set_ending
from engine.rules.day.fatal_clocks import running_clocks
from engine.rules.mechanics.characters import single_out
from engine.rules.mechanics.refuge import new_turnings, note_turnings, waits_for_a_turning
from engine.rules.model.prompts import Choice, Clock, Outcome, Prompt, Source
from engine.rules.model.state import State

GIVE_UP_LABEL = NP_("default", "Give up")


def next_prompt(state: State) -> Prompt | None:
    """Return the prompt that is due, taking it off the queue, or None if a day comes first."""
    if state.game.too_late is not None:
        _queue_if_too_late(state, state.game.too_late)
    while state.waiting:
        if prompt := _queued_prompt(state, state.waiting.pop(0)):
            return prompt
    if hub := state.plot.hub:
        if _has_new_clock(state) or not (state.delays or state.delayed_scenes):
            return scene_prompt(_cast(state, hub), hub)
        return None
    if state.at_junction and (prompt := _fork_if_due(state)):
        return prompt
    game = state.game
    leg_is_over = _has_new_clock(state) or state.alarm or _is_time_to_ask(state)
    if leg_is_over and not state.arrived and state.day < game.last_day:
        return open_road_prompt(_cast(state, None))
    return None


def last_day_of_leg(state: State) -> int:
    """Return the day after which the crew may have to be asked, even if nothing comes up."""
    game = state.game
    if waits_for_a_turning(state):
        return state.day + 1
    return state.last_asked_day + game.leg_days if game.content.open_road else game.last_day


def has_nowhere_to_go(state: State) -> bool:
    """Return whether no day can bring another prompt. Call this only if none is due."""
    game = state.game
    if state.arrived:
        return game.boss is None
    if state.day >= game.last_day:
        return True
    awaited = game.content.calendar or state.delays or state.threads or state.at_refuge
    return not awaited and state.is_halted


def is_worth_asking(state: State, prompt: Prompt) -> bool:
    """Return whether the prompt offers a choice, carries a warning, or is the last one."""
    if len(prompt.choices) > 1 or prompt.final:
        return True
    only = prompt.choices[0]
    if state.game.content.format == 1:
        return bool(state.alarm or prompt.clocks or only.risk or only.victory)
    if only.risk or only.fall_risk:
        return True
    news = [clock for clock in prompt.clocks if clock.meter not in state.warned]
    if prompt.kind != "open_road":
        return bool(news and prompt.source and prompt.source is state.plot.hub)
    # With nothing to try, the calendar's warning waits for a real vote, or for the last day.
    return any(clock.meter or clock.days == 1 or _has_last_stand(state) for clock in news)


def open_prompt(state: State, prompt: Prompt) -> None:
    """Put the prompt to the crew, which counts as a warning of each clock that it shows."""
    if len(prompt.choices) == 1 and state.game.content.format > 1:
        prompt = prompt.with_choices([*prompt.choices, _last_stand(state, prompt.choices[0])])
    state.prompt = prompt
    state.last_asked_day = state.day
    state.alarm = False
    state.warned = _meters_of(prompt.clocks)
    if prompt.kind == "open_road" and waits_for_a_turning(state):
        note_turnings(state)


def _is_time_to_ask(state: State) -> bool:
    if waits_for_a_turning(state):
        return state.plot.turnings is None or bool(new_turnings(state))
    return state.day >= last_day_of_leg(state)


def _queue_if_too_late(state: State, too_late: TooLate) -> None:
    """Put the calendar's card first, once, if the crew cannot reach its goal in the days left."""
    road, days_left = state.road, state.game.last_day - state.day
    if road.distance - state.miles <= too_late.miles_a_day * days_left:
        return
    if road.leads_to_goal and too_late.card not in state.cards_seen:
        state.cards_seen = state.cards_seen | {too_late.card: state.day}
        state.waiting.insert(0, state.game.cards[too_late.card])


def _queued_prompt(state: State, source: Source) -> Prompt | None:
    """Build a queued prompt. Return None if it has become needless, or is a hub's."""
    if isinstance(source, Scene):
        if not source.hub:
            return scene_prompt(_cast(state, source), source)
        state.plot = replace(state.plot, hub=source)
        return None
    _cast(state, None)
    if isinstance(source, Town):
        return town_prompt(state, source)
    if isinstance(source, Shop):
        return shop_prompt(state, source)
    if isinstance(source, Crossing):
        return crossing_prompt(state, source)
    if isinstance(source, Mystery):
        return accusation_prompt(state, source) if state.case.is_open else None
    if isinstance(source, Outfitting):
        return outfitting_prompt(state, source)
    assert isinstance(source, Fall)
    return fall_prompt(state, source)


def _cast(state: State, scene: Scene | None) -> State:
    if state.game.has_characters:
        single_out(state, scene)
    return state


def _fork_if_due(state: State) -> Prompt | None:
    """Return the fork's prompt, unless the crew must first spend days where it is."""
    graph, delays = state.game.graph, state.delays
    stays = state.at_refuge or state.delayed_scenes or (delays and delays[0].kind == "NonTravel")
    if graph is None or stays or state.day >= state.game.last_day:
        return None
    return fork_prompt(_cast(state, None), graph)


def _has_new_clock(state: State) -> bool:
    """Return whether a clock is running that the crew has not seen. This updates `state.warned`."""
    clocks = running_clocks(state)
    if not (clocks or state.warned):
        return False
    running = _meters_of(clocks)
    # A clock that stops and then restarts must be shown again before it may end the run.
    state.warned &= running
    return running != state.warned


def _meters_of(clocks: tuple[Clock, ...]) -> frozenset[str | None]:
    return frozenset([clock.meter for clock in clocks]) if clocks else frozenset()


def _has_last_stand(state: State) -> bool:
    last_stand = state.game.content.last_stand
    return last_stand is not None and last_stand not in state.plot.taken


def _last_stand(state: State, other: Choice) -> Choice:
    """Return the pack's last stand if the crew can still make it, or else the choice to give up."""
    last_stand = state.game.content.last_stand
    offer = pricer_for(state).option(last_stand) if last_stand and _has_last_stand(state) else None
    if isinstance(offer, Choice) and offer.id != other.id:
        return offer
    ending = state.game.endings[GAVE_UP.id]
    outcome = Outcome(1, ())
    set_ending(state.game, outcome, ending.id)
    return Choice(ending.id, state.game.translation.supplied(GIVE_UP_LABEL), (outcome,))
