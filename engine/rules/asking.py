"""Putting a prompt together from its offers, with fair warning and a safe default."""

from collections.abc import Iterable
from dataclasses import replace

from engine.pack.scenes import Card, Part, Scene
from engine.rules.pricing import Offer, Pricer
from engine.rules.prompts import Choice, Outcome, Prompt, PromptKind
from engine.rules.state import State
from engine.rules.warning import clocks


def compose(
    state: State,
    kind: PromptKind,
    subject: str,
    title: str,
    text: str,
    offers: Iterable[Offer],
    default: str | None = None,
    final: bool = False,
) -> Prompt:
    choices, locked = [], []
    for offer in offers:
        if isinstance(offer, Choice):
            choices.append(offer)
        elif offer:
            locked.append(offer)
    showing = clocks(state)
    safest = _safest(choices, default)
    if safest.risk and all(outcome.ending or not outcome.chance for outcome in safest.outcomes):
        warned = state.warned & {clock.meter for clock in showing}
        for choice in choices:
            choice.outcomes = tuple(_spare(state, outcome, warned) for outcome in choice.outcomes)
        safest = _safest(choices, default)
    return Prompt(kind, subject, title, text, choices, safest.id, locked, showing, final)


def _safest(choices: list[Choice], preferred: str | None) -> Choice:
    for choice in choices:
        if preferred in (None, choice.id) and not choice.risk:
            return choice
    return min(choices, key=lambda choice: (choice.risk, choice.id != preferred))


def _spare(state: State, outcome: Outcome, warned: set[str | None]) -> Outcome:
    """A prompt with no way to live is no decision, so its unannounced losses stop short."""
    meters = outcome.fatal_meters
    if not meters or any(meter in warned or meter in state.last_chance for meter in meters):
        return outcome
    changes = dict(outcome.changes)
    for meter in meters:
        changes[meter] = changes.get(meter, 0) - state.game.meters[meter].harm
    kept = tuple(change for change in changes.items() if change[1])
    return replace(outcome, changes=kept, ending=None, fatal_meters=(), stops_short=meters)


def scene_prompt(state: State, scene: Scene) -> Prompt:
    kind: PromptKind = "boss"
    if isinstance(scene, Card | Part):
        kind = "card" if isinstance(scene, Card) else "breakdown"
    offers = map(Pricer(state).option, scene.options)
    final = scene is state.game.content.boss.rounds[-1]
    return compose(state, kind, scene.id, scene.title, scene.text, offers, scene.default, final)


def persona_prompt(state: State) -> Prompt:
    content = state.game.content
    offers = [
        Choice(persona.id, persona.label, (Outcome(1, persona.text),), persona=persona)
        for persona in content.personas
    ]
    return compose(state, "persona", "persona", content.opening.title, content.opening.text, offers)
