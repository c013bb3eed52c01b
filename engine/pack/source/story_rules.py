"""Rules that a pack's scenes, characters and mystery must keep to be playable."""

from collections import Counter
from collections.abc import Iterator
from math import comb

from engine.pack.diagnostics.problems import DocumentProblem
from engine.pack.schema.base import ACCUSATION
from engine.pack.schema.content import ROAD_OPTIONS, Content
from engine.pack.schema.endings import GAVE_UP

MAX_CONDITIONAL_ENDINGS = 100
"""Each of these is tested for every option that can finish, and every answer to the mystery."""


def _opens_with_a_vote(content: Content) -> Iterator[DocumentProblem]:
    route = content.route
    if len(content.personas) > 1 or (content.personas and content.format == 1):
        return
    if content.opening.scene or content.refuge or (content.store and content.store.outfitting):
        return
    if route is None:
        if not content.scenes:
            yield DocumentProblem(("scenes",), "A pack needs a scene to open on. Add one.")
        return
    start = route.places[0]
    ways = [x for x in route.links if start.id == x.from_ or (x.both_ways and start.id == x.to)]
    if len(ways) < 2 and not (start.scene and not start.mile):
        cause = 'A run must open with a vote. Give the first place a "scene", or a second link.'
        yield DocumentProblem(("route", "places", 0), cause)


def _scenes_avoid_reserved_ids(content: Content) -> Iterator[DocumentProblem]:
    for index, scene in enumerate(content.scenes):
        if scene.id == ACCUSATION:
            cause = f'The id "{ACCUSATION}" is kept for the mystery\'s own prompt. Change it.'
            yield DocumentProblem(("scenes", index, "id"), cause)


def _added_options_have_their_own_ids(content: Content) -> Iterator[DocumentProblem]:
    """Yield each knack's option or last stand whose id could clash in a prompt that it joins."""
    added = {
        ("characters", index, "knack", "options", at, "id"): option.id
        for index, character in enumerate(content.characters)
        for at, option in enumerate(character.knack.options if character.knack else ())
    } | ({("last_stand", "id"): content.last_stand.id} if content.last_stand else {})
    if not added:
        return
    scenes = (*content.scenes, *content.cards, *content.parts)
    scenes += content.boss.rounds if content.boss else ()
    uses = Counter([GAVE_UP.id, *added.values(), *(o.id for s in scenes for o in s.options)])
    uses.update([*ROAD_OPTIONS, *(camp.id for camp in content.camps)])
    for address, name in added.items():
        if uses[name] > 1:
            cause = f'This option joins other prompts, so it needs an id of its own, not "{name}".'
            yield DocumentProblem(address, cause)


def _mystery_can_be_dealt(content: Content) -> Iterator[DocumentProblem]:
    mystery = content.mystery
    if mystery is None:
        return
    undealt = sum(not suspect.traits for suspect in mystery.suspects)
    if not mystery.suspects:
        undealt = min(content.party.size, sum(bool(each.weight) for each in content.characters))
        if undealt < 2:
            cause = "Add two suspects or more, or start with a party of two characters or more."
            yield DocumentProblem(("mystery", "suspects"), cause)
    fixed = {trait for suspect in mystery.suspects for trait in suspect.traits}
    free = len({trait.id for trait in mystery.traits} - fixed)
    if mystery.deal and comb(free, mystery.deal) < undealt:
        cause = f"There are too few traits to deal {undealt} suspects {mystery.deal} each."
        yield DocumentProblem(("mystery", "traits"), f"{cause} Add some.")


def _few_endings_have_conditions(content: Content) -> Iterator[DocumentProblem]:
    if sum(bool(ending.when) for ending in content.endings) > MAX_CONDITIONAL_ENDINGS:
        cause = f'At most {MAX_CONDITIONAL_ENDINGS} endings may have a "when". Remove some.'
        yield DocumentProblem(("endings",), cause)


STORY_RULES = (
    _few_endings_have_conditions,
    _opens_with_a_vote,
    _scenes_avoid_reserved_ids,
    _added_options_have_their_own_ids,
    _mystery_can_be_dealt,
)
