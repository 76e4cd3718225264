import re
import subprocess
import sys

from console.desk import undo
from console.desk.floor import games, presence
from console.desk.floor.state import read_floor
from console.desk.ladder import result_log, seasons
from console.desk.lan import access
from console.desk.league import bans
from console.lobby import State
from console.paths import resource
from console.rating.seasons import Carry
from console.web.app import ENDPOINTS
from tests.evening import add_battle, arrive, ids, propose
from tests.web.client import Client


def test_a_bot_reports_presence_fetches_moves_and_ends_the_game(desk, bot):
    battle = add_battle(desk, "Duel", "1v1")
    bot.post("/presence", names=["Ana", "Bo"])
    propose(desk)
    assert [move["to"] for move in bot.get("/moves").json["proposed"]] == ["Duel", "Duel"]
    presence.move(desk, ids(desk, "Ana", "Bo"), battle)
    moves = bot.get("/moves").json["moves"]
    assert [(m["player"], m["from"], m["to"]) for m in moves] == [("Ana", None, "Duel"), ("Bo", None, "Duel")]
    assert bot.get(f"/moves?after={moves[0]['id']}").json["moves"] == moves[1:]
    bot.post(f"/battles/{battle}/start")
    assert not bot.post("/presence", names=["Ana", "Bo"]).json["changed"]
    assert bot.post(f"/battles/{battle}/result", winner="Cy").error == "Cy is not playing in Duel."
    assert bot.post(f"/battles/{battle}/result", winner="bo").json["result"] == 1
    assert undo.activity(desk)[0][2:4] == ("bot: Lobby bot", "Duel: Bo beat Ana")
    bot.post("/presence", names=["Ana"], state="away")
    bot.post("/presence", names=["Bo", "Zed"], state="out")
    assert [(a.name, a.state) for a in read_floor(desk).attendees.values()] == [("Ana", State.AWAY)]


def test_a_retry_takes_effect_once_even_after_a_restart_or_a_revert(desk, serve, server, bot):
    def record(key, winner="Ana"):
        return bot.post("/results", key, teams=[[winner], ["Bo"]])

    assert record("game-1").json == {"changed": True, "result": 1, "repeated": False}
    server.stop()
    serve(bot.port)
    assert record("game-1").json == {"changed": True, "result": 1, "repeated": True}
    assert "different request" in record("game-1", "Cy").error
    undo.revert(desk, undo.activity(desk)[0].id)
    assert record("game-1").json["repeated"]
    assert bot.get("/board").json["rows"] == []
    assert record("game-2").json["result"] == 2


def test_a_refused_request_changes_nothing_and_does_not_use_up_its_key(desk, bot):
    assert "on both sides" in bot.post("/results", "k", teams=[["Ana"], ["ana"]]).error
    assert not bot.get("/floor").json["players"]
    assert not bot.post("/results", "k", teams=[["Ana"], ["Bo"]]).json["repeated"]


def test_the_stream_tells_of_moves_and_of_their_undoing_until_the_key_is_revoked(desk, bot):
    arrive(desk, "Ana")
    with bot.events() as stream:
        assert stream.until("floor")["players"][0]["name"] == "Ana"
        add_battle(desk, "Duel", "1v1", "Ana")
        assert stream.until("moves")["moves"][0]["to"] == "Duel"
        undo.undo(desk)
        assert stream.until("moves")["moves"][0]["from"] == "Duel"
        access.revoke_key(desk, access.keys(desk)[0].id)
        assert stream.until("nothing") is None


def test_the_description_covers_every_route_and_what_they_answer(desk, guest, bot):
    described = Client(bot.port).get("/openapi.json").json
    operations = [operation for path in described["paths"].values() for operation in path.values()]
    assert len({operation["operationId"] for operation in operations}) == len(ENDPOINTS)
    assert all(operation["description"] and operation["security"] for operation in operations)
    ana, _ = guest.join("Ana"), guest.join("Bo")
    games.start(desk, add_battle(desk, "Duel", "1v1", "Ana", "Bo"))
    shapes = {
        name: set(shape.get("properties", ())) for name, shape in described["components"]["schemas"].items()
    }
    assert set(ana.me) == shapes["Me"] - {"number"}
    assert set(ana.me["seat"]) == shapes["Battle"]
    for path, name in (("/floor", "Floor"), ("/moves", "Moves"), ("/board", "Board")):
        assert set(bot.get(path).json) == shapes[name]


def test_the_manual_lists_every_route_and_its_example_works(desk, server, bot):
    manual = resource("manual", "api.md").read_text(encoding="utf-8")
    offered = [e for e in ENDPOINTS if not e.path.startswith("/api/staff/")]
    assert [e.path for e in offered if f"`{e.method} {e.path.removeprefix('/api')}`" not in manual] == []
    [example] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    words = [sys.executable, "-c", example, server.link.address, bot.secret]
    ran = subprocess.run(words, capture_output=True, text=True, timeout=30, check=True)
    assert ran.stdout.split()[:2] == ["1", "Ana"]
    assert undo.activity(desk)[0].label == "Record: Ana beat Bo"


def test_the_public_keys_of_each_answer_stay(desk, guest, bot):
    joined = guest.post("/join", name="Ana").json
    ana = guest.using(joined["token"], joined["player"])
    receipt = bot.post("/results", teams=[["Bo"], ["Ana"]]).json
    add_battle(desk, "Duel", "1v1", "Ana")
    floor = bot.get("/floor").json
    player = "id name state battle queue waiting_since level ratings"
    for answer, wanted in (
        (joined, "token player name pending"),
        (receipt, "changed result repeated"),
        (floor, "categories battles players waiting"),
        (floor["categories"][0], "key title min_players max_players min_level rated"),
        (
            floor["battles"][0],
            "id name category seats lacks reserved started_at game players teams next awaited",
        ),
        (floor["players"][0], player),
        (ana.me, f"{player} preferences"),
        (bot.get("/moves").json, "moves proposed"),
        (bot.get("/moves").json["moves"][0], "id at player from to because"),
        (bot.get("/board").json, "category players rows"),
        (bot.get("/board").json["rows"][0], "place id name rating provisional wins losses draws"),
        (ana.get(f"/players/{ana.player}/rivals").json, "board rivals"),
        (ana.get(f"/players/{ana.player}/rivals").json["rivals"][0], "id name"),
    ):
        assert set(wanted.split()) <= answer.keys()


def test_a_misspelt_or_incomplete_request_is_malformed(desk, bot):
    misspelt = bot.get("/board?catgory=teams")
    assert (misspelt.status, "Did you mean 'category'?" in misspelt.error) == (400, True)
    assert bot.post(f"/battles/{add_battle(desk, 'Duel', '1v1')}/result").status == 400


def test_a_battle_or_a_result_can_be_a_forfeit(desk, bot):
    _, bo = arrive(desk, "Ana", "Bo")
    games.start(desk, battle := add_battle(desk, "Duel", "1v1", "Ana", "Bo"))
    drawn = bot.post(f"/battles/{battle}/result", ranks=[1, 1], forfeit=True)
    assert (drawn.status, drawn.error) == (409, "In a forfeit, somebody has to lose.")
    for answer in (
        bot.post(f"/battles/{battle}/result", winner="Ana", forfeit=True),
        bot.post("/results", teams=[["Ana"], ["Bo"]], forfeit=True),
    ):
        result = result_log.get(desk, answer.json["result"])
        assert (result.headline, result.plain.forfeits) == ("Ana beat Bo by forfeit", {bo})


def test_a_banned_player_is_told_until_when_and_gets_in_by_neither_phone_nor_bot(desk, guest, bot, clock):
    phone = guest.join("Mallory")
    bans.ban(desk, phone.player, 3, reason="Cheating")
    [told] = phone.me["bans"]
    assert (phone.me["state"], told["until"]) == ("out", clock() + 3 * 24 * 3600)
    attempts = [
        phone.act("state", state="ready"),
        phone.post("/sign-out"),
        guest.post("/join", name="mallory"),
        guest.post("/join", name="Mall0ry"),
        bot.post("/presence", names=["Mallory"]),
        bot.post("/presence", names=["Mall0ry"]),
        bot.post(f"/players/{phone.player}/state", state="ready"),
    ]
    assert attempts[0].error == told["sentence"]
    assert all(each.status == 409 and "banned from all games until" in each.error for each in attempts)
    assert "Cheating" not in str([phone.me, *(each.body for each in attempts)])
    assert bot.post("/presence", names=["Mallory", "Mall0ry", "Bo"]).json["changed"]
    assert [each["name"] for each in bot.get("/floor").json["players"]] == ["Bo"]
    clock.advance(3 * 24 * 3600)
    assert (phone.me["bans"], phone.act("state", state="ready").status) == ([], 200)


def test_the_board_says_that_its_records_span_the_seasons(desk, bot):
    bot.post("/results", teams=[["Ana"], ["Bo"]])
    assert bot.get("/board").json["note"] == ""
    seasons.start(desk, "Spring", Carry.KEEP)
    assert bot.get("/board").json["note"] == "Wins and losses are those of all seasons together."
