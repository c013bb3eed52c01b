"""A pack that arrives in a save cannot stall the bot."""

from itertools import pairwise

import pytest

from bot.runs.games.import_limits import require_small_pack
from engine.errors import SaveError
from engine.pack.game import Game
from engine.rules.play import MAX_UNASKED_MOVES
from engine.rules.saves import read_save
from tests.adventures import ADVENTURES, DOOR, INQUIRY
from tests.bot.chat.adventures.playing import field_of, finish, leads, save_after, scene, variant
from tests.games import CAPITOL, WHITEOUT


def ring(size, **link):
    """Return a pack whose links go round one way, and never reach a scene."""
    places = [{"id": f"p{n}", "name": f"Place {n}", "at": [n % 80, n % 7]} for n in range(size)]
    links = [{"from": f"p{n}", "to": f"p{(n + 1) % size}"} | link for n in range(size)]
    return variant(DOOR, route={"places": places, "links": links}, opening={"scene": "hall"})


def any_of(count):
    return {"any": [{"from_day": 0}] * count}


ENDLESS_SCENES = variant(
    DOOR,
    scenes=[
        scene(name, leads("on", goto=other), leads("round", goto=name), standing_order=["on"])
        for name, other in (("tick", "tock"), ("tock", "tick"))
    ],
)
ENDLESS_LINKS = variant(
    ring(3, when={"from_day": 0}), scenes=[scene("hall", leads("on"), leads("also"))]
)


@pytest.mark.parametrize("endless", [ENDLESS_SCENES, ENDLESS_LINKS], ids=["scenes", "links"])
async def test_an_endless_loop_is_played_a_little_at_a_time_and_ends(server, endless):
    sol = server.loner()
    await sol.command("trail save import", file=save_after(endless))
    summary = await finish(sol, "on")

    assert "The Story Stops Here" in summary.text
    save = read_save((await sol.command("trail save export")).messages[0].file)
    steps = [state.plot.steps for state, _ in save.turns()]
    assert steps[-1] >= 400
    assert max(b - a for a, b in pairwise(steps)) <= MAX_UNASKED_MOVES + 1


@pytest.mark.parametrize("pack", [CAPITOL, WHITEOUT, *ADVENTURES.values()])
def test_an_edited_copy_of_any_sample_would_be_small_enough(pack):
    assert require_small_pack(Game(pack)) is None


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: ring(101, when={"from_day": 0}), "101 links,"),
        (lambda: ring(9), "10 links in a row without a stop"),
        (lambda: ring(2, when=any_of(60)), "240 tests in the conditions of links"),
        (
            lambda: variant(DOOR, epilogue=[{"text": "So.", "when": any_of(100)}] * 11),
            "2,200 tests in its conditions",
        ),
        (
            lambda: variant(
                INQUIRY,
                endings=[
                    *field_of(INQUIRY, "endings"),
                    *(
                        {"id": f"e{n}", "title": "End", "text": "So.", "when": {"liar": "vera"}}
                        for n in range(61)
                    ),
                ],
            ),
            "tests in its endings and proofs, .* may have 60",
        ),
        (
            lambda: variant(
                DOOR, scenes=[scene(f"s{n}", leads("on"), leads("off")) for n in range(401)]
            ),
            "401 scenes",
        ),
    ],
)
def test_a_pack_that_would_make_a_turn_slow_is_refused_with_its_cause(make, cause):
    with pytest.raises(SaveError, match=cause):
        require_small_pack(Game(make()))


@pytest.mark.usefixtures("jobs_in_process")
async def test_no_bot_that_plays_futures_out_is_seated_in_an_imported_pack(server):
    await server.ana.command("trail save import", file=save_after(ENDLESS_SCENES), tempo="live")
    for policy in ("plays-well", "few-switches", "random-story"):
        answer = await server.ana.command("trail host", bot=policy)
        assert "plays only packs that are installed" in answer.text
    await server.ana.command("trail host", bot="casual")
    assert (await server.run()).admission.bots == ("casual",)
