"""A generated pack's features, and the random conditions, effects and scenes that use them."""

import random
from itertools import count

SHAPES = ("chain", "hub", "road", "map", "scaled_map", "dungeon")
FEATURES = "stock notes acts characters mystery cards calendar weather personas last_stand score"
FEATURES_THAT_NEED = {
    "food": "stock",
    "goal_meter": "stock",
    "fall": "characters",
    "knacks": "characters",
    "vehicle": "stock route",
    "store": "food route",
    "crossing": "route",
    "boss": "route",
    "open_road": "route",
    "refuge": "open_road",
}
PEOPLE = ("ada", "bo", "cy", "dee", "eli")
JOBS = ("cook", "guide")
TRAITS = ("ash", "tar", "ink", "mud")
NOTES = ("key", "rumour", "cold")
ACTS = ("one", "two", "three")
SCENES = ("s0", "s1", "s2", "s3", "s4")
CARDS = ("c0", "c1", "c2")
PLACES = ("p0", "p1", "p2", "p3", "p4", "p5")
FINALE = "finale"


class Draft:
    def __init__(self, seed, well_formed):
        self.rng, self.well_formed = random.Random(seed), well_formed
        self.pack = {"name": "generated", "title": f"Pack {seed}"}
        self.shape = self.pick(*SHAPES)
        self.features = {name for name in FEATURES.split() if self.maybe(0.6)}
        if self.shape not in ("chain", "hub"):
            self.features.add("route")
        for name, needs in FEATURES_THAT_NEED.items():
            if self.features >= set(needs.split()) and self.maybe(0.3 if name == "refuge" else 0.6):
                self.features.add(name)
        if self.shape == "dungeon":
            self.features.discard("boss")
        self._ids = count()

    def has(self, feature):
        return feature in self.features

    def maybe(self, chance=0.5):
        return self.rng.random() < chance

    def pick(self, *values):
        return values[int(self.rng.random() * len(values))]

    def some(self, chance, **fields):
        """Return each of the fields with this chance."""
        return {name: value for name, value in fields.items() if self.maybe(chance)}

    def tag(self):
        return self.pick("anyone", "who", *PEOPLE, *JOBS)

    def condition(self, secret=False, depth=0):
        """Return a condition. It may depend on the mystery's answer only if it is `secret`."""
        pick = self.pick
        if depth < 2 and self.maybe(0.25):
            first, second = (self.condition(secret, depth + 1) for _ in range(2))
            return pick({"not": first}, {"any": [first, second]}, {"all": [first, second]})
        fields = [{"from_day": pick(1, 4)}, {"until_day": pick(2, 9)}]
        by_feature = {
            "stock": [{"at_least": {"loot": 2}}, {"at_most": {"health": 8}}],
            "food": [{"band": {"health": "low"}}],
            "notes": [{"note": pick(*NOTES)}, {"no_note": pick(*NOTES)}],
            "acts": [{"acts": [pick(*ACTS)]}],
            "characters": [{pick("aboard", "hurt", "gone"): self.tag()}, {"party": 2}],
            "mystery": [{"clues": 1}, {"clue": pick(*TRAITS)}, {"accused": "anyone"}],
            "weather": [{"weather": ["rain"]}],
            "route": [{"visited": pick(*PLACES)}, {"from_mile": 3}],
        }
        fields += [each for name, more in by_feature.items() if self.has(name) for each in more]
        if secret and self.has("mystery") and self.maybe(0.6):
            fields = [{"accused": "culprit"}, {pick("culprit", "liar"): pick(*PEOPLE[:3])}]
        return pick(*fields)

    def text(self):
        plain = self.pick("It happens.", "It happens at {place}." if self.has("route") else "So.")
        variant = {"text": "{who} has {their} doubts.", "when": self.condition()}
        return [plain, variant] if self.has("characters") and self.maybe(0.3) else plain

    def ends(self):
        return self.pick({"ending": "Won"}, {"ending": "Lost"}, {"finish": True})

    def effect(self, onward):
        """Return an effect, with the fields from `onward()` that say where it leads."""
        pick, some = self.pick, self.some
        effect = {"text": self.text()}
        delay = {"days": pick(1, 1, 2, 7)} | some(0.5, activity=pick("rest", "crawl"))
        effect |= some(0.3, delay=delay)
        if self.has("stock"):
            name = pick("health", "health", "fear", "loot", "food", "gold", "hope")
            effect |= some(0.5, change={name: pick(-20, -5, -2, -2, 2, 2, 5, 5, 20)})
            move = {"from": pick("loot", "health"), "to": pick("gold", "food")}
            effect |= some(0.1, transfer=move | {"share": pick(0.5, 1)})
        if self.has("notes"):
            effect |= some(0.15, note=pick(*NOTES), clear_note=pick(*NOTES))
        if self.has("acts"):
            effect |= some(0.1, act=pick(*ACTS))
        if self.has("characters"):
            for field in ("hurt", "heal", "remove", "join"):
                effect |= some(0.08, **{field: "everyone" if self.maybe(0.1) else self.tag()})
        if self.has("mystery"):
            effect |= some(0.2, clue=True, testimony=pick("anyone", *PEOPLE[:3]))
        if self.has("cards"):
            effect |= some(0.08, follow_up={"card": pick(*CARDS), "after": pick(1, 3)})
        if self.has("boss"):
            effect |= some(0.1, odds=0.1)
        return effect | (onward() if self.well_formed else self._anywhere())

    def goes_on(self):
        """Return no destination, or now and then an ending."""
        return self.ends() if self.maybe(0.03) else {}

    def option(self, onward, always_open=False):
        option = {"id": f"o{next(self._ids)}", "label": "Try it", "outcome": self.effect(onward)}
        if self.maybe(0.4):
            failure = self.effect(self.ends if self.maybe(0.3) else onward)
            check = {"target": self.pick(-3, 5, 10, 15, 25)} | self.some(0.5, skill="wits")
            if self.has("characters") and not always_open:
                check |= self.some(0.3, who=self.tag())
            option |= {"check": check | self.some(0.2, sides=6), "failure": failure}
        if not always_open:
            option |= self.some(0.25, when=self.condition(), once=True)
        if self.has("stock") and not always_open:
            option |= self.some(0.3, cost={self.pick("gold", "food", "health"): self.pick(1, 4)})
        return option

    def scene(self, name, onward, first=None, hub=False):
        """Return a scene. Its first option is always open, and leads on by `first`, if given."""
        options = [self.option(first or onward, always_open=True)]
        options += [self.option(onward) for _ in range(self.pick(1, 2, 5 if hub else 3))]
        scene = {"id": name, "title": "A Scene", "text": self.text(), "options": options}
        scene |= self.some(0.3, default=self.pick(*options)["id"])
        if hub or (not self.well_formed and self.maybe(0.1)):
            scene["hub"] = True
        elif self.maybe(0.2):
            scene["standing_order"] = [self.pick(*options)["id"]]
        if self.has("characters") and self.maybe(0.4):
            scene[self.pick("who", "who", "meets")] = self.tag()
        return scene

    def _anywhere(self):
        targets = (*SCENES, FINALE, *(["accusation"] if self.has("mystery") else []))
        goto = self.some(0.2 if self.has("route") else 0.75, goto=self.pick(*targets))
        return goto | self.some(0.25, sets_out=True) | self.goes_on()
