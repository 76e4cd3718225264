"""Discord's limits, names that try to act, outages, and what stands in the bot's way."""

import asyncio
import re

import discord
import pytest

from console.desk.discord import members
from console.desk.floor import games, presence
from console.desk.setup import categories as category_setup
from console.discord_bot import service
from console.discord_bot.message import plain
from console.discord_bot.set_up import SetUp
from console.lobby import Shape
from tests.discord_bot.community import as_read, community, controls, in_a_loop
from tests.evening import add_battle, arrive, duel, ids

TRICKS = [
    *("@everyone", "<@123456789012345678>", "<@&1>", "<#1>", "<t:1:R>", ":smile:", "[a](https://x.io)"),
    *("discord.gg/abc", "**a**", "__a__", "||a||", "`a`", "~~a~~", "# a", "-# a", "> a", "1. a", "a\\"),
]


@pytest.mark.parametrize("name", TRICKS)
def test_a_name_reads_as_written_and_holds_nothing_that_discord_acts_on(name):
    shown = plain(name)
    assert as_read(shown) == name
    unescaped = re.sub(r"\\.", " ", shown)
    assert not re.search(r"[*_~|`\[<\\]|^[#>-]|^\d+\.|@\w|://|:\w+:|\w\.\w", unescaped)


@in_a_loop
async def test_a_crowd_keeps_within_the_limits_and_only_its_players_are_ever_notified(desk):
    """simcord refuses whatever is too long or too many, as Discord would."""
    for number in range(25):
        category_setup.add(desk, f"{'Long_title ' * 4}{number}", Shape.TWO_TEAMS, 2, 2)
    arrive(desk, *(f"{'*_' * 30}{number}" for number in range(150)))
    async with community(desk) as server:
        names = [*TRICKS, *(f"{'🙂' * 60}{number}" for number in range(12))]
        members.link(desk, {server[n].id: p for n, p in zip(names, arrive(desk, *names), strict=True)})
        for number in range(30):
            battle = add_battle(desk, f"@here {'_' * 50}{number}", "1v1", *names[2 * number : 2 * number + 2])
            if number < 15:
                games.start(desk, battle)
        await server.settle()
        calls = server.saying("is on")
        assert len(calls) < 5
        assert sorted(name for call in calls for name in server.notified(call)) == sorted(names)
        assert [len(menu["options"]) for menu in controls(server.live)[5:]] == [25, 25]
        assert re.search(r", and 1\d\d more$", server.live_field("Pool"))
        card = await server.press("@everyone", calls[0], "My status")
        await server.press("@everyone", card, "@everyone won")
        await server.slash("**a**", "preferences", game=f"{'Long_title ' * 4}24")
        assert len(await server["**a**"].autocomplete(server.channel, "queue", "game", "")) == 25
        await server.settle()
        bodies = [
            each.json.get("data", each.json) for each in server.env.http_requests if type(each.json) is dict
        ]
        assert {str(body["allowed_mentions"]["parse"]) for body in bodies if "choices" not in body} == {"[]"}
        assert not server.status.problem


@in_a_loop
async def test_an_outage_loses_no_result_and_calls_nobody_to_a_game_that_is_over(desk):
    async with community(desk) as server:
        await server.join("Ana", "Bo")
        await server.settle()
        server.env.inject_error("*", "/channels/*", status=503, times=None)
        battle, waits = add_battle(desk, "Duel", "1v1"), []
        for _ in range(7):
            presence.move(desk, ids(desk, "Ana", "Bo"), battle)
            games.start(desk, battle)
            waits.append(await server.bot.make_round())
            desk.clock.advance(60)
            games.finish(desk, battle, [1, 2])
        assert waits == [2, 4, 8, 16, 32, 60, 60]
        assert "cannot be reached" in server.status.problem
        server.env.backend.faults.clear()
        await server.restart()
        [_, digest] = server.messages
        assert (digest.content.count(" beat "), server.notified(digest)) == (7, set())
        assert server.status.sentence.endswith("is running in #pickup (Night Owls).")

        server.env.inject_error("POST", "/channels/*", status=400)
        duel(desk, "Ana", "Bo")
        await server.settle()
        duel(desk, "Bo", "Ana")
        await server.settle()
        assert server.messages[-1].content.startswith("**1v1** · Bo beat Ana")


@in_a_loop
async def test_the_live_message_is_edited_once_for_many_changes_and_stays_in_sight(desk):
    async with community(desk) as server:
        edits = len(server.requests("PATCH"))
        await server.join("Ana", "Bo", "Cy")
        await server.settle()
        assert (len(server.requests("PATCH")) - edits, server.live_field("Pool")) == (1, "Ana, Bo, Cy")
        server.env.backend.delete_message(server.channel.id, server.live.id)
        await server.env.settle()
        await server.settle()
        for _ in range(10):
            await server["Ana"].send(server.channel, "chatter")
        assert server.messages[0].id == server.live.id
        assert (await server.slash("Di", "pool")).embeds[0].description == "3 waiting · 0 playing"
        for is_pressed in (True, False):
            assert server.messages[0].id == server.live.id
            for number in range(60):
                await server.bot.make_round()
                if is_pressed and number == 30:
                    await server.press("Ana", server.live, "My status")
        assert server.messages[-1].id == server.live.id
        await server.bot.sign_off()
        assert ("is off" in server.live.embeds[0].description, controls(server.live)) == (True, [])
        await server.restart()
        assert server.live_field("Pool") == "Ana, Bo, Cy"


@in_a_loop
async def test_a_missing_permission_is_named_and_nothing_is_tried_without_it(desk):
    async with community(desk) as server:
        locked = discord.PermissionOverwrite(attach_files=False)
        channel = server.guild.create_text_channel("rules", overwrites={server.guild.default_role: locked})
        await server.restart(channel)
        assert server.status.problem.startswith("The bot lacks Attach Files in #rules.")
        assert not any(str(channel.id) in each.path for each in server.env.http_requests)
        asked = discord.Permissions(int(re.search(r"permissions=(\d+)", server.status.invitation)[1]))
        assert asked == discord.Permissions(
            view_channel=True, send_messages=True, embed_links=True, attach_files=True
        )


@in_a_loop
async def test_a_token_that_is_turned_down_is_tried_once_and_says_what_to_do(desk, mock, monkeypatch):
    monkeypatch.setattr("discord.http.Route.BASE", mock.origin)
    monkeypatch.setattr("console.discord_bot.pacing.LONGEST_BACK_OFF", 0)
    mock.answers = [(403, {}, {"message": "blocked"}), (401, {}, {"message": "401: Unauthorized", "code": 0})]
    told = []
    await service.run_bot(
        desk, SetUp("a.b.c"), lambda bot, token: bot.login(token), told.append, asyncio.Event()
    )
    assert [status.has_stopped for status in told] == [False, True]
    assert "press Reset Token" in told[-1].problem
    assert mock.requests == 2
