"""`/trail`: playing and hosting."""

import re
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.chat import actions, suggestions
from bot.chat.exchange import Desk
from bot.chat.layouts import guides
from bot.chat.permissions import require_posting
from bot.chat.suggestions import Choices
from bot.runs import closing, ending, starting
from bot.runs.ending import LONGEST_REASON
from bot.runs.pacing import CAMPAIGN, LIVE, Overrides
from engine.pack.content import LONGEST_LEG_DAYS
from engine.pack.game import Settings
from engine.rules.intents import Setting
from engine.story.sheet import glossary


class Trail(app_commands.Group):
    def __init__(self, desk: Desk) -> None:
        contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)
        super().__init__(name="trail", description="Drive the van.", allowed_contexts=contexts)
        self._desk = desk

    @app_commands.command(description="Begin a run in this channel, or alone in a DM.")
    @app_commands.describe(
        tempo="campaign: a turn every 12 hours. live: every 90 seconds. Leave it out to be asked.",
        every="How long a turn lasts, from 10s to 7 days, such as 45m or 1h30.",
        quorum="Whose votes close a turn early: all, majority, a number, or off.",
        min_open="How long a turn stays open even with its quorum, such as 0, 30s or 2h.",
        family="The family of rules.",
        strategy="How the journey is balanced.",
        leg_days="The most days between two turns. 7 unless set; 1 plays day by day.",
        seed="A number, some words or a share code, to choose the road. The run is unranked.",
    )
    async def start(
        self,
        interaction: Interaction,
        tempo: Literal["campaign", "live"] | None = None,
        every: str | None = None,
        quorum: str | None = None,
        min_open: str | None = None,
        family: str | None = None,
        strategy: str | None = None,
        leg_days: Range[int, 1, LONGEST_LEG_DAYS] | None = None,
        seed: str | None = None,
    ) -> None:
        async with self._desk.answering(interaction) as exchange:
            require_posting(interaction)
            overrides = Overrides.read(every, quorum, min_open)
            settings = Settings(family, strategy, leg_days)
            road = await starting.plan_road(exchange.services, exchange.move, settings, seed)
            if tempo is None and interaction.guild_id:
                await exchange.show(guides.chooser(road, overrides))
            else:
                pacing = overrides.over(LIVE if tempo == "live" else CAMPAIGN)
                await actions.start(exchange, road, pacing)

    @start.autocomplete("family")
    async def _suggest_family(self, interaction: Interaction, typed: str) -> Choices:
        return suggestions.names(self._desk.services.games.installed.families, typed)

    @start.autocomplete("strategy")
    async def _suggest_strategy(self, interaction: Interaction, typed: str) -> Choices:
        return suggestions.names(self._desk.services.games.installed.strategies, typed)

    @app_commands.command(description="Vote on the open turn, or get a copy of it to vote on.")
    @app_commands.describe(option="Its name or its number.")
    async def vote(self, interaction: Interaction, option: str | None = None) -> None:
        async with self._desk.answering(interaction) as exchange:
            if option is None:
                await actions.show_turn(exchange)
            elif suggested := re.fullmatch(r"([0-9]{1,9}):(\w+)", option):
                await actions.vote(exchange, suggested[2], None, int(suggested[1]))
            else:
                await actions.vote(exchange, option, None, None)

    @vote.autocomplete("option")
    async def _suggest_option(self, interaction: Interaction, typed: str) -> Choices:
        return await suggestions.options(self._desk.services, interaction, typed)

    @app_commands.command(description="Vote on how fast to drive, or compare the paces.")
    @app_commands.describe(choice="Your vote stands until you change it.")
    async def pace(self, interaction: Interaction, choice: str | None = None) -> None:
        await self._standing(interaction, "pace", choice)

    @pace.autocomplete("choice")
    async def _suggest_pace(self, interaction: Interaction, typed: str) -> Choices:
        return await suggestions.standing(self._desk.services, interaction, "pace", typed)

    @app_commands.command(description="Vote on how well to eat, or compare the diets.")
    @app_commands.describe(choice="Your vote stands until you change it.")
    async def diet(self, interaction: Interaction, choice: str | None = None) -> None:
        await self._standing(interaction, "diet", choice)

    @diet.autocomplete("choice")
    async def _suggest_diet(self, interaction: Interaction, typed: str) -> Choices:
        return await suggestions.standing(self._desk.services, interaction, "diet", typed)

    @app_commands.command(description="Get a private copy of the open turn.")
    @app_commands.describe(catch_up="Show what you missed, and the crew's sheet, instead.")
    async def status(self, interaction: Interaction, catch_up: bool = False) -> None:
        async with self._desk.answering(interaction) as exchange:
            await (actions.catch_up if catch_up else actions.show_turn)(exchange)

    @app_commands.command(description="Read the record of every day so far.")
    @app_commands.describe(page="The latest, unless set.")
    async def journal(self, interaction: Interaction, page: Range[int, 1] | None = None) -> None:
        async with self._desk.answering(interaction) as exchange:
            await actions.show_journal(exchange, page)

    @app_commands.command(name="help", description="Learn how to play.")
    async def explain(self, interaction: Interaction) -> None:
        async with self._desk.answering(interaction) as exchange:
            await exchange.show(guides.help_panel(glossary(exchange.services.games.installed)))

    @app_commands.command(name="next", description="Host: close the vote now, if most have voted.")
    async def close_early(self, interaction: Interaction) -> None:
        async with self._desk.answering(interaction) as exchange:
            await closing.close_early(exchange.services, exchange.move)
            await exchange.say("The vote is closed.")
            await exchange.courier.dispatch()

    @app_commands.command(description="Host: end the run, and take its save.")
    @app_commands.describe(reason="Told to the channel.")
    async def end(
        self, interaction: Interaction, reason: Range[str, 1, LONGEST_REASON] | None = None
    ) -> None:
        async with self._desk.answering(interaction) as exchange:
            await actions.report_end(
                exchange, await ending.end_as_host(exchange.services, exchange.move, reason)
            )

    async def _standing(
        self, interaction: Interaction, setting: Setting, choice: str | None
    ) -> None:
        async with self._desk.answering(interaction) as exchange:
            if choice is None:
                await actions.show_settings(exchange)
            else:
                await actions.vote_standing(exchange, setting, choice)
