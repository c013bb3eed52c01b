"""This module says what the items in a prompt's options are good for, so that a turn reads cold."""

from collections.abc import Iterator

from engine.pack.schema.meters import Item
from engine.rules.model.prompts import Prompt
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import joined


def item_notes(view: View, prompt: Prompt) -> Iterator[str]:
    """Yield a note on each item that an option gives or takes, if there is something to say."""
    touched = {
        name
        for choice in prompt.choices
        for outcome in choice.outcomes
        for name, _ in (*choice.cost, *outcome.changes)
    }
    for item in view.game.content.items:
        if item.id in touched and (worth := _worth(view, item)):
            yield f"{formatting.capitalized(item.label)}: {worth}"


def _worth(view: View, item: Item) -> str:
    game, odds = view.game, None
    if item.group and game.boss and (weight := game.boss.weights.get(item.id)):
        points = round(weight * (game.bias.times if game.bias else 1) * 100, 1)
        odds = f"{formatting.signed(points)}% {game.boss.label}"
    return joined((odds, formatting.first_fitting(view, item.purpose)), ", ")
