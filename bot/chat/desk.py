"""The desk, where every interaction is taken in and seen through to an answer."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Protocol, cast

import discord
import structlog

from bot.chat.courier import Courier
from bot.chat.exchange import UNANSWERABLE, Exchange
from bot.chat.traffic import Interactions
from bot.runs.services import Services

log = structlog.get_logger()


class Desk:
    """Opens an exchange for each interaction, and sees that it is answered whatever happens."""

    def __init__(self, services: Services, courier: Courier) -> None:
        self.services = services
        self._courier = courier
        self.interactions = Interactions()

    @asynccontextmanager
    async def answering(self, interaction: discord.Interaction) -> AsyncIterator[Exchange]:
        exchange = Exchange(interaction, self.services, self._courier)
        with self.interactions.one_more():
            async with self._seeing_through(exchange):
                yield exchange

    @asynccontextmanager
    async def _seeing_through(self, exchange: Exchange) -> AsyncIterator[None]:
        timer = asyncio.create_task(exchange.defer_if_slow())
        try:
            try:
                yield
            except UNANSWERABLE:
                raise
            except Exception as error:
                await exchange.explain(error)
        except UNANSWERABLE as error:
            code = error.code if isinstance(error, discord.HTTPException) else None
            # Whatever was committed stands, and the outbox brings the channel up to date.
            log.warning("an answer did not reach Discord", error=type(error).__name__, code=code)
        finally:
            timer.cancel()


class _Client(Protocol):
    desk: Desk


def answering(interaction: discord.Interaction) -> AbstractAsyncContextManager[Exchange]:
    return cast(_Client, interaction.client).desk.answering(interaction)


def services_of(interaction: discord.Interaction) -> Services:
    return cast(_Client, interaction.client).desk.services
