"""Parsing typed seeds, and share codes, which name a seed with its pack and settings."""

import binascii
import hashlib
import re
import unicodedata
from dataclasses import dataclass

from engine.errors import SettingsError, quote
from engine.language.messages import _
from engine.pack.game import Game, Settings
from engine.pack.source.parsing import Pack
from engine.rules.model.rng import SEED_BYTES, SEED_LIMIT

HASH_DIGITS = 6
FINGERPRINT_DIGITS = 16

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # This is Crockford's base 32.
_LOOKALIKES = str.maketrans("oil", "011", "-")
_GROUP_COUNT, _GROUP_LENGTH = 3, 7
_CHECK_LIMIT = 1 << 16
_CODE = re.compile(r"(?P<head>(\w+)-(\w+)-(\w+)-([0-9]{1,2}))-(?P<body>[0-9a-z-]+)")


@dataclass(frozen=True, slots=True)
class ShareCode:
    pack: str
    hash_start: str
    settings: Settings
    seed: int


def seed_fingerprint(seed: int) -> str:
    """Return the start of the SHA-256 of the seed in decimal, to show while the seed is secret."""
    return hashlib.sha256(str(seed).encode()).hexdigest()[:FINGERPRINT_DIGITS]


def share_code(game: Game, seed: int) -> str:
    head = f"{game.content.name}-{game.family}-{game.strategy}-{game.leg_days}"
    payload = int(game.pack.hash[:HASH_DIGITS], 16) * SEED_LIMIT + seed
    number = payload * _CHECK_LIMIT + _checksum(head, payload)
    body = "".join(
        _ALPHABET[number >> 5 * place & 31] for place in range(_GROUP_COUNT * _GROUP_LENGTH)
    )
    return "-".join(
        [
            head,
            *(
                body[offset : offset + _GROUP_LENGTH]
                for offset in range(0, len(body), _GROUP_LENGTH)
            ),
        ]
    )


def read_seed(typed: str) -> int | ShareCode:
    """Return a typed whole number as it is, a share code decoded, or any other text hashed."""
    text = " ".join(unicodedata.normalize("NFKC", typed).strip("`\"' \t\r\n").casefold().split())
    if not text:
        raise SettingsError(_("The seed is empty. Give a number, some words or a share code."))
    if re.fullmatch(r"[0-9]{1,20}", text) and int(text) < SEED_LIMIT:
        return int(text)
    if _looks_like_a_code(text):
        return _decode(text)
    digest = hashlib.sha256(text.encode(errors="replace")).digest()
    return int.from_bytes(digest[:SEED_BYTES], "little")


def game_for(pack: Pack, asked: Settings, typed: int | ShareCode | None) -> tuple[Game, int | None]:
    """Return the game and seed to play.

    A share code supplies its own settings. It raises `SettingsError` if `pack` is not the pack that
    it was made with, or if `asked` contradicts it.
    """
    if not isinstance(typed, ShareCode):
        return Game(pack, asked), typed
    if typed.pack != pack.content.name:
        raise SettingsError(
            _("That share code needs the pack {name}, which is not here.", name=quote(typed.pack))
        )
    if not pack.hash.startswith(typed.hash_start):
        raise SettingsError(
            _(
                "That share code was made with another version of {name}, so its run "
                "would differ. To play the same seed on this version, give the seed {seed}.",
                name=quote(typed.pack),
                seed=str(typed.seed),
            )
        )
    game, shared = Game(pack, typed.settings), typed.settings
    wanted = Settings(
        asked.family or shared.family,
        asked.strategy or shared.strategy,
        asked.leg_days or shared.leg_days,
    )
    if Game(pack, wanted).settings != game.settings:
        raise SettingsError(
            _("A share code sets the family, strategy and leg itself. Leave them out.")
        )
    return game, typed.seed


def _looks_like_a_code(text: str) -> bool:
    """Match loosely, so that a mistyped code is refused and not hashed into another seed."""
    return len(text) >= 30 and text.count("-") >= 4 and any(map(str.isdigit, text))


def _decode(text: str) -> ShareCode:
    match = _CODE.fullmatch(text.replace(" ", ""))
    body = match["body"].translate(_LOOKALIKES) if match else ""
    if match and len(body) == _GROUP_COUNT * _GROUP_LENGTH and set(body) <= set(_ALPHABET):
        number = sum(_ALPHABET.index(digit) << 5 * place for place, digit in enumerate(body))
        payload, check = divmod(number, _CHECK_LIMIT)
        if check == _checksum(match["head"], payload):
            hash_start, seed = divmod(payload, SEED_LIMIT)
            settings = Settings(match[3], match[4], int(match[5]))
            return ShareCode(match[2], f"{hash_start:0{HASH_DIGITS}x}", settings, seed)
    raise SettingsError(
        _("The share code {code} has a typo. Copy it again, whole.", code=quote(text))
    )


def _checksum(head: str, payload: int) -> int:
    return binascii.crc_hqx(head.encode() + payload.to_bytes(12, "little"), 0xFFFF)
