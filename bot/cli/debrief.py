"""The `backseat debrief` command, which says which decisions of a saved run mattered."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import atomic_write, refuse_to_overwrite_save
from bot.cli.locales import LanguageOption, UnitsOption, locale_for_errors, open_save
from bot.cli.output import print_line
from engine.debrief import analysis
from engine.debrief.findings import Debrief
from engine.language.locales import SOURCE_LANGUAGE, using
from engine.language.messages import _
from engine.language.numbers import number, percentage

SPARKLINE_BARS = "▁▂▃▄▅▆▇█"


def debrief(
    file: Annotated[Path, typer.Argument(help="The save of a finished run.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print all that it finds.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Also write the replay's page, with this.")
    ] = None,
    language: LanguageOption = SOURCE_LANGUAGE,
    units: UnitsOption = None,
) -> None:
    """Say which decisions of a finished run mattered, and what was luck."""
    with using(locale_for_errors(language)):
        save = open_save(file, language, units)
    with using(save.game.locale):
        if html:
            refuse_to_overwrite_save(html, file)
        # Replaying refuses an edited save before the slow analysis starts.
        for _turn in save.turns():
            pass
        findings = analysis.debrief(save.game, save.seed, save.intents)
        if html:
            from bot.cli.html_replay import render_replay

            with atomic_write(html) as page:
                page.write(render_replay(save, findings))
        if as_json:
            print(json.dumps(asdict(findings), indent=2))
        else:
            _show_chances(findings)
            _show_findings(findings)


def _show_chances(findings: Debrief) -> None:
    chances = [decision.chance for decision in findings.decisions]
    sparkline = "".join(
        SPARKLINE_BARS[min(int(chance * len(SPARKLINE_BARS)), len(SPARKLINE_BARS) - 1)]
        for chance in chances
    )
    if best := findings.best_score:
        print_line(_("The score to expect with good play, turn by turn:"))
        first, last = (number(chance * best, 0) for chance in (chances[0], chances[-1]))
    else:
        print_line(_("The chance of winning with good play, turn by turn:"))
        first, last = (percentage(round(100 * chance)) for chance in (chances[0], chances[-1]))
    plot = f"{first} {sparkline} {last}"
    print_line(
        _("{plot}, and won", plot=plot) if findings.won else _("{plot}, and lost", plot=plot)
    )


def _show_findings(findings: Debrief) -> None:
    print_line((findings.verdict, "bold"))
    for point in findings.turning_points:
        print_line(f"  {point.text}")
    if findings.falls:
        # Translators: These are falls in the chance of winning.
        print_line(_("Other falls:") if findings.turning_points else _("Falls:"))
    for fall in findings.falls:
        print_line(f"  {fall.text}")
