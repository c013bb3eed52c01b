"""What players may know of a run. Discord, the terminal and every policy read only this."""

from engine.pack.roads.road import Milepost
from engine.pack.schema.route import Town
from engine.pack.schema.scenes import Card
from engine.rules.forecast import Forecast, forecast
from engine.rules.intents import Setting
from engine.rules.mechanics.boss import win_chance
from engine.rules.mechanics.stock import levels
from engine.rules.model.position import Position, Snapshot
from engine.rules.model.prompts import Source
from engine.rules.model.state import State


class View(Snapshot):
    """A copy of the run's position, with stock in whole numbers and no reference to the state."""

    __slots__ = ("levels", "threads", "town_reached")

    def __init__(
        self,
        of: Position,
        stock: dict[str, float],
        shown_levels: dict[str, int],
        threads: list[tuple[Card, float]],
        town_reached: Town | None,
    ) -> None:
        super().__init__(of, stock, of.solution if of.ending else None)
        self.levels = shown_levels
        self.threads = threads
        """Each pending follow-up card, with the mile where it was promised but not its due day."""
        self.town_reached = town_reached
        """The town whose prompt is queued behind the open prompt, or None."""

    @property
    def ahead(self) -> tuple[Milepost, ...]:
        """The places on the road that have not been reached yet."""
        return self.road.mileposts[self.next_milepost :]

    @property
    def win_chance(self) -> float | None:
        """The chance of beating the boss with the present stock and odds, if there is a boss."""
        return win_chance(self.game, self.levels, self.boss_odds, len(self.party.aboard))

    @property
    def forecast(self) -> Forecast:
        return forecast(self, self.pace, self.diet)

    def forecast_with(self, setting: Setting, choice: str) -> Forecast:
        """Return the forecast with the pace or the diet changed, and the other left as it is."""
        to = self.game.standing[setting][choice]
        return forecast(self, to, self.diet) if setting == "pace" else forecast(self, self.pace, to)

    def copy(self) -> "View":
        """Return a view that can be changed, as a projection does, without changing this one."""
        return View(self, self.stock.copy(), self.levels, self.threads, self.town_reached)

    def once_set_out(self) -> "View":
        """Return this view as it would be after leaving the refuge."""
        outside = self.copy()
        outside.at_refuge = False
        outside.refresh_influences()
        return outside


def view(state: State) -> View:
    """Return a snapshot of what players may know. It does not change as the run goes on."""
    shown = levels(state)
    threads = [(each.card, each.begun_at_mile) for each in state.threads] if state.threads else []
    town = _first_town(state.waiting) if state.waiting else None
    seen = View(state, dict(shown), shown.copy(), threads, town)
    # The unrounded stock must not be in the view.
    seen.last_rounding = None
    if state.arrived:
        seen.delays = []
    return seen


def _first_town(waiting: list[Source]) -> Town | None:
    return next((each for each in waiting if isinstance(each, Town)), None)
