"""The default pack keeps to its brief."""

import re
from collections import Counter

from engine.bundled import bundled_folder
from engine.pack.game import Game
from engine.pack.schema.endings import GAVE_UP
from engine.players.policies import policy_named
from engine.rules.play import apply, start
from engine.rules.view import view
from tests.engine.story.telling import Telling, story
from tests.games import LATEST_CAPITOL, wild_turns

CONTENT = LATEST_CAPITOL.content
GAME = Game(LATEST_CAPITOL)
SCENES = (*CONTENT.cards, *CONTENT.parts, *CONTENT.boss.rounds)


def test_it_has_its_cast():
    assert (len(CONTENT.personas), len(LATEST_CAPITOL.journeys)) == (6, 8)
    assert len([each for each in CONTENT.characters if each.weight]) >= 12
    assert len(CONTENT.cards) >= 120
    assert len(CONTENT.ambitions) >= 20


def test_every_character_has_a_knack_and_a_story_with_a_vote_in_it():
    for character in CONTENT.characters:
        assert character.knack
        first = GAME.cards[character.story.card]
        later = {e.follow_up.card for o in first.options for e in o.effects if e.follow_up}
        beats = [first, *(GAME.cards[name] for name in later)]
        assert any(not beat.is_only_told for beat in beats), character.id


def test_a_run_that_arrives_has_had_a_fork_and_a_crossing_in_each_act():
    arrived = 0
    for seed in range(60):
        state, met = start(GAME, seed), Counter()
        for prompt, _, _ in wild_turns(state, seed):
            met[prompt.kind] += 1
        if state.arrived:
            arrived += 1
            assert (met["fork"], met["crossing"]) == (3, 3)
    assert arrived


def test_the_roll_call_agrees_with_the_ending_and_every_character_gets_an_epilogue():
    results = set()
    for seed in range(24):
        run = Telling(GAME, seed)
        decide = policy_named("plays-well", seed)
        while run.page.question:
            *settings, choice = decide(view(run.state))
            for intent in settings:
                apply(run.state, intent)
            run.choose(choice.value)
        summary, told = run.page.summary, story(run.page)
        for character in run.state.party.members:
            assert any(character.label in line for line in summary.epilogue)
        if "calls the roll" in told:
            results.add(summary.won)
            assert summary.won != bool(re.search(r"“No\b|No vote|should be sixty", told))
    assert results == {True, False}


def test_every_prompt_is_told_in_25_words():
    once = (*CONTENT.route.towns, *CONTENT.route.crossings, CONTENT.opening, CONTENT.mystery)
    texts = [line.text for prompt in (*SCENES, *once) for line in prompt.text]
    assert [text for text in texts if len(text.split()) > 25] == []


def test_no_two_cards_share_the_sentence_of_an_outcome():
    sentences = Counter(
        text
        for card in CONTENT.cards
        for text in {line.text for each in card.options for e in each.effects for line in e.text}
    )
    assert sentences.most_common(1)[0][1] == 1


def test_the_engine_names_nothing_of_it():
    named = (*CONTENT.meters, *CONTENT.paces, *CONTENT.diets, *CONTENT.weather, *CONTENT.parts)
    endings = (each for each in CONTENT.endings if each.id != GAVE_UP.id)
    names = "|".join(each.id for each in (*named, *endings))
    engine = bundled_folder("engine", "data").parent / "engine"
    sources = {path.name: path.read_text(encoding="utf-8") for path in engine.rglob("*.py")}
    assert "play.py" in sources
    assert [name for name, text in sources.items() if re.search(f"[\"']({names})[\"']", text)] == []
