"""The `backseat` command. Slow imports are made inside the commands that need them."""

import asyncio
import io
import json
import secrets
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.cli import db, terminal
from bot.cli.debrief import debrief
from bot.cli.files import atomic_write, refuse_to_overwrite_save
from bot.cli.lab import checks, commands, variety_commands
from bot.cli.locales import LanguageOption, UnitsOption, choose_locale, locale_for_errors, open_save
from bot.cli.options import FamilyOption, PackOption, StrategyOption, open_pack_for_seed
from bot.cli.output import print_notice
from bot.cli.pack.commands import app as pack_app
from engine.errors import BackseatError
from engine.language.locales import ENGLISH, SOURCE_LANGUAGE, using
from engine.language.messages import _
from engine.pack.game import Settings
from engine.players.policies import policy_named
from engine.rules.model.rng import SEED_LIMIT
from engine.rules.model.state import State
from engine.rules.play import start
from engine.rules.saves import Save, write_save
from engine.rules.share_codes import game_for, read_seed

EXIT_BAD_INPUT = 2

SeedOption = Annotated[str | None, typer.Option(help="A number, some words or a share code.")]

app = typer.Typer(
    help="Backseat: a whole Discord channel drives one van.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(pack_app, name="pack")
app.add_typer(db.app, name="db")
lab_app = typer.Typer(help="Measure a pack's balance.", no_args_is_help=True)
app.add_typer(lab_app, name="lab")
for command in (
    commands.sweep,
    commands.compare,
    commands.plans,
    checks.guards,
    checks.audit,
    checks.knobs,
    variety_commands.situations,
    variety_commands.story,
    commands.report,
):
    lab_app.command()(command)


@app.command()
def run(
    or_demo: Annotated[
        bool, typer.Option("--or-demo", help="Open the demo if DISCORD_TOKEN is not set.")
    ] = False,
) -> None:
    """Host the bot. Reads DISCORD_TOKEN from the environment or from .env."""
    from bot.cli.run_bot import run_bot
    from bot.ops.logs import configure_logs
    from bot.ops.settings import read_settings
    from bot.ops.token_hints import missing_token_message

    settings = read_settings()
    if or_demo and settings.discord_token is None:
        print_notice(
            f"{missing_token_message()} This is the demo. The README says how to get a token."
        )
        demo()
    else:
        configure_logs(settings.secrets(), as_json=settings.backseat_log_format == "json")
        asyncio.run(run_bot(settings))


@app.command()
def doctor(
    channel: Annotated[
        int | None,
        typer.Option(
            metavar="ID",
            min=1,
            max=2**63 - 1,
            help="Also post a turn in this Discord channel, edit it, read it back and delete it.",
        ),
    ] = None,
) -> None:
    """Check the settings, the packs and the database. The bot may be running."""
    from bot.cli.doctor import run_checks

    if not asyncio.run(run_checks(channel)):
        raise typer.Exit(1)


@app.command()
def demo(
    seed: SeedOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the address in a browser.")] = True,
    language: LanguageOption = SOURCE_LANGUAGE,
    units: UnitsOption = None,
) -> None:
    """Try the bot on a simulated server in the browser, with no token."""
    if find_spec("simcord") is None:
        raise BackseatError('The demo needs its extra. In the checkout: pip install ".[demo]"')
    from bot.cli.demo.session import run_demo
    from bot.ops.logs import configure_logs

    configure_logs()
    with using(locale_for_errors(language)):
        asyncio.run(run_demo(seed, port, browser, language, units))


@app.command()
def play(
    seed: SeedOption = None,
    auto: Annotated[str | None, typer.Option(metavar="POLICY", help="Let a policy play.")] = None,
    save: Annotated[Path | None, typer.Option(help="Write the run to this file.")] = None,
    pack: PackOption = "",
    family: FamilyOption = None,
    strategy: StrategyOption = None,
    leg_days: Annotated[int | None, typer.Option(help="The most days between prompts.")] = None,
    language: LanguageOption = SOURCE_LANGUAGE,
    units: UnitsOption = None,
) -> None:
    """Play a solo run in the terminal."""
    with using(locale_for_errors(language)):
        parsed_seed = None if seed is None else read_seed(seed)
        requested = Settings(family, strategy, leg_days)
        game, number = game_for(open_pack_for_seed(parsed_seed, pack), requested, parsed_seed)
        game = game.in_locale(choose_locale(language, units, game.pack))
        state = start(game, secrets.randbelow(SEED_LIMIT) if number is None else number)
        policy = None if auto is None else policy_named(auto, state.seed)

    def write_save_file(state: State) -> None:
        if save:
            with atomic_write(save) as file:
                file.write(write_save(Save.of(state)).decode())

    with using(game.locale):
        terminal.play(state, policy, write_save_file)


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A save.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print its days and ending.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write it as one web page, with pictures.")
    ] = None,
    tiles: Annotated[
        str | None,
        typer.Option(
            metavar="URL_TEMPLATE",
            help="Lay the page's route over map tiles: usgs, osm, or a URL with {z}, {x} and {y}.",
        ),
    ] = None,
    tiles_credit: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The credit that the tiles' owner asks for.")
    ] = None,
    language: LanguageOption = SOURCE_LANGUAGE,
    units: UnitsOption = None,
) -> None:
    """Retell a save."""
    with using(locale_for_errors(language)):
        if tiles is not None and not html:
            raise BackseatError(_("--tiles needs --html OUT, because only the web page has a map."))
        if tiles_credit is not None and tiles is None:
            raise BackseatError(_("--tiles-credit needs --tiles, to say which tiles it is for."))
        save = open_save(file, language, units)
    with using(save.game.locale):
        if html:
            from bot.cli.html_replay import render_replay, tile_server

            server = None if tiles is None else tile_server(tiles, tiles_credit)
            refuse_to_overwrite_save(html, file)
            with atomic_write(html) as page:
                page.write(render_replay(save, tiles=server))
            if server and server.notice:
                print_notice(server.notice)
        if as_json:
            print(json.dumps(terminal.replay_summary(save.in_locale(ENGLISH)), indent=2))
        elif not html:
            terminal.show_replay(save)


app.command()(debrief)


def main() -> None:
    """Run the command line. An expected error is printed without a traceback."""
    for stream in (sys.stdout, sys.stdin):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Not every terminal can encode ☠.
    try:
        app()
    except BackseatError as error:
        print_notice(str(error))
        sys.exit(EXIT_BAD_INPUT)
