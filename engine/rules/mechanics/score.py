"""A run's score."""

import math

from engine.pack.game import Game
from engine.rules.mechanics.stock import levels
from engine.rules.model.position import Position


def score(position: Position) -> int:
    """Return the points that the run has earned. Before its ending, they are the points so far."""
    game, ending = position.game, position.ending
    rules, points = game.content.score, float(ending.points if ending else 0)
    if rules is None:
        return int(points)
    held = levels(position)
    points += position.miles * rules.per_mile
    if position.arrived or (ending and ending.won):
        if game.content.calendar:
            points += (game.last_day - position.day) * rules.per_day_to_spare
        for name, weight in rules.stock.items():
            points += weight * held[name]
    for name, weight in rules.banked.items():
        points += weight * held[name]
    return max(0, math.floor(points))


def keeps_score(game: Game) -> bool:
    """Return whether any run of the game can earn points."""
    return game.content.score is not None or any(each.points for each in game.content.endings)
