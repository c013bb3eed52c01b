"""The parts of a generated pack that need no route."""

from functools import partial

from tests.generated.draft import ACTS, CARDS, FINALE, JOBS, NOTES, PEOPLE, SCENES, TRAITS


def named(name, **fields):
    return {"id": name, "label": name.capitalize(), **fields}


def write_content(draft):
    pack = draft.pack
    pack["dice"] = {"skills": ["wits"], "mode": draft.pick("over", "under")}
    pack["activities"] = [named("rest", rest=True), named("crawl", kind="Partial")]
    pack["scenes"] = [*_scenes(draft), draft.scene(FINALE, draft.ends)]
    pack["endings"] = [
        {"id": name, "title": name, "text": "It is over.", "won": won, "points": 10 * won} | when
        for name, won, when in (
            ("Best", True, {"when": draft.condition(secret=True)}),
            ("Worst", False, {"when": draft.condition(secret=True)}),
            ("Won", True, {"when": draft.condition()}),
            ("Lost", False, {}),
        )
    ]
    pack["epilogue"] = [{"text": "Years pass.", "when": draft.condition(secret=True)}]
    pack["ambitions"] = [{"id": "wish", "title": "A Wish", "when": draft.condition(secret=True)}]
    for feature, write in WRITERS.items():
        if draft.has(feature):
            pack |= write(draft)


def _scenes(draft):
    """Return scenes that lead only to later ones, so that a well-formed story cannot loop."""

    def onward(index):
        later = {"goto": draft.pick(*SCENES[index + 1 :], FINALE)}
        if draft.shape == "chain":
            return draft.goes_on() or later
        if draft.has("mystery") and draft.maybe(0.15):
            return {"goto": "accusation"}
        return draft.goes_on() or (later if draft.maybe(0.3 if index else 0.7) else {})

    scenes = [draft.scene(name, partial(onward, index)) for index, name in enumerate(SCENES)]
    if draft.shape == "hub":
        scenes[0] = draft.scene(SCENES[0], partial(onward, 0), draft.ends, hub=True)
    elif draft.shape == "dungeon":
        scenes[0] = draft.scene(SCENES[0], draft.ends, lambda: {"sets_out": True}, hub=True)
    return scenes


def _stock(draft):
    bands = [named("low", up_to=4, danger=True), named("fine", up_to=20)]
    rising = [named("calm", up_to=14), named("high", up_to=20, danger=True)]
    health = named("health", max=20, start=draft.pick(3, 12, 20), bands=bands, ending="Lost")
    fear = named("fear", max=20, bad="high", bands=rising, ending="Worst")
    hope = named("hope", max=20) | ({"goal": "Won", "daily": 1} if draft.has("goal_meter") else {})
    meters = [
        health | draft.some(0.5, daily=draft.pick(-0.3, -0.7, -3)),
        fear | draft.some(0.2, daily=1.5),
        hope,
        named("food", max=30, start=draft.pick(2, 12, 12, 20), weight=1, price=1),
        named("gold", start=draft.pick(0, 25)),
    ]
    items = [named("loot", weight=2, price=3)]
    return {"meters": meters, "items": items} | draft.some(0.6, capacity=20)


def _food(draft):
    starving = named("starving", modifiers={"daily": {"health": -3}})
    diets = [named("lean", modifiers={"appetite": 0.5}), named("full")]
    roles = {"food": "food"} | draft.some(0.7, money="gold")
    return {"roles": roles, "no_food": starving} | draft.some(0.5, diets=diets)


def _notes(draft):
    key, rumour, cold = (named(name, text="You note it.") for name in NOTES)
    cold |= {"days": 3, "modifiers": {"miles": 0.5, "dice": {"all": -2}}}
    letter = {"id": "letter", "title": "A Letter", "text": ["Dear you.", "Yours, me."]}
    return {"notes": [key, rumour, cold], "documents": [letter | draft.some(0.8, note="key")]}


def _characters(draft):
    characters = [
        named(name, job=draft.pick(*JOBS), modifiers={"dice": {"wits": draft.pick(0, 2, 4)}})
        for name in PEOPLE
    ]
    for character, job in zip(characters, JOBS, strict=False):
        character["job"] = job
    kinds = ["card", "breakdown", "crossing", "town", "open_road", "boss"]
    if draft.shape == "hub" or not draft.well_formed:
        kinds.append(SCENES[0] if draft.well_formed else "scene")
    for character in characters if draft.has("knacks") else ():
        options = [draft.option(draft.goes_on) | {"at": kinds}]
        character["knack"] = {"label": "A knack", "text": "It helps.", "options": options}
    party = {"size": draft.pick(2, 3, 4) if draft.has("mystery") else draft.pick(0, 1, 3), "max": 4}
    party |= draft.some(0.5, hurt=named("hurt", modifiers={"dice": {"all": -2}}))
    if draft.has("fall"):
        party["fall"] = {"times": draft.pick(1, 3)} | draft.some(0.2, when=draft.condition())
    return {"characters": characters, "party": party | {"epilogue": "{who} is remembered."}}


def _mystery(draft):
    onward = draft.pick(draft.goes_on, draft.ends, lambda: {"finish": True})
    mystery = {"label": "The case", "title": "Who?", "text": "Name one.", "deal": draft.pick(1, 2)}
    mystery["traits"] = [named(name, sign=name) for name in TRAITS]
    mystery["right"] = draft.effect(onward)
    mystery |= draft.some(0.6, wrong=draft.effect(onward), liars=["anyone"])
    if not draft.has("characters") or draft.maybe(0.3):
        mystery["suspects"] = [named(name) for name in PEOPLE[:3]]
    if draft.has("notes"):
        mystery |= draft.some(0.5, note="rumour")
    if draft.has("route"):
        mystery |= draft.some(0.5, mile=4)
    return {"mystery": mystery}


def _cards(draft):
    cards = [
        draft.scene(name, draft.goes_on) | draft.some(0.3, when=draft.condition()) for name in CARDS
    ]
    return {"cards": cards, "encounters": {"chance": draft.pick(0.1, 0.5)}}


def _calendar(draft):
    endings = [{"ending": "Lost"}, {"ending": "Lost"}, {"ending": "Won"}, {"scene": FINALE}]
    if not draft.well_formed:
        endings.append({"scene": "accusation" if draft.has("mystery") else SCENES[0]})
    calendar = {"last_day": draft.pick(3, 12, 25, 60), "label": "Time is up"}
    return {"calendar": calendar | draft.pick(*endings)}


def _weather(_):
    rain = named("rain", modifiers={"miles": 0.8, "dice": {"wits": -1}})
    return {"weather": [named("fair"), rain]}


def _personas(draft):
    names = ("poet", "smith")[: draft.pick(1, 2)]
    return {"personas": [named(name, perk="None", text="You lead.") for name in names]}


def _score(draft):
    banked = {"banked": {"gold": 2}} if draft.has("stock") else {}
    return {"score": {"per_mile": 1, "objective": draft.maybe()} | banked}


WRITERS = {
    "stock": _stock,
    "food": _food,
    "notes": _notes,
    "acts": lambda _: {"acts": [named(name) for name in ACTS]},
    "characters": _characters,
    "mystery": _mystery,
    "cards": _cards,
    "calendar": _calendar,
    "weather": _weather,
    "personas": _personas,
    "last_stand": lambda draft: {"last_stand": draft.option(draft.ends)},
    "score": _score,
}
