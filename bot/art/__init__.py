"""This package draws the pictures as PNG bytes, with their own words in the current locale.

Drawing depends on nothing else but its arguments, and is safe on any thread.
"""

from bot.art.chances import draw_chances
from bot.art.maps.route import draw_map
from bot.art.poster import Role, draw_poster
from bot.art.strip import draw_strip

__all__ = ["Role", "draw_chances", "draw_map", "draw_poster", "draw_strip"]
