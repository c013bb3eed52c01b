"""These tests play the sample packs in the terminal, and read the facts of their saves."""

import io

import pytest
from typer.testing import CliRunner

from bot.cli import terminal
from bot.cli.app import app
from engine.pack.schema.route import Crossing, Town
from engine.players.policies import POLICIES
from engine.rules.play import start
from engine.rules.saves import Save
from tests.engine.story.telling import Telling, sample
from tests.games import played


@pytest.fixture
def type_into(monkeypatch, capsys):
    """Return a function that plays a game with some typed lines, and returns what was printed."""

    def play(game, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        terminal.play(start(game, 1), None, lambda _: None)
        return capsys.readouterr()

    return play


def test_read_opens_the_only_document_lists_several_and_refuses_a_locked_one(type_into):
    printed = type_into(sample("inquiry"), "read", "read will", "cottage", "desk", "read", "read 2")
    assert "Name one person, and be right." in printed.out
    assert '"will" is no document here' in printed.err
    assert "2. The Will\n" in printed.out
    assert printed.out.count("I leave the lock to the canal.") == 1


def test_an_option_whose_label_starts_with_a_command_can_be_typed(type_into):
    game = sample("inquiry", {"scenes inn options tea label": "Read the paper"})
    assert "It helps." in type_into(game, "read the paper").out


def test_a_pack_is_offered_only_the_commands_that_it_has_a_use_for(type_into):
    printed = type_into(sample("door"), "pace 2", "go in", "wait")
    assert "Also: quit." in printed.err
    assert '"pace 2" is no option here' in printed.err
    assert "  1. Go in\n" in printed.out
    assert "The key is yours.\nWon\n" in printed.out


def test_the_ending_gives_the_epilogue_and_the_ambitions_fulfilled(type_into):
    ambitions = [
        {"id": "any", "title": "Get Out", "when": {"won": True}},
        {"id": "deep", "title": "See the Vault", "when": {"visited": "vault"}},
    ]
    printed = type_into(sample("delve", {"ambitions": ambitions}), "call it a day").out
    assert printed.count("came up blinking.") == 2
    assert "Ambitions fulfilled:\n  Get Out" in printed


def test_a_replays_facts_have_the_votes_the_places_and_the_characters():
    lose_isa = {"text": "Gone.", "remove": "isa", "fate": "drowned"}
    changes = {"characters wen weight": 0, "scenes well options pass outcome": lose_isa}
    run = Telling(sample("delve", changes))
    run.choose("descend", "well", "pass", "hall")
    facts = terminal.replay_summary(Save.of(run.state))
    assert [turn["choice"] for turn in facts["turns"]] == ["descend", "well", "pass", "hall"]
    assert facts["turns"][1] == {
        "kind": "fork",
        "subject": "hall",
        "options": ["stairs", "store", "well"],
        "choice": "well",
    }
    assert facts["places"] == ["stairs", "hall", "well", "hall"]
    assert facts["characters"] == [
        {"id": "brann", "fate": "aboard"},
        {"id": "isa", "fate": "drowned"},
    ]


def test_the_places_of_a_released_pack_are_its_towns_and_crossings():
    state = played(3)
    reached = [stop for _, stop in state.road.mileposts[: state.next_milepost]]
    assert reached
    assert all(isinstance(stop, Town | Crossing) for stop in reached)
    assert terminal.replay_summary(Save.of(state))["places"] == [stop.id for stop in reached]


@pytest.mark.parametrize("typed", ["help", "Help", "?"])
def test_help_lists_the_options_and_the_commands_and_chooses_nothing(type_into, typed):
    game = sample("inquiry", {"scenes inn options tea label": "Help yourself"})
    printed = type_into(game, typed)
    assert printed.out.count("Help yourself") == 2
    assert "sheet, read, quit" in printed.out
    assert "It helps." not in printed.out
    assert "It helps." in type_into(game, "help yourself").out


def test_an_unknown_policy_is_answered_with_every_policy():
    result = CliRunner().invoke(app, ["play", "--auto", "bogus"])
    assert all(name in f"{result.output}{result.exception}" for name in POLICIES)
