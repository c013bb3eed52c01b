"""The sentences that describe a debrief's turning points, its falls and its verdict."""

from engine.debrief.decision_samples import DecisionSamples
from engine.debrief.stretches import Stretch
from engine.pack.schema.meters import Meter
from engine.rules.model.events import BrokeDown, DayRecord, Met, OrderStarted

MIN_WORSENING = 0.2
"""The sentence on a fall names a fatal meter that lost this share of its range meanwhile."""


def decision_text(decision: DecisionSamples, better: str, points: int) -> str:
    prompt, choice = decision.resolved.prompt, decision.resolved.choice
    instead = next(other.label for other in prompt.choices if other.id == better)
    cost = f"cost about {_points(points, _by_score(decision))}"
    taken = f"taking the way “{choice.label}”" if choice.trip else f"“{choice.label}”"
    return f"{_when(decision)} ({prompt.title}): {taken} {cost}, against “{instead}”."


def stretch_text(stretch: Stretch, points: int, recovered: bool) -> str:
    """Describe a stretch. `recovered` is whether the plotted chance ends it no lower."""
    first = stretch.first
    cost = f"cost about {_points(points, _by_score(first))}"
    luck = ", though luck made up for it" if recovered else ""
    return f"Holding {stretch.held.label} from {_span(first, stretch.last)} {cost}{luck}."


def fall_text(first: DecisionSamples, last: DecisionSamples, points: int) -> str:
    """Describe a fall of the plotted line. No cause has been confirmed, so none is claimed."""
    by_score, prompt = _by_score(first), first.resolved.prompt
    subject = "the expected score" if by_score else "the chance"
    fell = f"{subject} fell by about {_points(points, by_score=False)}"
    if first is last and prompt.final:
        return f"{_when(first)}: {fell} with the last roll."
    meanwhile = ""
    if meter := _most_worsened(first, last):
        before, after = first.state.stock[meter.id], last.last_levels[meter.id]
        meanwhile = f", as {meter.label} went from {before:.0f} to {after:.0f}"
    if first is last:
        label = first.resolved.choice.label
        return f"{_when(first)} ({prompt.title}): {fell} after “{label}”{meanwhile}."
    return f"From {_span(first, last)}, {fell}{meanwhile}."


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


def _span(first: DecisionSamples, last: DecisionSamples) -> str:
    """Say when some turns began and ended, in days unless they took none."""
    start, word = first.state.day, first.state.game.content.words.day
    if start == last.last_day:
        return f"turn {first.turn} to turn {last.turn}"
    return f"{f'{word} {start}' if start else 'the start'} to {word} {last.last_day}"


def _most_worsened(first: DecisionSamples, last: DecisionSamples) -> Meter | None:
    def worsening(meter: Meter) -> float:
        return meter.harm * (last.last_levels[meter.id] - first.state.stock[meter.id]) / meter.max

    meters = [each for each in first.state.game.fatal_meters if worsening(each) >= MIN_WORSENING]
    return max(meters, key=worsening, default=None)


def _title(event: BrokeDown | Met) -> str:
    return event.part.title if isinstance(event, BrokeDown) else event.card.title
