"""A page holds everything that is needed to show one turn of a run.

The bot stores pages, so field names must not change, and a new field needs a default.
"""

from dataclasses import dataclass

from engine.language.messages import N_, _, pgettext
from engine.rules.intents import Setting
from engine.story.memory import Memory
from engine.story.picture_specs import Condition, Poster, Strip


@dataclass(frozen=True, slots=True)
class Recap:
    """A recap says what the previous turn's choice won or lost."""

    text: str
    choice: str
    """The label of the option that was chosen."""
    roll: str | None
    """A description of the roll that decided the outcome, or None if there was no roll."""
    title: str = ""
    """The title of the question that was answered."""
    roller: str | None = None
    """The name of the character who rolled, if one did."""

    @property
    def result(self) -> str:
        """The text, or nothing if it only repeats the choice."""
        return "" if self.text[1:-1].strip() == self.choice else self.text

    @property
    def whole_roll(self) -> str | None:
        """The roll, beginning with the character who made it."""
        return (
            _("{who} rolls {roll}", who=self.roller, roll=self.roll) if self.roller else self.roll
        )


@dataclass(frozen=True, slots=True)
class Line:
    """A line is a piece of text with an optional heading."""

    lead: str
    """The heading, which names the days or the subject that the text is about. It may be empty."""
    text: str
    section: str = ""
    """The heading under which a line of the crew's sheet is listed."""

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
    knack_of: str | None = None
    """The id of the character whose knack this option is."""


@dataclass(frozen=True, slots=True)
class Member:
    """A member is a character who is in the party, or who has left it."""

    id: str
    name: str
    job: str
    condition: Condition
    fate: str = ""
    """How a character who is gone went, such as "arrested"."""
    text: str = ""
    abilities: str = ""
    knack: Line | None = None
    knack_is_ready: bool = False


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
    at_stake: str = ""
    """The levels of the meters that an option would make worse, and the findings to go on."""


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
    restart_point: str = N_("the last stop")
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
        verdict = pgettext("run", "Won") if self.won else pgettext("run", "Lost")
        return f"{verdict} · {_('score {score}', score=self.score)}" if self.scored else verdict


@dataclass(frozen=True, slots=True)
class Page:
    """A page is one turn. It has a question while the run goes on, and a summary once it ends."""

    recap: Recap | None
    story: tuple[Line, ...]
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
    brief: tuple[Line, ...] = ()
    """The story with less description, or nothing if the whole story keeps within the budget."""
    headline: str = ""
    """A shorter form of `position`, or nothing if it has none."""
    miles: float = 0
    strip: Strip | None = None
    documents: tuple[str, ...] = ()
    """The titles of the documents that the crew can read."""
    party: tuple[Member, ...] = ()
    ambitions: tuple[str, ...] = ()
    """The ids of the ambitions that could be dealt now."""

    def member(self, character_id: str | None) -> Member | None:
        return next((each for each in self.party if each.id == character_id), None)
