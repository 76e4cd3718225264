"""The league as the bot's messages show it, read again only after a write."""

from functools import cached_property

from console.desk.core.action import Desk
from console.desk.discord import members
from console.desk.discord.members import Member, MemberStatus
from console.desk.lan import access
from console.views import phone_view
from console.views.explanations import Explanations
from console.views.hold_ups import HoldUps
from console.views.news import News
from console.views.recent_waits import RecentWaits
from console.views.state import Json, WebState


class Scene(WebState):
    """What the phones are shown, and who is who on Discord."""

    def __init__(self, desk: Desk, hold_ups: HoldUps, waits: RecentWaits) -> None:
        super().__init__(desk, hold_ups, waits)
        self.desk = desk

    @cached_property
    def accounts(self) -> dict[int, list[int]]:
        return members.accounts(self.desk)

    @cached_property
    def claims(self) -> list[Member]:
        return members.listed(self.desk, MemberStatus.PENDING)


class Scenes:
    def __init__(self, desk: Desk) -> None:
        self._explanations, self._waits = Explanations(desk), RecentWaits(desk)
        self._desk, self._news, self._hold_ups = desk, News(desk), HoldUps()
        self._scene: Scene | None = None
        self._outside_writes = 0
        # These are made on first use, which must not be in the middle of a reading.
        access.event_code(desk)
        access.projector_key(desk)

    def current(self) -> Scene:
        writes = self._desk.store.outside_writes()
        if writes != self._outside_writes:  # the operator may have changed a rule
            self._scene, self._hold_ups = None, HoldUps()
        if self._scene is None:
            self._scene, self._outside_writes = Scene(self._desk, self._hold_ups, self._waits), writes
        return self._scene

    async def begin_round(self) -> None:
        await self._explanations.update()

    def note_write(self) -> None:
        """Call after writing on this thread."""
        self._scene = None

    def personal(self, scene: Scene, member: Member) -> Json:
        return phone_view.of_player(scene, self._explanations, self._news, member.player, member.name)
