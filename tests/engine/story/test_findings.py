"""These tests cover what a page says of a finding, before it is made and after."""

from tests.engine.story.telling import Telling, all_text, sample, story


def at_the_inn(changes=None):
    game = sample("inquiry", {"scenes inn options station when": None} | (changes or {}))
    return [Telling(game, seed) for seed in range(12)]


def test_the_option_promises_a_finding_without_giving_it_away():
    [line] = {run.page.question.options["station"].text for run in at_the_inn()}
    assert "a finding" in line


def test_the_note_that_was_found_is_told():
    for run in at_the_inn():
        page = run.choose("station")
        [note] = (run.state.game.notes[name] for name in run.state.case.proofs)
        assert note.label in story(page)
        assert note.text[0].text in story(page)


def test_a_search_that_finds_nothing_says_so():
    for run in at_the_inn({"scenes inn options station outcome finding": ["no_ticket"]}):
        text = run.choose("station").recap.text
        assert ("nothing is found" in text) == (run.state.solution.culprit.id != "vera")


def test_an_unlisted_note_is_neither_promised_nor_told():
    for run in at_the_inn({"notes alibi listed": False, "notes no_ticket listed": False}):
        assert "finding" not in all_text(run.page) + all_text(run.choose("station"))
