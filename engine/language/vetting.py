"""The checks that a translation must pass before it is used in place of the English."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection

from engine.language.placeholders import PLACEHOLDER

ANY_PERSON = "who"
"""A message can agree with this person even if its English does not name them."""

_MENTION_OR_LINK = re.compile(r"[@<]|:/|\]\(|\]\{|[.:]\{|(?<=[\w}])\.(?=[^\W\d]{2})")
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")


def names_in(message: str) -> set[str]:
    """Return the names of the placeholders that stand for a value."""
    return {name for name, forms in PLACEHOLDER.findall(message) if not forms}


def placeholder_problem(
    translation: str, required: Collection[str], allowed: Collection[str], agrees: Collection[str]
) -> str | None:
    """Say what is wrong with the placeholders, or return None if they are sound.

    `agrees` names the people with whom the translation's words may agree.
    """
    if stray := re.search(r"\{[^{}]{0,40}\}?|\}", PLACEHOLDER.sub("", translation)):
        return f"{stray[0]} is not a placeholder. Write {{name}}, or {{name:o|a}} for a gender."
    for name, forms in PLACEHOLDER.findall(translation):
        if not forms and name not in allowed:
            known = ", ".join(f"{{{each}}}" for each in sorted(allowed)) or "none"
            return f"There is no placeholder {{{name}}} here. This text can have: {known}."
        if forms and name not in agrees:
            return f"{{{name}:{forms}}} has nobody to agree with here."
        if not all(map(_is_in_a_word, forms.replace("|", ""))):
            return f"The forms in {{{name}:{forms}}} can hold only words."
    if missing := sorted(set(required) - names_in(translation)):
        return f"It lacks the placeholder {{{missing[0]}}}."
    return None


def markup_problem(translation: str, english: str) -> str | None:
    """Refuse what could ping, link or drive a terminal, unless the English has it too."""
    marks = _MENTION_OR_LINK.findall(translation)
    if added := marks and Counter(marks) - Counter(_MENTION_OR_LINK.findall(english)):
        return f'Its "{next(iter(added))}" could make a mention or a link.'
    for character in "" if translation.isprintable() else sorted(set(translation) - set(english)):
        if unicodedata.category(character) in _UNPRINTABLE:
            return f"It has a line break or a control character (U+{ord(character):04X})."
    return None


def _is_in_a_word(character: str) -> bool:
    """Letters, digits and the marks that some scripts add are, and so is what joins words."""
    return character in " '’-" or unicodedata.category(character)[0] in "LMN"
