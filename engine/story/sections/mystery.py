"""This module describes what the crew knows of the mystery: clues, testimony and suspects."""

from collections.abc import Iterator
from math import inf

from engine.language.messages import _, pgettext
from engine.pack.game import Game
from engine.pack.schema.influences import Note
from engine.pack.schema.mystery import Trait
from engine.rules.mechanics.mystery import suspects_present
from engine.rules.model.case import Profile
from engine.rules.model.prompts import Prompt
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import CLUE, joined
from engine.story.outlook.prospects import Prospects
from engine.story.outlook.ways import distance_text
from engine.story.page import Line


def traits_text(game: Game, suspect: Profile) -> str:
    return joined((trait.label for trait in _traits(game) if trait.id in suspect.traits), ", ")


def with_evidence_count(view: View, label: str) -> str:
    """Add the number of clues and statements to the mystery's label, if it can have any."""
    count = len(view.case.clues) + len(view.case.statements)
    return f"{label} ({CLUE} {count})" if _traits(view.game) else label


def evidence_text(view: View) -> str:
    """Return what the accusation's prompt recalls of the case."""
    clues = (
        f"{CLUE} {_('Clues: {clues}.', clues=_clues_text(view))}" if _traits(view.game) else None
    )
    testimony = _testimony_text(view)
    proofs = joined((note.label for note in _listed_proofs(view)), ", ")
    also_known = proofs and _("Also known: {findings}", findings=proofs)
    known = _found_text(view) if _has_leads(view) else also_known
    heard = testimony and _("Testimony: {testimony}.", testimony=testimony)
    return joined((clues, heard, known and f"{known}."), " ")


def lead_text(view: View) -> str | None:
    """Name the open lead of a mystery that has leads."""
    lead = _open_lead(view)
    return _("Following up: {lead}", lead=lead) if lead else None


def findings_text(view: View, prompt: Prompt) -> str | None:
    """List the findings at a hub, which is where the crew decides what to look into next."""
    is_a_hub = prompt.source is view.plot.hub
    return _found_text(view) if is_a_hub and view.case.is_open and _has_leads(view) else None


def sheet_lines(prospects: Prospects) -> Iterator[Line]:
    """Yield the lines for the clues, the testimony and the suspects of a case that is open."""
    view, game = prospects.view, prospects.view.game
    if not view.case.is_open:
        return
    deadline = None
    if game.accusation_mile < inf:
        left = distance_text(prospects, max(game.accusation_mile, view.miles))
        deadline = _("You must name somebody in {distance}", distance=left)
    yield Line(_("Clues"), joined((_clues_text(view) if _traits(game) else None, deadline), ". "))
    yield Line(_("Following up"), _open_lead(view))
    yield Line(_("Testimony"), _testimony_text(view))
    party, in_party = {each.id for each in view.party.aboard}, []
    for suspect in suspects_present(view):
        traits = traits_text(game, suspect)
        if suspect.id in party:
            in_party.append(f"{suspect.label} ({traits})" if traits else suspect.label)
        else:
            text = joined((formatting.first_fitting(view, suspect.text), traits))
            yield Line(suspect.label, text or _("a suspect", who=suspect.label))
    yield Line(_("Suspects"), joined(in_party, "; "))
    yield Line(
        pgettext("suspects", "Cleared"), joined((each.label for each in view.case.cleared), ", ")
    )


def _has_leads(view: View) -> bool:
    mystery = view.game.content.mystery
    return bool(mystery and mystery.leads)


def _open_lead(view: View) -> str:
    mystery = view.game.content.mystery
    return formatting.first_fitting(view, mystery.leads) if mystery and view.case.is_open else ""


def _found_text(view: View) -> str:
    notes = (view.game.notes[name] for name in view.notes)
    labels = joined((note.label for note in notes if note.listed and not note.has_effects), "; ")
    return labels and f"{CLUE} {_('Found: {findings}', findings=labels)}"


def _traits(game: Game) -> tuple[Trait, ...]:
    return game.content.mystery.traits if game.content.mystery else ()


def _listed_proofs(view: View) -> Iterator[Note]:
    notes = (view.game.notes[name] for name in view.case.proofs)
    return (note for note in notes if note.listed)


def _clues_text(view: View) -> str:
    signs = {trait.id: trait.sign for trait in _traits(view.game)}
    return joined((signs[clue] for clue in view.case.clues), ", ") or pgettext("clues", "none")


def _testimony_text(view: View) -> str:
    case, labels = view.case, {trait.id: trait.label for trait in _traits(view.game)}
    said = (_("{who} says “{trait}”", who=who.label, trait=labels[t]) for who, t in case.statements)
    claims = joined(said, ", ")
    if not claims:
        return ""
    if any(statement.witness.may_lie for statement in case.statements):
        return _("of the culprit, {claims} (one suspect is a liar)", claims=claims)
    return _("of the culprit, {claims}", claims=claims)
