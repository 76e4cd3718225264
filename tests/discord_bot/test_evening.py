"""A whole evening, as its members and its staff meet it."""

from console.desk.core import stored_settings
from console.desk.core.stored_settings import FloorSettings
from console.desk.events import events
from console.desk.floor.state import read_floor
from console.desk.ladder import result_log
from console.desk.ladder.result_log import ResultFilter
from console.desk.lan.ready_check import ReadySettings
from tests.discord_bot.community import community, in_a_loop
from tests.evening import add_battle

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]


@in_a_loop
async def test_ten_queue_one_misses_the_check_the_console_restarts_and_a_dispute_is_settled(desk):
    stored_settings.change(desk, FloorSettings, {"automatic": True, "start_ready": True, "start_after": 0})
    stored_settings.change(desk, ReadySettings, {"enabled": True, "seconds": 60})
    events.start(desk, "Friday pickups")
    arena = add_battle(desk, "Arena", "teams", seats=8)
    async with community(desk) as server:
        for name in NAMES:
            [menu, _] = server.live.components[1:]
            [teams] = [o.value for o in menu.children[0].options if o.label == "Teams"]
            form = await server[name].select(server.live, [teams], custom_id="queue")
            card = (await server[name].submit_modal(form, {"name": name})).response
            assert card.ephemeral
            assert "You are in the Teams queue" in card.content
        await server.settle()
        assert server.live_field("Queues") == f"**Teams** (10): {', '.join(NAMES)}"

        await server.wait(10)
        [call] = server.saying("Are you ready?")
        *present, absent = called = [player.name for player in read_floor(desk).battles[arena].seated]
        assert server.notified(call) == set(called)
        assert len(called) == 8
        for name in present:
            assert "You are ready" in (await server.press(name, call, "Ready")).content

        await server.wait(61)
        [missed], [call] = server.saying("You missed Arena"), server.saying("Are you ready?")
        assert server.notified(missed) == {absent}
        assert server.live_field("On a break") == absent
        [stand_in] = server.notified(call)
        assert stand_in not in called

        posted, live = len(server.requests("POST")), server.live.id
        await server.restart()
        assert (len(server.requests("POST")), server.live.id) == (posted, live)
        await server.press(stand_in, call, "Ready")
        await server.press(absent, missed, "I am back")
        await server.settle()
        [game] = server.saying("is on")
        assert server.notified(game) == {*present, stand_in}
        assert [message.id for message in server.messages] == [live, game.id]

        await server.wait(120)
        winners, losers = ([player.name for player in team] for team in read_floor(desk).battles[arena].teams)
        await server.press(losers[0], game, f"{losers[0]}'s side won")
        await server.settle()
        [report] = server.saying("Is that right?")
        assert server.notified(report) == set(winners)
        await server.press(winners[1], report, "Dispute")
        await server.settle()
        [dispute] = server.saying("has a dispute")
        assert server.notified(dispute) == {"staff"}
        refused = await server.press(losers[0], dispute, f"{losers[0]}'s side won")
        assert refused.content == "Only those with the staff role can do that."
        await server.press(server.referee, dispute, f"{winners[0]}'s side won")

        [result] = result_log.page(desk, ResultFilter()).results
        assert {part.name for part in result.parts if part.rank == 1} == set(winners)
        assert result.recorded_by == "staff: rita"
        events.end(desk)
        await server.settle()
        _, told, recap = server.messages
        assert f"{winners[0]}, {winners[1]} and 2 more beat" in told.content
        assert recap.content.startswith("## Friday pickups\n")
        assert "10 players  ·  1 game" in recap.content
        assert not server.notified(told) | server.notified(recap)
