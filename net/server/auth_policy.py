"""The login rules: invites, authorized keys, public servers, and the limit on wrong invites."""

import asyncio
import secrets
import time
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from passgo.engine.errors import Refused
from passgo.net.server.access import Identity, origin
from passgo.net.server.invites import ANY_NAME
from passgo.net.server.server import Server
from passgo.net.server.tokens import TokenSigner

MINUTE = 60.0


class WrongInvites:
    """The wrong invites of the last minute."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._made: deque[tuple[float, str]] = deque()
        self._counts: Counter[str] = Counter()

    def count(self, address: str) -> int:
        while self._made and self._made[0][0] <= self._clock() - MINUTE:
            self._counts -= Counter([self._made.popleft()[1]])
        return self._counts[origin(address)]

    def add(self, address: str) -> None:
        self._made.append((self._clock(), origin(address)))
        self._counts[origin(address)] += 1

    def remove_latest(self, address: str) -> None:
        """Uncount the latest, which was a user name that came with a good key."""
        place = origin(address)
        if guess := next((guess for guess in reversed(self._made) if guess[1] == place), None):
            self._made.remove(guess)
            self._counts -= Counter([place])


@dataclass(frozen=True)
class AuthPolicy:
    """What all logins to a server share, whichever transport they come by."""

    server: Server
    public: bool = False  # anyone may enter the lobby
    is_authorized: Callable[[Any, str], bool] | None = None  # may this key and address enter it?
    tokens: TokenSigner = field(default_factory=lambda: TokenSigner(secrets.token_bytes()))
    opened: asyncio.Event = field(default_factory=asyncio.Event)  # logins wait for this
    wrong_invites: WrongInvites = field(default_factory=WrongInvites)

    def token(self, word: str) -> str:
        """The long form of an invite or rejoin code, which wrong guesses never lock out."""
        return self.tokens.issue(word)

    def admit(self, word: str, address: str) -> Identity:
        """Who comes by this word or token with no key, or `Refused`."""
        return LoginAttempt(self, word or ANY_NAME, address).identity(None, "")


class LoginAttempt:
    """One user name, tried by one connection."""

    def __init__(self, policy: AuthPolicy, word: str, address: str) -> None:
        self._policy = policy
        signed = policy.tokens.verify(word)
        self._word, self._is_token = signed or word, bool(signed)
        self._address = address
        self._limit = policy.server.limits.wrong_invites_a_minute
        is_guess = not signed and not (policy.public and word.lower() == ANY_NAME)
        # Past the limit no short word is looked up, right or wrong, or guessing could simply go on.
        self.is_locked_out = is_guess and policy.wrong_invites.count(address) >= self._limit
        self._counted = False
        if is_guess and not self.is_locked_out:
            try:
                policy.server.admit(word, address)
            except Refused:
                policy.wrong_invites.add(address)
                self._counted = True

    def identity(self, key: object, fingerprint: str) -> Identity:
        """Who this is if they hold the key's private half, or `Refused`."""
        policy, address, is_authorized = self._policy, self._address, self._policy.is_authorized
        try:
            if self.is_locked_out:
                raise Refused(
                    f"The limit is {self._limit} wrong invites a minute from one address. "
                    "Wait a minute, then try again."
                )
            return policy.server.admit(self._word, address, fingerprint)
        except Refused:
            if policy.public or (key and is_authorized and is_authorized(key, address)):
                return Identity(lobby=True, key=fingerprint, address=address)
            if is_authorized and not (self.is_locked_out or self._is_token):
                raise Refused("That is no invite, and none of your keys is authorized.") from None
            raise

    def succeed(self) -> None:
        # On a public server every word succeeds, which must not make rejoin codes free to guess.
        if self._counted and not self._policy.public:
            self._policy.wrong_invites.remove_latest(self._address)
