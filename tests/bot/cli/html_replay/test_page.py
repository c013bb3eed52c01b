import json
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from bot.cli.html_replay import render_replay
from engine.pack.game import Game
from engine.pack.loading import installed_packs, load_pack
from engine.rules.mechanics.plot import epilogue
from engine.rules.play import start
from engine.rules.saves import Save, write_save
from tests.adventures import ADVENTURES
from tests.bot.cli.html_replay.saves import HOSTILE, unfinished
from tests.games import CAPITOL, edited, played, put, wild_turns
from tests.standins.browser import PHONE
from tests.standins.in_process import backseat_in_process

PACKS = [*installed_packs(), *ADVENTURES]
WORDS_OF_ONE_GAME = ("van", "capitol", "snow", "loot", "inquest")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """The page of a whole run, as the command writes it, and the label of each choice."""
    folder, state = tmp_path_factory.mktemp("replay"), start(Game(CAPITOL), 3)
    labels = [chosen.label for _, chosen, _ in wild_turns(state, 3)]
    (folder / "run.json").write_bytes(write_save(Save.of(state)))
    result = backseat_in_process(folder, "replay", "run.json", "--html", "run.html")
    assert (result.returncode, result.stdout) == (0, "")
    return folder / "run.html", labels


def test_a_packs_words_are_never_markup():
    pack = edited(put("pack.json title", HOSTILE), put("crew.json personas 0 label", HOSTILE))
    html = render_replay(unfinished(pack))
    assert html.count("<script>") == 1
    assert unescape(re.search("<h1>(.*)</h1>", html)[1]) == HOSTILE


def test_an_unfinished_run_says_so_and_keeps_its_seed_secret():
    html = render_replay(unfinished(CAPITOL))
    assert html.count("The save stops here") == 1
    assert "Share code" not in html


def test_a_pack_without_coordinates_has_a_page_without_a_map():
    def unplaced(documents):
        for places in documents["route.json"]["route"].values():
            for place in places if isinstance(places, list) else ():
                place.pop("at", None)

    html = render_replay(unfinished(edited(unplaced)))
    assert "<figure" not in html
    assert html.count("<article") == 2


@pytest.mark.parametrize("name", PACKS)
def test_every_games_page_has_its_ending_and_nothing_of_another_game(name):
    pack = ADVENTURES.get(name) or load_pack(name)
    state = played(2, pack)
    html = re.sub(r'src="data:[^"]*"', "", unescape(render_replay(Save.of(state))))
    assert f"<h3>{state.ending.title}</h3>" in html
    assert all(line in html for line in epilogue(state))
    assert not re.search(r'https?:|\bsrc=|url\(|href="(?!#)', html)
    assert not re.search(r"A d\d+ shows", html)
    own_words = set(re.findall(r"[a-z]+", json.dumps(pack.files()).lower()))
    assert set(re.findall(r"[a-z]+", html.lower())).intersection(WORDS_OF_ONE_GAME) <= own_words
    if name in ADVENTURES:
        assert ("<figure" in html) == (name == "convoy")
        assert ("You have six days." in html) == (name == "inquiry")
        assert (html.count("<img") == 1) == (name in ("door", "inquiry"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("out", "cause"), [("./run.json", "is the save itself"), ("no/run.html", "cannot be written")]
)
def test_a_bad_place_for_the_page_is_refused_and_the_save_kept(tmp_path, out, cause):
    save = write_save(unfinished(CAPITOL))
    (tmp_path / "run.json").write_bytes(save)
    result = backseat_in_process(tmp_path, "replay", "run.json", "--html", out)
    assert result.returncode == 2
    assert cause in result.stderr
    assert (tmp_path / "run.json").read_bytes() == save


@pytest.mark.slow
def test_buttons_and_keys_step_through_the_run_and_the_map_follows(run, browser):
    path, labels = run
    page, requests, errors = browser.new_page(viewport=PHONE), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", errors.append)
    page.goto(path.as_uri())
    heading, last = page.locator("h2:visible"), len(labels) + 1
    start_x = page.locator("#traveller").bounding_box()["x"]

    page.keyboard.press("ArrowLeft")
    page.get_by_role("button", name="Next").click()
    page.keyboard.press("ArrowRight")
    expect(heading).to_have_text(f"Turn 3 of {last}")
    page.get_by_role("button", name="Back").click()
    page.reload()
    expect(heading).to_have_text(f"Turn 2 of {last}")
    expect(page.locator("figure")).to_be_in_viewport(ratio=1)

    page.get_by_role("slider").fill(str(last))
    page.keyboard.press("ArrowLeft")
    expect(heading).to_have_text(f"Turn {last - 1} of {last}")
    assert page.locator("#traveller").bounding_box()["x"] > start_x + 20
    assert {url for url in requests if not url.startswith("data:")} == {path.as_uri()}
    assert not errors


@pytest.mark.slow
def test_without_scripts_a_phone_shows_every_turn_its_choice_and_the_poster(run, browser):
    path, labels = run
    page = browser.new_page(viewport=PHONE, java_script_enabled=False)
    page.goto(path.as_uri())
    assert page.locator(".chosen b:visible").all_inner_texts() == labels
    expect(page.locator("nav")).to_be_hidden()
    expect(page.locator("article").last.locator("section img")).to_be_visible()
    assert page.evaluate("[...document.images].every(image => image.naturalWidth === 800)")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert path.stat().st_size < 100_000 + 20_000 * len(labels)
