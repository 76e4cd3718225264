"""The slash commands. Each says what a control with the same verb would, so none has logic of its own."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

import discord
from discord import Interaction, app_commands

from console.desk.ladder import result_log
from console.desk.ladder.result_log import ResultFilter
from console.desk.league import roster
from console.discord_bot.answering import NAME, Answerer
from console.discord_bot.message import LONGEST_CHOICE, MOST_CHOICES, clipped
from console.discord_bot.pacing import aside
from console.discord_bot.scene import Scene, Scenes
from console.errors import Refusal
from console.names import MAX_LENGTH, search_key

Name = app_commands.Range[str, 1, MAX_LENGTH]
Choices = list[app_commands.Choice[str]]

# The commands that take no option: each with its verb and its description.
_SIMPLE = {
    "leave": ("leave", "Check out"),
    "break": ("break", "Take a break, during which nobody seats you"),
    "status": ("status", "Where you stand, and what you can do"),
    "pool": ("floor", "Who is waiting, and what is being played"),
    "why": ("status", "Why you are still waiting"),
    "report": ("status", "Say how your game ended"),
    "next": ("next", "Your next tournament match"),
}


def install(
    tree: app_commands.CommandTree[Any], guild: discord.Guild, answerer: Answerer, scenes: Scenes
) -> None:
    """For that server alone, where they then appear at once."""
    simple = [_simple(answerer, name, *rest) for name, rest in _SIMPLE.items()]
    for each in (*simple, *_for_members(answerer, scenes), _for_staff(answerer, scenes)):
        tree.add_command(each, guild=guild, override=True)


def _simple(answerer: Answerer, name: str, verb: str, description: str) -> Any:
    async def run(interaction: Interaction) -> None:
        await answerer.answer(interaction, verb)

    return app_commands.command(name=name, description=description)(run)


def _for_members(answerer: Answerer, scenes: Scenes) -> list[Any]:
    answer = answerer.answer
    games = _completion(scenes, lambda scene: (category.title for category in scene.floor.categories))

    @app_commands.command(description="Check in, and wait for a game")
    @app_commands.describe(name="The first time: your name in the league")
    async def join(interaction: Interaction, name: Name = "") -> None:
        await answer(interaction, *((NAME, "join", name) if name else ("join",)))

    @app_commands.command(description="Queue for one game")
    @app_commands.describe(game="Which one")
    @app_commands.autocomplete(game=games)
    async def queue(interaction: Interaction, game: Name) -> None:
        await answer(interaction, "queue-for", game)

    @app_commands.command(description="Which games you like, and your role")
    @app_commands.describe(game="The one to change")
    @app_commands.autocomplete(game=games)
    async def preferences(interaction: Interaction, game: Name = "") -> None:
        await answer(interaction, "preferences", game)

    @app_commands.command(description="The leaderboard")
    @app_commands.describe(game="Of which game")
    @app_commands.autocomplete(game=games)
    async def board(interaction: Interaction, game: Name = "") -> None:
        await answer(interaction, "board", game)

    @app_commands.command(description="Your rating over time")
    @app_commands.describe(game="In which game")
    @app_commands.autocomplete(game=games)
    async def plot(interaction: Interaction, game: Name = "") -> None:
        await answer(interaction, "plot", game)

    @app_commands.command(description="Invite somebody to your party, which plays together")
    @app_commands.describe(member="Whom")
    async def party(interaction: Interaction, member: discord.User) -> None:
        await answer(interaction, "invite", str(member.id))

    return [join, queue, preferences, board, plot, party]


def _for_staff(answerer: Answerer, scenes: Scenes) -> app_commands.Group:
    staff, answer = app_commands.Group(name="staff", description="For the staff role"), answerer.answer
    players = _completion(scenes, lambda scene: (member.name for member in roster.members(scene.desk)))
    battles = _completion(scenes, lambda scene: (each.name for each in scene.floor.battles.values()))
    cups = _completion(scenes, lambda scene: (view.setup.name for view in scene.tournaments.views))

    async def results(interaction: Interaction, typed: str) -> Choices:
        """Notes are searched too, and those are not for everybody."""
        if answerer.is_staff(interaction.user):
            with suppress(Refusal):
                desk = scenes.current().desk
                page = await aside(desk, lambda: result_log.page(desk, ResultFilter(typed)))
                return _choices((f"{r.headline} (result {r.id})", str(r.id)) for r in page.results)
        return []

    @staff.command(name="check-in", description="Check a player in. A new name joins the roster")
    @app_commands.autocomplete(name=players)
    async def check_in(interaction: Interaction, name: Name) -> None:
        await answer(interaction, "staff-check-in", name)

    @staff.command(description="Seat a player, mark them away, or check them out")
    @app_commands.autocomplete(name=players)
    async def player(interaction: Interaction, name: Name) -> None:
        await answer(interaction, "staff-player", name)

    @staff.command(description="Start or stop a battle, or record its result")
    @app_commands.autocomplete(name=battles)
    async def battle(interaction: Interaction, name: Name) -> None:
        await answer(interaction, "staff-battle", name)

    @staff.command(description="Correct or void a result")
    @app_commands.describe(which="Type a player's name, and pick from the list")
    @app_commands.autocomplete(which=results)
    async def result(interaction: Interaction, which: str) -> None:
        await answer(interaction, "staff-result", which)

    @staff.command(description="Begin a tournament, or run its matches")
    @app_commands.autocomplete(name=cups)
    async def tournament(interaction: Interaction, name: Name) -> None:
        await answer(interaction, "staff-tournament", name)

    @staff.command(description="Say which player a member is")
    @app_commands.autocomplete(name=players)
    async def link(interaction: Interaction, member: discord.User, name: Name) -> None:
        await answer(interaction, "staff-link", str(member.id), name)

    @staff.command(description="Let a member choose their name again")
    async def unlink(interaction: Interaction, member: discord.User) -> None:
        await answer(interaction, "staff-unlink", str(member.id))

    staff.add_command(_simple(answerer, "phones", "staff-phones", "Approve or refuse the phones that wait"))
    return staff


def _completion(scenes: Scenes, names: Callable[[Scene], Iterable[str]]) -> Any:
    async def complete(interaction: Interaction, typed: str) -> Choices:
        wanted = search_key(typed)
        with suppress(Refusal):
            return _choices((name, name) for name in names(scenes.current()) if wanted in search_key(name))
        return []

    return complete


def _choices(found: Iterable[tuple[str, str]]) -> Choices:
    first = islice(found, MOST_CHOICES)
    return [app_commands.Choice(name=clipped(text, LONGEST_CHOICE), value=value) for text, value in first]
