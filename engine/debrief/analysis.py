"""Finding the turning points of a finished run.

A screening pass samples a few rollouts of every option. A confirmation pass then samples more for
the decisions that seemed to matter. Confirmation uses only its own samples, so that noise in the
screening is not reported as a finding. A pace or a diet that was held over a stretch of turns is
screened by the planner's valuation alone, and confirmed in the same way.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import sqrt

from engine.debrief import wording
from engine.debrief.clear_best import clearly_best
from engine.debrief.confirmation import MIN_T_STATISTIC, confirmed_cost
from engine.debrief.decision_samples import DecisionSamples, decisions_of
from engine.debrief.errors import DebriefError
from engine.debrief.falls import unmarked_falls
from engine.debrief.findings import Debrief, Decision, TurningPoint
from engine.debrief.plot_line import marked_steps, plot_line
from engine.debrief.rollouts import Rollouts, RunTooLongError
from engine.debrief.smoothing import smoothed
from engine.debrief.stretches import Stretch, suspect_stretches
from engine.estimates import Mean
from engine.language.locales import using
from engine.language.messages import _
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
    stretch_work: int
    """The part of the confirmation's work that suspect stretches may take."""


ORDINARY_BUDGET = Budget(
    16_000, 34_000, mistake_candidates=5, swing_candidates=2, stretch_work=9_000
)
LONG_RUN_BUDGET = Budget(
    48_000, 115_000, mistake_candidates=10, swing_candidates=4, stretch_work=20_000
)
"""A run that is played day by day has three times the turns, so noise puts up more candidates."""
MAX_ORDINARY_ROUND_WORK, MAX_ROUND_WORK = 10_000, 36_000
"""A round samples every option of every turn once. Its work measures the length of a run."""
MAX_WORK = 165_000
"""A slow core does this in about 85 seconds. Only an unusually large pack reaches it."""
ESTIMATE_EVERY = 8
MIN_SAMPLES, MAX_SAMPLES = 2, 16
STRETCH_CANDIDATES = 2
SWING_SAMPLES = 24
MIN_SWING = 0.15
MAX_TURNING_POINTS = 3
DECISIVE_LUCK = 0.5
"""Luck has carried a run if one swing brought this share of a win, or of the best score."""


def debrief(game: Game, seed: int, intents: Sequence[Intent]) -> Debrief:
    """Analyse a finished run, or raise `DebriefError` if it is unfinished or too long.

    The findings are written in the game's locale.
    """
    with using(game.locale):
        return _analyse(game, seed, intents)


def _analyse(game: Game, seed: int, intents: Sequence[Intent]) -> Debrief:
    end = replay(game, seed, intents)
    if end.ending is None:
        raise DebriefError(_("This run is not over. A debrief needs its ending."))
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
    stretches = list(_costly_stretches(turns, rollouts, budget))
    sharp = list(_mistakes(turns, rollouts, budget, screened, stretches))
    swings = list(_luck_swings(turns, rollouts, budget, screened, result))
    curve = [*_curve(turns, sharp, swings), result]
    slow = [_stretch_point(stretch, rollouts, curve) for stretch in stretches]
    mistakes = sorted((*sharp, *slow), key=lambda point: point.points)
    named, luck_decided = _to_name(mistakes, swings, curve, went_well, rollouts)

    given_away = -sum(point.points for point in named if point.kind != "luck")
    unnamed = [point for point in (*sharp, *swings) if point not in named]
    line = plot_line(curve, named, rollouts.scale)
    verdict_text = wording.score_verdict_text if by_score else wording.verdict_text
    return Debrief(
        won=won,
        last_day=end.day,
        decisions=tuple(map(_decision, turns, curve)),
        turning_points=tuple(sorted(named, key=lambda point: point.turn)),
        luck_decided=luck_decided,
        verdict=verdict_text(went_well, luck_decided, given_away),
        best_score=rollouts.scale if by_score else None,
        falls=tuple(unmarked_falls(line, turns, named, unnamed, rollouts.scale)),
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
    return Rollouts(Game(game.pack, settings, game.locale), MAX_WORK, own_leg_days)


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


def _curve(
    turns: list[DecisionSamples], mistakes: list[TurningPoint], swings: list[TurningPoint]
) -> list[float]:
    """Return the chance to plot at the start of each turn."""
    jumps = {point.turn - 1 for point in (*mistakes, *swings)}
    best = {mistake.turn: mistake.better for mistake in mistakes}
    estimates = [each.mean_chance(best.get(each.turn) or each.advised) for each in turns]
    return [round(min(chance, 1), 3) for chance in smoothed(estimates, jumps)]


def _to_name(
    mistakes: list[TurningPoint],
    swings: list[TurningPoint],
    curve: list[float],
    went_well: bool,
    rollouts: Rollouts,
) -> tuple[list[TurningPoint], bool]:
    """Return the turning points to name, and whether luck decided the run.

    `mistakes` begins with the worst.
    """
    # A swing takes one of the places, so these are the mistakes that can be named beside it.
    line = plot_line(curve, mistakes[: MAX_TURNING_POINTS - 1], rollouts.scale)

    def is_in_the_plot(swing: TurningPoint) -> bool:
        return marked_steps(line, swing)[0].change * swing.points > 0

    swings = sorted(filter(is_in_the_plot, swings), key=lambda point: -abs(point.points))
    decisive = [swing for swing in swings if (swing.points > 0) == went_well]
    luck = abs(decisive[0].points) if decisive else 0
    cost = -sum(mistake.points for mistake in mistakes)
    luck_decided = (
        luck >= rollouts.points(DECISIVE_LUCK) if went_well else luck > cost or not mistakes
    )
    if rollouts.game.score_is_objective and not luck:
        luck_decided = False
    named = mistakes[: MAX_TURNING_POINTS - bool(luck_decided and decisive)]
    named += [*decisive, *(swing for swing in swings if swing not in decisive)]
    return named[:MAX_TURNING_POINTS], luck_decided


def _costly_stretches(
    turns: list[DecisionSamples], rollouts: Rollouts, budget: Budget
) -> Iterator[Stretch]:
    """Yield the stretches over which holding a pace or a diet is confirmed to have cost."""
    max_work = rollouts.work + budget.stretch_work
    for stretch in suspect_stretches(turns)[:STRETCH_CANDIDATES]:
        if confirmed_cost(partial(stretch.cost, rollouts), rollouts, max_work):
            yield stretch


def _stretch_point(stretch: Stretch, rollouts: Rollouts, curve: list[float]) -> TurningPoint:
    first, last = stretch.first, stretch.last
    points = -rollouts.points(stretch.costs.value)
    recovered = curve[last.turn] >= curve[first.turn - 1]
    return TurningPoint(
        turn=first.turn,
        day=first.state.day,
        kind="stretch",
        points=points,
        error=rollouts.points(stretch.costs.error),
        better=None,
        text=wording.stretch_text(stretch, points, recovered),
        last_turn=last.turn,
        last_day=last.last_day,
        setting=stretch.setting,
        held=stretch.held.id,
    )


def _mistakes(
    turns: list[DecisionSamples],
    rollouts: Rollouts,
    budget: Budget,
    screened: int,
    stretches: list[Stretch],
) -> Iterator[TurningPoint]:
    """Yield the decisions where another option is confirmed to have been better."""

    def alternatives(decision: DecisionSamples) -> list[str]:
        """Return the other options, without any whose gain a stretch has already counted."""
        return [
            choice.id
            for choice in decision.resolved.prompt.choices
            if choice.id != decision.chosen
            and not any(stretch.would_be_ended_by(decision, choice) for stretch in stretches)
        ]

    def estimated_gain(decision: DecisionSamples, option: str) -> float:
        """Estimate the gain from the samples, and from the policy's valuation as a prior."""
        gain = decision.gain(option)
        prior = decision.expected_loss if option == decision.advised else 0
        return gain.value - gain.error / 2 + prior

    def fresh_gain(decision: DecisionSamples, better: str, count: int) -> Mean:
        decision.sample(rollouts, (better, decision.chosen), screened + count)
        return decision.gain(better, skip=screened)

    candidates = [
        (decision, max(others, key=lambda option: estimated_gain(decision, option)))
        for decision in turns
        if (others := alternatives(decision))
    ]
    candidates.sort(key=lambda candidate: -estimated_gain(*candidate))
    for decision, better in candidates[: budget.mistake_candidates]:
        measure = partial(fresh_gain, decision, better)
        if gain := confirmed_cost(measure, rollouts, budget.confirmation_work):
            points, error = -rollouts.points(gain.value), rollouts.points(gain.error)
            text = wording.decision_text(decision, better, points)
            yield TurningPoint(
                decision.turn, decision.state.day, "decision", points, error, better, text
            )


def _luck_swings(
    turns: list[DecisionSamples], rollouts: Rollouts, budget: Budget, screened: int, result: float
) -> Iterator[TurningPoint]:
    """Yield the turns where luck is confirmed to have moved the chance of winning.

    A swing is the change from just after a choice to the start of the next turn, or to the ending.
    What the crew's pace and diet cost on that next turn is not luck.
    """

    def screened_swing(decision: DecisionSamples, after: DecisionSamples | None) -> float:
        later = after.mean_chance(after.advised).value if after else result
        return later - decision.mean_chance(decision.chosen).value

    pairs = list(zip(turns, (*turns[1:], None), strict=True))
    pairs.sort(key=lambda pair: -abs(screened_swing(*pair)))
    for decision, after in pairs[: budget.swing_candidates]:
        decision.sample(rollouts, [decision.chosen], screened + SWING_SAMPLES)
        before = Mean.of(decision.samples[decision.chosen][screened:])
        later = Mean.of((result, result))
        if after:
            later = after.fresh_chance(rollouts, screened, SWING_SAMPLES)
        change, error = later.value - before.value, sqrt(before.error**2 + later.error**2)
        if abs(change) >= max(MIN_SWING, MIN_T_STATISTIC * error):
            points, points_error = rollouts.points(change), rollouts.points(error)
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
        chance,
        chances,
        luck,
        best,
    )
