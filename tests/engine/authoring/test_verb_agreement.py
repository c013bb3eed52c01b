"""A verb can be written in two forms, and `pack check` finds those that would not agree."""

import pytest

from engine.rules.view import view
from tests.adventures import CONVOY
from tests.engine.authoring.edits import problems_after, scene
from tests.engine.rules.adventures.small_packs import hub, named, option, run_of


@pytest.mark.parametrize(
    ("pronoun", "told"),
    [("she", "She takes it"), ("he", "He takes it"), ("they", "They take it")],
)
def test_a_verb_agrees_with_the_pronoun_in_a_sentence_a_title_and_a_label(pronoun, told):
    text = "{They} take{s|} it"
    state = run_of(
        hub(option("go", label=text), who="anyone", title=text, text=text),
        characters=[named("kit", job="thief", pronoun=pronoun)],
    )
    prompt = view(state).prompt
    assert {prompt.title, *prompt.text, prompt.choices[0].label} == {told}


def problems_with(**fields):
    return problems_after(CONVOY, {"cards +": [scene("new", {}, {}, who="anyone", **fields)]})


@pytest.mark.parametrize("field", ["text", "title"])
@pytest.mark.parametrize(
    "text", ["{who} says {they} {was|were} out.", "{They} do{es|} not.", "{They} can, and is."]
)
def test_verbs_that_agree_are_accepted(field, text):
    assert not problems_with(**{field: text})


@pytest.mark.parametrize("field", ["text", "title"])
@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("{who} says {they} was out.", "{they} was"),
        ("{They} aren't here.", "{They} aren't"),
        ("It {is|are} late.", "{is|are}"),
        ("{who} say{s|} that {they} can.", "{s|}"),
        ("{They} {am|is|are} late.", "{am|is|are}"),
        ("{They} take{s} it.", "{s}"),
    ],
)
def test_a_verb_that_would_not_agree_is_reported(field, text, quoted):
    [problem] = problems_with(**{field: text})
    assert f'"{quoted}"' in problem
