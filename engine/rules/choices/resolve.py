"""Carrying out a decision that is already known to be legal."""

from dataclasses import replace
from typing import Final

from engine.pack.schema.base import SINGLED_OUT
from engine.pack.schema.endings import UNFINISHED
from engine.pack.schema.scenes import Effect, Scene
from engine.rules.choices.crossing import BRIBE
from engine.rules.choices.effects import apply_outcome
from engine.rules.day.endings import end_run
from engine.rules.day.fatal_clocks import stop_short
from engine.rules.day.mileposts import scene_named
from engine.rules.mechanics.bands import update_bands
from engine.rules.mechanics.characters import can_be_cast
from engine.rules.mechanics.mystery import follow_departures, hear_testimony, reveal_clue
from engine.rules.mechanics.plot import unlock_documents
from engine.rules.mechanics.wording import fitting
from engine.rules.model.events import ActBegan, Event, Resolved, SettingChanged, Unmasked, Verdict
from engine.rules.model.prompts import Choice, Outcome, Prompt
from engine.rules.model.rng import WeightedTable
from engine.rules.model.state import State, Thread

MAX_STEPS: Final = 500
"""A run ends after this many moves between scenes and forks, so that no loop is endless."""


def resolve(state: State, prompt: Prompt, choice: Choice) -> list[Event]:
    """Pick the choice's outcome, apply it to the state, and return the events.

    The first event is always the `Resolved`.
    """
    resolved = _draw_outcome(state, prompt, choice)
    events: list[Event] = [resolved]
    outcome, act = resolved.outcome, state.plot.act
    if choice.who is not state.party.who:
        state.party = replace(state.party, who=choice.who)
    resolved.text = fitting(state, outcome.text)
    _record_choice(state, prompt, choice, outcome)
    apply_outcome(state, choice, outcome)
    if choice.suspect:
        # The text of an accusation may name whoever it has just accused or unmasked.
        resolved.text = fitting(state, outcome.text)
    elif choice.sets:
        setting, value = choice.sets
        events.append(SettingChanged(setting, state.game.standing[setting][value]))
    _queue_what_follows(state, prompt, choice, outcome)
    _follow_mystery(state, choice, outcome, events)
    unlock_documents(state, events)
    if state.plot.act and state.plot.act is not act:
        events.append(ActBegan(state.plot.act))
    for meter in outcome.stops_short:
        stop_short(state, state.game.meters[meter], events)
    if ending := _ending(state, prompt, outcome, events):
        end_run(state, ending, events)
    else:
        update_bands(state, events)
    return events


def _draw_outcome(state: State, prompt: Prompt, choice: Choice) -> Resolved:
    outcomes = choice.outcomes
    resolved = Resolved(prompt, choice, outcomes[0], None, state.miles)
    # A crossing spends one draw whatever is chosen.
    crossing_draw = state.streams.crossing.random() if prompt.kind == "crossing" else None
    if choice.attempt:
        resolved.roll = choice.attempt.roll(state.streams.dice.random())
        resolved.outcome = outcomes[0 if resolved.roll.passed else 1]
    elif crossing_draw is not None:
        resolved.draw = crossing_draw
        table = WeightedTable([(each, each.chance) for each in outcomes])
        resolved.outcome = table.pick(crossing_draw)
    elif choice.suspect and state.solution and choice.suspect is not state.solution.culprit:
        resolved.outcome = outcomes[-1]
    return resolved


def _record_choice(state: State, prompt: Prompt, choice: Choice, outcome: Outcome) -> None:
    """Record what later prompts depend on, such as bribes paid and each camp's last use."""
    kind, option, plot = prompt.kind, choice.option, state.plot
    if kind == "outfitting":
        # A crew at a refuge is asked whether to stay before the first day is played.
        state.alarm |= state.at_refuge
    elif kind == "crossing" and choice.id == BRIBE:
        state.bribes += 1
    elif kind == "open_road":
        state.camps_used[choice.id] = state.day
    if option and (option.once or kind == "scene"):
        plot = replace(plot, taken={**plot.taken, option: plot.taken.get(option, 0) + 1})
    if choice.trip or plot.hub or (outcome.effect and outcome.effect.goto):
        plot = replace(plot, steps=plot.steps + 1)
    state.plot = plot


def _queue_what_follows(state: State, prompt: Prompt, choice: Choice, outcome: Outcome) -> None:
    """Queue the scenes and cards that the outcome leads to, and the question of who falls."""
    game, effect = state.game, outcome.effect
    if effect and effect.follow_up:
        card = game.cards[effect.follow_up.card]
        state.threads.append(Thread(card, state.day + effect.follow_up.after, state.miles))
        _hand_on(state, choice, card)
    if effect and effect.goto:
        _go_to(state, choice, outcome, effect)
    elif outcome.fall and prompt.source and not (game.content.route or state.plot.hub):
        # The failure was written to end the story, so the scene is the only place to go on from.
        state.waiting.insert(0, prompt.source)
    if outcome.fall and game.content.party.fall:
        state.waiting.insert(0, game.content.party.fall)
    if outcome.party:
        state.threads = [each for each in state.threads if _can_still_come(state, each.card)]


def _go_to(state: State, choice: Choice, outcome: Outcome, effect: Effect) -> None:
    assert effect.goto
    scene = scene_named(state, effect.goto)
    if isinstance(scene, Scene):
        _hand_on(state, choice, scene)
    if outcome.time:
        state.delayed_scenes.append((state.day + outcome.time.days, scene))
    else:
        state.waiting.insert(0, scene)


def _hand_on(state: State, choice: Choice, scene: Scene) -> None:
    if choice.who and SINGLED_OUT in (scene.who, scene.meets):
        state.handed_on[scene] = choice.who


def _can_still_come(state: State, card: Scene) -> bool:
    """Return whether a promised card still has the character that it is about."""
    who = state.handed_on.get(card)
    return who.id not in state.party.fates if who else can_be_cast(state, card)


def _follow_mystery(state: State, choice: Choice, outcome: Outcome, events: list[Event]) -> None:
    mystery = state.game.content.mystery
    if mystery is None:
        return
    if outcome.clue:
        events.append(reveal_clue(state, mystery))
    if outcome.witness:
        events.append(hear_testimony(state, mystery, outcome.witness))
    if choice.suspect and outcome.was_right:
        events.append(Unmasked(choice.suspect))
    if outcome.party and state.case.is_open:
        follow_departures(state, events)


def _ending(state: State, prompt: Prompt, outcome: Outcome, events: list[Event]) -> str | None:
    """Return the id of the ending that follows the outcome, making the final roll if it is due."""
    if outcome.secret_endings and state.solution:
        return outcome.secret_endings[state.solution]
    if outcome.ending:
        return outcome.ending
    boss = state.game.boss
    if prompt.final and boss and outcome.win_chance is not None:
        draw = state.streams.boss.random()
        events.append(Verdict(outcome.win_chance, draw))
        return boss.win if draw < outcome.win_chance else boss.loss
    return UNFINISHED.id if state.plot.steps >= MAX_STEPS else None
