"""Estimates of how likely the crew is to name the culprit, now and after more evidence."""

from collections.abc import Mapping

from engine.pack.schema.mystery import Mystery
from engine.rules.choices.pricing import Pricer
from engine.rules.choices.stakes import price_stakes
from engine.rules.mechanics.mystery import possible_claims
from engine.rules.model.case import Case, Profile, Solution
from engine.rules.model.position import Position
from engine.rules.model.prompts import Choice
from engine.rules.model.rng import stable_sum


def guilt_by_suspect(chances: Mapping[Solution, float]) -> dict[Profile, float]:
    guilt: dict[Profile, float] = {}
    for solution, chance in chances.items():
        guilt[solution.culprit] = guilt.get(solution.culprit, 0.0) + chance
    return guilt


def best_guess_after(
    case: Case, chances: Mapping[Solution, float], witness: Profile | None
) -> float:
    """Return the mean chance of naming the culprit after this testimony, or else after a clue."""
    by_trait: dict[str, dict[Profile, float]] = {}
    for solution, chance in chances.items():
        culprit = solution.culprit
        if witness:
            traits = possible_claims(case, solution, witness)
        else:
            traits = [trait for trait in culprit.traits if trait not in case.clues]
        for trait in traits:
            guilt = by_trait.setdefault(trait, {})
            guilt[culprit] = guilt.get(culprit, 0.0) + chance / len(traits)
    return stable_sum([max(guilt.values()) for guilt in by_trait.values()])


def decides_the_run(mystery: Mystery) -> bool:
    """Return whether the ending depends on the accusation, at once or when the truth comes out."""
    right, wrong = mystery.right, mystery.wrong
    return wrong is None or bool(right.ending or right.finish or wrong.ending or wrong.finish)


def chance_of_winning_by_naming(
    position: Position, mystery: Mystery, suspect: Profile, guilt: float
) -> float:
    """Return the chance that naming the suspect wins. An ending may need more than the name."""
    if not mystery.right.finish:
        return guilt
    outcome = Pricer(position).outcome(1, mystery.right, ())
    outcome.was_right = True if mystery.wrong else None
    choice = Choice(suspect.id, suspect.label, (outcome,), suspect=suspect)
    [outcome] = price_stakes(position, choice, (outcome,))
    return outcome.wins * guilt if mystery.wrong else outcome.wins
