"""Posts the feed to a webhook. It needs no bot, and does not load discord.py."""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

import aiohttp

from console.desk.core.action import Desk
from console.desk.discord import posts
from console.discord_bot import feed
from console.discord_bot.message import Message
from console.discord_bot.pacing import BackOff, aside
from console.discord_bot.set_up import WebhookStatus

LOOK_PERIOD, AFTER_A_POST = 0.5, 2.0  # seconds; results that come closer together share a message
PATIENCE = aiohttp.ClientTimeout(total=20)
_GONE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_KEPT = "The results are kept, and will be posted"


class Webhook:
    def __init__(self, desk: Desk, address: str, tell: Callable[[WebhookStatus], None]) -> None:
        self._desk, self._address, self._tell = desk, address, tell
        self._outlet = posts.outlet(address)
        self._back_off = BackOff()
        self._sent: dict[str, int] = {}  # marks that the league has yet to take
        posts.begin(desk, self._outlet)

    async def make_round(self) -> float:
        """Returns the seconds to wait before the next."""
        await self._note_sent()
        if not posts.has_unsent(self._desk, self._outlet):
            return LOOK_PERIOD
        post = await aside(self._desk, lambda: feed.next_post(self._desk, self._outlet))
        if post is None:
            return LOOK_PERIOD
        is_sent, pause = await self._send(post.message) if post.message else (True, LOOK_PERIOD)
        if is_sent:
            self._sent = post.marks
            await self._note_sent()
        return pause

    async def _note_sent(self) -> None:
        if self._sent:
            await aside(self._desk, lambda: posts.note(self._desk, self._outlet, self._sent))
            self._sent = {}

    async def _send(self, message: Message) -> tuple[bool, float]:
        try:
            async with (
                aiohttp.ClientSession(timeout=PATIENCE) as session,
                # Without `wait`, Discord answers before it knows that the message is saved.
                session.post(
                    self._address, params={"wait": "true"}, data=_body(message), allow_redirects=False
                ) as response,
            ):
                status, wait = response.status, await _wait_asked_for(response)
        except (aiohttp.ClientError, TimeoutError, UnicodeError):  # their texts would give the address away
            return self._failed(f"The webhook cannot be reached. {_KEPT} when it can.")
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            return False, wait or self._back_off.next()
        if status in _GONE:  # Discord bans those who keep trying such a one
            problem = "Discord does not know this webhook. Copy its address again, or make a new one."
            self._tell(WebhookStatus(problem))
            return False, math.inf
        if status >= HTTPStatus.MULTIPLE_CHOICES:
            return self._failed(f"The webhook answered with error {status}. {_KEPT} when it works again.")
        self._back_off.failures = 0
        self._tell(WebhookStatus())
        return True, max(wait, AFTER_A_POST)

    def _failed(self, problem: str) -> tuple[bool, float]:
        self._tell(WebhookStatus(problem))
        return False, self._back_off.next()


def _body(message: Message) -> aiohttp.JsonPayload | aiohttp.FormData:
    payload = {"content": message.content, "allowed_mentions": {"parse": []}}
    if message.attachment is None:
        return aiohttp.JsonPayload(payload)
    form = aiohttp.FormData(quote_fields=False)
    form.add_field("payload_json", json.dumps(payload), content_type="application/json")
    form.add_field("files[0]", message.attachment.data, filename=message.attachment.name)
    return form


async def _wait_asked_for(response: aiohttp.ClientResponse) -> float:
    """In seconds; 0 if there is none."""
    asked = [response.headers.get("Retry-After")]
    if response.headers.get("X-RateLimit-Remaining") == "0":
        asked.append(response.headers.get("X-RateLimit-Reset-After"))
    if response.status == HTTPStatus.TOO_MANY_REQUESTS:
        with suppress(ValueError, TypeError, KeyError):
            asked.append(json.loads(await response.read())["retry_after"])
    waits = [0.0]
    for each in asked:
        with suppress(ValueError, TypeError):
            waits.append(float(each or 0))
    return max(waits)
