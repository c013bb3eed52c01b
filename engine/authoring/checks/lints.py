"""Finds dice checks with a certain result, conditions that never hold, and overlong prompts."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from engine.authoring.checks.partial_validation import InvalidPartError
from engine.authoring.checks.reachability import Reachability
from engine.authoring.checks.satisfiability import facts_named
from engine.lab.audits import FAILING_VERDICTS, bonus_range, judge_check
from engine.pack.diagnostics.introspection import Address
from engine.pack.diagnostics.problems import DocumentProblem
from engine.pack.schema.base import Model, walk_models
from engine.pack.schema.characters import Knack
from engine.pack.schema.conditions import Condition
from engine.pack.schema.content import Content, Opening, OpenRoad
from engine.pack.schema.endings import Ending
from engine.pack.schema.mystery import Mystery
from engine.pack.schema.route import Crossing, Link, Refuge, Town
from engine.pack.schema.scenes import Check, Option, Scene
from engine.pack.schema.store import Outfitting
from engine.pack.schema.text import Lines
from engine.pack.source.consistency import Rule

MAX_WORDS = 25

_PROMPTS = Scene | Town | Crossing | Opening | Outfitting | Mystery | Refuge
_Judged = dict[tuple[object, ...], dict[str, list[str]]]
"""Judging a check reads the whole pack, so checks that are alike share their verdicts."""
_MISSING = {
    "note": 'No outcome that can be reached gives the note "{}". Add it to one.',
    "stock": 'No outcome that can be reached gives any "{}". Add it to the "change" of one.',
    "act": 'Nothing that can be reached begins the act "{}". Add it to an outcome or a place.',
    "place": 'The place "{}" cannot be reached.',
    "link": 'The link "{}" cannot be taken.',
}


def lint_rules(content: Content) -> Iterator[Rule]:
    """Yield a rule for each check and each prompt, so that an invalid one hides no other."""
    parts = dict(walk_models(content))
    judged: _Judged = {}
    for address, part in parts.items():
        if isinstance(part, Check):
            owner = parts.get(address[:-3])
            yield partial(_check_can_pass_and_fail, (*address, "target"), part, owner, judged)
        elif isinstance(part, _PROMPTS):
            yield partial(_text_is_short_enough, (*address, "text"), part.text)
        elif isinstance(part, OpenRoad):
            yield partial(_text_is_short_enough, (*address, "lines"), part.lines)


def conditions_can_hold(reach: Reachability) -> Iterator[DocumentProblem]:
    """Yield each condition that no run can meet, unless it is part of what cannot be reached."""
    content = reach.content
    unreachable = {
        (field, index)
        for field, kind in (("scenes", "scene"), ("cards", "scene"), ("endings", "ending"))
        for index, entry in enumerate(getattr(content, field))
        if not reach.has(kind, entry.id)
    }
    for address, part in walk_models(content):
        if address[:2] in unreachable:
            continue
        has_ended = not isinstance(part, Option | Scene | Link | Ending)
        for field in ("when", "dealt_when"):
            when = getattr(part, field, None)
            if isinstance(when, Condition) and not reach.solver.can_hold(when, has_ended):
                cause = f"This condition can never hold. {_why_not(reach, when, has_ended)}"
                yield DocumentProblem((*address, field), cause)


def _why_not(reach: Reachability, when: Condition, has_ended: bool) -> str:
    if not has_ended and reach.solver.can_hold(when):
        return '"won" and "endings" hold only once the run is over, as in the epilogue.'
    if reach.solver.supposing_every_fact().can_hold(when):
        for kind, name in facts_named(when):
            is_a_meter = kind == "stock" and any(m.id == name for m in reach.content.meters)
            if kind in _MISSING and not (reach.has(kind, name) or is_a_meter):
                return _MISSING[kind].format(name)
    return "It contradicts itself, or asks for more than the pack has. Loosen it."


def _check_can_pass_and_fail(
    address: Address, check: Check, owner: Model | None, judged: _Judged, content: Content
) -> Iterator[DocumentProblem]:
    """Yield a certain result. `owner` is the scene or the knack that the check is in, if any."""
    attempter = owner.who if isinstance(owner, Scene) else None
    knack = owner if isinstance(owner, Knack) else None
    key = (check.skill, check.target, check.sides, check.who, attempter, knack)
    if key not in judged:
        judged[key] = judge_check(content, check)
    for verdict, personas in judged[key].items():
        if verdict in FAILING_VERDICTS:
            for_whom = f" for {', '.join(personas)}" if personas else ""
            advice = _advice_on_target(content, check, too_hard=verdict == "impossible")
            yield DocumentProblem(address, f"This check is {verdict}{for_whom}, {advice}")


def _advice_on_target(content: Content, check: Check, too_hard: bool) -> str:
    """Give the total of the modifiers, and the nearest target at which a roll can go either way."""
    least, most = bonus_range(content, check)
    sides, is_over = check.sides or content.dice.sides, content.dice.mode == "over"
    lowest, highest = (most + 2, least + sides) if is_over else (1 - least, sides - 1 - most)
    modifier, total = ("penalty", least) if too_hard else ("bonus", most)
    cause = f"with every {modifier} at once ({total:+} in all)."
    if lowest > highest:
        span = f"from {least:+} to {most:+}"
        return f"{cause} No target suits a d{sides} with modifiers {span}. Make them smaller."
    if too_hard == is_over:
        return f"{cause} Lower its target to {highest} or less."
    return f"{cause} Raise its target to {lowest} or more."


def _text_is_short_enough(address: Address, lines: Lines, _: Content) -> Iterator[DocumentProblem]:
    for index, line in enumerate(lines):
        with suppress(InvalidPartError):
            if (words := len(line.text.split())) > MAX_WORDS:
                cause = f"At {words} words it is too long for a turn. Cut it to {MAX_WORDS}."
                yield DocumentProblem((*address, index, "text"), cause)
