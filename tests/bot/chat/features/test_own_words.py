import pytest

from tests.bot.chat.short_runs import ERRAND, erase, play


@pytest.fixture
def pack():
    return ERRAND


async def test_the_host_names_the_van_only_where_the_server_allows_it(server):
    await server.start_with_a_crew_of_three()
    moderator, name = server.moderator(), "**Bessie** @everyone"
    assert "own_words" in (await server.ana.command("trail host", van=name)).text
    await moderator.command("trail-mod settings", own_words="on")
    await server.ben.command("trail host", van="Not the host's")
    await server.ana.command("trail host", van=name)
    await server.wait(2)
    assert name in server.latest().text
    assert "@everyone" not in server.latest().raw
    await moderator.command("trail-mod words")
    await server.wait(2)
    assert "Bessie" not in server.latest().text


@pytest.mark.parametrize("remover", ["moderator", "author"])
async def test_a_written_epitaph_joins_the_vote_until_it_is_removed(server, remover):
    moderator = server.moderator()
    await moderator.command("trail-mod settings", own_words="on")
    await server.start()
    summary = await play(server, server.ana, wanting="plunge")
    await server.ana.submit(await server.ana.click(summary, "Write one"), text="We meant well")
    assert "We meant well · 1" in summary.buttons.values()
    assert "We meant well" in (await moderator.command("trail-mod markers")).text
    assert "crew" in (await server.ben.command("trail epitaph", text="I was not there")).text
    if remover == "author":
        await erase(server.ana)
    else:
        await moderator.command("trail-mod words", run=(await server.run()).id)
        await server.wait(2)
        assert "We meant well" not in str(summary.buttons)
    assert "We meant well" not in (await moderator.command("trail-mod markers")).text
