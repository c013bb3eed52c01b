import pytest

from bot.runs.schedule.durations import DAY, HOUR
from engine.rules.saves import read_save


async def test_hosting_is_handed_only_to_one_of_the_crew(server):
    await server.start(quorum="off")
    assert "one of the crew" in (await server.ana.command("trail host", to=server.ben.actor)).text
    await server.ben.vote()
    await server.ana.command("trail host", to=server.ben.actor)
    await server.wait(1)
    assert f"<@{server.ben.id}> is now the host" in server.latest().text
    assert "Only the host" in (await server.ana.command("trail pause")).text
    assert "is paused" in (await server.ben.command("trail pause")).text


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (503, 0)])
async def test_hosting_passes_on_when_the_host_has_left(server, status, code):
    await server.start_with_a_crew_of_three()
    server.env.inject_error("GET", "/guilds/*/members/*", status=status, code=code)
    server.guild.remove_member(server.ana.actor)
    assert "Only the host" in (await server.kai.command("trail pause")).text
    assert "is paused" in (await server.kai.command("trail pause")).text
    assert (await server.run()).host_id == server.kai.id


async def test_hosting_passes_to_a_voter_after_three_days_without_a_vote_or_command(server):
    await server.start(tempo="campaign", every="1 day", quorum="off")
    hosts = []
    for day in range(4):
        if day == 1:
            await server.ana.command("trail status")
        await server.ben.vote()
        await server.wait(DAY)
        hosts.append((await server.run()).host_id)
    assert hosts == [server.ana.id] * 3 + [server.ben.id]
    assert "is now the host" in server.latest().text


async def test_the_crew_can_resume_a_run_that_its_host_paused_and_left(server):
    await server.start_with_a_crew_of_three()
    await server.ana.command("trail pause")
    await server.wait(3 * DAY - HOUR)
    assert "Only the host" in (await server.ben.command("trail resume")).text
    await server.wait(HOUR)
    assert "Only the host" in (await server.member("Zed").command("trail resume")).text
    assert "closes" in (await server.ben.command("trail resume")).text


async def test_with_an_active_crew_ending_takes_over_half_of_it(server):
    await server.start_with_a_crew_of_three()
    assert "1 of the 2 votes" in (await server.ana.command("trail end", reason="Exams")).text
    await server.wait(1)
    turn = server.latest()
    assert "proposes to end this run" in turn.text
    assert "playing now" in (await server.member("Zed").click(turn, "End the run")).text
    await server.kai.click(turn, "Keep going")
    assert (await server.run()).status == "open"

    answer = await server.ben.command("trail end")

    assert len(read_save(answer.private[0].file).intents) == 1
    assert "The crew voted to end it, 2 of 3. Exams" in server.latest().text
    assert "None" not in server.latest().text


async def test_a_proposal_to_end_lapses_after_the_next_turn_or_is_withdrawn(server):
    await server.start_with_a_crew_of_three(quorum="off")
    await server.ana.command("trail end")
    for still_stands in (True, False):
        await server.ben.vote()
        await server.wait(90)
        assert ("proposes to end" in server.latest().text) == still_stands
    await server.ana.vote()
    await server.ana.command("trail end")
    assert "withdrawn" in (await server.ana.command("trail end", keep_going=True)).text
    assert "Only the host" in (await server.ben.command("trail end")).text
