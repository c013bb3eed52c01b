"""This module measures text in the pictures' one font, and makes untrusted text fit a width."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from engine.language.installed import language_name
from engine.language.locales import SOURCE_LANGUAGE, current_locale, using

MIN_FONT_SIZE = 26
"""This is the smallest size that can be read when a phone shows 800 pixels as 320."""
OVERSAMPLING = 3
"""Pictures are drawn this many times too large and then reduced, which smooths their edges."""
MEDIUM, BOLD, HEAVY = 500, 700, 850
"""These are the font weights."""

_FONT_FILE = files("fontpkg_roboto_condensed") / "files" / "RobotoCondensed[wght].ttf"
_MAX_CHARACTERS = 160
"""This is more characters than the widest line can hold, so it only limits the work."""
_NEVER_A_GLYPH = "\uffff"


@dataclass(frozen=True, slots=True)
class Glyph:
    """A glyph is one drawn character, measured in oversampled pixels from its baseline origin."""

    mask: Image.Image
    left: int
    top: int
    advance: int


@dataclass(frozen=True, slots=True)
class Text:
    """This is one line of text. The font must have a glyph for each of its characters."""

    words: str
    size: int = MIN_FONT_SIZE
    weight: int = BOLD

    @property
    def glyphs(self) -> list[Glyph]:
        return [_glyph(character, self.size, self.weight) for character in self.words]

    @property
    def width(self) -> float:
        return sum(glyph.advance for glyph in self.glyphs) / OVERSAMPLING


def drawable_text(words: str) -> str:
    """Return the text on one line. What the font lacks is made plain, or else removed."""
    composed = unicodedata.normalize("NFC", words.strip()[:_MAX_CHARACTERS])
    plain = "".join(_drawable(each) or unicodedata.normalize("NFKC", each) for each in composed)
    return " ".join("".join(map(_drawable, plain)).split())[:_MAX_CHARACTERS]


def whole_text(words: str) -> str | None:
    """Return the text on one line, or None if drawing it would lose anything that can be seen.

    Fancy letters are made plain only if the font lacks them.
    """
    if len(words) > _MAX_CHARACTERS:
        return None
    visible = "".join(each for each in words if unicodedata.category(each) != "Cf")
    for form in ("NFC", "NFKC"):
        line = " ".join(unicodedata.normalize(form, visible).split())
        if all(map(_drawable, line)):
            return line
    return None


@contextmanager
def in_a_drawable_language() -> Iterator[None]:
    """Keep a picture's own words in English if the font cannot draw even the language's name."""
    locale = current_locale()
    is_drawable = whole_text(language_name(locale.language))
    with using(locale if is_drawable else locale._replace(language=SOURCE_LANGUAGE)):
        yield


def capitalised(name: str) -> str:
    """Capitalise the first letter, for names that a pack writes like "the North Platte"."""
    return name[:1].upper() + name[1:]


def fit(words: str, width: float, size: int = MIN_FONT_SIZE, weight: int = BOLD) -> Text:
    """Fit text to `width` by shrinking it to the smallest readable size, then shortening it."""
    text = Text(drawable_text(words), size, weight)
    while text.width > width and text.size > MIN_FONT_SIZE:
        text = Text(text.words, max(MIN_FONT_SIZE, text.size - 2), weight)
    kept = text.words
    while text.width > width and kept:
        kept = kept[: min(len(kept) - 1, int(len(kept) * width / text.width) + 1)].rstrip()
        text = Text(f"{kept}…" if kept else "", text.size, weight)
    return text


def wrap(words: str, width: float, size: int, weight: int = BOLD) -> list[Text]:
    """Return one line if the text fits at this size, or else two lines of about the same length."""
    whole = Text(drawable_text(words), size, weight)
    spaces = [index for index, character in enumerate(whole.words) if character == " "]
    if whole.width <= width or not spaces:
        return [fit(whole.words, width, size, weight)]
    cut = min(spaces, key=lambda index: abs(index - len(whole.words) / 2))
    halves = whole.words[:cut], whole.words[cut:]
    size = min(fit(half, width, size, weight).size for half in halves)
    return [fit(half, width, size, weight) for half in halves]


@lru_cache(maxsize=64)
def _font(pixels: int, weight: int) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so text is laid out alike on every host.
    font = ImageFont.FreeTypeFont(str(_FONT_FILE), pixels, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight])
    return font


@lru_cache(maxsize=1024)
def _glyph(character: str, size: int, weight: int) -> Glyph:
    font = _font(size * OVERSAMPLING, weight)
    left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, font, "ls")
    return Glyph(mask, left, top, round(font.getlength(character)))


@lru_cache(maxsize=4096)
def _drawable(character: str) -> str:
    """Return the character if the font can draw it, a space for any whitespace, or else ""."""
    if character.isspace():
        return " "
    if unicodedata.category(character)[0] in "CM" or character in "\ufffc\ufffd":
        return ""
    missing = _glyph(_NEVER_A_GLYPH, MIN_FONT_SIZE, BOLD)
    return "" if _glyph(character, MIN_FONT_SIZE, BOLD) == missing else character
