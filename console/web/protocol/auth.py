"""Who is asking."""

import secrets
from dataclasses import dataclass
from enum import StrEnum

from console.desk.core.action import Desk
from console.desk.lan import access
from console.desk.lan.access import Phone, PhoneStatus
from console.web.protocol.limits import Limits, Rejection, Throttle


class CallerRole(StrEnum):
    """Named after what the caller presents."""

    CODE = "code"
    TOKEN = "token"
    KEY = "key"
    STAFF = "staff_key"

    @property
    def word(self) -> str:
        return self.replace("_", " ")


@dataclass(frozen=True)
class Caller:
    role: CallerRole
    digest: str
    actor: str = ""
    phone: Phone | None = None
    only_watches: bool = False  # a projector's key, which stands in for the code on the event stream alone

    def own(self, idempotency_key: str) -> str:
        """One caller's keys never meet another's."""
        return f"{self.digest} {idempotency_key}"

    @property
    def pending(self) -> bool:
        return self.phone is not None and self.phone.status == PhoneStatus.PENDING


_SIGNED_OUT = {
    PhoneStatus.REFUSED: "The desk did not approve this phone as {}. Ask there, or join under another name.",
    PhoneStatus.REPLACED: "Another phone has been approved as {}. If it is not yours, tell the desk.",
    PhoneStatus.ENDED: "This phone is no longer signed in as {}. You can join again.",
}


class Gate:
    def __init__(self, desk: Desk, limits: Limits) -> None:
        self._desk = desk
        self._wrong_codes = Throttle(limits.wrong_codes, "Too many wrong codes. Wait a moment.")
        self._phones, self._bots = Throttle(limits.phone), Throttle(limits.bot)

    def identify(self, authorization: str, address: str) -> Caller:
        """Asks the database every time, so that a revoked key stops working at once."""
        scheme, _, secret = authorization.partition(" ")
        secret = secret.strip()
        if scheme.lower() != "bearer" or not secret:
            raise Rejection(401, "Send the event's code, a token or a key as 'Authorization: Bearer ...'.")
        if secret.startswith(access.TOKEN_PREFIX):
            return self._phone(secret)
        if secret.startswith(access.KEY_PREFIX):
            return self._bot(secret)
        if secret.startswith(access.PROJECTOR_PREFIX):
            return self._projector(secret)
        if access.is_staff_key(secret):
            return self._staff(secret)
        self._wrong_codes.check(address)
        if not access.is_event_code(self._desk, secret):
            self._wrong_codes.spend(address)
            raise Rejection(401, "That is not this event's code. Scan the QR code, or ask at the desk.")
        return Caller(CallerRole.CODE, access.digest(access.event_code(self._desk)))

    def _phone(self, token: str) -> Caller:
        phone = access.phone_with(self._desk, token)
        if phone is None:
            raise Rejection(401, "This phone is not signed in. Join again, or ask at the desk.")
        if phone.status not in access.LIVE:
            raise Rejection(401, _SIGNED_OUT[PhoneStatus(phone.status)].format(phone.name))
        self._phones.spend(phone.id)
        return Caller(CallerRole.TOKEN, phone.digest, access.PHONE + phone.name, phone)

    def _projector(self, secret: str) -> Caller:
        key, given = access.projector_key(self._desk), access.digest(secret)
        if not any(secrets.compare_digest(given, access.digest(k)) for k in (key, access.viewing_key(key))):
            raise Rejection(401, "The desk has changed the projector's link.")
        return Caller(CallerRole.CODE, given, only_watches=True)

    def _bot(self, secret: str) -> Caller:
        key = access.key_with(self._desk, secret)
        if key is None:
            raise Rejection(401, "That key is not known here. It may have been revoked.")
        self._bots.spend(key.id)
        return Caller(CallerRole.KEY, key.digest, key.actor)

    def _staff(self, secret: str) -> Caller:
        """It is too long to guess, so others' wrong codes at the same address must not lock it out."""
        key = access.key_with(self._desk, secret)
        if key is None:
            raise Rejection(401, "That staff key is not known here. It may have been revoked.")
        self._bots.spend(key.id)
        return Caller(CallerRole.STAFF, key.digest, key.actor)
