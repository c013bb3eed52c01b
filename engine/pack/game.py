"""A game is one pack under one choice of settings, with lookup tables for the rules."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import fsum, inf
from sys import maxsize
from typing import TypeVar

from mypy_extensions import mypyc_attr

from engine.errors import SettingsError, quote, with_suggestion
from engine.language.locales import ENGLISH, Locale
from engine.language.messages import N_, NP_, _
from engine.pack.roads.graph import MapGraph
from engine.pack.roads.road import Road, road_along, road_of
from engine.pack.schema.content import MAX_LEG_DAYS, OpenRoad
from engine.pack.schema.endings import BUILT_IN_ENDINGS, Endgame, Scoped
from engine.pack.schema.influences import Hour, Influence, Modifiers
from engine.pack.schema.journey import FATIGUE_MILES, Travel, Wear
from engine.pack.schema.meters import Stock
from engine.pack.schema.route import Season
from engine.pack.schema.scenes import Scene
from engine.pack.schema.text import Variant
from engine.pack.source.parsing import Pack
from engine.pack.translation.translation import translation_of

LAST_DAY_WITHOUT_A_CALENDAR = 400
_ONE_A_DAY = Travel(mpd_base=1, mpd_min=0.01, mpd_max=100)
_ONLY_WARNINGS = OpenRoad(
    lines=(Variant(text=NP_("default", "Nothing can be done about it from here.")),),
    drive_lines=(Variant(text=NP_("default", "You go on.")),),
)
"""A pack without an `open_road` stops on the way only to warn the crew."""

_NO_FAMILY = N_("There is no family {name}.")
_NO_STRATEGY = N_("There is no strategy {name}.")

S = TypeVar("S", bound=Scoped)


@dataclass(frozen=True, slots=True)
class Settings:
    """The settings requested for a run. A field that is None takes the pack's default."""

    family: str | None = None
    strategy: str | None = None
    leg_days: int | None = None


@mypyc_attr(weakrefs=True)
class Game:
    """The tables are built once and never change, so any number of runs can share a game."""

    def __init__(
        self, pack: Pack, settings: Settings | None = None, locale: Locale = ENGLISH
    ) -> None:
        settings = settings or Settings()
        self.locale = locale
        """This changes the game's text, and nothing else."""
        self.translation = translation_of(pack, locale.language)
        content, defaults = self.translation.content, pack.content.defaults
        self.pack = pack
        self.cache_key = object()
        """This stands for the game in caches, which must not keep it in memory."""
        self.content = content
        self.family = _match_setting(_NO_FAMILY, settings.family or defaults.family, pack.families)
        self.strategy = _match_setting(
            _NO_STRATEGY, settings.strategy or defaults.strategy, pack.strategies
        )
        self.leg_days = defaults.leg_days if settings.leg_days is None else settings.leg_days
        if not 1 <= self.leg_days <= MAX_LEG_DAYS:
            raise SettingsError(
                _(
                    "A leg lasts 1 to {most} days, not {asked}.",
                    most=MAX_LEG_DAYS,
                    asked=str(self.leg_days),
                )
            )
        self.journey = pack.journeys[self.family, self.strategy]
        self.travel = self.journey.travel or _ONE_A_DAY
        self.endgame = self._first_that_fits(content.endgames)
        self.boss = content.boss
        self.bias = self._first_that_fits(self.boss.bias if self.boss else ())
        self.open_road = content.open_road or self.translation.supplied_part(_ONLY_WARNINGS)
        self.score_is_objective = bool(content.score and content.score.objective)
        self._index_daily_rules()
        self._index_content()
        self._index_stock()
        self._index_time()
        self._index_route()

    def _index_daily_rules(self) -> None:
        """Copy the numbers that every day reads, since a pack's models are slower to read."""
        content, wear, breakdown = self.content, self.journey.wear, self.journey.breakdown
        self.hours, self.no_food = content.hours, content.no_food
        self.has_weather, self.has_parts = bool(content.weather), bool(content.parts)
        self.has_characters = bool(content.characters)
        self.longest_extreme = content.skies.longest_extreme if content.skies else maxsize
        self.order_chance = content.decrees.chance if content.decrees else None
        self.base_wear = wear.base if wear else 0.0
        self.fatigue_k = wear.fatigue_k if wear else 0.0
        self.comfort_miles = wear.comfort_miles if wear else inf
        self.breakdown_beta = breakdown.beta if breakdown else 0.0
        self.top_card_chance = content.encounters.chance * max(1, content.encounters.crowded_factor)
        self.endgame_mile = self.endgame.from_mile if self.endgame else inf

    def _index_content(self) -> None:
        content = self.content
        self.activities = {activity.id: activity for activity in content.activities}
        self.acts = {act.id: act for act in content.acts}
        self.cards = {card.id: card for card in content.cards}
        self.scenes: dict[str, Scene] = {s.id: s for s in (*content.scenes, *content.cards)}
        self.carts = {cart.id: cart for cart in (content.store.carts if content.store else ())}
        built_in = [self.translation.supplied_part(ending) for ending in BUILT_IN_ENDINGS]
        self.endings = {ending.id: ending for ending in (*built_in, *content.endings)}
        self.notes = {note.id: note for note in content.notes}
        self.terrain = {terrain.id: terrain for terrain in content.terrain}
        self.paces = {pace.id: pace for pace in content.paces}
        self.diets = {diet.id: diet for diet in content.diets}
        self.standing = {"pace": self.paces, "diet": self.diets}
        self.usual_pace = _named_or_first(self.paces, content.defaults.pace)
        self.usual_diet = _named_or_first(self.diets, content.defaults.diet)

    def _index_stock(self) -> None:
        content = self.content
        self.meters = {meter.id: meter for meter in content.meters}
        self.stock: dict[str, Stock] = {s.id: s for s in (*content.meters, *content.items)}
        english = self.pack.content
        self.english_stock: dict[str, Stock] = {s.id: s for s in (*english.meters, *english.items)}
        self.food, self.money = content.roles.food, content.roles.money
        self.vehicle = content.roles.vehicle
        self.caps = {name: stock.max for name, stock in self.stock.items()}
        self.float_caps = {name: float(cap) for name, cap in self.caps.items()}
        """Python compares two floats more quickly than a float and an integer."""
        self.empty_stock = dict.fromkeys(self.stock, 0)
        self.prices = {name: stock.price or 0 for name, stock in self.stock.items()}
        self.weights = {name: stock.weight for name, stock in self.stock.items() if stock.weight}
        self.weighty_meters = tuple(meter.id for meter in content.meters if meter.weight)
        self.bad_when_high = tuple(meter.id for meter in content.meters if meter.bad == "high")
        self.daily_drain = {
            name: (daily.base + daily.decay) * self.meters[name].harm
            for name, daily in self.journey.daily.items()
        }
        for meter in content.meters:
            if meter.daily:
                self.daily_drain[meter.id] = self.daily_drain.get(meter.id, 0) + meter.daily
        self.rest_heal = {
            name: -daily.rest_heal * self.meters[name].harm
            for name, daily in self.journey.daily.items()
            if daily.rest_heal
        }
        self.fatal_meters = tuple(meter for meter in content.meters if meter.ending)
        self.fatal_levels = tuple((m.id, m.worst, m.harm) for m in self.fatal_meters)
        """This holds the id, the worst level and the direction of harm of each fatal meter."""
        self.goal_meters = tuple(meter for meter in content.meters if meter.goal)
        self.banded_meters = tuple(meter for meter in content.meters if meter.bands)
        self.gear = {item.id: item for item in content.items if item.has_effects}
        self.shortfalls = {name: s.shortfall for name, s in self.stock.items() if s.shortfall}
        deciding = [meter.id for meter in (*self.fatal_meters, *self.goal_meters)]
        self.deciding_stock = frozenset([*deciding, *self.shortfalls])
        """These are the ids of the stock whose change can end the run."""
        self.named_items = {item.id: item for item in content.items if item.group}

    def _index_time(self) -> None:
        content, calendar = self.content, self.content.calendar
        self.last_day = calendar.last_day if calendar else LAST_DAY_WITHOUT_A_CALENDAR
        self.last_day_is_fatal = True
        """Whether running out of days loses the run, so that a clock must warn of it."""
        if calendar and (calendar.scene or content.format > 1):
            self.last_day_is_fatal = bool(calendar.ending and not self.endings[calendar.ending].won)
        self.too_late = calendar.too_late if calendar else None
        self.average_hour = _average_hour(content.hours) if content.hours else None
        self._year = [season for season in content.seasons for _day in range(season.days)]
        self._season_starts = [0, *accumulate(season.days for season in content.seasons)]

    def _index_route(self) -> None:
        route, mystery = self.content.route, self.content.mystery
        distance = self.journey.victory_miles
        if distance and self.boss:
            distance = max(distance, self.boss.distance_required)
        self.graph: MapGraph | None = None
        self.scale = 1.0
        """A mile that the pack names is multiplied by this to give a mile of the run."""
        self.road = Road()
        """A run starts on this road. On a map it has no ways yet."""
        if route and route.length:
            distance = distance or route.length
            self.scale = distance / route.length
            self.road = road_of(route, distance, self.scale)
        elif route:
            self.graph = MapGraph(route, self.terrain, distance)
            self.scale, self.road = self.graph.scale, road_along(self.graph, ())
        self.distance = distance if route else None
        """This is the length of every way to the goal. It is None if they differ, or if none is."""
        self.most_wear = _most_wear(self.journey.wear, self.distance, self.endgame)
        self.accusation_mile = mystery.mile * self.scale if mystery and mystery.mile else inf

    @property
    def settings(self) -> Settings:
        return Settings(self.family, self.strategy, self.leg_days)

    def in_locale(self, locale: Locale) -> "Game":
        """Return the same game, told in another language or in other units."""
        return self if locale == self.locale else Game(self.pack, self.settings, locale)

    def season_on(self, day: int, first_season: int) -> Season | None:
        """Return the season on a day. A run starts on the first day of its first season."""
        if not self._year:
            return None
        return self._year[self._day_of_year(day, first_season)]

    def last_day_of_season(self, day: int, first_season: int) -> float:
        """Return the day on which the season of this day ends, or infinity if there are none."""
        if not self._year:
            return inf
        now = self._day_of_year(day, first_season)
        return day + self._season_starts[bisect_right(self._season_starts, now)] - now - 1

    def _day_of_year(self, day: int, first_season: int) -> int:
        return (self._season_starts[first_season] + max(day - 1, 0)) % len(self._year)

    def _first_that_fits(self, entries: Iterable[S]) -> S | None:
        return next((entry for entry in entries if entry.fits(self.family, self.strategy)), None)


def _most_wear(wear: Wear | None, distance: float | None, endgame: Endgame | None) -> float:
    """Return the most that a day can wear the vehicle, before any influence's factor."""
    if wear is None:
        return 0
    most = wear.base
    if wear.fatigue_k:
        most += wear.fatigue_k * max(0, (distance or inf) - wear.comfort_miles) / FATIGUE_MILES
    return most * max(1, endgame.wear) if endgame else most


def _named_or_first(by_id: dict[str, Influence], name: str | None) -> Influence | None:
    return by_id[name] if name else next(iter(by_id.values()), None)


def _average_hour(hours: Sequence[Hour]) -> Hour:
    """Return an hour with the average temperature, for use in forecasts.

    It leaves miles alone, because the route's `typical_progress` includes the hours' effect.
    """
    degrees = fsum(hour.modifiers.degrees for hour in hours) / len(hours)
    return Hour(id="average", label="average", modifiers=Modifiers(degrees=degrees))


def _match_setting(unknown: str, typed: str | None, known: Sequence[str]) -> str:
    """Return the known name that was typed, ignoring case and reading spaces or hyphens as `_`."""
    if typed is None:
        return known[0]
    name = re.sub(r"[\s-]+", "_", typed.strip().lower())
    if name not in known:
        raise SettingsError(with_suggestion(_(unknown, name=quote(typed)), typed, known))
    return name
