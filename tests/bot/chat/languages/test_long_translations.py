"""However long a translation is, Discord accepts the commands and the messages."""

import discord
import pytest
from discord.app_commands import CommandTree

from bot.chat.command_sync import command_payloads
from bot.chat.features import load_features
from bot.chat.interactions import translator
from bot.chat.interactions.command_groups import TRAIL, TRAIL_MOD
from bot.chat.messages.button_ids import StatusId
from bot.chat.ui.components import GREY, box, layout, text_length
from bot.chat.ui.forms import Field, form
from bot.chat.ui.text import escape
from engine.language.catalogue import EMPTY, Catalogue
from engine.language.installed import interface_catalogue
from engine.language.locales import Locale, using

SPANISH = {"es-ES", "es-419"}


async def payloads():
    load_features()
    tree = CommandTree(discord.Client(intents=discord.Intents.none()))
    tree.add_command(TRAIL)
    tree.add_command(TRAIL_MOD)
    await tree.set_translator(translator.CatalogueTranslator())
    return await command_payloads(tree)


def parts_of(payload):
    yield payload
    for part in (*payload.get("options", ()), *payload.get("choices", ())):
        yield from parts_of(part)


def size_of(command):
    """Count as Discord does, with each text in its longest language."""
    return sum(
        max(map(len, [str(part.get(field, "")), *part.get(f"{field}_localizations", {}).values()]))
        for part in parts_of(command)
        for field in ("name", "description", "value")
    )


async def test_every_description_and_choice_fits_in_spanish_and_no_name_changes():
    for command in await payloads():
        assert size_of(command) <= 8000
        for part in parts_of(command):
            field = "name" if "value" in part else "description"
            assert set(part.get(f"{field}_localizations", {})) >= SPANISH, part[field]
            assert field == "name" or not part.get("name_localizations")


@pytest.mark.parametrize(("length", "some_are_kept"), [(100, True), (101, False)])
async def test_translations_that_discord_would_refuse_are_left_in_english(
    monkeypatch, length, some_are_kept
):
    entries = interface_catalogue("es").entries
    wordy = Catalogue({key: each._replace(forms=("x" * length,)) for key, each in entries.items()})
    monkeypatch.setattr(
        translator, "interface_catalogue", lambda code: wordy if code == "es" else EMPTY
    )
    for command in await payloads():
        assert size_of(command) <= 8000
        kept = any(part.get("description_localizations") for part in parts_of(command))
        assert kept == some_are_kept


async def test_a_form_and_a_panel_are_cut_to_discords_limits():
    shown = form("t" * 60, StatusId("a"), Field("text", "l" * 60, "e" * 150)).to_dict()
    [label] = shown["components"]
    lengths = map(len, (shown["title"], label["label"], label["component"]["placeholder"]))
    assert list(lengths) == [45, 45, 100]

    with using(Locale.of("es")):
        [panel] = layout(box(GREY, "Title", "a" * 3000, "b" * 2000)).to_components()
    assert text_length(panel) == 4000
    assert panel["components"][0]["content"] == "Title"


def test_a_number_stays_on_the_line_of_its_unit():
    assert escape("\xa040\xa0%\n y\xa0\xa0\xa0más") == "40\xa0% y más"
