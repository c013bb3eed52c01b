"""A pack's own names, symbols and words for its characters reach the page unchanged."""

from tests.engine.rules.adventures.small_packs import game_of, hub, named, option
from tests.engine.story.telling import Telling, all_text


def test_a_proper_name_keeps_its_capitals_and_a_common_noun_does_not():
    items = [named("goose", label="Golden Goose", start=1), named("cake", label="Slice of cake")]
    game = game_of(hub(option("swap", change={"goose": -1, "cake": 1})), items=items)
    page = Telling(game).page
    assert page.question.options["swap"].text == "−1 Golden Goose, +1 slice of cake"
    assert "goose" not in all_text(page)


def test_every_amount_of_an_item_has_its_symbol():
    options = option("buy", cost={"cash": 30}), option("splurge", cost={"cash": 50})
    page = Telling(game_of(hub(*options), items=[named("cash", symbol="£", start=40)])).page
    text = all_text(page)
    assert text.count("40") == text.count("£40") >= 4
