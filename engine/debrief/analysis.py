"""Finding the turning points of a finished run.

A screening pass samples a few rollouts of every option. A confirmation pass then samples more for
the decisions that seemed to matter. Confirmation uses only its own samples, so that noise in the
screening is not reported as a finding.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import sqrt

from engine.debrief import wording
from engine.debrief.clear_best import clearly_best
from engine.debrief.decision_samples import DecisionSamples, decisions_of
from engine.debrief.errors import DebriefError
from engine.debrief.findings import Debrief, Decision, TurningPoint
from engine.debrief.rollouts import Rollouts, RunTooLongError
from engine.debrief.smoothing import smoothed
from engine.estimates import Mean
from engine.pack.game import Game
from engine.players.results import result_of
from engine.rules.intents import Intent
from engine.rules.play import replay


@dataclass(frozen=True, slots=True)
class Budget:
    """How much work each pass aims at, and how many findings the second one tries to confirm."""

    screening_work: int
    confirmation_work: int
    """Once the debrief has done this much work in all, candidates get the fewest samples."""
    mistake_candidates: int
    swing_candidates: int


ORDINARY_BUDGET = Budget(16_000, 34_000, mistake_candidates=5, swing_candidates=2)
LONG_RUN_BUDGET = Budget(48_000, 115_000, mistake_candidates=10, swing_candidates=4)
"""A run that is played day by day has three times the turns, so noise puts up more candidates."""
MAX_ORDINARY_ROUND_WORK, MAX_ROUND_WORK = 10_000, 36_000
"""A round samples every option of every turn once. Its work measures the length of a run."""
MAX_WORK = 165_000
"""A slow core does this in about 85 seconds. Only an unusually large pack reaches it."""
ESTIMATE_EVERY = 8
MIN_SAMPLES, MAX_SAMPLES = 2, 16
CONFIRMATION_SAMPLES = (12, 24, 36, 48, 72, 96, 144)
SWING_SAMPLES = 24
MIN_T_STATISTIC, CERTAIN_T_STATISTIC = 3, 4
MIN_COST, MIN_SWING = 0.05, 0.15
MAX_TURNING_POINTS = 3
DECISIVE_LUCK = 0.5
"""Luck has carried a run if one swing brought this share of a win, or of the best score."""


def debrief(game: Game, seed: int, intents: Sequence[Intent]) -> Debrief:
    """Analyse a finished run, or raise `DebriefError` if it is unfinished or too long."""
    end = replay(game, seed, intents)
    if end.ending is None:
        raise DebriefError("This run is not over. A debrief needs its ending.")
    won, turns = end.ending.won, list(decisions_of(game, seed, intents))
    rollouts = rollouts_for(game)

    _refuse_if_too_long(turns, rollouts)
    _sample_every_option(turns, rollouts)
    budget = LONG_RUN_BUDGET if rollouts.work > MAX_ORDINARY_ROUND_WORK else ORDINARY_BUDGET
    screened = _screen_options(turns, rollouts, budget)
    by_score, result = game.score_is_objective, result_of(end)
    if by_score:
        result = _scale_to_best_score(turns, rollouts, result)
    went_well = result > turns[0].mean_chance(turns[0].advised).value if by_score else won
    mistakes = sorted(_mistakes(turns, rollouts, budget, screened), key=lambda point: point.points)
    swings = sorted(
        _luck_swings(turns, rollouts, budget, screened, result),
        key=lambda point: -abs(point.points),
    )

    decisive = [swing for swing in swings if (swing.points > 0) == went_well]
    luck = abs(decisive[0].points) if decisive else 0
    cost = -sum(mistake.points for mistake in mistakes)
    luck_decided = (
        luck >= _points(rollouts, DECISIVE_LUCK) if went_well else luck > cost or not mistakes
    )
    if by_score and not luck:
        luck_decided = False
    named = mistakes[: MAX_TURNING_POINTS - bool(luck_decided and decisive)]
    given_away = -sum(mistake.points for mistake in named)
    named += [*decisive, *(swing for swing in swings if swing not in decisive)]
    jumps = {point.turn - 1 for point in (*mistakes, *swings)}
    best = {mistake.turn: mistake.better for mistake in mistakes}
    curve = smoothed(
        [decision.mean_chance(best.get(decision.turn) or decision.advised) for decision in turns],
        jumps,
    )
    verdict_text = wording.score_verdict_text if by_score else wording.verdict_text
    return Debrief(
        won=won,
        last_day=end.day,
        decisions=tuple(map(_decision, turns, curve)),
        turning_points=tuple(sorted(named[:MAX_TURNING_POINTS], key=lambda point: point.turn)),
        luck_decided=luck_decided,
        verdict=verdict_text(went_well, luck_decided, given_away),
        best_score=round(rollouts.full_result) if by_score else None,
    )


def rollouts_for(game: Game) -> Rollouts:
    """Return the rollouts that judge the decisions of a run of this game."""
    # Short legs mostly add prompts at which good play drives on, so rollouts use at least the
    # pack's default leg.
    leg_days = max(game.leg_days, game.content.defaults.leg_days)
    # A crew that is asked daily can mend tomorrow what would be fatal within one long leg. Its
    # rollouts therefore start day by day, or they would blame it for risks that it never ran.
    own_leg_days = leg_days if game.leg_days == 1 else 0
    settings = replace(game.settings, leg_days=leg_days)
    return Rollouts(Game(game.pack, settings), MAX_WORK, own_leg_days)


def _refuse_if_too_long(turns: list[DecisionSamples], rollouts: Rollouts) -> None:
    """Estimate the work of a round from a few evenly spaced turns, so that a refusal is quick."""
    _sample_every_option(turns[ESTIMATE_EVERY // 2 :: ESTIMATE_EVERY], rollouts)
    if rollouts.work * ESTIMATE_EVERY > MAX_ROUND_WORK:
        raise RunTooLongError


def _sample_every_option(turns: list[DecisionSamples], rollouts: Rollouts) -> None:
    for decision in turns:
        decision.sample(rollouts, decision.options, 1)


def _screen_options(turns: list[DecisionSamples], rollouts: Rollouts, budget: Budget) -> int:
    """Sample every option as often as the budget allows. Call this after exactly one round.

    The chosen and advised options get twice as many samples as the others. Return their number.
    """
    count = min(max(int(budget.screening_work / max(rollouts.work, 1)), MIN_SAMPLES), MAX_SAMPLES)
    for decision in turns:
        decision.sample(rollouts, decision.options, count)
        decision.sample(rollouts, (decision.advised, decision.chosen), 2 * count)
    return 2 * count


def _scale_to_best_score(turns: list[DecisionSamples], rollouts: Rollouts, score: float) -> float:
    """Turn the sampled scores into shares of the best one, and return the run's own share."""
    sampled = [results for decision in turns for results in decision.samples.values()]
    best = rollouts.full_result = round(max(1, score, *map(max, sampled)))
    for results in sampled:
        results[:] = [result / best for result in results]
    return score / best


def _points(rollouts: Rollouts, share: float) -> int:
    """Return a share in points of score where that is the objective, or else as a percentage."""
    return round(share * (rollouts.full_result if rollouts.game.score_is_objective else 100))


def _mistakes(
    turns: list[DecisionSamples], rollouts: Rollouts, budget: Budget, screened: int
) -> Iterator[TurningPoint]:
    """Yield the decisions where another option is confirmed to have been better."""

    def estimated_gain(decision: DecisionSamples, option: str) -> float:
        """Estimate the gain from the samples, and from the policy's valuation as a prior."""
        gain = decision.gain(option)
        prior = decision.expected_loss if option == decision.advised else 0
        return gain.value - gain.error / 2 + prior

    candidates = [
        (decision, max(others, key=lambda option: estimated_gain(decision, option)))
        for decision in turns
        if (others := [option for option in decision.options if option != decision.chosen])
    ]
    candidates.sort(key=lambda candidate: -estimated_gain(*candidate))
    for decision, better in candidates[: budget.mistake_candidates]:
        for count in CONFIRMATION_SAMPLES:
            decision.sample(rollouts, (better, decision.chosen), screened + count)
            gain = decision.gain(better, skip=screened)
            if _is_settled(gain, count) or rollouts.work > budget.confirmation_work:
                break
        if gain.value >= max(MIN_COST, MIN_T_STATISTIC * gain.error):
            points, error = -_points(rollouts, gain.value), _points(rollouts, gain.error)
            text = wording.decision_text(decision, better, points)
            yield TurningPoint(
                decision.turn, decision.state.day, "decision", points, error, better, text
            )


def _is_settled(gain: Mean, count: int) -> bool:
    """Return whether a gain is certain, or is unlikely to be confirmed by more samples."""
    final_error = gain.error * sqrt(count / CONFIRMATION_SAMPLES[-1])
    is_hopeless = gain.value + gain.error < max(MIN_COST, MIN_T_STATISTIC * final_error)
    return is_hopeless or gain.value > CERTAIN_T_STATISTIC * gain.error


def _luck_swings(
    turns: list[DecisionSamples], rollouts: Rollouts, budget: Budget, screened: int, result: float
) -> Iterator[TurningPoint]:
    """Yield the turns where luck is confirmed to have moved the chance of winning.

    A swing is the change from just after a choice to the start of the next turn, or to the ending.
    """

    def swing(
        decision: DecisionSamples, after: DecisionSamples | None, skip: int = 0
    ) -> tuple[float, float]:
        before = Mean.of(decision.samples[decision.chosen][skip:])
        later = Mean.of(after.samples[after.advised][skip:] if after else (result, result))
        return later.value - before.value, sqrt(before.error**2 + later.error**2)

    pairs = list(zip(turns, (*turns[1:], None), strict=True))
    pairs.sort(key=lambda pair: -abs(swing(*pair)[0]))
    for decision, after in pairs[: budget.swing_candidates]:
        decision.sample(rollouts, [decision.chosen], screened + SWING_SAMPLES)
        if after:
            after.sample(rollouts, [after.advised], screened + SWING_SAMPLES)
        change, error = swing(decision, after, skip=screened)
        if abs(change) >= max(MIN_SWING, MIN_T_STATISTIC * error):
            points, points_error = _points(rollouts, change), _points(rollouts, error)
            text = wording.luck_text(decision, points)
            yield TurningPoint(
                decision.turn, decision.state.day, "luck", points, points_error, None, text
            )


def _decision(decision: DecisionSamples, chance: float) -> Decision:
    resolved = decision.resolved
    outcomes = resolved.choice.outcomes
    rolled = resolved.roll or (resolved.prompt.kind == "crossing" and len(outcomes) > 1)
    luck = (resolved.outcome is outcomes[0]) - outcomes[0].chance if rolled else None
    chances = {option: round(decision.chance_after(option), 3) for option in decision.options}
    best = clearly_best(decision.samples)
    return Decision(
        decision.turn,
        decision.state.day,
        decision.chosen,
        round(min(chance, 1), 3),
        chances,
        luck,
        best,
    )
