"""What members and staff can do, and who they are taken for."""

import asyncio
import copy
import io
import sqlite3
from contextlib import closing

from PIL import Image

from console.desk.discord import members
from console.desk.floor import games, presence
from console.desk.floor.state import read_floor
from console.desk.ladder import adjustments, result_log
from console.desk.league import aparts, attributes, bans, roster
from console.desk.setup import categories as category_setup
from console.desk.tournaments import calling
from console.files.documents.rule_set import templates
from console.lobby import Preference, State
from tests.desk.cups import Cup
from tests.desk.queueing import accepting, tick
from tests.discord_bot.community import community, controls, in_a_loop, labels
from tests.evening import add_battle, arrive, category, duel, ids, propose, seating


def here(desk):
    return {attendee.name: attendee.state for attendee in read_floor(desk).attendees.values()}


@in_a_loop
async def test_a_name_with_results_needs_approval_and_a_ban_follows_the_account(desk):
    roster.add(desk, ["Ana", "Bo"])
    duel(desk, "Ana", "Bo")
    async with community(desk) as server:
        assert "Staff must approve" in (await server.slash("Thief", "join", name="ana")).content
        assert "Staff must approve" in (await server.slash("Thief", "leave")).content
        assert "yet to answer" in (await server.slash("Thief", "join", name="Bo")).content
        await server.settle()
        [request] = server.saying("asks to be **Ana**, who has results")
        await server.press(server.referee, request, "Refuse")
        assert "refused your request" in (await server.slash("Thief", "join", name="Ana")).content
        await server.join("Ana")
        await server.settle()
        assert not here(desk)
        await server.press(server.referee, server.saying("asks to be")[0], "Approve")
        await server.settle()
        assert server.notified(server.saying("Staff approved")[0]) == {"Ana"}
        await server.press("Ana", server.live, "Join")
        assert here(desk) == {"Ana": State.READY}

        bans.ban(desk, ids(desk, "Ana")[0], reason="private matter")
        await server.restart()
        refused = (await server.press("Ana", server.live, "Join")).content
        assert refused.count("You are banned from all games for good.") == 1
        assert "private" not in refused
        assert "plays as “Ana”" in (await server.slash("Ana", "join", name="Somebody New")).content
        unlinking = await server.slash(server.referee, "staff unlink", member=server["Ana"])
        assert "cannot become another player" in unlinking.content
        assert (here(desk), [each.name for each in roster.members(desk)]) == ({}, ["Ana", "Bo"])


@in_a_loop
async def test_preferences_a_role_a_party_and_why_they_wait(desk):
    category_setup.publish_rule_set(desk, category(desk, "teams"), templates()["4v4 with roles"])
    add_battle(desk, "Melee", "ffa")
    async with community(desk) as server:
        await server.join("Ana", "Bo", "Cy")
        card = await server.press("Ana", server.live, "Preferences")
        card = await server.pick("Ana", card, "Choose a game", "FFA")
        card = await server.pick("Ana", card, "Your preference", "Never")
        card = await server.pick("Ana", card, "Your roles", "healer", "sniper")
        assert "**Never:** FFA" in card.content
        assert read_floor(desk).attendees[1].preferences == {"ffa": Preference.NEVER}
        assert set(attributes.sheet(desk, 1).attributes["roles"]) == {"healer", "sniper"}
        propose(desk)
        await server.settle()
        assert "(FFA) is set to never" in (await server.slash("Ana", "why")).content

        await server.slash("Bo", "party", member=server["Cy"])
        await server.settle()
        [invitation] = server.saying("invites you")
        assert server.notified(invitation) == {"Cy"}
        assert "for somebody else" in (await server.press("Ana", invitation, "Join Bo")).content
        assert "Your party: you and Bo" in (await server.press("Cy", invitation, "Join Bo")).content
        card = await server.pick("Bo", server.live, "Take a seat", "Melee")
        assert card.content.startswith("⚠️ Melee cannot be joined now")
        await server.press("Bo", card, "Let the party play against each other")
        card = await server.pick("Bo", server.live, "Take a seat", "Melee")
        assert seating(desk) == {"Melee": ["Bo", "Cy"]}
        card = await server.press("Bo", card, "Leave the party")
        await server.press("Bo", card, "Leave the battle")
        assert seating(desk) == {"Melee": ["Cy"]}


@in_a_loop
async def test_a_queues_match_is_accepted_and_a_result_counts_once_however_often_it_arrives(desk):
    accepting(desk)
    battle = add_battle(desk, "Duel", "1v1")
    async with community(desk) as server:
        await server.join("Ana", "Bo", "Cy")
        for name in ("Ana", "Bo"):
            await server.slash(name, "queue", game="1v1")
        tick(desk)
        await server.settle()
        [offer] = server.saying("queue has a match")
        assert server.notified(offer) == {"Ana", "Bo"}
        for name in ("Ana", "Bo"):
            await server.press(name, offer, "Accept")
        tick(desk)
        games.start(desk, battle)
        await server.settle()
        [game] = server.saying("is on")
        assert "Only those who play" in (await server.press("Cy", game, "Ana won")).content
        await server.press("Ana", game, "Ana won")
        card = await server.press("Bo", await server.slash("Bo", "report"), "Confirm")
        assert "You lost" in card.content
        presence.move(desk, ids(desk, "Ana", "Bo"), battle)
        games.start(desk, battle)
        desk.clock.advance(1)
        games.stop(desk, battle)
        games.start(desk, battle)
        assert "That game is over" in (await server.press("Bo", game, "Ana won")).content

        delivered = []
        server.env.backend.subscribers.append(lambda *event: delivered.append(copy.deepcopy(event)))
        await server.slash("Cy", "break")
        presence.set_state(desk, ids(desk, "Cy"), State.READY)
        server.env.backend.emit(*next(event for event in delivered if event[0] == "INTERACTION_CREATE"))
        await server.env.settle()
        assert here(desk)["Cy"] is State.READY

        board = (await server.slash("Cy", "board")).content.splitlines()
        assert [line.split()[1::2] for line in board[4:6]] == [["Ana", "1-0-0"], ["Bo", "0-1-0"]]
        plot = await server.slash("Ana", "plot")
        assert "after 1 game, 1st of 2" in plot.content
        assert Image.open(io.BytesIO(await plot.attachments[0].read())).size == (800, 400)
        assert "no result in 1v1" in (await server.slash("Cy", "plot")).content


@in_a_loop
async def test_the_silent_are_warned_and_checked_out_but_not_for_time_that_the_bot_was_deaf(desk):
    async with community(desk) as server:
        await server.join("Ana", "Bo")
        members.link(desk, {server["Cy"].id: arrive(desk, "Cy")[0]})  # the desk checked them in
        desk.clock.advance(2 * 3600)
        await server.wait(54 * 60)
        assert not server.saying("still there")
        await server.wait(2 * 60)
        warnings = {name: each for each in server.saying("still there") for name in server.notified(each)}
        assert warnings.keys() == {"Ana", "Bo"}
        await server.press("Bo", warnings["Bo"], "Still here")
        await server.wait(5 * 60)
        assert here(desk).keys() == {"Bo", "Cy"}
        assert server.notified(server.saying("You were checked out")[0]) == {"Ana"}


@in_a_loop
async def test_a_press_is_acknowledged_while_the_league_is_locked_and_answered_afterwards(desk, monkeypatch):
    monkeypatch.setattr("console.discord_bot.answering.PROMPTLY", 0.02)
    async with community(desk) as server:
        await server.join("Ana")
        answer, hand_over = await server.hold_back(server["Ana"].click(server.live, label="Take a break"))
        with closing(sqlite3.connect(desk.store.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            answering = asyncio.create_task(hand_over())
            while not (answer.acknowledged or answering.done()):
                await asyncio.sleep(0.005)
            assert (answer.deferred, here(desk)) == (True, {"Ana": State.READY})
        await answering
        [card] = filter(None, [answer.response, *answer.followups])
        assert (card.ephemeral, "You are on a break" in card.content) == (True, True)


@in_a_loop
async def test_nobody_is_told_that_a_game_can_start_which_the_referee_holds_up(desk):
    aparts.keep(desk, arrive(desk, "Ana", "Bo"), aparts.Apart.GAME)
    add_battle(desk, "Duel", "1v1", "Ana", "Bo")
    why = "cannot start: the house rules allow no game of just these players"
    async with community(desk) as server:
        assert server.live_field("Filling up").startswith(f"**Duel** · {why}")
        page = await server.slash(server.referee, "staff battle", name="Duel")
        assert (page.content.splitlines()[0], labels(page)) == (f"**Duel** {why}.", [])


@in_a_loop
async def test_a_board_with_a_rating_below_zero_says_what_that_means(desk):
    adjustments.adjust(desk, *arrive(desk, "Ana"), category(desk, "1v1"), -40)
    async with community(desk) as server:
        assert "only the gaps" in (await server.slash("Ana", "board", game="1v1")).content


@in_a_loop
async def test_staff_run_the_floor_the_log_and_a_tournament_under_their_own_name(desk):
    add_battle(desk, "Duel", "1v1")
    async with community(desk) as server:
        rita = server.referee
        await server.join("Ana")
        assert "staff role" in (await server.slash("Ana", "staff check-in", name="Bo")).content
        await server.slash(rita, "staff check-in", name="Bo")
        await server.slash(rita, "staff link", member=server["Bo"], name="bo")
        for name in ("Ana", "Bo"):
            await server.pick(rita, await server.slash(rita, "staff player", name=name), "Move to", "Duel")
        await server.press(rita, await server.slash(rita, "staff battle", name="duel"), "Start")
        first, second = [await server.slash(rita, "staff battle", name="Duel") for _ in range(2)]
        await server.pick(rita, first, "Who gave up", "Bo")
        assert "changed in the meantime" in (await server.press(rita, second, "Bo won")).content
        await server.settle()
        [choice] = await rita.autocomplete(server.channel, "staff result", "which", "an")
        assert choice["name"].startswith("Ana beat Bo by forfeit")
        for press, posted in (
            ("Bo won", "**Corrected** · Bo beat Ana"),
            ("Void", "**Voided** · Bo beat Ana"),
        ):
            await server.press(rita, await server.slash(rita, "staff result", which=choice["value"]), press)
            await server.settle()
            assert server.messages[-1].content.startswith(posted)
        assert [each.actor for each in result_log.amendments(desk, 1)] == ["staff: rita"] * 2

        cup = Cup(desk, ["Bo"], at_once=False, open_entry=True)
        await server.press("Ana", await server.slash("Ana", "next"), "Enter Cup")
        await server.press(rita, await server.slash(rita, "staff tournament", name="Cup"), "Begin")
        calling.tick(desk)
        await server.settle()
        assert server.notified(server.saying("your match is called")[0]) == {"Ana", "Bo"}
        assert "against Bo" in (await server.slash("Ana", "next")).content
        matches = await server.slash(rita, "staff tournament", name="Cup")
        match = await server.pick(
            rita, matches, "Choose a match", controls(matches)[0]["options"][0]["label"]
        )
        assert "Draw" not in labels(match)
        await server.press(rita, match, "Ana won")
        assert cup.places == {"Ana": 1, "Bo": 2}
