"""The loopback server treats files as Discord does, and notices what Discord would refuse."""

import io
import json

import discord
import pytest
from discord import ui
from discord.http import Route

from tests.standins.loopback import TOKEN, Loopback

CHANNEL = 3001


@pytest.fixture
async def loopback():
    async with Loopback() as server:
        yield server


@pytest.fixture
async def channel(loopback, monkeypatch):
    monkeypatch.setattr(Route, "BASE", loopback.api_url)
    quiet = discord.AllowedMentions.none()
    async with discord.Client(intents=discord.Intents.none(), allowed_mentions=quiet) as client:
        await client.login(TOKEN)
        yield client.get_partial_messageable(CHANNEL)


def showing(name):
    picture = discord.MediaGalleryItem(f"attachment://{name}", description="A van")
    return ui.LayoutView().add_item(ui.MediaGallery(picture))


def png(name, data):
    return discord.File(io.BytesIO(data), name)


async def test_an_edit_keeps_the_files_unless_it_lists_others(loopback, channel):
    message = await channel.send(view=showing("a.png"), file=png("a.png", b"first"))
    [stored] = loopback.posts(CHANNEL)
    assert message.components[0].items[0].media.url == message.attachments[0].url

    await message.edit(view=showing("a.png"))
    await message.edit(view=showing("a.png"), attachments=message.attachments)
    assert loopback.files_of(stored) == {"a.png": b"first"}

    await message.edit(view=showing("b.png"), attachments=[png("b.png", b"second")])
    assert loopback.files_of(stored) == {"b.png": b"second"}
    assert not loopback.violations


async def test_citing_a_file_that_is_not_there_is_refused_and_changes_nothing(loopback, channel):
    message = await channel.send(view=showing("a.png"), file=png("a.png", b"first"))
    with pytest.raises(discord.HTTPException, match="50035"):
        await message.edit(view=showing("a.png"), attachments=[])
    assert loopback.files_of(loopback.posts(CHANNEL)[0]) == {"a.png": b"first"}
    assert len(loopback.violations) == 1


async def test_a_message_over_a_limit_is_a_violation(loopback, channel):
    await channel.send("x" * 2000)
    assert not loopback.violations
    await channel.send("x" * 2001)
    assert loopback.violations


async def test_a_request_that_the_description_forbids_is_a_violation(
    loopback, channel, tmp_path, monkeypatch
):
    body = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Post"}}}}
    description = {
        "paths": {"/channels/{channel_id}/messages": {"post": {"requestBody": body}}},
        "components": {"schemas": {"Post": {"properties": {"content": {"maxLength": 3}}}}},
    }
    (tmp_path / "api.json").write_text(json.dumps(description))
    monkeypatch.setenv("DISCORD_OPENAPI", str(tmp_path / "api.json"))
    await channel.send("van")
    assert not loopback.violations
    await channel.send("truck")
    assert loopback.violations
