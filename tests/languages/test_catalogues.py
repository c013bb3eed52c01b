"""The catalogues keep up with the source, and the bundled translations are whole and sound."""

import ast

import pytest

from engine.authoring.translating import report_on, template_of
from engine.language import installed
from engine.language.po_files import read_po_file
from engine.language.vetting import names_in
from engine.pack.loading import installed_packs, load_pack
from engine.pack.translation.catalogues import translation_files
from tests.languages.extraction import PACKAGES, ROOT, extract, gettext_calls, texts_of
from tests.languages.update import TEMPLATE

LANGUAGES = installed.catalogue_files(installed.FOLDER)
PACK_FILES = sorted(
    (name, path.stem)
    for name, folder in installed_packs().items()
    for path in folder.glob("translations/*.po")
)


def messages_of(catalog):
    return {(message.context, message.id) for message in catalog if message.id}


@pytest.fixture(scope="module")
def translating_modules():
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    sources = {path: path.read_text(encoding="utf-8") for path in paths}
    return {p: ast.parse(text) for p, text in sources.items() if "language.messages" in text}


def test_the_template_and_each_language_have_the_messages_of_the_source():
    in_source = messages_of(extract())
    for path in (TEMPLATE, *LANGUAGES.values()):
        assert messages_of(read_po_file(path, "en")) == in_source, "Run: make catalogues"


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_entry_of_the_interface_is_refused(language):
    assert not installed.interface_catalogue(language).problems


def test_the_whole_interface_is_in_spanish():
    template = read_po_file(TEMPLATE, "en")
    assert len(installed.interface_catalogue("es").entries) == len(template)


def test_capitol_and_whiteout_are_in_spanish():
    assert {("capitol", "es"), ("whiteout", "es")} <= set(PACK_FILES)


@pytest.mark.parametrize(("name", "language"), PACK_FILES)
def test_a_bundled_translation_is_up_to_date_whole_and_within_its_budget(name, language):
    pack = load_pack(name)
    path = translation_files(pack)[language]
    in_pack = messages_of(template_of(pack))
    assert messages_of(read_po_file(path, language)) == in_pack, "Run: backseat pack translate"
    assert report_on(pack, language, path) == (len(in_pack), len(in_pack), (), ())


def test_each_placeholder_is_given_a_value(translating_modules):
    for path, tree in translating_modules.items():
        for call in gettext_calls(tree):
            given = {keyword.arg for keyword in call.keywords}
            if call.func.id.isupper() or None in given:
                continue
            given |= {"count"} if call.func.id.startswith("n") else set()
            assert names_in(" ".join(texts_of(call))) <= given, f"{path}:{call.lineno}"


def test_no_message_is_built_before_it_is_translated(translating_modules):
    for path, tree in translating_modules.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_"):
                is_built = isinstance(node.args[0], ast.JoinedStr | ast.BinOp)
                assert not is_built, f"{path}:{node.lineno}"


def test_no_module_that_translates_uses_the_underscore_for_anything_else(translating_modules):
    """The type checker allows it, and the call then fails only when it is reached."""
    for path, tree in translating_modules.items():
        nodes = list(ast.walk(tree))
        if any(isinstance(node, ast.alias) and node.name == "_" for node in nodes):
            stored = (
                n.id
                for n in nodes
                if isinstance(getattr(n, "ctx", None), ast.Store) and isinstance(n, ast.Name)
            )
            assert "_" not in {*stored, *(n.arg for n in nodes if isinstance(n, ast.arg))}, path
