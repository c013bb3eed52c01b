"""No English reaches Discord when the server, its members and the games are in another language."""

import pytest

from bot.chat.interactions.command_groups import TRAIL, TRAIL_MOD
from tests.adventures import INQUIRY
from tests.bot.chat.adventures.playing import variant
from tests.bot.chat.interactions.test_permissions import TABLE, attempt, stage
from tests.bot.chat.short_runs import ERRAND, play, work
from tests.games import CAPITOL, LATEST_CAPITOL, SHORT
from tests.languages.pseudo import LANGUAGE, english_in, with_pseudo_text

SHOWN = ("content", "label", "placeholder", "title", "description")
"""Discord shows these fields of a request."""
PEOPLE = ("Ana", "Ben", "Kai", "Mod", "Sol", "Raider", "TestBot", "Backseat")
NAMES = (*PEOPLE, "#other", "We meant well", "We tried", "short", "party")
"""These name the people, the channel and two copies of a pack, or are what somebody types."""


class Everybody(dict):
    def get(self, _key, _default):
        return LANGUAGE


@pytest.fixture
def packs(request, pseudo_interface, pseudo_packs, tmp_path):
    wanted = request.param
    return [
        pseudo_packs[p] if isinstance(p, str) else with_pseudo_text(p, tmp_path) for p in wanted
    ]


@pytest.fixture
def pack(packs):
    return packs[0]


@pytest.fixture
def other_packs(packs):
    return packs[1:]


@pytest.fixture
async def server(server):
    server.world.locales = Everybody()
    await server.set_locale(LANGUAGE)
    return server


def shown_in(value):
    if isinstance(value, dict):
        for key, each in value.items():
            is_a_suggestion = key == "name" and "value" in value
            if isinstance(each, str) and (key in SHOWN or is_a_suggestion):
                yield each
            else:
                yield from shown_in(each)
    elif isinstance(value, list):
        for each in value:
            yield from shown_in(each)


def check_no_english_was_sent(server):
    requests = (each for each in server.env.http_requests if "/commands" not in each.path)
    texts = {text for request in requests for text in shown_in(request.json)}
    lines = {line for text in texts for line in text.split("\n")}
    assert len(lines) > 20
    english = [f"{words}: {line}" for line in lines if (words := english_in(line, NAMES))]
    assert not english, "\n".join(english)


async def suggest_everything(player):
    """Open the suggestions of every option that has them."""
    for command in (each for group in (TRAIL, TRAIL_MOD) for each in group.walk_commands()):
        for option in getattr(command, "parameters", ()):
            # Time zones and languages keep their own names.
            if option.autocomplete and option.name not in ("timezone", "language"):
                await player.suggestions(command.qualified_name, option.name)


@pytest.mark.parametrize(
    "packs", [[CAPITOL, SHORT, INQUIRY, variant(LATEST_CAPITOL, name="party")]], indirect=True
)
async def test_every_command_control_and_refusal(server):
    people = {"member": server.ben, "host": server.ana, "moderator": server.moderator()}
    staged = {}
    for row in TABLE:
        await server.env.advance_time(5)
        channel, before = staged.get(row.scene, (None, None))
        if channel is None or await server.run(channel) != before:
            channel = await stage(server, row.scene)
        staged[row.scene] = channel, await server.run(channel)
        for role in (*list(people.keys() - row.who)[:1], row.who[0]):
            await attempt(server, people[role].at(channel), row, channel)
    await suggest_everything(people["moderator"].at(await stage(server, "open")))
    check_no_english_was_sent(server)


@pytest.mark.parametrize(
    "packs", [["capitol"], ["inquest"], ["undercroft"], ["whiteout"]], indirect=True, ids=str
)
async def test_a_whole_run_of_each_game_with_its_panels(server):
    await server.ana.command("trail start")
    await server.start(quorum="1", seed="3")
    run = await server.run()
    while (turn := server.latest()).options:
        if len(server.posts()) % 6 == 3:
            for command in ("status", "journal", "me part", "read", "pace", "vote", "help"):
                await server.env.advance_time(2)
                await server.ana.command(f"trail {command}")
        await server.ana.click(turn, len(server.posts()) % len(turn.options))
        await server.wait(2)
    for command in ("history", "me stats", "save replay"):
        await server.ana.command(f"trail {command}", **({"run": run.id} if " r" in command else {}))
    assert (await server.run()).status == "finished"
    check_no_english_was_sent(server)


class TestWithPictures:
    @pytest.fixture
    def drawing(self):
        """The pictures are really drawn."""

    @pytest.mark.parametrize("packs", [[ERRAND]], indirect=True)
    async def test_a_map_a_summary_and_a_debrief(self, server, drawn):
        await server.start(min_open="1s")
        await play(server, server.ana, server.ben, turns=2)
        await server.ana.command("trail status")
        await play(server, server.ana, server.ben, wanting="plunge")
        posted = len(server.posts())
        assert await work(server)
        assert len(server.posts()) > posted
        check_no_english_was_sent(server)
        assert drawn
        assert not english_in(" ".join(drawn), NAMES)


@pytest.mark.parametrize("packs", [[ERRAND]], indirect=True)
async def test_a_solo_run_in_a_dm(server):
    sol = server.loner()
    await sol.command("trail start", seed="1")
    await sol.command("trail status")
    assert not (await play(server, sol)).options
    check_no_english_was_sent(server)
