"""The options that every command which reads a game shares."""

from typing import Annotated

import typer

from bot.cli.output import notice
from engine.pack.loading import load_pack
from engine.pack.parsing import Pack

PackOption = Annotated[
    str, typer.Option("--pack", metavar="NAME_OR_FOLDER", help="An installed pack, or a folder.")
]
FamilyOption = Annotated[str | None, typer.Option(help="The family of rules, such as classic.")]
StrategyOption = Annotated[str | None, typer.Option(help="The overlay, such as balanced.")]


def open_pack(name_or_folder: str) -> Pack:
    pack = load_pack(name_or_folder)
    for text in pack.notices:
        notice(text)
    return pack
