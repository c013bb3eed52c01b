"""`/trail end`, and the buttons of a proposal to end the run."""

from discord import Interaction, app_commands

from bot.chat.features.host.hosting import replace_absent_host
from bot.chat.interactions.command_groups import TRAIL
from bot.chat.interactions.handler import responding
from bot.chat.interactions.options import Reason
from bot.chat.interactions.responder import Responder
from bot.chat.interactions.router import on_click
from bot.chat.messages.button_ids import EndVoteId
from bot.chat.messages.footer import end_vote_count
from bot.runs.lifecycle import end_vote
from bot.runs.lifecycle.end_vote import EndResult
from bot.runs.lifecycle.stop import RunSave
from engine.language.locales import using
from engine.language.messages import N_, _


@TRAIL.command(description=N_("Host: end the run, or ask the crew to. Crew: back that."))
@app_commands.describe(
    reason=N_("Told to the channel."), keep_going=N_("Vote against ending it instead.")
)
async def end(
    interaction: Interaction, reason: Reason | None = None, keep_going: bool = False
) -> None:
    async with responding(interaction) as responder:
        services, request = responder.services, responder.request
        if keep_going:
            result = await end_vote.vote_on_ending(services, request, in_favour=False)
        else:
            await replace_absent_host(responder)
            result = await end_vote.end_or_propose(services, request, reason)
        await _confirm(responder, result)


@on_click(EndVoteId)
async def end_vote_clicked(responder: Responder, clicked: EndVoteId) -> None:
    services, request, in_favour = responder.services, responder.request, clicked.answer == "yes"
    result = await end_vote.vote_on_ending(services, request, in_favour, clicked.run_id)
    await _confirm(responder, result)


async def confirm_end(responder: Responder, ended: RunSave) -> None:
    run = ended.run
    if run.solo:
        with using(run.locale):  # This message is not private, and stays under the run's.
            text = _("Your run has been ended. This is its save.")
    else:
        text = _(
            "Run `{id}` in {channel} has been ended. This is its save. A save holds the seed, so "
            "the run is unranked if it is restored.",
            id=run.id,
            channel=f"<#{run.channel_id}>",
        )
    await responder.send_save(text, ended)
    await responder.outbox_worker.dispatch()


async def _confirm(responder: Responder, result: EndResult) -> None:
    if result.ended:
        await confirm_end(responder, result.ended)
    elif result.view.run.end_vote:
        sentences = (
            _("Others are still playing, so the crew decides: the proposal is on the open turn."),
            end_vote_count(result.view),
            _("A moderator can also use /trail-mod end."),
        )
        await responder.confirm(result.view, " ".join(sentences))
    else:
        await responder.confirm(result.view, _("The proposal is withdrawn, and the run goes on."))
