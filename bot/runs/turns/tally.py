"""Counting votes: which option wins, and whether the pace or the diet changes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from bot.model.run import Run
from bot.model.turn import Turn
from bot.store.db.transaction import Transaction
from bot.store.queries import crew, standing_votes, votes
from engine.rules.intents import Setting
from engine.rules.model.rng import stream
from engine.story.page import Menu, Page

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Tally:
    counts: dict[str, int]
    """The number of people who have voted for each option."""
    standing: dict[Setting, dict[str, int]]
    """For each setting, the number of the active crew's votes for each choice."""
    for_ending: int
    """The number of recent voters who back the proposal to end the run."""
    active: int
    """The size of the active crew, which decides the quorum."""
    recent: int
    """How many have voted on this turn or the last, which decides every other threshold."""

    @property
    def votes(self) -> int:
        return sum(self.counts.values())

    def with_bots(self, turn: Turn) -> dict[str, int]:
        return Counter(self.counts) + Counter(turn.bot_votes) if turn.bot_votes else self.counts

    def as_counted(self, turn: Turn) -> dict[str, int]:
        """Return the counts that decide the turn. Bots' votes count only if a person has voted."""
        return self.with_bots(turn) if self.votes else {}

    def pending(self, page: Page) -> dict[Setting, str]:
        """Return the changes of pace and diet that would take effect if the turn closed now."""
        changes = {
            setting: standing_change(menu.default, self.standing[setting], self.recent)
            for setting, menu in page.settings.items()
            if setting in self.standing
        }
        return {setting: choice for setting, choice in changes.items() if choice}


class VoteResult(NamedTuple):
    option: str
    votes: int
    runner_up: int


async def load_tally(db: Transaction, run: Run, number: int) -> Tally:
    return Tally(
        await votes.count(db, run.id, number),
        *await standing_votes.count(db, run.id, number),
        *await crew.count_active(db, run.id, number),
    )


def seeded_pick(run: Run, purpose: str, among: Sequence[T]) -> T:
    """Pick at random from a separate stream for this turn, so that no game roll is affected."""
    draw = stream(run.setup.seed, f"{purpose}:{run.turn}").random()
    return among[int(draw * len(among))]


def decide(run: Run, options: Menu, counts: Mapping[str, int]) -> VoteResult:
    """Return the option with the most votes, or the default if there are no votes.

    A tie is broken at random, but never in favour of a deadly option over a safe one.
    """
    if not counts:
        return VoteResult(options.default, 0, 0)
    most, runner_up, *_ = *sorted(counts.values(), reverse=True), 0
    tied = [entry for entry in options.entries if counts.get(entry.id) == most]
    safe = [entry for entry in tied if not entry.deadly]
    return VoteResult(seeded_pick(run, "tie", safe or tied).id, most, runner_up)


def backers_needed(recent: int) -> int:
    """Return the votes that a change of pace or diet needs: a third of the recent voters."""
    return max(1, -(-recent // 3))


def standing_change(present: str, counts: Mapping[str, int], recent: int) -> str | None:
    """Return the choice that replaces `present`, or None if the setting stays as it is.

    A choice needs an outright lead, and the votes of a third of the recent voters.
    """
    most = max(counts.values(), default=0)
    leaders = [choice for choice, backers in counts.items() if backers == most]
    if len(leaders) != 1 or leaders == [present] or most < backers_needed(recent):
        return None
    return leaders[0]
