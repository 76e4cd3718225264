"""A Discord server with the bot in it, in simcord. Nothing here opens a connection."""

import asyncio
import contextlib
import functools
import re

import discord
import simcord

from console.desk.background.scheduler import Scheduler
from console.desk.database import open_desk
from console.discord_bot.client import Bot
from console.discord_bot.set_up import SetUp
from tests.evening import HereAndNow

SETTLED_AFTER = 5  # rounds without a request; the feed looks every fourth


def in_a_loop(test):
    @functools.wraps(test)
    def run(**fixtures):
        asyncio.run(test(**fixtures))

    return run


@contextlib.asynccontextmanager
async def community(desk):
    """As in its own process, the bot has a connection of its own to the league."""
    made = Community(desk)
    try:
        async with simcord.run(made.new_bot(SetUp()), approved_intents=discord.Intents.default()) as env:
            await made.furnish(env)
            yield made
    finally:
        made.bots_desk.close()


class Community:
    def __init__(self, desk):
        self.desk, self.bots_desk, self.members = desk, None, {}
        self.status = None
        self.scheduler = Scheduler(desk, HereAndNow(), self._fail)

    def new_bot(self, set_up):
        if self.bots_desk:
            self.bots_desk.close()
        self.bots_desk = open_desk(
            self.desk.store.path, clock=self.desk.clock, durable=self.desk.store.durable
        )
        self.bot = Bot(self.bots_desk, set_up, functools.partial(setattr, self, "status"))
        return self.bot

    async def furnish(self, env):
        # After each press simcord naps for 50 ms, which a crowd would queue for. No option changes that.
        env._settle_internal = functools.partial(env._settle_internal, idle=0.001)
        self.env, self.guild = env, env.create_guild("Night Owls")
        self.channel = self.guild.create_text_channel("pickup")
        self.role = self.guild.create_role("Referees", mentionable=True)
        self.referee = self.guild.add_member(env.create_user("rita"), roles=[self.role])
        await self.restart()

    async def restart(self, channel=None):
        """The bot remembers nothing but what is in the league."""
        set_up = SetUp(channel=(channel or self.channel).id, staff_role=self.role.id)
        await self.env.restart_bot(self.new_bot(set_up))
        self.scheduler = Scheduler(self.desk, HereAndNow(), self._fail)
        await self.settle()

    def __getitem__(self, name):
        if name not in self.members:
            self.members[name] = self.guild.add_member(self.env.create_user(f"user{len(self.members)}"))
        return self.members[name]

    async def join(self, *names):
        for name in names:
            answer = await self.slash(name, "join", name=name)
        return answer

    async def slash(self, who, command, /, **options):
        return (await self._actor(who).slash(self.channel, command, **options)).response

    async def press(self, who, message, label):
        return (await self._actor(who).click(message, label=label)).response

    async def pick(self, who, message, prompt, *labels):
        [menu] = [each for each in controls(message) if each.get("placeholder", "").startswith(prompt)]
        values = [option["value"] for option in menu["options"] if option["label"] in labels]
        return (await self._actor(who).select(message, values, custom_id=menu["custom_id"])).response

    async def hold_back(self, acting):
        """Returns simcord's record of a press, and a function that hands the press to the bot.

        The bot then works in real time and beside others, where simcord would stop the clock for it.
        """
        held = []

        async def hold(interaction):
            held.append(interaction)

        async def hand_over():
            with self.env.time_context():
                await Bot.on_interaction(self.bot, *held)

        self.bot.on_interaction = hold
        try:
            return await acting, hand_over
        finally:
            del self.bot.on_interaction

    async def settle(self):
        """Rounds of the bot, until it has nothing more to say."""
        quiet = 0
        for _ in range(200):
            before = len(self.env.http_requests)
            await self.bot.make_round()
            await self.env.settle()
            quiet = quiet + 1 if len(self.env.http_requests) == before else 0
            if quiet == SETTLED_AFTER:
                return
        raise AssertionError("the bot never falls quiet")

    async def wait(self, seconds=0):
        """Time passes, and the console and the bot do what is due."""
        for step in [60] * (seconds // 60) + [seconds % 60]:
            self.desk.clock.advance(step)
            await self.bot.make_round()
        self.scheduler.make_round()
        self.scheduler.make_round()
        await self.settle()

    @property
    def messages(self):
        """What everybody can see."""
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    @property
    def live(self):
        [message] = [message for message in self.messages if message.embeds]
        return message

    def live_field(self, title):
        return next((f.value for f in self.live.embeds[0].fields if f.name.startswith(title)), "")

    def saying(self, words):
        return [message for message in self.messages if words in message.content]

    def notified(self, message):
        """The names of those whom Discord would alert."""
        stored = self.env.backend.get_message(self.channel.id, message.id)
        assert not stored.mention_everyone
        names = {member.id: name for name, member in self.members.items()} | {self.role.id: "staff"}
        return {names[each] for each in (*stored.ping_user_ids, *stored.ping_role_ids)}

    def requests(self, method):
        """Those to the channel's messages."""
        path = f"/channels/{self.channel.id}/messages"
        return [
            each for each in self.env.http_requests if each.method == method and each.path.startswith(path)
        ]

    def _actor(self, who):
        return self[who] if isinstance(who, str) else who

    def _fail(self, warning):
        raise AssertionError(warning)


def controls(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def as_read(text):
    """Without the escapes and unseen spaces that keep text from acting."""
    return re.sub(r"\\(\W|_)", r"\1", text).replace("\u200b", "")


async def connect_to_simulator(bot, token):
    """For the bot's own process. simcord hands out the same ids each time."""
    async with simcord.run(bot) as env:
        guild = env.create_guild("Night Owls")
        guild.create_text_channel("general")
        guild.create_text_channel("pickup")
        guild.create_role("Referees")
        await asyncio.Event().wait()
