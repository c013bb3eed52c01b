"""The words that a crew writes itself, where its server allows them: a van's name and epitaphs."""

from bot.model.run import Run, VanName
from bot.runs.context.audit import audit
from bot.runs.context.authority import Authority
from bot.runs.context.lookup import find_run
from bot.runs.context.services import Request, Services
from bot.runs.refusals import RefusalError
from bot.runs.schedule.typed_words import is_one_of
from bot.runs.turns.changes import revise
from bot.runs.turns.summary_credits import allows_own_words
from bot.store.db.transaction import Transaction
from bot.store.queries import markers
from engine.language.messages import N_, NP_, _

MAX_VAN_NAME, MAX_EPITAPH = 24, 60
_NO_NAME = NP_("typed words", "none, off")


def read_words(typed: str, limit: int, refusal: str) -> str:
    """Return typed text on one line, or refuse it. `refusal` is a message with a `{limit}`."""
    text = " ".join(typed.split())
    if len(text) > limit or not any(map(str.isalnum, text)):
        raise RefusalError(_(refusal, limit=limit))
    return text


async def require_own_words(db: Transaction, run: Run) -> None:
    if not await allows_own_words(db, run):
        raise RefusalError(
            _(
                "Crews write their own words only in a server whose moderators have turned "
                "own_words on, with /trail-mod settings."
            )
        )


async def name_van(authority: Authority, typed: str) -> None:
    refusal = N_("A name takes 1 to {limit} characters, with a letter or a digit.")
    text = read_words(typed, MAX_VAN_NAME, refusal)
    async with authority.check() as authorized:
        van = None if is_one_of(text, _NO_NAME) else VanName(text, authorized.request.player_id)
        if van:
            await require_own_words(authorized.db, authorized.run)
        await revise(authorized.db, authorized.run, authorized.now, van=van)
        await authorized.log("named the crew" if van else "removed the crew's name")


async def remove(services: Services, request: Request, typed_run: str | None) -> Run:
    """Remove a run's van name and written epitaphs, for a moderator."""
    async with services.once(request) as db:
        run, now = await find_run(db, request, typed_run), services.now()
        if not (await markers.remove_written(db, run.id) or run.van):
            raise RefusalError(_("The crew of run {run} has written nothing.", run=run.id))
        await audit(db, run, now, request.player_id, "removed the crew's own words")
        return await revise(db, run, now, van=None)
