import re

import pytest

from tests.games import edited, one_card, option, put, quiet

GAMBLE = option(
    "gamble",
    check={"skill": "charm", "target": 8},
    failure={"text": "Caught.", "ending": "Detained"},
)
TALK = option(
    "talk", {"credibility": 2}, check={"skill": "charm", "target": 12}, failure={"text": "No."}
)
CARD_PACK = edited(
    quiet,
    one_card(GAMBLE, TALK, option("wait")),
    put("crew.json personas 0 modifiers", {"dice": {"charm": 3}}),
)


async def test_a_click_updates_the_tally_in_place_and_posts_nothing(server):
    await server.start(quorum="off")
    turn = server.latest()
    await server.ana.vote(0)
    await server.ben.vote(0)
    await server.kai.vote(1)
    await server.ana.vote(1)
    await server.wait(5)

    assert list(turn.buttons.values())[:3] == ["Journalist · 1", "Organizer · 2", "Mechanic"]
    assert re.search(r"^Journalist: .* · Ben\nOrganizer: .* · Ana, Kai$", turn.text, re.MULTILINE)
    assert server.posts() == [turn]
    assert not server.requests("PATCH")


async def test_only_a_players_first_vote_ever_brings_the_primer(server):
    await server.start(quorum="off")
    assert len((await server.ben.vote(0)).text.splitlines()) == 3
    assert not (await server.ben.vote(1)).private


async def test_a_repeated_click_counts_once_and_says_so(server):
    await server.start(quorum="off")
    await server.ben.vote(0)
    assert "already counted" in (await server.ben.vote(0)).text
    assert "Journalist · 1" in server.latest().buttons.values()


async def test_a_closed_turn_keeps_its_tally_and_loses_its_controls(server):
    await server.start(min_open="5s")
    first = server.latest()
    for player, pick in ((server.ana, 1), (server.ben, 1), (server.kai, 0)):
        await player.vote(pick)
    await server.wait(5)

    assert not first.buttons
    assert re.search("✓ Organizer: .* · 2 votes", first.text)
    assert "“Organizer” won 2 to 1" in server.latest().text


async def test_a_stale_click_changes_nothing_and_points_to_the_open_turn(server):
    await server.start_with_a_crew_of_three()
    run = await server.run()
    answer = await server.ben.click_leftover(f"vote:{run.id}:1:intern")
    assert "That turn is over" in answer.text
    assert f"/{server.channel.id}/{server.latest().id}" in str(answer.private[0].payload)
    assert await server.run() == run


@pytest.mark.parametrize(
    ("control", "cause"),
    [
        ("vote:{run}:1:astronaut", "is no option here"),
        ("vote:gone:1:intern", "That run is over"),
        ("vote:{run}:one:intern", "do not know that button"),
        ("pace:{run}:warp", "is no pace here"),
        ("rematch:gone", "no longer on record"),
        ("from a later version", "do not know that button"),
    ],
)
async def test_every_control_is_answered(server, control, cause):
    await server.start()
    answer = await server.ben.click_leftover(control.format(run=(await server.run()).id))
    assert cause in answer.text


@pytest.mark.parametrize(
    "typed", ["2", "organizer", " ORGANIZER ", "organ", "Organizer: Knows…", "1:organizer"]
)
async def test_the_vote_command_takes_a_name_or_a_number(server, typed):
    await server.start(quorum="off")
    assert "Organizer is counted" in (await server.ben.command("trail vote", option=typed)).text
    await server.wait(1)
    assert "Organizer · 1" in server.latest().buttons.values()


async def test_an_unknown_option_lists_the_real_ones(server):
    await server.start()
    answer = await server.ben.command("trail vote", option="astronaut")
    assert "Choose from: Journalist, Organizer" in answer.text


async def test_a_suggestion_sent_late_does_not_land_on_the_next_turn(server):
    await server.start()
    [late] = await server.ben.suggestions("trail vote", "option", "inter")
    await server.ana.vote()
    assert "That turn is over" in (await server.ben.command("trail vote", option=late)).text


@pytest.mark.parametrize("command", ["trail status", "trail vote"])
async def test_a_private_copy_can_be_voted_on(server, command):
    await server.start(quorum="off")
    [copy] = (await server.ben.command(command)).private
    await server.ben.click(copy, 2)
    await server.wait(1)
    assert "Mechanic · 1" in copy.buttons.values()
    assert "Mechanic · 1" in server.latest().buttons.values()


async def test_a_solo_vote_by_command_moves_the_original_message_on_too(server):
    sol = server.loner()
    await sol.command("trail start")
    [copy] = (await sol.command("trail vote", option="intern")).private
    assert "The Intern takes the wheel" in copy.text
    assert [post.text for post in server.posts(sol.channel)] == [copy.text]


async def reach_the_card(server, seed):
    await server.start_with_a_crew_of_three(seed=str(seed), quorum="off")
    await server.ana.vote("Buy nothing")
    await server.wait(90)


@pytest.mark.parametrize("pack", [CARD_PACK])
@pytest.mark.parametrize("seed", range(6))
async def test_the_coin_never_prefers_a_deadly_option_to_a_tied_safe_one(server, seed):
    await reach_the_card(server, seed)
    await server.ana.vote("☠ Gamble")
    await server.ben.vote("Wait")
    await server.wait(90)
    assert re.search("Tied 1 to 1: the coin.*“Wait”", server.latest().text)


@pytest.mark.parametrize("pack", [CARD_PACK])
async def test_a_winning_voter_rolls_the_dice_with_each_modifier_named(server):
    await reach_the_card(server, 1)
    assert "Talk: 🎲\xa060%: +2 credibility; else no cost" in server.latest().text
    await server.ben.vote("Talk")
    await server.wait(90)
    roll = re.search(
        r"🎲 Ben rolls d20: (\d+) \+ 3 charm = (\d+), needing 12: (\w+)", server.latest().text
    )
    assert int(roll[2]) == int(roll[1]) + 3
    assert roll[3] == ("success" if int(roll[2]) >= 12 else "failure")


@pytest.mark.parametrize("command", ["vote", "pace", "status", "journal", "next", "end"])
async def test_a_command_with_no_run_says_how_to_start_one(server, command):
    assert "/trail start" in (await server.ana.command(f"trail {command}")).text
