"""What happens to the file itself: creating, refusing, upgrading, and being killed."""

import os
import sqlite3
from contextlib import closing

import pytest

from console.desk.database import open_desk
from console.desk.league import roster
from console.errors import Refusal
from console.store import migrations, sqlite
from tests.evening import arrive


def sql(path, *statements):
    with closing(sqlite3.connect(path)) as connection, connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture
def saved(desk):
    arrive(desk, *(f"Player {number}" for number in range(300)))
    desk.close()
    return desk.store.path


def test_a_new_file_says_whose_it_is_and_which_format(saved):
    assert sql(saved, "PRAGMA application_id") == [(sqlite.APPLICATION_ID,)]
    assert sql(saved, "PRAGMA user_version") == [(migrations.latest_version(),)]
    assert list(contents(saved.parent)) == [saved.name]


def overwrite_the_middle(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2 :] = b"\xff" * (len(data) - len(data) // 2)
    path.write_bytes(data)


def make_foreign(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = wal", "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 999"), "newer Juggler Console"),
        (make_foreign, "not a Juggler database"),
        (lambda path: path.write_text("name,rating\nAna,900\n" * 50), "not a Juggler database"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (overwrite_the_middle, "damaged"),
    ],
    ids=["newer", "foreign", "text", "cut off", "overwritten"],
)
def test_a_file_that_cannot_be_used_is_refused_and_left_untouched(saved, spoil, cause):
    spoil(saved)
    before = contents(saved.parent)
    with pytest.raises(Refusal, match=cause) as refused:
        open_desk(saved, create=True)
    assert saved.name in str(refused.value)
    assert contents(saved.parent) == before


def test_opening_without_create_makes_nothing(tmp_path):
    with pytest.raises(Refusal, match="no database"):
        open_desk(tmp_path / "nested" / "absent.juggler")
    assert not (tmp_path / "nested").exists()


def test_a_folder_or_a_path_under_a_file_is_refused(tmp_path, saved):
    with pytest.raises(Refusal, match="not a file"):
        open_desk(tmp_path, create=True)
    with pytest.raises(Refusal, match="cannot be created"):
        open_desk(saved / "inside.juggler", create=True)


def test_odd_characters_in_the_path_do_no_harm(tmp_path):
    path = tmp_path / ("50% off #1 Лига" if os.name == "nt" else "50% off? #1 Лига") / "a&b.juggler"
    open_desk(path, create=True).close()
    with closing(open_desk(path)) as desk:
        assert roster.members(desk) == []


def test_an_older_file_is_upgraded_step_by_step(saved, monkeypatch):
    steps = [
        lambda database: database.execute_sql("ALTER TABLE player ADD COLUMN motto TEXT"),
        lambda database: database.execute_sql("UPDATE player SET motto = 'gg'"),
    ]
    monkeypatch.setattr(migrations, "UPGRADES", [*migrations.UPGRADES, *steps])
    with closing(open_desk(saved)) as desk:
        assert len(roster.members(desk)) == 300
    assert sql(saved, "SELECT DISTINCT motto FROM player") == [("gg",)]
    assert sql(saved, "PRAGMA user_version") == [(migrations.latest_version(),)]


def test_an_upgrade_that_fails_leaves_the_old_format_whole(saved, monkeypatch):
    version = migrations.latest_version()
    steps = [lambda database: database.execute_sql("DELETE FROM presence"), lambda database: 1 / 0]
    monkeypatch.setattr(migrations, "UPGRADES", [*migrations.UPGRADES, *steps])
    with pytest.raises(ZeroDivisionError):
        open_desk(saved)
    assert sql(saved, "PRAGMA user_version") == [(version,)]
    assert sql(saved, "SELECT count(*) FROM presence") == [(300,)]


def test_two_databases_are_open_side_by_side(desk, tmp_path):
    with closing(open_desk(tmp_path / "other.juggler", create=True)) as other:
        arrive(desk, "Ana")
        with desk.reading():
            arrive(other, "Bo")
            assert [member.name for member in roster.members(desk)] == ["Ana"]
        assert [member.name for member in roster.members(other)] == ["Bo"]
