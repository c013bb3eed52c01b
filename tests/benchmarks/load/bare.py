"""The yardstick: a discord.py bot that only acknowledges each click."""

import os

import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

Route.BASE = os.environ["BACKSEAT_DISCORD_API_URL"]
DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["BACKSEAT_DISCORD_GATEWAY_URL"])
client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), shard_count=1)


@client.event
async def on_interaction(interaction):
    await interaction.response.defer()


client.run(os.environ["DISCORD_TOKEN"])
