"""The solver is compared with the rules' own test, on every position of a small pack."""

import random
from itertools import product

from pydantic import TypeAdapter

from engine.authoring.checks.satisfiability import Solver
from engine.pack.game import Game
from engine.pack.schema.conditions import Condition
from engine.pack.source.parsing import parse_pack
from engine.rules.mechanics.conditions import condition_holds
from engine.rules.play import start
from tests.adventures import DOOR
from tests.engine.authoring.edits import files_after

PARTS = {
    "notes": [{"id": name, "label": name} for name in "ab"],
    "meters": [{"id": "m", "label": "M", "max": 3}],
}
PACK = parse_pack(files_after(DOOR, PARTS))
DECLARED = {"note": "ab", "meter or item": "m"}
FIELDS = [
    *({key: name} for key in ("note", "no_note") for name in "ab"),
    *({key: {"m": n}} for key in ("at_least", "at_most") for n in range(5)),
    *({key: n} for key in ("from_day", "until_day") for n in range(3)),
]


def condition(rng, depth):
    fields = rng.choice(FIELDS) | rng.choice(FIELDS) if not depth or rng.random() < 0.3 else {}
    for key in rng.sample(["all", "any", "not"], rng.randint(1, 2)) if depth else ():
        members = [condition(rng, depth - 1) for _ in range(2)]
        fields[key] = members[0] if key == "not" else members
    return fields


def positions():
    for notes, level, day in product(("", "a", "b", "ab"), range(4), range(4)):
        state = start(Game(PACK), 0)
        state.notes, state.stock["m"], state.day = dict.fromkeys(notes), level, day
        yield state


def test_a_condition_is_called_impossible_only_if_it_is_and_nearly_always_then():
    rng, adapter, states = random.Random(1), TypeAdapter(Condition), list(positions())
    solver = Solver(PACK.content, {("note", "a"), ("note", "b")})
    impossible = found = 0
    for _ in range(600):
        when = adapter.validate_python(condition(rng, rng.randint(0, 3)), context=DECLARED)
        if any(condition_holds(state, when) for state in states):
            assert solver.can_hold(when), when
        else:
            impossible += 1
            found += not solver.can_hold(when)
    assert found > 0.9 * impossible > 50
