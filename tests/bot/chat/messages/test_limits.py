"""Users' text stays text, and no message passes Discord's limits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.chat.ui.text import clip, escape, fit, fit_last, utf16_length
from bot.runs.context.services import Request
from bot.runs.play import voting
from tests.games import edited, one_card, option, put, quiet

HOSTILE = [
    "@everyone",
    "<@1234567890123456789>",
    "<t:0:R>",
    "**b** _i_ `c` ||s|| ~~x~~",
    "[click](http://a.example)",
    "discord.gg/invite",
    "www.example.com",
    "# heading",
    "-# small",
    "> quote",
    "1. list",
    "a\n# b",
    "\\",
    "me@example.com",
]


@pytest.mark.parametrize("text", HOSTILE)
def test_sanitised_text_renders_as_itself(text):
    safe = escape(text)
    paragraph, inline, _ = MarkdownIt("gfm-like").parse(safe)
    assert paragraph.type == "paragraph_open"
    assert {token.type for token in inline.children} == {"text"}
    shown = "".join(token.content for token in inline.children)
    assert shown.replace("\u200b", "") == " ".join(text.split())
    assert "@everyone" not in safe


@given(st.lists(st.text(max_size=300), max_size=12), st.integers(50, 500))
def test_fitted_text_is_within_its_limit(lines, limit):
    assert utf16_length(fit(lines, limit)) <= limit
    assert utf16_length(fit_last(lines, limit, "more")) <= limit
    assert utf16_length(clip("".join(lines), limit)) <= limit


async def test_names_and_reasons_stay_text(server):
    await server.start(quorum="off")
    await server.member("@everyone").vote()
    await server.member("**[a](http://b.cd)**").vote()
    assert "**[a](http://b.cd)**, @everyone" in server.latest().text
    await server.moderator().command("trail-mod end", reason="@here see https://a.example")
    raw = "\n".join(post.raw for post in server.posts())
    assert not any(live in raw for live in ("@everyone", "@here", "://", "[a]"))


WORDY = "_" * 240
EVERYTHING = dict.fromkeys(("health", "sanity", "van", "cash", "supplies"), -1)
LONGEST = edited(
    quiet,
    one_card(
        *(
            option(
                letter * 32,
                EVERYTHING,
                label="*" * 32,
                check={"target": 10},
                outcome={"text": WORDY, "note": "shortcut"},
                failure={"text": WORDY, "change": EVERYTHING, "note": "coffee"},
            )
            for letter in "abcd"
        ),
        title="|" * 60,
        text=WORDY,
    ),
    put("pack.json encounters cooldown", 29),
    put("orders.json decrees", {"label": "_" * 32, "chance": 1, "cooldown": 0}),
    put("orders.json orders", [{"id": "o", "label": "_" * 32, "text": WORDY, "days": 1}]),
)


@pytest.mark.parametrize("pack", [LONGEST])
async def test_500_voters_with_the_longest_names_and_texts_fit_every_message(server):
    await server.start(quorum="off", leg_days=30)
    for pick in ("Journalist", "Buy nothing", 0):
        await server.ana.vote(pick)
        await server.wait(90)
    for number in range(1, 500):
        move = Request(number, number, "*😀" * 16, server.guild.id, server.channel.id)
        await voting.vote(server.world.bot.services, move, "1")
    await server.ana.vote()
    assert " +497" in server.latest().text
    assert "Earlier entries are in /trail journal" in (await server.ben.vote("Catch up")).text
    await server.ben.command("trail journal")
    while server.latest().options:
        await server.ana.vote()
        await server.wait(90)
    assert "and 490 others" in server.latest().text
