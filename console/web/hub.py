"""Keeps every open page up to date. All of it runs on the server's one thread."""

import asyncio
import contextlib
import functools
import time
from collections.abc import Awaitable, Callable
from dataclasses import asdict, replace
from enum import Enum, auto

from console.desk.background.face_process import report_bug
from console.desk.core.action import Desk
from console.desk.floor import messages
from console.desk.lan import access
from console.desk.lan.access import Phone
from console.errors import Refusal
from console.views import phone_view, staff_view
from console.views.explanations import Explanations
from console.views.hold_ups import HoldUps
from console.views.moves import MoveLog
from console.views.news import News
from console.views.projector_view import project
from console.views.recent_waits import RecentWaits
from console.views.standings import Standings
from console.views.state import Json, WebState
from console.views.turns import in_turns
from console.web.network import Link, qr_rows
from console.web.protocol.auth import Caller, CallerRole
from console.web.protocol.limits import Limits, Rejection
from console.web.protocol.stream import Subscription, event

# In seconds. What concerns one player goes out promptly; what goes to everybody is batched for longer.
PERSONAL_PERIOD, SHARED_PERIOD, HEARTBEAT = 0.2, 1.0, 10.0
EXPLAIN_PERIOD = 2  # a busy evening has a pass after every result
REST_AFTER_FAULT = 5

_qr_rows = functools.lru_cache(maxsize=1)(qr_rows)


class _Subject(Enum):
    """What a stream shares with others of its kind."""

    LOBBY = auto()
    FLOOR = auto()
    DESK = auto()
    PROJECTOR = auto()
    PROJECTOR_WITHOUT_CODE = auto()


def _subject(state: WebState, digest: str) -> _Subject | None:
    if digest in state.phones:
        return _Subject.LOBBY
    if digest in state.keys:
        return _Subject.DESK if state.keys[digest].staff else _Subject.FLOOR
    if digest in map(access.digest, (state.code, state.projector_key)):
        return _Subject.PROJECTOR
    viewing = digest == access.digest(access.viewing_key(state.projector_key))
    return _Subject.PROJECTOR_WITHOUT_CODE if viewing else None


class Hub:
    def __init__(self, desk: Desk, link: Link, limits: Limits) -> None:
        self.standings = Standings(desk)
        self.moves = MoveLog()
        self.subscriptions: list[Subscription] = []
        self._desk, self._link, self._limits = desk, link, limits
        self._explanations = Explanations(desk)
        self._hold_ups = HoldUps()
        self._news = News(desk)
        self._waits = RecentWaits(desk)
        self._state: WebState | None = None
        self._outside_writes = 0
        self._last_sent: WebState | None = None  # the state that phones last heard of
        self._shared: dict[_Subject, bytes] = {}
        self._shared_at = self._heartbeat_at = 0.0
        self._shared_state: WebState | None = None
        self._shared_unsent = False
        self._last_move = self.moves.last
        self._written = asyncio.Event()

    def state(self) -> WebState:
        """Read again after a write on this thread, or on any other connection to the database."""
        writes = self._desk.store.outside_writes()
        if writes != self._outside_writes:  # the operator may have changed a rule
            self._state, self._hold_ups = None, HoldUps()
        if self._state is None or self._desk.clock() >= self._state.floor.changes_at:
            self._state, self._outside_writes = WebState(self._desk, self._hold_ups, self._waits), writes
            self.moves.follow(self._state, self._desk.clock())
        return self._state

    def note_write(self) -> None:
        """Call after writing on this thread."""
        self._state = None
        self._written.set()

    def personal(self, phone: Phone) -> Json:
        return phone_view.view(self.state(), self._explanations, self._news, phone)

    def subscribe(self, caller: Caller) -> Subscription:
        own = [each for each in self.subscriptions if each.caller.digest == caller.digest]
        allowed = self._limits.streams_per_phone if caller.phone else self._limits.streams_per_display
        if len(own) >= allowed:
            # Told why, or it would come straight back and push out the next.
            own[0].farewell = event("displaced", {})
            self.unsubscribe(own[0])
        if len(self.subscriptions) >= self._limits.streams:
            raise Rejection(503, "Too many pages are open at once. Please go to the desk.", HEARTBEAT)
        subscription, state = Subscription(caller), self.state()
        subscription.offer("time", self._time())
        self._send(subscription, state, with_shared=True)
        self.subscriptions.append(subscription)
        return subscription

    def unsubscribe(self, subscription: Subscription) -> None:
        subscription.close()
        with contextlib.suppress(ValueError):
            self.subscriptions.remove(subscription)

    def close_streams(self) -> None:
        for subscription in self.subscriptions:
            subscription.close()

    async def run(self) -> None:
        await asyncio.gather(self._repeat(self._publish), self._repeat(self._explain))

    async def _repeat(self, step: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await step()
            except Refusal:  # the file is locked or gone; requests say so, and this tries again
                await asyncio.sleep(SHARED_PERIOD)
            except Exception as error:
                report_bug(error)
                await asyncio.sleep(REST_AFTER_FAULT)
            await asyncio.sleep(PERSONAL_PERIOD)

    async def _explain(self) -> None:
        if await self._explanations.update():
            self._last_sent = None
            await asyncio.sleep(EXPLAIN_PERIOD)

    async def _publish(self) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._written.wait(), PERSONAL_PERIOD)
        self._written.clear()
        state, now = self.state(), time.monotonic()
        heartbeat = self._time() if now - self._heartbeat_at >= HEARTBEAT else None
        moves = self.moves.after(self._last_move) if self.moves.last != self._last_move else []
        self._last_move = self.moves.last
        with_shared = bool(heartbeat) or now - self._shared_at >= SHARED_PERIOD
        if heartbeat:
            self._heartbeat_at, self._shared = now, {}  # boards can change without the floor
        elif state is self._last_sent and not (with_shared and self._shared_unsent):
            return
        if with_shared:
            self._shared_at = now
        self._last_sent, self._shared_unsent = state, not with_shared
        news = event("moves", {"moves": moves})
        async for subscription in in_turns(list(self.subscriptions)):
            self._send(subscription, state, with_shared)
            if moves and subscription.caller.role is CallerRole.KEY:
                subscription.append("moves", news)
            if heartbeat:
                subscription.offer("time", heartbeat)

    def _send(self, subscription: Subscription, state: WebState, with_shared: bool) -> None:
        digest = subscription.caller.digest
        if phone := state.phones.get(digest):
            subscription.offer("me", phone_view.view(state, self._explanations, self._news, phone))
            if phone.status == access.PhoneStatus.PENDING:
                return
        subject = _subject(state, digest)
        if subject is None:
            subscription.close()  # signed out or revoked since it opened
        elif with_shared or subject in (_Subject.FLOOR, _Subject.DESK):
            subscription.offer("shared", self._shared_event(subject, state))

    def _shared_event(self, subject: _Subject, state: WebState) -> bytes:
        if state is not self._shared_state:
            self._shared_state, self._shared = state, {}
        if subject not in self._shared:
            if subject is _Subject.FLOOR:
                self._shared[subject] = event("floor", state.whole)
            elif subject is _Subject.DESK:
                self._shared[subject] = event("desk", staff_view.desk(state))
            elif subject is _Subject.LOBBY:
                self._shared[subject] = event("lobby", state.lobby)
            else:
                self._shared[subject] = event("projector", self._projector(state, subject))
        return self._shared[subject]

    def _projector(self, state: WebState, subject: _Subject) -> Json:
        absentees = messages.absentees(self._desk, state.floor)  # not in the state, since time alone ends it
        games = project(
            state.floor, state.checks, state.hold_ups, absentees, state.waits, self.standings, state.billings
        )
        shown = asdict(replace(games, tournaments=state.tournaments.pages))
        if subject is _Subject.PROJECTOR_WITHOUT_CODE:
            return shown
        link = replace(self._link, code=state.code)
        invitation = {"place": link.place, "code": link.code, "qr": _qr_rows(link.join)}
        return shown | invitation | {"viewing_key": access.viewing_key(state.projector_key)}

    def _time(self) -> bytes:
        return event("time", {"now": self._desk.clock()})
