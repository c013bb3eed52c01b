"""`/trail help`, and the primer that comes with a person's first vote ever."""

from discord import Interaction

from bot.chat.interactions.command_groups import TRAIL
from bot.chat.interactions.handler import responding
from bot.chat.messages.buttons import reminder_button
from bot.chat.ui.components import GREY, Component, Layout, box, layout, line
from bot.chat.ui.text import escape, fit, headline, utf16_length
from bot.runs.play import views
from bot.runs.turns.turn_view import TurnView
from engine.language.locales import current_locale
from engine.language.messages import N_, _, all_of, ngettext
from engine.pack.game import Game
from engine.pack.schema.content import Content
from engine.pack.source.parsing import Pack
from engine.pack.translation.translation import translation_of
from engine.story.formatting import joined, unconditional
from engine.story.sections.sheet import glossary

GLOSSARY_LIMIT = 1520
HELP_LIMIT = 3600
"""This leaves room for the commands to become mentions."""

_PRIMER = N_(
    "**You're in the crew.** The option with the most votes wins, and you can change yours "
    "until the turn closes.\n"
    "Each option shows its cost and odds. 🎲 is a dice roll, and ☠ can end the run."
)
_VOTING = N_(
    "The whole channel is one crew. Each turn tells what happened and asks one question. Click an "
    "option to vote: that is all it takes to join. In a DM you play alone, at your own speed."
)
_CLOSING = N_(
    "The option with the most votes wins. A turn closes at its deadline, or once the active crew "
    "has voted: everyone who voted on this turn or the last two."
)
_NO_VOTES = N_(
    "With no votes, the default shown is taken. After that the run sleeps until somebody votes."
)
_DICE = N_("🎲 is a dice roll, with your chance of success.")
_FORMAT_1_MARKS = N_("☠ marks whatever can end the run.")
_MARKS = N_("☠ marks whatever can lose the run, and 🏁 an option that wins it.")
_PARTS = N_(
    "Your first vote gives you a part, which **My part** shows: a character, whose ✨ knack you "
    "can offer to the vote, or a secret ambition, or both."
)
_SETTINGS: dict[tuple[str, ...], str] = {
    ("pace",): N_("The {pace} holds until the crew changes it. Faster has a price."),
    ("diet",): N_("The {diet} holds until the crew changes it. Leaner has a price."),
    ("pace", "diet"): N_(
        "The {pace} and {diet} hold until the crew changes them. Faster and leaner both have a "
        "price."
    ),
}


@TRAIL.command(name="help", description=N_("Learn how to play."))
async def show_help(interaction: Interaction) -> None:
    async with responding(interaction) as responder:
        await responder.show(
            _panel(await views.pack_of_channel(responder.services, responder.request))
        )


def primer(view: TurnView) -> Component | None:
    words = [escape(menu.title.lower() or name) for name, menu in view.page.settings.items()]
    settings = ngettext(
        "Once the story begins, a button under the options shows the {settings}: press it to vote "
        "on it.",
        "Once the story begins, a button under the options shows the {settings}: press it to vote "
        "on them.",
        len(words),
        settings=all_of(words),
    )
    rest = joined((settings if words else None, _("/trail help has the rest.")), " ")
    return box(GREY, _(_PRIMER) + f"\n{rest}", reminder_button(view.run))


def _panel(pack: Pack) -> Layout:
    content = translation_of(pack, current_locale().language).content
    about = joined(
        (f"### {escape(content.title)}", escape(unconditional(content.opening.intro))), "\n"
    )
    rules, commands = _rules(content), _commands(pack, content)
    room = min(GLOSSARY_LIMIT, HELP_LIMIT - utf16_length(about + rules + commands))
    meters = [line(entry, ": ") for entry in glossary(content)]
    meters_text = fit([headline(_("The meters")), *meters], room) if meters else None
    return layout(box(GREY, about, rules, meters_text, commands))


def _settings_of(content: Content) -> dict[str, str]:
    """Return the pack's word for each setting that has a choice, by its command's name."""
    words = content.words
    settings = (("pace", words.pace, content.paces), ("diet", words.diet, content.diets))
    return {name: escape(word) for name, word, choices in settings if len(choices) > 1}


def _rules(content: Content) -> str:
    marks = _(_FORMAT_1_MARKS if content.format == 1 else _MARKS)
    points = [_(_CLOSING), _(_NO_VOTES), _(_DICE) + f" {marks}"]
    if content.characters or content.ambitions:
        points.append(_(_PARTS))
    if settings := _settings_of(content):
        points.append(_(_SETTINGS[tuple(settings)], **settings))
    return "\n".join([headline(_("How to play")), _(_VOTING), *(f"- {each}" for each in points)])


def _commands(pack: Pack, content: Content) -> str:
    voting = ["`/trail vote`", *(f"`{name}`" for name in _settings_of(content))]
    record = _("`/trail me stats` is your record.")
    if content.epitaphs and Game(pack).distance:
        record += " " + _("`/trail epitaph` votes on a lost run's marker.")
    lines = (
        headline(_("Commands")),
        ngettext(
            "`/trail start` begins a run. {commands} does what the buttons do.",
            "`/trail start` begins a run. {commands} do what the buttons do.",
            len(voting),
            commands=all_of(voting),
        ),
        _("`/trail status` brings you the open turn, and `/trail journal` the whole story."),
        _("`/trail read` opens the documents that you have found.") if content.documents else None,
        _(
            "`/trail weekly` is one ranked try at the week's game, and `/trail leaderboard` its "
            "boards."
        ),
        _(
            "`/trail history` lists the finished runs and the endings found. `/trail rematch` "
            "plays again, or another game at the same tempo."
        ),
        record,
        _(
            "`/trail me remind` pings you before a deadline. `/trail me privacy` shows what is "
            "stored about you."
        ),
        _("The host has `/trail next`, `pause`, `resume`, `tempo`, `host`, `end` and `save`."),
        _("Moderators have `/trail-mod`."),
    )
    return joined(lines, "\n")
