"""Explaining the game: the chooser, the primer, the start's confirmation and the help."""

from collections.abc import Sequence

from discord import ui

from bot.chat import ids
from bot.chat.layouts.parts import AMBER, GREY, Layout, box, button, layout, line
from bot.chat.text import counted, fit, small
from bot.runs.durations import rough_duration, spell_duration
from bot.runs.pacing import CAMPAIGN, GAME_NIGHT, LIVE, Overrides
from bot.runs.starting import Road
from bot.store.records import Run
from engine.story.page import Line

TYPICAL_TURNS = 50
TYPICAL_DAYS = 160
SECONDS_A_TURN_ALONE = 24
GLOSSARY_LIMIT = 1800

CHOICES = {"try": LIVE, "night": GAME_NIGHT, "long": CAMPAIGN}

PRIMER = (
    "**You're in the crew.** The option with the most votes wins, and you can change yours "
    "until the turn closes.\n"
    "Each option shows its cost and odds. 🎲 is a dice roll, and ☠ can end the run.\n"
    "The grey buttons set the pace and diet, and catch you up. /trail help has the rest."
)

_HELP = """\
### How to play
The whole channel drives one van. Each turn tells what happened and asks one question. \
Click an option to vote: that is all it takes to join. In a DM you play alone, at your own speed.
- The option with the most votes wins. A turn closes at its deadline, or once the active crew \
has voted: everyone who voted on this turn or the last two.
- With no votes, the default shown is taken. After that the van parks until somebody votes.
- 🎲 is a dice roll, with your chance of success. ☠ marks whatever can end the run: on the \
road, nothing ends it without one.
- The pace and diet hold until the crew changes them. Faster and leaner both have a price."""

_COMMANDS = """\
### Commands
`/trail start` begins a run. `/trail vote`, `pace` and `diet` do what the buttons do.
`/trail status` brings you the open turn, and `/trail journal` every day so far.
The host can close a vote early with `/trail next`, and stop with `/trail end`.
Moderators have `/trail-mod list`, `end` and `export`."""


def chooser(road: Road, overrides: Overrides) -> Layout:
    turns = max(TYPICAL_TURNS, TYPICAL_DAYS // (road.settings.leg_days or 1))
    every = {choice: overrides.over(pacing).every for choice, pacing in CHOICES.items()}

    def offer(choice: str, label: str, how: str, seconds_a_turn: int) -> ui.Section[Layout]:
        text = (
            f"**{label}**: about {rough_duration(turns * seconds_a_turn)}\n"
            f"Up to {spell_duration(every[choice])} a turn. {how}"
        )
        control = button(label, ids.start_id(choice, road, overrides), primary=True)
        return ui.Section(text, accessory=control)

    alone = min(every["try"], SECONDS_A_TURN_ALONE)
    return layout(
        box(
            AMBER,
            "### How do you want to play?",
            offer("try", "Try it now", "Starts at once, and is fine alone.", alone),
            offer("night", "Game night", "The first waits for people to arrive.", every["night"]),
            offer("long", "Campaign", "People drop in when they can.", every["long"]),
            small("Anyone in this channel can join by voting. To play alone, start in a DM."),
        )
    )


def started_text(run: Run) -> str:
    """Repeats what was understood."""
    game = f"{run.family}, {run.strategy.replace('_', ' ')}, legs of up to {run.leg_days} days"
    unranked = f" It is unranked, because {run.unranked}." if run.unranked else ""
    if run.solo:
        return (
            f"Your run has begun ({game}).{unranked} There is no clock: each choice moves the "
            "van on. 🎲 is a dice roll, and ☠ can end the run."
        )
    early = {
        "off": "",
        "all": ", or close once the whole active crew has voted",
        "majority": ", or close once most of the active crew has voted",
    }.get(run.quorum)
    if early is None:
        early = f", or close at {counted(int(run.quorum), 'vote')}"
    if early and run.min_open >= run.every:
        early = f", and never close early, because min_open is {spell_duration(run.min_open)}"
    elif early and run.min_open:
        early += f" (after {spell_duration(run.min_open)} at least)"
    return (
        f"The run has begun ({game}), and you are its host.{unranked} "
        f"Turns last {spell_duration(run.every)}{early}."
    )


def help_panel(glossary: Sequence[Line]) -> Layout:
    meters = fit(["### The meters", *(line(told, ": ") for told in glossary)], GLOSSARY_LIMIT)
    return layout(box(GREY, _HELP, meters, _COMMANDS))
