"""Knacks, each of which adds an option of its own to the prompts that it fits."""

from collections.abc import Sequence
from typing import Final

from engine.pack.schema.characters import KNACK_PROMPT_KINDS
from engine.rules.choices.pricing import Pricer
from engine.rules.model.prompts import Choice, PromptKind
from engine.rules.model.state import State

MAX_KNACKS_A_PROMPT: Final = 2


def knack_choices(
    state: State, kind: PromptKind, subject: str, others: Sequence[Choice]
) -> list[Choice]:
    """Return one choice for each unspent knack that fits the prompt and can be paid for."""
    if kind not in KNACK_PROMPT_KINDS:
        return []
    party, taken_ids = state.party, [choice.id for choice in others]
    choices: list[Choice] = []
    for character in party.aboard:
        if character.knack is None or character in party.spent:
            continue
        # An option that was written for this very prompt comes before one for its kind.
        options = [o for name in (subject, kind) for o in character.knack.options if name in o.at]
        for option in options:
            offer = Pricer(state, draw=state.streams.party.random()).option(option, character)
            if isinstance(offer, Choice) and offer.id not in taken_ids:
                choices.append(offer)
                break
    return choices[:MAX_KNACKS_A_PROMPT]
