"""This module turns a pack's plans into policies, to find the best plan for each situation.

A plan fixes a pace, a diet or some options, and leaves the other decisions to `plays-well`.
"""

import random

from engine.errors import PackError
from engine.pack.game import Game
from engine.pack.schema.balance import Plan
from engine.pack.source.parsing import Pack
from engine.players.planner import plan_turn
from engine.players.policies import Policy, policy_from_rule, policy_named
from engine.rules.intents import Intent, Setting
from engine.rules.model.prompts import Prompt
from engine.rules.view import View

PLAN_PREFIX = "plan:"


def policy_for(game: Game, name: str, seed: int) -> Policy:
    """Return the policy with this name, which is a built-in policy's name or `plan:ID`."""
    plans = game.content.balance.plans if game.content.balance else ()
    plan = next((plan for plan in plans if name == PLAN_PREFIX + plan.id), None)
    if plan is None:
        return policy_named(name, seed)
    return policy_from_rule(
        lambda view, prompt, draws: _follow_plan(plan, view, prompt, draws), seed
    )


def plans_of(pack: Pack) -> tuple[Plan, ...]:
    """Return the pack's plans. Raise PackError if it lacks two plans or two situations."""
    plans = pack.content.balance.plans if pack.content.balance else ()
    if len(plans) < 2 or len(pack.content.situations) < 2:
        raise PackError('The matrix needs two "situations" or more, and two "plans" in "balance".')
    return plans


def _follow_plan(plan: Plan, view: View, prompt: Prompt, draws: random.Random) -> list[Intent]:
    """Return a turn's intents: what the plan fixes, and what `plays-well` picks for the rest."""
    fixed: dict[Setting, str | None] = {"pace": plan.pace, "diet": plan.diet}
    present = {"pace": view.pace and view.pace.id, "diet": view.diet and view.diet.id}
    choices = [choice for choice in prompt.choices if choice.sets is None]
    choices = [choice for choice in choices if choice.id not in plan.avoid] or choices
    choices = [choice for choice in choices if choice.id in plan.prefer] or choices
    refuge = view.game.content.refuge
    may_set_out = refuge is None or refuge.leave.id not in plan.avoid
    planner_intents = plan_turn(view, prompt.with_choices(choices), draws, may_set_out)
    changes = [Intent(name, to) for name, to in fixed.items() if to and to != present[name]]
    return changes + [
        each for each in planner_intents if each.kind == "choose" or not fixed[each.kind]
    ]
