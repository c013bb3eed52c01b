"""The lab's commands that pass or fail: guards, audit and knobs."""

from collections import Counter
from typing import Annotated

import typer

from bot.cli.lab import arguments, tables
from bot.cli.lab.arguments import ALL, Families, FirstSeed, Runs, Strategies, WorkerCount
from bot.cli.lab.jobs import check_parameter
from bot.cli.lab.pool import worker_pool
from bot.cli.options import PackOption, open_pack
from bot.cli.output import print_line
from engine.authoring.checks.reachability import unreachable_cards
from engine.lab import audits
from engine.lab.auto_picks import PickCounts
from engine.lab.dead_parameters import parameters_of
from engine.lab.guards import REFERENCE_POLICY, cells_needed, check_guards
from engine.lab.replay_check import check_replay
from engine.pack.game import Game
from engine.pack.loading import DEFAULT_PACK

EXIT_FAILED = 1


def guards(
    runs: Runs = 2000,
    first_seed: FirstSeed = 0,
    workers: WorkerCount = None,
    pack: PackOption = DEFAULT_PACK,
    family: Families = ALL,
    strategy: Strategies = ALL,
) -> None:
    """Hold every cell to the pack's guards, as casual plays it. Exits 1 on a miss."""
    loaded, seeds = open_pack(pack), range(first_seed, first_seed + runs)
    cells = arguments.parse_cells(loaded, family, strategy)
    needed = cells_needed(loaded, cells)
    with worker_pool(workers, runs * len(needed)) as pool:
        measured = {c: pool.tally(loaded, c, REFERENCE_POLICY, seeds).measures() for c in needed}
    findings = list(check_guards(loaded, cells, measured))
    names = {cell: tables.cell_columns(loaded, cell) for cell in cells}
    tables.show_table(
        (*names[cells[0]], "measure", "value", "guard", ""),
        (
            (*names[cell].values(), measure, tables.format_number(value), bound, _mark(met))
            for cell, measure, value, bound, met in findings
        ),
    )
    missed = {finding.cell for finding in findings if not finding.met}
    print_line(f"{len(cells) - len(missed)} of {len(cells)} cells meet all their guards.")
    if missed:
        raise typer.Exit(EXIT_FAILED)


def _mark(met: bool) -> str:
    return "ok" if met else "MISSED"


def audit(
    runs: Runs = 2000,
    first_seed: FirstSeed = 0,
    workers: WorkerCount = None,
    pack: PackOption = DEFAULT_PACK,
    family: Families = ALL,
    strategy: Strategies = None,
) -> None:
    """Find dice that decide nothing, cards that cannot be met, and auto-picks. Exits 1 on any."""
    loaded, seeds = open_pack(pack), range(first_seed, first_seed + runs)
    cells, picks = arguments.parse_cells(loaded, family, strategy), PickCounts()
    with worker_pool(workers, runs * len(cells)) as pool:
        for cell in cells:
            for results in pool.play(loaded, cell, "plays-well", seeds, detailed=True):
                picks.merge(results.picks)

    dice = list(audits.audit_dice(loaded.content))
    faults = [f"{f.where} is {f.summary}" for f in dice if f.fails]
    faults += [f"{card} cannot be reached" for card in unreachable_cards(loaded.content)]
    faults += [
        f"{option} is an auto-pick: taken {share:.1%} of {showings:,} showings"
        for option, share, showings in picks.auto_picks()
    ]
    for finding in dice:
        if not finding.fails:
            print_line(f"note: {finding.where} can be {finding.summary}")
    if favourites := picks.favourites():
        option, share, showings = favourites[0]
        print_line(
            f"note: the most taken option is {option}, at {share:.1%} of {showings:,} showings"
        )
    for fault in faults:
        print_line(f"FAULT: {fault}")
    print_line(f"Impossible or automatic checks, unreachable cards and auto-picks: {len(faults)}")
    if faults:
        raise typer.Exit(EXIT_FAILED)


def knobs(
    only: Annotated[str, typer.Option(help="Only numbers whose address holds this text.")] = "",
    runs: Runs = 60,
    workers: WorkerCount = None,
    pack: PackOption = DEFAULT_PACK,
) -> None:
    """Nudge each number of the pack, and list those that change nothing. Exits 1 on any."""
    loaded = open_pack(pack)
    check_replay(Game(loaded), REFERENCE_POLICY, 0)
    chosen = parameters_of(loaded, only)
    verdicts = {}
    with worker_pool(workers, len(chosen)) as pool:
        jobs = ((loaded.source, runs, parameter) for parameter in chosen)
        for parameter, verdict in zip(chosen, pool.map(check_parameter, jobs), strict=True):
            verdicts[parameter] = verdict
            pool.advance_progress(1)
    for (address, number), verdict in verdicts.items():
        if verdict != "live":
            print_line(f"{verdict}: {address} = {number:g}")
    counts = Counter(verdicts.values())
    summary = ", ".join(
        f"{counts[verdict]} {verdict}" for verdict in ("live", "numb", "pinned", "dead")
    )
    print_line(f"{len(verdicts)} numbers: {summary}")
    if counts["dead"]:
        raise typer.Exit(EXIT_FAILED)
