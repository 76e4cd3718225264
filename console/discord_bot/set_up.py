"""How a league reaches Discord. It holds secrets, so it is kept with the user's settings and not the league.

A copy or a backup of the league therefore never posts.
"""

import json
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from console import paths
from console.errors import Refusal
from console.files.saving import save, saving

BAD_TOKEN = (
    "Discord does not accept this token. In the Developer Portal, open your application's Bot page, "
    "press Reset Token, and paste the new one."
)


@dataclass(frozen=True)
class SetUp:
    token: str = field(default="", repr=False)
    channel: int = 0
    staff_role: int = 0
    bot_on: bool = False
    webhook: str = field(default="", repr=False)

    @property
    def is_on(self) -> bool:
        return self.bot_on or bool(self.webhook)


class Place(NamedTuple):
    """A channel or a role."""

    id: int
    title: str
    server: int


@dataclass(frozen=True)
class BotStatus:
    name: str = ""  # the bot's own, once it has logged in
    invitation: str = ""
    channels: tuple[Place, ...] = ()
    roles: tuple[Place, ...] = ()
    live_in: str = ""  # the channel, while all is well
    next_step: str = ""  # what the set-up still lacks
    problem: str = ""
    has_stopped: bool = False  # it will not get over the problem by itself

    def roles_beside(self, channel: int) -> list[Place]:
        """Those of that channel's server."""
        servers = {each.server for each in self.channels if each.id == channel}
        return [role for role in self.roles if role.server in servers]

    @property
    def sentence(self) -> str:
        running = f"{self.name} is running in {self.live_in}." if self.live_in else "Connecting to Discord…"
        return self.problem or self.next_step or running


@dataclass(frozen=True)
class WebhookStatus:
    problem: str = ""


def load(league: Path) -> SetUp:
    """A file that is missing or damaged counts as nothing being set up."""
    with suppress(OSError, ValueError, TypeError):
        return SetUp(**json.loads(paths.discord_file(league).read_bytes()))
    return SetUp()


def store(league: Path, set_up: SetUp) -> None:
    path = paths.discord_file(league)
    with saving(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)  # `save` keeps the permissions
    save(path, json.dumps(asdict(set_up)).encode())


def valid_token(typed: str) -> str:
    token = typed.strip().removeprefix("Bot ")
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token, re.ASCII):
        raise Refusal(
            "That is not a bot's token, which has three parts with dots between them. "
            "Copy it from your application's Bot page in the Developer Portal."
        )
    return token


def valid_webhook(typed: str) -> str:
    """The refusal does not repeat the address, which is a secret."""
    address = typed.strip()
    with suppress(ValueError):
        parts = urlsplit(address)
        if parts.scheme in ("https", "http") and parts.hostname and parts.port != 0 and " " not in address:
            return address
    raise Refusal(
        "That is not a webhook's address, which begins with https://. In Discord, open the channel's "
        "settings, then Integrations and Webhooks, and press Copy Webhook URL."
    )
