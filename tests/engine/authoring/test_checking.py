import json
from functools import reduce
from operator import getitem

import pytest

from engine.authoring.checks.checking import find_problems
from engine.pack.source.folders import FolderContents, read_folder
from tests.games import option, put
from tests.packs import sound_files, write_pack

LOSS = {"text": "It fails."}


def card(name="new", **fields):
    options = [option("yes"), option("no")]
    return {"id": name, "title": "New", "text": "Choose.", "options": options} | fields


def gamble(name, target):
    return option(name, check={"target": target}, failure=LOSS)


def messages_after(*edits):
    documents = sound_files()
    for edit in edits:
        edit(documents)
    return [str(problem) for problem in find_problems(FolderContents(documents=documents))]


def adding(file, *cards):
    return put(f"cards/{file}.json", {"cards": list(cards)})


MISTAKES = {
    'cards[0].wieght: This field is unknown. Did you mean "weight"?': adding(
        "a", card("a", wieght=2)
    ),
    'cards[0].when.regions[0]: There is no region "wset". Did you mean "west"?': adding(
        "b", card("b", when={"regions": ["wset"]})
    ),
    'There is no placeholder "{plcae}". Did you mean "{place}"?': adding(
        "c", card("c", text="Near {plcae}.")
    ),
    "cards/d.json: cards[0].text: At 26 words": adding("d", card("d", text="word " * 26)),
    "options[0].check.target: This check is impossible": adding(
        "e", card("e", options=[gamble("try", 99), option("no")])
    ),
    "options[1].check.target: This check is automatic": adding(
        "f", card("f", options=[option("no"), gamble("try", -99)])
    ),
    'cards/g.json: cards[0]: The card "g" cannot be reached': adding("g", card("g", weight=0)),
    "cards/h.json: cards[0].title: It must be text": adding("h", card("h", title=7)),
    'route.json: route.lenght: This field is unknown. Did you mean "length"?': put(
        "route.json route lenght", 1
    ),
    "journey/deep.json: travel.mpd_minn": put("journey/deep.json travel mpd_minn", 1),
    "overlays/balanced.json: wear.base: It must be at least 0.": put(
        "journey/overlays/balanced.json wear base", -1
    ),
    "crew.json: personas[0].start": put("crew.json personas 0 start", {"health": 0}),
    "cards/i.json: cards[0].title: This title takes only {who}": adding(
        "i", card("i", title="{place}")
    ),
    'plans[0].avoid[0]: There is no option "bribes". Did you mean "bribe"?': put(
        "balance.json balance plans", [{"id": "plan", "label": "Plan", "avoid": ["bribes"]}]
    ),
    'conservative.json: crossing.permit.eligible[0]: No crossing is of the kind "CHECKPOINT"': put(
        "journey/overlays/conservative.json crossing", {"permit": {"eligible": ["CHECKPOINT"]}}
    ),
    "z.json: title: It is also set in pack.json": put("z.json", {"title": "Again"}),
}


@pytest.mark.parametrize("expected", MISTAKES)
def test_one_mistake_is_one_problem(expected):
    [problem] = messages_after(MISTAKES[expected])
    assert expected in problem


def test_no_mistake_hides_another():
    problems = messages_after(*MISTAKES.values())
    assert len(problems) == len(MISTAKES)
    assert [each for each in MISTAKES if each not in "\n".join(problems)] == []


def test_a_broken_card_is_still_examined_whole():
    options = [gamble("try", 99), option("no", {"helth": 1})]
    problems = messages_after(
        adding("a", card(title=None, text="word " * 26, options=options, default="x"))
    )
    assert {problem.split(": ")[1].removeprefix("cards[0]") for problem in problems} == {
        "",
        ".title",
        ".text",
        ".options[0].check.target",
        ".options[1].outcome.change.helth",
    }


def test_the_list_is_never_cut():
    assert len(messages_after(adding("a", *(card(f"c{n}", weight=-1) for n in range(60))))) == 60


def test_a_repeated_id_is_reported_in_each_file():
    problems = messages_after(adding("a", card()), adding("b", card()))
    assert [problem.split(": The id")[0] for problem in problems] == [
        "cards/a.json: cards[0].id",
        "cards/b.json: cards[0].id",
    ]


@pytest.mark.parametrize("path", ["meters.json meters", "route.json route regions"])
def test_a_misspelt_list_does_not_break_every_reference_to_it(path):
    *steps, key = path.split()

    def misspell(documents):
        parent = reduce(getitem, steps, documents)
        parent[key[:-1]] = parent.pop(key)

    [problem] = messages_after(misspell)
    assert problem.endswith(f'Did you mean "{key}"?')


@pytest.fixture
def folder(tmp_path):
    return write_pack(tmp_path)


@pytest.mark.parametrize(
    "name", ["pack.json", "meters.json", "cards/west.json", "journey/deep.json"]
)
def test_a_cut_off_file_hides_nothing_elsewhere_and_blames_nothing_else(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes().rstrip()[:-1])
    (folder / "cards/zz.json").write_text(json.dumps({"cards": [card(text="word " * 26)]}))
    assert {problem.file for problem in find_problems(read_folder(folder))} == {
        name,
        "cards/zz.json",
    }


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: (text[:-1] + ",}").encode(),
        lambda text: text.replace('"', "'").encode(),
        lambda text: text.replace('"', "").encode(),
        lambda text: text.replace("New", "Café").encode("cp1252"),
        lambda text: text.replace('"title"', '"weight": NaN, "title"').encode(),
        lambda text: text.replace('"title"', '"title": "Old", "title"').encode(),
    ],
    ids=["trailing comma", "single quotes", "no quotes", "code page", "NaN", "repeated key"],
)
def test_only_references_that_a_broken_file_cannot_explain_are_reported(folder, damage):
    (folder / "cards/broken.json").write_bytes(damage(json.dumps({"cards": [card("sequel")]})))
    options = [
        option(name, outcome={"text": "Later.", "follow_up": {"card": target, "after": 1}})
        for name, target in (("yes", "sequel"), ("no", "goatt"))
    ]
    (folder / "cards/zz.json").write_text(json.dumps({"cards": [card(options=options)]}))
    broken, reference = map(str, find_problems(read_folder(folder)))
    assert broken.startswith("cards/broken.json: line 1, column ")
    assert reference.endswith('There is no card "goatt". Did you mean "goat"?')
