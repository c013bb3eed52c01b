"""Finds the outcomes, scenes and places from which a run cannot get to an ending."""

from collections.abc import Iterator, Mapping, Sequence

from engine.authoring.checks.reachability import Reachability
from engine.authoring.scene_flow import (
    END,
    ONWARD,
    N,
    SceneFlow,
    Visit,
    is_drawn,
    opening_scene,
    reachable_from,
    reversed_edges,
)
from engine.errors import MAX_LISTED
from engine.pack.diagnostics.problems import DocumentProblem
from engine.pack.roads.graph import directions
from engine.pack.schema.base import ACCUSATION, walk_models
from engine.pack.schema.route import Place, Route
from engine.pack.schema.scenes import Effect
from engine.pack.source.map_rules import addressed_places

_LEAD_ON = 'Add a "goto" or an "ending" to it.'


class DeadEnds:
    """The searches for dead ends, among the parts of a pack that a run can reach."""

    def __init__(self, reach: Reachability) -> None:
        self._reach, self._content = reach, reach.content
        self._flow = SceneFlow(reach.content, reach.reached.__contains__)
        self._addresses = {part: address for address, part in walk_models(reach.content)}
        route = reach.content.route
        self._places = [p for p in (route.all_places if route else ()) if reach.has_place(p)]
        self._ways = self._ways_out(route) if route and route.links else {}

    def problems(self) -> Iterator[DocumentProblem]:
        yield from self._outcomes_that_lead_nowhere()
        yield from self._endless_scenes()
        if self._content.route and self._ways:
            yield from self._closed_places(self._content.route)

    def _ways_out(self, route: Route) -> dict[str, list[str]]:
        ways: dict[str, list[str]] = {place.id: [] for place in self._places}
        for link, origin, to in directions(route):
            if origin in ways and link in self._reach.reached:
                ways[origin].append(to)
        return ways

    def _outcomes_that_lead_nowhere(self) -> Iterator[DocumentProblem]:
        """Yield each outcome after which `has_nowhere_to_go` would end the run as unfinished."""
        content, calendar, reported = self._content, self._content.calendar, set[Effect]()
        arrivals = [] if content.boss else [p for p in self._places if self._is_the_goal(p)]
        cases: list[tuple[Sequence[str | None], bool, str]] = [
            ([calendar.scene if calendar else None], False, "time is up"),
            ([place.scene for place in arrivals], False, "the journey is over"),
        ]
        if not (calendar or content.route):
            cases.append(([opening_scene(content)], True, "there is no hub to go back to"))
        elif not calendar:
            stuck = [place.scene for place in self._places if self._ways.get(place.id) == []]
            cases.append((stuck, True, "no link leads on from this place"))
        for scenes, cards_may_follow, reason in cases:
            for effect in self._stranding(scenes, cards_may_follow):
                if effect not in reported:
                    reported.add(effect)
                    cause = f"It leads nowhere, and {reason}, so the run would stop unfinished."
                    yield DocumentProblem(self._addresses[effect], f"{cause} {_LEAD_ON}")

    def _is_the_goal(self, place: Place) -> bool:
        route = self._content.route
        return place.goal or bool(route and place.mile == route.length)

    def _stranding(self, scenes: Sequence[str | None], cards_may_follow: bool) -> list[Effect]:
        """Return the effects, in these scenes or after them, that leave no scene to come."""
        flow, found = self._flow, []

        def successors(visit: Visit) -> Iterator[Visit]:
            for effect in flow.effects.get(visit.scene, ()):
                under_hub = visit.under_hub and not effect.sets_out
                if effect.ending or effect.finish:
                    continue
                if effect.follow_up and cards_may_follow:
                    # The awaited card keeps the run going, wherever a `goto` may lead meanwhile.
                    if not effect.goto:
                        yield flow.visit(effect.follow_up.card, under_hub)
                elif effect.goto:
                    yield flow.visit(effect.goto, under_hub)
                elif not (under_hub or flow.surely_decides_the_run(effect)):
                    found.append(effect)

        reachable_from([flow.visit(name) for name in scenes if name], successors)
        return found

    def _endless_scenes(self) -> Iterator[DocumentProblem]:
        flow, reach = self._flow, self._reach
        free = flow.leading_to(END, ONWARD)
        visits = [flow.visit(name) for name in flow.scenes if reach.has("scene", name)]
        trapped = [visit for visit in visits if visit not in free]
        # A scene that can return to a hub is not at fault, so only the hub is reported.
        hubs = [visit for visit in trapped if visit.under_hub]
        for visit in hubs:
            cause = (
                f'No ending can be reached from the hub "{visit.scene}". Give it, or a scene that '
                'it leads to, an outcome with "ending", "finish" or "sets_out".'
            )
            yield DocumentProblem(self._addresses[flow.scenes[visit.scene]], cause)
        explained = flow.leading_to(*hubs)
        edges = {visit: flow.edges[visit] for visit in trapped if visit not in explained}
        for loop in _loops({v: [to for to in out if to in edges] for v, out in edges.items()}):
            names = [visit.scene for visit in loop if visit.scene != ACCUSATION]
            effects = (effect for name in names for effect in flow.effects[name])
            idle = "" if any(map(_changes_something, effects)) else ", and nothing changes in it"
            cause = (
                f"The loop {_listed(names)} has no way out{idle}. "
                'Give one of its options an "ending", or a "goto" that leaves it.'
            )
            yield DocumentProblem(self._addresses[flow.scenes[names[0]]], cause)

    def _closed_places(self, route: Route) -> Iterator[DocumentProblem]:
        content, flow, ways = self._content, self._flow, self._ways
        addresses = {place.id: address for address, place in addressed_places(route)}
        ending = flow.leading_to(END)
        settled = [
            place.id
            for place in self._places
            if place.goal
            or (place.scene and (flow.visit(place.scene) in ending or not ways[place.id]))
            or any(flow.visit(card) in ending for card in place.cards)
        ]
        for place in self._places:
            if not (ways[place.id] or place.goal or place.scene):
                settled.append(place.id)
                cause = (
                    f'"{place.id}" is a dead end. Add a link from it, make the link to it '
                    '"both_ways", or give it a "scene" that ends the run.'
                )
                yield DocumentProblem(addresses[place.id], cause)
        drawn = (flow.visit(card.id) for card in content.cards if is_drawn(content, card))
        is_timed = content.calendar or any(meter.goal for meter in content.meters)
        has_no_goal = not any(place.goal for place in route.all_places)
        if has_no_goal and (is_timed or any(visit in ending for visit in drawn)):
            return
        # A link to a place that does not exist has been reported already.
        settled += [to for out in ways.values() for to in out if to not in ways]
        free = set(reachable_from(settled, reversed_edges(ways).__getitem__))
        for loop in _loops({name: out for name, out in ways.items() if name not in free}):
            cause = (
                f"No goal or ending can be reached from the loop {_listed(loop)}. "
                'Add a link that leaves it, or a "scene" that ends the run.'
            )
            yield DocumentProblem(addresses[loop[0]], cause)


def _loops(edges: Mapping[N, Sequence[N]]) -> Iterator[list[N]]:
    """Yield loops of a graph, such that every node that leads to a loop leads to one of them."""
    predecessors, explained = reversed_edges(edges), set[N]()

    def unexplained(node: N) -> Iterator[N]:
        return (each for each in predecessors[node] if each not in explained)

    for node in edges:
        path: dict[N, int] = {}
        while node not in path and node not in explained:
            path[node] = len(path)
            if not edges[node]:
                break
            node = edges[node][0]
        if node not in explained and edges[node]:
            yield list(path)[path[node] :]
        explained.update(reachable_from(path, unexplained))


def _changes_something(effect: Effect) -> bool:
    stock = effect.change or effect.transfer or effect.delay or effect.odds
    story = effect.note or effect.clear_note or effect.act or effect.clue or effect.testimony
    return bool(stock or story or effect.finding or effect.touches_party)


def _listed(loop: Sequence[str]) -> str:
    shown = [f'"{name}"' for name in loop[:MAX_LISTED]]
    return " → ".join([*shown, *(["…"] if loop[MAX_LISTED:] else []), shown[0]])
