"""A pack's translation changes its text and nothing else, and a bad one changes nothing."""

import json
from dataclasses import replace

import pytest

from engine.language.locales import Locale
from engine.pack.game import Game
from engine.pack.loading import load_pack
from engine.pack.translation.translation import translation_of
from engine.rules.play import start
from engine.rules.saves import Save, read_save, write_save
from engine.rules.share_codes import share_code
from engine.rules.view import view
from engine.story.narrator import Narrator
from tests.games import CAPITOL, LATEST_CAPITOL, wild_turns

SPANISH = Locale.of("es")
ASKS = "{who} {is|are} tired, and {they} {says|say} so."
PACK = {
    "name": "tiny",
    "title": "Tiny",
    "characters": [{"id": "ada", "label": "Ada", "job": "cook", "pronoun": "she"}],
    "party": {"size": 1, "hurt": {"id": "hurt", "label": "Rattled"}},
    "endings": [{"id": "End", "title": "The End", "text": "It ends."}],
    "scenes": [
        {
            "id": "door",
            "title": "The Door",
            "who": "cook",
            "text": ASKS,
            "options": [
                {"id": "go", "label": "Go", "outcome": {"text": "You go.", "ending": "End"}},
                {"id": "ram", "label": "Ram", "outcome": {"text": "Ow.", "hurt": "who"}},
            ],
        }
    ],
}


def entry(english, spanish, context=None):
    lines = {"msgctxt": context, "msgid": english, "msgstr": spanish}
    return "".join(f"{k} {json.dumps(v, ensure_ascii=False)}\n" for k, v in lines.items() if v)


@pytest.fixture
def translated(tmp_path):
    """Loads the tiny pack with these contents in its Spanish file."""

    def load(contents):
        (tmp_path / "pack.json").write_text(json.dumps(PACK))
        (tmp_path / "translations").mkdir(exist_ok=True)
        data = contents.encode() if isinstance(contents, str) else contents
        (tmp_path / "translations/es.po").write_bytes(data)
        return load_pack(tmp_path)

    return load


def first_page(pack, locale=SPANISH):
    game = Game(pack, None, locale)
    return Narrator(game, 1).tell(view(start(game, 1)), [])


def problems_of(pack):
    return translation_of(pack, "es").catalogue.problems


def test_words_agree_with_a_character_whom_the_rules_still_find_by_the_english_job(translated):
    page = first_page(
        translated(
            entry(ASKS, "{who} está cansad{who:o|a|e}.")
            + entry("cook", "cociner{who:o|a}", "job")
            + entry("Rattled", "Alterad{who:o|a}", "state")
        )
    )
    assert page.question.text == "Ada está cansada."
    assert page.party[0].job == "cocinera"
    assert "Ada queda alterada" in page.question.options["ram"].text


def test_a_missing_outdated_or_fuzzy_entry_stays_in_english(translated):
    pack = translated(
        entry("The Old Door", "La puerta")
        + f"#, fuzzy\n{entry('Go', 'Ir', 'option')}"
        + entry("Ram", "Embestir", "option")
    )
    question = first_page(pack).question
    assert question.title == "The Door"
    assert [each.label for each in question.options.entries] == ["Go", "Embestir"]
    assert not problems_of(pack)


@pytest.mark.parametrize(
    "spanish",
    [
        "Alguien descansa.",
        "{quien} descansa.",
        "{who} y {culprit} descansan.",
        "{who} es {culprit:él|ella}.",
        "{who} {is|are} aquí.",
        "{who.__class__}",
        "{who} {",
        "{who} llama a @everyone",
        "{who} llama a <@1>",
        "{who} abre https://example.test",
        "{who} abre discord.gg/x",
        "{who} abre discord.{who:gg|gg}/x",
        "{who} abre [esto]({who})",
        "{who} abre discord{who:.gg|.gg}",
        "{who} \N{ESCAPE}[2J",
        "{who}\n# Hola",
        "{who} " + "duerme " * 50,
    ],
)
def test_an_unsound_entry_is_refused_with_its_line_and_the_others_are_used(translated, spanish):
    contents = entry("The Door", "La puerta") + entry(ASKS, spanish).replace("\\u001b", "\x1b")
    pack = translated(contents)
    question = first_page(pack).question
    assert (question.title, question.text) == ("La puerta", "Ada is tired, and she says so.")
    [problem] = problems_of(pack)
    assert "es.po:3: " in problem


@pytest.mark.parametrize(
    ("damage", "line"),
    [
        (b'msgid "Go"\nmsgstr "Ir\n', 4),
        (b'msgid "Go"\nmsgstr "Di "hola""\n', 4),
        (b'msgid "Go"\n\nmsgid "Ram"\nmsgstr "Embestir"\n', 3),
        (b'msgid "Go"\nmsgstr "Ir all\xe1"\n', 4),
        (b"<<<<<<< HEAD\n", 3),
        (b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=open(n);\\n"\n', 1),
        (b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=1/n;\\n"\n', 1),
        (b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n;\\n"\n', 1),
        (b'msgid ""\nmsgstr "Plural-Forms: nplurals=many; plural=0;\\n"\n', 1),
        (b'msgid ""\nmsgstr "Plural-Forms: nplurals=99999999999; plural=0;\\n"\n', 4),
    ],
)
def test_a_damaged_file_is_refused_with_its_line_and_the_game_is_in_english(
    translated, damage, line
):
    pack = translated(entry("The Door", "La puerta").encode() + damage)
    assert first_page(pack).question.title == "The Door"
    [problem] = problems_of(pack)
    assert f"es.po:{line}: " in problem


def test_a_file_from_a_windows_editor_is_read(translated):
    contents = entry("The Door", "El portón").replace("\n", "\r\n").encode("utf-8-sig")
    assert first_page(translated(contents)).question.title == "El portón"


def test_a_link_out_of_the_packs_folder_is_not_followed(translated, tmp_path_factory):
    pack = translated("")
    (outside := tmp_path_factory.mktemp("outside") / "es.po").write_text(entry("The Door", "Fuera"))
    (path := pack.folder / "translations/es.po").unlink()
    path.symlink_to(outside)
    assert first_page(pack).question.title == "The Door"


def test_a_translation_is_outside_the_hash(translated):
    assert translated("").hash == translated(entry("The Door", "La puerta")).hash


@pytest.mark.parametrize("name", ["capitol", "whiteout"])
def test_a_run_its_save_and_its_code_are_the_same_in_every_locale(name):
    pack = LATEST_CAPITOL if name == "capitol" else load_pack(name)
    for seed in range(3):
        results, titles = set(), set()
        for locale in (Locale(), SPANISH, Locale("en", "metric")):
            state = start(Game(pack, None, locale), seed)
            titles.add(tuple(prompt.title for prompt, *_rest in wild_turns(state, seed)))
            results.add((write_save(Save.of(state)), share_code(state.game, seed)))
        assert (len(results), len(titles)) == (1, 2)


def test_an_older_version_borrows_the_entries_whose_english_is_the_same():
    state = start(Game(CAPITOL), 1)
    save = read_save(write_save(Save.of(state))).in_locale(SPANISH)
    assert save.game.content.opening.title == "¿Quién conduce?"


def test_a_save_of_an_operators_pack_borrows_from_its_folder(translated):
    pack = translated(entry("The Door", "La puerta"))
    save = Save.of(start(Game(replace(pack, folder=None)), 1))
    assert save.in_locale(SPANISH).game.scenes["door"].title == "The Door"
    assert save.in_locale(SPANISH, {"tiny": pack.folder}).game.scenes["door"].title == "La puerta"


def test_metric_units_change_only_what_is_shown():
    game = Game(load_pack("whiteout"), None, Locale("en", "metric"))
    texts = {}
    for each in (game, game.in_locale(Locale())):
        state, narrator = start(each, 3), Narrator(each, 3)
        pages = [narrator.tell(view(state), events) for *_, events in wild_turns(state, 3)]
        texts[each.locale.units] = " ".join(page.position + page.headline for page in pages)
    assert "feels −19°C" in texts["metric"]
    assert "feels −2°F" in texts["imperial"]
    assert ("km 4.4" in texts["metric"], "mile 2.7" in texts["imperial"]) == (True, True)
