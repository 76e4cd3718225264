import csv
import json
import time
from contextlib import closing

import pytest

from console.desk import undo
from console.desk.core.action import COMMAND_LINE
from console.desk.database import open_desk
from console.desk.ladder import corrections, result_log, seasons
from console.desk.ladder.results import NewResult
from console.rating.seasons import Carry
from console.store import backups
from tests.desk.dumps import dump
from tests.support import CASES, case, outside

EXPECTED = case("imports/expected.json")
GAMES = "date,winner,loser\n2024-01-05,Ana,Bo\n2024-01-05,Ana,Bo\n2024-01-06,Cy,Ana\n"


@pytest.fixture
def db(tmp_path):
    return tmp_path / "club.juggler"


@pytest.fixture
def sheet(tmp_path):
    def write(text, name="games.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def records(juggler, db):
    boards = [
        juggler("leaderboard", "--db", db, "--category", key, "--all", "--json").json
        for key in ("1v1", "teams")
    ]
    return {
        row["name"]: {key: row[key] for key in ("wins", "losses", "draws")}
        for board in boards
        for row in board
    }


@pytest.mark.parametrize("name", EXPECTED)
def test_each_case_gives_its_expected_result_and_adds_nothing_the_second_time(juggler, db, name):
    expected = EXPECTED[name]
    done = juggler("import", CASES / "imports" / name, "--db", db, "--json").json
    counts = ("players", "matches", "walkovers", "unplayed")
    assert [done[key] for key in counts] == [expected.get(key, 0) for key in counts]
    if expected["kind"] == "results":
        assert records(juggler, db) == {name: r for name, r in expected["records"].items() if any(r.values())}
    else:
        listed = {
            player["name"]: player["preferences"] for player in juggler("players", "--db", db, "--json").json
        }
        stated = expected["preferences"]
        assert listed == {
            name: {key: word or "like" for key, word in stated[name].items()} for name in stated
        }
    with closing(open_desk(db)) as desk:
        before = dump(desk)
        again = juggler("import", CASES / "imports" / name, "--db", db, "--json").json
        assert (again["matches"], again["duplicates"]) == (0, expected["matches"])
        assert dump(desk) == before


@pytest.mark.parametrize(
    ("name", "category", "matches", "players"),
    [
        ("halo2_duel", "1v1", 6028, 1653),
        ("halo2_team", "teams", 972, 2486),
        ("f1_ffa", "ffa", 1160, 679),
        ("football_draws", "1v1", 49_520, 337),
    ],
)
def test_real_histories_import_whole(juggler, db, name, category, matches, players):
    done = juggler("import", outside(f"results/{name}.csv"), "--db", db, "--json").json
    assert (done["matches"], done["players"], done["skipped"]) == (matches, players, [])
    assert len(juggler("leaderboard", "--db", db, "--category", category, "--all", "--json").json) == players


@pytest.mark.parametrize("dated", [True, False])
def test_identical_rows_are_two_matches_and_a_longer_file_adds_only_what_is_new(juggler, db, sheet, dated):
    longer = GAMES + "2024-01-05,ana,BO\n2024-01-07,Bo,Ana\n"
    added = []
    for text in (GAMES, longer, longer):
        text = text if dated else "".join(line.partition(",")[2] for line in text.splitlines(keepends=True))
        done = juggler("import", sheet(text), "--db", db, "--json").json
        added.append((done["matches"], done["duplicates"]))
    assert added == [(3, 0), (2, 3), (0, 5)]


def test_an_import_is_one_undo_and_has_a_backup_before_it(juggler, db, sheet):
    juggler("record", "--db", db, "Ana", "Zed")
    with closing(open_desk(db, actor=COMMAND_LINE)) as desk:
        before = dump(desk)
        juggler("import", sheet("category," + GAMES.replace("\n2", "\nChess,2")), "--db", db)
        assert len(juggler("leaderboard", "--db", db, "--category", "chess", "--json").json) == 3
        assert undo.undo(desk).label == "Undone: Import games.csv"
        assert dump(desk) == before
    [backup] = backups.listed(db)
    with closing(open_desk(backup.path)) as copy:
        assert (backup.reason, dump(copy)) == (backups.BackupReason.BEFORE_IMPORT, before)


def test_skipped_rows_are_named_and_strict_refuses_them(juggler, db, sheet):
    path = sheet(GAMES + "2024-01-08,Bo,bo\n")
    refused = juggler("import", path, "--db", db, "--strict")
    assert (refused.status, db.exists()) == (1, False)
    ran = juggler("import", path, "--db", db, "--json")
    assert (ran.json["matches"], [row["line"] for row in ran.json["skipped"]]) == (3, [5])
    assert all("games.csv, line 5" in text for text in (refused.err, ran.err))


def test_ambiguous_dates_name_the_flag_that_settles_them(juggler, db, sheet, tmp_path):
    path = sheet("date,winner,loser\n01/02/2024,Ana,Bo\n")
    assert "--dates dmy" in juggler("import", path, "--db", db).err
    assert not db.exists()
    juggler("import", path, "--db", db, "--dates", "mdy")
    juggler("export", "--db", db, tmp_path / "out.csv")
    assert "2024-01-02" in (tmp_path / "out.csv").read_text()


def test_assigned_columns_are_remembered(juggler, db, sheet):
    assert juggler("import", sheet("x,y\nAna,Bo\n"), "--db", db, "--columns", "loser,winner").status == 0
    juggler("import", sheet("x,y\nCy,Bo\n"), "--db", db)
    assert records(juggler, db)["Bo"]["wins"] == 2


def test_a_dry_run_writes_nothing(juggler, db, sheet):
    assert (
        "Would import 3 new matches for 1v1" in juggler("import", sheet(GAMES), "--db", db, "--dry-run").out
    )
    assert not db.exists()


@pytest.mark.parametrize("extension", ["csv", "xlsx", "json"])
def test_results_and_rosters_import_again_without_loss(juggler, db, sheet, tmp_path, extension):
    juggler("import", sheet("name,level,ffa\n=x=,7,never\n007,2,best\nNA,3,ok\n"), "--db", db)
    juggler("import", CASES / "imports" / "teams-joined-names.csv", "--db", db)
    juggler("import", sheet("winner,loser\nNA,007\n"), "--db", db)
    for words in (["--draw", "--score", "1:1"], ["--forfeit", "--note", "-left, early"], ["--walkover"]):
        juggler("record", "--db", db, "=x=", "007", *words)
    copy, texts = tmp_path / "copy.juggler", []
    for what in ("roster", "results"):
        file = tmp_path / f"{what}.{extension}"
        assert juggler("export", "--db", db, "--what", what, file).status == 0
        assert juggler("import", file, "--db", copy, "--json").json["skipped"] == []
        assert juggler("import", file, "--db", db, "--json").json["matches"] == 0
    for path in (db, copy):
        juggler("export", "--db", path, tmp_path / "again.csv")
        texts.append([(tmp_path / "again.csv").read_text("utf-8-sig"), juggler("players", "--db", path).out])
    assert texts[0] == texts[1]
    assert texts[0][0].startswith("match_id,played_at,team,rank,player,")


def test_boards_and_histories_are_exported(juggler, db, sheet, tmp_path):
    juggler("import", sheet(GAMES.replace("Cy", "<b>Cy")), "--db", db)
    for words in (["board.html"], ["board.json", "--what", "board"], ["history.csv", "--what", "history"]):
        assert juggler("export", "--db", db, tmp_path / words[0], *words[1:]).status == 0
    board = json.loads((tmp_path / "board.json").read_text())
    assert [row["name"] for row in board] == [
        row["name"] for row in juggler("leaderboard", "--db", db, "--json").json
    ]
    assert "&lt;b&gt;Cy" in (tmp_path / "board.html").read_text(encoding="utf-8")
    rows = list(csv.DictReader((tmp_path / "history.csv").read_text().splitlines()))
    assert [row["game"] for row in rows if row["player"] == "Ana"] == ["1", "2", "3"]
    assert next(row["rating"] for row in rows if row["player"] == "Ana") == "642"


@pytest.mark.parametrize(("key", "has_ratings"), [("1v1", True), ("coop", False)])
def test_a_boards_page_shows_ratings_only_where_games_are_rated(juggler, db, tmp_path, key, has_ratings):
    juggler("record", "--db", db, "Ana", "Bo", "--category", key)
    juggler("export", "--db", db, tmp_path / "board.html", "--category", key)
    page = (tmp_path / "board.html").read_text(encoding="utf-8")
    assert ("Ana" in page, "Skill rating" in page) == (True, has_ratings)


@pytest.mark.parametrize(
    ("name", "cause"), [("out.pdf", "must end in"), ("absent/out.csv", "does not exist")]
)
def test_an_export_that_cannot_be_written_says_why(juggler, db, tmp_path, name, cause):
    juggler("record", "--db", db, "Ana", "Bo")
    ran = juggler("export", "--db", db, tmp_path / name)
    assert (ran.status, cause in ran.err) == (1, True)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("P1,P2,Score 1,Score 2\nAna,Bo,1.5,1200", "P1;P2;Score 1;Score 2\nAna;Bo;1,5;1.200,0"),
        ("P1,P2,Score\nAna,Bo,2-1", "P1,P2,Score\nAna,Bo,02:01:00"),
    ],
)
def test_a_sheet_that_was_saved_another_way_adds_nothing(juggler, db, sheet, first, second):
    juggler("import", sheet(first), "--db", db)
    again = juggler("import", sheet(second), "--db", db, "--json").json
    assert (again["matches"], again["duplicates"]) == (0, 1)


def test_a_longer_file_whose_commonest_shape_has_changed_adds_only_what_is_new(juggler, db, sheet):
    juggler("import", sheet(GAMES), "--db", db)
    longer = juggler("import", sheet(GAMES + "2024-01-07,Ana & Bo,Cy & Di\n" * 4), "--db", db, "--json").json
    assert (longer["matches"], longer["duplicates"]) == (4, 3)


@pytest.mark.parametrize(
    ("first", "second", "new"),
    [
        ("Ana,Bo", "Ana,Bo", 0),
        ("Ana,Bo", "Bo,Ana", 0),
        ("Ana,Bo Bo,Ana", "Ana,Bo Bo,Ana", 0),
        ("Ana,Bo Ana,Bo", "Bo,Ana Ana,Bo", 0),
        ("Ana,Bo", "Ana,Bo Bo,Ana", 1),
    ],
)
def test_a_result_that_was_corrected_is_not_imported_again(juggler, db, sheet, first, second, new):
    def games(rows):
        return sheet("date,winner,loser\n" + "".join(f"2024-01-05,{row}\n" for row in rows.split()))

    juggler("import", games(first), "--db", db)
    with closing(open_desk(db)) as desk:
        wrong = result_log.get(desk, 1)
        corrections.correct(desk, wrong.id, wrong.category, NewResult(wrong.plain.teams, [2, 1]))
    assert juggler("import", games(second), "--db", db, "--json").json["matches"] == new


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed here")
@pytest.mark.parametrize("date", ["2024-01-05", "2024-01-05 19:30", "2024-01-05T19:30+01:00"])
def test_a_sheet_adds_nothing_in_another_time_zone(juggler, db, sheet, date):
    games, added = sheet(f"date,winner,loser\n{date},Ana,Bo\n"), []
    try:
        with pytest.MonkeyPatch.context() as patch:
            for zone in ("CET-1", "PST8"):
                patch.setenv("TZ", zone)
                time.tzset()
                added.append(juggler("import", games, "--db", db, "--json").json["matches"])
    finally:
        time.tzset()
    assert added == [1, 0]


def test_half_a_character_in_a_note_does_not_stop_an_import(juggler, db, sheet):
    games = sheet(json.dumps([{"winner": "Ana", "loser": "Bo", "note": "cut \ud83d"}]), "games.json")
    assert juggler("import", games, "--db", db, "--json").json["matches"] == 1


def test_a_seasons_board_is_exported(juggler, db, sheet, tmp_path):
    juggler("import", sheet("date,winner,loser\n2020-01-05,Ana,Bo\n2024-01-05,Cy,Bo\n"), "--db", db)
    with closing(open_desk(db)) as desk:
        seasons.start(desk, "Late", Carry.KEEP, 1_650_000_000)
    target = tmp_path / "board.json"
    juggler("export", "--db", db, target, "--what", "board", "--season", "Late")
    assert [(row["name"], row["losses"]) for row in json.loads(target.read_text())] == [("Cy", 0), ("Bo", 1)]
    assert juggler("export", "--db", db, target, "--season", "Late").status != 0
