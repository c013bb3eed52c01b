"""From an authored option to a choice: what it would cost this crew now, and at what odds."""

from collections.abc import Mapping

from engine.pack.scenes import Delay, Effect, Option
from engine.rules.boss import win_chance
from engine.rules.conditions import holds
from engine.rules.dice import attempt
from engine.rules.prompts import Changes, Choice, Locked, Outcome, TimeCost
from engine.rules.rates import ending_by, fold, influences
from engine.rules.state import State
from engine.rules.stock import levels, lowest, room_for

Offer = Choice | Locked | None


class Pricer:
    """Prices all the options of one prompt. Money costs follow prices, times a local `markup`."""

    def __init__(self, state: State, markup: float = 1) -> None:
        self.state = state
        self.held = levels(state)
        self.influences = influences(state)
        self.rates = fold(state.game, self.influences)
        self.prices = self.rates.prices * markup

    def option(self, option: Option) -> Offer:
        if not holds(self.state, option.when):
            return None
        cost = self.cost(option.cost)
        if locked := self.locked(option.label, cost):
            return locked
        if option.check is None or option.failure is None:
            return Choice(option.id, option.label, (self.outcome(1, option.outcome, cost),), cost)
        check = attempt(self.state.game.content.dice, option.check, self.influences)
        success = self.outcome(check.chance, option.outcome, cost)
        failure = self.outcome(1 - check.chance, option.failure, cost)
        return Choice(option.id, option.label, (success, failure), cost, check)

    def cost(self, listed: Mapping[str, int]) -> Changes:
        money = self.state.game.content.roles.money
        return tuple(
            (name, -(round(amount * self.prices) if name == money else amount))
            for name, amount in listed.items()
        )

    def locked(self, label: str, cost: Changes) -> Locked | None:
        needs = tuple(
            (name, -amount)
            for name, amount in cost
            if self.held[name] + amount < lowest(self.state, name)
        )
        return Locked(label, needs) if needs else None

    def outcome(self, chance: float, effect: Effect, cost: Changes = ()) -> Outcome:
        state, game = self.state, self.state.game
        after = dict(self.held)
        for name, amount in cost:
            after[name] += amount
        changes, no_room_for = self._fit(after, effect.change)
        fatal = [meter for meter in game.fatal_meters if after[meter.id] == meter.worst]
        odds = state.boss_odds + effect.odds
        return Outcome(
            chance,
            effect.text,
            changes,
            no_room_for,
            time=self.time(effect.delay) if effect.delay and not state.arrived else None,
            note=game.notes[effect.note] if effect.note else None,
            clear_note=effect.clear_note,
            follow_up=effect.follow_up,
            odds=effect.odds,
            win_chance=win_chance(game, after, odds) if state.arrived else None,
            ending=effect.ending or (ending_by(state, fatal[0]) if fatal else None),
            fatal_meters=() if effect.ending else tuple(meter.id for meter in fatal),
        )

    def time(self, delay: Delay) -> TimeCost:
        game = self.state.game
        activity = game.activities[delay.activity]
        if not (activity.rest and self.rates.rest_heals):
            return TimeCost(activity, delay.days)
        wanted = {name: int(amount * delay.days) for name, amount in game.rest_heal.items()}
        heals, _ = self._fit(dict(self.held), wanted)
        return TimeCost(activity, delay.days, heals)

    def _fit(
        self, held: dict[str, int], wanted: Mapping[str, int]
    ) -> tuple[Changes, tuple[str, ...]]:
        """Cut changes to the limits and make them in `held`. Losses go first: they free room."""
        state = self.state
        changes, no_room_for = [], []
        for name, amount in sorted(wanted.items(), key=lambda change: change[1] > 0):
            if amount < 0:
                fitted = max(amount, lowest(state, name) - held[name])
            else:
                fitted = min(amount, room_for(state, held, name))
            if fitted:
                held[name] += fitted
                changes.append((name, fitted))
            if fitted < amount and state.game.stock[name].weight:
                no_room_for.append(name)
        return tuple(changes), tuple(no_room_for)
