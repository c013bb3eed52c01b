"""This module draws the strip, which is the wide picture at the top of a turn."""

from bot.art.colours import CREAM, GOLD, NAVY, TEAL
from bot.art.dice import draw_die
from bot.art.gauges import band_height, draw_band
from bot.art.pen import WIDTH, Pen, clamp_fraction
from bot.art.scene.backdrop import draw_backdrop, draw_floor
from bot.art.scene.land import draw_land
from bot.art.scene.lighting import Lighting
from bot.art.scene.road import TILT, draw_barrier, draw_road
from bot.art.scene.sky import draw_sky
from bot.art.scene.van import draw_van
from bot.art.scene.walkers import draw_walkers
from bot.art.scene.weather import draw_weather
from bot.art.signs import draw_boards, draw_posts
from engine.story.picture_specs import Strip

HEIGHT = 180
"""This is the height of the scene, under which the gauges go."""
_SCENERY_LENGTH = 30_000
_TRAVELLER_X, _SUN_X = 292, 392
_ROAD_Y = {"level": 152, "blocked": 152, "uphill": 153, "downhill": 135}


def draw_strip(strip: Strip) -> bytes:
    progress = clamp_fraction(strip.progress, "The strip's progress")
    scroll = progress * _SCENERY_LENGTH
    lighting = Lighting.of(strip.sky, strip.light)
    pen = Pen.blank(HEIGHT + band_height(strip.gauges, strip.party), lighting.zenith)
    road = pen.at(_TRAVELLER_X, _ROAD_Y[strip.way], rotation=TILT[strip.way])
    if strip.land:
        draw_sky(pen, lighting, scroll, sun=(_SUN_X, 62 if strip.light == "twilight" else 38))
        draw_land(pen, strip.land, lighting, scroll)
        draw_weather(pen, lighting, scroll)
        draw_posts(pen, strip.ahead, HEIGHT)
        draw_road(road, strip.land, lighting, scroll, paved=strip.traveller == "motorists")
    else:
        draw_backdrop(pen, HEIGHT, (_TRAVELLER_X, _ROAD_Y[strip.way]), TEAL)
        draw_posts(pen, strip.ahead, HEIGHT)
        draw_floor(road)
    draw_boards(pen, strip.ahead, outdoors=strip.land is not None)
    if strip.traveller == "motorists":
        draw_van(road, lighting, halted=strip.halted, party=strip.party)
    else:
        draw_walkers(road, lighting, halted=strip.halted)
    if strip.way == "blocked":
        draw_barrier(road.at(136, 0), lighting)
    if strip.die:
        draw_die(pen, strip.die)
    if strip.gauges or strip.party:
        draw_band(pen.at(0, HEIGHT), strip.gauges, strip.party)
    if strip.has_goal:
        _draw_progress(pen, progress)
    return pen.png(palette=True)


def _draw_progress(pen: Pen, progress: float) -> None:
    x = 7 + progress * (WIDTH - 14)
    pen.box((0, HEIGHT - 8, WIDTH, HEIGHT), NAVY)
    pen.box((0, HEIGHT - 6, x, HEIGHT), GOLD)
    pen.disc((x, HEIGHT - 6), 8, NAVY)
    pen.disc((x, HEIGHT - 6), 5.5, CREAM)
