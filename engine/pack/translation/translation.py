"""A pack in one language. Whatever has no sound translation stays in English."""

from typing import TypeVar
from weakref import WeakKeyDictionary

from engine.language.catalogue import EMPTY
from engine.language.installed import interface_catalogue
from engine.language.locales import SOURCE_LANGUAGE
from engine.language.placeholders import fill, with_gender
from engine.pack.schema.base import Model
from engine.pack.schema.content import Content, Words
from engine.pack.schema.text import DEFAULT
from engine.pack.source.parsing import Pack
from engine.pack.translation.catalogues import pack_catalogue
from engine.pack.translation.texts import AMOUNT, STATE, PackText, rewritten

M = TypeVar("M", bound=Model)

_DEFAULT_DAYS = Words().day, Words().days


class Translation:
    def __init__(self, pack: Pack, language: str) -> None:
        self.language = language
        self._is_english = language == SOURCE_LANGUAGE
        self._interface = interface_catalogue(language)
        self.catalogue = EMPTY if self._is_english else pack_catalogue(pack, language)
        self.content: Content = pack.content
        """The pack's content with its text replaced. Its ids, tags and numbers are the same."""
        if not self._is_english:
            self.content = rewritten(pack.content, self._translated)

    @property
    def tells_the_story(self) -> bool:
        """Whether the pack has any text in this language, and is not in English only."""
        return self._is_english or bool(self.catalogue.entries)

    def supplied(self, english: str, person: str | None = None) -> str:
        """Translate text that the engine supplies in a pack's stead, which `DEFAULT` marks."""
        return fill(self._interface.text(DEFAULT, english), {"who": person} if person else {})

    def supplied_part(self, part: M) -> M:
        """Do what `supplied` does, for a whole part such as an ending."""
        return part if self._is_english else rewritten(part, self._translated, is_default=True)

    def term(self, context: str, english: str, person: str | None = None) -> str:
        """Translate a job, a trait, a fate, a skill or a state, to agree with a person's name."""
        entry = self.catalogue.entries.get((context, english))
        return fill(entry.forms[0], {"who": person}) if entry else english

    def noun(self, singular: str, plural: str, count: float) -> str:
        """Translate the pack's English noun into the form that follows a count."""
        if self._is_english:
            return singular if count == 1 else plural
        if (singular, plural) == _DEFAULT_DAYS and (AMOUNT, singular) not in self.catalogue.entries:
            return with_gender(self._interface.plural(AMOUNT, singular, plural, count))
        return with_gender(self.catalogue.plural(AMOUNT, singular, plural, count))

    def _translated(self, text: PackText) -> str:
        if text.plural is not None:
            is_plural = text.address.endswith((".plural", ".days"))
            return self.noun(text.english, text.plural, 2 if is_plural else 1)
        if text.is_default:
            translated = self._interface.text(DEFAULT, text.english)
        else:
            translated = self.catalogue.text(*text.key)
        if isinstance(text.owner, Words):
            return with_gender(translated)
        # A state's label is also shown where it is about nobody in particular.
        return fill(translated, {}) if text.context == STATE else translated


_translations: WeakKeyDictionary[Pack, dict[str, Translation]] = WeakKeyDictionary()


def translation_of(pack: Pack, language: str) -> Translation:
    """Return a pack's translation, whose file is read only the first time."""
    by_language = _translations.setdefault(pack, {})
    if language not in by_language:
        by_language[language] = Translation(pack, language)
    return by_language[language]
