"""Fitting a turn on one phone screen, by shrinking or dropping text as the turn gets longer."""

from dataclasses import dataclass

from bot.chat.messages.text_height import height_of, height_of_buttons
from bot.chat.ui.text import small
from engine.story.formatting import DEADLY, DOCUMENT, WINS, counted, joined
from engine.story.page import Line, Page, Question

MAX_HEIGHT = 880
FIXED_PARTS = 303
"""The height in pixels of the picture, borders, title, voters and grey buttons together."""
STRIP_HEIGHT = 75

SMALL_TYPE = ("days", "troubles", "position", "recap", "text")
STEPS = (
    "status",
    *SMALL_TYPE,
    "spare scenery",
    "options",
    "scenery",
    "small talk",
    "gist",
    "warnings",
    "clocks",
)
"""The ways to save space, in the order in which they are applied.

Whatever is left out of an open turn is shown again once the turn has closed.
"""


@dataclass(frozen=True, slots=True)
class Density:
    """The space-saving steps that apply to one turn. Its methods return the text to show."""

    steps: tuple[str, ...] = ()

    def set(self, part: str, text: str) -> str:
        """Return the text in small type if this part is to be shrunk, and otherwise unchanged."""
        return small(text) if part in self.steps else text

    def story(self, page: Page) -> list[Line]:
        if "gist" in self.steps and page.gist:
            first = next(line for line in page.story if line.dated)
            kept = (line for line in page.story if line is first or not line.dated)
            return [page.gist if line is first else line for line in kept]
        scenery = [line for line in page.story if line.scenery]
        lead_only = scenery[:-1] if "spare scenery" in self.steps else []
        lead_only = scenery if "scenery" in self.steps else lead_only
        return [Line("", line.lead) if line in lead_only else line for line in page.story]

    def text(self, question: Question) -> str:
        return "" if question.small_talk and "small talk" in self.steps else question.text

    def warnings(self, page: Page) -> tuple[str, ...]:
        brief = page.warnings_in_brief
        return brief if brief and "warnings" in self.steps else page.warnings

    def status(self, page: Page) -> tuple[str, ...]:
        whole = tuple(filter(None, (page.meters, *page.standing_notes)))
        status = page.in_brief if page.in_brief and "status" in self.steps else whole
        if page.documents:
            return (*status, f"{DOCUMENT} {counted(len(page.documents), 'document')}: /trail read")
        return status


FULL_SIZE = Density()


def density_of(page: Page, question: Question) -> Density:
    """Return the density with the fewest steps that fits, or with all of them if none fits.

    It depends only on the page, so that votes never change the layout.
    """
    densities = [Density(STEPS[:count]) for count in range(len(STEPS) + 1)]
    return next(
        (d for d in densities if _estimate_height(page, question, d) <= MAX_HEIGHT), densities[-1]
    )


def step_for_warning(warning: str) -> str:
    """Return the step that shrinks a warning. Warnings of a fatal countdown are shrunk last."""
    return "clocks" if warning.startswith(DEADLY) else "troubles"


def _estimate_height(page: Page, question: Question, density: Density) -> int:
    """Estimate the height of the turn's message in pixels."""
    recap, entries = page.recap, question.options.entries
    parts = [
        ("recap", "", recap.text if recap else ""),
        *(("days", line.lead, str(line).removeprefix(line.lead)) for line in density.story(page)),
        ("position", page.position, ""),
        *((step_for_warning(warning), "", warning) for warning in density.warnings(page)),
        ("text", "", density.text(question)),
        *(("options", f"{entry.label}:", entry.text) for entry in entries if entry.text),
    ]
    verdict = page.position
    if recap:
        verdict = joined(
            (f"“{recap.choice}” won 3 to 2", recap.roll and f"🎲 Ana rolls {recap.roll}")
        )
    small_print = (verdict, *density.status(page), question.locked or "")
    labels = (f"{DEADLY * entry.deadly}{WINS * entry.wins}{entry.label}" for entry in entries)
    return (
        FIXED_PARTS
        - (0 if page.strip else STRIP_HEIGHT)
        + height_of_buttons(labels)
        + sum(height_of("", text, small=True) for text in small_print)
        + sum(height_of(bold, text, part in density.steps) for part, bold, text in parts)
    )
