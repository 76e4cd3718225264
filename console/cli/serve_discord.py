"""Discord's part of `juggler serve`."""

import argparse
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from console.desk.core.action import Desk
from console.discord_bot import set_up
from console.discord_bot.set_up import BotStatus, SetUp
from console.errors import Refusal

TOKEN_VARIABLE = "JUGGLER_DISCORD_TOKEN"  # an option would show the token to every user of the computer


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("Discord").add_argument
    add("--webhook", metavar="URL", help="also post results and recaps to this webhook")
    add(
        "--discord",
        action="store_true",
        help=f"also run the bot, as it was set up in the window, or with the token in {TOKEN_VARIABLE}",
    )
    add("--discord-channel", type=int, metavar="ID", help="the bot's channel; without one, they are listed")
    add("--discord-staff", type=int, metavar="ID", help="the role whose members are staff")


def wanted(arguments: argparse.Namespace, league: Path) -> SetUp:
    """Only what the options ask for is switched on, whatever the window has. Nothing is stored."""
    webhook = "" if arguments.webhook is None else set_up.valid_webhook(arguments.webhook)
    given = {"channel": arguments.discord_channel, "staff_role": arguments.discord_staff}
    places = {name: place for name, place in given.items() if place is not None}
    if not (arguments.discord or places):
        return SetUp(webhook=webhook)
    stored = set_up.load(league)
    token = os.environ.get(TOKEN_VARIABLE) or stored.token
    if not token:
        raise Refusal(f"The bot has no token. Put it in {TOKEN_VARIABLE}, or set the bot up in the window.")
    return replace(stored, token=set_up.valid_token(token), bot_on=True, webhook=webhook, **places)


@contextmanager
def running(desk: Desk, chosen: SetUp) -> Iterator[Callable[[], list[str]]]:
    """Gives a function that says how it is doing."""
    if not chosen.is_on:
        yield list
        return
    from console.discord_bot.process import DiscordProcess

    process = DiscordProcess(desk, chosen, lambda: None)

    def news() -> list[str]:
        return list(
            filter(None, [_describe(process.bot, chosen) if chosen.bot_on else "", process.webhook.problem])
        )

    try:
        yield news
    finally:
        process.stop()


def _describe(bot: BotStatus, chosen: SetUp) -> str:
    lines, roles = [bot.sentence], bot.roles_beside(chosen.channel)
    if bot.invitation and not bot.live_in:
        lines.append(f"Invitation link: {bot.invitation}")
    if all(channel.id != chosen.channel for channel in bot.channels):
        lines += [f"  --discord-channel {channel.id}  {channel.title}" for channel in bot.channels]
    elif roles and all(role.id != chosen.staff_role for role in roles):
        lines += [
            "No role is staff. One could be:",
            *(f"  --discord-staff {r.id}  {r.title}" for r in roles),
        ]
    return "\n".join(lines)
