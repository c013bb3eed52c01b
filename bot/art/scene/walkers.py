"""Three people on foot, facing right, about 70 high. The pen's origin is on the ground."""

from bot.art.colours import BROWN, GOLD, INK, ORANGE, PAPER, RED, TEAL, Colour, mix, rgb
from bot.art.pen import Pen, Point
from bot.art.scene.mood import Mood

_PARTY = ((-48, 0.94, TEAL, GOLD), (-2, 0.86, GOLD, RED), (46, 1.0, ORANGE, TEAL))
_STRIDES: tuple[list[Point], ...] = (
    [(-14, -1), (-6, -12), (0, -26), (9, -15), (11, 0)],
    [(-12, -5), (-1, -12), (0, -26), (4, -13), (3, 0)],
)


def draw_walkers(pen: Pen, mood: Mood, *, halted: bool) -> None:
    if mood.dark and not halted:
        for reach in (180, 145, 110):
            pen.shape([(60, -64), (reach, -36), (reach - 10, 6)], rgb(0xFFEFA8), 0.2)
    pen.box((-70, -2, 68, 5), INK, 3.5, opacity=0.2)
    if halted:
        for x, scale, coat, hat in _PARTY:
            _sitter(pen.at(x * 1.1, 0, scale * 1.2), mood, coat, hat)
    else:
        draw_walkers_alone(pen, mood)


def draw_walkers_alone(pen: Pen, mood: Mood) -> None:
    for index, (x, scale, coat, hat) in enumerate(_PARTY):
        walker = pen.at(x, 0, scale * 1.1)
        walker.line(_STRIDES[index % 2], INK, 7.5)
        _torso(walker.at(0, -25, turn=0.2), mood, coat, hat)
        walker.line([(19, -39), (24, 0)], mood.spotlit(BROWN), 2.2)
        _arm(walker, [(4, -44), (9, -35), (19, -34)], mood.spotlit(coat))


def _sitter(pen: Pen, mood: Mood, coat: Colour, hat: Colour) -> None:
    pen.line([(0, -3), (13, -16), (17, -1), (21, -1)], INK, 7.5)
    _torso(pen.at(-2, -2, turn=0.15), mood, coat, hat)
    _arm(pen, [(2, -21), (8, -15), (16, -17)], mood.spotlit(coat))


def _torso(pen: Pen, mood: Mood, coat: Colour, hat: Colour) -> None:
    """From the hips up."""
    paint = mood.spotlit
    pen.box((-19.5, -27.5, -3, -3.5), INK, 6)
    pen.box((-18, -26, -4, -5), paint(mix(hat, INK, 0.3)), 5)
    pen.box((-9.5, -27.5, 9.5, 3.5), INK, 7.5)
    pen.box((-8, -26, 8, 2), paint(coat), 6)
    pen.disc((1, -33), 8.8, INK)
    pen.disc((1, -33), 7.3, paint(hat))
    pen.disc((4, -31.5), 4.8, paint(rgb(0xE8B48A)))
    pen.line([(-5, -35), (8, -36)], paint(PAPER), 3)
    pen.disc((-1, -43), 3, paint(hat))
    pen.line([(-5, -25), (6, -25)], paint(PAPER), 3.5)


def _arm(pen: Pen, joints: list[Point], coat: Colour) -> None:
    pen.line(joints, mix(coat, INK, 0.3), 6)
    pen.disc(joints[-1], 3.4, INK)
