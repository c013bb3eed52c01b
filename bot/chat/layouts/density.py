"""Keeping a turn to one phone screen: the more it has to say, the tighter it is set."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from textwrap import wrap

from bot.chat.text import small
from engine.story.page import Entry, Line, Page, Question
from engine.story.phrases import DEADLY

# In pixels and characters, on a screen 390 px wide.
TALLEST = 880
FIXED_PARTS = 343
"""The picture, the borders, the title, the voters and two rows of buttons."""
BUTTON_ROW, BUTTON_PADDING, DEADLY_MARK, ROW_WIDTH = 40, 6, 3, 39
LINE, SMALL_LINE = (22, 34), (19, 39)

SMALL_TYPE = ("days", "troubles", "position", "recap", "text")
STEPS = (
    "status",
    *SMALL_TYPE,
    "small talk",
    "spare scenery",
    "options",
    "scenery",
    "gist",
    "warnings",
)
"""In the order in which they give way. Whatever is left out is back once the turn has closed."""


@dataclass(frozen=True, slots=True)
class Density:
    steps: tuple[str, ...] = ()

    def set(self, part: str, text: str) -> str:
        return small(text) if part in self.steps else text

    def story(self, page: Page) -> list[Line]:
        if "gist" in self.steps and page.gist:
            first = next(line for line in page.story if line.dated)
            kept = (line for line in page.story if line is first or not line.dated)
            return [page.gist if line is first else line for line in kept]
        views = [line for line in page.story if line.scenery]
        bare = views[:-1] if "spare scenery" in self.steps else []
        bare = views if "scenery" in self.steps else bare
        return [Line("", line.lead) if line in bare else line for line in page.story]

    def text(self, question: Question) -> str:
        return "" if question.small_talk and "small talk" in self.steps else question.text

    def warnings(self, page: Page) -> tuple[str, ...]:
        brief = page.warnings_in_brief
        return brief if brief and "warnings" in self.steps else page.warnings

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
        *((part_of(warning), warning) for warning in density.warnings(page)),
        ("text", density.text(question)),
        *(("options", f"{entry.label}: {entry.text}") for entry in entries),
    ]
    verdict = f"“{recap.choice}” won 3 to 2 · {recap.roll or ''}" if recap else page.position
    small_print = (verdict, *density.status(page), question.locked or "")
    return (
        FIXED_PARTS
        + BUTTON_ROW * (_rows_of_buttons(entries) - 1)
        + sum(_wrapped(text, SMALL_LINE) for text in small_print)
        + sum(_wrapped(text, SMALL_LINE if part in density.steps else LINE) for part, text in parts)
    )


def _rows_of_buttons(entries: Sequence[Entry]) -> int:
    rows, room = 0, 0
    for entry in entries:
        width = len(entry.label) + BUTTON_PADDING + (DEADLY_MARK if entry.deadly else 0)
        if width > room:
            rows, room = rows + 1, ROW_WIDTH
        room -= width
    return rows


@lru_cache(maxsize=4096)
def _wrapped(text: str, line: tuple[int, int]) -> int:
    pixels, characters = line
    return pixels * len(wrap(text, characters))
