"""The bot: it hands interactions to the answerer, keeps its channel, and says how it is doing."""

import contextlib
import math
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import app_commands

from console.desk.background.face_process import report_bug
from console.desk.core.action import AUTOMATIC, Desk
from console.desk.discord import members
from console.discord_bot import calls, commands, live
from console.discord_bot.answering import NETWORK_FAULTS, Answerer
from console.discord_bot.channel import Channel
from console.discord_bot.message import parts_of
from console.discord_bot.pacing import BackOff
from console.discord_bot.scene import Scenes
from console.discord_bot.set_up import BotStatus, Place, SetUp
from console.discord_bot.silence import Silence
from console.errors import Refusal
from console.words import listing

# Seconds between rounds. A channel takes about five messages in five seconds, and as many edits. Should
# Discord allow fewer, its headers say so, and discord.py waits.
PERIOD = 1.1
LONGEST_GAP = 120  # seconds without a round, after which the computer must have slept
HICCUP = 15  # seconds; Discord has its clients reconnect every few hours
UNREACHABLE = "Discord cannot be reached. The evening goes on, and results are posted when it is back."
_PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}


class Bot(discord.Client):
    def __init__(self, desk: Desk, set_up: SetUp, tell: Callable[[BotStatus], None]) -> None:
        # Neither intent is privileged. Messages come without their text, and are only counted.
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._desk, self._set_up, self._tell = desk, set_up, tell
        self._scenes, self._silence = Scenes(desk), Silence(desk)
        self._answerer = Answerer(desk, self._scenes, self._silence, set_up.staff_role)
        self._channel: Channel | None = None
        self._back_off = BackOff()
        self._cut_off_at = math.inf
        self._last_round = desk.clock()
        self.tree = app_commands.CommandTree(self)

    async def make_round(self) -> float:
        """Returns the seconds to wait before the next."""
        if not self.is_ready():
            return PERIOD
        found = self.get_channel(self._set_up.channel)
        channel = found if isinstance(found, discord.TextChannel) else None
        status = self._status(channel)
        if channel is None:  # a bot that was thrown out of its server has lost its commands there too
            self._channel = None
        if channel is None or status.problem:
            self._tell(status)
            return PERIOD
        try:
            await self._keep(channel)
        except NETWORK_FAULTS as fault:
            self._tell(replace(status, problem=_in_words(fault)))
            return self._back_off.next()
        self._back_off.failures = 0
        self._last_round = self._desk.clock()
        self._tell(replace(status, live_in=_title(channel)))
        return PERIOD

    async def sign_off(self) -> None:
        """So that nobody presses buttons that nothing answers."""
        if self._channel:
            with contextlib.suppress(*NETWORK_FAULTS):
                await self._channel.sign_off()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Presses, picks and forms. The tree takes the slash commands."""
        data: Any = interaction.data or {}
        if "custom_id" not in data:
            return None
        if interaction.guild is None or interaction.guild.get_channel(self._set_up.channel) is None:
            refusal = "The games have moved to another server."
            return await self._answerer.decline(interaction, refusal)
        if self._channel and interaction.message:
            self._channel.note_press(interaction.message.id)
        typed = [part["component"]["value"] for part in data.get("components", ())]
        return await self._answerer.answer(
            interaction, *parts_of(data["custom_id"]), *data.get("values", ()), *typed
        )

    async def on_message(self, message: discord.Message) -> None:
        if self._channel and message.channel.id == self._set_up.channel and not message.flags.ephemeral:
            self._channel.note_message(message.id)

    async def on_raw_message_delete(self, deleted: discord.RawMessageDeleteEvent) -> None:
        if self._channel:
            self._channel.note_deletion(deleted.message_id)

    async def on_disconnect(self) -> None:
        self._cut_off_at = min(self._cut_off_at, self._desk.clock())

    async def on_connect(self) -> None:
        self._cut_off_at = math.inf

    async def on_resumed(self) -> None:
        self._cut_off_at = math.inf

    async def on_error(self, event: str, /, *_: Any, **__: Any) -> None:
        if (error := sys.exception()) and not isinstance(error, Refusal):
            report_bug(error)

    async def _keep(self, channel: discord.TextChannel) -> None:
        if self._channel is None:
            commands.install(self.tree, channel.guild, self._answerer, self._scenes)
            await self.tree.sync(guild=channel.guild)
            self._channel = Channel(self._desk, channel)
        if abs(self._desk.clock() - self._last_round) > LONGEST_GAP:
            self._silence.start_afresh()
        await self._scenes.begin_round()
        scene = self._scenes.current()
        due = calls.current(scene, self._set_up.staff_role) | self._silence.warnings(scene)
        for player in self._silence.overdue(self._channel.posted_calls):
            await self._answerer.writer.do(partial(_check_out, player, self._silence.minutes))
        await self._channel.make_round(live.message(scene), due)

    def _status(self, channel: discord.TextChannel | None) -> BotStatus:
        assert self.user is not None
        wanted = discord.Permissions(**dict.fromkeys(_PERMISSIONS, True))
        roles = [role for guild in self.guilds for role in reversed(guild.roles)]
        status = BotStatus(
            self.user.name,
            discord.utils.oauth_url(self.application_id or self.user.id, permissions=wanted),
            tuple(
                Place(each.id, _title(each), guild.id)
                for guild in self.guilds
                for each in guild.text_channels
            ),
            tuple(Place(r.id, r.name, r.guild.id) for r in roles if not (r.is_default() or r.managed)),
        )
        is_missing = channel is None and any(guild.unavailable for guild in self.guilds)
        if is_missing or self._desk.clock() - self._cut_off_at > HICCUP:
            return replace(status, problem=UNREACHABLE)
        if not self.guilds:
            return replace(status, next_step="Follow the invitation link, to add the bot to your server.")
        if channel is None and self._set_up.channel:
            return replace(status, problem="The bot cannot find its channel any more. Choose another.")
        if channel is None:
            return replace(status, next_step="Choose the channel for the games.")
        held = channel.permissions_for(channel.guild.me)
        if missing := [title for name, title in _PERMISSIONS.items() if not getattr(held, name)]:
            problem = (
                f"The bot lacks {listing(missing)} in #{channel.name}. "
                "In Discord, allow that for its role under Edit Channel, Permissions."
            )
            return replace(status, problem=problem)
        return status


def _check_out(player: int, minutes: int, desk: Desk) -> None:
    members.check_out_silent(desk.acting_as(AUTOMATIC), player, minutes)


def _title(channel: discord.TextChannel) -> str:
    return f"#{channel.name} ({channel.guild.name})"


def _in_words(fault: Exception) -> str:
    if isinstance(fault, discord.Forbidden):
        return (
            "Discord refuses the bot something. Follow the invitation link again, and allow all that it asks."
        )
    if isinstance(fault, discord.HTTPException) and fault.status < 500 and fault.status != 429:
        return f"Discord turned down a message ({fault.text or fault.status}). The bot goes on."
    return UNREACHABLE
