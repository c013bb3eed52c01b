import pytest

from engine.errors import PackError
from engine.pack.diagnostics.problems import MAX_PROBLEMS
from engine.pack.game import Game, Settings
from engine.pack.loading import load_pack
from tests.games import edited, option, put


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


def test_an_unknown_pack_names_the_nearest():
    with pytest.raises(PackError, match='Did you mean "capitol"'):
        load_pack("capital")


@pytest.mark.parametrize(
    ("path", "value", "expected"),
    [
        (
            "cards/west.json cards 0 options 0 outcome change",
            {"helth": 1},
            "cards/west.json: cards[0].options[0].outcome.change.helth: "
            'There is no meter or item "helth". Did you mean "health"?',
        ),
        ("cards/west.json cards 0 text", "Near {town}.", 'no placeholder "{town}"'),
        ("cards/west.json cards 0 id", "goat", '"goat" is used 2 times in scenes and cards'),
        ("cards/west.json cards 0 default", "nap", "none of its options"),
        ("journey/overlays/balanced.json wear base", -1, "overlays/balanced.json: wear.base"),
        ("journey/deep.json travel mpd_minn", 1, "journey/deep.json: travel.mpd_minn"),
        ("journey/deep.json travel mpd_min", 30, '"mpd_min" is above "mpd_max"'),
        ("meters.json meters health bands", [], "two bands or more"),
        ("crew.json personas 0 start", {"health": 0}, "cannot start with 0 health"),
        ("route.json route regions 0 weather", {"Storm": 1}, "only extreme weather"),
        ("store.json store carts 0 goods 0 good", "allies", "unpriced"),
        ("pack.json format", "1", "It must be 1 or 2. Write the number without quotes."),
        ("route.json route places 0 at", [37, 8, -122, 4], "If it has decimal commas"),
        ("pack.json format", 3, "needs a newer Backseat"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_field(path, value, expected):
    with pytest.raises(PackError) as refusal:
        edited(put(path, value))
    assert expected in str(refusal.value)


def test_a_refusal_works_out_only_the_suggestions_that_it_shows(monkeypatch):
    searches = []
    monkeypatch.setattr("engine.errors.closest_name", lambda name, known: searches.append(name))
    notes = [{"id": f"note{n}", "label": "Note", "text": "Noted."} for n in range(3000)]
    options = [option("yes"), option("no")]
    card = {"title": "Card", "text": "Choose.", "options": options}
    cards = [card | {"id": f"c{n}", "when": {"note": f"nope{n}"}} for n in range(1000)]
    with pytest.raises(PackError, match="and more"):
        edited(put("many.json", {"notes": notes, "cards": cards}))
    assert 0 < len(searches) <= MAX_PROBLEMS + 1


def test_the_closest_of_thousands_of_names_is_suggested_whatever_its_case():
    names = [*(f"note{n}" for n in range(5000)), "Lantern"]
    notes = [{"id": name, "label": "Note", "text": "Noted."} for name in names]
    with pytest.raises(PackError, match='Did you mean "Lantern"'):
        edited(
            put("many.json", {"notes": notes}),
            put("cards/west.json cards 0 when", {"note": "LANTREN"}),
        )


@pytest.mark.parametrize(
    ("entries", "cause"), [(2000, r"it has [\d,]+ problems"), (100_000, "over 100,000 values")]
)
def test_a_flood_of_mistakes_is_refused_without_a_list(entries, cause):
    with pytest.raises(PackError, match=cause):
        edited(put("many.json", {"endgames": [{}] * entries}))
