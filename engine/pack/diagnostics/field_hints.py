"""Works out what an author meant by a field that the schema does not have."""

from collections.abc import Collection, Iterable, Mapping
from itertools import islice

from pydantic.fields import FieldInfo

from engine.errors import closest_name
from engine.pack.diagnostics.introspection import fields_of

MAX_KEYS_EXAMINED = 20
MAX_RELATED = 3

# Each field is listed with the words that other tools, or plain English, use for it.
_OTHER_WORDS = {
    "options": "choices answers actions",
    "scenes": "passages rooms nodes",
    "goto": "next next_scene to target scene jump",
    "text": "description body message prompt question desc",
    "title": "name label heading",
    "label": "name title text",
    "name": "label title id",
    "id": "name key",
    "outcome": "success result effect effects then pass",
    "failure": "fail else otherwise",
    "when": "if condition conditions requires require needs",
    "all": "and",
    "any": "or",
    "ending": "end",
    "won": "win wins victory",
    "target": "dc difficulty",
    "check": "roll dice test",
    "note": "flag set set_note has has_note add_note",
    "notes": "flags",
    "clear_note": "unset remove_note",
    "change": "add gain effects stock",
    "meters": "stats variables resources",
    "items": "inventory",
    "delay": "days wait time",
    "start": "initial value default",
    "opening": "start",
    "at_least": "min",
    "at_most": "max",
    "length": "distance miles days",
    "both_ways": "two_way bidirectional",
    "route": "map",
    "last_day": "days deadline",
    "job": "role class",
}
_MEANINGS = {field: frozenset(words.split()) for field, words in _OTHER_WORDS.items()}
_SMALL_WORDS = frozenset(("at", "a", "from", "until", "to", "no", "per", "on", "of", "in", "is"))


def intended_field(key: str, fields: Collection[str]) -> str | None:
    """Return the field of which the key is a misspelling or another name, or None."""
    known_as = (field for field in _MEANINGS if field in fields and key.lower() in _MEANINGS[field])
    return closest_name(key, fields) or next(known_as, None)


def misspelt_fields(written: Iterable[str], fields: Iterable[str]) -> dict[str, str]:
    """Map each absent field to the unknown key that was probably meant for it."""
    keys, names = dict.fromkeys(written), dict.fromkeys(fields)
    absent = [name for name in names if name not in keys]
    unknown_keys = islice((key for key in keys if key not in names), MAX_KEYS_EXAMINED)
    return {intended: key for key in unknown_keys if (intended := intended_field(key, absent))}


def field_that_holds(key: str, fields: Mapping[str, FieldInfo]) -> str | None:
    """Return the first field whose own object has this key, as `outcome` has `goto`."""
    holders = [name for name, field in fields.items() if key in fields_of(field.annotation)]
    return min(holders, key=lambda name: not fields[name].is_required(), default=None)


def related_fields(key: str, fields: Iterable[str]) -> list[str]:
    """Return the fields that share a word with the key, or none if there are many."""
    words = _words(key)
    related = [field for field in fields if words & _words(field)]
    return related if len(related) <= MAX_RELATED else []


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in name.lower().split("_") if word not in _SMALL_WORDS}
