"""The rows of buttons that the channel's messages share with private panels."""

from functools import lru_cache

from bot.chat.messages.button_ids import (
    AnotherGameId,
    CatchUpId,
    EndVoteId,
    JournalId,
    MyPartId,
    PaceAndDietId,
    ReadId,
    RematchId,
    RemindId,
    ReplayId,
    StatusId,
    VoteId,
    WithdrawId,
)
from bot.chat.ui.components import Component, button, link, row, rows
from bot.model.run import Run
from bot.model.turn import Turn
from bot.runs.games.pages import CACHED_PAGES
from bot.runs.schedule.deadlines import has_reminders
from bot.runs.turns.turn_view import TurnView
from engine.language.locales import Locale, current_locale
from engine.language.messages import N_, _, pgettext
from engine.pack.source.parsing import Pack
from engine.pack.translation.translation import translation_of
from engine.story.formatting import DEADLY, WINS
from engine.story.page import Entry, Menu

_NARROW_SEPARATOR = "\N{THIN SPACE}·\N{THIN SPACE}"
"""With full spaces, the usual pace and diet would be too wide for a phone."""


def option_buttons(view: TurnView, ballot: Menu) -> list[Component]:
    counts = {} if view.is_blind else view.tally.with_bots(view.turn)
    return rows([_option_button(view, entry, counts.get(entry.id)) for entry in ballot.entries])


def panel_buttons(view: TurnView) -> Component | None:
    """Return the row of buttons that open private panels.

    Three buttons fill two lines on a phone, so Remind me is on the catch-up panel instead. It
    appears here only on a first turn that has no meters. For the same reason, Read appears only in
    a game that has no pace or diet.
    """
    run, page = view.run, view.page
    if page.meters is None and page.recap is None:
        return reminder_button(run)
    settings = ", ".join(menu.title or name for name, menu in page.settings.items())
    choices = _NARROW_SEPARATOR.join(menu[menu.default].label for menu in page.settings.values())
    pace_and_diet = choices and f"{settings.capitalize()}: {choices}"
    sheet = _("Sheet") if page.sheet else None
    has_parts = bool(page.party or page.ambitions)
    catch_up = sheet if run.solo else _("Catch up")
    can_read = bool(page.documents)
    return _panel_row(current_locale(), run.id, pace_and_diet, can_read, has_parts, catch_up)


@lru_cache(maxsize=CACHED_PAGES)
def _panel_row(
    _locale: Locale,
    run_id: str,
    pace_and_diet: str,
    can_read: bool,
    has_parts: bool,
    catch_up: str | None,
) -> Component | None:
    """Every vote shows this row again unchanged, so it is cached."""
    buttons = []
    if pace_and_diet:
        buttons.append(button(pace_and_diet, PaceAndDietId(run_id)))
    elif can_read:
        buttons.append(button(_("Read"), ReadId(run_id)))
    if has_parts:
        buttons.append(my_part_button(run_id))
    if catch_up:
        buttons.append(button(catch_up, CatchUpId(run_id)))
    return row(*buttons) if buttons else None


def my_part_button(run_id: str) -> Component:
    return button(_("My part"), MyPartId(run_id))


def withdraw_button(view: TurnView) -> Component:
    return button(_("Withdraw my vote"), WithdrawId(view.run.id, view.turn.number))


def end_vote_buttons(run: Run) -> Component | None:
    if not run.end_vote:
        return None
    return row(
        button(_("End the run"), EndVoteId(run.id, "yes"), danger=True),
        button(_("Keep going"), EndVoteId(run.id, "no")),
    )


def reminder_button(run: Run) -> Component | None:
    return row(button("🔔 " + _("Remind me"), RemindId(run.id))) if has_reminders(run) else None


def open_turn_buttons(run: Run, turn: Turn) -> list[Component]:
    buttons = [button(_("Show the open turn"), StatusId(run.id), primary=True)]
    if turn.message_id is not None:
        where = f"{run.guild_id or '@me'}/{run.channel_id}/{turn.message_id}"
        buttons.append(link(_("Jump to it"), f"https://discord.com/channels/{where}"))
    return buttons


def past_run_buttons(run: Run, rematch_label: str, another: Pack | None = None) -> list[Component]:
    """Return the rows under a run that is over. Four buttons would not fit a phone in one."""
    rematch = button(rematch_label, RematchId(run.id), primary=True)
    looking_back = (
        button(_("Journal"), JournalId(run.id, 1)),
        button(pgettext("button", "Replay"), ReplayId(run.id)),
    )
    if another is None:
        return [row(rematch, *looking_back)]
    told = translation_of(another, current_locale().language)
    invitation = N_("Play {game}") if told.tells_the_story else N_("Play {game} (in English)")
    label = _(invitation, game=told.content.title)
    offer = button(label, AnotherGameId(run.id, another.content.name))
    return [row(rematch, offer), row(*looking_back)]


def _option_button(view: TurnView, entry: Entry, votes: int | None) -> Component:
    mark = DEADLY if entry.deadly else WINS if entry.wins else None
    label = f"{mark} {entry.label}" if mark else entry.label
    return button(
        f"{label} · {votes}" if votes else label,
        VoteId(view.run.id, view.turn.number, entry.id),
        danger=entry.deadly,
    )
