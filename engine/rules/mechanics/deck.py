"""The deck: which cards could be drawn now."""

from typing import Any, Final

from engine.pack.game import Game
from engine.pack.schema.scenes import Card
from engine.rules.mechanics.characters import can_be_cast
from engine.rules.mechanics.conditions import fields_hold
from engine.rules.model.memoize import GameCache, memoize_per_game
from engine.rules.model.position import Position

CACHED_DECKS = 4096

# These fields of a condition depend only on the key under which a deck is cached.
_CONTEXT_FIELDS: Final = ("regions", "seasons", "weather", "families", "personas")
_Fields = tuple[tuple[str, Any], ...]
_Entry = tuple[str, Card, _Fields]
"""An entry is a card's id, the card, and the fields of its condition to test at each draw."""


_decks: Final[GameCache[list[_Entry]]] = GameCache(CACHED_DECKS)


def drawable_cards(position: Position) -> list[Card]:
    """Return the cards that could be drawn now. A card repeats only if no unseen card fits."""
    deck, seen = _deck(position), position.cards_seen
    unseen = [
        card
        for name, card, tests in deck
        if name not in seen and (not tests or fields_hold(position, tests))
    ]
    if position.game.content.characters:
        unseen = [card for card in unseen if can_be_cast(position, card)]
    return unseen or [
        card
        for _, card, tests in deck
        if not seen_too_recently(position, card)
        and fields_hold(position, tests)
        and can_be_cast(position, card)
    ]


def seen_too_recently(position: Position, card: Card) -> bool:
    seen = position.cards_seen.get(card.id)
    return seen is not None and position.day - seen <= position.game.content.encounters.no_repeat


def _deck(position: Position) -> list[_Entry]:
    """Return the cards that suit the region, season, weather, family and persona."""
    game = position.game
    context = (position.region, position.season, position.weather, position.persona)
    deck = _decks.get(game, context)
    if deck is None:
        deck = [entry for fixed, entry in _all_entries(game) if fields_hold(position, fixed)]
        _decks.put(game, context, deck)
    return deck


@memoize_per_game(CACHED_DECKS)
def _all_entries(game: Game) -> list[tuple[_Fields, _Entry]]:
    """Return each card that has a weight, with the fields of its condition that a deck fixes."""
    entries = []
    for card in game.content.cards:
        given = card.when.given if card.when else ()
        fixed = tuple([each for each in given if each[0] in _CONTEXT_FIELDS])
        if card.weight:
            entries.append((fixed, (card.id, card, tuple([f for f in given if f not in fixed]))))
    return entries
