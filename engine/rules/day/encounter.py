"""Step 7 of a day: perhaps draw a card. A follow-up card that is due comes before any other."""

from engine.pack.schema.scenes import Card
from engine.rules.day.today import Day
from engine.rules.mechanics.conditions import condition_holds
from engine.rules.mechanics.deck import drawable_cards, seen_too_recently
from engine.rules.model.events import Met
from engine.rules.model.rng import pick_weighted
from engine.rules.model.state import State


def roll_encounter(state: State, day: Day) -> None:
    rng = state.streams.encounter
    trigger_draw, pick_draw = rng.random(), rng.random()
    if trigger_draw >= state.game.top_card_chance and not state.threads:
        return
    days = state.card_days
    in_cooldown = days and state.day - days[-1] <= state.game.content.encounters.cooldown
    if in_cooldown or (day.kind == "NonTravel" and not state.is_halted) or state.arrived:
        return
    card = _pop_due_follow_up(state) if state.threads else None
    if card is None and trigger_draw < encounter_chance(state) and (cards := drawable_cards(state)):
        card = pick_weighted(cards, pick_draw)
    if card:
        state.cards_seen = state.cards_seen | {card.id: state.day}
        days.append(state.day)
        state.waiting.append(card)
        day.events.append(Met(card))


def encounter_chance(state: State) -> float:
    """Return today's chance of a card, scaled by `crowded_factor` after many recent cards."""
    config, days = state.game.content.encounters, state.card_days
    crowd = config.crowded_at
    crowded = len(days) >= crowd > 0 and state.day - days[-crowd] <= config.history
    return config.chance * config.crowded_factor if crowded else config.chance


def _pop_due_follow_up(state: State) -> Card | None:
    for index, (card, due, _, who) in enumerate(state.threads):
        if (
            due <= state.day
            and not seen_too_recently(state, card)
            and condition_holds(state, card.when)
        ):
            del state.threads[index]
            if who:
                state.handed_on[card] = who
            return card
    return None
