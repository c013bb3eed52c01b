"""The functions that run in the lab's workers. Each job carries its pack, so none needs setup."""

import json
from dataclasses import dataclass, field
from functools import lru_cache

from engine.lab.auto_picks import PickCounts
from engine.lab.dead_parameters import ParameterVerdict, Recording, judge_parameter, record_runs
from engine.lab.guards import Cell
from engine.lab.pacing import RunPacing
from engine.lab.run_curves import RunCurves
from engine.lab.trials import Trial, play_steps, play_trial, record_trial
from engine.lab.variety import RunStory
from engine.pack.game import Game, Settings
from engine.pack.source.parsing import Pack, parse_pack
from engine.rules.play import start

RETRY_RUNS_FACTOR = 5


@dataclass(frozen=True, slots=True)
class Batch:
    """A range of seeds for one worker to play with one policy."""

    source: str
    """The pack's documents, as JSON."""
    cell: Cell
    policy: str
    seeds: range
    same_outfit: bool = False
    """Whether every run takes the default outfitting, whatever the policy would choose."""
    detailed: bool = False
    """Whether the results also hold picks, curves, stories and pacings."""


@dataclass(slots=True)
class BatchResults:
    trials: list[Trial] = field(default_factory=list)
    picks: PickCounts = field(default_factory=PickCounts)
    curves: RunCurves = field(default_factory=RunCurves)
    stories: list[RunStory] = field(default_factory=list)
    pacings: list[RunPacing] = field(default_factory=list)


def play_batch(batch: Batch) -> BatchResults:
    game, results = _cached_game(batch.source, batch.cell), BatchResults()
    for seed in batch.seeds:
        state = start(game, seed)
        if batch.detailed:
            played = list(play_steps(state, batch.policy, batch.same_outfit))
            trial = record_trial(state, batch.policy, played)
            results.picks.add(played)
            results.stories.append(RunStory.of(state, played))
            results.pacings.append(RunPacing.of(state, played, trial.row))
            results.curves.add(played, trial.row)
        else:
            trial = play_trial(state, batch.policy, batch.same_outfit)
        results.trials.append(trial)
    return results


def check_parameter(job: tuple[str, int, tuple[str, float]]) -> ParameterVerdict:
    """Return whether changing one number of the pack changes any run.

    A number that seems to have no effect may only be used rarely, so it is tried on more runs.
    """
    source, runs_per_cell, parameter = job
    verdict = judge_parameter(_cached_pack(source), _recordings(source, runs_per_cell), *parameter)
    if verdict == "dead":
        return judge_parameter(
            _cached_pack(source), _recordings(source, RETRY_RUNS_FACTOR * runs_per_cell), *parameter
        )
    return verdict


@lru_cache(maxsize=2)
def _cached_pack(source: str) -> Pack:
    return parse_pack(json.loads(source))


@lru_cache(maxsize=2)
def _cached_game(source: str, cell: Cell) -> Game:
    return Game(_cached_pack(source), Settings(*cell))


@lru_cache(maxsize=2)
def _recordings(source: str, runs_per_cell: int) -> list[Recording]:
    return record_runs(_cached_pack(source), runs_per_cell)
