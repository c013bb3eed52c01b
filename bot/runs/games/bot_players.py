"""The votes of seated bots. Bots are not part of the crew, so no quorum counts or awaits them."""

from collections.abc import Sequence

from engine.players.policies import policy_named
from engine.rules.model.rng import stream_seed
from engine.rules.model.state import State
from engine.rules.view import view


def choose_votes(policies: Sequence[str], turn: int, state: State) -> tuple[str, ...]:
    """Return the option that each bot votes for.

    A bot sees only what a player sees, and has a random stream of its own for each turn. It plays
    no character, so it never votes for a knack.
    """
    if not policies or state.prompt is None:
        return ()
    player_view = view(state)
    others = [choice for choice in state.prompt.choices if not choice.knack_of]
    player_view.prompt = state.prompt.with_choices(others)
    return tuple(
        policy_named(name, stream_seed(state.seed, f"bot:{seat}:{turn}"))(player_view)[-1].value
        for seat, name in enumerate(policies)
    )
