"""Finds the text in a pack that players see, and makes copies of the pack with other text."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

from engine.language.catalogue import Key
from engine.language.placeholders import GenderedName
from engine.pack.schema.base import MAX_LABEL, Model, Shown, walk_models
from engine.pack.schema.characters import Character, Fall
from engine.pack.schema.content import Content, Words
from engine.pack.schema.influences import Note
from engine.pack.schema.meters import Stock
from engine.pack.schema.mystery import Suspect
from engine.pack.schema.route import CrossingOption, Link, Place, WayRound
from engine.pack.schema.scenes import LOST, Effect, Option

M = TypeVar("M", bound=Model)

# These contexts are of words that are translated as they are shown. The rules match characters and
# rolls by the first four, and the others change with a person or with a number.
JOB, TRAIT, FATE, SKILL, STATE, AMOUNT = "job", "trait", "fate", "skill", "state", "amount"


class PackText(NamedTuple):
    english: str
    address: str
    """Where the text is in the pack, as in `cards[toll].options[pay].label`."""
    owner: Model
    limit: int = MAX_LABEL
    """The most characters that the English could have had."""
    context: str | None = None
    """Labels have a context, because one short word may need several translations."""
    plural: str | None = None
    is_default: bool = False
    """Whether the engine supplied the text, so that the interface's catalogue translates it."""

    @property
    def key(self) -> Key:
        return self.context, self.english


def pack_texts(content: Content) -> list[PackText]:
    """Return the text that a pack's translator is given, in the order of the pack."""
    found: list[PackText] = []
    owners: set[Model] = set()

    def collect(text: PackText) -> str:
        found.append(text)
        if text.owner not in owners:
            owners.add(text.owner)
            found.extend(_character_tags(text))
        return text.english

    rewritten(content, collect)
    found += _fates_and_skills(content)
    return [text for text in found if _needs_translating(text)]


def _needs_translating(text: PackText) -> bool:
    is_hidden = isinstance(text.owner, Note) and not text.owner.listed
    return not (text.is_default or is_hidden) and any(map(str.isalpha, text.english))


def rewritten(
    model: M, rewrite: Callable[[PackText], str], address: str = "", is_default: bool = False
) -> M:
    """Return a copy of a part of a pack, in which `rewrite` has replaced each text."""

    def copied(value: Any, field: _Field, here: str) -> Any:
        is_supplied = is_default or getattr(model, field.name) == field.default
        if isinstance(value, tuple):
            return tuple([copied(each, field, _entry_address(here, each)) for each in value])
        if isinstance(value, Model):
            return rewritten(value, rewrite, here, is_supplied)
        if isinstance(value, str) and field.limit:
            return rewrite(_text(model, field, value, here)._replace(is_default=is_supplied))
        return value

    kind: Any = type(model)
    if not _holds_text(kind):
        return model
    # The copy is not validated, because a translation has limits and placeholders of its own.
    copy: M = object.__new__(kind)
    for field in _fields(kind):
        value = copied(getattr(model, field.name), field, f"{address}.{field.name}".lstrip("."))
        object.__setattr__(copy, field.name, value)
    if isinstance(copy, Character | Suspect):
        object.__setattr__(copy, "label", GenderedName(copy.label, copy.pronoun))
    return copy


class _Field(NamedTuple):
    name: str
    default: object
    limit: int | None
    """The length that its strings are held to, or None if players do not see them."""


@cache
def _fields(model: Any) -> tuple[_Field, ...]:
    hints = get_type_hints(model, include_extras=True)
    limits = {
        name: next((part.max_length for part in _parts(hint) if isinstance(part, Shown)), None)
        for name, hint in hints.items()
    }
    fields = model.__pydantic_fields__.items()
    return tuple(_Field(name, info.default, limits[name]) for name, info in fields)


@cache
def _holds_text(model: Any) -> bool:
    """Return whether there is text within such a model. One without any is shared, not copied."""
    seen, pending = {model}, [model]
    while pending:
        for hint in get_type_hints(pending.pop(), include_extras=True).values():
            for part in _parts(hint):
                if isinstance(part, Shown):
                    return True
                if isinstance(part, type) and issubclass(part, Model) and part not in seen:
                    seen.add(part)
                    pending.append(part)
    return False


def _parts(hint: Any) -> Iterator[Any]:
    yield hint
    for argument in get_args(hint):
        yield from _parts(argument)


def _entry_address(address: str, entry: object) -> str:
    name = getattr(entry, "id", None)
    return f"{address}[{name}]" if name else address


def _text(owner: Model, field: _Field, english: str, address: str) -> PackText:
    assert field.limit
    if isinstance(owner, Stock) and field.name in ("noun", "plural"):
        return PackText(owner.noun, address, owner, MAX_LABEL, AMOUNT, owner.plural or owner.noun)
    if isinstance(owner, Words) and field.name in ("day", "days"):
        return PackText(owner.day, address, owner, MAX_LABEL, AMOUNT, owner.days)
    context = _context(owner, address) if field.limit == MAX_LABEL else None
    return PackText(english, address, owner, field.limit, context)


def _context(owner: Model, address: str) -> str:
    if isinstance(owner, Option | CrossingOption | WayRound):
        return "option"
    # The narrator leaves out a place's name when it is the same as that of the way there.
    if isinstance(owner, Place | Link):
        return "place"
    if isinstance(owner, Fall) or address == "party.hurt.label":
        return STATE
    return ".".join(step.partition("[")[0] for step in address.split(".")).removesuffix(".label")


def _character_tags(text: PackText) -> Iterator[PackText]:
    if isinstance(character := text.owner, Character):
        address = text.address.rpartition(".")[0]
        yield PackText(character.job, f"{address}.job", character, context=JOB)
        for trait in character.traits:
            yield PackText(trait, f"{address}.traits", character, context=TRAIT)


def _fates_and_skills(content: Content) -> Iterator[PackText]:
    dice = content.dice
    for skill in dice.skills:
        yield PackText(skill, "dice.skills", dice, context=SKILL)
    for _address, part in walk_models(content):
        if isinstance(part, Effect) and part.fate != LOST:
            yield PackText(part.fate.replace("_", " "), "fate", part, context=FATE)
