"""Packs that combine the optional mechanics at random, for property tests.

An even seed gives a well-formed story, in which every way leads to an ending that the pack has
written. An odd seed gives an arbitrary pack that merely loads, with dead ends and endless loops.
"""

from engine.pack.source.parsing import parse_pack
from tests.generated.content import write_content
from tests.generated.draft import Draft
from tests.generated.routes import write_route


def is_well_formed(seed):
    return seed % 2 == 0


def generated_files(seed):
    draft = Draft(seed, is_well_formed(seed))
    write_content(draft)
    journey = write_route(draft) if draft.has("route") else None
    return {"pack.json": draft.pack} | ({"journey/standard.json": journey} if journey else {})


def generated_pack(seed):
    return parse_pack(generated_files(seed))
