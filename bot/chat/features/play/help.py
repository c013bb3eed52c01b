"""`/trail help`, and the primer that comes with a person's first vote ever."""

from discord import Interaction

from bot.chat.interactions.command_groups import TRAIL
from bot.chat.interactions.handler import responding
from bot.chat.messages.buttons import reminder_button
from bot.chat.ui.components import GREY, Component, Layout, box, layout, line
from bot.chat.ui.text import escape, fit, utf16_length
from bot.runs.play import views
from bot.runs.turns.turn_view import TurnView
from engine.pack.game import Game
from engine.pack.schema.content import Content
from engine.pack.source.parsing import Pack
from engine.story.formatting import joined, unconditional
from engine.story.sections.sheet import glossary

GLOSSARY_LIMIT = 1520
HELP_LIMIT = 3600
"""This leaves room for the commands to become mentions."""

_PRIMER = (
    "**You're in the crew.** The option with the most votes wins, and you can change yours "
    "until the turn closes.\n"
    "Each option shows its cost and odds. 🎲 is a dice roll, and ☠ can end the run.\n"
)
_SETTINGS_PRIMER = (
    "Once the story begins, a button under the options shows the {settings}: press it to "
    "vote on {them}. "
)

_VOTING = """\
### How to play
The whole channel is one crew. Each turn tells what happened and asks one question. \
Click an option to vote: that is all it takes to join. In a DM you play alone, at your own speed.
- The option with the most votes wins. A turn closes at its deadline, or once the active crew \
has voted: everyone who voted on this turn or the last two.
- With no votes, the default shown is taken. After that the run sleeps until somebody votes."""

_DICE = "- 🎲 is a dice roll, with your chance of success."
_FORMAT_1_MARKS = "☠ marks whatever can end the run."
_MARKS = "☠ marks whatever can lose the run, and 🏁 an option that wins it."
_PARTS = (
    "- Your first vote gives you a part, which **My part** shows: a character, whose ✨ knack you "
    "can offer to the vote, or a secret ambition, or both."
)
_PRICES = {"pace": "faster", "diet": "leaner"}

_OTHER_COMMANDS = """\
`/trail me remind` pings you before a deadline. `/trail me privacy` shows what is stored about you.
The host has `/trail next`, `pause`, `resume`, `tempo`, `host`, `end` and `save`.
Moderators have `/trail-mod`."""


@TRAIL.command(name="help", description="Learn how to play.")
async def show_help(interaction: Interaction) -> None:
    async with responding(interaction) as responder:
        await responder.show(
            _panel(await views.pack_of_channel(responder.services, responder.request))
        )


def primer(view: TurnView) -> Component | None:
    words = [escape(menu.title.lower() or name) for name, menu in view.page.settings.items()]
    them = "them" if len(words) > 1 else "it"
    settings = _SETTINGS_PRIMER.format(settings=" and ".join(words), them=them) if words else ""
    text = f"{_PRIMER}{settings}/trail help has the rest."
    return box(GREY, text, reminder_button(view.run))


def _panel(pack: Pack) -> Layout:
    content = pack.content
    about = joined(
        (f"### {escape(content.title)}", escape(unconditional(content.opening.intro))), "\n"
    )
    rules, commands = _rules(content), _commands(pack)
    room = min(GLOSSARY_LIMIT, HELP_LIMIT - utf16_length(about + rules + commands))
    meters = [line(entry, ": ") for entry in glossary(content)]
    meters_text = fit(["### The meters", *meters], room) if meters else None
    return layout(box(GREY, about, rules, meters_text, commands))


def _settings_of(content: Content) -> dict[str, str]:
    """Return the pack's word for each setting that has a choice, by its command's name."""
    words = content.words
    settings = (("pace", words.pace, content.paces), ("diet", words.diet, content.diets))
    return {name: escape(word) for name, word, choices in settings if len(choices) > 1}


def _rules(content: Content) -> str:
    lines = [_VOTING, f"{_DICE} {_FORMAT_1_MARKS if content.format == 1 else _MARKS}"]
    if content.characters or content.ambitions:
        lines.append(_PARTS)
    if settings := _settings_of(content):
        words = " and ".join(settings.values())
        prices = " and ".join(_PRICES[name] for name in settings).capitalize()
        lines.append(
            f"- The {words} hold until the crew changes them. {prices} both have a price."
            if len(settings) > 1
            else f"- The {words} holds until the crew changes it. {prices} has a price."
        )
    return "\n".join(lines)


def _commands(pack: Pack) -> str:
    content = pack.content
    *others, last = "`/trail vote`", *(f"`{name}`" for name in _settings_of(content))
    voting = f"{', '.join(others)} and {last} do" if others else f"{last} does"
    record = "`/trail me stats` is your record."
    if content.epitaphs and Game(pack).distance:
        record += " `/trail epitaph` votes on a lost run's marker."
    lines = (
        "### Commands",
        f"`/trail start` begins a run. {voting} what the buttons do.",
        "`/trail status` brings you the open turn, and `/trail journal` the whole story.",
        "`/trail read` opens the documents that you have found." if content.documents else None,
        "`/trail weekly` is one ranked try at the week's game, and `/trail leaderboard` its "
        "boards.",
        "`/trail history` lists the finished runs and the endings found. `/trail rematch` plays "
        "again, or another game at the same tempo.",
        record,
        _OTHER_COMMANDS,
    )
    return joined(lines, "\n")
