"""These tests cover the narrator's choice of sentences, its memory and its picture specs."""

import re
from collections import Counter

import pytest

from engine.pack.game import Game
from engine.rules.play import advance, play_turns, start
from engine.rules.view import view
from engine.story.memory import Memory, PastRun
from engine.story.narrator import Narrator
from engine.story.sections.picture_builder import route_map
from tests.games import CAPITOL, WHITEOUT, choose, on_the_road, one_card, option, played, put

LOST_RUN = PastRun("Intern", "Written Off", won=False, day=9, place="Truckee", progress=0.01)


def pages_of(pack, seed, memory=None):
    intents, state = played(seed, pack).intents, start(Game(pack), seed)
    narrator = Narrator(state.game, seed, memory)
    pages = [narrator.tell(view(state), [])]
    pages += [narrator.tell(view(state), events) for events in play_turns(state, intents)]
    return state, pages


def prose(page):
    texts = [line.text for line in page.story]
    return [
        *texts,
        page.recap.text if page.recap else "",
    ]


def sentences_of(pack):
    """Return a pattern for each of the pack's longer sentences."""
    found = set(re.findall(r'"([A-Z{][^"]{20,}[.!?])"', str(pack.files()).replace("'", '"')))
    return [re.compile(re.escape(text).replace(r"\{place\}", ".{1,32}")) for text in found]


@pytest.mark.parametrize("pack", [CAPITOL, WHITEOUT], ids=lambda pack: pack.content.name)
def test_no_sentence_but_a_question_is_said_twice_in_a_run(pack):
    patterns = sentences_of(pack)
    for seed in range(6):
        pages = pages_of(pack, seed)[1]
        said = "\n".join(text for page in pages for text in prose(page))
        counts = Counter({each.pattern: len(each.findall(said)) for each in patterns})
        assert counts.total() > 10
        assert counts.most_common(1)[0][1] == 1, counts.most_common(1)


def test_with_its_sentences_used_up_it_gives_the_facts():
    state = on_the_road(put("road.json open_road drive_lines", "Onward."))
    narrator = Narrator(state.game, 1)
    narrator.tell(view(state), advance(state))
    recaps = [narrator.tell(view(state), choose(state, "drive")).recap.text for _ in range(2)]
    assert recaps == ["Onward.", "“Drive on”"]


def test_a_card_that_is_shown_twice_keeps_its_question():
    again = put("pack.json encounters", {"chance": 1})
    state = on_the_road(one_card(option("wait"), option("go")), again)
    narrator = Narrator(state.game, 1)
    events = advance(state)
    first = narrator.tell(view(state), events)
    events = choose(state, "wait")
    second = narrator.tell(view(state), events)
    assert (first.question.text, second.question.text) == ("Choose.", "Choose.")


def test_clarity_falls_with_sanity_and_the_numbers_stay_exact():
    pages = {}
    for sanity in (70, 30, 10):
        state = on_the_road(put("meters.json meters sanity start", sanity))
        events = advance(state)
        pages[state.bands["sanity"]] = Narrator(state.game, 1).tell(view(state), events)
    assert len({page.story[0].text for page in pages.values()}) == 3
    assert len({(page.story[0].lead, page.position) for page in pages.values()}) == 1
    for band, page in list(pages.items())[1:]:
        place = state.road.place_at(state.miles).name
        assert page.story[0].text in [line.text.replace("{place}", place) for line in band.lines]


@pytest.mark.parametrize("pack", [CAPITOL, WHITEOUT], ids=lambda pack: pack.content.name)
def test_a_narrator_restored_by_replay_tells_the_same_page(pack):
    whole, pages = pages_of(pack, 5, Memory(1, LOST_RUN, LOST_RUN))
    state, narrator = start(whole.game, 5), Narrator(whole.game, 5, Memory(1, LOST_RUN, LOST_RUN))
    for page, events in zip(pages[1:], play_turns(state, whole.intents), strict=True):
        assert narrator.copy().tell(view(state), events) == page
        narrator.retell(view(state), events)


def test_the_last_wreck_is_recalled_and_passed_and_changes_nothing():
    plain, _ = pages_of(CAPITOL, 2)
    state, pages = pages_of(CAPITOL, 2, Memory(2, LOST_RUN, LOST_RUN))
    [recalled] = [line for line in pages[0].story if line.lead == "Attempt 3"]
    assert "Intern" in recalled.text
    assert "Truckee" in recalled.text
    assert sum("the Intern" in text for page in pages[2:] for text in prose(page)) == 1
    assert state.digest() == plain.digest()
    handed_on = pages[-1].summary.memory
    assert (handed_on.runs, handed_on.last.driver) == (3, state.persona.label)


def test_the_situation_is_told_at_the_start_and_the_culprit_by_the_end():
    for seed in range(8):
        state, pages = pages_of(CAPITOL, seed)
        assert state.situation.text[0].text in pages[0].story[-1].text
        texts = [pages[-1].summary.text, *(text for page in pages for text in prose(page))]
        assert sum(state.solution.culprit.unmasked[0].text in text for text in texts) == 1


def test_an_open_thread_is_named_on_the_turn_and_explained_on_the_sheet():
    state = on_the_road()
    card = state.game.cards["goat_audit"]
    seen = view(state)
    seen.threads.append((card, 0))
    page = Narrator(state.game, 1).tell(seen, [])
    assert "Following up: the government goat from San Francisco" in page.standing_notes
    assert any(card.implies[0].text in line.text for line in page.sheet)


def test_the_pictures_show_the_die_that_was_rolled_and_the_real_route():
    state, pages = pages_of(CAPITOL, 3)
    rolled = [page for page in pages if page.recap and (page.recap.roll or " ")[0] == "d"]
    assert rolled
    for page in rolled:
        assert page.recap.roll.startswith(f"d{page.strip.die.sides}: {page.strip.die.face}")
    first, *_, last = route_map(state.game, 0).waypoints
    assert (first.longitude, last.longitude, last.kind) == (-122.42, -77.01, "goal")
    assert {trace.points[0][0] for trace in pages[-1].summary.poster.traces} == {0}
