"""The API's description, made from the declarations that also route and check requests."""

from collections import defaultdict
from collections.abc import Iterable

from console import __version__
from console.views.state import Json
from console.web.protocol.auth import CallerRole
from console.web.routes import schema
from console.web.routes.endpoint import Endpoint
from console.web.routes.replies import REPLIES, named

IDEMPOTENCY_KEY = schema.text("Any text of your own. A request that is sent again with it takes effect once.")
_CREDENTIALS = {
    CallerRole.CODE: "The event's code, which the QR code carries.",
    CallerRole.TOKEN: "A player's token, from /api/join. It acts for that player only.",
    CallerRole.KEY: "A bot's key, which the operator makes and revokes.",
    CallerRole.STAFF: "A named key for the staff page, which the operator makes and revokes.",
}
_ERRORS = {
    400: "The request is malformed.",
    401: "The credential is missing, unknown or revoked.",
    403: "The credential may not do this.",
    408: "The body did not arrive in time.",
    409: "The console refuses, and says why. Nothing was changed.",
    413: "The body is too large.",
    429: "Too many requests; see Retry-After.",
    503: "The database or the server is busy. Nothing was changed.",
}


def describe(endpoints: Iterable[Endpoint]) -> Json:
    paths: dict[str, Json] = defaultdict(dict)
    for endpoint in endpoints:
        paths[endpoint.path][endpoint.method.lower()] = _operation(endpoint)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Juggler Console",
            "version": __version__,
            "description": "Plain HTTP, for a trusted local network.",
        },
        "paths": paths,
        "components": {
            "schemas": REPLIES,
            "responses": {f"Error{status}": _reply(text, "Error") for status, text in _ERRORS.items()},
            "securitySchemes": {
                role: {"type": "http", "scheme": "bearer", "description": text}
                for role, text in _CREDENTIALS.items()
            },
        },
    }


def _operation(endpoint: Endpoint) -> Json:
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": schema.whole(f"The {name}'s id.")}
        for name in endpoint.ids
    ]
    errors = {str(status): {"$ref": f"#/components/responses/Error{status}"} for status in _ERRORS}
    operation: Json = {
        "operationId": endpoint.operation_id,
        "description": endpoint.summary,
        "security": [{role: []} for role in endpoint.roles],
        "parameters": parameters,
        "responses": {"200": _reply("Done.", endpoint.reply)} | errors,
    }
    if endpoint.method == "GET":
        parameters += [
            {"name": name, "in": "query", "schema": field}
            for name, field in endpoint.fields["properties"].items()
        ]
    else:
        parameters.append({"name": "Idempotency-Key", "in": "header", "schema": IDEMPOTENCY_KEY})
        content = {"application/json": {"schema": endpoint.fields}}
        operation["requestBody"] = {"required": bool(endpoint.fields["required"]), "content": content}
    return operation


def _reply(description: str, name: str) -> Json:
    kind = "text/event-stream" if name == "Events" else "application/json"
    return {"description": description, "content": {kind: {"schema": named(name)}}}
