"""The long invitation to a match over days: a secret, enough of the match id to pin its terms, the days."""

import base64
from typing import NamedTuple, Self

from netplay.protocol.format import crypto, limits

CHARACTERS = 56
_SECRET_BYTES, _PIN_BYTES, _CHECK_BYTES = 16, 15, 3


class LongInvitation(NamedTuple):
    secret: bytes
    pin: bytes
    days: int

    @classmethod
    def of(cls, secret: bytes, match_id: bytes, days: int) -> Self:
        return cls(secret, match_id[:_PIN_BYTES], days)

    @classmethod
    def read(cls, typed: str) -> Self | None:
        text = "".join(filter(str.isalnum, typed)).lower()
        try:
            *body, days = base64.b32decode(text, casefold=True)[:-_CHECK_BYTES]
        except ValueError:
            return None
        invitation = cls(bytes(body[:_SECRET_BYTES]), bytes(body[_SECRET_BYTES:]), days)
        is_whole = len(text) == CHARACTERS and invitation.text == text
        return invitation if is_whole and days in limits.DAYS_A_MOVE else None

    @property
    def text(self) -> str:
        body = self.secret + self.pin + bytes([self.days])
        return base64.b32encode(body + crypto.digest("invitation", body)[:_CHECK_BYTES]).decode().lower()
