"""The demo's simulated members. They play through the same slash commands as real members."""

import random

from simcord import MemberActor

from bot.cli.demo.cast import Cast, clock_speed
from bot.model.run import Run
from bot.runs.turns.cast import ballot_of
from bot.runs.turns.turn_view import TurnView
from bot.store.queries import crew, parts, standing_votes, votes
from engine.language.messages import N_, _

# These delays are in real seconds, and are counted from the visitor's latest vote.
ANA_DELAY, BEN_DELAY, KAI_DELAY = 0.5, 1.5, 4
KAI_FIRST_TURN_DELAY = 8
"""The first vote brings the primer, which takes a while to read."""

LAST_MOMENT = 1
"""The members stop waiting when the deadline is this many real seconds away."""
END_VOTE_INTERVAL = 2
"""A proposal to end the run gains one member's vote in this many real seconds."""
PAUSE_WITH_SHARE_LEFT = 1 / 3

_OFFERED = N_("My character can help here, so I have put their ✨ knack on the ballot.")
_PAUSED = N_("Take your time: I have paused the clock. It starts again when you vote.")


class _Stopwatch:
    """Measures how long a value has stayed the same."""

    def __init__(self) -> None:
        self._value: object = None
        self._since = 0.0

    def seconds_unchanged(self, value: object, now: float) -> float:
        if value != self._value:
            self._value, self._since = value, now
        return now - self._since


class SimulatedMembers:
    """The members who play alongside the visitor.

    They vote on a turn only after the visitor has, so a run that the visitor leaves will park. Ana
    and Ben vote at random, but never together against the visitor. Kai copies the visitor and votes
    last, so the quorum leaves the visitor time to change their vote, and their choice wins.
    """

    def __init__(self, cast: Cast, seed: int | None = None) -> None:
        self._cast = cast
        self._random = random.Random(seed)
        self._vote_stopwatch = _Stopwatch()
        self._proposal_stopwatch = _Stopwatch()
        self._end_voters: list[MemberActor] = []
        self._last_copied_turn: tuple[str, int] | None = None
        self._last_offer_turn: tuple[str, int] | None = None
        self._paused_run_id: str | None = None

    async def act(self) -> None:
        """Have the members do whatever is due. Call this at least once every real second."""
        cast, view = self._cast, await self._cast.open_turn()
        if view is None or view.turn.opened_at is None:
            return
        run = view.run
        # The simulated members do not join a run that restricts who may vote.
        may_join = not (run.admission.role_id or run.admission.seats)
        if run.in_lobby:
            for member in cast.simulated:
                if may_join and member.name not in view.joined:
                    await member.slash(cast.channel, "trail vote", option="join")
            return
        await self._hold_first_turn(view)
        if may_join:
            await self._copy_standing_votes(view)
            await self._join_without_settings(view)
            await self._offer_knack(view)
            await self._follow_vote(view)
            await self._back_proposal_to_end(run)

    async def _hold_first_turn(self, view: TurnView) -> None:
        """Have Ana pause a first turn that is running out, and resume it once it has a vote."""
        cast, run = self._cast, view.run
        if run.paused_by:
            if self._paused_run_id == run.id and view.tally.votes:
                await cast.ana.slash(cast.channel, "trail-mod resume")
                self._paused_run_id = None
            return
        self._paused_run_id = None
        # A weekly run needs no pause, because it parks instead of taking the default.
        if run.turn > 1 or view.tally.votes or run.is_weekly or view.turn.deadline is None:
            return
        if view.turn.deadline - cast.simulation.now() <= run.schedule.every * PAUSE_WITH_SHARE_LEFT:
            await cast.ana.slash(cast.channel, "trail-mod pause", reason=_("Nobody has voted yet."))
            await cast.ana.send(cast.channel, _(_PAUSED))
            self._paused_run_id = run.id

    async def _copy_standing_votes(self, view: TurnView) -> None:
        """Have Kai copy the visitor's standing votes.

        Kai casts them again each turn to be in the active crew, so that the quorum waits for him.
        He leaves a parked turn alone, because a standing vote would wake it.
        """
        if view.turn.parked:
            return
        cast, this_turn = self._cast, (view.run.id, view.turn.number)
        async with cast.simulation.bot.services.database.read() as db:
            wanted = await standing_votes.of_player(db, view.run.id, cast.visitor.id)
            copied = await standing_votes.of_player(db, view.run.id, cast.kai.id)
        for setting, menu in view.page.settings.items():
            choice = wanted.get(setting, menu.default)
            if self._last_copied_turn != this_turn or copied.get(setting) != choice:
                await cast.kai.slash(cast.channel, f"trail {setting}", choice=choice)
        self._last_copied_turn = this_turn

    async def _join_without_settings(self, view: TurnView) -> None:
        """Have Kai join the active crew of a game that has no pace or diet to vote on.

        He votes and takes it back, while the turn is too young for his vote to close it. Otherwise
        the visitor would be the whole crew, and each click of theirs would close a turn.
        """
        cast, run, turn = self._cast, view.run, view.turn
        if view.page.settings or turn.parked or turn.opened_at is None:
            return
        if cast.simulation.now() >= turn.opened_at + run.schedule.min_open:
            return
        async with cast.simulation.bot.services.database.read() as db:
            is_active = cast.kai.id in await crew.most_recently_active(db, run.id)
        if not is_active:
            await self._vote(view, cast.kai, _safe_options(view)[0])
            await cast.kai.slash(cast.channel, "trail vote", withdraw=True)

    async def _offer_knack(self, view: TurnView) -> None:
        """Have one member a turn offer their character's knack, if it fits."""
        cast, question = self._cast, view.page.question
        if question is None or self._last_offer_turn == (view.run.id, view.turn.number):
            return
        holders = {question.options[option].knack_of for option in view.turn.withheld}
        async with cast.simulation.bot.services.database.read() as db:
            dealt = await parts.of_players(db, view.run.id, [each.id for each in cast.simulated])
        for member in cast.simulated:
            if member.id in dealt and dealt[member.id].character in holders:
                self._last_offer_turn = view.run.id, view.turn.number
                await member.slash(cast.channel, "trail me part", offer=True)
                await member.send(cast.channel, _(_OFFERED))
                return

    async def _follow_vote(self, view: TurnView) -> None:
        """Cast the members' votes that are due, if the visitor has voted from either account."""
        cast, run, now = self._cast, view.run, self._cast.simulation.now()
        async with cast.simulation.bot.services.database.read() as db:
            as_member, as_moderator, ana_vote, ben_vote, kai_vote = [
                await votes.vote_of(db, run, member.id)
                for member in (*cast.visitor_accounts, *cast.simulated)
            ]
        choice = as_member or as_moderator
        if choice is None:
            return
        speed, deadline = clock_speed(run), None if run.paused_by else view.turn.deadline
        waited = self._vote_stopwatch.seconds_unchanged((run.id, run.turn, choice), now) / speed
        hurried = deadline is not None and (deadline - now) / speed <= LAST_MOMENT

        if ana_vote is None and (hurried or waited >= ANA_DELAY):
            ana_vote = self._random.choice(_safe_options(view))
            await self._vote(view, cast.ana, ana_vote)
        allowed = [choice, *(option for option in _safe_options(view) if option != ana_vote)]
        if ben_vote not in allowed and (ben_vote or hurried or waited >= BEN_DELAY):
            await self._vote(view, cast.ben, self._random.choice(allowed))
        kai_delay = KAI_FIRST_TURN_DELAY if run.turn == 1 else KAI_DELAY
        if kai_vote != choice and (kai_vote or hurried or waited >= kai_delay):
            await self._vote(view, cast.kai, choice)

    async def _back_proposal_to_end(self, run: Run) -> None:
        """Have the members vote for a proposal to end the run, one at a time."""
        cast = self._cast
        proposal, now = (run.id, run.end_vote), cast.simulation.now()
        waited = self._proposal_stopwatch.seconds_unchanged(proposal, now) / clock_speed(run)
        if run.end_vote is None:
            self._end_voters.clear()
            return
        # Kai goes first, because the others join the active crew only with their first vote.
        due = cast.simulated[::-1][: int(waited // END_VOTE_INTERVAL)]
        if member := next((each for each in due if each not in self._end_voters), None):
            self._end_voters.append(member)
            await member.slash(cast.channel, "trail end")

    async def _vote(self, view: TurnView, member: MemberActor, option: str) -> None:
        await member.slash(self._cast.channel, "trail vote", option=f"{view.turn.number}:{option}")


def _safe_options(view: TurnView) -> list[str]:
    """Return the options that are not deadly, or the default option if all of them are."""
    options = ballot_of(view.turn)
    return [entry.id for entry in options.entries if not entry.deadly] or [options.default]
