"""The prompts that a pack writes out in full, and those that pick a persona or who falls."""

from engine.pack.schema.characters import Fall
from engine.pack.schema.scenes import MAX_OPTIONS, Card, Part, Scene
from engine.rules.choices.compose import compose_prompt, pricer_for
from engine.rules.choices.pricing import Offer, Pricer
from engine.rules.model.party import FELL, PartyChange
from engine.rules.model.prompts import Choice, Outcome, Prompt, PromptKind
from engine.rules.model.state import State


def scene_prompt(state: State, scene: Scene) -> Prompt:
    """Build the prompt for a scene, a card, a breakdown or a round against the boss."""
    boss = state.game.boss
    kind: PromptKind = "scene"
    if isinstance(scene, Card):
        kind = "card"
    elif isinstance(scene, Part):
        kind = "breakdown"
    elif boss and scene in boss.rounds:
        kind = "boss"
    offers = scene_offers(pricer_for(state), scene)
    return compose_prompt(
        state, kind, scene.id, scene.title, scene.text, offers, scene.default, scene
    )


def scene_offers(pricer: Pricer, scene: Scene) -> list[Offer]:
    """Price a scene's options. If too many are open, the first few and the last are kept."""
    offers = [pricer.option(option) for option in scene.options]
    if len(offers) <= MAX_OPTIONS:
        return offers
    dropped = [each for each in offers if isinstance(each, Choice)][scene.max_shown - 1 : -1]
    return [each for each in offers if not (isinstance(each, Choice) and each in dropped)]


def persona_prompt(state: State) -> Prompt:
    content = state.game.content
    offers: list[Offer] = [
        Choice(persona.id, persona.label, (Outcome(1, persona.text),), persona=persona)
        for persona in content.personas
    ]
    opening = content.opening
    return compose_prompt(state, "persona", "persona", opening.title, opening.text, offers)


def fall_prompt(state: State, fall: Fall) -> Prompt:
    """Build the prompt that asks which character takes the fall for a failed roll."""
    offers: list[Offer] = []
    for each in state.party.aboard:
        outcome = Outcome(1, fall.outcome)
        outcome.party = (PartyChange(each, "gone", FELL),)
        offers.append(Choice(each.id, each.label, (outcome,), who=each))
    return compose_prompt(state, "fall", "fall", fall.title, fall.text, offers, source=fall)
