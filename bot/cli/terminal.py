"""Plays a solo run in the terminal, and prints the replay of a save."""

from collections.abc import Callable
from typing import Any

from bot.cli.output import print_line, print_notice, show_lines, show_menu, show_page
from bot.runs.refusals import RefusalError
from bot.runs.turns.option_matching import find_entry
from engine.players.policies import Policy
from engine.rules.intents import SETTINGS, Intent, Setting
from engine.rules.mechanics.score import score
from engine.rules.model.events import DayRecord, Event
from engine.rules.model.state import State
from engine.rules.play import advance, apply
from engine.rules.saves import Save
from engine.rules.share_codes import share_code
from engine.rules.view import view
from engine.story.narrator import Narrator
from engine.story.outlook import setting_comparison
from engine.story.page import Page
from engine.story.sections.sheet import sheet

_HINT = "A number or a name chooses; Enter takes the default. Also: pace, diet, sheet, quit."


def play(state: State, policy: Policy | None, save_state: Callable[[State], None]) -> None:
    """Play until the run ends or the player leaves.

    `save_state` is called at the start and again at the end, even after an error.
    """
    narrator = Narrator(state.game, state.seed)
    events: list[Event] = []
    save_state(state)
    try:
        while True:
            page = narrator.tell(view(state), events)
            show_page(page)
            if state.ending:
                print_line(f"Share code: {share_code(state.game, state.seed)}")
                return
            if policy:
                events = [event for intent in policy(view(state)) for event in apply(state, intent)]
            else:
                events = _prompt_for_choice(state, page)
            events += advance(state)
    except (EOFError, KeyboardInterrupt):
        print_notice(f"Stopped before the ending. Share code: {share_code(state.game, state.seed)}")
    finally:
        save_state(state)


def show_replay(save: Save) -> None:
    narrator = Narrator(save.game, save.seed)
    # All pages are built first, so that a damaged save is refused before anything is printed.
    for page in [narrator.tell(view(state), events) for state, events in save.turns()]:
        show_page(page)


def replay_summary(save: Save) -> dict[str, Any]:
    """Return the days, ending and score of a save, as `backseat replay --json` prints them."""
    turns = list(save.turns())
    last = view(turns[-1][0])
    days = [event for _, events in turns for event in events if isinstance(event, DayRecord)]
    return {
        "pack": save.game.content.name,
        "family": save.game.family,
        "strategy": save.game.strategy,
        "seed": str(save.seed),
        "days": [
            {"day": day.number, "kind": day.kind, "miles": day.miles, "weather": day.weather.id}
            for day in days
        ],
        "ending": last.ending.id if last.ending else None,
        "score": score(last),
    }


def _prompt_for_choice(state: State, page: Page) -> list[Event]:
    """Read commands until one of them chooses an option, and return the events of them all."""
    assert page.question
    options = page.question.options
    if not state.intents:
        print_notice(_HINT)
    events: list[Event] = []
    while True:
        typed = input(f"[{options[options.default].label}] ").strip()
        command, _, rest = typed.lower().partition(" ")
        try:
            if command in ("quit", "q", "exit"):
                raise EOFError
            if command == "sheet":
                show_lines(sheet(view(state)), ": ")
            elif setting := next((setting for setting in SETTINGS if setting == command), None):
                events += _change_setting(state, setting, rest)
            else:
                option = find_entry("option", options, typed or options.default)
                return events + apply(state, Intent("choose", option.id))
        except RefusalError as error:
            print_notice(f"{error}\n{_HINT}")


def _change_setting(state: State, setting: Setting, typed: str) -> list[Event]:
    """Change the pace or the diet, or list its choices if none was typed."""
    menu = setting_comparison.settings(view(state))[setting]
    if not typed:
        show_menu(menu)
        print_line(
            f'The {setting} is {menu[menu.default].label}. Change it with, say, "{setting} 2".'
        )
        return []
    entry = find_entry(setting, menu, typed)
    print_line(f"The {setting} is now {entry.label}: {entry.text}")
    return apply(state, Intent(setting, entry.id))
