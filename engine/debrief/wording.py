"""The sentences that describe a debrief's turning points, its falls and its verdict."""

from engine.debrief.decision_samples import DecisionSamples
from engine.debrief.stretches import Stretch
from engine.language.messages import _, ngettext, pgettext
from engine.pack.schema.meters import Meter
from engine.rules.model.events import BrokeDown, DayRecord, Met, OrderStarted
from engine.story.formatting import capitalized, day_title

MIN_WORSENING = 0.2
"""The sentence on a fall names a fatal meter that lost this share of its range meanwhile."""


def decision_text(decision: DecisionSamples, better: str, points: int) -> str:
    prompt, choice = decision.resolved.prompt, decision.resolved.choice
    facts = {
        "option": choice.label,
        "points": _points(points, _by_score(decision)),
        "better": next(other.label for other in prompt.choices if other.id == better),
    }
    if choice.trip:
        text = _("taking the way “{option}” cost about {points}, against “{better}”.", **facts)
    else:
        text = _("“{option}” cost about {points}, against “{better}”.", **facts)
    return f"{_when(decision)} ({prompt.title}): {text}"


def stretch_text(stretch: Stretch, points: int, recovered: bool) -> str:
    """Describe a stretch. `recovered` is whether the plotted chance ends it no lower."""
    facts = {
        "choice": stretch.held.label,
        "points": _points(points, _by_score(stretch.first)),
        "span": _span(stretch.first, stretch.last),
    }
    if recovered:
        return _(
            "Holding {choice} {span} cost about {points}, though luck made up for it.", **facts
        )
    return _("Holding {choice} {span} cost about {points}.", **facts)


def fall_text(first: DecisionSamples, last: DecisionSamples, points: int) -> str:
    """Describe a fall of the plotted line. No cause has been confirmed, so none is claimed."""
    prompt, size = first.resolved.prompt, _points(points, by_score=False)
    subject = _("the expected score") if _by_score(first) else _("the chance")
    facts = {"measure": subject, "points": size}
    if first is last and prompt.final:
        return f"{_when(first)}: " + _(
            "{measure} fell by about {points} with the last roll.", **facts
        )
    if first is last:
        option = first.resolved.choice.label
        fell = _("{measure} fell by about {points} after “{option}”", option=option, **facts)
        text = f"{_when(first)} ({prompt.title}): {fell}"
    else:
        text = capitalized(
            _("{span}, {measure} fell by about {points}", span=_span(first, last), **facts)
        )
    if (meter := _most_worsened(first, last)) is None:
        return f"{text}."
    before, after = round(first.state.stock[meter.id]), round(last.last_levels[meter.id])
    return _(
        "{fall}, as {meter} went from {before} to {after}.",
        fall=text,
        meter=meter.label,
        before=before,
        after=after,
    )


def luck_text(decision: DecisionSamples, points: int) -> str:
    prompt, choice = decision.resolved.prompt, decision.resolved.choice
    when, possible = _when(decision), [outcome for outcome in choice.outcomes if outcome.chance]
    if prompt.final:
        cause = pgettext("subject", "the last roll")
    elif len(possible) > 1 or any(outcome.secret_endings for outcome in possible):
        when += f" ({prompt.title})"
        cause = pgettext("subject", "the luck of “{option}”", option=choice.label)
    else:
        brought = ", ".join(_happenings(decision))
        cause = pgettext("subject", "what came next") + (f" ({brought})" if brought else "")
    facts = {"when": when, "cause": cause, "points": _points(points, _by_score(decision))}
    if points > 0:
        return _("{when}: {cause} gained about {points}.", **facts)
    return _("{when}: {cause} cost about {points}.", **facts)


def verdict_text(won: bool, luck_decided: bool, given_away: int) -> str:
    if luck_decided:
        verdict = _("Luck carried this run.") if won else _("Luck decided this run.")
    else:
        verdict = _("This win was earned.") if won else _("This run turned on its decisions.")
    return f"{verdict} {_votes(given_away, by_score=False)}"


def score_verdict_text(went_well: bool, luck_decided: bool, given_away: int) -> str:
    """Return the verdict on a run that is judged by its score."""
    if luck_decided:
        verdict = _("Luck raised this score.") if went_well else _("Luck lowered this score.")
    elif went_well or not given_away:
        verdict = _("This score was earned.")
    else:
        verdict = _("This score turned on its decisions.")
    return f"{verdict} {_votes(given_away, by_score=True)}"


def _votes(given_away: int, by_score: bool) -> str:
    if given_away:
        return _(
            "The decisions below gave away about {points}.", points=_points(given_away, by_score)
        )
    return _("No decision stands out from the noise.")


def _happenings(decision: DecisionSamples) -> list[str]:
    return [
        event.order.label if isinstance(event, OrderStarted) else _title(event)
        for day in decision.events
        if isinstance(day, DayRecord)
        for event in day.events
        if isinstance(event, BrokeDown | Met | OrderStarted)
    ]


def _by_score(decision: DecisionSamples) -> bool:
    return decision.state.game.score_is_objective


def _points(change: int, by_score: bool) -> str:
    """Give the size of a change in percentage points or in points of score, without its sign."""
    if by_score:
        return ngettext("{count} point of score", "{count} points of score", abs(change))
    return ngettext("{count} point", "{count} points", abs(change))


def _when(decision: DecisionSamples) -> str:
    day = decision.state.day
    return day_title(decision.state.game, day) if day else _("At the start")


def _span(first: DecisionSamples, last: DecisionSamples) -> str:
    """Say when some turns began and ended, in days unless they took none."""
    start, word = first.state.day, first.state.game.content.words.day
    if start == last.last_day:
        return _("from turn {first} to turn {last}", first=first.turn, last=last.turn)
    if not start:
        return _("from the start to {day_word} {last}", day_word=word, last=last.last_day)
    return _(
        "from {day_word} {first} to {day_word} {last}",
        day_word=word,
        first=start,
        last=last.last_day,
    )


def _most_worsened(first: DecisionSamples, last: DecisionSamples) -> Meter | None:
    def worsening(meter: Meter) -> float:
        return meter.harm * (last.last_levels[meter.id] - first.state.stock[meter.id]) / meter.max

    meters = [each for each in first.state.game.fatal_meters if worsening(each) >= MIN_WORSENING]
    return max(meters, key=worsening, default=None)


def _title(event: BrokeDown | Met) -> str:
    return event.part.title if isinstance(event, BrokeDown) else event.card.title
