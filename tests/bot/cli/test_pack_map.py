import json

import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from bot.cli.app import app
from engine.pack.loading import load_pack
from tests.adventures import ADVENTURES, DELVE, DOOR, FOLDER
from tests.engine.authoring.edits import files_after, scene


def drawn(pack, folder):
    out = folder / "map.html"
    CliRunner().invoke(app, ["pack", "map", str(pack), "--out", str(out)], catch_exceptions=False)
    return BeautifulSoup(out.read_text(encoding="utf-8"), "html.parser")


def drawn_after(pack, edits, folder):
    (folder / "pack.json").write_text(json.dumps(files_after(pack, edits)["pack.json"]))
    return drawn(folder, folder)


@pytest.mark.parametrize("pack", ["capitol", "whiteout", *(FOLDER / name for name in ADVENTURES)])
def test_a_map_shows_every_scene_and_ending_and_needs_nothing_else(pack, tmp_path):
    page, content = drawn(pack, tmp_path), load_pack(pack).content
    titles = {each.title for each in (*content.scenes, *content.cards, *content.endings)}
    shown = {box.b.text for box in page.select(".box")}
    assert {title.replace("{who}", "Somebody") for title in titles} <= shown
    assert "{" not in "".join(box.text for box in page.select(".box"))
    anchors = {f"#{each['id']}" for each in page.select("[id]")}
    assert {each["href"] for each in page.select("[href]")} <= anchors
    assert not page.select("script, [src], .unreachable")


def test_each_link_and_goto_leads_to_its_box(tmp_path):
    page = drawn(FOLDER / "delve", tmp_path)
    boxes = {f"#{box['id']}": box for box in page.select(".box")}
    [hall] = (box for box in page.select(".box.place") if box.b.text == "The Hall")
    onward = [boxes[link["href"]].b.text for link in hall.select("a")]
    assert onward == ["The Stairs", "The Storeroom", "The Well"]
    assert len(hall.parent.select("svg .place circle")) == len(onward)


def test_what_cannot_be_reached_is_marked(tmp_path):
    edits = {
        "route places +": [{"id": "pit", "name": "The Pit"}],
        "scenes +": [scene("attic", {}, {}, title="The Attic")],
    }
    page = drawn_after(DELVE, edits, tmp_path)
    assert [box.b.text for box in page.select(".unreachable")] == ["The Pit", "The Attic"]


def test_a_packs_text_is_escaped(tmp_path):
    markup = "</title><img src=x>"
    edits = dict.fromkeys(("title", "scenes 1 title", "scenes 0 options 0 label"), markup)
    page = drawn_after(DOOR, edits, tmp_path)
    assert not page.select("img")
    assert page.h1.text == markup


def test_the_heading_over_loose_cards_names_only_what_the_pack_has(tmp_path):
    page = drawn_after(DOOR, {"cards": [scene("draught", {}, {})]}, tmp_path)
    assert page.h2.text == "Cards that lead to no other scene"
    assert drawn("capitol", tmp_path).h2.text.startswith("Cards and breakdowns")
