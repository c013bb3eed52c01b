"""Builds each authored prompt at its longest, with every option available and no text cut."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.pack.diagnostics.introspection import Address
from engine.pack.game import Game
from engine.pack.schema.base import walk_models
from engine.pack.schema.route import Refuge
from engine.pack.schema.scenes import Effect, Option, Scene
from engine.rules.choices.accusation import accusation_prompt
from engine.rules.choices.compose import compose_prompt
from engine.rules.choices.pricing import Pricer
from engine.rules.choices.scenes import persona_prompt
from engine.rules.model.dice import attempt
from engine.rules.model.prompts import Choice, Outcome, Prompt
from engine.rules.model.state import State
from engine.rules.play import start
from engine.rules.view import view
from engine.story.formatting import changes, fill_place, joined
from engine.story.page import Question
from engine.story.sections.options import question
from engine.story.sections.outcomes import consequences


class WorstCasePrompt(NamedTuple):
    address: Address
    question: Question
    results: list[str]
    """These are the lines that would report each outcome on the next turn."""


def worst_case_prompts(game: Game) -> Iterator[WorstCasePrompt]:
    state = start(game, 0)
    state.persona = game.content.personas[0]
    for address, prompt in _prompts(state):
        results = [
            _result(game, choice, outcome)
            for choice in prompt.choices
            for outcome in choice.outcomes
        ]
        yield WorstCasePrompt(
            address, question(view(state), prompt, max(prompt.text, key=len)), results
        )


def _prompts(state: State) -> Iterator[tuple[Address, Prompt]]:
    content = state.game.content
    yield ("personas",), persona_prompt(state)
    if content.mystery:
        yield ("mystery",), accusation_prompt(state, content.mystery)
    for address, part in walk_models(content):
        if isinstance(part, Scene | Refuge):
            options = part.options if isinstance(part, Scene) else (part.stay, part.leave)
            choices = _choices(state, options)
            yield address, compose_prompt(state, "card", part.id, part.title, part.text, choices)


def _choices(state: State, options: Sequence[Option]) -> Iterator[Choice]:
    pricer = Pricer(state)
    for option in options:
        chance = attempt(state.game.content.dice, option.check, []).chance if option.check else 1
        odds = ((chance, option.outcome), (1 - chance, option.failure))
        outcomes = tuple(_outcome(pricer, share, effect) for share, effect in odds if effect)
        yield Choice(option.id, option.label, outcomes, pricer.cost(option.cost))


def _outcome(pricer: Pricer, chance: float, effect: Effect) -> Outcome:
    time = pricer.time(effect.delay) if effect.delay else None
    return Outcome(
        chance,
        effect.text,
        effect,
        effect.losses_first,
        time=time,
        clue=effect.clue,
        ending=effect.ending,
    )


def _result(game: Game, choice: Choice, outcome: Outcome) -> str:
    effects = joined((changes(game, choice.cost), consequences(game, outcome)), ", ")
    return joined((fill_place(game, max(outcome.text, key=len), 0), effects), " → ")
