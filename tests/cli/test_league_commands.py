import json
import subprocess
import sys
from datetime import datetime

import pytest

from tests.support import ROOT


@pytest.fixture
def db(tmp_path):
    return tmp_path / "new" / "league.juggler"


def test_record_creates_the_database_and_the_players(juggler, db):
    stored = juggler("record", "--db", db, "Ana", "Bo", "--at", "2024-03-01T19:30", "--json").json
    assert stored["teams"] == [["Ana"], ["Bo"]]
    assert stored["ratings"] == {"Ana": 642, "Bo": 558}
    assert stored["played_at"].startswith("2024-03-01T19:30:00")
    players = juggler("players", "--db", db, "--json").json
    assert players[0] == {
        "name": "Ana",
        "level": 1,
        "preferences": dict.fromkeys(["1v1", "ffa", "planetwars", "teams", "coop"], "like"),
    }


def test_the_leaderboard_counts_wins_draws_and_forfeits(juggler, db):
    for words in (
        ["Ana", "Bo"],
        ["ana ", "BO", "--draw"],
        ["Ana", "Cy", "--forfeit"],
        ["Cy", "Ana", "--walkover"],
    ):
        assert juggler("record", "--db", db, *words).status == 0
    board = juggler("leaderboard", "--db", db, "--json").json
    records = {row["name"]: (row["wins"], row["losses"], row["draws"]) for row in board}
    assert records == {"Ana": (2, 0, 1), "Bo": (0, 1, 1), "Cy": (0, 1, 0)}
    assert board[0]["name"] == "Ana"
    assert juggler("leaderboard", "--db", db, "--category", "Teams", "--json").json == []
    assert juggler("leaderboard", "--db", db).out.splitlines()[1].split()[:2] == ["1", "Ana"]


def test_results_are_rated_in_the_order_played_not_recorded(juggler, db, tmp_path):
    games = [("Ana", "Bo", "2024-01-01"), ("Bo", "Cy", "2024-01-02"), ("Cy", "Ana", "2024-01-03")]
    boards = []
    for path, order in ((db, games), (tmp_path / "reversed.juggler", games[::-1])):
        for winner, loser, day in order:
            juggler("record", "--db", path, winner, loser, "--at", day)
        boards.append(juggler("leaderboard", "--db", path, "--json").json)
    assert boards[0] == boards[1]


def test_inactive_players_are_hidden_but_not_lost(juggler, db):
    juggler("record", "--db", db, "Ana", "Bo", "--at", "2020-01-01")
    juggler("record", "--db", db, "Cy", "Di", "--at", "2021-01-01")
    assert [row["name"] for row in juggler("leaderboard", "--db", db, "--json").json] == ["Cy", "Di"]
    assert len(juggler("leaderboard", "--db", db, "--all", "--json").json) == 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["record", "Ana", "ANA"], "against themselves"),
        (["record", "Ana", " "], "name cannot be empty"),
        (["record", "Ana", "Bo", "--at", "soonish"], "cannot be read as a date"),
        (["record", "Ana", "Bo", "--at", "01/02/2020"], "day or the month first"),
        (["record", "Ana", "Bo", "--at", "2999-01-01"], "in the future"),
        (["record", "Ana", "Bo", "--category", "chess"], "no category 'chess'"),
        (["record", "Ana", "Bo", "--draw", "--forfeit"], "not allowed with"),
        (["players"], "no database"),
        (["leaderboard"], "no database"),
    ],
)
def test_bad_input_names_its_cause_and_creates_nothing(juggler, db, words, cause):
    ran = juggler(*words, "--db", db, "--json")
    assert (ran.status in (1, 2), ran.out) == (True, "")
    assert cause in ran.err
    assert not db.parent.exists()


def test_no_command_imports_qt(db):
    script = (
        "import importlib, sys; from console.cli import main\n"
        "for module, _ in main.COMMANDS.values(): importlib.import_module(f'console.cli.{module}')\n"
        f"main.run(main.parse(['record', '--db', {str(db)!r}, 'Ana', 'Bo']))\n"
        "print('PySide6' in sys.modules)"
    )
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout.splitlines()[-1:] == ["False"], ran.stderr


def test_names_that_arrive_as_raw_bytes_are_read_as_utf_8(juggler, db):
    assert juggler("record", "--db", db, "Zo\udcc3\udcab", "Bo", "--json").json["teams"][0] == ["Zoë"]


def test_a_note_that_is_not_text_is_refused_and_creates_nothing(juggler, db):
    assert juggler("record", "--db", db, "Ana", "Bo", "--note", "\udcff").status == 2
    assert not db.parent.exists()


def test_a_path_that_the_system_refuses_gets_a_message(juggler, tmp_path):
    ran = juggler("players", "--db", tmp_path / ("z" * 300))
    assert ran.status == 1
    assert "z" * 300 in ran.err


def test_a_flag_that_would_be_ignored_is_refused(juggler, desk, tmp_path):
    early = juggler("--demo", "players", "--db", desk.store.path)
    assert (early.status, "--demo is for the window" in early.err) == (2, True)
    stray = juggler("export", "--db", desk.store.path, tmp_path / "results.csv", "--board", "raw")
    assert (stray.status, "--board applies to a board only" in stray.err) == (1, True)


def test_adjust_sets_a_rating_from_that_time_on(juggler, db):
    juggler("record", "--db", db, "Ana", "Bo", "--at", "2024-03-01T19:30")
    words = ("--rating", "558", "--at", "2024-03-02", "--reason", "A fluke", "--json")
    made = juggler("adjust", "--db", db, "ana", *words).json
    assert (made["name"], made["rating"], made["reason"], made["at"][:10]) == (
        "Ana",
        558,
        "A fluke",
        "2024-03-02",
    )
    board = juggler("leaderboard", "--db", db, "--json").json
    assert [(row["place"], row["rating"]) for row in board] == [(1, 558), (1, 558)]
    juggler("adjust", "--db", db, "Bo", "--rating", "-20")
    assert "below zero" in juggler("leaderboard", "--db", db).out
    assert "Did you mean 'Ana'?" in juggler("adjust", "--db", db, "Anna", "--rating", "1").err


def test_a_league_of_one_category_needs_no_category_named(juggler, tmp_path):
    venue, league = tmp_path / "venue.json", tmp_path / "club.juggler"
    doubles = {"key": "doubles", "min_players": 4, "max_players": 4}
    venue.write_text(json.dumps({"categories": [doubles], "players": [{"name": "Ana", "elo": 750}]}))
    juggler("setup", venue, "--db", league)
    assert [
        (row["name"], row["rating"]) for row in juggler("leaderboard", "--db", league, "--json").json
    ] == [("Ana", 750)]


def test_ban_for_a_time_from_one_game_or_for_good_and_lift(juggler, tmp_path):
    db = tmp_path / "league.juggler"
    juggler("record", "--db", db, "Ana", "Bo")
    timed = juggler(
        "ban", "ana", "--db", db, "--days", 2, "--category", "ffa", "--reason", "Rude", "--json"
    ).json
    lasts = datetime.fromisoformat(timed.pop("until")) - datetime.fromisoformat(timed.pop("at"))
    assert (lasts.days, timed) == (2, {"name": "Ana", "category": "ffa", "reason": "Rude", "lifted": False})
    assert juggler("ban", "Ana", "--db", db).out == "Ana is banned from all games for good.\n"
    assert "no ban from 1v1 alone" in juggler("ban", "Ana", "--db", db, "--lift", "--category", "1v1").err
    assert juggler("ban", "Ana", "--db", db, "--lift", "--json").json["lifted"]
    assert "Ana is not banned" in juggler("ban", "Ana", "--db", db, "--lift").err
    assert "Did you mean 'Ana'" in juggler("ban", "Anna", "--db", db).err
