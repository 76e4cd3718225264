"""200 members act within a minute, in simcord, while automatic mode runs the evening on a real disk.

Each presses Join, gives a name, and presses one thing more; whoever is called answers the ready check.
The network is not in these figures. The simulator and the scheduler are: they share the bot's interpreter.
"""

import asyncio
import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from simcord.results import ResponseMessage

from console.desk.background.scheduler import Scheduler
from console.desk.core import stored_settings
from console.desk.core.stored_settings import FloorSettings
from console.desk.database import open_desk
from console.desk.floor.state import read_floor
from console.desk.lan.ready_check import ReadySettings
from console.discord_bot.pacing import repeat
from console.workers import Workers
from tests.benchmarks.measure import Figure
from tests.discord_bot.community import community
from tests.evening import add_battle

MEMBERS, MINUTE, WINDOW = 200, 60, 5
BATTLES = {"1v1": 12, "teams": 6, "ffa": 4, "coop": 3}


class Rush:
    def __init__(self, server):
        self.server = server
        self.waits, self.most_work, self.unanswered = [], 0, 0
        self.moments = {"POST": [], "PATCH": [], "live": []}
        self._turn = asyncio.Lock()  # simcord takes one member's press at a time; the bot's work overlaps
        self._seen, self._called = len(server.env.http_requests), set()

    @property
    def _live(self):
        """It moves down the channel. Reading the whole history would take longer than the bot's answer."""
        env = self.server.env
        stored = reversed(env.backend.messages[self.server.channel.id].values())
        return ResponseMessage(env, next(message for message in stored if message.embeds))

    async def act(self, press, after=0):
        """Timed from when the member meant to press."""
        start = time.perf_counter() + after
        await asyncio.sleep(after)
        worked = time.thread_time()
        async with self._turn:
            answer, hand_over = await self.server.hold_back(press())
        await hand_over()
        self.waits.append(time.perf_counter() - start)
        self.most_work = max(self.most_work, time.thread_time() - worked)
        self.unanswered += not answer.acknowledged or answer.deferred
        return answer

    async def member(self, name, rng):
        member = self.server[name]
        form = await self.act(lambda: member.click(self._live, label="Join"), rng.uniform(0, MINUTE - 6))
        await self.act(lambda: member.submit_modal(form, {"name": name}), 2)
        label = rng.choice(["My status", "My status", "Preferences", "Take a break"])
        await self.act(lambda: member.click(self._live, label=label), rng.uniform(1, 4))

    async def answer_call(self, name):
        member = self.server[name]
        card = await self.act(lambda: member.click(self._live, label="My status"))
        if "Are you ready?" in card.response.content:
            await self.act(lambda: member.click(card.response, label="Ready"))

    async def make_round(self, group):
        pause = await self.server.bot.make_round()
        names = {member.id: name for name, member in self.server.members.items()}
        requests, self._seen = self.server.env.http_requests[self._seen :], len(self.server.env.http_requests)
        for request in requests:
            if request.path.startswith("/channels/") and request.method in self.moments:
                self.moments[request.method].append(time.monotonic())
                if request.json.get("embeds"):
                    self.moments["live"].append(time.monotonic())
                elif "Are you ready?" in request.json["content"]:
                    for account in set(request.json["allowed_mentions"].get("users", ())) - self._called:
                        self._called.add(account)
                        group.create_task(self.answer_call(names[int(account)]))
        return pause


async def evening(desk):
    async with community(desk) as server:
        rush, stopping, rng = Rush(server), asyncio.Event(), random.Random(1)
        for number in range(MEMBERS):
            server[f"Member {number}"]
        with closing(Workers()) as workers:
            scheduler = Scheduler(desk, workers, print)
            scheduler.start()
            async with asyncio.TaskGroup() as group:
                group.create_task(repeat(lambda: rush.make_round(group), stopping))
                await asyncio.gather(*(rush.member(name, rng) for name in server.members))
                stopping.set()
            scheduler.stop()
    return rush


def busiest(moments):
    return max(sum(start <= moment < start + WINDOW for moment in moments) for start in moments)


def figures():
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_desk(Path(folder) / "league.juggler", create=True)) as desk,
    ):
        settings = {"automatic": True, "start_ready": True, "start_after": 0, "interval": 10}
        stored_settings.change(desk, FloorSettings, settings)
        stored_settings.change(desk, ReadySettings, {"enabled": True})
        for key, number in BATTLES.items():
            for each in range(number):
                add_battle(desk, f"{key} {each + 1}", key)
        start = time.process_time()
        rush = asyncio.run(evening(desk))
        used = time.process_time() - start
        floor = read_floor(desk)
    running = sum(battle.running for battle in floor.battles.values())
    beside = f"{len(rush.waits)} interactions, median {1000 * statistics.median(rush.waits):.0f} ms"
    yield Figure(
        "Members checked in", len(floor.attendees), "", at_least=MEMBERS, beside=f"{running} games on"
    )
    yield Figure("Slowest answer", max(rush.waits), "s", at_most=1, beside=beside)
    yield Figure("Slowest answer, counting only the CPU time of the bot's thread", rush.most_work, "s", 1)
    yield Figure("CPU time for each interaction, all told", 1000 * used / len(rush.waits), "ms")
    yield Figure("Interactions deferred or unanswered", rush.unanswered, "", at_most=0)
    for title, kind in (("Edits of the live message", "live"), ("All edits", "PATCH"), ("Posts", "POST")):
        moments = rush.moments[kind]
        yield Figure(f"{title}, in the busiest 5 s", busiest(moments), "", 5, beside=f"{len(moments)} in all")
