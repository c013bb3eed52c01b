"""This module writes the lines that mention a channel's earlier runs, and updates its memory."""

from dataclasses import dataclass

from engine.pack.game import Game
from engine.pack.schema.mystery import DAY, DRIVER, ENDING
from engine.pack.schema.text import PLACE
from engine.rules.view import View
from engine.story import formatting
from engine.story.memory import Memory, PastRun
from engine.story.narration.line_picker import LinePicker
from engine.story.page import Line


@dataclass(frozen=True, slots=True)
class PreviousRunLines:
    game: Game
    memory: Memory | None

    def opening(self, picker: LinePicker) -> Line | None:
        """Return the opening line about the previous run, or None if there is nothing to say."""
        lines, memory = self.game.content.remembering, self.memory
        if lines is None or memory is None:
            return None
        text = _fill_placeholders(
            picker.peek(lines.won if memory.last.won else lines.lost), memory.last
        )
        return Line(f"Attempt {memory.runs + 1}", text) if text else None

    def passing(self, picker: LinePicker, start: float, end: float) -> str | None:
        """Return a sentence about the last run lost on the road, if it ended in this range."""
        lines, lost_run = self.game.content.remembering, self.memory and self.memory.wreck
        if lines and lost_run and start <= lost_run.progress * self.game.distance < end:
            return _fill_placeholders(picker.pick(lines.passing), lost_run)
        return None

    def updated_memory(self, view: View) -> Memory:
        """Return the memory with this run added. The run must have ended."""
        assert view.ending
        assert view.persona
        game, before = self.game, self.memory
        place = formatting.place_name(view)
        progress = view.miles / game.distance
        ending = view.ending
        past_run = PastRun(view.persona.label, ending.title, ending.won, view.day, place, progress)
        lost_run = before.wreck if before else None
        if not (view.arrived or ending.won):
            lost_run = past_run
        return Memory(before.runs + 1 if before else 1, past_run, lost_run)


def _fill_placeholders(sentence: str | None, past_run: PastRun) -> str | None:
    """Fill a sentence's placeholders with the facts of an earlier run."""
    facts = {
        PLACE: past_run.place,
        DRIVER: past_run.driver,
        ENDING: past_run.ending,
        DAY: str(past_run.day),
    }
    for placeholder, fact in facts.items():
        sentence = sentence and sentence.replace(placeholder, fact)
    return sentence
