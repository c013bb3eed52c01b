"""Lists a pack's places, scenes and endings in reading order, with what leads from each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from engine.authoring.checks.reachability import Reachability
from engine.authoring.scene_flow import mystery_effects, opening_scene
from engine.pack.roads.graph import directions
from engine.pack.schema.base import ACCUSATION, walk_models
from engine.pack.schema.content import Content
from engine.pack.schema.endings import BUILT_IN_ENDINGS, Boss
from engine.pack.schema.influences import Modifiers
from engine.pack.schema.route import Crossing, Place, Route, Town
from engine.pack.schema.scenes import Effect, Option, Scene
from engine.rules.mechanics.wording import without_names
from engine.story.formatting import capitalized

Key = tuple[str, str]
"""A key is "place", "scene", "ending" or "rule", and an id among those."""


@dataclass(frozen=True)
class Exit:
    to: Key
    label: str
    is_open: bool = True
    """Whether some run can take it."""
    is_conditional: bool = False


@dataclass
class Entry:
    key: Key
    title: str
    kind: str
    is_reachable: bool
    detail: str = ""
    exits: list[Exit] = field(default_factory=list)


def outline(content: Content) -> list[Entry]:
    """Return the entries: what a run meets first comes first, and the endings come last."""
    builder = _Builder(content)
    entries = {entry.key: entry for entry in builder.entries()}
    ordered: dict[Key, Entry] = {}
    first = ("scene", opening_scene(content) or "")
    for root in (first, *builder.places_in_order(), *entries):
        stack = [root]
        while stack:
            if (key := stack.pop()) in entries and key not in ordered:
                ordered[key] = entries[key]
                stack += [each.to for each in reversed(entries[key].exits) if each.to[0] == "scene"]
    used = {each.to for entry in entries.values() for each in entry.exits}
    built_in = [
        Entry(("ending", ending.id), ending.title, "ending", True, ending.id)
        for ending in BUILT_IN_ENDINGS
        if ("ending", ending.id) in used - entries.keys()
    ]
    return sorted([*ordered.values(), *built_in], key=lambda entry: entry.key[0] == "ending")


def _heading(text: str) -> str:
    """Return a title or a label with "somebody" in place of whoever a run would name."""
    filled = without_names(text)
    return capitalized(filled) if text.startswith("{") else filled


class _Builder:
    def __init__(self, content: Content) -> None:
        self._content, self._reach = content, Reachability(content)
        route = content.route
        places = (route.all_places if route.links else route.in_order) if route else ()
        self._keys = {p: ("place", p.id or f"#{index}") for index, p in enumerate(places)}
        self._ways: dict[Key, list[Exit]] = {key: [] for key in self._keys.values()}
        if route:
            self._add_ways(route)

    def entries(self) -> Iterator[Entry]:
        content, reach = self._content, self._reach
        yield from map(self._place, self._keys)
        for kind, scenes in (("scene", content.scenes), ("card", content.cards)):
            for scene in scenes:
                is_reachable = reach.has("scene", scene.id)
                yield self._scene(("scene", scene.id), scene, kind, is_reachable)
        if mystery := content.mystery:
            own = [suspect.label for suspect in mystery.suspects if suspect.named]
            usual = "Anybody else" if own else "Whoever is named"
            labels = ["Right", "Wrong"] if mystery.wrong else [usual, *own]
            effects = zip(labels, mystery_effects(content), strict=True)
            exits = [each for label, effect in effects for each in self._after(effect, label)]
            is_reachable = reach.has("scene", ACCUSATION)
            yield Entry(("scene", ACCUSATION), mystery.title, "mystery", is_reachable, "", exits)
        for part in content.parts:
            yield self._scene(("rule", f"part {part.id}"), part, "breakdown", True)
        yield from (entry for entry in self._rules() if entry.exits)
        for ending in content.endings:
            is_reachable = reach.has("ending", ending.id) or any(
                ending.id == each.id for each in BUILT_IN_ENDINGS
            )
            kind = "win" if ending.won else "loss"
            yield Entry(("ending", ending.id), ending.title, kind, is_reachable, ending.id)

    def places_in_order(self) -> list[Key]:
        """Return the places in reverse postorder, so that a one-way link leads down the list."""
        finished: list[Key] = []
        stack = [(key, False) for key in list(self._ways)[:1]]
        seen = set[Key]()
        while stack:
            key, is_done = stack.pop()
            if is_done:
                finished.append(key)
            elif key not in seen:
                seen.add(key)
                stack += [(key, True), *((way.to, False) for way in self._ways[key])]
        return finished[::-1]

    def _add_ways(self, route: Route) -> None:
        for link, origin, to in directions(route):
            label = link.label if link.label and to == link.to else "Link"
            is_open = link in self._reach.reached
            way = Exit(("place", to), f"{label}, length {link.length:g}", is_open, bool(link.when))
            self._ways["place", origin].append(way)
        for before, after in pairwise(() if route.links else self._keys.values()):
            self._ways[before].append(Exit(after, "The road"))

    def _place(self, place: Place) -> Entry:
        content, key = self._content, self._keys[place]
        assert content.route
        exits = [Exit(("scene", place.scene), "On arriving")] if place.scene else []
        kind = "town" if isinstance(place, Town) else "goal" if place.goal else "place"
        if isinstance(place, Crossing):
            kind = "crossing"
            exits.append(Exit(("ending", place.ending), "Stopped"))
        is_last = place.goal if content.route.links else not self._ways[key]
        if content.boss and is_last:
            exits.append(Exit(("rule", "boss"), "On arriving"))
        detail = place.id if content.route.links else f"mile {place.mile:g}"
        is_reachable = self._reach.has_place(place)
        return Entry(key, place.name, kind, is_reachable, detail, exits + self._ways[key])

    def _scene(self, key: Key, scene: Scene, kind: str, is_reachable: bool) -> Entry:
        exits = self._exits(scene.options)
        title = _heading(scene.title)
        return Entry(key, title, "hub" if scene.hub else kind, is_reachable, scene.id, exits)

    def _rules(self) -> Iterator[Entry]:
        """Yield the parts that can lead somewhere although they are neither places nor scenes."""
        content = self._content

        def rule(name: str, title: str, kind: str, exits: Iterable[Exit]) -> Entry:
            return Entry(("rule", name), title, kind, True, "", list(exits))

        if boss := content.boss:
            exits = [Exit(("ending", boss.win), "Won"), Exit(("ending", boss.loss), "Lost")]
            exits += self._exits(option for each in boss.rounds for option in each.options)
            yield rule("boss", _heading(boss.rounds[-1].title), "boss", exits)
        if calendar := content.calendar:
            to = ("scene", calendar.scene) if calendar.scene else ("ending", calendar.ending or "")
            last_day = Exit(to, f"After {content.words.day} {calendar.last_day}")
            yield rule("calendar", calendar.label, "calendar", [last_day])
        replacements = [
            part.endings for _, part in walk_models(content) if isinstance(part, Modifiers | Boss)
        ]
        for meter in content.meters:
            ends = ((meter.ending, meter.worst), (meter.goal, meter.max))
            exits = [Exit(("ending", name), f"At {level}") for name, level in ends if name]
            replaced = dict.fromkeys(each[meter.id] for each in replacements if meter.id in each)
            exits += [Exit(("ending", name), f"At {meter.worst}, at times") for name in replaced]
            yield rule(f"meter {meter.id}", meter.label, "meter", exits)
        knacks = (o for each in content.characters if each.knack for o in each.knack.options)
        refuge = (content.refuge.stay, content.refuge.leave) if content.refuge else ()
        store = (content.store.rest, content.store.leave) if content.store else ()
        others = filter(None, (*knacks, *content.camps, *refuge, *store, content.last_stand))
        yield rule("options", "Outside any scene", "options", self._exits(others))

    def _exits(self, options: Iterable[Option]) -> list[Exit]:
        return [
            replace(each, is_open=option in self._reach.reached, is_conditional=bool(option.when))
            for option in options
            for effect, suffix in zip(option.effects, ("", ", failed"), strict=False)
            for each in self._after(effect, _heading(option.label) + suffix)
        ]

    def _after(self, effect: Effect, label: str) -> Iterator[Exit]:
        endings = self._content.endings
        if effect.ending:
            yield Exit(("ending", effect.ending), label)
        elif effect.finish:
            chosen = (each for each in endings if each.when or each is endings[-1])
            yield from (Exit(("ending", each.id), label) for each in chosen)
        else:
            if effect.goto:
                yield Exit(("scene", effect.goto), label)
            if effect.follow_up:
                yield Exit(("scene", effect.follow_up.card), f"{label}, later")
