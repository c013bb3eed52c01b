"""A page holds everything that is needed to show one turn of a run.

The bot stores pages, so field names must not change, and a new field needs a default.
"""

from dataclasses import dataclass

from engine.rules.intents import Setting
from engine.story.memory import Memory
from engine.story.picture_specs import Poster, Strip


@dataclass(frozen=True, slots=True)
class Recap:
    """A recap says what the previous turn's choice won or lost."""

    text: str
    choice: str
    """The label of the option that was chosen."""
    roll: str | None
    """A description of the roll that decided the outcome, or None if there was no roll."""


@dataclass(frozen=True, slots=True)
class Line:
    """A line is a piece of text with an optional heading."""

    lead: str
    """The heading, which names the days or the subject that the text is about. It may be empty."""
    text: str
    scenery: bool = False
    """Whether the text is only description, so that showing the lead alone loses no fact."""
    dated: bool = False
    """Whether the line reports days that passed, so that the page's `gist` can replace it."""

    def __str__(self) -> str:
        return f"{self.lead} · {self.text}" if self.lead else self.text


@dataclass(frozen=True, slots=True)
class Entry:
    """An entry is something that a player can pick: an option, a pace or a diet."""

    id: str
    label: str
    text: str
    """The costs and the odds. It is empty for an option that only leads on."""
    deadly: bool = False
    """Whether picking this can lose the run at once."""
    sets: Setting | None = None
    """The setting that this option changes, or None if it changes none."""
    wins: bool = False
    """Whether picking this can win the run at once, and cannot lose it."""


@dataclass(frozen=True, slots=True)
class Menu:
    """A menu lists the entries that a player picks one of."""

    entries: tuple[Entry, ...]
    default: str
    """The id of the entry that applies if nobody picks one."""
    title: str = ""
    """The pack's word for the pace or the diet. It is empty in a question's menu."""

    def __getitem__(self, entry_id: str) -> Entry:
        return {entry.id: entry for entry in self.entries}[entry_id]

    def __contains__(self, entry_id: str) -> bool:
        return any(entry.id == entry_id for entry in self.entries)


@dataclass(frozen=True, slots=True)
class Question:
    """A question is the decision that a turn asks for."""

    title: str
    text: str
    options: Menu
    locked: str | None
    """A note shown under the options, such as which options the crew cannot afford."""
    small_talk: bool = False
    """Whether the text is only description, so that leaving it out loses no fact."""


@dataclass(frozen=True, slots=True)
class Summary:
    """A summary gives the result of a run that has ended."""

    title: str
    text: str
    won: bool
    score: int
    facts: str
    poster: Poster | None = None
    memory: Memory | None = None
    restart_point: str = "the last stop"
    """The place that a lost run can be continued from, such as "the last town" or "the start".

    The default is for stored pages that lack this field, whose pack may have no towns.
    """
    epilogue: tuple[str, ...] = ()
    ambitions: tuple[str, ...] = ()
    """The ids of the ambitions that were fulfilled."""
    ambition_lines: tuple[Line, ...] = ()
    """The title and the explanation of each of those ambitions."""
    scored: bool = True
    """Whether the pack keeps score."""

    @property
    def result(self) -> str:
        verdict = "Won" if self.won else "Lost"
        return f"{verdict} · score {self.score:,}" if self.scored else verdict


@dataclass(frozen=True, slots=True)
class Page:
    """A page is one turn. It has a question while the run goes on, and a summary once it ends."""

    recap: Recap | None
    story: tuple[Line, ...]
    journal: tuple[Line, ...]
    """One line for each day that passed in this turn."""
    position: str
    """The act, the day and the place. It is empty for a pack that has none of them."""
    warnings: tuple[str, ...]
    meters: str | None
    standing_notes: tuple[str, ...]
    """Lines that list the effects in force and the follow-ups that are still to come."""
    settings: dict[Setting, Menu]
    """A menu for each setting of which the pack has two choices or more."""
    sheet: tuple[Line, ...]
    """The crew's sheet, which gives its state in full."""
    question: Question | None
    summary: Summary | None
    in_brief: tuple[str, ...] = ()
    """A short form of the meters and standing notes, for a turn that would be too long."""
    warnings_in_brief: tuple[str, ...] = ()
    gist: Line | None = None
    """The facts of all the turn's days on one line, for a turn that would still be too long."""
    miles: float = 0
    strip: Strip | None = None
    documents: tuple[str, ...] = ()
    """The titles of the documents that the crew can read."""
