"""The pages and what they load, read once and served from memory."""

import functools
import gzip
import hashlib
from pathlib import Path
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from console.paths import resource

_KINDS = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".otf": "font/otf",
}


class _File(NamedTuple):
    plain: bytes
    packed: bytes
    tag: str


def routes() -> list[Route]:
    shared = [*resource("web").iterdir(), *resource("fonts").iterdir(), resource("theme", "icon.svg")]
    files = {f"/static/{path.name}": path for path in shared if path.suffix in _KINDS}
    files |= {"/": resource("web", "phone.html"), "/projector": resource("web", "projector.html")}
    files["/staff"] = resource("web", "staff.html")
    return [Route(address, functools.partial(_serve, path)) for address, path in files.items()]


async def _serve(path: Path, request: Request) -> Response:
    file = _read(path)
    headers = {"ETag": file.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if request.headers.get("if-none-match") == file.tag:
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(file.packed, 200, headers | {"Content-Encoding": "gzip"}, _KINDS[path.suffix])
    return Response(file.plain, 200, headers, _KINDS[path.suffix])


@functools.cache
def _read(path: Path) -> _File:
    plain = path.read_bytes()
    return _File(plain, gzip.compress(plain, 5), f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"')
