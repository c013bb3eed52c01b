"""Every game is narrated without a word of English, given a translation of everything."""

import dataclasses

import pytest

from engine.language import installed
from engine.language.locales import Locale
from engine.pack.game import Game
from engine.pack.translation.translation import translation_of
from engine.rules.play import start
from engine.rules.view import view
from engine.story.narrator import Narrator
from tests.adventures import CONVOY, DELVE, INQUIRY
from tests.games import CAPITOL, WHITEOUT, wild_turns
from tests.languages.pseudo import LANGUAGE, english_in, pseudo, with_pseudo_text

IDS = "id default sets knack_of ambitions condition kind traveller sky light land way"
"""These fields of a page hold ids, which are never shown."""
SEEDS = 6


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            if field.name not in IDS.split():
                yield from texts_in(getattr(value, field.name))
    elif isinstance(value, tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)


def english_in_runs(pack, seeds):
    texts, memory = set(), None
    for seed in range(seeds):
        game = Game(pack, None, Locale(LANGUAGE, "metric" if seed % 2 else "imperial"))
        state, narrator = start(game, seed), Narrator(game, seed, memory)
        pages = [narrator.tell(view(state), [])]
        pages += [narrator.tell(view(state), events) for *_, events in wild_turns(state, seed)]
        memory = pages[-1].summary.memory
        texts.update(texts_in(tuple(pages)))
    assert len(texts) > 20
    return {text for text in texts if english_in(text)}


def test_english_is_noticed():
    assert english_in(pseudo("Begin one with /trail start, {name}.") + " Oops") == ["name", "Oops"]


@pytest.mark.usefixtures("pseudo_interface")
def test_no_english_is_in_a_bundled_games_pages(pseudo_packs):
    assert not installed.interface_catalogue(LANGUAGE).problems
    for pack in pseudo_packs.values():
        assert not translation_of(pack, LANGUAGE).catalogue.problems
        assert not english_in_runs(pack, SEEDS)


@pytest.mark.usefixtures("pseudo_interface")
@pytest.mark.parametrize(
    "pack", [CAPITOL, WHITEOUT, CONVOY, DELVE, INQUIRY], ids=lambda p: p.content.name
)
def test_no_english_is_in_the_pages_of_older_or_smaller_packs(pack, tmp_path):
    assert not english_in_runs(with_pseudo_text(pack, tmp_path), 2)
