"""The schema of a pack's content, which is every file outside `journey/` merged into one."""

from typing import Literal

from pydantic import Field

from engine.language.messages import NP_, NPN_
from engine.pack.schema.balance import Balance
from engine.pack.schema.base import (
    Chance,
    Count,
    Days,
    DietId,
    Factor,
    FamilyId,
    Id,
    Label,
    MeterId,
    Model,
    Name,
    PaceId,
    Rate,
    SceneId,
    StrategyId,
    Title,
)
from engine.pack.schema.characters import Character, PartyRules
from engine.pack.schema.endings import Boss, Calendar, Endgame, Ending, Score
from engine.pack.schema.influences import (
    Hour,
    Influence,
    Note,
    Order,
    Persona,
    Situation,
    Terrain,
    Weather,
)
from engine.pack.schema.looks import Land, Traveller
from engine.pack.schema.meters import Item, Meter
from engine.pack.schema.mystery import Mystery, Remembering
from engine.pack.schema.plot import Act, Ambition, Document
from engine.pack.schema.route import Refuge, Route, Season
from engine.pack.schema.scenes import Activity, Camp, Card, Option, Part, Scene, Sides
from engine.pack.schema.store import Store
from engine.pack.schema.text import Lines

PACK_FORMAT = 2
MAX_LEG_DAYS = 30
ROAD_OPTIONS = DRIVE_ON, CHANGE_PACE, CHANGE_DIET = "drive", "pace", "diet"


class Defaults(Model):
    """The family, strategy, pace and diet each default to the first that the pack has."""

    family: FamilyId | None = Field(
        default=None, description="A run has this family unless it asks for another."
    )
    strategy: StrategyId | None = Field(
        default=None, description="A run has this strategy unless it asks for another."
    )
    pace: PaceId | None = Field(default=None, description="A run starts at this pace.")
    diet: DietId | None = Field(default=None, description="A run starts on this diet.")
    leg_days: int = Field(
        default=7,
        ge=1,
        le=MAX_LEG_DAYS,
        description="With an `open_road`, at most so many days pass between turns.",
    )


class Roles(Model):
    """The meters that the rules treat specially."""

    food: MeterId | None = Field(default=None, description="A day's meals use 1 of this meter.")
    money: MeterId | None = Field(default=None, description="If this is unset, carts are free.")
    vehicle: MeterId | None = Field(default=None, description="Travel wears this meter down.")


_DAY, _DAYS = NPN_("amount", "day", "days")


class Words(Model):
    day: Label = Field(default=_DAY, description="This is the word for one step of time.")
    days: Label = Field(default=_DAYS, description="This is the word for several steps of time.")
    weight: Label = Field(default=NP_("default", "lb"), description="This is the unit of cargo.")
    degrees: Label = Field(
        default=NP_("default", "°F"), description="This is the unit of temperature."
    )
    travellers: Label = Field(
        default=NP_("default", "the van"), description="This names those who travel."
    )
    driver: Label = Field(
        default=NP_("default", "driver"), description="This is the word for a persona."
    )
    pace: Label = Field(
        default=NP_("default", "pace"), description="This is the word for the pace."
    )
    diet: Label = Field(
        default=NP_("default", "diet"), description="This is the word for the diet."
    )
    wear: Label = Field(
        default=NP_("default", "wear"), description="This is the word for the vehicle's wear."
    )
    breakdowns: Label = Field(
        default=NP_("default", "breakdowns"), description="This is the word for breakdowns."
    )
    town: Label = Field(default=NP_("default", "town"), description="This is the word for a town.")


class Dice(Model):
    mode: Literal["over", "under"] = Field(
        default="over", description="A roll passes at or over its target, or at or under it."
    )
    sides: Sides = Field(
        default=20, description="The die has so many sides, unless a check sets its own."
    )
    skills: tuple[Id, ...] = Field(
        default=(), description="Checks and modifiers can name these skills."
    )


class Opening(Model):
    intro: Lines = Field(default=(), description="This introduces the game on its first turn.")
    title: Title = Field(
        default=NP_("default", "Who leads?"), description="This heads the choice of persona."
    )
    text: Lines = Field(default=(), description="This is the text of the choice of persona.")
    scene: SceneId | None = Field(
        default=None, description="A pack without a route defaults to its first scene."
    )


class OpenRoad(Model):
    """The prompt that ends a leg on which nothing else came up."""

    title: Title = NP_("default", "What Now?")
    lines: Lines = Field(default=(), description="This is the text of the prompt.")
    drive_label: Label = Field(
        default=NP_("default", "Go on"), description="This labels the option to go on."
    )
    drive_lines: Lines = Field(default=(), description="This is told when the crew goes on.")
    pace_text: Lines = Field(
        default=(), description="This is told when the crew votes to change pace."
    )
    diet_text: Lines = Field(
        default=(), description="This is told when the crew votes to change diet."
    )


class Skies(Model):
    longest_extreme: Count = Field(
        description="Extreme weather lasts at most so many days in a row."
    )
    persistence: Factor = Field(
        gt=0, description="This multiplies the chance weight of yesterday's weather."
    )


class Cold(Model):
    """The felt temperature is `base` plus each influence's `degrees`. Cold drains `meter` daily."""

    meter: MeterId = Field(description="The cold drains this meter.")
    base: Rate = Field(description="This is the temperature before any modifier.")
    comfortable: Rate = Field(description="The cold does no harm at or above this temperature.")
    per_degree: Factor = Field(
        description="The meter loses this much a day for each degree below `comfortable`."
    )


class Decrees(Model):
    label: Label
    chance: Chance = Field(
        description="This is the chance that an order starts on a day without one."
    )
    cooldown: Count = Field(default=0, description="So many days pass between two orders.")


class Encounters(Model):
    chance: Chance = Field(description="This is the chance of drawing a card on a day.")
    cooldown: Count = Field(default=0, description="No card comes for so many days after another.")
    history: Count = Field(
        default=0, description="`crowded_at` counts the cards of so many past days."
    )
    no_repeat: Count = Field(default=0, description="A card is not repeated within so many days.")
    crowded_at: Count = Field(
        default=0, description="So many recent cards make a crowd. With 0, none do."
    )
    crowded_factor: Factor = Field(
        default=1, description="This multiplies the chance after a crowd of cards."
    )


class Content(Model):
    format: Literal[1, 2] = Field(
        default=2, description="Format 1 may ask a vote that has only one option."
    )
    name: Name = Field(description="Commands and share codes find the pack by this.")
    title: Title = Field(description="Players see this as the name of the game.")
    endings: tuple[Ending, ...] = Field(min_length=1, description="A run ends with one of these.")
    traveller: Traveller = Field(default="motorists", description="Pictures show these travellers.")
    look: Land | None = Field(
        default=None,
        description="Pictures show this setting, unless a scene, a place or a region has one.",
    )
    typical_turns: Days | None = Field(
        default=None, description="This tells players about how many turns a run takes."
    )
    words: Words = Field(default=Words(), description="These replace the engine's own words.")
    opening: Opening = Field(default=Opening(), description="This says how a run begins.")
    scenes: tuple[Scene, ...] = Field(
        default=(),
        max_length=2000,
        description="These are the prompts that a `goto` or a place leads to.",
    )
    dice: Dice = Field(default=Dice(), description="These are the rules for every check.")
    meters: tuple[Meter, ...] = Field(
        default=(), max_length=16, description="These are the gauges of a run."
    )
    items: tuple[Item, ...] = Field(
        default=(), max_length=32, description="These are the things that the crew can carry."
    )
    capacity: Count | None = Field(
        default=None, description="This is the cargo space, unless the persona sets it."
    )
    notes: tuple[Note, ...] = Field(
        default=(), description="These are the flags that effects set and conditions test."
    )
    documents: tuple[Document, ...] = Field(
        default=(),
        max_length=25,
        description="These are long texts that the crew can read at any time.",
    )
    acts: tuple[Act, ...] = Field(
        default=(),
        max_length=12,
        description="These are the parts of a run, in order. It starts in the first.",
    )
    characters: tuple[Character, ...] = Field(
        default=(), max_length=40, description="The party is drawn from these."
    )
    party: PartyRules = Field(
        default=PartyRules(), description="These are the rules for the party."
    )
    ambitions: tuple[Ambition, ...] = Field(
        default=(), max_length=100, description="These are private goals for members of the crew."
    )
    mystery: Mystery | None = Field(
        default=None, description="This adds a culprit for the crew to name."
    )
    personas: tuple[Persona, ...] = Field(
        default=(), max_length=6, description="With two or more, the crew first chooses one."
    )
    situations: tuple[Situation, ...] = Field(
        default=(), max_length=16, description="One of these is drawn for each run."
    )
    calendar: Calendar | None = Field(default=None, description="This sets a last day.")
    activities: tuple[Activity, ...] = Field(
        default=(), description="A `delay` can spend its days on one of these."
    )
    encounters: Encounters = Field(
        default=Encounters(chance=0), description="This says how often cards are drawn."
    )
    cards: tuple[Card, ...] = Field(
        default=(), max_length=2000, description="These are scenes that are drawn as days pass."
    )
    last_stand: Option | None = Field(
        default=None, description="This joins a vote that would otherwise have one option."
    )
    defaults: Defaults = Field(default=Defaults(), description="A run starts with these settings.")
    roles: Roles = Field(
        default=Roles(), description="These meters serve as food, money and the vehicle."
    )
    route: Route | None = Field(default=None, description="This is the road or the map.")
    terrain: tuple[Terrain, ...] = Field(
        default=(), description="Links and regions can have these kinds of ground."
    )
    open_road: OpenRoad | None = Field(
        default=None, description="With this, the crew is asked at least every `leg_days`."
    )
    camps: tuple[Camp, ...] = Field(
        default=(), description="These are remedies that the `open_road` offers."
    )
    paces: tuple[Influence, ...] = Field(
        default=(), max_length=5, description="List the slowest first."
    )
    diets: tuple[Influence, ...] = Field(
        default=(), max_length=5, description="List the leanest first."
    )
    no_food: Influence | None = Field(
        default=None, description="This replaces the diet when the food is gone."
    )
    weather: tuple[Weather, ...] = Field(default=(), description="One of these is drawn each day.")
    skies: Skies | None = Field(
        default=None, description="This says how weather carries over from day to day."
    )
    seasons: tuple[Season, ...] = Field(
        default=(), max_length=12, description="These follow in a cycle, from one that is drawn."
    )
    hours: tuple[Hour, ...] = Field(
        default=(), max_length=24, description="Each day takes the next of these, in a cycle."
    )
    cold: Cold | None = Field(
        default=None, description="This adds a felt temperature that drains a meter."
    )
    orders: tuple[Order, ...] = Field(
        default=(), description="These are passing decrees, which `decrees` draws."
    )
    decrees: Decrees | None = Field(default=None, description="This says how often `orders` start.")
    refuge: Refuge | None = Field(default=None, description="The run begins in this shelter.")
    store: Store | None = Field(default=None, description="This is what towns sell.")
    parts: tuple[Part, ...] = Field(default=(), description="These are the vehicle's breakdowns.")
    endgames: tuple[Endgame, ...] = Field(
        default=(), description="These ease the last miles for the vehicle."
    )
    boss: Boss | None = Field(
        default=None, description="This is the final contest, at the end of the route."
    )
    epilogue: Lines = Field(
        default=(), description="Every line whose `when` holds is told after the ending."
    )
    score: Score | None = Field(
        default=None, description="This says what earns points, besides the ending."
    )
    remembering: Remembering | None = Field(
        default=None, description="These sentences recall the channel's earlier runs."
    )
    epitaphs: tuple[Title, ...] = Field(
        default=(), description="A crew that has lost chooses one of these."
    )
    balance: Balance | None = Field(
        default=None, description="The lab measures the pack against these."
    )
