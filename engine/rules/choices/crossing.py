"""The prompt at a crossing. The crew can chance it, bribe, show a permit or go round."""

from typing import Final, NamedTuple

from engine.pack.game import Game
from engine.pack.schema.journey import CrossingOdds
from engine.pack.schema.route import Crossing, CrossingOption
from engine.rules.choices.compose import compose_prompt, pricer_for
from engine.rules.choices.pricing import Offer, Pricer
from engine.rules.choices.stakes import set_ending, with_fall
from engine.rules.model.memoize import memoize_per_game
from engine.rules.model.prompts import Choice, Outcome, Prompt, TimeCost
from engine.rules.model.state import State

CHANCE, BRIBE, PERMIT, ROUND = "chance", "bribe", "permit", "round"
CACHED_OUTCOMES: Final = 1024


class Odds(NamedTuple):
    """The chances of passing, of being sent on a detour, and of the run ending."""

    passed: float
    detour: float
    terminal: float

    def normalised(self) -> "Odds":
        total = self.passed + self.detour + self.terminal
        return Odds(self.passed / total, self.detour / total, self.terminal / total)


def plain_odds(config: CrossingOdds) -> Odds:
    return Odds(config.pass_, config.detour, config.terminal).normalised()


def bribed_odds(config: CrossingOdds, earlier_bribes: int) -> Odds:
    bribe = config.bribe
    strength = 1 / (1 + bribe.diminishing_returns * earlier_bribes)
    return Odds(
        config.pass_ + bribe.pass_bonus * strength,
        config.detour + bribe.detour_bonus * strength,
        max(0, config.terminal - bribe.terminal_penalty * strength),
    ).normalised()


def permit_odds(config: CrossingOdds) -> Odds:
    return Odds(config.pass_, config.detour, 0).normalised()


def crossing_prompt(state: State, crossing: Crossing) -> Prompt:
    config = state.game.journey.crossing
    assert config
    pricer = pricer_for(state)
    attempts = [
        (CHANCE, crossing.chance, plain_odds(config)),
        (BRIBE, crossing.bribe, bribed_odds(config, state.bribes)),
    ]
    if config.permit.disable_terminal and crossing.kind in config.permit.eligible:
        attempts.append((PERMIT, crossing.permit, permit_odds(config)))
    offers = [
        _crossing_offer(pricer, crossing, name, option, odds)
        for name, option, odds in attempts
        if option
    ]
    way_round = Outcome(1, crossing.round.text, time=pricer.time(crossing.round.delay))
    offers.append(Choice(ROUND, crossing.round.label, (way_round,)))
    return compose_prompt(
        state, "crossing", crossing.id, crossing.title, crossing.text, offers, PERMIT, crossing
    )


def _crossing_offer(
    pricer: Pricer, crossing: Crossing, name: str, option: CrossingOption, odds: Odds
) -> Offer:
    cost = pricer.cost(option.cost)
    if locked := pricer.locked(option.label, cost):
        return locked
    outcomes = _outcomes(pricer.game, crossing, option, odds)
    if odds.terminal and pricer.position.party.aboard:
        outcomes = (*outcomes[:-1], with_fall(pricer.position, outcomes[-1]))
    return Choice(name, option.label, outcomes, cost)


@memoize_per_game(CACHED_OUTCOMES)
def _outcomes(
    game: Game, crossing: Crossing, option: CrossingOption, odds: Odds
) -> tuple[Outcome, ...]:
    """Return passing, each detour and being stopped, without those that have no chance.

    Each length of detour is a separate outcome, so that one random number decides everything.
    """
    assert game.journey.crossing
    detour, span = game.activities[crossing.detour], game.journey.crossing.detour_days
    lengths = range(span.min, span.max + 1)
    detours = [
        Outcome(odds.detour / len(lengths), option.detoured, time=TimeCost(detour, days))
        for days in lengths
    ]
    stopped = Outcome(odds.terminal, option.stopped)
    set_ending(game, stopped, crossing.ending)
    return tuple([o for o in (Outcome(odds.passed, option.passed), *detours, stopped) if o.chance])
