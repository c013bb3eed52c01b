import pytest

from tests.games import WHITEOUT


@pytest.fixture
def other_packs():
    return [WHITEOUT]


async def test_the_chooser_offers_each_game_and_starts_the_chosen_one(server):
    [panel] = (await server.ana.command("trail start", blind=True)).private
    assert WHITEOUT.content.title in panel.text
    await server.ana.click(panel, "Choose")
    assert f"{WHITEOUT.content.title}: how do you want to play?" in panel.text
    await server.ana.click(panel, "Try it now")
    assert f"({WHITEOUT.content.title}" in panel.text
    assert (await server.run()).presentation.blind


async def test_more_options_opens_a_form_for_the_schedule(server):
    [panel] = (await server.ana.command("trail start")).private
    refused = await server.ana.submit(await server.ana.click(panel, "More"), days="someday")
    assert "someday" in refused.text
    assert await server.run() is None
    typed = {"at": "8pm", "timezone": "new york", "days": "mon-fri", "quiet": " "}
    await server.ana.submit(await server.ana.click(panel, "More"), **typed)
    schedule = (await server.run()).schedule
    assert (schedule.tempo, schedule.timezone) == ("daily", "America/New_York")
    assert schedule.days == (0, 1, 2, 3, 4)
