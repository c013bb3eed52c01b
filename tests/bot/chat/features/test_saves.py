import json
import re

import pytest

from bot.runs.saves import import_save
from engine.pack.game import Game
from engine.rules.play import start
from engine.rules.saves import Save, read_save, write_save
from engine.rules.share_codes import share_code
from tests.games import CAPITOL, SHORT, choose, edited, put


@pytest.fixture
def other_packs():
    return [SHORT]


def save_of(pack=CAPITOL, turns=4):
    state = start(Game(pack), 5)
    while state.prompt and len(state.intents) < turns:
        choose(state, state.prompt.default)
    return write_save(Save.of(state))


def changed(**fields):
    return json.dumps(json.loads(save_of()) | fields).encode()


def question_of(message):
    return re.search(r"### .+\n.+", message.text)[0]


async def exported(player):
    return read_save((await player.command("trail save export")).messages[0].file)


async def lose(server):
    await server.start(pack="short", seed=None)
    while server.latest().options:
        await server.ana.vote()
    return server.latest()


async def test_a_solo_run_is_carried_on_in_a_channel_from_where_it_stopped(server):
    sol = server.loner()
    await sol.command("trail start")
    [message] = server.posts(sol.channel)
    for _ in range(2):  # The seed is random, and no run can end within its first two choices.
        await sol.click(message, 0)
    [file] = (await sol.command("trail save export")).messages
    assert "handed out" in (await server.run(sol.channel)).ranking.unranked_because

    await server.ana.command("trail save import", file=("run.json", file.file), tempo="live")
    await server.world.restart()

    assert question_of(server.latest()) == question_of(message)
    assert (await server.run()).ranking.unranked_because == "it was imported"
    journals = [(await each.command("trail journal", page=1)).text for each in (sol, server.ana)]
    assert journals[0] == journals[1]
    await server.ana.vote()
    await server.wait(10)
    assert len(list((await exported(server.ana)).turns())) == 4


async def test_a_share_code_is_imported_and_other_text_is_not(server):
    assert "not a share code" in (await server.ana.command("trail save import", code="hi")).text
    assert "either a save" in (await server.ana.command("trail save import")).text
    await server.ana.command("trail save import", code=share_code(Game(SHORT), 9))
    run = await server.run()
    assert (run.setup.pack_hash, run.setup.seed) == (SHORT.hash, 9)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: save_of()[:-500], "cut off"),
        (lambda: b"\x89PNG\r\n\xff", "damaged"),
        (lambda: b" " * 3_000_001, "3,000,000 at most"),
        (lambda: changed(digests=[1] * 300_000), "far more values"),
        (lambda: changed(seed="6"), "edited: turn 1"),
        (lambda: changed(rules=999), "newer Backseat"),
        (lambda: changed(digests=["x"] * 1001), "1,001 turns"),
        (
            lambda: changed(intents=[json.loads(save_of())["intents"][0], ["choose", "fly"]]),
            "illegal move on turn 2",
        ),
        (lambda: save_of(edited(put("pack.json calendar last_day", 900))), "900 days"),
    ],
)
async def test_a_bad_save_is_refused_with_its_cause(server, make, cause):
    assert cause in (await server.ana.command("trail save import", file=("a.json", make()))).text
    assert await server.run() is None


async def test_a_save_that_takes_too_long_to_replay_is_given_up(server, monkeypatch):
    monkeypatch.setattr(import_save, "MAX_CPU_SECONDS", 0)
    answer = await server.ana.command("trail save import", file=("a.json", save_of()))
    assert "so I gave up" in answer.text


async def test_an_imported_pack_can_neither_ping_nor_link(server):
    bait = "@everyone <@1> https://a.example"
    places = ("pack.json title", "pack.json opening intro", "pack.json opening title")
    pack = edited(put("pack.json words", {"days": bait}), *(put(place, bait) for place in places))
    answer = await server.ana.command("trail save import", file=("a.json", save_of(pack, 0)))
    shown = [answer.private[0], server.latest(), *(await server.ana.command("trail help")).private]
    for message in shown:
        assert bait in message.text
        assert not re.search(r"@everyone|<@1>|://", message.raw)


async def test_undo_asks_the_last_question_again_as_a_new_turn(server):
    await server.start(seed=None)
    assert "nothing to undo" in (await server.ana.command("trail save undo")).text
    await server.ana.vote()
    asked = question_of(server.latest())
    await server.ana.vote(0)
    stale = server.latest().options[0]

    await server.ana.command("trail save undo")
    await server.world.restart()

    turn = server.latest()
    assert question_of(turn) == asked
    assert turn.options[0].split(":")[2] == "4"
    assert (await server.run()).ranking.unranked_because == "a turn was undone"
    assert "That turn is over" in (await server.ben.click_leftover(stale)).text
    other = turn.options[-1]
    await server.ana.click(turn, other)
    *_, (state, _) = (await exported(server.ana)).turns()
    assert [intent.value for intent in state.intents[1:]] == [other.split(":")[3]]


async def test_a_solo_run_is_undone_in_its_own_message_as_often_as_wanted(server):
    sol = server.loner()
    await sol.command("trail start")
    [message] = server.posts(sol.channel)
    first = question_of(message)
    for _ in range(2):
        await sol.click(message, 0)
    for _ in range(2):
        await sol.command("trail save undo")
    await server.wait(2)
    assert server.posts(sol.channel) == [message]
    assert question_of(message) == first


async def test_a_lost_run_keeps_its_ending_and_is_continued_unranked_from_its_last_town(server):
    summary = await lose(server)
    lost, save = await server.run(), await exported(server.ben)
    kinds = [state.prompt and state.prompt.kind for state, _ in save.turns()]
    last_town = max(at for at, kind in enumerate(kinds) if kind in ("town", "outfitting"))

    place = "the last town" if "town" in kinds else "the start"
    await server.ben.click(summary, f"Continue from {place}")

    run = await server.run()
    assert (lost.ranking.unranked_because, run.ranking.unranked_because, run.host_id) == (
        None,
        "a turn was undone",
        server.ben.id,
    )
    assert list((await exported(server.ben)).digests) == list(save.digests[: last_town + 1])
    await server.ben.vote()
    assert (await server.run()).turn == run.turn + 1


async def test_a_finished_run_is_stepped_through_privately(server):
    summary = await lose(server)
    posts = server.posts()
    [panel] = (await server.ben.click(summary, "Replay")).private
    for label, post in (("Next", posts[1]), ("Last", summary), ("Back", posts[-2])):
        await server.ben.click(panel, label)
        assert post.text in panel.text
        assert not panel.options
    assert server.posts() == posts
    await server.start()
    running = (await server.run()).id
    assert "not over" in (await server.ben.command("trail save replay", run=running)).text


async def test_a_save_that_has_its_ending_is_imported_to_be_replayed(server):
    await server.ana.command("trail save import", file=("a.json", save_of(SHORT, 99)))
    assert "Rematch" in server.latest().buttons.values()
    assert "Turn 2 of" in (await server.ben.command("trail save replay", turn=2)).text
