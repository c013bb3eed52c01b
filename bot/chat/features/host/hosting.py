"""`/trail host`, and the check for an absent host that precedes each host-only command."""

import discord
from discord import Interaction, app_commands

from bot.chat.delivery.members import has_left
from bot.chat.interactions.autocomplete import Choices, matching_choices, word_meant
from bot.chat.interactions.command_groups import TRAIL
from bot.chat.interactions.handler import responding
from bot.chat.interactions.responder import Responder
from bot.chat.messages.schedule_text import describe_admission, describe_presentation
from bot.chat.ui.terms import policy_name
from bot.chat.ui.text import bot_name, escape, mention
from bot.model.run import Run
from bot.runs.context.authority import Authority
from bot.runs.crew import host, own_words, seats
from bot.runs.play import views
from bot.runs.refusals import RefusalError
from engine.language.messages import N_, _, pgettext
from engine.players.policies import POLICIES

NO_BOTS = "none"


async def suggest_policies(_interaction: Interaction, typed: str) -> Choices:
    return matching_choices(_policy_labels(), typed)


@TRAIL.command(
    name="host",
    description=N_("Host: hand over, manage seats and bots, name the crew. Anyone: see who hosts."),
)
@app_commands.describe(
    to=N_("The member of the crew who is to host."),
    bot=N_("How the bot is to play, or none to unseat the bots."),
    unseat=N_("Whose seat at the table to free."),
    van=N_("A name for the crew, if the server allows it. Or none."),
    stop_pinging=N_("Stop mentioning the run's role when a turn opens."),
)
@app_commands.autocomplete(bot=suggest_policies)
async def manage_crew(
    interaction: Interaction,
    to: discord.User | None = None,
    bot: str | None = None,
    unseat: discord.User | None = None,
    van: str | None = None,
    stop_pinging: bool = False,
) -> None:
    async with responding(interaction) as responder:
        if sum(each is not None for each in (to, bot, unseat, van)) + stop_pinging > 1:
            raise RefusalError(_("Give one of to, bot, unseat, van and stop_pinging at a time."))
        authority, bot = await as_host(responder), bot and word_meant(_policy_labels(), bot)
        if to:
            await host.transfer(authority, to.id)
        elif unseat:
            await seats.unseat(authority, unseat.id)
        elif bot and bot.strip().lower() in (NO_BOTS, "off"):
            await seats.unseat_bots(authority)
        elif bot:
            await seats.seat_bot(authority, bot)
        elif van:
            await own_words.name_van(authority, van)
        elif stop_pinging:
            await host.stop_pinging(authority)
        view = (await views.open_turn(responder.services, responder.request)).view
        await responder.confirm(view, _describe_crew(view.run))


async def as_host(responder: Responder, run_id: str | None = None) -> Authority:
    """Replace an absent host, and return the authority with which to run a host's command."""
    await replace_absent_host(responder)
    return host.as_host(responder.services, responder.request, run_id)


async def replace_absent_host(responder: Responder) -> None:
    """Pass hosting on if the host has been away for too long, or has left the server."""
    services, request, client = responder.services, responder.request, responder.interaction.client
    if request.guild_id is None:
        return
    host_id = await host.replace_if_absent(services, request)
    if host_id and await has_left(client, request.guild_id, host_id):
        await host.replace_departed(services, request, host_id)


def _policy_labels() -> list[tuple[str, str]]:
    policies = ((policy_name(policy), policy) for policy in POLICIES)
    return [*policies, (pgettext("bot's way of playing", "none"), NO_BOTS)]


def _describe_crew(run: Run) -> str:
    bots = ", ".join(map(bot_name, run.admission.bots))
    sentences = (
        _("{member} is the host.", member=mention(run.host_id))
        if run.host_id
        else _("The run has no host now."),
        describe_admission(run.admission),
        bots and _("Bots: {bots}.", bots=bots),
        _("The crew goes by the name {name}.", name=escape(run.van.text)) if run.van else None,
        describe_presentation(run.presentation),
    )
    return " ".join(filter(None, sentences))
