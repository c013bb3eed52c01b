"""This module draws the road and the barrier. The pen's origin is under the traveller."""

from bot.art.colours import CREAM, GOLD, NAVY, RED, WHITE, mix, rgb
from bot.art.pen import WIDTH, Pen
from bot.art.scene.lighting import Lighting
from engine.pack.schema.looks import Land, Way

TILT: dict[Way, float] = {"level": 0, "blocked": 0, "uphill": -0.095, "downhill": 0.095}

_VERGES: dict[Land, int] = {
    "desert": 0xC9803F,
    "sagebrush": 0xB09A68,
    "range": 0x9A9858,
    "foothills": 0xB8963F,
    "prairie": 0x8F9C4A,
    "mountains": 0x4C7A52,
    "plains": 0x7C9440,
    "woods": 0x3B7340,
    "city": 0x686C80,
    "snowfield": 0xEDF2FB,
    "snowy_plains": 0xEDF2FB,
    "snowy_woods": 0xEDF2FB,
}


def draw_road(pen: Pen, land: Land, lighting: Lighting, scroll: float, *, paved: bool) -> None:
    verge = rgb(_VERGES[land])
    pen.box((-WIDTH, -15, WIDTH, 90), lighting.lit(verge))
    if paved:
        pen.box((-WIDTH, -12, WIDTH, 13), lighting.lit(CREAM))
        pen.box((-WIDTH, -10.5, WIDTH, 11.5), lighting.lit(rgb(0x3B3F54)))
        for x in range(-WIDTH, WIDTH, 56):
            left = x - scroll % 56
            pen.box((left, 1, left + 28, 3.5), lighting.highlighted(GOLD))
    else:
        trodden = mix(verge, rgb(0x5570A8), 0.35)
        pen.box((-WIDTH, -9, WIDTH, 10), lighting.lit(trodden))
        for step in range(6, 48):
            x, y = -step * 13, 3 if step % 2 else -3
            pen.line([(x, y), (x + 4, y)], lighting.lit(mix(trodden, NAVY, 0.35)), 3)


def draw_barrier(pen: Pen, lighting: Lighting) -> None:
    for x in (-22, 22):
        pen.line([(x - 5, 6), (x, -44), (x + 5, 6)], lighting.highlighted(NAVY), 3.5)
        pen.disc((x, -51), 10, GOLD, 0.35)
        pen.disc((x, -51), 5, GOLD)
    for top in (-43, -23):
        pen.box((-37, top - 2, 37, top + 15), NAVY, 2)
        pen.box((-35, top, 35, top + 13), lighting.highlighted(WHITE))
        for x in (-35, -10, 15):
            pen.shape([(x + 8, top), (x + 20, top), (x + 12, top + 13), (x, top + 13)], RED)
