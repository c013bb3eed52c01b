"""Finds the text in a pack that players see, and makes copies of the pack with other text."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast, get_args, get_type_hints

from engine.language.catalogue import Key
from engine.language.placeholders import GenderedName
from engine.pack.schema.base import MAX_LABEL, Model, Shown
from engine.pack.schema.characters import Character
from engine.pack.schema.content import Content, Words
from engine.pack.schema.influences import Note
from engine.pack.schema.meters import Stock
from engine.pack.schema.mystery import Suspect
from engine.pack.schema.route import CrossingOption, Link, Place, WayRound
from engine.pack.schema.scenes import LOST, Effect, Option
from engine.pack.source.parsing import Pack

M = TypeVar("M", bound=Model)

# These contexts are of words that are translated as they are shown. The rules match characters and
# rolls by the first four, and the others change with a person or with a number.
JOB, TRAIT, FATE, SKILL, STATE, AMOUNT = "job", "trait", "fate", "skill", "state", "amount"
VARIANT = "variant"
"""This is the context of the name of a family or a strategy."""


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


def pack_texts(pack: Pack) -> list[PackText]:
    """Return the text that a pack's translator is given, in the order of the pack."""
    found = (*_texts_within(pack.content, "", False), *_variants(pack))
    return [text for text in found if _needs_translating(text)]


def _needs_translating(text: PackText) -> bool:
    is_hidden = isinstance(text.owner, Note) and not (text.owner.listed or text.owner.sign)
    return not (text.is_default or is_hidden) and any(map(str.isalpha, text.english))


def rewritten(
    model: M, rewrite: Callable[[PackText], str], address: str = "", is_default: bool = False
) -> M:
    """Return a copy of a part of a pack, in which `rewrite` has replaced each text."""
    kind: Any = type(model)
    values = {name: getattr(model, name) for name in kind.__pydantic_fields__}
    for field, entries, is_supplied in _text_fields(model, is_default):
        here = f"{address}.{field.name}".lstrip(".")
        copies: list[str | Model] = []
        for entry in entries:
            if isinstance(entry, str):
                copies.append(rewrite(_text(model, field, entry, here, is_supplied)))
            else:
                copies.append(rewritten(entry, rewrite, _entry_address(here, entry), is_supplied))
        values[field.name] = tuple(copies) if isinstance(values[field.name], tuple) else copies[0]
    # The copy is not validated, because a translation has limits and placeholders of its own.
    copy: M = object.__new__(kind)
    vars(copy).update(values)
    if isinstance(copy, Character | Suspect):
        object.__setattr__(copy, "label", GenderedName(copy.label, copy.pronoun))
    return copy


def _texts_within(model: Model, address: str, is_default: bool) -> Iterator[PackText]:
    for field, entries, is_supplied in _text_fields(model, is_default):
        here = f"{address}.{field.name}".lstrip(".")
        for entry in entries:
            if isinstance(entry, str):
                yield _text(model, field, entry, here, is_supplied)
            else:
                yield from _texts_within(entry, _entry_address(here, entry), is_supplied)
    yield from _tags(model, address)


class _Field(NamedTuple):
    name: str
    default: object
    limit: int
    """The length that its strings are held to, or 0 if it holds other parts of the pack."""


def _text_fields(model: Model, is_default: bool) -> Iterator[tuple[_Field, tuple[Any, ...], bool]]:
    """Yield each field that has text, with its entries, and whether the engine supplied them."""
    kind: Any = type(model)
    for field in _fields_with_text(kind):
        if value := getattr(model, field.name):
            entries = value if isinstance(value, tuple) else (value,)
            yield field, entries, is_default or value == field.default


@cache
def _fields_with_text(model: Any) -> tuple[_Field, ...]:
    fields = []
    for name, hint in _hints(model).items():
        limit = next((part.max_length for part in _parts(hint) if isinstance(part, Shown)), 0)
        if _leads_to_text(hint, set()):
            fields.append(_Field(name, model.__pydantic_fields__[name].default, limit))
    return tuple(fields)


def _leads_to_text(hint: Any, seen: set[type]) -> bool:
    for part in _parts(hint):
        if isinstance(part, Shown):
            return True
        if isinstance(part, type) and issubclass(part, Model) and part not in seen:
            seen.add(part)
            if any(_leads_to_text(each, seen) for each in _hints(cast(Any, part)).values()):
                return True
    return False


@cache
def _hints(model: Any) -> dict[str, Any]:
    return get_type_hints(model, include_extras=True)


def _parts(hint: Any) -> Iterator[Any]:
    yield hint
    for argument in get_args(hint):
        yield from _parts(argument)


def _entry_address(address: str, entry: object) -> str:
    name = getattr(entry, "id", None)
    return f"{address}[{name}]" if name else address


def _text(owner: Model, field: _Field, english: str, address: str, is_default: bool) -> PackText:
    plural, context = None, None
    if isinstance(owner, Stock) and field.name in ("noun", "plural"):
        english, plural, context = owner.noun, owner.plural or owner.noun, AMOUNT
    elif isinstance(owner, Words) and field.name in ("day", "days"):
        english, plural, context = owner.day, owner.days, AMOUNT
    elif field.limit == MAX_LABEL:
        context = _context(owner, address)
    return PackText(english, address, owner, field.limit, context, plural, is_default)


def _context(owner: Model, address: str) -> str:
    if isinstance(owner, Option | CrossingOption | WayRound):
        return "option"
    # The narrator leaves out a place's name when it is the same as that of the way there.
    if isinstance(owner, Place | Link):
        return "place"
    fields = ".".join(step.partition("[")[0] for step in address.split(".")).removesuffix(".label")
    return STATE if fields in ("party.hurt", "party.fall") else fields


def _tags(model: Model, address: str) -> Iterator[PackText]:
    if isinstance(model, Character):
        yield PackText(model.job, f"{address}.job", model, context=JOB)
        yield from (
            PackText(tag, f"{address}.traits", model, context=TRAIT) for tag in model.traits
        )
    elif isinstance(model, Effect) and model.fate != LOST:
        yield PackText(model.fate.replace("_", " "), f"{address}.fate", model, context=FATE)
    elif isinstance(model, Content):
        yield from (PackText(tag, "dice.skills", model, context=SKILL) for tag in model.dice.skills)


def _variants(pack: Pack) -> Iterator[PackText]:
    for name in (*pack.shown(pack.families), *pack.shown(pack.strategies)):
        yield PackText(name.replace("_", " "), "journey", pack.content, context=VARIANT)
