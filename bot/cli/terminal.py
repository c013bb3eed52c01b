"""Plays a solo run in the terminal, and prints the replay of a save."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from bot.cli.output import print_line, print_notice, show_lines, show_menu, show_page
from bot.cli.typed_commands import hint, read_command, word_for
from bot.runs.refusals import RefusalError
from bot.runs.turns.option_matching import find_entry
from engine.language.messages import N_, _
from engine.locale_options import folded
from engine.players.policies import Policy
from engine.rules.intents import Intent, Setting
from engine.rules.mechanics.score import score
from engine.rules.model.events import DayRecord, Event, Reached, Resolved
from engine.rules.model.state import State
from engine.rules.play import advance, apply
from engine.rules.saves import Save
from engine.rules.share_codes import share_code
from engine.rules.view import View, view
from engine.story.formatting import joined
from engine.story.narrator import Narrator
from engine.story.outlook.prospects import Prospects
from engine.story.outlook.setting_comparison import settings
from engine.story.page import Entry, Menu, Page
from engine.story.sections.documents import documents
from engine.story.sections.sheet import sheet

_SETTING_IS: dict[Setting, str] = {
    "pace": N_('The pace is {choice}. Change it with, say, "{command} 2".'),
    "diet": N_('The diet is {choice}. Change it with, say, "{command} 2".'),
}
_SETTING_IS_NOW: dict[Setting, str] = {
    "pace": N_("The pace is now {choice}: {effects}"),
    "diet": N_("The diet is now {choice}: {effects}"),
}


def play(state: State, policy: Policy | None, save_state: Callable[[State], None]) -> None:
    """Play until the run ends or the player leaves.

    `save_state` is called at the start and again at the end, even after an error.
    """
    narrator, code = Narrator(state.game, state.seed), share_code(state.game, state.seed)
    events: list[Event] = []
    save_state(state)
    try:
        while True:
            page = narrator.tell(view(state), events)
            _show(page)
            if state.ending:
                print_line(_("Share code: {code}", code=code))
                return
            if policy:
                events = [event for intent in policy(view(state)) for event in apply(state, intent)]
            else:
                events = _prompt_for_choice(state, page)
            events += advance(state)
    except (EOFError, KeyboardInterrupt):
        print_notice(_("Stopped before the ending. Share code: {code}", code=code))
    finally:
        save_state(state)


def show_replay(save: Save) -> None:
    narrator = Narrator(save.game, save.seed)
    # All pages are built first, so that a damaged save is refused before anything is printed.
    for page in [narrator.tell(view(state), events) for state, events in save.turns()]:
        _show(page)


def replay_summary(save: Save) -> dict[str, Any]:
    """Return the facts of a save, as `backseat replay --json` prints them."""
    turns = list(save.turns())
    last = view(turns[-1][0])
    events = [event for _state, turn_events in turns for event in turn_events]
    # A turn's first choice is its vote. The others were made without one.
    votes = [next(e for e in each if isinstance(e, Resolved)) for _state, each in turns[1:]]
    return {
        "pack": save.game.content.name,
        "family": save.game.family,
        "strategy": save.game.strategy,
        "seed": str(save.seed),
        "days": [
            {
                "day": day.number,
                "kind": day.kind,
                "miles": day.miles,
                "weather": day.weather.id if day.weather else None,
            }
            for day in events
            if isinstance(day, DayRecord)
        ],
        "turns": [
            {
                "kind": vote.prompt.kind,
                "subject": vote.prompt.subject,
                "options": [choice.id for choice in vote.prompt.choices],
                "choice": vote.choice.id,
            }
            for vote in votes
        ],
        "places": list(_places_reached(last, events)),
        "characters": [
            {"id": character.id, "fate": last.party.fate_of(character)}
            for character in last.party.members
        ],
        "ending": last.ending.id if last.ending else None,
        "score": score(last),
    }


def _places_reached(last: View, events: Sequence[Event]) -> Iterator[str]:
    """Yield the ids of the places reached. The state of a format 1 pack does not list them all."""
    if last.game.content.format > 1 or last.game.graph:
        yield from last.plot.places
        return
    for day in events:
        for event in day.events if isinstance(day, DayRecord) else ():
            if isinstance(event, Reached) and event.stop.id:
                yield event.stop.id


def _show(page: Page) -> None:
    """Print a page and, after an ending, the ambitions that the run fulfilled."""
    show_page(page)
    if fulfilled := page.summary.ambition_lines if page.summary else ():
        print_line((_("Ambitions fulfilled:"), "bold"))
    for ambition in fulfilled:
        print_line("  ", joined((ambition.lead, ambition.text), ": "))


def _prompt_for_choice(state: State, page: Page) -> list[Event]:
    """Read commands until one of them chooses an option, and return the events of them all."""
    assert page.question
    options = page.question.options
    if not state.intents:
        print_notice(hint(page))
    events: list[Event] = []
    while True:
        typed = input(f"[{options[options.default].label}] ").strip()
        is_a_label = any(folded(typed) == folded(entry.label) for entry in options.entries)
        try:
            match None if is_a_label else read_command(typed):
                case ("quit", _nothing):
                    raise EOFError
                case ("help", _nothing):
                    show_menu(options)
                    print_line(hint(page))
                case ("sheet", _nothing):
                    _show_sheet(state)
                case ("read", title) if state.game.content.documents:
                    _read(state, title)
                case ("pace" | "diet" as setting, choice) if setting in page.settings:
                    events += _change_setting(state, setting, choice)
                case _:
                    option = find_entry("option", options, typed or options.default)
                    return events + apply(state, Intent("choose", option.id))
        except RefusalError as error:
            print_notice(str(error))
            print_notice(hint(page))


def _show_sheet(state: State) -> None:
    if lines := sheet(Prospects(view(state))):
        show_lines(lines, ": ")
    else:
        print_line(_("There is nothing on the sheet."))


def _read(state: State, typed: str) -> None:
    """Print the document that was named, or the only one. Otherwise list them."""
    readable = {document.id: document for document in documents(view(state))}
    if not readable:
        raise RefusalError(_("There is nothing to read yet."))
    entries = tuple(Entry(name, document.title, "") for name, document in readable.items())
    menu = Menu(entries, entries[0].id)
    if not typed and len(entries) > 1:
        show_menu(menu)
        print_line(_('Open one with, say, "{command} 2".', command=word_for("read")))
        return
    document = readable[find_entry("document", menu, typed or menu.default).id]
    print_line((document.title, "bold"))
    for paragraph in document.paragraphs:
        print_line(paragraph)


def _change_setting(state: State, setting: Setting, typed: str) -> list[Event]:
    """Change the pace or the diet, or list its choices if none was typed."""
    menu = settings(Prospects(view(state)))[setting]
    if not typed:
        show_menu(menu)
        print_line(
            _(_SETTING_IS[setting], choice=menu[menu.default].label, command=word_for(setting))
        )
        return []
    entry = find_entry(setting, menu, typed)
    print_line(_(_SETTING_IS_NOW[setting], choice=entry.label, effects=entry.text))
    return apply(state, Intent(setting, entry.id))
