"""Storing a debrief, and loading it as a report.

Players' names are not stored with the findings. They are looked up when the report is loaded.
"""

from dataclasses import dataclass

from bot.model.results import Title
from bot.model.run import Run
from bot.runs.context.services import Services
from bot.runs.games.pages import page_of
from bot.runs.results.debriefs.job import FINDINGS
from bot.runs.results.debriefs.titles import award_titles
from bot.store.queries import debriefs, outbox, runs, turns
from engine.debrief.findings import Debrief, TurningPoint


@dataclass(frozen=True, slots=True)
class Moment:
    """A turning point of the run, with the better option and the people who voted for it."""

    point: TurningPoint
    better: str | None
    """The label of the option that would have done better."""
    backers: list[str]
    """The names of those who voted for the better option. A report names no other voters."""


@dataclass(frozen=True, slots=True)
class Report:
    run: Run
    day_word: str
    found: Debrief
    moments: list[Moment]
    titles: dict[Title, str]
    score: int | None = None
    """The score with which the run ended."""


async def store_debrief(services: Services, run_id: str, findings: str) -> None:
    """Store the findings, the titles and the outbox item in one transaction, and only once."""
    found = FINDINGS.validate_json(findings)
    async with services.database.transaction(run_id) as db:
        run = await runs.get(db, run_id)
        if run and await debriefs.store_findings(db, run_id, findings):
            turn_votes = await debriefs.votes_by_turn(db, run_id)
            await debriefs.add_awards(db, award_titles(run_id, found.decisions, turn_votes))
            await outbox.enqueue(db, run, run.turn, "debrief", services.now())


async def load_report(services: Services, run: Run) -> Report | None:
    """Return the run's report, or None if a solo run's player has erased it meanwhile."""
    async with services.database.snapshot() as db:
        if (findings := await debriefs.findings_of(db, run.id)) is None:
            return None
        history, turn_votes = (
            await turns.since(db, run.id, 1),
            await debriefs.votes_by_turn(db, run.id),
        )
        names = await debriefs.names_in(db, run.id)
        awards = await debriefs.awards_in_run(db, run.id)
        day_word = (await services.games.game(db, run)).content.words.day

    def moment(point: TurningPoint) -> Moment:
        question, votes = (
            page_of(history[point.turn - 1]).question,
            turn_votes[point.turn - 1].votes,
        )
        if not (question and point.better):
            return Moment(point, None, [])
        backers = [
            names[player_id]
            for player_id in votes
            if votes[player_id] == point.better and player_id in names
        ]
        return Moment(point, question.options[point.better].label, backers)

    found = FINDINGS.validate_json(findings)
    titles = {title: names[award.player_id] for award in awards for title in award.titles}
    moments, summary = list(map(moment, found.turning_points)), page_of(history[-1]).summary
    return Report(run, day_word, found, moments, titles, summary.score if summary else None)
