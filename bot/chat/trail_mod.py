"""`/trail-mod`. Discord decides who may use it: Manage Messages, unless a server changes that."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.chat import actions, suggestions
from bot.chat.exchange import Desk
from bot.chat.layouts.moderation import run_list
from bot.chat.suggestions import Choices
from bot.runs import moderating
from bot.runs.ending import LONGEST_REASON

_WHICH_RUN = "The run's id, or its #channel. This channel's, unless set."


class TrailMod(app_commands.Group):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            name="trail-mod",
            description="Look after this server's runs.",
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            default_permissions=discord.Permissions(manage_messages=True),
        )
        self._desk = desk

    @app_commands.command(name="list", description="List this server's runs, stalled ones first.")
    async def list_runs(self, interaction: Interaction) -> None:
        async with self._desk.answering(interaction) as exchange:
            await exchange.show(
                run_list(await moderating.list_runs(exchange.services, exchange.move))
            )

    @app_commands.command(description="End any run of this server, and take its save.")
    @app_commands.describe(run=_WHICH_RUN, reason="Told to the run's channel.")
    async def end(
        self,
        interaction: Interaction,
        run: str | None = None,
        reason: Range[str, 1, LONGEST_REASON] | None = None,
    ) -> None:
        async with self._desk.answering(interaction) as exchange:
            ended = await moderating.end(exchange.services, exchange.move, run, reason)
            await actions.report_end(exchange, ended)

    @app_commands.command(description="Take a run's save. One still under way becomes unranked.")
    @app_commands.describe(run=_WHICH_RUN)
    async def export(self, interaction: Interaction, run: str | None = None) -> None:
        async with self._desk.answering(interaction) as exchange:
            found, save = await moderating.export(exchange.services, exchange.move, run)
            text = f"This is the save of run `{found.id}`."
            if found.status == "open":
                text += " The run goes on, unranked: a save holds the seed, which tells the future."
            await exchange.hand_over(text, found, save)

    @end.autocomplete("run")
    @export.autocomplete("run")
    async def _suggest_run(self, interaction: Interaction, typed: str) -> Choices:
        return await suggestions.runs(self._desk.services, interaction, typed)
