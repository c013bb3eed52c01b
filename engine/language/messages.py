"""The interface's messages, in the current locale. The functions have gettext's usual names.

Each takes the values of its placeholders as keywords. `make catalogues` finds the messages, so the
English must be written out in the call, or be marked with `N_` where it is defined.
"""

from collections.abc import Iterable

from engine.language.installed import interface_catalogue
from engine.language.locales import current_locale
from engine.language.placeholders import fill


def _(message: str, /, **values: object) -> str:
    return fill(interface_catalogue(current_locale().language).text(None, message), values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate a message whose English could mean several things, as its context tells."""
    return fill(interface_catalogue(current_locale().language).text(context, message), values)


def ngettext(singular: str, plural: str, count: float, /, **values: object) -> str:
    """Translate the form that agrees with `count`, which also fills `{count}`."""
    return npgettext(None, singular, plural, count, **values)


def npgettext(
    context: str | None, singular: str, plural: str, count: float, /, **values: object
) -> str:
    catalogue = interface_catalogue(current_locale().language)
    return fill(catalogue.plural(context, singular, plural, count), {"count": count} | values)


def N_(message: str) -> str:  # noqa: N802
    """Mark a message that is defined or stored in English, and is passed to `_` to be shown."""
    return message


def NP_(context: str, message: str) -> str:  # noqa: N802
    """Do what `N_` does, for a message that is passed to `pgettext` with this context."""
    return message


def NPN_(context: str, singular: str, plural: str) -> tuple[str, str]:  # noqa: N802
    """Do what `NP_` does, for a message that has a plural."""
    return singular, plural


def quoted(text: str) -> str:
    return _("“{text}”", text=text)


def all_of(items: Iterable[str | None]) -> str:
    """List the items that are not empty, as in "A, B and C"."""
    first, last = _split_last(items)
    return _("{first} and {last}", first=first, last=last) if first else last


def any_of(items: Iterable[str | None]) -> str:
    """List the items that are not empty, as in "A, B or C"."""
    first, last = _split_last(items)
    return _("{first} or {last}", first=first, last=last) if first else last


def _split_last(items: Iterable[str | None]) -> tuple[str, str]:
    *others, last = [item for item in items if item] or [""]
    return ", ".join(others), last
