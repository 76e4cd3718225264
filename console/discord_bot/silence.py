"""Checks out those who checked in from Discord and have gone silent, but never without a warning."""

from console.desk.core import stored_settings
from console.desk.core.action import Desk
from console.desk.discord import members
from console.desk.discord.members import DiscordSettings, MemberStatus
from console.discord_bot.message import Button, Message, mention, relative
from console.discord_bot.scene import Scene
from console.lobby import State

WARNING = 300  # seconds, or half of the silence if that is less


class Silence:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._heard: dict[int, float] = {}  # by player
        self._due: dict[int, float] = {}  # when each who is being warned is to be checked out
        self._listening_since = desk.clock()

    def hear(self, player: int) -> None:
        self._heard[player] = self._desk.clock()

    def start_afresh(self) -> None:
        """Nobody is to blame for silence while the bot could not hear them."""
        self._listening_since = self._desk.clock()

    def warnings(self, scene: Scene) -> dict[str, Message]:
        now, allowed = self._desk.clock(), 60 * self.minutes
        warning, due, calls = min(WARNING, allowed / 2), {}, {}
        for member in members.listed(self._desk, MemberStatus.APPROVED) if allowed else ():
            attendee = scene.floor.attendees.get(member.player)
            if attendee is None or attendee.presence != member.visit:
                continue
            if attendee.state is State.PLAYING:
                self.hear(member.player)
            if now - max(self._heard.get(member.player, 0), self._listening_since) >= allowed - warning:
                due[member.player] = at = self._due.get(member.player, now + warning)
                text = f"{mention(member.account)}, are you still there? You are checked out {relative(at)}."
                rows = [[Button("Still here", "status", "success"), Button("Leave", "leave")]]
                calls[_key(member.player, at)] = Message(text, rows, accounts=[member.account])
        self._due = due
        return calls

    def overdue(self, posted: set[str]) -> list[int]:
        """The players whose warning is up, and has run out."""
        now = self._desk.clock()
        return [player for player, at in self._due.items() if now >= at and _key(player, at) in posted]

    @property
    def minutes(self) -> int:
        return stored_settings.load(self._desk, DiscordSettings).silent_minutes


def _key(player: int, due: float) -> str:
    return f"silent {player} {due:.0f}"
