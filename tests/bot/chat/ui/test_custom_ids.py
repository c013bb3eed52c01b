from dataclasses import dataclass

import pytest

from bot.chat.features import load_features
from bot.chat.features.start.chooser import StartId
from bot.chat.interactions import router
from bot.chat.messages.button_ids import ReplayId, VoteId
from bot.chat.ui.custom_ids import CustomId
from bot.model.schedule import QuorumRule
from bot.runs.schedule.deadlines import MAX_TURN_SECONDS
from tests.bot.chat.released_ids import RELEASED_IDS

load_features()


@pytest.mark.parametrize("released", RELEASED_IDS)
def test_a_released_id_has_one_meaning_and_is_spelt_the_same_again(released):
    [parsed] = filter(None, (kind.parse(released) for kind in router.ROUTES))
    assert str(parsed) == released


def test_every_kind_of_button_is_in_the_list_of_released_ids():
    listed = {type(router.parse(released)) for released in RELEASED_IDS}
    missing = [kind.__name__ for kind in router.ROUTES if kind not in listed]
    assert not missing, f"Add {missing} to tests/bot/chat/released_ids.py"


def test_an_id_parses_to_typed_values():
    assert router.parse("vote:abc:12:pay") == VoteId("abc", 12, "pay")
    assert router.parse("replay:abc") == ReplayId("abc", step=1)
    assert router.parse("start:try:ab:classic:balanced:7:::3::").quorum == 3
    assert router.parse("start:try:ab:classic:balanced:7:::off:").quorum is QuorumRule.OFF


@pytest.mark.parametrize(
    "malformed",
    [
        "",
        "vote",
        "vote:abc:1",
        "vote:abc:1:pay:more",
        "vote:abc:-1:pay",
        f"vote:abc:{'9' * 20}:pay",
        "vote:a\x00c:1:pay",
        "votes:abc:1:pay",
        "lobby:abc:dance",
        "start:try:ab:classic:balanced:7:::0::",
        "start:try:ab:classic:balanced:7:::::99",
    ],
)
def test_a_malformed_id_is_nobodys(malformed):
    assert router.parse(malformed) is None


def test_the_longest_start_id_fits_discords_limit():
    clock = MAX_TURN_SECONDS, QuorumRule.MAJORITY, MAX_TURN_SECONDS
    assert len(str(StartId("night", "abcdef", "f" * 16, "s" * 16, 30, "f" * 16, *clock, 8))) <= 100


def test_two_buttons_cannot_share_a_prefix():
    @dataclass(frozen=True)
    class Impostor(CustomId):
        prefix = "vote"

    with pytest.raises(TypeError, match="same prefix as VoteId"):
        router.on_click(Impostor)(None)
