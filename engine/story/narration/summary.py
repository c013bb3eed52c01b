"""This module writes the text of a run's ending."""

from collections.abc import Sequence

from engine.language import units
from engine.language.messages import _
from engine.rules.mechanics.plot import epilogue
from engine.rules.mechanics.wording import all_that_hold, fitting
from engine.rules.model.events import Event, Verdict
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import joined
from engine.story.narration.line_picker import LinePicker
from engine.story.page import Line
from engine.story.sections.party import gone_line


def facts(view: View) -> str:
    """Give the run's days and miles, its persona and its situation, as far as it had any."""
    game, miles = view.game, None
    if formatting.has_miles(game):
        miles = units.long_length(formatting.length(game, game.distance or view.miles))
        if game.distance:
            miles = _("{part} of {whole}", part=formatting.length(game, view.miles), whole=miles)
    days = formatting.days(game, view.day) if view.day else None
    return joined((days, miles, *(part.label for part in (view.persona, view.situation) if part)))


def roll_call(view: View, events: Sequence[Event]) -> list[Line]:
    """Return the boss's lines that tell the final roll, one by one, if these events include it."""
    boss = view.game.boss
    if boss is None or not any(isinstance(event, Verdict) for event in events):
        return []
    return [Line("", text) for text in all_that_hold(view, boss.roll_call)]


def epilogue_lines(view: View) -> tuple[str, ...]:
    """Return the pack's epilogue, followed by a list of the characters who are gone."""
    lines, gone = [formatting.fill_place(view, line) for line in epilogue(view)], gone_line(view)
    return (*lines, f"{gone.lead}: {gone.text}.") if gone.text else tuple(lines)


def ending_text(view: View, picker: LinePicker) -> str:
    """Return the ending's text, followed by the culprit if the run has not named them."""
    assert view.ending
    text = formatting.first_fitting(view, view.ending.text)
    if view.solution is None:
        return text
    culprit = view.solution.culprit
    if culprit.unmasked:
        unmasked = picker.peek(fitting(view, culprit.unmasked))
        return joined((text, formatting.fill_place(view, unmasked)), " ")
    told = (text, *all_that_hold(view, view.game.content.epilogue))
    if view.case.known_culprit or any(culprit.label in line for line in told):
        return text
    return joined((text, _("The culprit was {who}.", who=culprit.label)), " ")
