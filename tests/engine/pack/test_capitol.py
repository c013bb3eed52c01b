"""The default pack keeps to its brief."""

import re
from collections import Counter

from engine.bundled import bundled_folder
from tests.games import CAPITOL

CONTENT = CAPITOL.content
SCENES = (*CONTENT.cards, *CONTENT.parts, *CONTENT.boss.rounds)


def test_it_has_its_cast():
    assert (len(CONTENT.personas), len(CONTENT.orders), len(CONTENT.route.crossings)) == (6, 6, 3)
    assert len(CONTENT.cards) >= 120
    assert len(CAPITOL.journeys) == 8


def test_every_prompt_is_told_in_25_words():
    once = (*CONTENT.route.towns, *CONTENT.route.crossings, CONTENT.opening, CONTENT.mystery)
    texts = [line.text for prompt in (*SCENES, *once) for line in prompt.text]
    assert [text for text in texts if len(text.split()) > 25] == []


def test_each_outcome_has_a_sentence_of_its_own():
    options = [option for scene in SCENES for option in scene.options]
    sentences = Counter(line.text for each in options for e in each.effects for line in e.text)
    assert sentences.most_common(1)[0][1] == 1


def test_the_engine_names_nothing_of_it():
    named = (*CONTENT.meters, *CONTENT.paces, *CONTENT.diets, *CONTENT.weather, *CONTENT.parts)
    names = "|".join(each.id for each in (*named, *CONTENT.endings))
    engine = bundled_folder("engine", "data").parent / "engine"
    sources = {path.name: path.read_text(encoding="utf-8") for path in engine.rglob("*.py")}
    assert "play.py" in sources
    assert [name for name, text in sources.items() if re.search(f"[\"']({names})[\"']", text)] == []


def test_ten_chains_carry_a_choice_to_a_card_that_says_what_it_implies():
    effects = [
        (c, e) for c in CONTENT.cards for o in c.options for e in (o.outcome, o.failure) if e
    ]
    links = {(card.id, effect.follow_up.card) for card, effect in effects if effect.follow_up}
    promised = {later for _, later in links}
    assert len({first for first, _ in links} - promised) >= 10
    assert all(card.thread and card.implies for card in CONTENT.cards if card.id in promised)
