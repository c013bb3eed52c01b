"""The public API in docs/engine.md works as the page says, and keeps its released signatures."""

import inspect
import re
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

from engine import errors
from engine.pack.game import Game, Settings
from engine.pack.loading import load_pack
from engine.rules.intents import Intent
from engine.rules.play import advance, apply, start
from engine.rules.saves import Save, read_save, write_save
from engine.rules.view import view

PAGE = (Path(__file__).parents[2] / "docs/engine.md").read_text(encoding="utf-8")
[EXAMPLE] = re.findall(r"```python\n(.*?)```", PAGE, re.S)

# Programs depend on these. Add to them, but never change or remove one.
RELEASED_SIGNATURES = {
    "engine.pack.loading:load_pack": "(name_or_folder: str | Path = 'capitol') -> Pack",
    "engine.pack.game:Settings": (
        "(family: str | None = None, strategy: str | None = None, leg_days: int | None = None)"
        " -> None"
    ),
    "engine.pack.game:Game": (
        "(pack: Pack, settings: Settings | None = None,"
        " locale: Locale = Locale(language='en', units='imperial')) -> None"
    ),
    "engine.language.locales:Locale": (
        "(language: str = 'en', units: Literal['imperial', 'metric'] = 'imperial')"
    ),
    "engine.rules.intents:Intent": "(kind: Literal['pace', 'diet', 'choose'], value: str)",
    "engine.rules.play:start": "(game: Game, seed: int) -> State",
    "engine.rules.play:apply": "(state: State, intent: Intent) -> list[Event]",
    "engine.rules.play:advance": "(state: State) -> list[Event]",
    "engine.rules.view:view": "(state: State) -> View",
    "engine.rules.saves:Save.of": "(state: State) -> 'Save'",
    "engine.rules.saves:Save.turns": "(self) -> Iterator[tuple[State, list[Event]]]",
    "engine.rules.saves:write_save": "(save: Save) -> bytes",
    "engine.rules.saves:read_save": "(data: bytes) -> Save",
}
RELEASED_FIELDS = {
    "Pack": {"families": tuple, "strategies": tuple},
    "Game": {"paces": dict, "diets": dict},
    "View": {"day": int, "miles": float, "levels": dict, "prompt": object, "ending": object},
    "Prompt": {"title": str, "choices": list, "default": str},
    "Choice": {"id": str, "label": str, "risk": float},
    "Ending": {"id": str, "title": str, "won": bool},
}


def section(heading):
    return PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def signature_of(name):
    module, attribute = name.split(":")
    return inspect.signature(attrgetter(attribute)(import_module(module)))


def finish(state):
    while prompt := view(state).prompt:
        apply(state, Intent("choose", prompt.default))
        advance(state)
    return state


@pytest.fixture(scope="module")
def game():
    return Game(load_pack())


def test_the_example_reloads_a_run_that_ends_as_the_original_does(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(EXAMPLE, names)
    original, loaded = names["state"], names["loaded"]
    *turns, ending = capsys.readouterr().out.splitlines()
    saved_at = view(original)
    assert saved_at.day > 0
    assert len(turns) == 6
    assert turns[-1] == f"Day {saved_at.day}: {saved_at.prompt.title}"
    assert (tmp_path / "run.json").read_bytes() == write_save(Save.of(original))

    assert loaded is not original
    assert ending == view(finish(original)).ending.title
    assert write_save(Save.of(loaded)) == write_save(Save.of(original))


def test_the_example_imports_only_public_modules():
    public = {name.split(":")[0] for name in RELEASED_SIGNATURES}
    assert set(re.findall(r"^from (engine\S*)", EXAMPLE, re.M)) == public


@pytest.mark.parametrize(("name", "released"), RELEASED_SIGNATURES.items())
def test_a_public_call_keeps_its_released_signature(name, released):
    # Internal types may move between modules, and the union of events may grow.
    written = re.sub(r"\b(\w+\.)+", "", str(signature_of(name)))
    assert re.sub(r"list\[DayRecord( \| \w+)+\]", "list[Event]", written) == released


def test_the_page_lists_the_public_calls_with_their_parameters():
    rows = re.findall(r"^\| `([\w.]+)` \| `([\w.]+)\((.*?)\)`", PAGE, re.M)
    listed = {f"{module}:{name}": parameters for module, name, parameters in rows}
    assert listed.keys() == RELEASED_SIGNATURES.keys()
    for name, parameters in listed.items():
        actual = [each for each in signature_of(name).parameters.values() if each.name != "self"]
        assert parameters == ", ".join(str(each.replace(annotation=each.empty)) for each in actual)


def test_the_page_lists_the_public_fields_and_they_keep_their_types(game):
    listed = set(re.findall(r"`([A-Z]\w+)\.(\w+)`", section("Fields")))
    assert listed == {(owner, name) for owner, names in RELEASED_FIELDS.items() for name in names}

    state = start(game, 1)
    first, last = view(state), view(finish(state))
    assert (first.ending, last.prompt) == (None, None)
    objects = (game.pack, game, first, first.prompt, first.prompt.choices[0], last.ending)
    by_class = {type(each).__name__: each for each in objects}
    for owner, fields in RELEASED_FIELDS.items():
        for name, kind in fields.items():
            assert isinstance(getattr(by_class[owner], name), kind), f"{owner}.{name}"


def test_bad_input_raises_the_errors_that_the_page_lists(game):
    edited = write_save(Save.of(start(game, 1))).replace(b'"seed": "1"', b'"seed": "2"')
    mistakes = [
        ("PackError", lambda: load_pack("no-such-pack")),
        ("SettingsError", lambda: Game(game.pack, Settings(family="no-such-family"))),
        ("SettingsError", lambda: Game(game.pack, Settings(leg_days=0))),
        ("IllegalIntentError", lambda: apply(start(game, 1), Intent("choose", "no-such-id"))),
        ("IllegalIntentError", lambda: apply(finish(start(game, 1)), Intent("pace", "steady"))),
        ("SaveError", lambda: read_save(b"{")),
        ("SaveError", lambda: list(read_save(edited).turns())),
    ]
    listed = set(re.findall(r"^\| `(\w+)`", section("Errors"), re.M))
    assert listed == {"BackseatError", *(name for name, _ in mistakes)}
    for name, mistake in mistakes:
        with pytest.raises(getattr(errors, name)) as raised:
            mistake()
        assert isinstance(raised.value, errors.BackseatError)
