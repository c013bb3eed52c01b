import pytest

from tests.adventures import ADVENTURES


async def test_the_welcome_comes_first_and_names_the_games(visit):
    welcome, turn = visit.posts
    assert "send capitol or whiteout" in welcome.text
    assert "Who drives?" in turn.text


@pytest.mark.parametrize("typed", ["whiteout", ' "Whiteout!" '])
async def test_sending_a_games_name_switches_to_it_once(visit, typed):
    await visit.play_first_turn()
    await visit.say(typed)
    run = await visit.run()
    assert "Who leads?" in visit.turn.text
    assert run.host_id == visit.you.id
    await visit.play_first_turn()
    assert ((await visit.run()).id, (await visit.run()).turn) == (run.id, 2)


@pytest.mark.parametrize("command", ["trail-mod pause", "trail-mod end"])
async def test_a_games_title_starts_it_whatever_became_of_the_last_run(visit, command):
    first = await visit.run()
    await visit.moderator.command(command)
    await visit.say("The Road to the Capitol")
    run = await visit.run()
    assert run.id != first.id
    assert (run.status, run.paused_by) == ("open", None)


@pytest.mark.parametrize("typed", ["whitout", "what is whiteout?", "!"])
async def test_any_other_message_gets_one_hint_and_leaves_the_run_alone(visit, typed):
    first = await visit.run()
    await visit.say(typed)
    await visit.wait(2)
    said, hint = visit.posts[-2:]
    assert said.text == typed
    assert "Send capitol or whiteout" in hint.text
    assert (await visit.cast.open_turn()).run.id == first.id


@pytest.mark.parametrize("other_packs", [[pack] for pack in ADVENTURES.values()], ids=ADVENTURES)
async def test_the_members_play_along_in_any_kind_of_pack(visit, other_packs):
    [pack] = other_packs
    await visit.say(pack.content.name)
    await visit.play_first_turn()
    run = await visit.run()
    assert (run.setup.pack_hash, run.turn) == (pack.hash, 2)
