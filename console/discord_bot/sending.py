"""Turns a message into what discord.py sends. Everything that the bot says passes through here."""

import io
from typing import Any

import discord

from console.discord_bot.message import (
    LONGEST_CHOICE,
    LONGEST_LABEL,
    LONGEST_TITLE,
    MOST_CHOICES,
    MOST_MENTIONS,
    MOST_ROWS,
    Embed,
    Menu,
    Message,
    clipped,
)
from console.names import MAX_LENGTH

COLOUR = 0x3B6FE0


def as_new(message: Message) -> dict[str, Any]:
    """The keyword arguments of a `send`."""
    parts = {
        "content": message.content,
        "embed": _embed(message.embed) if message.embed else None,
        "view": _view(message),
        "file": _file(message),
    }
    return {name: part for name, part in parts.items() if part} | {"allowed_mentions": _allowed(message)}


def as_edit(message: Message) -> dict[str, Any]:
    """The keyword arguments of an `edit`, which also takes away what the message no longer has."""
    return {
        "content": message.content or None,
        "embed": _embed(message.embed) if message.embed else None,
        "view": _view(message),
        "allowed_mentions": _allowed(message),
    }


def name_form(command: str, suggestion: str) -> discord.ui.Modal:
    form = discord.ui.Modal(title="Join the games", custom_id=command)
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="name", default=suggestion[:MAX_LENGTH], max_length=MAX_LENGTH
    )
    advice = "If you have played here before, give the name that your results are under."
    form.add_item(discord.ui.Label(text="Your name in the league", description=advice, component=box))
    form.stop()  # as in `_view`
    return form


def _allowed(message: Message) -> discord.AllowedMentions:
    return discord.AllowedMentions(
        everyone=False,
        users=[discord.Object(account) for account in message.accounts[:MOST_MENTIONS]],
        roles=[discord.Object(role) for role in message.roles],
        replied_user=False,
    )


def _file(message: Message) -> discord.File | None:
    attached = message.attachment
    return discord.File(io.BytesIO(attached.data), attached.name) if attached else None


def _embed(embed: Embed) -> discord.Embed:
    made = discord.Embed(title=clipped(embed.title, LONGEST_TITLE), description=embed.text, colour=COLOUR)
    for field in embed.fields:
        made.add_field(name=field.title, value=field.text, inline=False)
    return made


def _view(message: Message) -> discord.ui.View | None:
    rows = [row for row in message.rows if (row.options if isinstance(row, Menu) else row)]
    if not rows:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows[:MOST_ROWS]):
        if isinstance(row, Menu):
            view.add_item(_select(row, number))
            continue
        for label, command, style in row:
            text = clipped(label, LONGEST_LABEL)
            view.add_item(
                discord.ui.Button(label=text, custom_id=command, style=discord.ButtonStyle[style], row=number)
            )
    view.stop()  # or discord.py would keep every view for ever; presses are told apart by their ids alone
    return view


def _select(menu: Menu, row: int) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=clipped(option.label, LONGEST_CHOICE),
            value=option.value,
            default=option.chosen,
            description=clipped(option.description, LONGEST_CHOICE) or None,
        )
        for option in menu.options[:MOST_CHOICES]
    ]
    return discord.ui.Select(
        custom_id=menu.command,
        placeholder=clipped(menu.prompt, LONGEST_CHOICE),
        options=options,
        min_values=0 if menu.several else 1,
        max_values=len(options) if menu.several else 1,
        row=row,
    )
