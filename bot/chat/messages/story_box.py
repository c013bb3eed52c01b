"""The grey box of a turn's message, which tells what has happened since the previous turn."""

from bot.chat.messages.density import Density
from bot.chat.ui.attachments import Picture
from bot.chat.ui.components import GREY, Component, box, gallery, line
from bot.chat.ui.text import clip, display_name, escape, fit, fit_last, small, utf16_length
from bot.model.turn import Close
from bot.runs.turns.turn_view import TurnView
from engine.rules.share_codes import seed_fingerprint
from engine.story.formatting import joined
from engine.story.page import Recap

STORY_LIMIT = 1500
RECAP_LIMIT = 500


def story_box(view: TurnView, strip: Picture | None, density: Density) -> Component | None:
    page, picture = view.page, gallery(strip) if strip else None
    if page.recap is None:
        opening = fit([density.set("days", line(entry)) for entry in page.story], STORY_LIMIT)
        run_note = f"Run {view.run.id} · seed hash {seed_fingerprint(view.run.setup.seed)}"
        return box(GREY, picture, f"{opening}\n{small(run_note)}")
    head = density.set("recap", clip(escape(page.recap.text), RECAP_LIMIT))
    if how := _how_it_was_chosen(view, page.recap):
        head += f"\n{small(clip(how, RECAP_LIMIT))}"
    days = [density.set("days", line(entry)) for entry in density.story(page)]
    earlier = small("Earlier entries are in /trail journal.")
    return box(GREY, picture, head, fit_last(days, STORY_LIMIT - utf16_length(head), earlier))


def describe_result(close: Close, choice: str) -> str:
    """Describe how a vote was decided: by the count, by a coin toss or by default."""
    choice = f"“{escape(choice)}”"
    if not close.votes:
        return f"Nobody voted, so it was {choice}"
    if close.votes == close.runner_up:
        return f"Tied {close.votes} to {close.votes}: the coin gave {choice}"
    return f"{choice} won {close.votes} to {close.runner_up}"


def _how_it_was_chosen(view: TurnView, recap: Recap) -> str:
    if view.run.solo:
        return f"🎲 You roll {escape(recap.roll)}" if recap.roll else ""
    roller = display_name(view.roller) if view.roller else "The crew"
    verb = "roll" if roller.casefold() == "you" else "rolls"
    roll = recap.roll and f"🎲 {roller} {verb} {escape(recap.roll)}"
    chosen = (
        describe_result(view.previous, recap.choice)
        if view.previous
        else f"“{escape(recap.choice)}”"
    )
    return joined((chosen, roll))
