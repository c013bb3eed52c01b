"""Decisions. A run is its pack, settings, seed and these."""

from typing import Literal, NamedTuple

Setting = Literal["pace", "diet"]
IntentKind = Literal["pace", "diet", "choose"]

SETTINGS: tuple[Setting, ...] = ("pace", "diet")


class Intent(NamedTuple):
    kind: IntentKind
    value: str
