"""The `backseat debrief` command, which says which decisions of a saved run mattered."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import atomic_write, load_save, refuse_to_overwrite_save
from bot.cli.output import print_line
from engine.debrief import analysis

SPARKLINE_BARS = "▁▂▃▄▅▆▇█"


def debrief(
    file: Annotated[Path, typer.Argument(help="The save of a finished run.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print all that it finds.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Also write the replay's page, with this.")
    ] = None,
) -> None:
    """Say which decisions of a finished run mattered, and what was luck."""
    save = load_save(file)
    if html:
        refuse_to_overwrite_save(html, file)
    for _ in save.turns():  # Replaying refuses an edited save before the slow analysis starts.
        pass
    findings = analysis.debrief(save.game, save.seed, save.intents)
    if html:
        from bot.cli.html_replay import render_replay

        with atomic_write(html) as page:
            page.write(render_replay(save, findings))
    if as_json:
        print(json.dumps(asdict(findings), indent=2))
        return
    chances = [decision.chance for decision in findings.decisions]
    sparkline = "".join(
        SPARKLINE_BARS[min(int(chance * len(SPARKLINE_BARS)), len(SPARKLINE_BARS) - 1)]
        for chance in chances
    )
    result = "won" if findings.won else "lost"
    if best := findings.best_score:
        print_line("The score to expect with good play, turn by turn:")
        print_line(f"{chances[0] * best:.0f} {sparkline} {chances[-1] * best:.0f}, and {result}")
    else:
        print_line("The chance of winning with good play, turn by turn:")
        print_line(f"{chances[0]:.0%} {sparkline} {chances[-1]:.0%}, and {result}")
    print_line((findings.verdict, "bold"))
    for point in findings.turning_points:
        print_line(f"  {point.text}")
    if findings.falls:
        print_line("Other falls:" if findings.turning_points else "Falls:")
    for fall in findings.falls:
        print_line(f"  {fall.text}")
