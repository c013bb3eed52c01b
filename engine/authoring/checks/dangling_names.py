"""Finds wrong names that the schemas cannot check. A pack loads with them, but they do nothing."""

from collections.abc import Iterator

from engine.authoring.checks.people import PLACEHOLDER, heading_takes_names
from engine.errors import closest_name, quote
from engine.pack.diagnostics.problems import DocumentProblem, UnknownNameError
from engine.pack.schema.base import walk_models
from engine.pack.schema.characters import Character
from engine.pack.schema.conditions import Condition
from engine.pack.schema.content import ROAD_OPTIONS, Content
from engine.pack.schema.endings import GAVE_UP
from engine.pack.schema.influences import Persona
from engine.pack.schema.journey import Journey
from engine.pack.schema.mystery import Suspect
from engine.pack.schema.route import Link, Place
from engine.pack.schema.scenes import Effect, Option
from engine.pack.schema.store import Cart
from engine.pack.schema.text import PRONOUNS, VERB_FORMS, WHO
from engine.rules.choices.crossing import BRIBE, CHANCE, PERMIT, ROUND
from engine.rules.model.party import ACCUSED, FELL


def plans_name_options(content: Content) -> Iterator[DocumentProblem]:
    if not (content.balance and content.balance.plans):
        return
    chosen = Option | Cart | Suspect | Persona | Character | Place | Link
    offered = (part.id for _, part in walk_models(content) if isinstance(part, chosen) and part.id)
    known = dict.fromkeys([*ROAD_OPTIONS, CHANCE, BRIBE, PERMIT, ROUND, GAVE_UP.id, *offered])
    for index, plan in enumerate(content.balance.plans):
        for field, names in (("prefer", plan.prefer), ("avoid", plan.avoid)):
            for at, name in enumerate(names):
                if name not in known:
                    cause = UnknownNameError("option", name, known).message_with_suggestion()
                    yield DocumentProblem(("balance", "plans", index, field, at), cause)


def headings_have_no_placeholders(content: Content) -> Iterator[DocumentProblem]:
    for address, part in walk_models(content):
        for field in ("label", "title", "name", "hazard"):
            heading = getattr(part, field, None)
            used = PLACEHOLDER.findall(heading) if isinstance(heading, str) else []
            allowed = (WHO, *PRONOUNS) if used and heading_takes_names(part, field) else ()
            if allowed:
                used = [each for each in used if not VERB_FORMS.fullmatch(each)]
            if wrong := next((each for each in used if each not in allowed), None):
                takes = f"only {', '.join(allowed)}" if allowed else "no placeholder"
                cause = f"This {field} takes {takes}. Remove {quote(wrong)}."
                yield DocumentProblem((*address, field), cause)


def conditions_name_fates(content: Content) -> Iterator[DocumentProblem]:
    parts = list(walk_models(content))
    given = (part.fate for _, part in parts if isinstance(part, Effect))
    known = dict.fromkeys([ACCUSED, FELL, *given])
    for address, part in parts:
        if isinstance(part, Condition) and part.fate and part.fate not in known:
            cause = UnknownNameError("fate", part.fate, known).message_with_suggestion()
            yield DocumentProblem((*address, "fate"), cause)


def permits_name_crossings(content: Content, journey: Journey) -> Iterator[DocumentProblem]:
    """Yield each kind of crossing under `eligible` that looks misspelt.

    A journey may be shared between packs, so a kind that resembles none of this pack's is allowed.
    """
    if not (content.route and journey.crossing):
        return
    kinds = dict.fromkeys(crossing.kind for crossing in content.route.crossings)
    for index, kind in enumerate(journey.crossing.permit.eligible):
        if kind not in kinds and (intended := closest_name(kind, kinds)):
            cause = f'No crossing is of the kind "{kind}". Did you mean "{intended}"?'
            yield DocumentProblem(("crossing", "permit", "eligible", index), cause)
