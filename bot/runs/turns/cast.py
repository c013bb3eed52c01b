"""Whom a turn names beside each character, and which knacks wait to be offered."""

from collections.abc import Mapping, Sequence

from bot.model.part import Credit
from bot.model.run import Run
from bot.model.turn import Turn
from bot.runs.games.pages import page_of
from bot.store.db.transaction import Transaction
from bot.store.queries import parts, turns
from engine.story.page import Menu, Page

Players = Mapping[str, Sequence[int]]
"""The ids of the active players of each character."""


async def active_players(db: Transaction, run: Run, turn: Turn) -> Players:
    """Return nobody for a solo run, whose player holds every knack and needs no naming."""
    return {} if run.solo or not page_of(turn).party else await parts.active_players(db, run.id)


def credits_for(players: Players, number: int) -> list[Credit]:
    """Pick one player of each character, so that they take turns to be named."""
    return [
        Credit(character, ids[number % len(ids)], len(ids) - 1)
        for character, ids in players.items()
    ]


def knacks_held(page: Page, players: Players) -> tuple[str, ...]:
    """Return the page's knacks whose characters have a player to offer them."""
    entries = page.question.options.entries if page.question else ()
    return tuple(entry.id for entry in entries if entry.knack_of in players)


def ballot_of(turn: Turn) -> Menu:
    """Return the options that can be voted for. The turn must have a question."""
    question = page_of(turn).question
    assert question
    if not turn.withheld:
        return question.options
    entries = tuple(each for each in question.options.entries if each.id not in turn.withheld)
    return Menu(entries, question.options.default)


async def recast(db: Transaction, run: Run, turn: Turn) -> Turn:
    """Bring the open turn up to date after a member has left it or changed their character.

    A knack that has lost its last player joins the ballot. None ever leaves it.
    """
    page, players = page_of(turn), await active_players(db, run, turn)
    if not page.party:
        return turn
    await parts.set_credits(db, run.id, turn.number, credits_for(players, turn.number))
    still_held = tuple(each for each in knacks_held(page, players) if each in turn.withheld)
    return await turns.update(db, turn, withheld=still_held)
