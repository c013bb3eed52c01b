"""Works out which parts of a pack some run can reach, and reports those that none can.

The search errs towards "reachable": it knows which notes, places and items a run can come by, but
not which of them can be had together.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.authoring.checks.partial_validation import InvalidPartError
from engine.authoring.checks.satisfiability import ACCUSED, CLUE, Fact, Solver, facts_named
from engine.authoring.scene_flow import (
    ONWARD,
    SceneFlow,
    is_drawn,
    mystery_effects,
    opening_scene,
    reachable_from,
)
from engine.pack.diagnostics.problems import DocumentProblem
from engine.pack.roads.graph import directions
from engine.pack.schema.base import ACCUSATION, Model, walk_models
from engine.pack.schema.conditions import Condition
from engine.pack.schema.content import Content
from engine.pack.schema.endings import BUILT_IN_ENDINGS
from engine.pack.schema.influences import Modifiers, Persona, Situation
from engine.pack.schema.route import Crossing, Place, Route
from engine.pack.schema.scenes import Card, Effect, Option
from engine.pack.schema.store import Purchase
from engine.pack.source.map_rules import addressed_places

MAX_RETESTS = 8
"""A condition that has failed this many times, as its facts came about one by one, is let pass.

That keeps the search linear in the size of the pack.
"""

Node = Fact | Model
_START, _FINISH = ("run", "start"), ("run", "finish")
_NO_DAYS = 'No day ever passes. Give some outcome a "delay".'
_BEHIND_OTHERS = "Whatever leads to it is itself out of reach, or never open. Fix that first."


class _Edge(NamedTuple):
    to: Node
    when: Condition | None = None


class Reachability:
    """The scenes, options, places, endings and notes that some run of a pack can reach."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self.reached: set[Node] = set()
        self.solver = Solver(content, self.reached)
        self._edges = defaultdict[Node, list[_Edge]](list)
        self._parts = [part for _, part in walk_models(content)]
        flow = SceneFlow(content)
        leading_on = flow.leading_to(ONWARD)
        self.holding_scenes = {name for name in flow.effects if flow.visit(name) not in leading_on}
        """After one of these scenes, a run never goes on to travel or to wait."""
        self.days_pass = self._days_pass()
        self._cards = {card.id: card for card in content.cards}
        self._add_start()
        self._add_scenes()
        self._add_stock()
        if content.route:
            self._add_route(content.route)
        self._search()
        self._led_to = {edge.to for edges in self._edges.values() for edge in edges}

    def has(self, kind: str, name: str) -> bool:
        """Return whether a run can reach the "scene", "place", "ending" or "note" with this id."""
        return (kind, name) in self.reached

    def is_led_to(self, kind: str, name: str) -> bool:
        """Return whether any part of the pack leads to this, even a part that no run reaches."""
        return (kind, name) in self._led_to

    def has_place(self, place: Place) -> bool:
        return place in self.reached

    def _days_pass(self) -> bool:
        content = self.content
        effects = [part for part in self._parts if isinstance(part, Effect)]
        if content.route or any(effect.delay for effect in effects):
            return True
        awaited = content.calendar or any(effect.follow_up for effect in effects)
        return bool(awaited) and opening_scene(content) not in self.holding_scenes

    def _link(self, origin: Node, kind: str, *names: str | None) -> None:
        self._edges[origin] += [_Edge((kind, name)) for name in names if name]

    def _add_start(self) -> None:
        content, calendar, mystery = self.content, self.content.calendar, self.content.mystery
        self._link(_START, "scene", opening_scene(content))
        self._link(_START, "act", *(act.id for act in content.acts[:1]))
        self._link(_START, "note", *(note.id for note in content.notes if note.sign))
        for meter in content.meters:
            self._link(_START, "ending", meter.ending, meter.goal)
        for part in self._parts:
            if isinstance(part, Modifiers):
                self._link(_START, "ending", *part.endings.values())
        if mystery:
            self._link(_START, "note", mystery.note)
            self._link(_START, "scene", ACCUSATION if mystery.mile else None)
        if calendar and self.days_pass:
            self._link(_START, "scene", calendar.scene)
            self._link(_START, "ending", calendar.ending)
            self._link(_START, "scene", calendar.too_late.card if calendar.too_late else None)
            if calendar.scene == ACCUSATION:
                # If the case is closed by then, the run ends as it does with `finish`.
                self._link(_START, *_FINISH)
        if boss := content.boss:
            self._link(_START, "ending", boss.win, boss.loss, *boss.endings.values())
        self._edges[_FINISH] += [_Edge(("ending", e.id), e.when) for e in content.endings if e.when]
        self._link(_FINISH, "ending", *(ending.id for ending in content.endings[-1:]))

    def _add_scenes(self) -> None:
        content = self.content
        owners = {o: ("scene", s.id) for s in (*content.scenes, *content.cards) for o in s.options}
        for part in self._parts:
            if isinstance(part, Option):
                self._edges[owners.get(part, _START)].append(_Edge(part, part.when))
                for effect in part.effects:
                    self._add_effect(part, effect)
            elif isinstance(part, Card) and self.days_pass and is_drawn(content, part):
                self._edges[_START].append(_Edge(("scene", part.id), part.when))
        for character in content.characters:
            if character.story and self.days_pass:
                self._edges[_START].append(self._to_card(character.story.card))
        for effect in mystery_effects(content):
            self._link(("scene", ACCUSATION), *ACCUSED)
            self._add_effect(("scene", ACCUSATION), effect)

    def _add_effect(self, origin: Node, effect: Effect) -> None:
        self._link(origin, "ending", effect.ending)
        self._link(origin, "note", effect.note, *effect.finding)
        self._link(origin, "act", effect.act)
        self._link(origin, "stock", *(name for name, by in effect.change.items() if by > 0))
        self._link(origin, "stock", effect.transfer.to if effect.transfer else None)
        if effect.clue:
            self._link(origin, *CLUE)
        if effect.finish:
            self._link(origin, *_FINISH)
        elif not effect.ending:
            self._link(origin, "scene", effect.goto)
            if effect.follow_up and self.days_pass:
                self._edges[origin].append(self._to_card(effect.follow_up.card))

    def _to_card(self, name: str) -> _Edge:
        return _Edge(("scene", name), self._cards[name].when if name in self._cards else None)

    def _add_stock(self) -> None:
        for part in self._parts:
            if isinstance(part, Persona):
                self._link(_START, "stock", *part.start)
            elif isinstance(part, Situation):
                self._link(_START, "stock", *part.change)
            elif isinstance(part, Purchase):
                self._link(_START, "stock", part.good)

    def _add_route(self, route: Route) -> None:
        places = {place.id: place for place in route.all_places}
        self._edges[_START] += map(_Edge, route.places[:1] if route.links else route.in_order)
        for place in route.all_places:
            self._link(place, "place", place.id)
            self._link(place, "scene", place.scene)
            self._link(place, "act", place.act)
            self._edges[place] += [self._to_card(name) for name in place.cards]
            self._link(place, "ending", place.ending if isinstance(place, Crossing) else None)
        for link, start, end in directions(route):
            origin = places.get(start)
            if (
                origin
                and end in places
                and not (origin.goal or origin.scene in self.holding_scenes)
            ):
                self._edges[origin] += [_Edge(link, link.when), _Edge(places[end], link.when)]
                self._link(link, "link", link.id)

    def _search(self) -> None:
        """Follow every edge whose condition can hold, and retest the others as facts come about."""
        blocked = defaultdict[Node, list[_Edge]](list)
        failures = Counter[_Edge]()
        due = [_Edge(_START)]
        while due:
            opened = []
            for edge in dict.fromkeys(due):
                if edge.to in self.reached:
                    continue
                if failures[edge] >= MAX_RETESTS or self.solver.can_hold(edge.when, False):
                    opened.append(edge.to)
                    continue
                failures[edge] += 1
                if failures[edge] == 1 and edge.when:
                    with suppress(InvalidPartError):
                        for fact in set(facts_named(edge.when)):
                            blocked[fact].append(edge)
            new = reachable_from(opened, self._unconditional_successors)
            self.reached.update(new)
            due = [
                e for node in new for e in (*self._edges[node], *blocked.pop(node, ())) if e.when
            ]

    def _unconditional_successors(self, node: Node) -> Iterator[Node]:
        return (to for to, when in self._edges[node] if not when and to not in self.reached)


def unreachable_cards(content: Content) -> list[str]:
    """Return the ids of the cards that no run can meet."""
    reach = Reachability(content)
    return [card.id for card in content.cards if not reach.has("scene", card.id)]


def unreachable_parts(reach: Reachability) -> Iterator[DocumentProblem]:
    """Yield each scene, card, place, document, ending or mystery that no run can reach."""
    content = reach.content

    def problem(field: str, index: int, name: str, advice: str) -> DocumentProblem:
        cause = f'The {field.removesuffix("s")} "{name}" cannot be reached. {advice}'
        return DocumentProblem((field, index), cause)

    for index, scene in enumerate(content.scenes):
        if not reach.has("scene", scene.id):
            advice = f'Add "goto": "{scene.id}" to an outcome that can be, or remove the scene.'
            advice = _BEHIND_OTHERS if reach.is_led_to("scene", scene.id) else advice
            yield problem("scenes", index, scene.id, advice)
    for index, card in enumerate(content.cards):
        # A deck that is never drawn from is reported once, by `unread_fields`.
        if not reach.has("scene", card.id) and (is_drawn(content, card) or not card.weight):
            yield problem("cards", index, card.id, _advice_for_card(reach, card))
    notes = {note.id for note in content.notes}
    for index, document in enumerate(content.documents):
        if document.note in notes and not reach.has("note", document.note):
            advice = f'Add "note": "{document.note}" to an outcome that can be.'
            advice = _BEHIND_OTHERS if reach.is_led_to("note", document.note) else advice
            yield problem("documents", index, document.id, advice)
    built_in = [ending.id for ending in BUILT_IN_ENDINGS]
    for index, ending in enumerate(content.endings):
        if not reach.has("ending", ending.id) and ending.id not in built_in:
            yield problem("endings", index, ending.id, _advice_for_ending(reach, index))
    yield from _unreachable_accusation(reach)
    yield from _unreachable_places(reach)


def _unreachable_accusation(reach: Reachability) -> Iterator[DocumentProblem]:
    if reach.content.mystery and not reach.has("scene", ACCUSATION):
        advice = f'Add "goto": "{ACCUSATION}" to an outcome that can be reached.'
        yield DocumentProblem(("mystery",), f"Nothing leads to its accusation. {advice}")


def _unreachable_places(reach: Reachability) -> Iterator[DocumentProblem]:
    route = reach.content.route
    if route is None:
        return
    places = {place.id: place for place in route.all_places}
    held_at = {
        end: places[start]
        for _, start, end in directions(route)
        if start in places and reach.has_place(places[start])
        if places[start].scene in reach.holding_scenes
    }
    for address, place in addressed_places(route):
        # On one road, a plain place may share its mile with a town in order to mark the map.
        if reach.has_place(place) or not (route.links or place.scene):
            continue
        advice = "Add a link to it from a place that can be, and that is not a goal."
        if not route.links:
            advice = 'Another place, town or crossing has its "mile". Move one of them.'
        elif before := held_at.get(place.id):
            advice = (
                f'The scene "{before.scene}" at "{before.id}" never lets the crew travel on. '
                'Give it an outcome with no "goto" or "ending", and with "sets_out" in a hub.'
            )
        name = place.id or place.name
        yield DocumentProblem(address, f'The place "{name}" cannot be reached. {advice}')


def _advice_for_card(reach: Reachability, card: Card) -> str:
    if not reach.days_pass:
        return f"Cards come as days pass. {_NO_DAYS}"
    if reach.solver.can_hold(card.when, has_ended=False):
        return 'Give it a "weight", or make it the "follow_up" of an outcome that can be.'
    return 'Loosen its "when", which no run can meet.'


def _advice_for_ending(reach: Reachability, index: int) -> str:
    ending, calendar = reach.content.endings[index], reach.content.calendar
    if calendar and calendar.ending == ending.id:
        return _NO_DAYS
    if (
        ending.when is None
        and reach.is_led_to("ending", ending.id)
        and (ending is not reach.content.endings[-1] or reach.is_led_to(*_FINISH))
    ):
        return _BEHIND_OTHERS
    if ending.when is None:
        return f'Add "ending": "{ending.id}" to an outcome that can be, or remove the ending.'
    if reach.has(*_FINISH):
        return 'Loosen its "when", which no run can meet.'
    return 'Its "when" is tested only by "finish". Add "finish": true to an outcome that can be.'
