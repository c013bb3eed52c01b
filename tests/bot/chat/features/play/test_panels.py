import re

import pytest

from tests.games import edited, put, quiet


async def everyone_votes(server, which=0):
    await server.wait(1)
    for player in (server.ana, server.ben, server.kai):
        await player.vote(which)


async def test_a_standing_vote_is_announced_and_takes_effect_at_the_close(server):
    await server.start_with_a_crew_of_three()
    [panel] = (await server.ben.vote("Pace, diet: Steady")).private
    arrivals = [int(day) for day in re.findall(r"arrive about day (\d+)", panel.text)]
    food = [int(days) for days in re.findall(r"food for (\d+)", panel.text)]
    assert arrivals[0] > arrivals[1] > arrivals[2]
    assert food[3] > food[4] > food[5]

    await server.ben.click(panel, "Heated")
    await server.wait(1)
    assert "✓ Heated · 1" in panel.buttons.values()
    assert "The pace changes to Heated when this vote closes" in server.latest().text

    await everyone_votes(server)
    assert "The pace is now Heated" in server.latest().text
    assert "Pace, diet: Heated\u2009·\u2009Square meals" in server.latest().buttons.values()


async def test_a_change_needs_the_plurality_and_a_third_of_the_active_crew(server):
    await server.start_with_a_crew_of_three()
    await server.member("Dee").vote()

    async def pending_after(player, choice):
        await player.command("trail diet", choice=choice)
        await server.wait(1)
        return "The diet changes" in server.latest().text

    assert not await pending_after(server.ana, "feast")
    assert await pending_after(server.ben, "feast")
    assert await pending_after(server.kai, "scraps")
    assert not await pending_after(server.member("Eve"), "scraps")


async def test_a_standing_vote_lapses_with_its_player(server):
    await server.start_with_a_crew_of_three()
    await server.kai.command("trail pace", choice="steady")
    await server.ben.command("trail pace", choice="blitz")
    for _ in range(3):
        assert "The pace changes" not in server.latest().text
        await server.ben.vote()
        await server.wait(90)
    assert "The pace changes to Blitz" in server.latest().text


@pytest.mark.parametrize("pack", [edited(quiet, put("pack.json calendar last_day", 100))])
async def test_an_option_that_sets_the_pace_clears_its_standing_votes(server):
    await server.start_with_a_crew_of_three()
    await everyone_votes(server, "Buy nothing")
    await server.ben.command("trail pace", choice="heated")
    await everyone_votes(server, "Blitz")
    assert "Pace, diet: Blitz\u2009·\u2009Square meals" in server.latest().buttons.values()
    assert "Heated" not in server.latest().text


async def test_catching_up_tells_what_happened_since_the_players_last_vote(server):
    await server.start_with_a_crew_of_three()
    await everyone_votes(server)
    await everyone_votes(server)
    seen = re.findall(r"Days? [\d–]+ · \d+ mi", server.posts()[2].text)
    await server.ana.vote()
    await server.wait(90)
    missed = re.findall(r"Days? [\d–]+ · \d+ mi", server.posts()[3].text + server.latest().text)

    told = (await server.ben.vote("Catch up")).text

    assert all(days in told for days in missed)
    assert not any(days in told for days in seen)
    assert re.search(r"Cargo, \d+ of \d+ lb: \d+ food", told)
    assert told == (await server.ben.command("trail status", catch_up=True)).text


@pytest.mark.parametrize("pack", [edited(quiet)])
async def test_the_journal_tells_every_question_and_choice_page_by_page(server):
    await server.start(leg_days=1)
    for pick in ("Journalist", "Buy nothing", *["Drive on"] * 24):
        await server.ana.vote(pick)
        await server.wait(2)
    [journal] = (await server.ben.command("trail journal", page=1)).private
    told = journal.text
    await server.ben.click(journal, "Later")
    told += journal.text
    assert told.index("Who drives?") < told.index("“Journalist” won 1 to 0")
    days = list(map(int, re.findall(r"^Day (\d+)", told, re.MULTILINE)))
    assert days == list(range(1, len(days) + 1))
    assert 0 < len(re.findall(r"^Day", journal.text, re.MULTILINE)) < len(days)


async def test_help_explains_every_meter(server, pack):
    told = (await server.ana.command("trail help")).text
    assert all(f"{meter.label}: {meter.help}" in told for meter in pack.content.meters)
