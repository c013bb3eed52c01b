"""This module chooses the setting and the figures that a picture shows, and says what they are."""

from collections.abc import Iterator
from math import isclose

from engine.language.messages import N_, _
from engine.pack.game import Game
from engine.pack.schema.looks import UNDER_SNOW, WINTER, Land
from engine.pack.schema.route import Place
from engine.pack.schema.scenes import Scene
from engine.rules.view import View
from engine.story import formatting
from engine.story.picture_specs import Figures

_SETTINGS: dict[Land, str] = {
    "office": N_("The setting is an office, with a desk and filing cabinets."),
    "lobby": N_("The setting is a hotel lobby, with a reception desk and a staircase."),
    "parlour": N_("The setting is a parlour, with a fireplace and a window on the sea."),
    "promenade": N_("The setting is a promenade, with a hotel and a pier."),
    "basement": N_("The setting is a basement, with a boiler and a steep stair."),
    "stairhead": N_("The setting is a ruined abbey, where a stair goes down into the dark."),
    "crypt": N_("The setting is a crypt, with tombs under low arches."),
    "cistern": N_("The setting is a cistern, whose columns stand in water."),
    "cavern": N_("The setting is a cavern, hung with stalactites."),
    "vault": N_("The setting is a vault, with chests and heaps of coin."),
    "hut": N_("A log hut stands in the snow."),
    "mast": N_("A radio mast stands on a bare summit."),
    "tarn": N_("A frozen lake lies under crags."),
}
_FIGURES: dict[Figures, str] = {
    "investigators": N_("The party is dressed in hats and coats."),
    "delvers": N_("The party is on foot, by the light of a lantern."),
    "stranded": N_("A car is stuck in a snowdrift."),
    "stranded_on_foot": N_("The party is on foot, in deep snow."),
}


def has_own_look(game: Game) -> bool:
    """Return whether the pack names a setting for itself, or for any place or scene."""
    content = game.content
    places = content.route.all_places if content.route else ()
    return bool(
        content.look
        or any(place.look for place in places)
        or any(scene.look for scene in game.scenes.values())
    )


def land_of(view: View) -> Land | None:
    """Return the setting: that of the scene, or else the place, the region or the pack."""
    content = view.game.content
    source = view.prompt.source if view.prompt else None
    scene = source if isinstance(source, Scene) else None
    place, region = _present_place(view, scene), view.region
    land = (
        (scene.look if scene else None)
        or (place.look if place else None)
        or (region.look if region else None)
        or content.look
    )
    if land is None:
        if not (content.route and (content.route.regions or content.weather or content.hours)):
            return None
        land = "plains"
    return UNDER_SNOW.get(land, land) if view.season and view.season.id == WINTER else land


def figures_of(view: View) -> Figures:
    """Return who is pictured. Those who are stranded stay with their car until they walk away."""
    content = view.game.content
    if "stranded" not in (content.traveller, content.refuge.look if content.refuge else None):
        return content.traveller
    route, place = content.route, _present_place(view, None)
    is_back = route is not None and place is route.places[0]
    return "stranded" if is_back or not view.miles else "stranded_on_foot"


def sentences(view: View, figures: Figures, land: Land | None) -> Iterator[str]:
    """Yield the alt text's sentences about the figures and the setting."""
    content = view.game.content
    travellers, place = content.words.travellers, formatting.place_name(view)
    if figures in _FIGURES:
        is_empty = bool(view.party.members) and not view.party.aboard
        if figures == "stranded" or not is_empty:
            yield _(_FIGURES[figures])
        if content.route:
            yield _("The nearest place is {place}.", place=place)
    elif content.route:
        yield _("The picture shows {travellers} near {place}.", travellers=travellers, place=place)
    else:
        yield _("The picture shows {travellers}.", travellers=travellers)
    if land is not None and land in _SETTINGS:
        yield _(_SETTINGS[land])


def _present_place(view: View, scene: Scene | None) -> Place | None:
    """Return the place where the crew stands, or the one just passed if the scene belongs to it."""
    road = view.road
    if not view.miles:
        return road.place_at(0)
    for mile, place in reversed(road.mileposts[: view.next_milepost]):
        is_its_scene = scene is not None and (scene.id == place.scene or scene.id in place.cards)
        if is_its_scene or isclose(mile, view.miles):
            return place
    return road.place_at(view.miles) if isclose(view.miles, road.distance) else None
