"""What must be true of the plot of every debrief."""

from itertools import combinations_with_replacement

from engine.debrief.plot_line import LARGE_FALL, marked_steps, plot_line
from engine.players.results import result_of


def plot_faults(found, run):
    """Return a sentence for each marker that goes the wrong way and each unexplained fall."""
    chances = [each.chance for each in found.decisions]
    result = result_of(run) / (found.best_score or 1)
    line = plot_line([*chances, result], found.turning_points, found.best_score or 100)
    faults, explained = [], set()
    for point in found.turning_points:
        steps = marked_steps(line, point)
        explained.update(steps)
        if any(step.change * point.points < 0 for step in steps):
            faults.append(f"The line goes the other way at: {point.text}")
    for fall in found.falls:
        explained.update(step for step in line if fall.turn <= step.turn <= fall.last_turn)
    for first, last in combinations_with_replacement(range(len(line)), 2):
        is_large = line[first].before - line[last].after >= LARGE_FALL
        if is_large and explained.isdisjoint(line[first : last + 1]):
            faults.append(f"Nothing explains turns {line[first].turn} to {line[last].turn}.")
    return faults
