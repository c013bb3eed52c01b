"""A narrated run of a sample pack, or of an edited copy of one."""

from engine.pack.game import Game
from engine.pack.source.parsing import parse_pack
from engine.rules.play import start
from engine.rules.view import view
from engine.story.narrator import Narrator
from tests.adventures import ADVENTURES
from tests.games import choose, put, wild_turns


def sample(name, changes=None):
    """Return a sample's game. `changes` gives new values by their paths within `pack.json`."""
    documents = ADVENTURES[name].files()
    for path, value in (changes or {}).items():
        put(f"pack.json {path}", value)(documents)
    return Game(parse_pack(documents))


class Telling:
    def __init__(self, game, seed=1, memory=None):
        self.state, self.narrator = start(game, seed), Narrator(game, seed, memory)
        self.page = self.narrator.tell(view(self.state), [])

    def choose(self, *names):
        """Take these options in turn, and return the last page."""
        for name in names:
            events = choose(self.state, name)
            self.page = self.narrator.tell(view(self.state), events)
        return self.page

    def random_pages(self):
        yield self.page
        for _, _, events in wild_turns(self.state, self.state.seed):
            self.page = self.narrator.tell(view(self.state), events)
            yield self.page


def story(page):
    return "\n".join(map(str, page.story))


def sheet(page):
    return {line.lead: line.text for line in page.sheet}


def all_text(page):
    """Return everything that a player can read on a page."""
    parts = [page.position, page.meters, *page.warnings, *page.standing_notes, page.headline]
    parts += map(str, (*page.story, *page.brief, *page.sheet))
    menus = list(page.settings.values())
    if page.recap:
        parts += (page.recap.text, page.recap.roll)
    if question := page.question:
        parts += (question.title, question.text, question.locked)
        menus.append(question.options)
    if summary := page.summary:
        parts += (summary.text, summary.result, summary.facts, *summary.epilogue)
    parts += (f"{entry.label} {entry.text}" for menu in menus for entry in menu.entries)
    return "\n".join(filter(None, parts))
