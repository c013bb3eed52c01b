"""The route of a generated pack, and the systems that need one."""

from itertools import combinations, pairwise

from tests.generated.content import named
from tests.generated.draft import ACTS, FINALE, PLACES, SCENES

ROAD_LENGTH = 20


def write_route(draft):
    """Add the route to the pack, and return the journey's document."""
    places = _places(draft)
    route, journey = {"places": places}, {}
    draft.pack |= {"route": route, "terrain": [named("bog", modifiers={"miles": 0.5})]}
    if draft.shape == "road":
        route["length"] = ROAD_LENGTH
        for index, place in enumerate(places):
            place["mile"] = index * ROAD_LENGTH // (len(places) - 1)
    else:
        route["links"] = _links(draft)
    if draft.shape == "dungeon":
        route["home"] = PLACES[0]
    elif draft.shape != "road":
        places[-1]["goal"] = True
    if draft.shape == "scaled_map" or (draft.shape == "road" and draft.maybe()):
        journey["victory_miles"] = 100
        journey["travel"] = {"mpd_base": draft.pick(7, 45), "mpd_min": 1, "mpd_max": 50}
    for feature, write in WRITERS.items():
        if draft.has(feature):
            journey |= write(draft, route) or {}
    return journey


def _places(draft):
    places = [{"id": name, "name": name.upper()} for name in PLACES]
    for place in places[1:-1]:
        place |= draft.some(0.4, scene=draft.pick(*SCENES[1:]), once=True, text="You are here.")
        if draft.has("acts"):
            place |= draft.some(0.3, act=draft.pick(*ACTS))
    places[0]["scene"] = SCENES[0]
    if not draft.has("boss"):
        places[-1]["scene"] = FINALE if draft.well_formed else draft.pick(*SCENES, FINALE)
    return places


def _links(draft):
    """Return a line through every place, which a well-formed pack keeps open, and shortcuts."""
    line, links = list(pairwise(PLACES)), []
    for start, end in combinations(PLACES, 2):
        on_the_line = (start, end) in line
        if not (on_the_line or draft.maybe(0.25)):
            continue
        link = {"from": start, "to": end, "length": draft.pick(0.3, 1, 1, 2, 3.5)}
        link |= draft.some(0.25, terrain="bog", hazard="Wolves", text="You set off.")
        if not (on_the_line and draft.well_formed):
            link |= draft.some(0.25, when=draft.condition())
        if draft.shape == "dungeon" or (draft.shape == "map" and draft.maybe(0.2)):
            link["both_ways"] = draft.well_formed or draft.maybe(0.8)
        links.append(link)
    return links


def _vehicle(draft, _):
    bands = [named("low", up_to=4, danger=True), named("fine", up_to=20)]
    pack = draft.pack
    pack["meters"].append(named("cart", max=20, start=15, bands=bands, ending="Lost"))
    pack["roles"] = pack.get("roles", {}) | {"vehicle": "cart"}
    pack["parts"] = [draft.scene("wheel", draft.goes_on) | {"damage": draft.pick(1, 8)}]
    return {
        "wear": {"base": 0.5, "fatigue_k": 0, "comfort_miles": 100},
        "breakdown": {"base": 0.15, "beta": 0},
        "part_weights": {"wheel": 1},
    }


def _store(draft, route):
    cart = named("rations", text="You buy.", goods=[{"good": "food", "up_to": 10}])
    leave = draft.option(draft.goes_on, always_open=True)
    outfitting = {"title": "The Shop", "text": "Buy?", "carts": ["rations"], "leave": leave}
    store = {"carts": [cart], "leave": leave} | draft.some(0.4, outfitting=outfitting)
    draft.pack["store"] = store | {"standing_order": {"label": "Buy food", "text": "You buy."}}
    town = {"text": "A shop is open.", "carts": ["rations"], "routine": draft.maybe()}
    route["towns"] = [route["places"].pop(2) | town]


def _crossing(draft, route):
    way = {"label": "Wade", "passed": "Across.", "detoured": "Swept.", "stopped": "Sunk."}
    around = {"label": "Go round", "text": "Round.", "delay": {"activity": "crawl", "days": 3}}
    crossing = {"kind": "river", "title": "A River", "text": "It is high.", "detour": "crawl"}
    crossing |= {"ending": "Lost", "chance": way, "round": around}
    route["crossings"] = [route["places"].pop(-2) | crossing]
    odds = {"pass": 0.5, "detour": 0.25, "terminal": 0.25, "detour_days": {"min": 1, "max": 2}}
    bribe = {"pass_bonus": 0, "terminal_penalty": 0, "diminishing_returns": 0}
    return {"crossing": odds | {"bribe": bribe}}


def _boss(draft, _):
    rounds = [draft.scene(name, draft.goes_on) for name in ("b0", "b1")]
    boss = {"label": "Odds", "arrival": "You arrive.", "base": 0.5, "win": "Won", "loss": "Lost"}
    draft.pack["boss"] = boss | {"rounds": rounds}


def _open_road(draft, _):
    pack = draft.pack
    pack |= {"open_road": {}, "defaults": {"leg_days": draft.pick(2, 7)}}
    pack |= draft.some(0.5, paces=[named("slow"), named("fast", modifiers={"miles": 1.5})])
    if draft.has("stock"):
        camp = {"cooldown": 3, "urgent_within": {"health": 10}}
        pack["camps"] = [draft.option(draft.goes_on) | camp]


def _refuge(draft, _):
    stay, leave = (draft.option(dict, always_open=True) for _ in range(2))
    leave["outcome"]["sets_out"] = True
    refuge = named("hut", activity="rest", title="The Hut", text="Stay?")
    draft.pack["refuge"] = refuge | {"stay": stay, "leave": leave}


WRITERS = {
    "vehicle": _vehicle,
    "store": _store,
    "crossing": _crossing,
    "boss": _boss,
    "open_road": _open_road,
    "refuge": _refuge,
}
