"""The looks that pictures can draw. A pack picks from them for its travellers, weather and land."""

from typing import Literal

Traveller = Literal["motorists", "walkers"]
Sky = Literal["clear", "cloud", "rain", "snow", "fog", "heat", "smoke"]
Light = Literal["day", "twilight", "night"]
Land = Literal[
    "desert",
    "sagebrush",
    "range",
    "foothills",
    "mountains",
    "prairie",
    "plains",
    "woods",
    "city",
    "snowfield",
    "snowy_plains",
    "snowy_woods",
]
Way = Literal["level", "uphill", "downhill", "blocked"]

WINTER = "winter"
UNDER_SNOW: dict[Land, Land] = {
    "sagebrush": "snowfield",
    "range": "snowfield",
    "mountains": "snowfield",
    "prairie": "snowy_plains",
    "plains": "snowy_plains",
    "woods": "snowy_woods",
}
"""In a season whose id is `WINTER`, pictures show these lands under snow."""
