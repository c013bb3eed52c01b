"""Finds text in a pack that is too long for a turn: so long that it is clipped, or wordy."""

from collections.abc import Callable, Iterator

from bot.chat.messages.story_box import RECAP_LIMIT
from bot.chat.messages.turn import QUESTION_LIMIT, question_lines
from bot.chat.ui.text import escape, utf16_length
from engine.authoring.worst_case_prompts import worst_case_prompts
from engine.errors import PackError, quote
from engine.pack.diagnostics.problems import DocumentProblem, Problem
from engine.pack.game import Game
from engine.pack.source.folders import FolderContents
from engine.pack.source.parsing import parse_pack
from engine.pack.source.validation import UnvalidatedPack
from engine.story.word_budget import QUESTION_BUDGET, words_of_question


def clipped_text(reading: FolderContents) -> Iterator[Problem]:
    """Return a problem for each text that is too long, or none if the pack cannot be parsed."""
    return _traced(reading, _length_faults)


def wordy_prompts(reading: FolderContents) -> Iterator[Problem]:
    """Return advice on each prompt that fits a message, but has more words than the budget."""
    return _traced(reading, _budget_faults)


def _traced(
    reading: FolderContents, find: Callable[[Game], Iterator[DocumentProblem]]
) -> Iterator[Problem]:
    try:
        pack = parse_pack(reading.documents)
    except PackError:
        return iter(())
    return map(UnvalidatedPack(reading.documents).merged.trace, find(Game(pack)))


def _budget_faults(game: Game) -> Iterator[DocumentProblem]:
    for address, question, _ in worst_case_prompts(game):
        if (words := words_of_question(question)) > QUESTION_BUDGET:
            yield DocumentProblem(
                address,
                f"With its options' lines it has {words} words, and a turn reads best with at most "
                f"{QUESTION_BUDGET}. Shorten the text, or give it fewer options or effects.",
            )


def _length_faults(game: Game) -> Iterator[DocumentProblem]:
    for address, question, results in worst_case_prompts(game):
        length = sum(utf16_length(line) + 1 for line in question_lines(question))
        if length > QUESTION_LIMIT:
            yield DocumentProblem(
                address, _too_long_message("With its options' lines it", length, QUESTION_LIMIT)
            )
        for result in results:
            if (length := utf16_length(escape(result))) > RECAP_LIMIT:
                yield DocumentProblem(
                    address, _too_long_message(f"The result {quote(result)}", length, RECAP_LIMIT)
                )


def _too_long_message(what: str, length: int, limit: int) -> str:
    return (
        f"{what} is too long for a turn: {length:,} characters, clipped at {limit:,}. "
        "Shorten the text and labels, or give it fewer effects."
    )
