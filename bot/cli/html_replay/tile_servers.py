"""Reads the template of `--tiles`, and knows whom the tiles are credited to."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from engine.errors import BackseatError, quote
from engine.language.messages import N_, _

_PLACEHOLDERS = ("{z}", "{x}", "{y}")
_EXAMPLE = "https://tiles.example.org/{z}/{x}/{y}.png"
_HOST_NAME = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")
_NOT_IN_AN_ADDRESS = re.compile(r"""[\s\x00-\x1f\x7f"<>\\\ud800-\udfff]""")


class TemplateError(BackseatError):
    """A template cannot give the addresses of tiles."""

    def __init__(self, problem: str) -> None:
        remedy = _("Give usgs, osm, or a template such as {example}", example=_EXAMPLE)
        super().__init__(f"{problem} {remedy}")


@dataclass(frozen=True, slots=True)
class _KnownServer:
    template: str
    domain: str
    credit: str
    terms: str
    notice: str | None = None


_KNOWN_SERVERS = {
    "usgs": _KnownServer(
        "https://basemap.nationalmap.gov/arcgis/rest/services/USGSTopo/MapServer/tile/{z}/{y}/{x}",
        "basemap.nationalmap.gov",
        N_(
            "Map services and data available from U.S. Geological Survey, "
            "National Geospatial Program."
        ),
        "https://www.usgs.gov/faqs/what-are-terms-uselicensing-map-services-and-data-national-map",
    ),
    "osm": _KnownServer(
        "https://tile.openstreetmap.org/{z}/{x}/{y}.png",
        "tile.openstreetmap.org",
        N_("© OpenStreetMap contributors"),
        "https://www.openstreetmap.org/copyright",
        N_(
            "OpenStreetMap refuses tiles to a page that is opened as a file. "
            "Serve the page over HTTP."
        ),
    ),
}


@dataclass(frozen=True, slots=True)
class TileServer:
    template: str
    source: str
    """What a content security policy must allow for the tiles to load."""
    credit: str
    terms: str | None
    """The address that the credit links to."""
    notice: str | None
    """Something that whoever writes the page should be told."""

    def url(self, zoom: int, column: int, row: int) -> str:
        return self.template.format(z=zoom, x=column, y=row)


def tile_server(typed: str, credit: str | None = None) -> TileServer:
    """Return the server for a template, or for the name of a known one. Nothing is requested."""
    named = _KNOWN_SERVERS.get(typed.strip().lower())
    # Servers that share their load among subdomains all have one called "a".
    template = named.template if named else typed.strip().replace("{s}", "a")
    host, source = _host_and_source(template)
    _check_placeholders(template)
    known = next(
        (each for each in _KNOWN_SERVERS.values() if f".{host}".endswith(f".{each.domain}")), None
    )
    # A terminal can pass bytes that are not text, which the page could not hold.
    credit = (credit or "").encode(errors="replace").decode().strip()
    if known:
        order = "".join(re.findall(r"/\{[xyz]\}", known.template))
        if order not in template:
            raise TemplateError(
                _(
                    "--tiles is in the wrong order for {host}: it takes {order}.",
                    host=host,
                    order=order[1:],
                )
            )
        notice = known.notice and _(known.notice)
        return TileServer(template, source, credit or _(known.credit), known.terms, notice)
    if credit:
        return TileServer(template, source, credit, None, None)
    notice = _(
        "The tiles are credited to {host}. Give the credit it asks for with --tiles-credit.",
        host=host,
    )
    return TileServer(template, source, _("Map tiles from {host}", host=host), None, notice)


def _host_and_source(template: str) -> tuple[str, str]:
    if character := _NOT_IN_AN_ADDRESS.search(template):
        raise TemplateError(
            _("--tiles has {text} in it, which an address cannot hold.", text=repr(character[0]))
        )
    try:
        parts = urlsplit(template)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        raise TemplateError(_("--tiles has a host or a port that cannot be read.")) from None
    if parts.scheme not in ("http", "https"):
        raise TemplateError(_("--tiles must begin with https:// or http://."))
    if "@" in parts.netloc:
        raise TemplateError(_("--tiles has a user name, which browsers do not send for a picture."))
    if parts.netloc.startswith("["):
        return host, f"{parts.scheme}:"  # A policy has no way to name an IPv6 address.
    if not _HOST_NAME.fullmatch(host):
        raise TemplateError(
            _("--tiles needs a host's name, which {text} is not.", text=quote(host))
        )
    return host, f"{parts.scheme}://{host}{f':{port}' if port else ''}"


def _check_placeholders(template: str) -> None:
    for found in re.findall(r"\{[^{}]*\}|[{}]", template):
        if found not in _PLACEHOLDERS:
            raise TemplateError(
                _("--tiles has {text}, which cannot be filled in.", text=quote(found))
            )
    requested = template.partition("#")[0]
    for placeholder in _PLACEHOLDERS:
        if placeholder not in requested:
            raise TemplateError(_("--tiles lacks {text}.", text=placeholder))
