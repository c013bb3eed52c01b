"""The day that is being played, which each of its steps reads and adds to."""

from engine.pack.schema.scenes import Activity
from engine.rules.model.climate import Climate
from engine.rules.model.events import DayKind, DayRecord, Event
from engine.rules.model.rate_table import Rates
from engine.rules.model.state import State


class Day:
    def __init__(self, climate: Climate, rates: Rates, events: list[Event]) -> None:
        self.climate = climate
        self.rates = rates
        self.events = events
        self.kind: DayKind = "Travel"
        self.activity: Activity | None = None
        self.miles = 0.0

    def record(self, state: State) -> DayRecord:
        """Return the record of this day. Call this when the day is over."""
        return DayRecord(
            state.day,
            self.climate.region,
            self.climate.season,
            state.weather,
            state.terrain,
            state.hour,
            self.events,
            self.kind,
            self.activity,
            self.miles,
            state.miles,
            self.rates.meters.feels_like,
            state.stock.copy(),
        )
