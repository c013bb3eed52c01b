"""Finds text in a pack that is too long for a turn: so long that it is clipped, or wordy."""

from collections.abc import Callable, Iterable, Iterator

from bot.chat.messages.story_box import RECAP_LIMIT
from bot.chat.messages.turn import QUESTION_LIMIT, question_lines
from bot.chat.ui.text import escape, utf16_length
from engine.authoring.worst_case_prompts import WorstCasePrompt, worst_case_prompts
from engine.errors import PackError, quote
from engine.language.locales import Locale, using
from engine.pack.diagnostics.problems import DocumentProblem, Problem
from engine.pack.game import Game
from engine.pack.source.folders import FolderContents
from engine.pack.source.parsing import Pack, parse_pack
from engine.pack.source.validation import UnvalidatedPack
from engine.pack.translation.catalogues import GROWTH
from engine.story.word_budget import QUESTION_BUDGET, words_of_question


def clipped_text(reading: FolderContents) -> Iterator[Problem]:
    """Return a problem for each text that is too long, or none if the pack cannot be parsed."""
    return _traced(reading, _length_faults)


def wordy_prompts(reading: FolderContents) -> Iterator[Problem]:
    """Return advice on each prompt that fits a message, but has more words than the budget."""
    return _traced(reading, _budget_faults)


def long_translated_prompts(pack: Pack, language: str) -> list[str]:
    """Return advice on each prompt that is clipped, or is wordy even for a translation."""
    game, budget = Game(pack, None, Locale.of(language)), int(QUESTION_BUDGET * GROWTH)
    with using(game.locale):
        prompts = list(worst_case_prompts(game))
        faults = [*_budget_faults(prompts, budget), *_length_faults(prompts)]
    return [str(problem) for problem in map(UnvalidatedPack(pack.files()).merged.trace, faults)]


def _traced(
    reading: FolderContents, find: Callable[[Iterable[WorstCasePrompt]], Iterator[DocumentProblem]]
) -> Iterator[Problem]:
    try:
        pack = parse_pack(reading.documents)
    except PackError:
        return iter(())
    return map(
        UnvalidatedPack(reading.documents).merged.trace, find(worst_case_prompts(Game(pack)))
    )


def _budget_faults(
    prompts: Iterable[WorstCasePrompt], budget: int = QUESTION_BUDGET
) -> Iterator[DocumentProblem]:
    for address, question, _ in prompts:
        if (words := words_of_question(question)) > budget:
            yield DocumentProblem(
                address,
                f"With its options' lines it has {words} words, and a turn reads best with at most "
                f"{budget}. Shorten the text, or give it fewer options or effects.",
            )


def _length_faults(prompts: Iterable[WorstCasePrompt]) -> Iterator[DocumentProblem]:
    for address, question, results in prompts:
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
