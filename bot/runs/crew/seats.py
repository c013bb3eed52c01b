"""Who may vote: anyone, the holders of a role, or those with a seat. Bots take seats too."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from bot.model.run import Run
from bot.runs.context.authority import Authority, AuthorizedRun
from bot.runs.context.services import Request
from bot.runs.crew import weekly_rules
from bot.runs.games import bot_players
from bot.runs.games.game_cache import was_imported
from bot.runs.refusals import ExcludedError, RefusalError
from bot.runs.turns.cast import recast
from bot.runs.turns.changes import revise
from bot.runs.turns.tally import load_tally
from bot.runs.turns.turn_clock import reschedule
from bot.store.db.transaction import Transaction
from bot.store.queries import crew, exclusions, reminders, turns, votes
from engine.language.messages import _, ngettext
from engine.players.policies import policy_name

MIN_SEATS, MAX_SEATS = 2, 8
MAX_BOTS = 3
_LOOKAHEAD_POLICIES = ("plays-well", "few-switches", "random-story")
"""These policies simulate future turns, so they are not allowed to play an imported pack."""


@dataclass(frozen=True, slots=True)
class AdmissionCheck:
    """What is needed to admit several people to a run, one after another, in one transaction."""

    run: Run
    excluded: set[int]
    seated: set[int]
    """Who holds a seat, including those admitted so far. It is loaded only if the run needs it."""

    async def admit(self, db: Transaction, request: Request) -> None:
        """Refuse somebody who may not take part in the run. A refusal writes nothing."""
        run, player_id = self.run, request.player_id
        role_id = run.admission.role_id
        if player_id in self.excluded:
            raise ExcludedError
        if role_id and role_id not in request.role_ids and player_id != run.host_id:
            raise RefusalError(
                _("This run is for one role, which you do not hold. You can still watch.")
            )
        if run.is_weekly:
            await weekly_rules.admit(db, run, player_id, is_in_crew=player_id in self.seated)
        if player_id not in self.seated:
            _require_a_free_seat(run, len(self.seated))
            self.seated.add(player_id)


async def load_admission_check(
    db: Transaction, run: Run, player_ids: Collection[int]
) -> AdmissionCheck:
    """Return the check for these people. It knows nothing of the exclusion of anybody else."""
    excluded = await exclusions.among(db, run.guild_id, player_ids) if run.guild_id else set()
    seated = await crew.members(db, run.id) if run.admission.seats or run.is_weekly else ()
    return AdmissionCheck(run, excluded, set(seated))


async def admit(db: Transaction, run: Run, request: Request) -> None:
    """Refuse somebody who may not take part in the run."""
    check = await load_admission_check(db, run, [request.player_id])
    await check.admit(db, request)


async def remove_from_crew(db: Transaction, run: Run, player_id: int, now: float) -> bool:
    """Remove a person from the crew, and return whether they were in it.

    Their vote on the open turn and their reminders are removed. Neither the quorum nor a knack
    waits for them any more.
    """
    was_seated = await crew.unseat(db, run.id, player_id)
    await votes.withdraw(db, run, player_id)
    await reminders.remove(db, run.id, player_id)
    turn = await recast(db, run, await turns.get(db, run.id, run.turn))
    await reschedule(db, run, turn, await load_tally(db, run, run.turn), now)
    await revise(db, run, now)
    return was_seated


async def unseat(authority: Authority, player_id: int) -> None:
    async with authority.check() as authorized:
        if not authorized.run.admission.seats:
            raise RefusalError(
                _("This run has no seats: whoever stops voting drops out by themselves.")
            )
        if player_id == authorized.run.host_id:
            raise RefusalError(_("The host keeps a seat. Hand hosting over first."))
        if not await remove_from_crew(authorized.db, authorized.run, player_id, authorized.now):
            raise RefusalError(_("They have no seat at this table."))
        await authorized.log("freed the seat of", to=player_id)


async def seat_bot(authority: Authority, typed: str) -> None:
    await authority.services.games.with_replays(partial(_seat_bot, authority, policy_name(typed)))


async def unseat_bots(authority: Authority) -> None:
    async with authority.check() as authorized:
        if not authorized.run.admission.bots:
            raise RefusalError(_("No bot is seated."))
        await _set_bots(authorized, policies=(), bot_votes=())
        await authorized.log("unseated the bots")


async def _seat_bot(authority: Authority, policy: str) -> None:
    async with authority.check() as authorized:
        db, run, turn = authorized.db, authorized.run, await authorized.turn()
        if run.solo:
            raise RefusalError(_("A solo run has one seat, and it is yours."))
        weekly_rules.require_not_weekly(run, weekly_rules.NO_BOTS)
        if len(run.admission.bots) >= MAX_BOTS:
            raise RefusalError(
                ngettext(
                    "A run seats {count} bot at most.",
                    "A run seats {count} bots at most.",
                    MAX_BOTS,
                )
            )
        if run.admission.seats:
            _require_a_free_seat(run, len(await crew.members(db, run.id)))
        if policy in _LOOKAHEAD_POLICIES and await was_imported(db, run.setup.pack_hash):
            raise RefusalError(
                _("{policy} plays only packs that are installed. Try casual.", policy=policy)
            )
        state = (await authorized.services.games.working_copy(db, run, turn)).state
        policies = (*run.admission.bots, policy)
        await _set_bots(authorized, policies, bot_players.choose_votes(policies, run.turn, state))
        await authorized.log(f"seated a {policy} bot")


async def _set_bots(
    authorized: AuthorizedRun, policies: tuple[str, ...], bot_votes: tuple[str, ...]
) -> None:
    db, run = authorized.db, authorized.run
    await revise(db, run, authorized.now, admission=run.admission._replace(bots=policies))
    await turns.update(db, await authorized.turn(), bot_votes=bot_votes)


def _require_a_free_seat(run: Run, people: int) -> None:
    if run.admission.seats and people + len(run.admission.bots) >= run.admission.seats:
        raise RefusalError(
            ngettext(
                "The only seat is taken. The host can free it with /trail host.",
                "All {count} seats are taken. The host can free one with /trail host.",
                run.admission.seats,
            )
        )
