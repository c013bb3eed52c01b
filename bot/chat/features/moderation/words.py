"""`/trail-mod words`: removing what a crew has written itself."""

from discord import Interaction, app_commands

from bot.chat.features.moderation.run_option import RUN_HELP, suggest_any_runs
from bot.chat.interactions.command_groups import TRAIL_MOD
from bot.chat.interactions.handler import responding
from bot.runs.crew import own_words
from engine.language.messages import N_, _


@TRAIL_MOD.command(
    name="words", description=N_("Remove the name and the epitaphs that a crew wrote.")
)
@app_commands.describe(run=RUN_HELP)
@app_commands.autocomplete(run=suggest_any_runs)
async def remove_words(interaction: Interaction, run: str | None = None) -> None:
    async with responding(interaction) as responder:
        cleared = await own_words.remove(responder.services, responder.request, run)
        await responder.say(_("What the crew of run `{id}` wrote has been removed.", id=cleared.id))
        await responder.outbox_worker.dispatch()
