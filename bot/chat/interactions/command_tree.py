"""The command tree, which runs slash commands in their sender's locale and under a rate limit."""

import discord
from discord import app_commands

from bot.chat.interactions.handler import responding, services_of
from bot.chat.interactions.locales import locale_of
from bot.runs.context.rate_limit import TooFastError
from engine.language.locales import using


class RateLimitedTree(app_commands.CommandTree):
    async def _call(self, interaction: discord.Interaction) -> None:
        """discord.py has no public hook that surrounds both commands and autocomplete."""
        with using(locale_of(interaction)):
            await super()._call(interaction)

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete or _casts_a_vote(interaction):
            return True
        services = services_of(interaction)
        try:
            services.rate_limiter.count(interaction.user.id, services.now())
        except TooFastError as refusal:
            async with responding(interaction) as responder:
                await responder.explain(refusal)
            return False
        return True


def _casts_a_vote(interaction: discord.Interaction) -> bool:
    """Return whether the interaction is `/trail vote` with an option.

    The voting use case applies the rate limit itself, because only it can tell a first vote, which
    is exempt, from a changed one.
    """
    command = interaction.command
    is_vote = command is not None and command.qualified_name == "trail vote"
    return is_vote and "option" in interaction.namespace and not interaction.namespace.withdraw
