"""Who may act from the network: the event's code, phones' tokens, and the keys of bots and staff.

Tokens and keys are long and random, so a plain hash protects them. Only the hash is ever stored.
What the staff may do is in desk/staff/.
"""

import hashlib
import secrets
from enum import StrEnum
from typing import NamedTuple

from console.desk.core.action import STAFF, Desk, Edit, action, existing, query
from console.desk.floor import presence
from console.desk.league import bans, name_claims, roster
from console.errors import Refusal
from console.names import called, name_key, valid_name
from console.store import bulk
from console.store.models.activity import ActionRow
from console.store.models.lan import EventCodeRow, KeyRow, PhoneRow, ProjectorKeyRow

PHONE, BOT = "phone: ", "bot: "  # how their names begin in the activity log
MEMBER = "Discord: "
TOKEN_PREFIX, KEY_PREFIX, PROJECTOR_PREFIX = "phone_", "bot_", "wall_"
STAFF_PREFIX = "STAFF"
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
CODE_LENGTH = 6
STAFF_KEY_GROUPS = 4  # of four letters, 79 bits in all: short enough to type on a second laptop
MAX_CLAIMS_PER_NAME = 3
MAX_KEYS = 100

_NUMBERS = range(100, 1000)
_PHONES = (
    "SELECT f.id, f.player, p.name, f.status, f.number, f.digest "
    "FROM phone f JOIN player p ON p.id = f.player WHERE p.listed"
)


class PhoneStatus(StrEnum):
    APPROVED = "approved"
    PENDING = "pending"
    # These can do nothing, but still mark the name as one that had a token.
    REFUSED = "refused"
    REPLACED = "replaced"
    ENDED = "ended"  # signed out, or given up


LIVE = (PhoneStatus.APPROVED, PhoneStatus.PENDING)


class Phone(NamedTuple):
    id: int
    player: int
    name: str
    status: str
    number: str  # shown on the phone and at the desk, so that the operator approves the right one
    digest: str


class Key(NamedTuple):
    id: int
    name: str
    made_at: float
    digest: str
    staff: bool

    @property
    def actor(self) -> str:
        return (STAFF if self.staff else BOT) + self.name


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="backslashreplace")).hexdigest()


def event_code(desk: Desk) -> str:
    """Made on first use, outside the journal: undo must not leave an open server without a code."""
    with desk.reading():
        for (code,) in bulk.execute("SELECT code FROM event_code"):
            return str(code)
    with desk.store.writing():
        return str((EventCodeRow.get_or_none() or EventCodeRow.create(code=_new_code())).code)


def is_event_code(desk: Desk, typed: str) -> bool:
    return secrets.compare_digest(digest(_as_printed(typed)), digest(event_code(desk)))


@action
def renew_code(edit: Edit) -> str:
    """Phones that have joined stay in."""
    event_code(edit.desk)
    edit.update(EventCodeRow, EventCodeRow.get().id, code=_new_code())
    return "Change the event's code"


def projector_key(desk: Desk) -> str:
    """Opens the projector page whatever the event's code is, and shows that code. Made on first use."""
    with desk.reading():
        for (key,) in bulk.execute('SELECT "key" FROM projector_key'):
            return str(key)
    with desk.store.writing():
        return str((ProjectorKeyRow.get_or_none() or ProjectorKeyRow.create(key=_new_projector_key())).key)


def viewing_key(projector: str) -> str:
    """For a projector that was opened with the event's code. It outlasts that code, and shows none."""
    return PROJECTOR_PREFIX + digest(f"viewing {projector}")[:32]


@action
def renew_projector_key(edit: Edit) -> str:
    projector_key(edit.desk)
    edit.update(ProjectorKeyRow, ProjectorKeyRow.get().id, key=_new_projector_key())
    return "Change the projector's link"


def new_token(seed: str = "") -> str:
    """The same seed gives the same token, so a retried join gets its token back without one being stored."""
    return TOKEN_PREFIX + (digest(f"token {seed}") if seed else secrets.token_hex(32))


@query
def phone_with(token: str) -> Phone | None:
    return next((Phone(*row) for row in bulk.execute(f"{_PHONES} AND f.digest = ?", [digest(token)])), None)


@query
def phones(status: PhoneStatus) -> list[Phone]:
    """Oldest first. A phone whose player was removed, merged or erased no longer counts."""
    return [Phone(*row) for row in bulk.execute(f"{_PHONES} AND f.status = ? ORDER BY f.id", [status])]


@action
def join(edit: Edit, name: str, token: str) -> str:
    """Checks the player in. The operator is asked first if the name is taken."""
    if PhoneRow.select().where(PhoneRow.digest == digest(token)).exists():
        return ""
    [player] = roster.enrol(edit, [valid_name(name)])
    name = roster.who(edit.desk, [player])
    bans.check(edit.desk, [player])
    earlier = list(PhoneRow.select().where(PhoneRow.player == player).order_by(-PhoneRow.id))
    # The oldest claims give way, or a few closed pages would block the name.
    claims = [phone.id for phone in earlier if phone.status == PhoneStatus.PENDING]
    edit.update(PhoneRow, claims[MAX_CLAIMS_PER_NAME - 1 :], status=PhoneStatus.ENDED)
    contested = name_claims.grounds(edit.desk, player)
    status = PhoneStatus.PENDING if contested else PhoneStatus.APPROVED
    taken = {claim.number for claim in phones(edit.desk, PhoneStatus.PENDING)}
    number = secrets.choice([n for n in map(str, _NUMBERS) if n not in taken] or [""]) if contested else ""
    if contested and not number:
        raise Refusal("Too many phones are waiting for approval. Please go to the desk.")
    edit.insert(PhoneRow, player=player, digest=digest(token), status=status, number=number)
    if contested:
        return f"A phone asks to be {name}"
    presence.check_in.within(edit, [player])
    return f"{name} joins by phone"


@action
def approve(edit: Edit, phone: int) -> str:
    """Checks the player in. Any other phone of theirs is signed out."""
    claim = _claim(edit, phone)
    others = PhoneRow.select().where(PhoneRow.player == claim.player, PhoneRow.id != phone)
    edit.update(PhoneRow, [o.id for o in others if o.status in LIVE], status=PhoneStatus.REPLACED)
    edit.update(PhoneRow, phone, status=PhoneStatus.APPROVED)
    presence.check_in.within(edit, [claim.player])
    return f"Approve the phone of {claim.name}"


@action
def refuse(edit: Edit, phone: int) -> str:
    claim = _claim(edit, phone)
    edit.update(PhoneRow, phone, status=PhoneStatus.REFUSED)
    return f"Refuse a phone that asked to be {claim.name}"


@action
def sign_out(edit: Edit, phone: int) -> str:
    """The player stays where they are. A phone that awaits approval gives up its claim."""
    row = existing(PhoneRow, phone)
    name = roster.who(edit.desk, [row.player])
    if row.status == PhoneStatus.APPROVED and edit.actor.startswith(PHONE):  # to come back as somebody else
        bans.check(edit.desk, [row.player])
    edit.update(PhoneRow, phone, status=PhoneStatus.ENDED)
    if row.status == PhoneStatus.PENDING:
        return f"A phone no longer asks to be {name}"
    return f"Sign out the phone of {name}"


def request(desk: Desk, claim: Phone) -> str:
    """A pending claim, for whoever decides it."""
    return f"It asks to be {claim.name}, who {name_claims.grounds(desk, claim.player)}. Compare the number."


def new_key() -> str:
    return KEY_PREFIX + secrets.token_hex(20)


def new_staff_key() -> str:
    return "-".join([STAFF_PREFIX, *(_new_code(4) for _ in range(STAFF_KEY_GROUPS))])


def is_staff_key(secret: str) -> bool:
    """Whether it is meant as one. An event's code may begin with the same letters."""
    printed = _as_printed(secret)
    return printed.startswith(STAFF_PREFIX) and len(printed) > CODE_LENGTH


@query
def keys() -> list[Key]:
    rows = bulk.execute('SELECT id, name, made_at, digest, staff FROM "key" ORDER BY id')
    return [Key(key, name, made_at, hashed, bool(staff)) for key, name, made_at, hashed, staff in rows]


def key_with(desk: Desk, secret: str) -> Key | None:
    wanted = _key_digest(secret)
    return next((key for key in keys(desk) if key.digest == wanted), None)


def key_called(desk: Desk, name: str) -> Key:
    return called(name, ((key.name, key) for key in keys(desk)), f"Nobody called '{name}' has a key.")


@action
def add_key(edit: Edit, name: str, secret: str) -> str:
    """The caller makes the secret with `new_key` or `new_staff_key`, and shows it once."""
    staff = is_staff_key(secret)
    name, known = valid_name(name, "staff member" if staff else "bot"), keys(edit.desk)
    if any(name_key(key.name) == name_key(name) for key in known):
        raise Refusal(f"{name} already has a key. Revoke that first, or choose another name.")
    if len(known) >= MAX_KEYS:
        raise Refusal(f"There can be {MAX_KEYS} keys at most.")
    edit.insert(KeyRow, name=name, digest=_key_digest(secret), made_at=edit.now, staff=staff)
    return f"Make a {'staff ' if staff else ''}key for {name}"


@action
def revoke_key(edit: Edit, key: int) -> str:
    name = existing(KeyRow, key).name
    edit.delete(KeyRow, key)
    return f"Revoke the key of {name}"


@query
def heard_between(start: float, now: float) -> bool:
    """Whether any phone, bot or Discord member has acted. Once the clock is set back, some lie ahead."""
    remote = ActionRow.actor.startswith(PHONE) | ActionRow.actor.startswith(BOT)
    remote |= ActionRow.actor.startswith(MEMBER)
    return bool(ActionRow.select().where(ActionRow.at.between(start, now), remote).exists())


def _claim(edit: Edit, phone: int) -> Phone:
    for claim in phones(edit.desk, PhoneStatus.PENDING):
        if claim.id == phone:
            return claim
    raise Refusal("That phone is no longer waiting for approval.")


def _key_digest(secret: str) -> str:
    return digest(_as_printed(secret) if is_staff_key(secret) else secret)


def _as_printed(typed: str) -> str:
    return "".join(typed.split()).replace("-", "").upper()


def _new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def _new_projector_key() -> str:
    return PROJECTOR_PREFIX + secrets.token_hex(16)
