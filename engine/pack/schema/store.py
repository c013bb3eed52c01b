"""The schemas of the store: its shopping lists, the outfitting and the standing order."""

from typing import Self

from pydantic import Field, model_validator

from engine.pack.schema.base import (
    CartId,
    Count,
    Id,
    Label,
    Model,
    StockId,
    Title,
)
from engine.pack.schema.conditions import Condition
from engine.pack.schema.scenes import ALWAYS_OPEN, Option
from engine.pack.schema.text import Lines


class Purchase(Model):
    good: StockId = Field(description="This is what is bought.")
    up_to: Count = Field(description="It is bought until the crew has so much.")


class Wording(Model):
    label: Label
    text: Lines = Field(description="This is told when it is chosen.")


class Cart(Model):
    """A shopping list. Its goods are topped up in order, as far as money and cargo space allow."""

    id: Id
    label: Label
    text: Lines = Field(description="This is told when the cart is bought.")
    goods: tuple[Purchase, ...] = Field(
        min_length=1, max_length=8, description="These are bought in order."
    )
    first_good_only: Wording | None = Field(
        default=None, description="This wording is used when only the first good is bought."
    )
    when: Condition | None = Field(default=None, description="It is offered only if this holds.")


class Outfitting(Model):
    title: Title
    text: Lines = Field(description="This is the text of the prompt.")
    carts: tuple[CartId, ...] = Field(
        min_length=1, max_length=3, description="The prompt offers these carts."
    )
    leave: Option = Field(description="This option buys nothing.")


class Groceries(Model):
    """The standing order for routine towns: buy the usual diet for the way to the next town."""

    label: Label
    text: Lines = Field(description="This is told when food is bought.")
    spare_days: Count = Field(default=0, description="It also buys food for so many days more.")


class Store(Model):
    carts: tuple[Cart, ...] = Field(description="Towns offer these shopping lists.")
    outfitting: Outfitting | None = Field(
        default=None, description="This is a prompt to shop before setting out."
    )
    rest: Option | None = Field(default=None, description="Every town also offers this option.")
    leave: Option | None = Field(default=None, description="A pack with towns needs this.")
    standing_order: Groceries | None = Field(
        default=None, description="This shops at `routine` towns without a vote."
    )

    @model_validator(mode="after")
    def _leaving_is_free(self) -> Self:
        for option in (self.leave, self.outfitting and self.outfitting.leave):
            if option and not option.is_always_open:
                raise ValueError(f'"leave" must have {ALWAYS_OPEN}, so that it is open.')
        return self
