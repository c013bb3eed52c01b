"""Lays out the page's map, which is either a picture of our own or a route over tiles."""

from dataclasses import dataclass, replace

from bot.art.maps.labels import Label, place_labels
from bot.art.maps.layout import MapLayout
from bot.art.maps.route import paint_map
from bot.art.pen import WIDTH
from bot.cli.html_replay.embedding import EmbeddedImage, embed, svg_points
from bot.cli.html_replay.mercator import Tile, Viewport
from bot.cli.html_replay.tile_servers import TileServer
from engine.language.messages import _
from engine.story.picture_specs import RouteMap

_MAX_PICTURE_HEIGHT = 320


@dataclass(frozen=True, slots=True)
class TileLayer:
    server: TileServer
    tiles: list[Tile]
    labels: list[Label]


@dataclass(frozen=True, slots=True)
class Map:
    """A map has a picture or a tile layer. The page draws the way travelled over either."""

    chart: MapLayout
    alt: str
    picture: EmbeddedImage | None = None
    layer: TileLayer | None = None
    width: int = WIDTH

    def travelled(self, progress: float) -> str:
        """Return the way travelled as the points of an SVG line. The traveller is at the last."""
        return svg_points(self.chart.driven(progress))


def lay_out(route: RouteMap, server: TileServer | None) -> Map:
    chart = MapLayout.of(route, _MAX_PICTURE_HEIGHT)
    # The route's own description says where the run ended, which an early turn must not tell.
    names = dict.fromkeys(stop.name for stop in (*route.waypoints, *route.side_stops))
    alt = _("A map of {places}", places=", ".join(names))
    if server is None:
        return Map(chart, alt, picture=embed(paint_map(chart, None).png(), alt))
    on_road = [(stop.latitude, stop.longitude) for stop in route.waypoints]
    beside = [(stop.latitude, stop.longitude) for stop in route.side_stops]
    view = Viewport.around([*on_road, *beside])
    chart = replace(
        chart,
        height=view.height,
        points=tuple(view(*place) for place in on_road),
        side_points=tuple(view(*place) for place in beside),
        side_ways=tuple((view(*way.start), view(*way.end)) for way in route.side_ways),
    )
    return Map(chart, alt, layer=TileLayer(server, view.tiles(), place_labels(chart, ())))
