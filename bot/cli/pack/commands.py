"""The `backseat pack` commands: new, check, translate, map, show and schema."""

import json
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import atomic_write
from bot.cli.options import FamilyOption, PackOption, StrategyOption, locate_pack, open_pack
from bot.cli.output import print_line, print_notice
from bot.cli.pack.copying import blank_pack, copy_pack
from bot.cli.pack.translations import check_translations, write_translation
from engine.authoring.checks.checking import find_problems
from engine.authoring.checks.misplaced_files import misplaced_files
from engine.authoring.schemas import content_schema, journey_schema
from engine.errors import BackseatError, PackError
from engine.pack.game import Game, Settings
from engine.pack.loading import DEFAULT_PACK, load_pack
from engine.pack.source.folders import read_folder
from engine.pack.source.parsing import pack_notices

EXIT_FAILED = 1

PackArgument = Annotated[
    str | None, typer.Argument(metavar="[NAME_OR_FOLDER]", help="The same as --pack.")
]

app = typer.Typer(help="For the authors of packs.", no_args_is_help=True)


class FileKind(StrEnum):
    CONTENT = "content"
    JOURNEY = "journey"


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    pack: PackOption = "",
    blank: Annotated[
        bool, typer.Option("--blank", help="Write the smallest pack: two scenes in one file.")
    ] = False,
) -> None:
    """Write a playable copy of a pack, named after its folder. Nothing is ever overwritten."""
    if blank and pack:
        raise BackseatError("Give --blank or --pack, not both.")
    name = copy_pack(blank_pack() if blank else locate_pack(pack or DEFAULT_PACK), folder)
    print_line(f'The pack "{name}" is in {folder}. Try: backseat play --pack "{folder.resolve()}"')


@app.command()
def check(target: PackArgument = None, pack: PackOption = "") -> None:
    """List every problem of a pack, with its file, field and remedy. Exits 1 on any."""
    from bot.cli.pack.clipping import clipped_text, wordy_prompts

    folder = locate_pack(_the_one_named(target, pack))
    reading = read_folder(folder)
    wordy = map(str, wordy_prompts(reading))
    for text in (*pack_notices(reading.documents), *misplaced_files(folder, reading), *wordy):
        print_notice(text)
    problems = []
    for problem in (*find_problems(reading), *clipped_text(reading)):
        path = reading.paths.get(problem.file)
        problems.append(
            str(problem._replace(file=path.relative_to(folder).as_posix()) if path else problem)
        )
    # Translations are checked against the pack's text, so they wait until the pack can be read.
    with suppress(PackError):
        problems += check_translations(load_pack(folder))
    for text in problems:
        print_line(text)
    print_line(f"{folder}: {len(problems) or 'no'} problem{'' if len(problems) == 1 else 's'}.")
    if problems:
        raise typer.Exit(EXIT_FAILED)


@app.command()
def translate(
    pack: Annotated[str, typer.Argument(help="A pack's name or folder.")],
    language: Annotated[str, typer.Argument(help="A language's code, such as es or pt_BR.")],
) -> None:
    """Write or update translations/LANGUAGE.po in a pack's folder, for a translator to fill in."""
    write_translation(open_pack(pack), language)


@app.command("map")
def draw_map(
    target: PackArgument = None,
    pack: PackOption = "",
    out: Annotated[Path, typer.Option(help="The HTML file to write.")] = Path("map.html"),
) -> None:
    """Draw a pack's places, scenes and endings, and the ways between them, as one HTML page."""
    from bot.cli.pack.map_page import render_map

    page = render_map(open_pack(_the_one_named(target, pack)).content)
    with atomic_write(out) as file:
        file.write(page)
    print_line(f"The map is in {out}")


@app.command()
def show(
    target: PackArgument = None,
    pack: PackOption = "",
    family: FamilyOption = None,
    strategy: StrategyOption = None,
) -> None:
    """Print the effective journey: the family with the strategy's overlay merged over it."""
    game = Game(open_pack(_the_one_named(target, pack)), Settings(family, strategy))
    journey = game.pack.journey_document(game.family, game.strategy)
    if not journey:
        print_notice("This pack sets no numbers under journey/, so its journey is empty.")
    print(json.dumps(journey, indent=2))


@app.command()
def schema(
    kind: Annotated[
        FileKind, typer.Argument(case_sensitive=False, help="journey is for files under journey/.")
    ] = FileKind.CONTENT,
) -> None:
    """Print the JSON Schema of one file, for an editor."""
    print(json.dumps(content_schema() if kind is FileKind.CONTENT else journey_schema(), indent=2))


def _the_one_named(target: str | None, pack: str) -> str:
    if target and pack and target != pack:
        raise BackseatError("Name one pack: as the argument or with --pack, not both.")
    return target or pack or DEFAULT_PACK
