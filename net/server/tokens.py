"""Signed tokens: an invite or rejoin code in a form that is too long to guess."""

import base64
import hmac
import re

from passgo.net.server.invites import WORDS

SIGNATURE_BYTES = 8  # more would not fit a relay's link in a QR code at 80x24
_MOST_WORDS = 5
_INDEXES = {word: index for index, word in enumerate(WORDS)}


class TokenSigner:
    """A token is its word and a signature, so nothing is stored and it outlasts a restart."""

    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def issue(self, word: str) -> str:
        """The token for a word, in small letters and digits. A token is its own token."""
        packed = _pack(self.verify(word) or word)
        return base64.b32encode(self._signature(packed) + packed).decode().rstrip("=").lower()

    def verify(self, token: str) -> str | None:
        """The word that this is a token for, in any letter case, if it is one of ours."""
        try:
            data = base64.b32decode(token + "=" * (-len(token) % 8), casefold=True)
        except ValueError:
            return None
        signature, packed = data[:SIGNATURE_BYTES], data[SIGNATURE_BYTES:]
        is_ours = hmac.compare_digest(signature, self._signature(packed))
        return _unpack(packed) if is_ours else None

    def _signature(self, packed: bytes) -> bytes:
        return hmac.digest(self._secret, b"token " + packed, "sha256")[:SIGNATURE_BYTES]


def looks_like_token(text: str) -> bool:
    return bool(re.fullmatch("[a-z2-7]{20,}", text.lower()))


def _pack(word: str) -> bytes:
    """A byte for each word. An invite that someone wrote is kept as text, told by its length."""
    parts = word.split("-")
    if len(parts) <= _MOST_WORDS and all(part in _INDEXES for part in parts):
        return bytes(_INDEXES[part] for part in parts)
    return word.encode(errors="replace").ljust(_MOST_WORDS + 1)


def _unpack(packed: bytes) -> str:
    if len(packed) <= _MOST_WORDS:
        return "-".join(WORDS[index] for index in packed)
    return packed.decode().rstrip(" ")
