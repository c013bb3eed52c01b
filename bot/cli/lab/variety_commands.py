"""The lab's commands that measure how much runs differ: situations and story."""

from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import Annotated

import typer

from bot.cli.lab import arguments, tables
from bot.cli.lab.arguments import ALL, Families, FirstSeed, Runs, Strategies, WorkerCount
from bot.cli.lab.checks import EXIT_FAILED
from bot.cli.lab.jobs import BatchResults
from bot.cli.lab.pool import worker_pool
from bot.cli.options import FamilyOption, PackOption, StrategyOption, open_pack
from bot.cli.output import print_line
from engine.estimates import PairedDifferences
from engine.lab.guards import REFERENCE_POLICY
from engine.lab.measures import has_goal, objective_of
from engine.lab.pacing import MAX_ASKINGS, PacingStatistics
from engine.lab.plans import PLAN_PREFIX, plans_of
from engine.lab.variety import RunStory, VarietyStatistics
from engine.pack.editing import with_situation
from engine.pack.game import Game, Settings
from engine.pack.loading import DEFAULT_PACK
from engine.pack.schema.content import Content
from engine.pack.schema.scenes import Card
from engine.players.policies import policy_name

NAMED_REPEATS = 3


def situations(
    runs: Runs = 1000,
    first_seed: FirstSeed = 0,
    workers: WorkerCount = None,
    pack: PackOption = DEFAULT_PACK,
    family: FamilyOption = None,
    strategy: StrategyOption = None,
) -> None:
    """Play each plan in each situation, on the same seeds. Exits 1 if one plan is always best."""
    game = Game(open_pack(pack), Settings(family, strategy))
    seeds = range(first_seed, first_seed + runs)
    plans, cell = plans_of(game.pack), (game.family, game.strategy)
    rows, winners = [], set()
    with worker_pool(workers, runs * len(plans) * len(game.content.situations)) as pool:
        for situation in game.content.situations:
            forced = with_situation(game.pack, situation.id)
            values = {
                plan: [
                    objective_of(game, trial.row)
                    for results in pool.play(forced, cell, PLAN_PREFIX + plan.id, seeds)
                    for trial in results.trials
                ]
                for plan in plans
            }
            best, second, *_ = sorted(plans, key=lambda plan: -sum(values[plan]))
            lead = PairedDifferences()
            for pair in zip(values[best], values[second], strict=True):
                lead.add_pair(*pair)
            winners.add(best)
            means = (tables.format_objective_briefly(game, sum(v) / runs) for v in values.values())
            rows.append([situation.label, *means, best.label, f"{lead.t:.1f}"])
    labels = (plan.label for plan in plans)
    tables.show_table((tables.objective_heading(game), *labels, "best", "t over the next"), rows)
    if len(winners) == 1:
        print_line("FAULT: one plan is best in every situation.")
        raise typer.Exit(EXIT_FAILED)
    print_line("No plan is best in every situation.")


def story(
    policy: Annotated[str, typer.Option(help="The policy that plays.")] = REFERENCE_POLICY,
    runs: Runs = 500,
    first_seed: FirstSeed = 0,
    workers: WorkerCount = None,
    pack: PackOption = DEFAULT_PACK,
    family: Families = ALL,
    strategy: Strategies = None,
) -> None:
    """Count what runs meet of the story, and what votes go on. Exits 1 if a part is unmet."""
    loaded, seeds = open_pack(pack), range(first_seed, first_seed + runs)
    cells, variety = arguments.parse_cells(loaded, family, strategy), VarietyStatistics()
    name, pacing = policy_name(policy), PacingStatistics()

    def stories_of(results: BatchResults) -> list[RunStory]:
        for run in results.pacings:
            pacing.add(run)
        return results.stories

    with worker_pool(workers, runs * len(cells)) as pool:
        for cell in cells:
            batches = pool.play(loaded, cell, name, seeds, detailed=True)
            variety.add_in_a_row(each for results in batches for each in stories_of(results))

    for line in _story_lines(loaded.content, variety, runs * len(cells)):
        print_line(line)
    for line in _pacing_lines(Game(loaded, Settings(*cells[0])), pacing):
        print_line(line)
    met = variety.cards_met + variety.scenes_met
    families = {family for family, _ in cells}
    cards = (card for card in loaded.content.cards if _belongs_to(card, families))
    if unmet := [s.id for s in (*cards, *loaded.content.scenes) if s.id not in met]:
        print_line(f"FAULT: never met: {', '.join(unmet)}")
        raise typer.Exit(EXIT_FAILED)


def _belongs_to(card: Card, families: set[str]) -> bool:
    """Return False for a card that is kept for families other than those that were played."""
    return not (card.when and card.when.families) or not families.isdisjoint(card.when.families)


def _story_lines(content: Content, variety: VarietyStatistics, runs: int) -> Iterator[str]:
    """Yield what was measured about each part of a story that the pack has."""
    if content.cards:
        yield from _met_lines("cards", variety.cards_met, len(content.cards), runs)
    if variety.shared.count:
        yield (
            f"A run meets {variety.cards_a_run.value:.1f} cards, and shares "
            f"{variety.shared.value:.1%} of them with the run before."
        )
    if content.scenes:
        yield from _met_lines("scenes", variety.scenes_met, len(content.scenes), runs)
        yield f"A run meets {variety.scenes_a_run.value:.1f} scenes."
    if variety.naming.count:
        yield (
            f"Reading its clues, a crew names the culprit {variety.naming.value:.1%} of the time; "
            f"guessing, {variety.guessing.value:.1%}."
        )
    if content.characters:
        fates = ", ".join(f"{fate} {n / runs:.1%}" for fate, n in variety.fates.most_common())
        share = variety.lost_a_character.value
        yield f"{share:.1%} of runs lose a character{f' ({fates})' if fates else ''}."
        if content.mystery:
            share = variety.lost_one_unaccused.value
            yield f"{share:.1%} of runs lose a character other than by the accusation."
    for ambition in content.ambitions:
        if fulfilled := variety.fulfilled.get(ambition.id):
            yield (
                f"The ambition {ambition.id} is fulfilled in {fulfilled.value:.1%} of the "
                f"{fulfilled.count:,} runs in which it could be dealt."
            )
        else:
            yield f"The ambition {ambition.id} could never be dealt."


def _pacing_lines(game: Game, pacing: PacingStatistics) -> Iterator[str]:
    """Yield what the votes and the days were spent on, and how often one roll lost a run."""
    content = game.content
    if reached := pacing.votes_to_goal:
        yield (
            f"The {reached.total():,} runs that reach the goal take "
            f"{median(reached.elements()):g} votes at the median."
        )
    yield f"{pacing.story_votes / pacing.votes:.1%} of votes are story, and the rest are chores."
    repeats = ", ".join(
        f"{subject} {count / pacing.repetitive.count:.1%}"
        for subject, count in pacing.repeated.most_common(NAMED_REPEATS)
    )
    yield (
        f"{pacing.repetitive.value:.1%} of runs ask one prompt more than {MAX_ASKINGS} times"
        f"{f' ({repeats})' if repeats else ''}."
    )
    for word, settings, days in (
        (content.words.pace, content.paces, pacing.days_by_pace),
        (content.words.diet, content.diets, pacing.days_by_diet),
    ):
        if total := days.total():
            shares = ", ".join(f"{each.label} {days[each.id] / total:.1%}" for each in settings)
            yield f"Share of {content.words.days} on each {word}: {shares}."
    if has_goal(game) and (losses := pacing.lost_to_roll).count:
        yield f"{losses.value:.1%} of the {losses.count:,} losses short of the goal were one roll."


def _met_lines(kind: str, met: Counter[str], total: int, runs: int) -> Iterator[str]:
    yield f"{len(met)} of {total} {kind} were met in {runs:,} runs."
    if met:
        rarest, times = met.most_common()[-1]
        yield f"The rarest, {rarest}, was met in {times:,}."
