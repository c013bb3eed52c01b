"""The host's settings, from the environment or from `.env` in the working folder."""

import codecs
from pathlib import Path
from typing import Annotated

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict
from yarl import URL

from engine.errors import BackseatError

ENV_FILE = Path(".env")


class ConfigurationError(BackseatError):
    """A setting is missing or cannot be used."""


def _bare_token(pasted: str) -> str | None:
    token = pasted.strip().strip("\"'“”‘’").removeprefix("Bot ").strip()  # noqa: RUF001
    if not all("!" <= character <= "~" for character in token):
        raise ValueError("has a space or another character that no token has. Paste it again.")
    return token or None


def _url_with(*schemes: str) -> AfterValidator:
    def check(typed: str) -> str:
        url = URL(typed.strip())
        if url.scheme not in schemes or not url.host:
            raise ValueError(f"must be a URL that starts with {schemes[0]}:// or {schemes[1]}://.")
        return typed.strip().rstrip("/")

    return AfterValidator(check)


def _default_database() -> str:
    return str(user_data_path("backseat", appauthor=False) / "backseat.db")


class HostSettings(BaseSettings):
    model_config = SettingsConfigDict(
        extra="ignore", env_ignore_empty=True, hide_input_in_errors=True, validate_default=False
    )

    discord_token: Annotated[SecretStr | None, BeforeValidator(_bare_token)] = None
    backseat_database_url: str = Field(default_factory=_default_database)
    backseat_discord_api_url: Annotated[str, _url_with("https", "http")] | None = None
    backseat_discord_gateway_url: Annotated[str, _url_with("wss", "ws")] | None = None


def read_settings() -> HostSettings:
    try:
        return HostSettings(_env_file=ENV_FILE, _env_file_encoding=_encoding_of(ENV_FILE))
    except OSError as error:
        raise ConfigurationError(f"{ENV_FILE} cannot be read: {error.strerror}.") from None
    except UnicodeError:
        raise ConfigurationError(f"{ENV_FILE} is not text. Save it as UTF-8.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ")
        raise ConfigurationError(f"{str(problem['loc'][0]).upper()} {cause}") from None


def _encoding_of(path: Path) -> str:
    """PowerShell writes UTF-16. Notepad may add a byte-order mark, or use its code page."""
    data = path.read_bytes() if path.is_file() else b""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"
