"""These functions draw the objects in a landscape, each upwards from the pen's origin."""

from bot.art.colours import BROWN, CREAM, GOLD, NAVY, RED, WHITE, Colour, mix, rgb
from bot.art.pen import Pen, polar
from bot.art.scene.lighting import Lighting
from bot.art.scene.scatter import noise


def peak(pen: Pen, rock: Colour, shade: Colour, snow: Colour) -> None:
    spine = [(0, -100), (-7, -76), (9, -56), (-4, -30), (16, 0)]
    flank = [(150, 0), (62, -52), (44, -58)]
    pen.shape([(-150, 0), (-66, -50), (-50, -54), (0, -100), *flank[::-1]], rock)
    pen.shape([(0, -100), (-35, -68), (-20, -72), (-17, -60), (-3, -70), (-7, -76)], snow)
    pen.shape([*spine, *flank], shade)
    pen.shape([*spine[:2], (4, -62), (12, -73), (35, -66)], mix(snow, shade, 0.4))


def mesa(pen: Pen, half_width: float, rock: Colour, shade: Colour) -> None:
    side = [(half_width, -60), (half_width + 4, -56), (half_width + 8, -30), (half_width + 56, 0)]
    pen.shape([*((-x, y) for x, y in reversed(side)), *side], rock)
    pen.shape([*side, (half_width + 4, 0), (half_width - 10, -30), (half_width - 8, -60)], shade)
    pen.box((-half_width - 5, -46, half_width - 6, -43), shade)


def pine(pen: Pen, needles: Colour, snow: Colour | None = None) -> None:
    pen.box((-1.5, -8, 1.5, 3), needles)
    for base, half in ((-5, 13), (-16, 10.5), (-26, 7.5)):
        pen.shape([(-half, base), (0, base - 19), (half, base)], needles)
        if snow:
            pen.shape([(-half * 0.7, base - 3), (0, base - 16), (half * 0.2, base - 6)], snow)


def oak(pen: Pen, leaves: Colour, bark: Colour) -> None:
    for centre, radius in (((-9, -21), 10), ((9, -22), 11), ((0, -33), 12)):
        pen.disc(centre, radius, leaves)
    pen.line([(0, 3), (0, -24)], bark, 3)
    pen.line([(0, -13), (7, -21)], bark, 2)


def cactus(pen: Pen, colour: Colour) -> None:
    pen.line([(0, 2), (0, -38)], colour, 7)
    pen.line([(0, -13), (-8, -14), (-10, -17), (-10, -27)], colour, 5)
    pen.line([(0, -19), (8, -20), (10, -23), (10, -32)], colour, 5)


def shrub(pen: Pen, leaves: Colour) -> None:
    for centre, radius in (((-6, -2), 5), ((6, -2), 5), ((0, -5), 6)):
        pen.disc(centre, radius, leaves)


def turbine(pen: Pen, colour: Colour, degrees: float) -> None:
    hub = (0, -52)
    pen.shape([(-2.2, 3), (-1, -52), (1, -52), (2.2, 3)], colour)
    for blade in (degrees, degrees + 120, degrees + 240):
        pen.shape([hub, polar(hub, 8, blade + 28), polar(hub, 30, blade)], colour)
    pen.disc(hub, 2.4, colour)


def farm(pen: Pen, lighting: Lighting) -> None:
    pen.box((17, -38, 31, 10), lighting.lit(rgb(0xC9CFCB), 0.3), 7)
    barn = [(-17, 5), (-17, -15), (-11, -25), (0, -30), (11, -25), (17, -15), (17, 5)]
    pen.shape(barn, lighting.lit(RED, 0.3))
    pen.line(barn[1:-1], lighting.lit(CREAM, 0.3), 2)
    pen.box((-5, -12, 5, 2), GOLD if lighting.dark else lighting.lit(CREAM, 0.3))


def tower(pen: Pen, width: float, height: float, wall: Colour, window: Colour | None) -> None:
    pen.box((0, -height, width, 0), wall)
    pen.box((width * 0.25, -height - 6, width * 0.7, -height), wall)
    if height > 84:
        pen.line([(width * 0.47, -height), (width * 0.47, -height - 20)], wall, 2)
    if window:
        for y in range(8, int(height) - 8, 11):
            for x in range(5, int(width) - 7, 9):
                if noise(x * 31 + y, int(height)) < 0.6:
                    pen.box((x, y - height, x + 4, y - height + 5), window)


def snow_fence(pen: Pen, lighting: Lighting) -> None:
    wood = lighting.lit(mix(BROWN, NAVY, 0.2), 0.4)
    for x in range(0, 61, 15):
        pen.line([(x, 3), (x + 2, -18)], wood, 2)
    for y in (-4, -9, -14):
        pen.line([(-2, y), (64, y)], wood, 2)
    pen.shape([(-14, 6), (20, -4), (44, -1), (80, 6)], lighting.lit(WHITE, 0.3))
