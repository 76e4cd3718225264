"""Brings the channel in line with the floor: the live message, the calls, and the feed.

A round sends, edits and deletes at most one message each, so all that changes between two costs one edit.
"""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from http import HTTPStatus

import discord

from console.desk.core.action import Desk
from console.desk.discord import posts
from console.discord_bot import calls, feed, live, sending
from console.discord_bot.message import Message
from console.discord_bot.pacing import aside
from console.files.export.discord import LIMIT, length

LIVE, CALL = "live", "call "  # how their messages are filed
MOST_SINGLY = 3  # calls that wait their turn; more are posted together
ROOM_TO_GROW = 300  # characters that a post of several calls leaves for its edits
FEED_ROUNDS = 4  # results that come closer together share a message
# The live message moves down from under this many later ones, but only in a lull of so many rounds: a press
# or a form would fail if its message had just gone.
BURIED_UNDER, LULL = 10, 50


class Channel:
    def __init__(self, desk: Desk, channel: discord.TextChannel) -> None:
        self._desk = desk
        self._channel = channel
        self._outlet = outlet_of(channel.id)
        posts.begin(desk, self._outlet)
        noted = posts.noted(desk, self._outlet)
        self._up = {key: number for key, number in noted.items() if key == LIVE or key.startswith(CALL)}
        self._unnoted: dict[str, int | None] = {}
        self._shown: dict[int, Message] = {}  # by message, the one that was edited longest ago first
        self._turned_down: set[str] = (
            set()
        )  # calls that Discord will not take, and that must not block others
        self._below_live: set[int] = set()
        self._round = self._pressed = 0
        self._live_edited = self._fed = -FEED_ROUNDS

    @property
    def posted_calls(self) -> set[str]:
        return {key.removeprefix(CALL) for key in self._up}

    def note_message(self, message: int) -> None:
        if len(self._below_live) < 10 * BURIED_UNDER and message > self._up.get(LIVE, 0):
            self._below_live.add(message)

    def note_press(self, message: int) -> None:
        if message == self._up.get(LIVE):
            self._pressed = self._round

    def note_deletion(self, message: int) -> None:
        """The live message is posted again. A call is not, since it would notify its people again."""
        self._below_live.discard(message)
        if message == self._up.get(LIVE):
            self._file({LIVE: None})

    async def make_round(self, live_message: Message, current: Mapping[str, Message]) -> None:
        self._round += 1
        wanted = {LIVE: live_message} | {CALL + key: call for key, call in current.items()}
        await self._note()  # first, or a league that cannot be written to would have the feed repeat itself
        try:
            await self._send_one(wanted)
            await self._edit_one(wanted)
            await self._delete_one(wanted)
        finally:
            await self._note()

    async def sign_off(self) -> None:
        if LIVE in self._up:
            await self._channel.get_partial_message(self._up[LIVE]).edit(**sending.as_edit(live.OFF))

    async def _send_one(self, wanted: Mapping[str, Message]) -> None:
        is_buried = len(self._below_live) >= BURIED_UNDER and self._round - self._pressed >= LULL
        new = [key for key in wanted if key not in self._up and key not in self._turned_down]
        is_feed_overdue = self._round - self._fed >= 3 * FEED_ROUNDS
        if LIVE in new or (is_buried and not new):
            await self._post_live(wanted[LIVE])
        elif is_feed_overdue and await self._feed():
            return
        elif new:
            keys = _sharing_a_post(new, wanted)
            with _if_turned_down(lambda: self._turned_down.update(keys)):
                self._file(dict.fromkeys(keys, await self._post(calls.together([wanted[k] for k in keys]))))
        elif self._round - self._fed >= FEED_ROUNDS:
            await self._feed()

    async def _post_live(self, message: Message) -> None:
        old, new = self._up.get(LIVE), await self._post(message)
        self._file({LIVE: new} | ({f"{CALL}buried {old}": old} if old else {}))
        self._below_live, self._pressed = set(), self._round

    async def _feed(self) -> bool:
        """Whether it posted."""
        if not posts.has_unsent(self._desk, self._outlet):
            self._fed = max(self._fed, self._round - FEED_ROUNDS)
            return False
        post = await aside(self._desk, lambda: feed.next_post(self._desk, self._outlet))
        if post is None:
            return False
        if post.message:
            with _if_turned_down(lambda: self._unnoted.update(post.marks)):
                await self._channel.send(**sending.as_new(post.message))
        self._unnoted |= post.marks
        self._fed = self._round
        return post.message is not None

    async def _post(self, message: Message) -> int:
        sent = await self._channel.send(**sending.as_new(message))
        self._shown[sent.id] = message
        return sent.id

    async def _edit_one(self, wanted: Mapping[str, Message]) -> None:
        due = {
            message: calls.together(parts)
            for message, keys in self._by_message().items()
            if (parts := [wanted[key] for key in keys if key in wanted])
        }
        stale = [message for message in due if due[message] != self._shown.get(message)]
        if (own := self._up.get(LIVE)) in stale:  # it has every other round, and the calls have the rest
            stale = [own] if self._round - self._live_edited > 1 else [m for m in stale if m != own]
        if not stale:
            return
        order = {message: place for place, message in enumerate(self._shown)}
        message = min(stale, key=lambda each: order.get(each, -1))
        try:
            await self._channel.get_partial_message(message).edit(**sending.as_edit(due[message]))
        except discord.NotFound:
            self.note_deletion(message)
        self._shown.pop(message, None)
        self._shown[message] = due[message]
        self._live_edited = self._round if message == own else self._live_edited

    async def _delete_one(self, wanted: Mapping[str, Message]) -> None:
        for message, keys in self._by_message().items():
            if not any(key in wanted for key in keys):
                with contextlib.suppress(discord.NotFound):
                    await self._channel.get_partial_message(message).delete()
                self._shown.pop(message, None)
                self._file(dict.fromkeys(keys))
                return

    def _by_message(self) -> dict[int, list[str]]:
        found = defaultdict(list)
        for key, message in self._up.items():
            found[message].append(key)
        return found

    def _file(self, messages: Mapping[str, int | None]) -> None:
        self._up = {key: message for key, message in {**self._up, **messages}.items() if message}
        self._unnoted |= messages

    async def _note(self) -> None:
        if numbers := dict(self._unnoted):
            await aside(self._desk, lambda: posts.note(self._desk, self._outlet, numbers))
            self._unnoted = dict(self._unnoted.items() - numbers.items())


def outlet_of(channel: int) -> str:
    return posts.outlet(f"channel {channel}")


@contextlib.contextmanager
def _if_turned_down(give_up: Callable[[], None]) -> Iterator[None]:
    """Unlike an outage, a fault in the message itself would be the same at every try."""
    try:
        yield
    except discord.HTTPException as fault:
        if fault.status == HTTPStatus.BAD_REQUEST:
            give_up()
        raise


def _sharing_a_post(new: list[str], wanted: Mapping[str, Message]) -> list[str]:
    """The first, and in a rush those that fit beside it. A call to staff needs its own buttons."""
    keys, room = new[:1], LIMIT - ROOM_TO_GROW - length(wanted[new[0]].text)
    if len(new) > MOST_SINGLY and wanted[new[0]].accounts:
        for key in (key for key in new[1:] if wanted[key].accounts):
            if (room := room - length(wanted[key].text) - 2) >= 0:
                keys.append(key)
    return keys
