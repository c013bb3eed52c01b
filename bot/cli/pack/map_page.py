"""Draws a pack's outline as one HTML page.

The entries form one column, so that the page reads at any width. The lines that join them run in
lanes to the left, as in a graph of commits.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.cli.templating import environment
from engine.authoring.outline import Entry, Key, outline
from engine.pack.schema.content import Content

MAX_LANES = 10
"""A line that finds no free lane is not drawn. Its entries still name and link to each other."""


class Stroke(NamedTuple):
    """The part of a line that lies within one row."""

    lane: int
    kind: str
    from_above: bool
    to_below: bool
    leaves: bool
    arrives: bool


@dataclass
class Row:
    entry: Entry
    strokes: list[Stroke] = field(default_factory=list)


class _Line(NamedTuple):
    kind: str
    origins: frozenset[int]
    targets: frozenset[int]

    @property
    def rows(self) -> range:
        ends = self.origins | self.targets
        return range(min(ends), max(ends) + 1)


def render_map(content: Content) -> str:
    entries = outline(content)
    led_to = {each.to for entry in entries for each in entry.exits}
    joined = [
        e for e in entries if e.exits or e.key in led_to or e.kind not in ("card", "breakdown")
    ]
    joined_keys = {entry.key for entry in joined}
    loose = [entry for entry in entries if entry.key not in joined_keys]
    rows = [Row(entry) for entry in joined]
    lanes, left_out = _draw(rows, _lines(joined))
    return environment.get_template("pack_map.html").render(
        title=content.title,
        rows=rows,
        lanes=lanes,
        left_out=left_out,
        loose=loose,
        loose_kinds=" and ".join(dict.fromkeys(f"{entry.kind}s" for entry in loose)),
        unreachable=[entry for entry in entries if not entry.is_reachable],
        entries={entry.key: entry for entry in entries},
        anchors={entry.key: f"entry-{index}" for index, entry in enumerate(entries)},
    )


def _lines(entries: Sequence[Entry]) -> list[_Line]:
    """Return a line for each pair of linked places, and one for all the ways to any other entry."""
    row_of = {entry.key: index for index, entry in enumerate(entries)}
    ends = defaultdict[tuple[str, frozenset[Key]], set[tuple[int, int]]](set)
    for origin, entry in enumerate(entries):
        for each in entry.exits:
            kind = each.to[0]
            shared = frozenset([entry.key, each.to] if kind == "place" else [each.to])
            if each.to != entry.key:
                ends[kind, shared].add((origin, row_of[each.to]))
    return [
        _Line(kind, frozenset(pair[0] for pair in pairs), frozenset(pair[1] for pair in pairs))
        for (kind, _), pairs in ends.items()
    ]


def _draw(rows: Sequence[Row], lines: Sequence[_Line]) -> tuple[int, int]:
    """Give each line the nearest free lane. Return the lanes used and the lines left out."""
    taken = [set[int]() for _ in range(MAX_LANES)]
    left_out = 0
    for line in sorted(lines, key=lambda line: (line.kind == "ending", len(line.rows))):
        span = line.rows
        lane = next((n for n, used in enumerate(taken) if used.isdisjoint(span)), None)
        if lane is None:
            left_out += 1
            continue
        taken[lane].update(span)
        for n in span:
            ends = n in line.origins, n in line.targets
            rows[n].strokes.append(Stroke(lane, line.kind, n > span[0], n < span[-1], *ends))
    return sum(map(bool, taken)), left_out
