"""This module builds what a poster shows in place of a map: a case board or a cross-section."""

from collections.abc import Iterator

from engine.language.messages import _
from engine.pack.roads.graph import MapGraph
from engine.pack.schema.looks import UNDERGROUND
from engine.pack.schema.route import Place
from engine.rules.view import View
from engine.story.picture_specs import Board, CrossSection, Level, Suspect


def board(view: View) -> Board | None:
    """Return the suspects and what the crew found, or None if there is nothing to pin up."""
    solution, case = view.solution, view.case
    suspects = tuple(
        Suspect(
            each.label,
            is_culprit=solution is not None and each is solution.culprit,
            is_accused=each is case.accused,
            is_liar=solution is not None and each is solution.liar,
        )
        for each in case.suspects
    )
    mystery = view.game.content.mystery
    notes = [view.game.notes[name] for name in view.notes if not mystery or name != mystery.note]
    findings = [note.label for note in notes if note.listed and not note.has_effects]
    signs = [trait.sign for trait in mystery.traits if trait.id in case.clues] if mystery else []
    return Board(suspects, (*findings, *signs)) if suspects or findings else None


def cross_section(view: View) -> CrossSection | None:
    """Return how deep each descent went, or None unless the pack's map lies under the ground."""
    graph, content = view.game.graph, view.game.content
    if graph is None:
        return None
    looks = (content.look, *(each.look for each in graph.places.values()))
    if not any(look in UNDERGROUND for look in looks):
        return None
    depths = _depths(graph)
    visits = [graph.start, *(stop for _mile, stop in view.road.mileposts[: view.next_milepost])]
    descents: list[int] = []
    previous = 0
    for place in visits:
        depth = depths[place.id]
        if depth and not previous:
            descents.append(depth)
        elif depth:
            descents[-1] = max(descents[-1], depth)
        previous = depth
    seen: dict[int, Place] = {depths[place.id]: place for place in visits}
    levels = tuple(
        Level(seen[depth].name, seen[depth].look or content.look) if depth in seen else Level("")
        for depth in range(max(depths.values()) + 1)
    )
    return CrossSection(levels, tuple(descents), previous)


def board_sentences(spec: Board) -> Iterator[str]:
    yield _("A board shows how matters stood at the end.")
    for suspect in spec.suspects:
        if suspect.is_culprit:
            yield _("The true answer was {who}.", who=suspect.name)
        if suspect.is_accused:
            yield _("The crew named {who}.", who=suspect.name)
        if suspect.is_liar:
            yield _("{who} lied.", who=suspect.name)
    if spec.findings:
        findings = "; ".join(spec.findings)
        yield _("These findings are pinned to it: {findings}.", findings=findings)


def cross_section_sentences(spec: CrossSection) -> Iterator[str]:
    yield _("A cross-section shows how deep the party went.")
    for number, depth in enumerate(spec.descents, 1):
        yield _("Descent {number} reached {place}.", number=number, place=spec.levels[depth].name)
    if spec.ended_at:
        yield _("The run ended below, near {place}.", place=spec.levels[spec.ended_at].name)


def _depths(graph: MapGraph) -> dict[str, int]:
    """Return the fewest links that lead from the start to each place that can be reached."""
    depths, pending = {graph.start.id: 0}, [graph.start.id]
    while pending:
        origin = pending.pop(0)
        for way in graph.ways_out[origin]:
            if way.to.id not in depths:
                depths[way.to.id] = depths[origin] + 1
                pending.append(way.to.id)
    return depths
