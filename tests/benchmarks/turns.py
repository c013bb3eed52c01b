"""How many words a campaign's turns have, as three people see them once two have voted.

python -m tests.benchmarks.turns [FOLDER]

With a folder, this instead saves each turn of two campaigns there, drawn at a phone's width.
"""

import asyncio
import re
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from playwright.async_api import async_playwright, expect

from bot.cli.demo.browser_preview import BrowserPreview
from bot.cli.demo.simulation import simulate
from bot.store.database import open_database
from engine.lab.trials import play_steps
from engine.pack.game import Game
from engine.pack.loading import DEFAULT_PACK, load_installed
from engine.rules.play import start
from engine.story.word_budget import count_words
from tests.standins.browser import OPTION, PHONE, find_chromium
from tests.standins.simulated import Server

SEEDS = range(1, 9)
TALL_PHONE = PHONE | {"height": 2000}
NAMES = re.compile(r"\b(?:Ana|Ben|Kai)\b")


async def open_turns(server, channel, pack, seed):
    """Three people vote as casual does. Yields each turn once two have voted."""
    ana, ben, kai = crew = [player.at(channel) for player in (server.ana, server.ben, server.kai)]
    road = {"pack": pack.content.name, "seed": str(seed)}
    await ana.command("trail start", tempo="campaign", quorum="3", min_open="0", **road)
    await server.wait(1)
    for step in play_steps(start(Game(pack), seed), "casual"):
        turn = server.latest(channel)
        control = f"{turn.options[0].rpartition(':')[0]}:{step.chosen.id}"
        for player in crew:
            if control not in turn.options:
                await player.command("trail me part", offer=True)
                await server.wait(2)
        for player in (ana, ben):
            await player.click(turn, control)
        yield turn
        await kai.click(turn, control)
        await server.wait(2)


async def count(server, pack):
    words = [
        count_words(NAMES.sub("", turn.text))
        for seed in SEEDS
        async for turn in open_turns(server, server.new_channel(), pack, seed)
    ]
    print(
        f"Words in a turn of {pack.content.name}, over {len(words)}: median {median(words):.0f}, "
        f"95th percentile {quantiles(words, n=20)[-1]:.0f}, most {max(words)}"
    )


async def draw(server, pack, folder):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium())
        page = await browser.new_page(viewport=TALL_PHONE | {"height": 2400})
        for seed in SEEDS[3:5]:
            channel, onlooker = server.new_channel(), server.member("Sol").actor
            async with BrowserPreview(server.env, [(onlooker, channel)], 0, **TALL_PHONE) as view:
                async for turn in open_turns(server, channel, pack, seed):
                    if page.url.startswith(view.url.partition("#")[0]):
                        await view.refresh()
                    else:
                        await page.goto(view.url)
                    drawn = page.locator(f'article[data-message-id="{turn.id}"]')
                    await expect(drawn).to_contain_text("Ben, Ana", timeout=30_000)
                    await expect(drawn.locator("img").last).to_have_js_property("naturalWidth", 800)
                    await expect(drawn.locator(OPTION).first).to_be_enabled()
                    number = int(turn.options[0].split(":")[2])
                    await drawn.screenshot(
                        path=folder / f"{seed}-{number:02}.png", animations="disabled"
                    )


async def main(screenshots=None):
    packs = load_installed()
    with tempfile.TemporaryDirectory() as folder:
        async with (
            open_database(Path(folder) / "turns.db") as database,
            simulate(database, *packs.values()) as world,
        ):
            server = Server(world)
            if screenshots:
                await draw(server, packs[DEFAULT_PACK], Path(screenshots))
                return
            for pack in packs.values():
                await count(server, pack)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
