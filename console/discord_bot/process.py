"""Runs Discord's side in a process of its own, so that nothing that befalls it can touch the evening."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from console import paths
from console.desk.background.face_process import ConsoleLine, FaceProcess
from console.desk.core.action import Desk
from console.desk.discord import posts
from console.discord_bot.set_up import BotStatus, SetUp, WebhookStatus
from console.errors import Refusal
from console.files.saving import saving

if TYPE_CHECKING:
    from console.discord_bot.client import Bot
    from console.discord_bot.service import Connector

GRACE = 1.5  # seconds in which to finish a post, and to say in the channel that the console is off
LOST = "The link to Discord stopped unexpectedly. Nobody has lost their place. Switch it on again."


async def connect(bot: "Bot", token: str) -> None:
    """The only way to Discord's gateway, and so the one thing that a simulator replaces."""
    await bot.start(token)


class DiscordProcess:
    def __init__(self, desk: Desk, set_up: SetUp, changed: Callable[[], None]) -> None:
        """`changed` is called, on another thread, when `bot` or `webhook` has."""
        self.bot, self.webhook = BotStatus(), WebhookStatus()
        self._changed = changed
        if set_up.webhook:  # now, or a result that came while the process was starting would count as old
            posts.begin(desk, posts.outlet(set_up.webhook))
        self._lock = FileLock(path := paths.discord_lock(desk.store.path), thread_local=False)
        with saving(path):
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                raise Refusal("Another console on this league is on Discord already.") from None
        self._process = FaceProcess(desk, "Discord", partial(_serve, set_up, connect), self._take, self._lose)

    def stop(self) -> None:
        self._process.stop(GRACE)
        self._lock.release()

    def _take(self, news: object) -> None:
        if isinstance(news, BotStatus):
            self.bot = news
        elif isinstance(news, WebhookStatus):
            self.webhook = news
        self._changed()

    def _lose(self) -> None:
        self.bot, self.webhook = BotStatus(problem=LOST, has_stopped=True), WebhookStatus(LOST)
        self._changed()


def _serve(set_up: SetUp, connector: "Connector", desk: Desk, line: ConsoleLine) -> None:
    import asyncio

    from console.discord_bot import service

    asyncio.run(service.serve(desk, set_up, connector, line))
