"""Finds wrong names that the schemas cannot check. A pack loads with them, but they do nothing."""

import re
from collections.abc import Iterator

from engine.errors import closest_name, quote
from engine.pack.diagnostics.problems import DocumentProblem, UnknownNameError
from engine.pack.schema.base import walk_models
from engine.pack.schema.content import ROAD_OPTIONS, Content
from engine.pack.schema.influences import Persona
from engine.pack.schema.journey import Journey
from engine.pack.schema.mystery import Suspect
from engine.pack.schema.route import Cart
from engine.pack.schema.scenes import Option
from engine.rules.choices.crossing import BRIBE, CHANCE, PERMIT, ROUND


def plans_name_options(content: Content) -> Iterator[DocumentProblem]:
    offered = (
        p.id for _, p in walk_models(content) if isinstance(p, Option | Cart | Suspect | Persona)
    )
    known = dict.fromkeys([*ROAD_OPTIONS, CHANCE, BRIBE, PERMIT, ROUND, *offered])
    for index, plan in enumerate(content.balance.plans if content.balance else ()):
        for field, names in (("prefer", plan.prefer), ("avoid", plan.avoid)):
            for at, name in enumerate(names):
                if name not in known:
                    cause = UnknownNameError("option", name, known).message_with_suggestion()
                    yield DocumentProblem(("balance", "plans", index, field, at), cause)


def headings_have_no_placeholders(content: Content) -> Iterator[DocumentProblem]:
    for address, part in walk_models(content):
        for field in ("label", "title"):
            heading = getattr(part, field, None)
            if isinstance(heading, str) and (found := re.search(r"\{[^{}]*\}", heading)):
                cause = (
                    f"A {field} takes no placeholder, so {quote(found[0])} would be shown as it is."
                )
                yield DocumentProblem((*address, field), f"{cause} Remove it.")


def permits_name_crossings(content: Content, journey: Journey) -> Iterator[DocumentProblem]:
    """Yield each kind of crossing under `eligible` that looks misspelt.

    A journey may be shared between packs, so a kind that resembles none of this pack's is allowed.
    """
    kinds = dict.fromkeys(crossing.kind for crossing in content.route.crossings)
    for index, kind in enumerate(journey.crossing.permit.eligible):
        if kind not in kinds and (intended := closest_name(kind, kinds)):
            cause = f'No crossing is of the kind "{kind}". Did you mean "{intended}"?'
            yield DocumentProblem(("crossing", "permit", "eligible", index), cause)
