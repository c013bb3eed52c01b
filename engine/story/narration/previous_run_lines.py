"""This module writes the lines that mention a channel's earlier runs, and updates its memory."""

from dataclasses import dataclass

from engine.language.messages import _
from engine.language.placeholders import fill
from engine.pack.game import Game
from engine.pack.schema.mystery import DAY, DRIVER, ENDING
from engine.pack.schema.text import PLACE
from engine.rules.model.party import ACCUSED
from engine.rules.view import View
from engine.story import formatting
from engine.story.memory import Memory, PastRun
from engine.story.narration.line_picker import LinePicker
from engine.story.page import Line

MAX_REMEMBERED_NAMES = 40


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
        return Line(_("Attempt {number}", number=memory.runs + 1), text) if text else None

    def mourning(self, view: View, picker: LinePicker) -> Line | None:
        """Return a line about the latest lost character, preferring one who is not in the party."""
        lines, names = self.game.content.remembering, self.memory and self.memory.lost_characters
        if not (lines and names and (text := picker.peek(lines.mourning))):
            return None
        party = {character.label for character in view.party.members}
        name = next((name for name in reversed(names) if name not in party), names[-1])
        # The pack's own label for the character knows their gender.
        labels = (character.label for character in self.game.content.characters)
        return Line("", fill(text, {"who": next((each for each in labels if each == name), name)}))

    def passing(self, view: View, picker: LinePicker, start: float, end: float) -> str | None:
        """Return a sentence about the last run lost on the road, if it ended in this range."""
        game, lost_run = self.game, self.memory and self.memory.wreck
        if not (game.content.remembering and lost_run and game.distance):
            return None
        mile = lost_run.progress * game.distance
        if not start <= mile < end:
            return None
        if game.graph and formatting.place_name(view, mile) != lost_run.place:
            return None
        return _fill_placeholders(picker.pick(game.content.remembering.passing), lost_run)

    def updated_memory(self, view: View) -> Memory:
        """Return the memory with this run added. The run must have ended."""
        game, before, ending = self.game, self.memory, view.ending
        assert ending
        driver = view.persona.label if view.persona else game.content.words.driver
        progress = view.miles / game.distance if game.distance else 0
        place = formatting.place_name(view)
        past_run = PastRun(driver, ending.title, ending.won, view.day, place, progress)
        lost_run = before.wreck if before else None
        if game.distance and not (view.arrived or ending.won):
            lost_run = past_run
        names = _with_latest_losses(before.lost_characters if before else (), view)
        return Memory(before.runs + 1 if before else 1, past_run, lost_run, names)


def _with_latest_losses(names: tuple[str, ...], view: View) -> tuple[str, ...]:
    """Add the names of this run's lost characters. One who was accused does not count as lost."""
    labels = {character.id: character.label for character in view.party.members}
    latest = [labels[name] for name, fate in view.party.fates.items() if fate != ACCUSED]
    return (*(name for name in names if name not in latest), *latest)[-MAX_REMEMBERED_NAMES:]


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
