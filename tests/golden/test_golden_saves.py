"""Saves that were written once, and must replay alike in every release and on every Python.

A failure here means that a change has altered runs that people have stored. Mend the change:
these files are never regenerated.
"""

import json
from pathlib import Path

import pytest

from engine.pack.game import Settings
from engine.rules.mechanics.score import score
from engine.rules.saves import read_save
from engine.rules.share_codes import ShareCode, read_seed

HERE = Path(__file__).parent
EXPECTED = json.loads((HERE / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_golden_save_replays_to_the_same_digests_and_ending(name):
    *_, (state, _) = read_save((HERE / name).read_bytes()).turns()
    outcome = {"ending": state.ending.id, "day": state.day, "score": score(state)}
    assert outcome == EXPECTED[name]


def test_a_golden_share_code_is_read_as_it_was_written():
    code = read_seed("capitol-deep-balanced-7-fqpkk20-0000000-00m6vzd")
    assert code == ShareCode("capitol", "dfecd4", Settings("deep", "balanced", 7), 1337)
