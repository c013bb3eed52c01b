import json
import shutil

import pytest

from engine.errors import PackError
from engine.pack.game import Game, Settings
from engine.pack.loading import installed_packs, load_pack
from tests.games import CAPITOL, edited, put


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(installed_packs()["capitol"], tmp_path / "My pack [ü]")


def test_an_overlay_changes_only_the_fields_that_it_names():
    pack = edited(
        put("journey/overlays/aggressive.json", {"travel": {"pace_factor": {"blitz": 2}}})
    )
    travel = Game(pack, Settings("classic", "aggressive")).journey.travel
    assert travel.pace_factor == {"steady": 1, "heated": 1.12, "blitz": 2}
    assert travel.mpd_base == 14.6


def test_a_strain_block_gets_a_notice_that_it_is_unused():
    [notice] = edited(put("journey/deep.json strain", {"weights": {}})).notices
    assert "journey/deep.json" in notice
    assert "unused" in notice


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_hash_ignores_how_an_editor_saved_the_files(folder, encoding):
    for path in folder.rglob("*.json"):
        document = json.loads(path.read_bytes(), parse_int=float)
        text = json.dumps(document, indent="\t", sort_keys=True, ensure_ascii=False)
        path.write_text(text, encoding, newline="\r\n")
    (folder / "._pack.json").write_bytes(b"\0")
    assert load_pack(folder).hash == CAPITOL.hash


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"orders": [', "line 1, column 13: The file is cut off"),
        ('{"a": 1,\n "b": 0,5}', "line 2, column 8"),
        ('{"a": 1, "a": 2}', '"a" appears twice'),
        ('{"a": NaN}', "not a number"),
        ('{"a": 1e999}', "not a number"),
        ("[]", "JSON object"),
        ('{"a": ' + "[" * 30 + "]" * 30 + "}", "nested more than 20"),
        (" " * 2_000_000, "over 2,000,000 bytes"),
        ('{"title": "Twice"}', "also set in"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unreadable_file_is_named_with_its_cause(folder, text, cause):
    (folder / "orders.json").write_text(text)
    with pytest.raises(PackError, match=cause) as refusal:
        load_pack(folder)
    assert "orders.json" in str(refusal.value)


def test_a_pack_reads_nothing_outside_its_folder(folder):
    (folder.parent / "outside.json").write_text("{}")
    (folder / "link.json").symlink_to(folder.parent / "outside.json")
    with pytest.raises(PackError, match="inside the pack's folder"):
        load_pack(folder)


def test_an_unknown_pack_names_the_nearest():
    with pytest.raises(PackError, match='Did you mean "capitol"'):
        load_pack("capital")


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        (
            "cards/west.json cards 0 options 0 outcome change",
            {"helth": 1},
            "cards/west.json: cards[0].options[0].outcome.change.helth: "
            'There is no meter or item "helth". Did you mean "health"?',
        ),
        ("cards/west.json cards 0 text", "Near {town}.", 'no placeholder "{town}"'),
        ("cards/west.json cards 0 id", "goat", '"goat" is used 2 times in cards'),
        ("cards/west.json cards 0 default", "nap", "none of its options"),
        ("journey/overlays/balanced.json wear base", -1, "overlays/balanced.json: wear.base"),
        ("journey/deep.json travel mpd_minn", 1, "journey/deep.json: travel.mpd_minn"),
        ("journey/deep.json travel mpd_min", 30, '"mpd_min" is above "mpd_max"'),
        ("meters.json meters health bands", [], "two bands or more"),
        ("crew.json personas 0 start", {"health": 0}, "cannot start with 0 health"),
        ("route.json route regions 0 weather", {"Storm": 1}, "only extreme weather"),
        ("store.json store carts 0 goods 0 good", "allies", "unpriced"),
        ("pack.json format", 2, "needs a newer Backseat"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_field(path, value, told):
    with pytest.raises(PackError) as refusal:
        edited(put(path, value))
    assert told in str(refusal.value)
