"""The base model and the bounded value types that every pack schema is made of."""

import dataclasses
from collections.abc import Iterator
from typing import Annotated, Any, cast, dataclass_transform

from pydantic import AfterValidator, ConfigDict, Field, ValidationInfo
from pydantic.dataclasses import dataclass

from engine.pack.diagnostics.introspection import Address, attributes_of
from engine.pack.diagnostics.problems import UnknownNameError

ALL_SKILLS = "all"
ACCUSATION = "accusation"
"""Going to this scene asks the crew to name the mystery's culprit."""

# Besides an id, a job or a trait, a pack can mean characters by these tags.
ANYONE, EVERYONE, SINGLED_OUT = "anyone", "everyone", "who"


@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(Field,))
class Model:
    """Each subclass is a frozen dataclass that pydantic validates as a pack is read.

    After that it is a plain object. It is quick to read, and it is hashed by identity so that it
    can be a cache key.
    """

    def __init_subclass__(cls) -> None:
        config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)
        dataclass(cls, frozen=True, kw_only=True, eq=False, config=config)


def walk_models(value: object, address: Address = ()) -> Iterator[tuple[Address, Model]]:
    """Yield every model within a value, each with its address."""
    if isinstance(value, Model):
        yield address, value
        for key, name in attributes_of(cast(Any, type(value))).items():
            yield from walk_models(getattr(value, name), (*address, key))
    elif isinstance(value, tuple):
        for index, entry in enumerate(value):
            yield from walk_models(entry, (*address, index))


def _refers_to(kind: str) -> AfterValidator:
    """Require an id that the pack declares. The validation context lists them by kind."""

    def check(name: str, info: ValidationInfo) -> str:
        declared = (info.context or {}).get(kind, ())
        if name not in declared:
            raise UnknownNameError(kind, name, declared)
        return name

    return AfterValidator(check)


@dataclasses.dataclass(frozen=True)
class Shown:
    """This marks a type of string that players see, and that translators are therefore given."""

    max_length: int


MAX_LABEL, MAX_TITLE, MAX_TEXT = 32, 60, 240
NAME_PATTERN = r"^[a-z][a-z0-9_]{0,15}$"

Id = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,31}$")]
Name = Annotated[str, Field(pattern=NAME_PATTERN)]
Tag = Annotated[str, Field(min_length=1, max_length=MAX_LABEL)]
"""A tag is written like a label, but stays the same in every language."""
Label = Annotated[Tag, Shown(MAX_LABEL)]
Title = Annotated[str, Field(min_length=1, max_length=MAX_TITLE), Shown(MAX_TITLE)]
Text = Annotated[str, Field(min_length=1, max_length=MAX_TEXT), Shown(MAX_TEXT)]
Chance = Annotated[float, Field(ge=0, le=1)]
Factor = Annotated[float, Field(ge=0, le=100)]
Rate = Annotated[float, Field(ge=-10_000, le=10_000)]
Weight = Annotated[float, Field(ge=0, le=10_000)]
Miles = Annotated[float, Field(ge=0, le=100_000)]
Amount = Annotated[int, Field(ge=-100_000, le=100_000)]
Count = Annotated[int, Field(ge=0, le=100_000)]
Days = Annotated[int, Field(ge=1, le=1000)]

ActId = Annotated[Id, _refers_to("act")]
ActivityId = Annotated[Id, _refers_to("activity")]
BandId = Annotated[Id, _refers_to("band")]
CardId = Annotated[Id, _refers_to("card")]
CartId = Annotated[Id, _refers_to("cart")]
CharacterTag = Annotated[Tag, _refers_to("character, job or trait")]
DietId = Annotated[Id, _refers_to("diet")]
EndingId = Annotated[Id, _refers_to("ending")]
FamilyId = Annotated[Id, _refers_to("family")]
LinkId = Annotated[Id, _refers_to("link")]
MeterId = Annotated[Id, _refers_to("meter")]
NoteId = Annotated[Id, _refers_to("note")]
PaceId = Annotated[Id, _refers_to("pace")]
PartId = Annotated[Id, _refers_to("part")]
PersonaId = Annotated[Id, _refers_to("persona")]
PlaceId = Annotated[Id, _refers_to("place")]
PromptName = Annotated[Id, _refers_to("prompt")]
RegionId = Annotated[Id, _refers_to("region")]
SceneId = Annotated[Id, _refers_to("scene")]
SeasonId = Annotated[Id, _refers_to("season")]
SituationId = Annotated[Id, _refers_to("situation")]
SkillId = Annotated[Id, _refers_to("skill")]
Somebody = Annotated[Tag, _refers_to("character or suspect")]
StockId = Annotated[Id, _refers_to("meter or item")]
StrategyId = Annotated[Id, _refers_to("strategy")]
TerrainId = Annotated[Id, _refers_to("terrain")]
TraitId = Annotated[Id, _refers_to("trait")]
WeatherId = Annotated[Id, _refers_to("weather")]
