"""Votes that wait together share a transaction, and each still succeeds or fails by itself."""

import asyncio
import itertools

import pytest

from bot.model.errors import DatabaseError
from bot.runs.context.services import Request
from bot.runs.play import voting
from bot.runs.refusals import (
    DuplicateInteractionError,
    ExcludedError,
    RefusalError,
    SeeOpenTurnError,
)
from bot.store.queries import crew, exclusions, votes
from tests.standins.statements import after_each_statement

INTERACTIONS = itertools.count(1)


@pytest.fixture(params=["sqlite", "postgres"])
def backend(request):
    return request.param


class Crowd:
    def __init__(self, server, run):
        self.server, self.run, self.services = server, run, server.world.bot.services

    @classmethod
    async def at(cls, server, **options):
        await server.start(**{"tempo": "campaign", "quorum": "off"} | options)
        return cls(server, await server.run())

    def request(self, player):
        server = self.server
        return Request(next(INTERACTIONS), player, f"P{player}", server.guild.id, server.channel.id)

    def click(self, request, typed="1", number=1):
        return voting.vote(self.services, request, typed, self.run.id, number)

    async def stored(self):
        async with self.services.database.read() as db:
            return sum((await votes.count(db, self.run.id, 1)).values())


async def together(*clicks):
    return await asyncio.gather(*clicks, return_exceptions=True)


async def test_each_vote_of_a_batch_is_accepted_or_refused_by_itself(server):
    crowd = await Crowd.at(server)
    async with crowd.services.database.transaction() as db:
        await exclusions.add(db, server.guild.id, 4)
    first, mistyped, stale, excluded, last = map(crowd.request, (1, 2, 3, 4, 5))
    outcomes = await together(
        crowd.click(first),
        crowd.click(first),
        crowd.click(mistyped, "no such option"),
        crowd.click(mistyped, "no such option"),
        crowd.click(stale, number=9),
        crowd.click(excluded),
        crowd.click(last),
    )
    assert list(map(type, outcomes)) == [
        voting.VoteReceipt,
        DuplicateInteractionError,
        RefusalError,
        RefusalError,
        SeeOpenTurnError,
        ExcludedError,
        voting.VoteReceipt,
    ]
    assert list(outcomes[0].view.backers.values()) == [["P5", "P1"]]
    async with crowd.services.database.read() as db:
        assert set(await crew.members(db, crowd.run.id)) - {server.ana.id} == {1, 5}
    assert (await crowd.click(mistyped)).view.tally.votes == 3


async def test_a_persons_last_vote_in_a_batch_stands(server):
    crowd = await Crowd.at(server)
    receipts = await together(*(crowd.click(crowd.request(1), typed) for typed in "112"))
    assert [each.unchanged for each in receipts] == [False, True, False]
    assert [each.first_ever for each in receipts] == [True, False, False]
    assert receipts[0].view.tally.counts == {receipts[2].entry.id: 1}


async def test_a_batch_fills_no_more_seats_than_there_are(server):
    crowd = await Crowd.at(server, seats=3)
    outcomes = await together(*(crowd.click(crowd.request(player)) for player in (1, 2, 3, 1)))
    assert [isinstance(each, RefusalError) for each in outcomes] == [False, False, True, False]


async def test_when_a_batch_fails_nobody_is_confirmed(server, monkeypatch):
    async def fail(*_):
        raise OSError

    crowd = await Crowd.at(server)
    with monkeypatch.context() as patch:
        patch.setattr(votes, "newest", fail)
        outcomes = await together(*(crowd.click(crowd.request(player)) for player in (1, 2)))
    assert list(map(type, outcomes)) == [DatabaseError] * 2
    assert await crowd.stored() == 0


async def test_cancelling_the_first_voter_does_not_fail_the_others(server):
    crowd = await Crowd.at(server)
    first, second = (asyncio.create_task(crowd.click(crowd.request(each))) for each in (1, 2))
    await asyncio.sleep(0)
    first.cancel()
    assert any("P2" in names for names in (await second).view.backers.values())


@pytest.mark.parametrize("backend", ["postgres"])
async def test_a_vote_in_a_crowd_takes_little_more_than_one_round_trip(server):
    crowd, seen = await Crowd.at(server), []
    with after_each_statement(lambda statement, _: seen.append(statement)):
        await together(*(crowd.click(crowd.request(player)) for player in range(1, 151)))
    assert await crowd.stored() == 150
    assert len(seen) < 200


@pytest.mark.parametrize("backend", ["postgres"])
async def test_a_typed_vote_does_not_wait_for_another_run(server):
    crowd = await Crowd.at(server)
    async with crowd.services.database.transaction("another run"):
        await voting.vote(crowd.services, crowd.request(1), "1")
    assert await crowd.stored() == 1


async def test_a_crowd_that_has_thinned_is_counted_by_those_who_still_vote(server):
    crowd, moderator = await Crowd.at(server), server.moderator()
    for number, voters in ((1, 300), (2, 40)):
        await asyncio.gather(
            *(crowd.click(crowd.request(p + 1), "1", number) for p in range(voters))
        )
        await moderator.command("trail-mod next")
    for player in range(1, 15):
        seen = await voting.vote_standing(crowd.services, crowd.request(player), "pace", "3")
        assert bool(seen.view.tally.pending(seen.view.page)) == (player == 14)
    await asyncio.gather(*(crowd.click(crowd.request(p + 1), "1", 3) for p in range(21)))
    await server.ana.command("trail next")
    assert (await server.run()).turn == 4
