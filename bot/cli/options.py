"""The options that choose a pack and its rules, and the functions that open that pack."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.output import print_notice
from engine.errors import SettingsError, quote
from engine.language.messages import _
from engine.pack.loading import DEFAULT_PACK, NoSuchPackError, find_pack, load_pack
from engine.pack.source.archive import load_archived
from engine.pack.source.parsing import Pack
from engine.rules.share_codes import ShareCode

PackOption = Annotated[
    str, typer.Option("--pack", metavar="NAME_OR_FOLDER", help="An installed pack, or a folder.")
]
FamilyOption = Annotated[str | None, typer.Option(help="The family of rules, such as classic.")]
StrategyOption = Annotated[str | None, typer.Option(help="The overlay, such as balanced.")]


def open_pack(name_or_folder: str) -> Pack:
    """Load a pack and print its notices."""
    pack = load_pack(locate_pack(name_or_folder))
    for text in pack.notices:
        print_notice(text)
    return pack


def open_pack_for_seed(seed: int | ShareCode | None, requested: str) -> Pack:
    """Load the requested pack or, if `requested` is empty, the pack that a share code names.

    A bundled pack is loaded in the version that the share code was made with. A folder is loaded
    as it is.
    """
    if not isinstance(seed, ShareCode):
        return open_pack(requested or DEFAULT_PACK)
    if requested.lower() in ("", seed.pack) and (archived := load_archived(seed.hash_start)):
        return archived
    if requested:
        return open_pack(requested)
    try:
        return open_pack(seed.pack)
    except NoSuchPackError:
        raise SettingsError(
            _(
                "That share code needs the pack {name}, which is not installed. "
                "Give its folder with --pack.",
                name=quote(seed.pack),
            )
        ) from None


def locate_pack(name_or_folder: str) -> Path:
    return find_pack(name_or_folder, configured_packs_folder)


def configured_packs_folder() -> Path | None:
    # The settings module is slow to import and is seldom needed.
    from bot.ops.settings import read_packs_folder

    return read_packs_folder()
