"""Takes a request through its checks to its handler."""

import asyncio
import functools
import json
from collections.abc import Callable, Collection
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from console.desk.background.face_process import report_bug
from console.desk.core.action import Desk, Edit
from console.desk.core.write_batching import Writer
from console.desk.lan import idempotency
from console.desk.league import roster
from console.errors import Refusal
from console.store.faults import StorageFault
from console.views.second_person import to_player
from console.web.hub import Hub
from console.web.protocol import pages
from console.web.protocol.auth import Caller, CallerRole, Gate
from console.web.protocol.guard import Guard, address_of, answer, rejected
from console.web.protocol.limits import Limits, Rejection, Throttle
from console.web.routes import (
    bot_routes,
    general_routes,
    lookup_routes,
    openapi,
    player_routes,
    schema,
    staff_routes,
    tournament_routes,
)
from console.web.routes.endpoint import Endpoint
from console.web.routes.general_routes import ApiCall
from console.words import listing

ENDPOINTS = [
    *general_routes.ROUTES,
    *lookup_routes.ROUTES,
    *player_routes.ROUTES,
    *tournament_routes.ROUTES,
    *bot_routes.ROUTES,
    *staff_routes.ROUTES,
]
_WHILE_PENDING = (general_routes.read_me, general_routes.follow_events, general_routes.sign_out)


def build(
    desk: Desk, hub: Hub, names: Collection[str], limits: Limits, failed: Callable[[StorageFault], None]
) -> ASGIApp:
    api = _Api(desk, hub, limits, failed)
    routes = [Route(e.path, functools.partial(api.respond, e), methods=[e.method]) for e in ENDPOINTS]
    routes += [Route("/api/openapi.json", _describe), *pages.routes()]
    return Guard(Starlette(routes=routes, exception_handlers={HTTPException: _no_route}), names, limits)


async def _describe(request: Request) -> Response:
    return answer(openapi.describe(ENDPOINTS))


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = f"{error.detail}. The API is described at /api/openapi.json."
    return answer({"error": message}, error.status_code, error.headers)


class _Api:
    """Handlers run on the server's thread itself: a thread pool would only queue for the same locks."""

    def __init__(self, desk: Desk, hub: Hub, limits: Limits, failed: Callable[[StorageFault], None]) -> None:
        self._failed = failed
        self._desk, self._hub, self._limits = desk, hub, limits
        self._gate = Gate(desk, limits)
        self._joins = Throttle(limits.joins)
        self._writer = Writer(desk, hub.note_write)

    async def respond(self, endpoint: Endpoint, request: Request) -> Response:
        try:
            body = await self._body(request) if endpoint.method == "POST" else b""
            found = await self._handle(endpoint, request, body)
            return found if isinstance(found, Response) else answer(found)
        except Rejection as rejection:
            return rejected(rejection)
        except StorageFault as fault:  # its message names a file, which is no business of the network's
            self._failed(fault)
            return rejected(Rejection(503, "The console cannot use its database just now. Tell the desk.", 1))
        except Refusal as refusal:
            return rejected(Rejection(409, str(refusal)))
        except Exception as error:
            report_bug(error)
            return rejected(Rejection(500, "That did not work, because of a fault in the console."))

    async def _handle(self, endpoint: Endpoint, request: Request, body: bytes) -> object:
        caller = self._gate.identify(request.headers.get("authorization", ""), address_of(request.scope))
        ids = {name: _number(request.path_params[name], name) for name in endpoint.ids}
        _authorise(endpoint, caller, ids)
        try:
            return await self._run(endpoint, request, body, caller, ids)
        except Refusal as refusal:
            if caller.phone is None or isinstance(refusal, StorageFault):
                raise
            raise Refusal(to_player(str(refusal), caller.phone.name)) from refusal

    async def _run(
        self, endpoint: Endpoint, request: Request, body: bytes, caller: Caller, ids: dict[str, int]
    ) -> object:
        if endpoint.method == "GET":
            fields = _query(endpoint, request)
            return endpoint.handler(ApiCall(self._desk, self._hub, caller, None), **ids, **fields)
        fields = schema.checked(schema.parse(body), endpoint.fields, "body")
        key = request.headers.get("idempotency-key") or None
        if key is not None:
            schema.checked(key, openapi.IDEMPOTENCY_KEY, "Idempotency-Key")
        if endpoint.is_action:
            return await self._writer.do(lambda desk: _act(desk, endpoint, caller, key, ids | fields))
        self._joins.spend(address_of(request.scope))
        return await self._writer.do(
            lambda desk: endpoint.handler(ApiCall(desk, self._hub, caller, key), **fields)
        )

    async def _body(self, request: Request) -> bytes:
        body = b""
        try:
            async with asyncio.timeout(self._limits.body_seconds):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > self._limits.body_bytes:
                        raise Rejection(413, f"A body can have {self._limits.body_bytes:,} bytes at most.")
        except (TimeoutError, ClientDisconnect) as error:
            raise Rejection(408, "The body did not arrive in time.") from error
        return body


def _act(
    desk: Desk, endpoint: Endpoint, caller: Caller, key: str | None, arguments: dict[str, Any]
) -> object:
    def act(edit: Edit) -> str:
        if caller.phone is None and "player" in arguments:
            roster.names_of(edit.desk, [arguments["player"]])  # refuses one who does not exist
        return str(endpoint.handler(edit, **arguments))

    asked = json.dumps([endpoint.path, arguments], sort_keys=True)
    return idempotency.once(desk.acting_as(caller.actor), key and caller.own(key), asked, act)._asdict()


def _authorise(endpoint: Endpoint, caller: Caller, ids: dict[str, int]) -> None:
    if caller.role not in endpoint.roles:
        wanted = listing(
            [f"the {role}" if role is CallerRole.CODE else f"a {role.word}" for role in endpoint.roles],
            3,
            "or",
        )
        raise Rejection(403, f"This takes {wanted}, not a {caller.role.word}.")
    if caller.only_watches and endpoint.handler is not general_routes.follow_events:
        raise Rejection(403, "A projector's link only shows the projector.")
    if caller.pending and endpoint.handler not in _WHILE_PENDING:
        raise Rejection(403, "The desk has yet to approve this phone.")
    if caller.phone and ids.get("player", caller.phone.player) != caller.phone.player:
        raise Rejection(403, "A token acts for its own player only.")


def _query(endpoint: Endpoint, request: Request) -> Any:
    known = endpoint.fields["properties"]
    given = {
        name: _number(value, name, 0) if name in known and known[name]["type"] == "integer" else value
        for name, value in request.query_params.items()
    }
    return schema.checked(given, endpoint.fields, "query")


def _number(word: str, name: str, low: int = 1) -> int:
    is_number = word.isascii() and word.isdigit() and len(word) < 20
    return int(schema.checked(int(word) if is_number else word, schema.whole(low=low), name))
