"""What runs in Discord's own process: the webhook, the bot, or both."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from console.desk.background.face_process import ConsoleLine
from console.desk.core.action import Desk
from console.discord_bot.pacing import BackOff, repeat, rest
from console.discord_bot.set_up import BAD_TOKEN, BotStatus, SetUp, WebhookStatus
from console.discord_bot.webhook import Webhook

if TYPE_CHECKING:
    from console.discord_bot.client import Bot

Connector = Callable[["Bot", str], Awaitable[None]]
Tell = Callable[[BotStatus | WebhookStatus], None]
WATCH_PERIOD = 0.1  # seconds


async def serve(desk: Desk, set_up: SetUp, connect: Connector, line: ConsoleLine) -> None:
    # Left alone, the libraries would print their complaints, with addresses in them, in the terminal.
    logging.getLogger().addHandler(logging.NullHandler())
    stopping, told = asyncio.Event(), dict[type, object]()

    def tell(status: BotStatus | WebhookStatus) -> None:
        if told.get(type(status)) != status:
            told[type(status)] = status
            line.tell(status)

    async with asyncio.TaskGroup() as chores:
        if set_up.webhook:
            chores.create_task(repeat(Webhook(desk, set_up.webhook, tell).make_round, stopping))
        if set_up.bot_on:
            chores.create_task(run_bot(desk, set_up, connect, tell, stopping))
        while not line.has_ended():
            await asyncio.sleep(WATCH_PERIOD)
        stopping.set()


async def run_bot(desk: Desk, set_up: SetUp, connect: Connector, tell: Tell, stopping: asyncio.Event) -> None:
    """discord.py mends a connection that breaks. This tries again when there has never been one."""
    import discord

    from console.discord_bot.answering import NETWORK_FAULTS
    from console.discord_bot.client import UNREACHABLE, Bot

    back_off = BackOff()
    while not stopping.is_set():
        async with Bot(desk, set_up, tell) as bot:
            connection = asyncio.ensure_future(connect(bot, set_up.token))
            rounds = asyncio.create_task(repeat(bot.make_round, stopping))
            try:
                await asyncio.wait([connection, rounds], return_when=asyncio.FIRST_COMPLETED)
                if not connection.done():
                    return await bot.sign_off()
                connection.result()
            except (discord.LoginFailure, discord.ConnectionClosed):  # such as a token that was reset
                return tell(BotStatus(problem=BAD_TOKEN, has_stopped=True))
            except (*NETWORK_FAULTS, discord.GatewayNotFound):
                tell(BotStatus(problem=UNREACHABLE))
            finally:
                connection.cancel()
                rounds.cancel()
                await asyncio.gather(connection, rounds, return_exceptions=True)
        await rest(back_off.next(), stopping)
    return None
