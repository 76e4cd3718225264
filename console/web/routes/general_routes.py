"""Joining and signing out, and following the floor."""

from dataclasses import dataclass

from starlette.responses import Response

from console.desk.core.action import Desk
from console.desk.lan import access, idempotency
from console.names import name_key, valid_name
from console.views.state import Json
from console.web.hub import Hub
from console.web.protocol.auth import Caller, CallerRole
from console.web.protocol.limits import Rejection
from console.web.protocol.stream import EventStream
from console.web.routes.endpoint import Routes
from console.web.routes.schema import text, whole

ROUTES = Routes(*CallerRole)
SHORTEST_JOIN_KEY = 16


@dataclass(frozen=True)
class ApiCall:
    desk: Desk
    hub: Hub
    caller: Caller
    idempotency_key: str | None


@ROUTES.route("join", "POST", "/join", "Joined", CallerRole.CODE, name=text())
def join(call: ApiCall, name: str) -> Json:
    """Join as a player, and get a token. A name that has results or had a phone is `pending` until the
    operator approves. The token follows from the Idempotency-Key, which must be random and kept secret."""
    name, key = valid_name(name), call.idempotency_key
    if key is not None and len(key) < SHORTEST_JOIN_KEY:
        raise Rejection(
            400, f"To join, use a random Idempotency-Key of {SHORTEST_JOIN_KEY} characters or more."
        )
    # Not from the code, which may have changed before the retry.
    token = access.new_token(f"{key} {name_key(name)}" if key else "")
    access.join(call.desk.acting_as(access.PHONE + name), name, token)
    phone = access.phone_with(call.desk, token)
    if phone is None or phone.status not in access.LIVE:
        raise Rejection(403, "That request to join has been turned down. Ask at the desk.")
    return {"token": token, "player": phone.player, "name": phone.name, "pending": phone.status != "approved"}


@ROUTES.route("sign_out", "POST", "/sign-out", "Receipt", CallerRole.TOKEN)
def sign_out(call: ApiCall) -> Json:
    """End the token, or withdraw it while it awaits approval. The player stays where they are."""
    assert call.caller.phone is not None
    change = access.sign_out(call.desk.acting_as(call.caller.actor), call.caller.phone.id)
    return idempotency.Receipt(bool(change), None, repeated=False)._asdict()


@ROUTES.route("read_me", "GET", "/me", "Me", CallerRole.TOKEN)
def read_me(call: ApiCall) -> Json:
    """Where the token's player is, why, and what awaits their answer."""
    assert call.caller.phone is not None
    return call.hub.personal(call.caller.phone)


@ROUTES.route("read_floor", "GET", "/floor", "Floor")
def read_floor(call: ApiCall) -> Json:
    """The categories, the battles, and everyone who is checked in."""
    return call.hub.state().whole


@ROUTES.route(
    "read_moves",
    "GET",
    "/moves",
    "Moves",
    CallerRole.KEY,
    after=whole("The last move's id that you have seen.", 0),
)
def read_moves(call: ApiCall, after: int = 0) -> Json:
    """Who has changed battles, oldest first, and the moves that still await the operator."""
    state = call.hub.state()
    return {"moves": call.hub.moves.after(after), "proposed": list(state.proposed.values())}


@ROUTES.route(
    "read_receipt",
    "GET",
    "/receipt",
    "Effect",
    CallerRole.TOKEN,
    CallerRole.KEY,
    CallerRole.STAFF,
    key=text("The Idempotency-Key that the caller sent."),
)
def read_receipt(call: ApiCall, key: str = "") -> Json:
    """Whether a request whose answer was lost took effect, without sending it again."""
    return {"counted": idempotency.took_effect(call.desk, call.caller.own(key))}


@ROUTES.route("follow_events", "GET", "/events", "Events")
def follow_events(call: ApiCall) -> Response:
    """Server-sent events, each with the whole of its subject: `floor` and `moves` for a key, `me` and `lobby`
    for a token, `projector` for the code, `desk` for the staff, and for all `time`, at least every 10 s."""
    return EventStream(call.hub.subscribe(call.caller), call.hub.unsubscribe)
