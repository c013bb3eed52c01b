"""A server's runs, as its moderators see them."""

from collections.abc import Sequence

from bot.chat.layouts.parts import GREY, Layout, box, layout
from bot.chat.text import counted, small, when
from bot.runs.moderating import Listing

MOST_LISTED = 25


def state_of(listing: Listing) -> str:
    if listing.stalled:
        return "stalled"
    if listing.run.unreachable:
        return "unreachable"
    return "parked" if listing.turn.parked else "active"


def run_list(listings: Sequence[Listing]) -> Layout:
    if not listings:
        return layout(box(GREY, "This server has no open runs."))
    lines = [f"### {counted(len(listings), 'open run')}", *map(_entry, listings[:MOST_LISTED])]
    if len(listings) > MOST_LISTED:
        lines.append(f"…and {len(listings) - MOST_LISTED} more, which moved more recently.")
    hint = "Stalled means parked or unreachable for 3 days. /trail-mod end and export take an id."
    return layout(box(GREY, "\n".join(lines), small(hint)))


def _entry(listing: Listing) -> str:
    run = listing.run
    return (
        f"`{run.id}` <#{run.channel_id}> · **{state_of(listing)}** · {run.tempo}, "
        f"turn {run.turn} · last move {when(run.last_move_at)}"
    )
