"""This check runs before each measurement, to show that the lab plays the game that people do."""

from random import Random

from engine.lab.trials import LabError, play_trial
from engine.pack.game import Game
from engine.rules.mechanics.score import score
from engine.rules.model.state import State
from engine.rules.play import replay, start


def check_replay(game: Game, policy: str, seed: int) -> None:
    """Play a run in the lab and replay its decisions. Raise LabError if the final states differ."""
    lab_state = start(game, seed)
    play_trial(lab_state, policy)
    if _final_facts(replay(game, seed, lab_state.intents)) != _final_facts(lab_state):
        raise LabError(
            f"Nothing was measured: on seed {seed}, {policy} ends in another state than the same "
            "decisions do when they are entered by hand."
        )


def _final_facts(state: State) -> list[object]:
    """Return the digest, what the digest leaves out, and the position of every random stream."""
    members = (getattr(state.streams, name) for name in dir(state.streams) if name[0] != "_")
    return [
        state.digest(),
        (score(state), state.arrived, state.travel_days, state.partial_days),
        (state.road.ways, state.next_milepost, state.at_junction, state.terrain, state.hour),
        (state.party, state.case.proofs, state.plot, state.bands, state.warned),
        (state.card_days, state.full_stops, state.extreme_streak, state.order_ends),
        (state.in_endgame, state.shaved, state.last_asked_day, state.delayed_scenes),
        [each.getstate() for each in members if isinstance(each, Random)],
    ]
