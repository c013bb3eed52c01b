"""Formats the lab's results as rows of text, for both the terminal and the HTML report."""

from collections.abc import Iterable, Mapping, Sequence
from math import isnan

from rich.console import Console
from rich.table import Table

from engine.estimates import Z_95, Mean, PairedDifferences
from engine.lab.guards import Cell
from engine.lab.measures import RunStatistics, has_goal
from engine.pack.game import Game
from engine.pack.source.parsing import Pack

PIPED_TABLE_WIDTH = 200

PAIRED_HEADINGS = ("measure", "difference", "standard error", "t", "better", "worse", "identical")


def show_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    width = None if Console().is_terminal else PIPED_TABLE_WIDTH
    Console(width=width, markup=False, emoji=False, highlight=False).print(table)


def table_of(records: Sequence[Mapping[str, str]]) -> tuple[list[str], list[list[str]]]:
    """Return the headings and rows of records that have the same keys, omitting empty columns."""
    headings = [heading for heading in records[0] if any(each[heading] for each in records)]
    return headings, [[record[heading] for heading in headings] for record in records]


def cell_columns(pack: Pack, cell: Cell) -> dict[str, str]:
    """Return the columns that name a cell. A pack without journeys has none."""
    has_journeys = any(name.startswith("journey/") for name in pack.files())
    return {"family": cell[0], "strategy": cell[1]} if has_journeys else {}


def format_rate(mean: Mean) -> str:
    """Return a rate as a percentage, followed by its 95% interval."""
    low, high = mean.wilson
    return f"{mean.value:.1%} ({abs(low) * 100:.1f}–{high * 100:.1f})"


def format_number(value: float) -> str:
    return "none" if isnan(value) else f"{value:.3f}" if value < 10 else f"{value:,.1f}"


def format_objective(game: Game, mean: Mean) -> str:
    """Return a mean score or a rate of wins, whichever is the objective, with its 95% interval."""
    if not game.score_is_objective:
        return format_rate(mean)
    return f"{mean.value:,.1f}" + ("" if isnan(mean.error) else f" (±{Z_95 * mean.error:,.1f})")


def format_objective_briefly(game: Game, value: float) -> str:
    return f"{value:,.1f}" if game.score_is_objective else f"{value:.1%}"


def objective_heading(game: Game) -> str:
    return "score" if game.score_is_objective else "won"


def outcome_columns(tally: RunStatistics) -> dict[str, str]:
    """Return how the runs went, by heading. A column that does not apply to the pack is empty."""
    game, runs, lost = tally.game, tally.win.count, tally.failures.total()
    failures = sorted(tally.failures.items(), key=lambda failure: (-failure[1], failure[0]))
    balance = game.content.balance
    return {
        "runs": f"{runs:,}",
        f"{objective_heading(game)} (95%)": format_objective(game, tally.objective),
        "reached (95%)": format_rate(tally.reach) if has_goal(game) else "",
        "survived (95%)": format_rate(tally.survival) if balance and balance.survival_day else "",
        "days": f"{tally.days / runs:.0f}" if tally.days else "",
        "failures": ", ".join(f"{family} {count / lost:.0%}" for family, count in failures),
    }


def ending_columns(tally: RunStatistics) -> dict[str, str]:
    """Return each ending's share of all the runs, the commonest first, as wins and as losses."""
    counts = sorted(tally.endings.items(), key=lambda ending: (-ending[1], ending[0]))
    return {
        heading: ", ".join(
            f"{name} {count / tally.win.count:.1%}"
            for name, count in counts
            if tally.game.endings[name].won == won
        )
        for heading, won in (("winning endings", True), ("losing endings", False))
    }


def persona_heading(game: Game) -> str:
    return f"{'Score' if game.score_is_objective else 'Wins'} by persona"


def format_personas(tally: RunStatistics) -> str:
    """Return each persona's mean score or rate of wins, and the gap between best and worst."""
    game = tally.game
    means = {persona: mean.value for persona, mean in sorted(tally.objective_by_persona.items())}
    spread = (max(means.values()) - min(means.values())) * (1 if game.score_is_objective else 100)
    listed = ", ".join(f"{name} {format_objective_briefly(game, m)}" for name, m in means.items())
    return f"{persona_heading(game)}: {listed}; spread {spread:.1f} points"


def paired_row(measure: str, pairs: PairedDifferences) -> list[str]:
    numbers = (f"{pairs.value:+.4f}", f"{pairs.error:.4f}", f"{pairs.t:+.2f}")
    return [measure, *numbers, *map(str, (pairs.better, pairs.worse, pairs.identical))]
