"""This module counts a turn's words, so that a busy turn can leave out its description."""

from engine.story.page import Line, Page, Question

TURN_BUDGET = 115
"""Description is added to a turn only while the turn stays within this many words."""
QUESTION_BUDGET = 90
"""A question with more words than this leaves too few for the rest of its turn."""
_WORDS_ABOUT_VOTING = 14


def count_words(*texts: str | Line | None) -> int:
    """Count the words and numbers, without the marks between them."""
    words = (word for text in texts if text for word in str(text).split())
    return sum(any(map(str.isalnum, word)) for word in words)


def words_of_question(question: Question) -> int:
    """Count a question's words. Knacks are left out, because most are never offered."""
    entries = (each for each in question.options.entries if each.text and not each.knack_of)
    lines = (f"{each.label} {each.text}" for each in entries)
    return count_words(question.title, question.text, question.locked, *lines)


def room_for_story(page: Page) -> int:
    """Return how many of the budget's words the rest of a turn leaves for its story."""
    assert page.question
    recap = page.recap
    told = (recap.title, recap.choice, recap.whole_roll, recap.text) if recap else ()
    status = (page.question.at_stake,) if page.strip else (page.meters, *page.standing_notes)
    used = count_words(*told, page.headline or page.position, *page.warnings, *status)
    return TURN_BUDGET - _WORDS_ABOUT_VOTING - used - words_of_question(page.question)
