"""Documents, and the variants of a text, which never change what an option does."""

from engine.rules.model.events import Found
from engine.rules.view import view
from tests.engine.rules.adventures.small_packs import (
    EVEN,
    hub,
    meter,
    named,
    of_kind,
    option,
    run_of,
    take,
)
from tests.games import choice

WHEN_LOW = {"band": {"health": "low"}}
BLEED = option("bleed", change={"health": -7})


def with_documents():
    will = ["I leave it all.", {"text": "The ink swims.", "when": WHEN_LOW}]
    documents = [
        {"id": "brief", "title": "Brief", "text": "Find the will."},
        {"id": "will", "title": "Will", "note": "will", "text": will},
    ]
    options = option("find", note="will"), option("burn", clear_note="will"), BLEED
    return run_of(hub(*options), documents=documents, notes=[named("will")], meters=[meter()])


def test_a_document_is_found_once_and_stays_readable_without_its_note():
    state = with_documents()
    assert view(state).plot.documents == {"brief": ("Find the will.",)}
    [found] = of_kind(take(state, "find", "burn", "find", "burn"), Found)
    assert found.document.id == "will"
    assert list(view(state).plot.documents) == ["brief", "will"]


def test_a_document_keeps_the_paragraphs_that_held_when_it_was_found():
    early, late = with_documents(), with_documents()
    take(early, "find", "bleed")
    take(late, "bleed", "find")
    assert view(early).plot.documents["will"] == ("I leave it all.",)
    assert view(late).plot.documents["will"] == ("I leave it all.", "The ink swims.")


def test_a_variant_replaces_the_plain_sentences_in_its_band_and_leaves_the_odds_alone():
    text = ["Clear.", "Plain.", {"text": "Blurred.", "when": WHEN_LOW}]
    dare = option("dare", text=text, check=EVEN, cost={"coins": 1}, failure={"text": text})
    state = run_of(hub(dare, BLEED, text=text), meters=[meter(), named("coins", start=2)])
    before = choice(state, "dare")
    assert state.prompt.text == take(state, "dare")[0].text == ("Clear.", "Plain.")
    take(state, "bleed")
    after = choice(state, "dare")
    assert state.prompt.text == take(state, "dare")[0].text == ("Blurred.",)
    assert (after.cost, after.attempt.chance) == (before.cost, before.attempt.chance)


def test_one_text_serves_whoever_is_singled_out():
    ask = option("ask", label="Ask {who}", text="{They} shakes {their} head.")
    people = [named("ada", job="cook", pronoun="she"), named("bo", job="guide", pronoun="he")]
    state = run_of(hub(ask, title="{who}", text="You see {them}.", who="guide"), characters=people)
    assert (state.prompt.title, state.prompt.text) == ("Bo", ("You see him.",))
    assert choice(state, "ask").label == "Ask Bo"
    assert take(state, "ask")[0].text == ("He shakes his head.",)
