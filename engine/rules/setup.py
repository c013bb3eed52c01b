"""Setting up a run: what is drawn for it, and the prompts with which it begins."""

from engine.pack.game import Game
from engine.rules.choices.effects import set_persona
from engine.rules.day.mileposts import pass_mileposts, reach, scene_named
from engine.rules.mechanics.bands import reset_bands
from engine.rules.mechanics.characters import draw_party
from engine.rules.mechanics.mystery import deal_mystery
from engine.rules.mechanics.plot import begin_act, unlock_documents
from engine.rules.model.rate_table import rate_table
from engine.rules.model.rng import Streams, WeightedTable
from engine.rules.model.state import State


def set_up(game: Game, seed: int) -> State:
    """Return a new run that has no prompt open yet."""
    content, streams = game.content, Streams.from_seed(seed)
    state = State(
        stock={name: stock.start for name, stock in game.stock.items()},
        notes={},
        delays=[],
        solution=None,
        game=game,
        road=game.road,
        first_season=int(streams.setup.random() * len(content.seasons)),
        pace=game.usual_pace,
        diet=game.usual_diet,
        bands={},
        calm_limits=(),
        cards_seen={},
        camps_used={},
        rate_table=rate_table(game, ()),
        at_refuge=content.refuge is not None,
        seed=seed,
        streams=streams,
    )
    _draw_cast(state)
    reset_bands(state)
    if len(content.personas) < 2 and (content.format > 1 or not content.personas):
        set_persona(state, next(iter(content.personas), None))
    if content.acts:
        begin_act(state, content.acts[0].id)
    _queue_opening(state)
    unlock_documents(state, [])
    return state


def _draw_cast(state: State) -> None:
    """Draw the situation, the party and the mystery."""
    content, rng = state.game.content, state.streams.setup
    situation_draw, culprit_draw = rng.random(), rng.random()
    if situations := WeightedTable([(each, each.weight) for each in content.situations]):
        state.situation = situations.pick(situation_draw)
    if content.characters:
        draw_party(state)
    if content.mystery:
        deal_mystery(state, content.mystery, culprit_draw)


def _queue_opening(state: State) -> None:
    game, content = state.game, state.game.content
    if content.store and content.store.outfitting:
        state.waiting.append(content.store.outfitting)
    else:
        # A crew at a refuge is asked whether to stay before the first day is played.
        state.alarm = state.at_refuge
    if content.opening.scene:
        state.waiting.append(scene_named(state, content.opening.scene))
    elif content.scenes and not content.route:
        state.waiting.append(content.scenes[0])
    if game.graph:
        reach(state, game.graph.start, [], halts=True)
    else:
        pass_mileposts(state, [])
