"""This module draws the strip, which is the wide picture at the top of a turn."""

from bot.art.colours import CREAM, GOLD, NAVY, TEAL
from bot.art.dice import draw_die
from bot.art.gauges import band_height, draw_band
from bot.art.pen import WIDTH, Pen, clamp_fraction
from bot.art.scene.backdrop import draw_backdrop, draw_floor
from bot.art.scene.figures.travellers import draw_travellers
from bot.art.scene.lighting import Lighting
from bot.art.scene.road import TILT, draw_barrier
from bot.art.scene.stage import SPOTS, Stage
from bot.art.signs import draw_boards, draw_posts
from bot.art.text import in_a_drawable_language
from engine.story.picture_specs import Strip

HEIGHT = 180
"""This is the height of the scene, under which the gauges go."""
_SCENERY_LENGTH = 30_000
_TRAVELLER_X, _SUN_X = 292, 392
_ROAD_Y = {"level": 152, "blocked": 152, "uphill": 153, "downhill": 135}


@in_a_drawable_language()
def draw_strip(strip: Strip) -> bytes:
    progress = clamp_fraction(strip.progress, "The strip's progress")
    scroll = progress * _SCENERY_LENGTH
    lighting = Lighting.of(strip.sky, strip.light)
    pen = Pen.blank(HEIGHT + band_height(strip.gauges, strip.party), lighting.zenith)
    way = "level" if strip.land in SPOTS or strip.traveller == "stranded" else strip.way
    road = pen.at(_TRAVELLER_X, _ROAD_Y[way], rotation=TILT[way])
    stage = Stage(strip.land, lighting, scroll) if strip.land else None
    if stage:
        stage.draw_background(pen, sun=(_SUN_X, 62 if strip.light == "twilight" else 38))
        # Between walls the signs hang from the roof.
        draw_posts(pen, strip.ahead, 0 if stage.wall else HEIGHT)
        stage.draw_ground(road, strip.traveller)
    else:
        draw_backdrop(pen, HEIGHT, (_TRAVELLER_X, _ROAD_Y[way]), TEAL)
        draw_posts(pen, strip.ahead, HEIGHT)
        draw_floor(road)
    draw_boards(pen, strip.ahead, outdoors=stage is not None and strip.traveller != "delvers")
    draw_travellers(road, strip.traveller, lighting, strip.party, halted=strip.halted)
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
