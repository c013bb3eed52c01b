"""Assembling a prompt from its options, with its knacks, its warnings and a safe default."""

from engine.pack.schema.scenes import Scene
from engine.pack.schema.text import Lines
from engine.rules.choices.knacks import knack_choices
from engine.rules.choices.pricing import Offer, Pricer
from engine.rules.choices.stakes import made_survivable
from engine.rules.day.fatal_clocks import running_clocks
from engine.rules.mechanics.wording import fitting, with_names
from engine.rules.model.prompts import Choice, Locked, Outcome, Prompt, PromptKind, Source
from engine.rules.model.state import State


def pricer_for(state: State, markup: float = 1) -> Pricer:
    """Return the pricer for a prompt that is about to be asked."""
    draw = state.streams.party.random() if state.game.has_characters else 0
    return Pricer(state, markup, draw)


def compose_prompt(
    state: State,
    kind: PromptKind,
    subject: str,
    title: str,
    text: Lines,
    offers: list[Offer],
    default: str | None = None,
    source: Source | None = None,
) -> Prompt:
    """Build a prompt from the offers, with `default` as its default unless another is safer.

    If every choice would certainly end the run, losses that had no warning stop short of doing so.
    """
    choices: list[Choice] = []
    locked: list[Locked] = []
    for offer in offers:
        if isinstance(offer, Choice):
            choices.append(offer)
        elif offer:
            locked.append(offer)
    clocks = running_clocks(state)
    if _all_end_the_run(state, choices):
        warned = state.warned & {clock.meter for clock in clocks}
        for choice in choices:
            choice.priced = tuple(
                [_stop_short_if_unwarned(state, each, warned) for each in choice.outcomes]
            )
    if state.party.aboard and not (isinstance(source, Scene) and source.is_only_told):
        choices += knack_choices(state, kind, subject, choices)
    boss = state.game.boss
    final = boss is not None and source is boss.rounds[-1]
    title, sentences = with_names(state, title), fitting(state, text)
    return Prompt(kind, subject, title, sentences, choices, default, locked, clocks, final, source)


def _all_end_the_run(state: State, choices: list[Choice]) -> bool:
    """Return whether every choice is certain to end the run, pricing as few as possible."""
    deciding = state.game.deciding_stock
    for choice in choices:
        option = choice.option
        if option and not (option.check or option.may_end) and deciding.isdisjoint(option.stock):
            return False
    for choice in choices:
        for outcome in choice.outcomes:
            if outcome.chance and not outcome.ending:
                return False
    return True


def _stop_short_if_unwarned(
    state: State, outcome: Outcome, warned: frozenset[str | None]
) -> Outcome:
    """Return the outcome made survivable, unless the crew was warned of one of its fatal meters."""
    meters = outcome.fatal_meters
    if not outcome.ends_by_a_meter or any(
        meter in warned or meter in state.last_chance for meter in meters
    ):
        return outcome
    outcome = made_survivable(state.game, outcome)
    outcome.stops_short = meters
    return outcome
