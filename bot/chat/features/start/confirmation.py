"""Telling whoever started a run what they have started."""

from collections.abc import Sequence

from bot.chat.interactions.responder import Responder
from bot.chat.messages.schedule_text import (
    describe_admission,
    describe_presentation,
    describe_schedule,
)
from bot.chat.ui.text import escape
from bot.model.run import GameSetup
from bot.runs.lifecycle.create import Started
from engine.pack.source.parsing import Pack
from engine.story.formatting import counted, joined


async def announce(
    responder: Responder, started: Started, text: str | None = None, remedies: Sequence[str] = ()
) -> None:
    """Confirm a new run, say what it must do without, and have its first message sent."""
    lines = text or _confirmation(responder, started), *(f"⚠ {each}" for each in remedies)
    await responder.say_in_place("\n".join(lines))
    if old := started.replaced:
        note = "The run that was here had stalled, so it has been ended. This is its save."
        await responder.send_save(note, old)
    await responder.outbox_worker.dispatch()


def variants(pack: Pack, names: tuple[str, ...]) -> tuple[str, ...]:
    """Return a pack's families or strategies, unless it has only one and need not have named it."""
    return names if len(names) > 1 or pack.content.format == 1 else ()


def _describe_game(pack: Pack, setup: GameSetup) -> str:
    """Return the game's title, with those of the run's settings that its pack uses."""
    content = pack.content
    legs = f"legs of up to {counted(setup.leg_days, content.words.day, content.words.days)}"
    settings = (
        setup.family if variants(pack, pack.families) else None,
        setup.strategy.replace("_", " ") if variants(pack, pack.strategies) else None,
        legs if content.open_road else None,
    )
    return joined((content.title, joined(settings, ", ")), ": ")


def _confirmation(responder: Responder, started: Started) -> str:
    run = started.run
    game = escape(_describe_game(started.pack, run.setup))
    why = run.ranking.unranked_because
    unranked = f" It is unranked, because {why}." if why else ""
    if run.status == "finished":
        return f"That run ({game}) had reached its ending. /trail save replay steps through it."
    if run.solo:
        return (
            f"Your run has begun ({game}).{unranked} There is no clock: each choice moves you "
            "on. 🎲 is a dice roll, and ☠ can end the run."
        )
    where = "" if run.channel_id == responder.request.channel_id else f" in <#{run.channel_id}>"
    sentences = (
        f"The run has begun{where} ({game}), and you are its host.{unranked}",
        describe_schedule(run.schedule, responder.services.now()),
        describe_admission(run.admission),
        describe_presentation(run.presentation),
    )
    return joined(sentences, " ")
