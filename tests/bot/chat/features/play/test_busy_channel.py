import re
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from bot.runs.schedule.durations import HOUR


async def chat(server, messages):
    for _ in range(messages):
        await server.kai.actor.send(server.channel, "Anyway.")


def turns_in(server, channel=None):
    return [each for each in server.posts(channel) if each.options]


async def test_a_run_in_a_thread_leaves_one_message_in_the_channel(server):
    await server.start()
    await server.start(thread=True)
    [link] = (each for each in server.posts() if "<#" in each.text)
    assert len(turns_in(server)) == 1
    thread = SimpleNamespace(id=int(re.search(r"<#(\d+)>", link.text)[1]))
    assert (await server.run(thread)).status == "open"
    assert len(turns_in(server, thread)) == 1


async def test_without_the_right_to_open_threads_the_run_starts_in_the_channel(server):
    channel = server.new_channel(create_public_threads=False)
    answer = await server.ana.at(channel).command("trail start", tempo="live", thread=True)
    assert "Create Public Threads" in answer.text
    assert len(server.posts(channel)) == len(turns_in(server, channel)) == 1


@pytest.mark.parametrize(("messages", "moves"), [(24, False), (25, True)])
async def test_a_buried_turn_moves_once_with_its_votes(server, messages, moves):
    await server.start(tempo="campaign", quorum="off")
    first = server.latest()
    await server.ben.vote()
    await chat(server, messages)
    for _ in range(3):
        await server.wait(2.1 * HOUR)
    await server.wait(2)
    [turn] = turns_in(server)
    assert (turn.id != first.id) == moves == (turn.id == server.latest().id)
    assert "Ben" in turn.text
    await chat(server, 25)
    await server.wait(4 * HOUR)
    assert [each.id for each in turns_in(server)] == [turn.id]


async def test_a_role_is_pinged_when_a_turn_opens_and_the_ping_goes_at_the_close(server):
    role = server.guild.create_role("Crew", mentionable=True)
    await server.start(ping=role)
    await server.wait(1)
    first, ping = server.posts()
    assert ping.text.startswith(f"<@&{role.id}>")
    assert server.requests("POST")[-1].json["allowed_mentions"] == {"parse": [], "roles": [role.id]}
    await server.ana.command("trail host", stop_pinging=True)
    await server.ana.click(first, 0)
    await server.wait(2)
    assert not [each for each in server.posts() if "<@&" in each.text]
    assert len(server.posts()) == 2


async def test_nobody_can_ping_through_the_bot_a_role_that_they_may_not_mention(server):
    answer = await server.start(ping=server.guild.create_role("Admins"))
    await server.wait(1)
    assert "without pings" in answer.text
    assert len(server.posts()) == 1


async def test_a_blind_turn_shows_only_how_many_have_voted_until_it_closes(server):
    await server.start_with_a_crew_of_three(blind=True)
    turn = server.latest()
    labels = turn.buttons
    await server.ben.vote(1)
    await server.ben.command("trail pace", choice="1")
    for seen in (turn, *(await server.kai.command("trail status")).private):
        assert "1 secret vote" in seen.text
        assert "Ben" not in seen.text
        assert seen.buttons == labels
    [paces] = (await server.kai.command("trail pace")).private
    assert not re.search(r"\d", "".join(paces.buttons.values()))
    await server.moderator().command("trail-mod next")
    await server.wait(2)
    assert "Ben" in turn.text


async def test_deadlines_fall_only_on_the_given_days(server):
    answer = await server.start(tempo="campaign", days="Sat, Sun", timezone="UTC")
    assert "Saturday and Sunday" in answer.text
    for _ in range(5):
        deadline = server.latest().deadline
        assert datetime.fromtimestamp(deadline, UTC).weekday() >= 5
        await server.ana.command("trail tempo", quorum="off")
        await server.ana.vote()
        await server.wait_until(deadline + 1)


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_vote_can_be_withdrawn(server, by_button):
    await server.start_with_a_crew_of_three()
    turn = server.latest()
    await server.ben.vote()
    if by_button:
        [notice] = (await server.ben.vote()).private
        await server.ben.click(notice, "Withdraw")
    else:
        await server.ben.command("trail vote", withdraw=True)
    await server.wait(2)
    assert "Ben" not in turn.text
    assert "no vote" in (await server.ben.command("trail vote", withdraw=True)).text


async def test_commands_are_named_as_mentions_but_a_members_name_is_not(server):
    await server.start(quorum="off")
    answer = await server.member("/trail end").vote()
    assert re.search(r"</trail help:\d+>", answer.private[0].raw)
    assert "/trail end" in server.latest().text
    assert "</trail" not in server.latest().raw
