"""This module draws each kind of land, from skyline to roadside. Nearer layers scroll faster."""

from collections.abc import Callable, Iterator

from bot.art.colours import GOLD, WHITE, Colour, rgb
from bot.art.pen import Pen
from bot.art.scene import props
from bot.art.scene.lighting import Lighting
from bot.art.scene.scatter import Hills, scatter
from engine.pack.schema.looks import Land

_BOTTOM = 180


def draw_land(pen: Pen, land: Land, lighting: Lighting, scroll: float) -> None:
    _PAINTERS[land](pen, lighting, scroll)


def _desert(pen: Pen, lighting: Lighting, scroll: float) -> None:
    for x, size, width in scatter(scroll * 0.2, 190, 10):
        rock, shade = lighting.lit(rgb(0xD9703F), 0.8), lighting.lit(rgb(0x9C4640), 0.8)
        props.mesa(pen.at(x, 120, 0.6 + 0.55 * size), 10 + 44 * width, rock, shade)
    _draw_hills(pen, Hills(scroll * 0.4, 114, 4, 70), lighting.lit(rgb(0xE9A45C), 0.5))
    dunes = _draw_hills(pen, Hills(scroll * 0.8, 130, 5, 90), lighting.lit(rgb(0xF3C57C), 0.2))
    for prop_pen, _ in _prop_positions(pen, dunes, 125, 0.9):
        props.cactus(prop_pen, lighting.lit(rgb(0x3C7550), 0.2))


def _sagebrush(pen: Pen, lighting: Lighting, scroll: float) -> None:
    _draw_hills(pen, Hills(scroll * 0.12, 84, 16, 48), lighting.lit(rgb(0x9A86A0), 1))
    _draw_hills(pen, Hills(scroll * 0.2, 102, 10, 62), lighting.lit(rgb(0xA9826A), 0.7))
    _draw_hills(pen, Hills(scroll * 0.4, 117, 1, 90), lighting.lit(rgb(0xEADFC4), 0.4))
    flat = _draw_hills(pen, Hills(scroll * 0.8, 129, 3, 110), lighting.lit(rgb(0xD2BC88), 0.2))
    for prop_pen, _ in _prop_positions(pen, flat, 44, 1):
        props.shrub(prop_pen, lighting.lit(rgb(0x7C9478), 0.2))


def _range(pen: Pen, lighting: Lighting, scroll: float) -> None:
    for x, size, width in scatter(scroll * 0.2, 260, 10):
        rock, shade = lighting.lit(rgb(0xB89C7C), 0.8), lighting.lit(rgb(0x85706C), 0.8)
        props.mesa(pen.at(x, 118, 0.5 + 0.4 * size), 20 + 60 * width, rock, shade)
    _draw_hills(pen, Hills(scroll * 0.4, 114, 5, 90), lighting.lit(rgb(0xA8AC78), 0.5))
    grass = _draw_hills(pen, Hills(scroll * 0.8, 130, 4, 110), lighting.lit(rgb(0xC4BC78), 0.2))
    for prop_pen, _ in _prop_positions(pen, grass, 85, 0.8):
        props.shrub(prop_pen, lighting.lit(rgb(0x6F8A6C), 0.2))


def _foothills(pen: Pen, lighting: Lighting, scroll: float) -> None:
    _draw_hills(pen, Hills(scroll * 0.2, 84, 13, 60), lighting.lit(rgb(0x6F8FA8), 1))
    ridge = _draw_hills(pen, Hills(scroll * 0.4, 108, 10, 65), lighting.lit(rgb(0xD2A850), 0.5))
    for prop_pen, _ in _prop_positions(pen, ridge, 70, 0.5):
        props.pine(prop_pen, lighting.lit(rgb(0x3F6A52), 0.5))
    grass = _draw_hills(pen, Hills(scroll * 0.8, 130, 5, 80), lighting.lit(rgb(0xE8C66C), 0.2))
    for prop_pen, _ in _prop_positions(pen, grass, 170, 0.9):
        props.oak(prop_pen, lighting.lit(rgb(0x3C6440), 0.2), lighting.lit(rgb(0x3A3028), 0.2))


def _mountains(pen: Pen, lighting: Lighting, scroll: float) -> None:
    _draw_peaks(pen, lighting, scroll, rgb(0x8586B0), rgb(0x4F5488))
    foothills = _draw_hills(pen, Hills(scroll * 0.4, 114, 8, 60), lighting.lit(rgb(0x3F7772), 0.6))
    for prop_pen, _ in _prop_positions(pen, foothills, 26, 0.4):
        props.pine(prop_pen, lighting.lit(rgb(0x3F7772), 0.6))
    meadow = _draw_hills(pen, Hills(scroll * 0.8, 133, 5, 90), lighting.lit(rgb(0x84A468), 0.2))
    for prop_pen, _ in _prop_positions(pen, meadow, 105, 0.9):
        props.pine(prop_pen, lighting.lit(rgb(0x1D4F4A), 0.2))


def _prairie(pen: Pen, lighting: Lighting, scroll: float) -> None:
    _draw_hills(pen, Hills(scroll * 0.2, 108, 4, 140), lighting.lit(rgb(0x9CB080), 0.8))
    grass = _draw_hills(pen, Hills(scroll * 0.4, 118, 4, 120), lighting.lit(rgb(0xC8C470), 0.4))
    for prop_pen, _ in _prop_positions(pen, grass, 520, 0.55):
        props.farm(prop_pen, lighting)
    _draw_hills(pen, Hills(scroll * 0.8, 131, 2, 130), lighting.lit(rgb(0xAEB458), 0.2))


def _plains(pen: Pen, lighting: Lighting, scroll: float) -> None:
    _draw_farmland(pen, lighting, scroll, rgb(0x7FA85A), rgb(0xF0CA5A), rgb(0xD9A036))


def _snowy_plains(pen: Pen, lighting: Lighting, scroll: float) -> None:
    _draw_farmland(pen, lighting, scroll, rgb(0xBFD1EC), rgb(0xE0E9F7), WHITE)


def _draw_farmland(
    pen: Pen, lighting: Lighting, scroll: float, far: Colour, middle: Colour, near: Colour
) -> None:
    skyline = _draw_hills(pen, Hills(scroll * 0.2, 104, 3, 120), lighting.lit(far, 0.8))
    for prop_pen, blade_phase in _prop_positions(pen, skyline, 135, 0.85):
        props.turbine(prop_pen, lighting.lit(WHITE, 0.3), blade_phase * 120)
    field = _draw_hills(pen, Hills(scroll * 0.4, 116, 4, 100), lighting.lit(middle, 0.4))
    for prop_pen, _ in _prop_positions(pen, field, 400, 0.9):
        props.farm(prop_pen, lighting)
    _draw_hills(pen, Hills(scroll * 0.8, 130, 3, 130), lighting.lit(near, 0.2))


def _woods(pen: Pen, lighting: Lighting, scroll: float) -> None:
    _draw_hills(pen, Hills(scroll * 0.2, 80, 14, 75), lighting.lit(rgb(0x4F8F94), 1))
    ridge = _draw_hills(pen, Hills(scroll * 0.4, 106, 9, 70), lighting.lit(rgb(0x2F7558), 0.6))
    for prop_pen, _ in _prop_positions(pen, ridge, 17, 0.55):
        prop_pen.disc((0, -6), 20, lighting.lit(rgb(0x2F7558), 0.6))
    glade = _draw_hills(pen, Hills(scroll * 0.8, 131, 4, 90), lighting.lit(rgb(0x6FA04C), 0.2))
    for prop_pen, kind in _prop_positions(pen, glade, 46, 1.1):
        leaves = (0x1E5A43, 0x4C9444, 0x1E5A43, 0x9CB646, 0x35784A)[int(kind * 5)]
        props.oak(prop_pen, lighting.lit(rgb(leaves), 0.2), lighting.lit(rgb(0x3A3028), 0.2))


def _city(pen: Pen, lighting: Lighting, scroll: float) -> None:
    for x, height, width in scatter(scroll * 0.2, 34, 11, reach=40):
        wall = lighting.lit(rgb(0x7F93B8), 1)
        props.tower(pen.at(x, 140), 24 + 16 * width, 48 + 58 * height, wall, None)
    window = GOLD if lighting.dark else lighting.lit(rgb(0xD5E6EE), 0.4)
    for x, height, width in scatter(scroll * 0.5, 58, 12, reach=50):
        wall = lighting.lit(rgb((0x44557F, 0x9C5A50, 0x37436A)[int(width * 30) % 3]), 0.4)
        props.tower(pen.at(x, 140), 30 + 20 * width, 32 + 56 * height, wall, window)
    _draw_hills(pen, Hills(0, 131, 0, 1), lighting.lit(rgb(0x9A9CA6), 0.2))


def _snowfield(pen: Pen, lighting: Lighting, scroll: float) -> None:
    _draw_peaks(pen.at(0, 8), lighting, scroll, rgb(0xE0E9F7), rgb(0x7F97C6))
    _draw_hills(pen, Hills(scroll * 0.4, 110, 8, 80), lighting.lit(rgb(0xBFD1EC), 0.5))
    drifts = _draw_hills(pen, Hills(scroll * 0.8, 127, 5, 70), lighting.lit(WHITE, 0.3))
    for prop_pen, _ in _prop_positions(pen, drifts, 290, 1):
        props.snow_fence(prop_pen, lighting)


def _snowy_woods(pen: Pen, lighting: Lighting, scroll: float) -> None:
    _draw_hills(pen, Hills(scroll * 0.2, 78, 15, 80), lighting.lit(rgb(0xF0F4FC), 0.7))
    ridge = _draw_hills(pen, Hills(scroll * 0.4, 108, 8, 70), lighting.lit(rgb(0xBFD1EC), 0.5))
    for prop_pen, _ in _prop_positions(pen, ridge, 21, 0.7):
        props.pine(prop_pen, lighting.lit(rgb(0x54799A), 0.7))
    drifts = _draw_hills(pen, Hills(scroll * 0.8, 130, 4, 70), lighting.lit(WHITE, 0.3))
    for prop_pen, _ in _prop_positions(pen, drifts, 66, 1.4):
        props.pine(prop_pen, lighting.lit(rgb(0x1F4C58), 0.35), lighting.lit(WHITE, 0.1))


def _draw_peaks(pen: Pen, lighting: Lighting, scroll: float, rock: Colour, shade: Colour) -> None:
    for spacing, speed, distance, scale in ((120, 0.12, 1.15, 0.7), (210, 0.2, 0.65, 0.85)):
        colours = [lighting.lit(colour, distance) for colour in (rock, shade)]
        for x, size, _ in scatter(scroll * speed, spacing, spacing):
            prop_pen = pen.at(x, 126, scale + 0.25 * size)
            props.peak(prop_pen, colours[0], colours[1], lighting.lit(WHITE, distance / 3))


def _draw_hills(pen: Pen, hills: Hills, colour: Colour) -> Hills:
    """Fill the area below the hills, and return them so that props can be placed on top."""
    pen.shape(hills.down_to(_BOTTOM), colour)
    return hills


def _prop_positions(
    pen: Pen, hills: Hills, spacing: int, scale: float
) -> Iterator[tuple[Pen, float]]:
    """Yield a pen for each prop on top of the hills, with a number from 0 to 1 to vary it by."""
    for x, size, variety in scatter(hills.scroll, spacing, spacing, reach=70):
        yield pen.at(x, hills.y(x) + 2, scale * (0.75 + 0.5 * size)), variety


_PAINTERS: dict[Land, Callable[[Pen, Lighting, float], None]] = {
    "desert": _desert,
    "sagebrush": _sagebrush,
    "range": _range,
    "foothills": _foothills,
    "prairie": _prairie,
    "mountains": _mountains,
    "plains": _plains,
    "woods": _woods,
    "city": _city,
    "snowfield": _snowfield,
    "snowy_plains": _snowy_plains,
    "snowy_woods": _snowy_woods,
}
