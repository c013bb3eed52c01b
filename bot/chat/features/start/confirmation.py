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
from engine.language.locales import current_locale
from engine.language.messages import _
from engine.pack.source.parsing import Pack
from engine.pack.translation.texts import VARIANT
from engine.pack.translation.translation import translation_of
from engine.story.formatting import joined


async def announce(
    responder: Responder, started: Started, text: str | None = None, remedies: Sequence[str] = ()
) -> None:
    """Confirm a new run, say what it must do without, and have its first message sent."""
    lines = text or _confirmation(responder, started), *(f"⚠ {each}" for each in remedies)
    await responder.say_in_place("\n".join(lines))
    if old := started.replaced:
        note = _("The run that was here had stalled, so it has been ended. This is its save.")
        await responder.send_save(note, old)
    await responder.outbox_worker.dispatch()


def variant_labels(pack: Pack, names: tuple[str, ...]) -> list[tuple[str, str]]:
    """Return the label and the id of each of a pack's families or strategies that is shown."""
    translation = translation_of(pack, current_locale().language)
    return [(translation.term(VARIANT, name.replace("_", " ")), name) for name in pack.shown(names)]


def _describe_game(pack: Pack, setup: GameSetup) -> str:
    """Return the game's title, with those of the run's settings that its pack uses."""
    translation, words = translation_of(pack, current_locale().language), pack.content.words
    content, days = translation.content, translation.noun(words.day, words.days, setup.leg_days)
    legs = _("legs of up to {count} {days}", count=setup.leg_days, days=days)
    settings = (
        *(label for label, name in variant_labels(pack, pack.families) if name == setup.family),
        *(label for label, name in variant_labels(pack, pack.strategies) if name == setup.strategy),
        legs if content.open_road else None,
    )
    return joined((content.title, joined(settings, ", ")), ": ")


def _describe_language(started: Started) -> str | None:
    """Warn a starter who has not seen the chooser that the story has no translation."""
    if translation_of(started.pack, started.run.setup.language).tells_the_story:
        return None
    return _("This game's story is in English only.")


def _confirmation(responder: Responder, started: Started) -> str:
    run = started.run
    game = escape(_describe_game(started.pack, run.setup))
    why = run.ranking.unranked_because
    unranked = _("It is unranked, because {reason}.", reason=_(why)) if why else None
    if run.status == "finished":
        return _(
            "That run ({game}) had reached its ending. /trail save replay steps through it.",
            game=game,
        )
    told_in = _describe_language(started)
    if run.solo:
        begun = _("Your run has begun ({game}).", game=game)
        how = _(
            "There is no clock: each choice moves you on. 🎲 is a dice roll, and ☠ can end the run."
        )
        return joined((begun, unranked, told_in, how), " ")
    if run.channel_id == responder.request.channel_id:
        begun = _("The run has begun ({game}), and you are its host.", game=game)
    else:
        begun = _(
            "The run has begun in {channel} ({game}), and you are its host.",
            channel=f"<#{run.channel_id}>",
            game=game,
        )
    sentences = (
        begun,
        unranked,
        told_in,
        describe_schedule(run.schedule, responder.services.now()),
        describe_admission(run.admission),
        describe_presentation(run.presentation),
    )
    return joined(sentences, " ")
