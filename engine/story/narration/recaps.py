"""This module tells what came of a choice, whether it was voted for or made without a vote."""

from collections.abc import Callable

from engine.language.messages import _, pgettext, quoted
from engine.pack.game import Game
from engine.pack.schema.scenes import Scene
from engine.rules.model.events import Resolved
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import CLUE, DIE, joined
from engine.story.narration.line_picker import SentencePool
from engine.story.page import Recap
from engine.story.sections.options import SMALL_TALK
from engine.story.sections.outcomes import (
    consequences,
    last_consequences,
    listed_findings,
    no_cost_text,
)

PickSentence = Callable[[SentencePool], str | None]
"""A function that picks a sentence from a pool, or returns None if it has none to offer."""


def recap(view: View, resolved: Resolved, pick: PickSentence) -> Recap:
    """Describe a resolved choice: the outcome's text, its costs and effects, and any roll."""
    game, choice, outcome = view.game, resolved.choice, resolved.outcome
    # The evidence that an outcome brings is told by its own events, on the lines that follow.
    effects = (
        last_consequences(game, outcome)
        if outcome.ending
        else consequences(game, outcome, with_evidence=False)
    )
    findings, known = listed_findings(game, outcome), (*view.notes, *view.case.proofs)
    if findings and not outcome.ending and all(note.id not in known for note in findings):
        effects = joined((effects, f"{CLUE} {_('nothing is found')}"), ", ")
    # A format 1 pack says in its own text that an accusation was wrong.
    was_wrong = outcome.was_right is False and game.content.format > 1
    verdict = f"{CLUE} {_('{who} is innocent', who=choice.label)}" if was_wrong else None
    result = joined((verdict, formatting.changes(game, choice.cost), effects), ", ")
    roll = (
        formatting.roll_text(game, resolved.roll)
        if resolved.roll
        else _crossing_roll(game, resolved)
    )
    roller = resolved.roll.attempt.by if resolved.roll else None
    text = joined((_outcome_text(view, resolved, pick), result), " → ")
    return Recap(text, choice.label, roll, resolved.prompt.title, roller.label if roller else None)


def order_in_brief(view: View, resolved: Resolved) -> str:
    """Give only what a standing order chose, and its cost or else what came of it."""
    game, choice = view.game, resolved.choice
    spent = formatting.changes(game, choice.cost) or consequences(game, resolved.outcome)
    return f"{choice.label}: {spent or no_cost_text()}"


def unvoted_text(view: View, resolved: Resolved, pick: PickSentence) -> str | None:
    """Tell of a prompt that a standing order answered, or that had only one option."""
    prompt = resolved.prompt
    if resolved.choice.trip:
        return formatting.fill_place(view, pick(resolved.text), resolved.mile)
    told = recap(view, resolved, pick)
    roll = told.roll and (
        f"{DIE} {told.whole_roll}." if view.game.content.format > 1 else told.roll
    )
    if resolved.by_order:
        # The day's other events have already named the town or the breakdown.
        if prompt.kind in ("town", "breakdown"):
            lead = _("Standing order:")
        else:
            lead = _("Standing order at “{prompt}”:", prompt=prompt.title)
        in_vain = prompt.kind == "town" and not resolved.outcome.changes
        text = _("nothing needs buying.") if in_vain else told.text
        return joined((lead, roll, text), " ")
    if prompt.kind == "fall":
        return told.text
    if isinstance(prompt.source, Scene) and prompt.source.is_only_told:
        scene = formatting.fill_place(view, pick(prompt.text) or prompt.text[0], resolved.mile)
        return joined((f"{prompt.title}:", scene, roll, told.text), " ")
    lead = _("{prompt}: only “{option}” was open.", prompt=prompt.title, option=told.choice)
    if view.game.content.format > 1 and prompt.text:
        scene = pick(prompt.text) or prompt.text[0]
        forced = (
            _("You can afford nothing here.")
            if prompt.kind == "town"
            else _("You have no choice but “{option}”.", option=told.choice)
        )
        lead = f"{prompt.title}: {scene} {forced}"
    return joined((lead, roll, told.text), " ")


def _outcome_text(view: View, resolved: Resolved, pick: PickSentence) -> str:
    """Return the outcome's sentence. If all have been used, it repeats one or gives the label."""
    kind, choice = resolved.prompt.kind, resolved.choice
    text = pick(resolved.text)
    if (
        text is None
        and kind not in SMALL_TALK
        and (kind == "scene" or view.game.content.format > 1)
    ):
        text = next(iter(resolved.text), None)
    if text is None and choice.trip:
        return _("You head for {place}.", place=choice.trip.stops[0].name)
    return formatting.fill_place(view, text, resolved.mile) or quoted(choice.label)


def _crossing_roll(game: Game, resolved: Resolved) -> str | None:
    """Describe the draw that decided a crossing, or return None if no draw decided the outcome."""
    choice = resolved.choice
    if resolved.draw is None or len(choice.outcomes) < 2:
        return None
    first, risk, fall_risk = choice.outcomes[0], choice.risk, choice.fall_risk
    is_through = not (first.time or first.ending or first.fall)
    if formatting.high_rolls_win(game):
        rolled, outcome = 100 - int(resolved.draw * 1000) / 10, resolved.outcome
        is_stopped = outcome.ending or outcome.fall
        bar = 1 - first.chance if is_through and not is_stopped else risk + fall_risk
        is_a_detour = outcome.time and not is_stopped
        result = (
            pgettext("roll", "a detour") if is_a_detour else formatting.roll_result(not is_stopped)
        )
        facts = {"rolled": rolled, "needed": _points(bar), "result": result}
        return _("{rolled} of 100, needing over {needed}: {result}", **facts)
    bounds = (
        _("under {bar} is through", bar=_points(first.chance)) if is_through else None,
        _("{bar} up is ☠", bar=_points(1 - risk)) if risk else None,
        _("{bar} up costs one of the party", bar=_points(1 - fall_risk)) if fall_risk else None,
    )
    drawn = _("{rolled} of 100", rolled=int(resolved.draw * 1000) / 10)
    return joined((drawn, joined(bounds, ", ")), ": ")


def _points(chance: float) -> float:
    """Return a chance out of 100, to three significant figures."""
    return float(f"{chance * 100:.3g}")
