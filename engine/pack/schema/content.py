"""The schema of a pack's content, which is every file outside `journey/` merged into one."""

from typing import Literal

from pydantic import Field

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
from engine.pack.schema.looks import Traveller
from engine.pack.schema.meters import Item, Meter
from engine.pack.schema.mystery import Mystery, Remembering
from engine.pack.schema.plot import Act, Ambition, Document
from engine.pack.schema.route import Refuge, Route, Season, Store
from engine.pack.schema.scenes import Activity, Camp, Card, Option, Part, Scene, Sides
from engine.pack.schema.text import Lines

PACK_FORMAT = 2
MAX_LEG_DAYS = 30
ROAD_OPTIONS = DRIVE_ON, CHANGE_PACE, CHANGE_DIET = "drive", "pace", "diet"


class Defaults(Model):
    """The family, strategy, pace and diet each default to the first that the pack has."""

    family: FamilyId | None = None
    strategy: StrategyId | None = None
    pace: PaceId | None = None
    diet: DietId | None = None
    leg_days: int = Field(default=7, ge=1, le=MAX_LEG_DAYS)


class Roles(Model):
    """The meters that the rules treat specially."""

    food: MeterId | None = Field(default=None, description="A day's meals use 1 of this meter.")
    money: MeterId | None = Field(default=None, description="If this is unset, carts are free.")
    vehicle: MeterId | None = Field(default=None, description="Travel wears this meter down.")


class Words(Model):
    day: Label = "day"
    days: Label = "days"
    weight: Label = "lb"
    degrees: Label = "°F"
    travellers: Label = "the van"
    driver: Label = "driver"
    pace: Label = "pace"
    diet: Label = "diet"
    wear: Label = "wear"
    breakdowns: Label = "breakdowns"
    town: Label = "town"


class Dice(Model):
    mode: Literal["over", "under"] = "over"
    sides: Sides = 20
    skills: tuple[Id, ...] = ()


class Opening(Model):
    intro: Lines = Field(default=(), description="This introduces the game on its first turn.")
    title: Title = Field(default="Who leads?", description="This heads the choice of persona.")
    text: Lines = Field(default=(), description="This is the text of the choice of persona.")
    scene: SceneId | None = Field(
        default=None, description="A pack without a route defaults to its first scene."
    )


class OpenRoad(Model):
    """The prompt that ends a leg on which nothing else came up."""

    title: Title = "What Now?"
    lines: Lines = ()
    drive_label: Label = "Go on"
    drive_lines: Lines = ()
    pace_text: Lines = ()
    diet_text: Lines = ()


class Skies(Model):
    longest_extreme: Count
    persistence: Factor = Field(
        gt=0, description="This multiplies the chance weight of yesterday's weather."
    )


class Cold(Model):
    """The felt temperature is `base` plus each influence's `degrees`. Cold drains `meter` daily."""

    meter: MeterId
    base: Rate
    comfortable: Rate
    per_degree: Factor = Field(
        description="The meter loses this much a day for each degree below `comfortable`."
    )


class Decrees(Model):
    label: Label
    chance: Chance
    cooldown: Count = 0


class Encounters(Model):
    chance: Chance = Field(description="This is the chance of drawing a card on a day.")
    cooldown: Count = 0
    history: Count = 0
    no_repeat: Count = 0
    crowded_at: Count = 0
    crowded_factor: Factor = 1


class Content(Model):
    format: Literal[1, 2] = Field(
        default=2, description="Format 1 may ask a vote that has only one option."
    )
    name: Name
    title: Title
    endings: tuple[Ending, ...] = Field(min_length=1)
    traveller: Traveller = "motorists"
    typical_turns: Days | None = Field(
        default=None, description="This tells players about how many turns a run takes."
    )
    words: Words = Words()
    opening: Opening = Opening()
    scenes: tuple[Scene, ...] = Field(default=(), max_length=2000)
    dice: Dice = Dice()
    meters: tuple[Meter, ...] = Field(default=(), max_length=16)
    items: tuple[Item, ...] = Field(default=(), max_length=32)
    capacity: Count | None = Field(
        default=None, description="This is the cargo space, unless the persona sets it."
    )
    notes: tuple[Note, ...] = ()
    documents: tuple[Document, ...] = Field(default=(), max_length=25)
    acts: tuple[Act, ...] = Field(default=(), max_length=12)
    characters: tuple[Character, ...] = Field(default=(), max_length=40)
    party: PartyRules = PartyRules()
    ambitions: tuple[Ambition, ...] = Field(default=(), max_length=100)
    mystery: Mystery | None = None
    personas: tuple[Persona, ...] = Field(default=(), max_length=6)
    situations: tuple[Situation, ...] = Field(default=(), max_length=16)
    calendar: Calendar | None = None
    activities: tuple[Activity, ...] = ()
    encounters: Encounters = Encounters(chance=0)
    cards: tuple[Card, ...] = Field(default=(), max_length=2000)
    last_stand: Option | None = Field(
        default=None, description="This joins a vote that would otherwise have one option."
    )
    defaults: Defaults = Defaults()
    roles: Roles = Roles()
    route: Route | None = None
    terrain: tuple[Terrain, ...] = ()
    open_road: OpenRoad | None = Field(
        default=None, description="With this, the crew is asked at least every `leg_days`."
    )
    camps: tuple[Camp, ...] = ()
    paces: tuple[Influence, ...] = Field(
        default=(), max_length=5, description="List the slowest first."
    )
    diets: tuple[Influence, ...] = Field(
        default=(), max_length=5, description="List the leanest first."
    )
    no_food: Influence | None = Field(
        default=None, description="This replaces the diet when the food is gone."
    )
    weather: tuple[Weather, ...] = ()
    skies: Skies | None = None
    seasons: tuple[Season, ...] = Field(default=(), max_length=12)
    hours: tuple[Hour, ...] = Field(
        default=(), max_length=24, description="Each day takes the next of these, in a cycle."
    )
    cold: Cold | None = None
    orders: tuple[Order, ...] = ()
    decrees: Decrees | None = None
    refuge: Refuge | None = None
    store: Store | None = None
    parts: tuple[Part, ...] = ()
    endgames: tuple[Endgame, ...] = ()
    boss: Boss | None = None
    epilogue: Lines = Field(
        default=(), description="Every line whose `when` holds is told after the ending."
    )
    score: Score | None = None
    remembering: Remembering | None = None
    epitaphs: tuple[Title, ...] = Field(
        default=(), description="A crew that has lost chooses one of these."
    )
    balance: Balance | None = None
