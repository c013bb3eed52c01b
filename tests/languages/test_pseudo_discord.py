"""No English reaches Discord when the server, its members and the games are in another language."""

import pytest

from bot import art
from bot.art.pen import Pen
from tests.adventures import INQUIRY
from tests.bot.chat.adventures.playing import variant
from tests.bot.chat.interactions.test_permissions import TABLE, attempt, stage
from tests.bot.chat.short_runs import ERRAND, play, work
from tests.games import CAPITOL, LATEST_CAPITOL, SHORT
from tests.languages.pseudo import LANGUAGE, english_in, with_pseudo_text

SHOWN = ("content", "label", "placeholder", "title", "description")
"""Discord shows these fields of a request."""
NAMES = ("Ana", "Ben", "Kai", "Mod", "Sol", "Raider", "We meant well", "We tried")
"""The people and what they type are not translated."""


class Everybody(dict):
    def get(self, _key, _default):
        return LANGUAGE


@pytest.fixture
def packs(request, pseudo_interface, pseudo_packs, tmp_path):
    wanted = request.param
    return [pseudo_packs[p] if isinstance(p, str) else with_pseudo_text(p, tmp_path) for p in wanted]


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


def english_sent(server, run_ids):
    requests = (each for each in server.env.http_requests if "/commands" not in each.path)
    texts = {text for request in requests for text in shown_in(request.json)}
    assert len(texts) > 10
    lines = {line for text in texts for line in text.split("\n")}
    return {line: words for line in lines if (words := english_in(line, (*NAMES, *run_ids)))}


@pytest.mark.parametrize(
    "packs", [[CAPITOL, SHORT, INQUIRY, variant(LATEST_CAPITOL, name="party")]], indirect=True
)
async def test_every_command_control_and_refusal(server):
    people = {"member": server.ben, "host": server.ana, "moderator": server.moderator()}
    staged, run_ids = {}, set()
    for row in TABLE:
        await server.env.advance_time(5)
        channel, before = staged.get(row.scene, (None, None))
        if channel is None or await server.run(channel) != before:
            channel = await stage(server, row.scene)
        staged[row.scene] = channel, await server.run(channel)
        for role in (*list(people.keys() - row.who)[:1], row.who[0]):
            await attempt(server, people[role].at(channel), row, channel)
        run_ids |= {staged[row.scene][1].id, (await server.run(channel)).id}
    assert not english_sent(server, run_ids)


@pytest.fixture
def drawn(monkeypatch):
    """Records the words of every picture."""
    words, draw = set(), Pen.text

    def record(pen, text, *arguments, **options):
        words.add(text.words)
        return draw(pen, text, *arguments, **options)

    monkeypatch.setattr(Pen, "text", record)
    return words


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
    assert not english_sent(server, [run.id])


@pytest.mark.parametrize("packs", [[ERRAND]], indirect=True)
async def test_a_debrief_and_a_solo_run(server):
    sol = server.loner()
    await sol.command("trail start", seed="1")
    await play(server, sol)
    await server.start(min_open="1s")
    await play(server, server.ana, server.ben, wanting="plunge")
    posted = len(server.posts())
    assert await work(server)
    assert len(server.posts()) > posted
    assert not english_sent(server, [(await server.run(each)).id for each in (None, sol.channel)])
