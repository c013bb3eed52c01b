"""Acts, documents and ambitions, and the endings and epilogue that conditions choose."""

from dataclasses import replace

from engine.pack.schema.characters import Character
from engine.pack.schema.endings import Ending
from engine.pack.schema.plot import Ambition
from engine.rules.mechanics.conditions import condition_holds
from engine.rules.mechanics.wording import all_that_hold, fitting
from engine.rules.model.events import Event, Found
from engine.rules.model.position import Position


def begin_act(position: Position, name: str) -> None:
    """Begin the act and bring back every knack, unless the run has reached that act before."""
    acts, act = position.game.content.acts, position.game.acts[name]
    if position.plot.act is None or acts.index(act) > acts.index(position.plot.act):
        position.plot = replace(position.plot, act=act)
        if position.party.spent:
            position.party = replace(position.party, spent=())


def unlock_documents(position: Position, events: list[Event]) -> None:
    """Make each document readable whose note the crew holds. It stays so when the note is gone."""
    for document in position.game.content.documents:
        plot = position.plot
        is_unlocked = document.note is None or document.note in position.notes
        if is_unlocked and document.id not in plot.documents:
            paragraphs = all_that_hold(position, document.text)
            position.plot = replace(plot, documents={**plot.documents, document.id: paragraphs})
            events.append(Found(document))


def ending_that_holds(position: Position) -> Ending:
    """Return the first ending whose `when` holds, or else the pack's last ending."""
    endings = position.game.content.endings
    return next((e for e in endings if e.when and condition_holds(position, e.when)), endings[-1])


def epilogue(position: Position) -> tuple[str, ...]:
    """Return every line of the pack's epilogue that holds, and then one for each character."""
    lines = all_that_hold(position, position.game.content.epilogue)
    fates = [character_epilogue(position, each) for each in position.party.members]
    return (*lines, *[fate for fate in fates if fate])


def character_epilogue(position: Position, character: Character) -> str | None:
    about = position.supposing(position.solution)
    about.party = replace(about.party, who=character)
    general = position.game.content.party.epilogue
    return next(iter(fitting(about, character.epilogue) or fitting(about, general)), None)


def ambitions_to_deal(position: Position) -> list[Ambition]:
    """Return the ambitions that a member of the crew could be dealt now."""
    ambitions = position.game.content.ambitions
    return [each for each in ambitions if condition_holds(position, each.dealt_when)]


def ambitions_fulfilled(position: Position) -> list[Ambition]:
    """Return the ambitions that hold at the ending. None does while the run goes on."""
    ambitions = position.game.content.ambitions if position.ending else ()
    return [each for each in ambitions if condition_holds(position, each.when)]
