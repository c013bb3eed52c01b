"""A run's result: its score where that is the objective, and otherwise 1 for a win or 0."""

from engine.rules.choices.effects import after_outcome
from engine.rules.mechanics.mystery import solution_chances
from engine.rules.mechanics.score import score
from engine.rules.model.position import Position
from engine.rules.model.prompts import Choice, Outcome


def result_of(position: Position) -> float:
    """Return the result of a run that is over."""
    if position.game.score_is_objective:
        return float(score(position))
    return 1.0 if position.ending and position.ending.won else 0.0


def expected_result(position: Position, choice: Choice, outcome: Outcome) -> float:
    """Return the mean result of an outcome that ends the run, or that leads to the final roll."""
    game, win_chance = position.game, outcome.win_chance or 0.0
    if not game.score_is_objective:
        return outcome.wins if outcome.ending else win_chance
    after, secret = after_outcome(position, choice, outcome), outcome.secret_endings
    if secret:
        endings = [(secret[each], chance) for each, chance in solution_chances(after).items()]
    elif outcome.ending:
        endings = [(outcome.ending, 1.0)]
    else:
        assert game.boss
        endings = [(game.boss.win, win_chance), (game.boss.loss, 1 - win_chance)]
    result = 0.0
    for name, chance in endings:
        after.ending = game.endings[name]
        result += chance * score(after)
    return result
