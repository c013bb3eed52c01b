"""A pack's own names, symbols and words for its characters reach the page unchanged."""

from engine.pack.game import Game
from tests.engine.rules.adventures.small_packs import HOPELESS, game_of, hub, named, option
from tests.engine.story.telling import Telling, all_text, sheet
from tests.games import LATEST_CAPITOL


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


def party_of(*options, **rules):
    characters = [named(name, job="thief") for name in ("kit", "viv")]
    return Telling(game_of(hub(*options), characters=characters, party=rules))


def test_the_packs_word_for_being_hurt_is_used_everywhere():
    run = party_of(option("trip", hurt="kit"), option("tea", heal="kit"), hurt=named("rattled"))
    assert run.page.question.options["trip"].text == "Kit is rattled"
    page = run.choose("trip")
    assert "Kit (rattled)" in page.standing_notes[0]
    assert page.question.options["tea"].text == "Kit is no longer rattled"
    assert "hurt" not in all_text(page)


def test_a_fate_is_told_on_the_option_the_result_the_sheet_and_the_summary():
    run = party_of(option("ditch", remove="viv", fate="left_behind"))
    assert run.page.question.options["ditch"].text == "Viv leaves (left behind)"
    page = run.choose("ditch")
    assert "Viv leaves (left behind)" in page.recap.text
    assert sheet(page)["Gone"] == "Viv (left behind)"
    assert run.choose("win").summary.epilogue == ("Gone: Viv (left behind).",)


def test_the_packs_word_for_taking_the_fall_is_used_everywhere():
    jump = option("jump", check=HOPELESS, failure={"ending": "Lost"})
    run = party_of(jump, fall={"label": "arrested"})
    for page in (run.page, run.choose("jump"), run.choose("viv"), run.choose("win")):
        assert "arrested" in all_text(page)
        assert "lost" not in all_text(page)


def test_a_prompt_says_what_an_item_in_its_options_is_good_for():
    pages = (p for seed in range(6) for p in Telling(Game(LATEST_CAPITOL), seed).random_pages())
    offers = [
        page.question
        for page in pages
        if page.question and any("gain the" in each.text for each in page.question.options.entries)
        if page.question.title != "Somebody Gets Out Here"
    ]
    assert offers
    assert all("% Senate odds" in question.locked for question in offers)
