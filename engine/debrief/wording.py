"""The sentences that describe a debrief's turning points and its verdict."""

from engine.debrief.decision_samples import DecisionSamples
from engine.rules.model.events import BrokeDown, DayRecord, Met, OrderStarted


def decision_text(decision: DecisionSamples, better: str, points: int) -> str:
    prompt, choice = decision.resolved.prompt, decision.resolved.choice
    instead = next(other.label for other in prompt.choices if other.id == better)
    cost = f"cost about {_points(points, _by_score(decision))}"
    return f"{_when(decision)} ({prompt.title}): “{choice.label}” {cost}, against “{instead}”."


def luck_text(decision: DecisionSamples, points: int) -> str:
    effect = f"{'gained' if points > 0 else 'cost'} about {_points(points, _by_score(decision))}"
    prompt, choice = decision.resolved.prompt, decision.resolved.choice
    if prompt.final:
        return f"{_when(decision)}: the last roll {effect}."
    possible = [outcome for outcome in choice.outcomes if outcome.chance]
    if len(possible) > 1 or any(outcome.secret_endings for outcome in possible):
        return f"{_when(decision)} ({prompt.title}): the luck of “{choice.label}” {effect}."
    causes = [
        event.order.label if isinstance(event, OrderStarted) else _title(event)
        for day in decision.events
        if isinstance(day, DayRecord)
        for event in day.events
        if isinstance(event, BrokeDown | Met | OrderStarted)
    ]
    brought = f" ({', '.join(causes)})" if causes else ""
    return f"{_when(decision)}: what came next{brought} {effect}."


def verdict_text(won: bool, luck_decided: bool, given_away: int) -> str:
    votes = _votes(given_away, by_score=False)
    if luck_decided:
        return f"Luck {'carried' if won else 'decided'} this run. {votes}"
    return f"This win was earned. {votes}" if won else f"This run turned on its decisions. {votes}"


def score_verdict_text(went_well: bool, luck_decided: bool, given_away: int) -> str:
    """Return the verdict on a run that is judged by its score."""
    votes = _votes(given_away, by_score=True)
    if luck_decided:
        return f"Luck {'raised' if went_well else 'lowered'} this score. {votes}"
    if went_well or not given_away:
        return f"This score was earned. {votes}"
    return f"This score turned on its decisions. {votes}"


def _votes(given_away: int, by_score: bool) -> str:
    if given_away:
        return f"The decisions below gave away about {_points(given_away, by_score)}."
    return "No decision stands out from the noise."


def _by_score(decision: DecisionSamples) -> bool:
    return decision.state.game.score_is_objective


def _points(change: int, by_score: bool) -> str:
    """Give the size of a change in percentage points or in points of score, without its sign."""
    points = "1 point" if abs(change) == 1 else f"{abs(change)} points"
    return f"{points} of score" if by_score else points


def _when(decision: DecisionSamples) -> str:
    day = decision.state.day
    return f"{decision.state.game.content.words.day.capitalize()} {day}" if day else "At the start"


def _title(event: BrokeDown | Met) -> str:
    return event.part.title if isinstance(event, BrokeDown) else event.card.title
