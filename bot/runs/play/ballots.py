"""Deciding which of the votes that arrive together count. Each is accepted or refused by itself."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.model.run import Run
from bot.model.turn import Turn
from bot.runs.context.services import Request, Services
from bot.runs.crew.seats import load_admission_check
from bot.runs.games.pages import page_of
from bot.runs.refusals import InLobbyError, RefusalError, SeeOpenTurnError
from bot.runs.turns.option_matching import find_entry
from bot.store.db.transaction import Transaction
from bot.store.queries import votes
from engine.language.messages import _
from engine.story.page import Entry


class Ballot(NamedTuple):
    """A vote as it was sent, before it has been checked."""

    request: Request
    typed: str
    number: int | None
    """The number of the turn that the button or the menu was made for."""


class Accepted(NamedTuple):
    request: Request
    entry: Entry
    unchanged: bool
    """Whether the person had already voted for this option."""


async def check_ballots(
    services: Services, db: Transaction, run: Run, turn: Turn, ballots: Sequence[Ballot]
) -> list[Accepted | RefusalError]:
    """Check ballots in order, as if each accepted one had been stored before the next arrived."""
    voters = {ballot.request.player_id for ballot in ballots}
    chosen = await votes.votes_of(db, run, voters)
    admission = await load_admission_check(db, run, voters)
    verdicts: list[Accepted | RefusalError] = []
    for ballot in ballots:
        request = ballot.request
        try:
            entry = _entry_of(ballot, run, turn)
            if earlier_vote := chosen.get(request.player_id):
                services.rate_limiter.count(request.player_id, services.now())
            await admission.admit(db, request)
        except RefusalError as refusal:
            verdicts.append(refusal)
        else:
            chosen[request.player_id] = entry.id
            verdicts.append(Accepted(request, entry, unchanged=earlier_vote == entry.id))
    return verdicts


def _entry_of(ballot: Ballot, run: Run, turn: Turn) -> Entry:
    """Return the option of the open turn that a ballot is for, or refuse it."""
    request, typed, number = ballot
    if number not in (None, run.turn):
        raise SeeOpenTurnError(_("That turn is over, so this changed nothing."), run, turn)
    if number and _predates(request, run, turn):
        raise SeeOpenTurnError(
            _("That message is out of date, so this changed nothing."), run, turn
        )
    if run.in_lobby:
        raise InLobbyError
    question = page_of(turn).question
    assert question, "an open run has an open prompt"
    entry = find_entry("option", question.options, typed)
    if entry.id in turn.withheld:
        raise RefusalError(
            _(
                "“{option}” is a knack. It joins the ballot when one of that character's players "
                "offers it, with /trail me part.",
                option=entry.label,
            )
        )
    return entry


def _predates(request: Request, run: Run, turn: Turn) -> bool:
    """Return whether a clicked message is older than the turn whose number it bears.

    That happens after a backup has been restored, when the run plays the same numbers again.
    """
    if run.solo or turn.reposts or not (turn.message_id and request.message_version):
        return False
    return request.message_version < turn.message_id
