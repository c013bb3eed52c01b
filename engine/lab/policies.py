"""Policies. Each sees only the view, and draws from a stream of its own."""

from collections.abc import Callable

from engine.errors import SettingsError, unknown
from engine.rules.intents import Intent
from engine.rules.streams import stream
from engine.rules.view import View

Policy = Callable[[View], list[Intent]]
"""Returns a turn's intents, of which the last is its choice."""


def random_policy(seed: int) -> Policy:
    draws = stream(seed, "policy")

    def decide(view: View) -> list[Intent]:
        assert view.prompt
        choices = view.prompt.choices
        return [Intent("choose", choices[int(draws.random() * len(choices))].id)]

    return decide


POLICIES = {"random": random_policy}


def policy_named(name: str, seed: int) -> Policy:
    if name.lower() not in POLICIES:
        raise SettingsError(unknown("policy", name, POLICIES))
    return POLICIES[name.lower()](seed)
