"""Renders the report for a pack's author: one HTML file with its plots embedded.

The markup is `bot/cli/templates/report.html`.
"""

import io
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from bot.cli.lab import tables
from bot.cli.templating import data_url, environment
from engine.estimates import Z_95, Mean
from engine.lab.measures import RunStatistics, has_goal
from engine.lab.run_curves import ROUTE_SEGMENTS, RunCurves
from engine.pack.game import Game

PLOTTED_POLICIES = ("plays-well", "casual", "random")
METER_PLOT_COLUMNS = 3


class ProgressAxis(NamedTuple):
    """This places the segments of `RunCurves` on a plot's horizontal axis."""

    unit: str
    start: float
    step: float

    def middle_of(self, segment: int) -> float:
        return self.start + (segment + 0.5) * self.step


def render_report(
    game: Game, seeds: range, tallies: Mapping[str, RunStatistics], curves: Mapping[str, RunCurves]
) -> str:
    """Return the report's HTML. `tallies` and `curves` are keyed by the name of the policy."""
    content = game.content
    names = tables.cell_columns(game.pack, (game.family, game.strategy)).values()
    outcomes = [{"policy": name} | tables.outcome_columns(t) for name, t in tallies.items()]
    played = tallies[PLOTTED_POLICIES[0]].objective_by_persona
    personas = [each.id for each in content.personas if each.id in played]
    by_persona = [{"policy": name} | _persona_columns(personas, t) for name, t in tallies.items()]
    has_failures = any(curves[name].failures for name in PLOTTED_POLICIES)
    return environment.get_template("report.html").render(
        title=f"{content.title}: {', '.join(names)}" if names else content.title,
        first_seed=f"{seeds[0]:,}",
        last_seed=f"{seeds[-1]:,}",
        pack_hash=game.pack.hash[:12],
        outcome_plot=_png_url(_plot_outcomes(game, tallies)),
        outcome_table=tables.table_of(outcomes),
        persona_heading=tables.persona_heading(game),
        persona_plot=len(content.personas) > 1
        and _png_url(_plot_personas(game, personas, tallies)),
        persona_table=tables.table_of(by_persona),
        failure_plot=has_failures and _png_url(_plot_failures(game, len(seeds), curves)),
        meter_plot=bool(content.meters) and _png_url(_plot_meters(game, curves)),
        progress=_progress_axis(game).unit,
        goal=_goal_name(game),
        has_crossings=bool(_crossing_miles(game)),
    )


def _persona_columns(personas: Sequence[str], tally: RunStatistics) -> dict[str, str]:
    means = tally.objective_by_persona
    return {persona: tables.format_objective(tally.game, means[persona]) for persona in personas}


def _goal_name(game: Game) -> str | None:
    if not has_goal(game):
        return None
    return "the boss" if game.boss else "the goal"


def _crossing_miles(game: Game) -> list[float]:
    """Return the mile of each crossing, unless that depends on the way that a run takes."""
    crossings = game.content.route.crossings if game.content.route and game.distance else ()
    if game.graph:
        return [game.graph.miles[each.id] for each in crossings if game.graph.miles]
    return [mile for mile, stop in game.road.mileposts if stop in crossings]


def _progress_axis(game: Game) -> ProgressAxis:
    if game.distance:
        return ProgressAxis("mile", 0, game.distance / ROUTE_SEGMENTS)
    return ProgressAxis("turn", 0.5, 1)


def _png_url(figure: Figure) -> str:
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=110, metadata={"Software": None})
    return data_url(png.getvalue(), "image/png")


def _new_figure(rows: int, columns: int, height: float) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(10, height), layout="constrained")
    panels = list(figure.subplots(rows, columns, squeeze=False).flat)
    for panel in panels:
        panel.spines[["top", "right"]].set_visible(False)
    return figure, panels


def _bar_chart(
    groups: Sequence[str], series: Mapping[str, Sequence[Mean]], of_scores: bool
) -> Figure:
    figure, [panel] = _new_figure(1, 1, 3.2)
    width = 0.8 / len(series)
    for index, (label, means) in enumerate(series.items()):
        whiskers = [
            [Z_95 * m.error if of_scores else abs(m.wilson[side] - m.value) for m in means]
            for side in (0, 1)
        ]
        positions = [group - 0.4 + (index + 0.5) * width for group in range(len(means))]
        panel.bar(positions, [mean.value for mean in means], width, yerr=whiskers, label=label)
    panel.set_xticks(range(len(groups)), groups, fontsize="small")
    if not of_scores:
        panel.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper center", ncols=len(series), frameon=False)
    return figure


def _plot_outcomes(game: Game, tallies: Mapping[str, RunStatistics]) -> Figure:
    series = {}
    if (goal := _goal_name(game)) and not game.score_is_objective:
        series[f"reached {goal}"] = [tally.reach for tally in tallies.values()]
    series[tables.objective_heading(game)] = [tally.objective for tally in tallies.values()]
    return _bar_chart(list(tallies), series, game.score_is_objective)


def _plot_personas(
    game: Game, personas: Sequence[str], tallies: Mapping[str, RunStatistics]
) -> Figure:
    series = {
        name: [tallies[name].objective_by_persona[persona] for persona in personas]
        for name in PLOTTED_POLICIES
    }
    return _bar_chart(personas, series, game.score_is_objective)


def _plot_failures(game: Game, runs: int, curves: Mapping[str, RunCurves]) -> Figure:
    figure, panels = _new_figure(1, len(PLOTTED_POLICIES), 3.6)
    failures = [failure for name in PLOTTED_POLICIES for failure in curves[name].failures]
    families, axis = sorted({family for family, _ in failures}), _progress_axis(game)
    segments = range(ROUTE_SEGMENTS if game.distance else max(at for _, at in failures) + 1)
    middles = [axis.middle_of(segment) for segment in segments]
    for panel, name in zip(panels, PLOTTED_POLICIES, strict=True):
        below = [0.0] * len(segments)
        for family in families:
            shares = [curves[name].failures[family, segment] / runs for segment in segments]
            label = family if panel is panels[0] else None
            panel.bar(middles, shares, axis.step, bottom=below, label=label)
            below = [under + share for under, share in zip(below, shares, strict=True)]
        for mile in _crossing_miles(game):
            panel.axvline(mile, color="grey", linestyle=":")
        panel.set(title=name, xlabel=axis.unit)
        panel.set_ylim(bottom=0)
        panel.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside upper center", ncols=len(families), frameon=False)
    return figure


def _plot_meters(game: Game, curves: Mapping[str, RunCurves]) -> Figure:
    meters, axis = game.content.meters, _progress_axis(game)
    rows = -(-len(meters) // METER_PLOT_COLUMNS)
    figure, panels = _new_figure(rows, METER_PLOT_COLUMNS, 2.3 * rows)
    for panel, meter in zip(panels, meters, strict=False):
        for name in PLOTTED_POLICIES:
            means = curves[name].means(meter.id)
            middles = [axis.middle_of(segment) for segment in means]
            panel.plot(middles, list(means.values()), label=name if panel is panels[0] else None)
        panel.set_title(meter.label, parse_math=False)
        panel.set_ylim(bottom=0)
    for unused in panels[len(meters) :]:
        unused.remove()
    figure.legend(loc="outside upper center", ncols=len(PLOTTED_POLICIES), frameon=False)
    figure.supxlabel(axis.unit)
    return figure
