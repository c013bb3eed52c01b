"""Finds dice checks with a certain result, cards that cannot be drawn, and overlong prompts."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from engine.authoring.partial_validation import InvalidPartError
from engine.lab.audits import FAILING_VERDICTS, judge_check, unreachable_cards
from engine.pack.diagnostics.introspection import Address
from engine.pack.diagnostics.problems import DocumentProblem
from engine.pack.schema.base import walk_models
from engine.pack.schema.content import Content, Opening, OpenRoad
from engine.pack.schema.mystery import Mystery
from engine.pack.schema.route import Crossing, Outfitting, Refuge, Town
from engine.pack.schema.scenes import Check, Scene
from engine.pack.source.consistency import Rule

MAX_WORDS = 25

_PROMPTS = Scene | Town | Crossing | Opening | Outfitting | Mystery | Refuge


def lint_rules(content: Content) -> Iterator[Rule]:
    """Yield a rule for each check and each prompt, so that an invalid one hides no other."""
    for address, part in walk_models(content):
        if isinstance(part, Check):
            yield partial(_check_can_pass_and_fail, (*address, "target"), part)
        elif isinstance(part, _PROMPTS):
            yield partial(_text_is_short_enough, (*address, "text"), part.text)
        elif isinstance(part, OpenRoad):
            yield partial(_text_is_short_enough, (*address, "lines"), part.lines)


def cards_are_reachable(content: Content) -> Iterator[DocumentProblem]:
    unreachable = set(unreachable_cards(content))
    for index, card in enumerate(content.cards):
        if card.id in unreachable:
            advice = (
                'Loosen its "when": no weather, stock or note that a crew can have meets it.'
                if card.weight
                else 'Give it a "weight", or make it the "follow_up" of a card that can be.'
            )
            yield DocumentProblem(
                ("cards", index), f'The card "{card.id}" cannot be reached. {advice}'
            )


def _check_can_pass_and_fail(
    address: Address, check: Check, content: Content
) -> Iterator[DocumentProblem]:
    for verdict, personas in judge_check(content, check).items():
        if verdict in FAILING_VERDICTS:
            too_hard = verdict == "impossible"
            modifier = "penalty" if too_hard else "bonus"
            direction = "Lower" if too_hard == (content.dice.mode == "over") else "Raise"
            cause = (
                f"This check is {verdict} for {', '.join(personas)}, with every {modifier} at once."
            )
            yield DocumentProblem(address, f"{cause} {direction} its target.")


def _text_is_short_enough(
    address: Address, text: str | tuple[str, ...], _: Content
) -> Iterator[DocumentProblem]:
    sentences = text if isinstance(text, tuple) else (text,)
    for index, sentence in enumerate(sentences):
        with suppress(InvalidPartError):
            if (words := len(sentence.split())) > MAX_WORDS:
                cause = f"At {words} words it is too long for a turn. Cut it to {MAX_WORDS}."
                yield DocumentProblem((*address, index) if len(sentences) > 1 else address, cause)
