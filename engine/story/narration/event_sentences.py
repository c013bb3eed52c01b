"""This module writes one sentence for each kind of event."""

from engine.language.messages import _
from engine.pack.schema.influences import Note
from engine.pack.schema.plot import Act
from engine.pack.schema.route import Place
from engine.pack.schema.text import Lines
from engine.rules.mechanics.wording import fitting
from engine.rules.model import events
from engine.rules.view import View
from engine.story import formatting
from engine.story.formatting import CLUE, DIE, DOCUMENT, KNACK, WARNING, first_fitting, joined
from engine.story.narration.recaps import PickSentence, unvoted_text
from engine.story.outlook.ways import is_scaled
from engine.story.sections.sheet import endgame_rules


def sentence(view: View, event: events.Event, mile: float, pick: PickSentence) -> str | None:
    """Return the sentence for an event.

    It is empty for events that are reported elsewhere: the day itself, a card and the ending.
    """
    text = (
        _road_sentence(view, event, pick)
        or _crew_sentence(view, event, pick)
        or _story_sentence(view, event, pick)
    )
    return formatting.fill_place(view, text, mile)


def _road_sentence(view: View, event: events.Event, pick: PickSentence) -> str | None:
    game, decrees = view.game, view.game.content.decrees
    match event:
        case events.OrderStarted(order) if decrees:
            effects = formatting.effects(game, order.modifiers)
            text = pick(fitting(view, order.text))
            return joined((joined((f"{decrees.label}: {order.label}.", text), " "), effects), " → ")
        case events.Lapsed(rule) if not isinstance(rule, Note) or rule.listed:
            own = pick(fitting(view, rule.lapsed)) if isinstance(rule, Note) else None
            return own or _("“{effect}” is over.", effect=rule.label)
        case events.BrokeDown(part, damage) if game.vehicle:
            loss = formatting.changes(game, [(game.vehicle, -damage)])
            return joined((pick(fitting(view, part.line)) or part.title, loss), " → ")
        case events.Reached(stop, text_pool) if is_announced(view, stop):
            return joined((_("You reach {place}.", place=stop.name), pick(text_pool)), " ")
        case events.Reached(stop):
            return pick(fitting(view, stop.lines)) or pick(fitting(view, _region_lines(view, stop)))
        case events.Marked(what):
            return _marked_sentence(view, what)
    return None


def is_announced(view: View, stop: Place) -> bool:
    """Return whether arriving is told. On a scaled map, a quiet place is only scenery."""
    happens = stop.text or stop.cards or stop.scene or stop.act or stop.goal
    return bool(happens) or not is_scaled(view.game)


def _region_lines(view: View, stop: Place) -> Lines:
    """Return the lines of the region that a place is in, which the crew may since have left."""
    region = None
    for way in view.road.ways:
        region = way.link.region or region
        if way.to is stop:
            break
    regions = view.game.content.route.regions if view.game.content.route else ()
    return next((each.lines for each in regions if region in (each.id, None)), ())


def _crew_sentence(view: View, event: events.Event, pick: PickSentence) -> str | None:
    match event:
        case events.Resolved():
            return unvoted_text(view, event, pick)
        case events.SettingChanged(setting, to):
            word = formatting.setting(view.game, setting)
            return formatting.capitalized(
                _("The {setting} is now {choice}.", setting=word, choice=to.label)
            )
        case events.BandChanged(meter, band, worse):
            names = {"meter": formatting.capitalized(meter.noun), "band": band.label}
            if worse:
                return _("{meter} worsens to “{band}”.", **names)
            return _("{meter} improves to “{band}”.", **names)
        case events.StoppedShort(meter):
            text = _(
                "{meter} stops just short of {level}, this once.",
                meter=meter.label,
                level=meter.worst,
            )
            return f"{WARNING} {text}"
        case events.Verdict(chance, draw):
            return _verdict_sentence(view, chance, draw)
    return None


def _verdict_sentence(view: View, chance: float, draw: float) -> str:
    needed, rolled = round(chance * 100, 1), int(draw * 1000) / 10
    if formatting.high_rolls_win(view.game):
        rule = _("One roll out of 100, and over {needed} wins.", needed=100 - needed)
        rolled = 100 - rolled
    else:
        rule = _("One roll out of 100, and under {needed} wins.", needed=needed)
    return joined((DIE, rule, _("You roll {rolled}.", rolled=rolled)), " ")


def _story_sentence(view: View, event: events.Event, pick: PickSentence) -> str | None:
    match event:
        case events.Clued(trait):
            text = pick(fitting(view, trait.clue)) or _("A clue: {sign}.", sign=trait.sign)
            return f"{CLUE} {text}"
        case events.Testified(witness, trait):
            text = _("{who} says of the culprit: “{trait}”.", who=witness.label, trait=trait.label)
            return f"{CLUE} {text}"
        case events.Proved(note) if note.listed:
            finding = _("A finding: “{finding}”.", finding=note.label)
            text = joined((CLUE, finding, first_fitting(view, note.text)), " ")
            return joined((text, formatting.effects(view.game, note.modifiers)), " → ")
        case events.Unmasked(culprit):
            text = pick(fitting(view, culprit.unmasked)) or first_fitting(view, culprit.unmasked)
            return joined((CLUE, text or _("{who} is the culprit.", who=culprit.label)), " ")
        case events.Found(document):
            return joined((DOCUMENT, _("You can now read “{title}”.", title=document.title)), " ")
        case events.ActBegan(act):
            return _act_sentence(view, act, pick)
    return None


def _act_sentence(view: View, act: Act, pick: PickSentence) -> str:
    has_knacks = any(character.knack for character in view.party.aboard)
    knacks = f"{KNACK} {_('Knacks are ready.')}" if has_knacks else None
    return joined((_("New act: {act}.", act=act.label), pick(fitting(view, act.text)), knacks), " ")


def _marked_sentence(view: View, what: str) -> str:
    """Return the sentence for a `Marked` event, such as arriving or running out of food."""
    game, content, endgame = view.game, view.game.content, view.game.endgame
    if what == "arrived":
        assert game.boss
        return first_fitting(view, game.boss.arrival)
    if what == "out_of_food":
        assert game.food
        effects = formatting.effects(game, content.no_food.modifiers) if content.no_food else None
        return joined(
            (
                formatting.capitalized(_("The {food} runs out", food=game.meters[game.food].noun)),
                effects,
            ),
            " → ",
        )
    assert endgame
    if what == "endgame":
        return f"{first_fitting(view, endgame.text)} → {endgame_rules(game)}"
    if what == "shave":
        share = formatting.percent(1 - endgame.shave)
        repair = _("{share} of the {wear} is gone", share=share, wear=content.words.wear)
        return f"{first_fitting(view, endgame.shave_text)} → {repair}"
    return first_fitting(view, endgame.kept_moving_text)
