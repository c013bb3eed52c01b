"""The deck: which cards could be drawn now."""

from typing import Any, Final, NamedTuple

from engine.pack.schema.scenes import Card
from engine.rules.mechanics.characters import can_be_cast
from engine.rules.mechanics.conditions import fields_hold
from engine.rules.model.memoize import GameCache
from engine.rules.model.position import Position

CACHED_DECKS = 4096

# These fields of a condition depend only on the key under which a deck is cached.
_CONTEXT_FIELDS: Final = ("regions", "seasons", "weather", "families", "personas")


class _Entry(NamedTuple):
    card: Card
    untested: tuple[tuple[str, Any], ...]
    """The fields of the card's condition that must be tested at each draw."""
    needs_somebody: bool


_decks: Final[GameCache[list[_Entry]]] = GameCache(CACHED_DECKS)


def drawable_cards(position: Position) -> list[Card]:
    """Return the cards that could be drawn now. A card repeats only if no unseen card fits."""
    cards = [
        card
        for card, untested, needs_somebody in _deck(position)
        if (not untested or fields_hold(position, untested))
        and (not needs_somebody or can_be_cast(position, card))
    ]
    seen = position.cards_seen
    unseen = [card for card in cards if card.id not in seen]
    return unseen or [card for card in cards if not seen_too_recently(position, card)]


def seen_too_recently(position: Position, card: Card) -> bool:
    seen = position.cards_seen.get(card.id)
    return seen is not None and position.day - seen <= position.game.content.encounters.no_repeat


def _deck(position: Position) -> list[_Entry]:
    """Return the cards that suit the region, season, weather, family and persona."""
    game = position.game
    context = (position.region, position.season, position.weather, position.persona)
    deck = _decks.get(game, context)
    if deck is None:
        deck = []
        for card in game.content.cards:
            given = card.when.given if card.when else ()
            fixed = tuple([each for each in given if each[0] in _CONTEXT_FIELDS])
            if card.weight and fields_hold(position, fixed):
                untested = tuple([each for each in given if each not in fixed])
                deck.append(_Entry(card, untested, bool(card.who or card.meets)))
        _decks.put(game, context, deck)
    return deck
