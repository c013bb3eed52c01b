import re

import pytest

from tests.adventures import DOOR, INQUIRY
from tests.bot.chat.adventures.playing import field_of, finish, save_after, take, variant

pytestmark = pytest.mark.usefixtures("jobs_in_process")


async def test_the_only_document_opens_at_once_and_a_locked_one_stays_secret(server):
    await server.start(pack="inquiry")
    assert "/trail read" in server.latest().text
    posts = server.posts()
    for answer in (await server.ben.command("trail read"), await server.ben.vote("Read")):
        assert "You have six days.\n\nName one person" in answer.text
    assert server.posts() == posts
    assert list(await server.ben.suggestions("trail read", "document")) == ["brief"]
    refusal = await server.ben.command("trail read", document="will")
    assert refusal.text.endswith("is no document here. Choose from: The Coroner's Letter.")


async def test_documents_are_listed_suggested_and_kept_after_a_restart_and_the_ending(server):
    await server.start(pack="inquiry")
    await take(server.ana, "cottage", "desk")
    await server.world.restart()
    [panel] = (await server.ben.command("trail read")).private
    await server.ben.click(panel, "The Will")
    assert "I leave the lock" in panel.text
    await server.ben.click(panel, "All documents")
    assert list(panel.buttons.values()) == ["The Coroner's Letter", "The Will"]

    await finish(server.ana, "accuse")
    [(value, label)] = (await server.ben.suggestions("trail read", "document", "wil")).items()
    for typed in (value, label, "2", "the will"):
        assert "I leave the lock" in (await server.kai.command("trail read", document=typed)).text


async def test_undoing_a_find_locks_its_document_again(server):
    await server.start(pack="inquiry")
    await take(server.ana, "cottage", "desk")
    [panel] = (await server.ben.command("trail read")).private
    await server.ana.command("trail save undo")
    assert "is no document here" in (await server.ben.click(panel, "The Will")).text


@pytest.mark.parametrize(
    "other_packs", [[variant(INQUIRY, documents=field_of(INQUIRY, "documents")[1:]), DOOR]]
)
async def test_having_nothing_to_read_is_explained(server):
    assert not await server.ana.suggestions("trail read", "document")
    assert "/trail start" in (await server.ana.command("trail read")).text
    for name, cause in (("door", "has no documents"), ("inquiry", "has not found anything")):
        await server.start(pack=name)
        assert "/trail read" not in server.latest().text
        assert cause in (await server.ana.command("trail read")).text
        await server.ana.command("trail end")


async def test_the_most_and_the_longest_documents_are_shown_whole_and_as_text(server):
    bait = "@everyone <@1> https://a.example **"
    paragraphs = [bait.ljust(1000, mark) for mark in "_*😀"]
    documents = [{"id": f"d{n}", "title": bait, "text": paragraphs} for n in range(25)]
    await server.ana.command(
        "trail save import", file=save_after(variant(DOOR, documents=documents))
    )

    [panel] = (await server.ana.command("trail read")).private
    assert len(panel.buttons) == len(await server.ana.suggestions("trail read", "document")) == 25
    opened = await server.ana.command("trail read", document="25")
    assert all(paragraph in opened.text for paragraph in paragraphs)
    refused = await server.ana.command("trail read", document="<@1> @everyone?")
    for message in (*opened.private, *refused.private):
        assert not re.search(r"@everyone|<@1>|://", message.raw)
