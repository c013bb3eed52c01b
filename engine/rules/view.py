"""All that a player may know. Discord, the terminal and every policy read only this."""

from dataclasses import dataclass

from engine.pack.finale import Endgame, Ending
from engine.pack.game import Game, Milepost
from engine.pack.influences import Influence, Note, Order, Persona, Weather
from engine.pack.road import Season
from engine.pack.scenes import Activity
from engine.pack.stock import Band
from engine.rules.boss import score, win_chance
from engine.rules.dawn import season_of
from engine.rules.dice import Bonus, bonuses_for
from engine.rules.endgame import endgame_now
from engine.rules.forecast import Forecast, forecast
from engine.rules.prompts import Prompt
from engine.rules.rates import influences
from engine.rules.state import State
from engine.rules.stock import capacity, levels, load


@dataclass(frozen=True, slots=True)
class View:
    game: Game
    day: int
    miles: float
    arrived: bool
    persona: Persona | None
    pace: Influence
    diet: Influence
    levels: dict[str, int]
    bands: dict[str, Band]
    load: int
    capacity: int
    bonuses: dict[str, tuple[Bonus, ...]]

    season: Season
    weather: Weather | None
    order: Order | None
    order_ends: int
    endgame: Endgame | None
    notes: tuple[tuple[Note, int | None], ...]
    threads: tuple[tuple[str, float], ...]
    """Each open thread's name, and the mile where it began. When it returns stays hidden."""
    delays: tuple[Activity, ...]
    ahead: tuple[Milepost, ...]

    forecast: Forecast
    forecasts: dict[str, dict[str, Forecast]]
    """For "pace" and "diet": each choice, with the other setting as it stands."""
    win_chance: float
    prompt: Prompt | None
    ending: Ending | None
    score: int


def view(state: State) -> View:
    game = state.game
    held = levels(state)
    sources = influences(state)
    paces = {name: forecast(state, pace, state.diet) for name, pace in game.paces.items()}
    diets = {name: forecast(state, state.pace, diet) for name, diet in game.diets.items()}
    return View(
        game=game,
        day=state.day,
        miles=state.miles,
        arrived=state.arrived,
        persona=state.persona,
        pace=state.pace,
        diet=state.diet,
        levels=held,
        bands=dict(state.bands),
        load=load(state, held),
        capacity=capacity(state),
        bonuses={skill: bonuses_for(skill, sources) for skill in game.content.dice.skills},
        season=season_of(state),
        weather=state.weather,
        order=state.order,
        order_ends=state.order_ends,
        endgame=endgame_now(state),
        notes=tuple((game.notes[name], last_day) for name, last_day in state.notes.items()),
        threads=tuple((t.card.thread or t.card.title, t.begun_at_mile) for t in state.threads),
        delays=() if state.arrived else tuple(state.delays),
        ahead=game.mileposts[state.next_milepost :],
        forecast=paces[state.pace.id],
        forecasts={"pace": paces, "diet": diets},
        win_chance=win_chance(game, held, state.boss_odds),
        prompt=state.prompt,
        ending=state.ending,
        score=score(state),
    )
