"""This module writes the lines that introduce a run on its first page."""

from collections.abc import Iterator

from engine.language.messages import _, quoted
from engine.pack.schema.route import Crossing, Town
from engine.rules.view import View
from engine.story.formatting import DOCUMENT, first_fitting, joined
from engine.story.narration.days import Story
from engine.story.narration.line_picker import LinePicker
from engine.story.narration.previous_run_lines import PreviousRunLines
from engine.story.page import Line
from engine.story.sections import party
from engine.story.sections.documents import documents
from engine.story.sections.sheet import situation_text


def opening(view: View, previous_runs: PreviousRunLines, picker: LinePicker) -> Story:
    """Return the first page's story, which always starts with the pack's title."""
    content = view.game.content
    intro = first_fitting(view, content.opening.intro)
    title = Line(content.title, intro) if intro else Line("", content.title)
    remembered = previous_runs.opening(picker), previous_runs.mourning(view, picker)
    story = Story()
    for line in (title, *remembered, *_setting(view)):
        if line and line.text:
            story.add(line)
    if act := view.plot.act:
        story.brief = [line for line in story.brief if line.lead != act.label]
    return story


def mystery_intro(view: View) -> Line | None:
    mystery = view.game.content.mystery
    return (
        Line(mystery.label, first_fitting(view, mystery.intro))
        if mystery and mystery.intro
        else None
    )


def _setting(view: View) -> Iterator[Line | None]:
    game = view.game
    if view.situation:
        yield Line(view.situation.label, situation_text(view, view.situation))
    if view.persona:
        yield Line(view.persona.label, first_fitting(view, view.persona.text))
    yield party.introduction(view)
    # A crew that has yet to choose its persona is told of the mystery on the next page.
    if view.has_begun:
        yield mystery_intro(view)
    if act := view.plot.act:
        yield Line(act.label, first_fitting(view, act.text))
    passed = (milepost.stop for milepost in view.road.mileposts[: view.next_milepost])
    for place in (game.graph.start,) if game.graph else passed:
        if not isinstance(place, Town | Crossing):
            yield Line(place.name, first_fitting(view, place.text))
    if titles := joined((quoted(document.title) for document in documents(view)), ", "):
        yield Line("", joined((DOCUMENT, _("You can read {titles}.", titles=titles)), " "))
