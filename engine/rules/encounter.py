"""Step 7: a card may be drawn. A promised follow-up comes before any other."""

from engine.pack.scenes import Card
from engine.rules.conditions import holds
from engine.rules.events import DayRecord, Met
from engine.rules.state import State
from engine.rules.streams import pick


def roll_encounter(state: State, day: DayRecord) -> None:
    numbers = state.game.content.encounters
    whether, which = state.streams.encounter.random(), state.streams.encounter.random()
    cooling = state.card_days and state.day - state.card_days[-1] <= numbers.cooldown
    if cooling or day.kind == "NonTravel" or state.arrived:
        return
    card = _take_due_thread(state)
    if card is None and whether < encounter_chance(state):
        card = _draw_card(state, which)
    if card:
        state.cards_seen[card.id] = state.day
        state.card_days.append(state.day)
        state.waiting.append(card)
        day.events.append(Met(card))


def encounter_chance(state: State) -> float:
    numbers = state.game.content.encounters
    days, crowd = state.card_days, numbers.crowded_at
    crowded = 0 < crowd <= len(days) and state.day - days[-crowd] <= numbers.history
    return numbers.chance * (numbers.crowded_factor if crowded else 1)


def _may_appear(state: State, card: Card) -> bool:
    seen = state.cards_seen.get(card.id)
    too_soon = seen is not None and state.day - seen <= state.game.content.encounters.no_repeat
    return not too_soon and holds(state, card.when)


def _take_due_thread(state: State) -> Card | None:
    for index, thread in enumerate(state.threads):
        if thread.due <= state.day and _may_appear(state, thread.card):
            return state.threads.pop(index).card
    return None


def _draw_card(state: State, draw: float) -> Card | None:
    deck = [card for card in state.game.content.cards if card.weight and _may_appear(state, card)]
    deck = [card for card in deck if card.id not in state.cards_seen] or deck
    return deck[pick([card.weight for card in deck], draw)] if deck else None
