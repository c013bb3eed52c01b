"""The prompts for outfitting and towns.

They offer carts, which are ready-made lists of goods, reduced to fit the crew's money and cargo.
"""

import math

from engine.pack.schema.route import Shop, Town
from engine.pack.schema.store import Cart, Outfitting, Wording
from engine.rules.choices.compose import compose_prompt, pricer_for
from engine.rules.choices.pricing import Offer, Pricer
from engine.rules.mechanics.conditions import condition_holds
from engine.rules.mechanics.stock import room_within
from engine.rules.model.prompts import Changes, Choice, Outcome, Prompt
from engine.rules.model.state import State


def outfitting_prompt(state: State, outfitting: Outfitting) -> Prompt:
    pricer = pricer_for(state)
    offers: list[Offer] = [*_carts(pricer, outfitting.carts), pricer.option(outfitting.leave)]
    title, text = outfitting.title, outfitting.text
    return compose_prompt(state, "outfitting", "outfitting", title, text, offers, source=outfitting)


def town_prompt(state: State, town: Town) -> Prompt:
    store, pricer = state.game.content.store, pricer_for(state, markup=town.prices)
    assert store
    others = [pricer.option(option) for option in (store.rest, store.leave) if option]
    offers: list[Offer] = [*_carts(pricer, town.carts), *others]
    return compose_prompt(state, "town", town.id, town.name, town.text, offers, source=town)


def shop_prompt(state: State, shop: Shop) -> Prompt | None:
    """Build the prompt, or return None if the crew can buy nothing that the shop sells."""
    store, pricer = state.game.content.store, pricer_for(state)
    assert store
    assert store.leave
    offers: list[Offer] = [*_carts(pricer, shop.carts), pricer.option(store.leave)]
    if len(offers) == 1:
        return None
    return compose_prompt(
        state, "town", shop.id, shop.title, shop.text, offers, store.leave.id, shop
    )


def buy(pricer: Pricer, goods: list[tuple[str, int]]) -> tuple[Changes, Changes, tuple[str, ...]]:
    """Top each good up to its amount, in order, as far as money and space allow.

    Return what is bought, what it costs, and the goods of which none fitted.
    """
    game, held, money = pricer.game, pricer.held.copy(), pricer.game.money
    budget, space = held[money] if money else 0, pricer.free_space()
    bought: Changes = ()
    no_room_for: tuple[str, ...] = ()
    for good, up_to in goods:
        wanted = up_to - held[good]
        if wanted <= 0:
            continue
        room = room_within(game, space, good, held[good])
        price = game.prices[good] * pricer.prices if money else 0.0
        count = min(min(wanted, room), math.floor(budget / price) if price else wanted)
        if count > 0:
            held[good] += count
            budget -= min(budget, round(count * price))
            space = None if space is None else space - count * game.weights.get(good, 0)
            bought += ((good, count),)
        elif room == 0:
            no_room_for += (good,)
    return bought, ((money, budget - held[money]),) if money else (), no_room_for


def _carts(pricer: Pricer, names: tuple[str, ...]) -> list[Choice]:
    """Return a choice for each cart on offer, unless it is empty or the same as an earlier one."""
    choices: list[Choice] = []
    contents: list[dict[str, int]] = [{}]
    for cart in (pricer.game.carts[name] for name in names):
        if cart.when and not condition_holds(pricer.position, cart.when):
            continue
        choice = _fill_cart(pricer, cart)
        if (bought := dict(choice.outcomes[0].changes)) not in contents:
            contents.append(bought)
            choices.append(choice)
    return choices


def _fill_cart(pricer: Pricer, cart: Cart) -> Choice:
    bought, cost, no_room_for = buy(pricer, [(each.good, each.up_to) for each in cart.goods])
    wording: Cart | Wording = cart
    if cart.first_good_only and all(good == cart.goods[0].good for good, _ in bought):
        wording = cart.first_good_only
    outcome = Outcome(1, wording.text, None, bought, no_room_for)
    return Choice(cart.id, wording.label, (outcome,), cost)
