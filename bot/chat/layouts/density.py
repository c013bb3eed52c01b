"""Keeping a turn to one phone screen: the more it has to say, the tighter it is set."""

from dataclasses import dataclass
from functools import lru_cache
from textwrap import wrap

from bot.chat.text import small
from engine.story.page import Line, Page, Question
from engine.story.phrases import DEADLY

# In pixels and characters, on a screen 390 px wide.
TALLEST = 888
FIXED_PARTS = 343
"""The picture, the borders, the title, the voters and two rows of buttons."""
BUTTON_ROW, BUTTON_PADDING, ROW_WIDTH = 40, 7, 38
LINE, SMALL_LINE = (22, 32), (19, 37)

STEPS = ("status", "days", "troubles", "text", "position", "recap", "options", "scenery")
"""In order. The status is cut down, the scenery left out, and the rest go into small type."""


@dataclass(frozen=True, slots=True)
class Density:
    steps: tuple[str, ...] = ()

    def set(self, part: str, text: str) -> str:
        return small(text) if part in self.steps else text

    def story(self, page: Page) -> list[Line]:
        bare = "scenery" in self.steps
        return [Line("", line.lead) if bare and line.scenery else line for line in page.story]

    def status(self, page: Page) -> tuple[str, ...]:
        whole = tuple(filter(None, (page.meters, *page.standing_notes)))
        return page.in_brief if page.in_brief and "status" in self.steps else whole


ROOMY = Density()


def density_of(page: Page, question: Question) -> Density:
    """From the page alone, so that votes never change it."""
    densities = [Density(STEPS[:count]) for count in range(len(STEPS) + 1)]
    return next((d for d in densities if _height(page, question, d) <= TALLEST), densities[-1])


def part_of(warning: str) -> str:
    """A fatal clock is never made small."""
    return "clocks" if warning.startswith(DEADLY) else "troubles"


def _height(page: Page, question: Question, density: Density) -> int:
    recap, entries = page.recap, question.options.entries
    parts = [
        ("recap", recap.text if recap else ""),
        *(("days", str(line)) for line in density.story(page)),
        ("position", page.position),
        *((part_of(warning), warning) for warning in page.warnings),
        ("text", question.text),
        *(("options", f"{entry.label}: {entry.text}") for entry in entries),
    ]
    verdict = f"“{recap.choice}” won 3 to 2 · {recap.roll or ''}" if recap else page.position
    small_print = (verdict, *density.status(page), question.locked or "")
    labels = sum(len(entry.label) + BUTTON_PADDING for entry in entries)
    return (
        FIXED_PARTS
        + BUTTON_ROW * (labels // ROW_WIDTH)
        + sum(_wrapped(text, SMALL_LINE) for text in small_print)
        + sum(_wrapped(text, SMALL_LINE if part in density.steps else LINE) for part, text in parts)
    )


@lru_cache(maxsize=4096)
def _wrapped(text: str, line: tuple[int, int]) -> int:
    pixels, characters = line
    return pixels * len(wrap(text, characters))
