"""Giving each voter a character and a secret ambition. A vote is all that it takes to get them."""

import secrets
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from bot.model.part import Part, PlayedPart
from bot.model.run import Run
from bot.runs.context.services import Services
from bot.store.db.transaction import Transaction
from bot.store.queries import parts
from engine.pack.game import Game
from engine.story.formatting import unconditional
from engine.story.page import Line, Member, Page


class Deal(NamedTuple):
    """What to tell a voter who has joined the run, or who has lost their character."""

    character: Member | None
    ambition: Line | None
    lost: Member | None


async def deal(
    services: Services, db: Transaction, run: Run, page: Page, voters: Collection[int]
) -> dict[int, Deal]:
    """Give these members of the crew whatever their parts lack, and return what to tell them.

    Somebody who was left with nothing is dealt it later without being told, because only a first
    vote and the first after a loss may cost a message.
    """
    if not (page.party or page.ambitions):
        return {}
    aboard = [each.id for each in page.party if each.condition != "gone"]
    lacking = {
        player_id: part
        for player_id, part in (await parts.of_players(db, run.id, voters)).items()
        if _lacks_character(part, aboard) or (page.ambitions and not part.ambition)
    }
    if not lacking:
        return {}
    players = Counter(await parts.count_players(db, run.id))
    dealt = {who: _completed(part, aboard, players, page) for who, part in lacking.items()}
    await parts.set_all(db, run.id, dealt)

    game, told = await services.games.game(db, run), {}
    for player_id, before in lacking.items():
        part = dealt[player_id]
        lost = await record_if_lost(db, run, page, player_id, before)
        if lost or not (before.character or before.ambition):
            told[player_id] = Deal(page.member(part.character), ambition_of(game, part), lost)
    return told


async def record_if_lost(
    db: Transaction, run: Run, page: Page, player_id: int, part: Part
) -> Member | None:
    """Remember that a member played a character who is gone, and return that character."""
    played = page.member(part.character)
    if played is None or played.condition != "gone":
        return None
    await parts.add_played(db, run.id, [PlayedPart(player_id, played.id, played.name, lost=True)])
    return played


def ambition_of(game: Game, part: Part) -> Line | None:
    held = (each for each in game.content.ambitions if each.id == part.ambition)
    return next((Line(each.title, unconditional(each.text)) for each in held), None)


def _lacks_character(part: Part, aboard: list[str]) -> bool:
    return part.character not in aboard and bool(aboard or part.character)


def _completed(part: Part, aboard: list[str], players: Counter[str | None], page: Page) -> Part:
    """Return the part with the least-played character, who is then counted in `players`."""
    if _lacks_character(part, aboard):
        part = Part(min(aboard, key=players.__getitem__, default=None), part.ambition)
        players[part.character] += 1
    if page.ambitions and not part.ambition:
        # The run's seed may be known, so it must not decide a secret.
        part = part._replace(ambition=secrets.choice(page.ambitions))
    return part
