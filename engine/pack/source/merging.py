"""Merges a pack's content files into one document, and traces each value back to its file."""

from collections.abc import Collection, Mapping
from typing import Any

from engine.pack.diagnostics.introspection import Address, as_written, value_at
from engine.pack.diagnostics.problems import DocumentProblem, Problem, format_address
from engine.pack.schema.base import ACCUSATION, ALL_SKILLS, ANYONE, EVERYONE, SINGLED_OUT
from engine.pack.schema.characters import KNACK_PROMPT_KINDS
from engine.pack.schema.conditions import SECRET_TAGS
from engine.pack.schema.endings import BUILT_IN_ENDINGS

MANIFEST = "pack.json"
EACH = "*"
"""In an address below, this stands for every entry of a list."""

_PLACES = (("route", "places"), ("route", "towns"), ("route", "crossings"))
_CHARACTER_TAGS = (("characters",), ("characters", EACH, "job"), ("characters", EACH, "traits"))

# These names exist in every pack.
_BUILT_IN = {
    "character, job or trait": (ANYONE, EVERYONE, SINGLED_OUT),
    "character or suspect": (ANYONE, SINGLED_OUT, *SECRET_TAGS),
    "ending": tuple(ending.id for ending in BUILT_IN_ENDINGS),
    "prompt": KNACK_PROMPT_KINDS,
    "skill": (ALL_SKILLS,),
}

# These are the lists in which each kind of id is declared.
DECLARED_AT: dict[str, tuple[Address, ...]] = {
    "act": (("acts",),),
    "activity": (("activities",),),
    "band": (("meters", EACH, "bands"),),
    "card": (("cards",),),
    "cart": (("store", "carts"),),
    "character, job or trait": _CHARACTER_TAGS,
    "character or suspect": (*_CHARACTER_TAGS, ("mystery", "suspects")),
    "diet": (("diets",),),
    "ending": (("endings",),),
    "link": (("route", "links"),),
    "meter": (("meters",),),
    "meter or item": (("meters",), ("items",)),
    "note": (("notes",),),
    "pace": (("paces",),),
    "part": (("parts",),),
    "persona": (("personas",),),
    "place": _PLACES,
    "prompt": (("scenes",), ("cards",), ("parts",), ("boss", "rounds"), *_PLACES[1:]),
    "region": (("route", "regions"),),
    "scene": (("scenes",), ("cards",)),
    "season": (("seasons",),),
    "situation": (("situations",),),
    "skill": (("dice", "skills"),),
    "terrain": (("terrain",),),
    "trait": (("mystery", "traits"),),
    "weather": (("weather",),),
}

WHERE_TO_DECLARE = {
    kind: '"' + ".".join(str(step) for step in addresses[0] if step != EACH) + '"'
    for kind, addresses in DECLARED_AT.items()
}
"""This names, for messages, the first list in which each kind of id is declared."""

Files = Mapping[str, dict[str, Any]]


class MergedContent:
    """The top-level fields of several files as one document. Lists are concatenated."""

    def __init__(self, files: Files) -> None:
        self.document: dict[str, Any] = {}
        self.clashes: list[Problem] = []
        self._origins: dict[Address, tuple[str, Address]] = {}
        for name, file in files.items():
            for key, value in file.items():
                self._add(name, key, value)

    def trace(self, fault: DocumentProblem) -> Problem:
        """Turn an address in the merged document into a file and a field in that file."""
        address = as_written(self.document, fault.address)
        for depth in (2, 1):
            if address[:depth] in self._origins:
                file, start = self._origins[address[:depth]]
                return Problem(file, format_address(start + address[depth:]), fault.cause)
        return Problem(MANIFEST, format_address(address), fault.cause)

    def declared_ids(self) -> dict[str, Collection[str]]:
        """Return the ids that the pack declares, keyed by their kind."""
        declared = {
            kind: dict.fromkeys(name for address in addresses for name in self._ids_at(address))
            for kind, addresses in DECLARED_AT.items()
        }
        for kind, names in _BUILT_IN.items():
            declared[kind] |= dict.fromkeys(names)
        if "mystery" in self.document:
            declared["scene"][ACCUSATION] = None
        return dict(declared)

    def _add(self, file: str, key: str, value: Any) -> None:
        first, _ = self._origins.setdefault((key,), (file, (key,)))
        if isinstance(value, list) and isinstance(self.document.setdefault(key, []), list):
            for index, entry in enumerate(value):
                self._origins[key, len(self.document[key])] = file, (key, index)
                self.document[key].append(entry)
        elif key in self.document:
            cause = f"It is also set in {first}. Keep one: only lists are joined."
            self.clashes.append(Problem(file, format_address((key,)), cause))
        else:
            self.document[key] = value

    def _ids_at(self, address: Address) -> list[str]:
        if EACH in address:
            within, field = address[: address.index(EACH)], address[-1]
            parents = value_at(self.document, within)
            count = len(parents) if isinstance(parents, list) else 0
            return [name for n in range(count) for name in self._ids_at((*within, n, field))]
        entries = value_at(self.document, address)
        if not isinstance(entries, list):
            return [entries] if isinstance(entries, str) else []
        names = (entry.get("id") if isinstance(entry, dict) else entry for entry in entries)
        return [name for name in names if isinstance(name, str)]
