from dataclasses import replace

from bot.chat.layouts.density import ROOMY, STEPS, density_of, part_of
from engine.rules.play import advance
from engine.rules.view import view
from engine.story.narrator import Narrator
from tests.games import on_the_road


def test_a_turn_is_set_tighter_only_as_it_grows_and_never_its_fatal_clocks():
    state = on_the_road()
    events = advance(state)
    page = Narrator(state.game, 1).tell(view(state), events)
    grown = [replace(page, story=page.story * count) for count in (1, 3, 30)]
    short, longer, longest = (density_of(each, each.question) for each in grown)
    assert short == ROOMY
    assert 0 < len(longer.steps) < len(longest.steps) == len(STEPS)
    assert longest.story(page)[0].text == page.story[0].lead
    assert longest.set(part_of("☠ Soon"), "☠ Soon") == "☠ Soon"
    assert longest.set(part_of("⚠ Hungry"), "⚠ Hungry") == "-# ⚠ Hungry"
