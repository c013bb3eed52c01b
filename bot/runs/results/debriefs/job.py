"""The job that debriefs one run. It runs in a worker process."""

from pydantic import TypeAdapter

from bot.runs.games.translations import Folders, told_in
from engine.debrief.analysis import debrief
from engine.debrief.findings import Debrief
from engine.language.locales import ENGLISH, Locale
from engine.rules.saves import read_save

FINDINGS = TypeAdapter(Debrief)


def debrief_save(data: bytes, locale: Locale = ENGLISH, folders: Folders | None = None) -> str:
    """Return the findings as JSON. A run that has drifted from its digests is refused."""
    save = told_in(read_save(data), locale, folders)
    for _ in save.turns():  # Replaying a turn checks its digest.
        pass
    return FINDINGS.dump_json(debrief(save.game, save.seed, save.intents)).decode()
