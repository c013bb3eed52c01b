"""Counts agree with their units, and a summary names the place that a run can continue from."""

import re

import pytest

from engine.debrief.wording import verdict_text
from engine.pack.game import Game, Settings
from engine.rules.play import start
from engine.rules.view import view
from engine.story.narrator import Narrator
from engine.story.sections.sheet import endgame_rules
from tests.games import CAPITOL, WHITEOUT, edited, files, put, wild_turns


def narrated(game, seed):
    """Yield the pages of a run that is played at random."""
    state, narrator = start(game, seed), Narrator(game, seed)
    for _, _, events in wild_turns(state, seed):
        yield narrator.tell(view(state), events)


@pytest.mark.parametrize(("pack", "runs"), [(CAPITOL, 3), (WHITEOUT, 8)])
def test_every_count_on_a_page_agrees_with_its_unit(pack, runs):
    game = Game(pack)
    units = {stock.noun: stock.plural for stock in game.stock.values() if stock.plural}
    units |= {game.content.words.day: game.content.words.days, "mile": "miles", "stop": "stops"}
    one_of_many = rf"(?<![\d.,–])1 ({'|'.join(units.values())})\b"
    many_of_one = rf"(?<![\d.,])([02-9]|\d\d+) ({'|'.join(units)})\b(?![ ]\d|-)"
    for seed in range(runs):
        for page in narrated(game, seed):
            assert not re.search(f"{one_of_many}|{many_of_one}", repr(page))


def test_one_stop_and_one_point_are_singular():
    [name] = [name for name, document in files().items() if "endgames" in document]
    endgames = [each | {"most_stops": 1} for each in files()[name]["endgames"]]
    game = Game(edited(put(f"{name} endgames", endgames)), Settings("deep"))
    assert "at most 1 stop in" in endgame_rules(game)
    assert verdict_text(won=False, luck_decided=False, given_away=1).endswith("about 1 point.")


@pytest.mark.parametrize(
    ("pack", "expected"),
    [
        (WHITEOUT, {"the start", "the last shelter"}),
        (edited(put("route.json route towns", [])), {"the start"}),
    ],
)
def test_a_summary_offers_the_last_town_only_if_the_run_stopped_in_one(pack, expected):
    points = set()
    for seed in range(40 if pack is WHITEOUT else 2):
        state, kinds = start(Game(pack), seed), set()
        narrator = Narrator(state.game, seed)
        for prompt, _, events in wild_turns(state, seed):
            narrator.retell(view(state), events)
            kinds.add(prompt.kind)
        points.add(point := narrator.tell(view(state), []).summary.restart_point)
        assert (point != "the start") == ("town" in kinds)
    assert points == expected
