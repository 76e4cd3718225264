"""What any version stored opens whole in this one."""

import json
import random
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from console.desk import undo
from console.desk.background.scheduler import Scheduler
from console.desk.database import open_desk
from console.desk.floor.state import read_floor
from console.desk.league import roster
from console.errors import Refusal
from tests.desk.invariants import assert_lawful, assert_ratings_equal_a_replay
from tests.desk.walk import Walker
from tests.evening import HereAndNow
from tests.store.sample import FORMATS, seen

DAY = 86400
SEED, STEPS = 1, 150


def schema(desk):
    database = desk.store.database
    return {
        table: (
            sorted((column.name, column.data_type, column.null) for column in database.get_columns(table)),
            sorted((index.columns, index.unique) for index in database.get_indexes(table)),
        )
        for table in database.get_tables()
    }


@pytest.fixture(params=sorted(FORMATS.glob("*.juggler")), ids=lambda path: path.stem)
def old(request, tmp_path, clock):
    sample = request.param
    with closing(open_desk(tmp_path / shutil.copy(sample, tmp_path), clock=clock)) as opened:
        yield opened, json.loads(sample.with_suffix(".json").read_text(encoding="utf-8"))


def test_it_shows_what_it_showed_when_it_was_saved(old):
    desk, expected = old
    now = json.loads(json.dumps(seen(desk)))
    assert {key: now[key] for key in expected} == expected
    assert_lawful(desk)
    assert_ratings_equal_a_replay(desk)


def test_its_tables_become_those_of_a_new_file(old, desk):
    """Fails when a model changes without a step in migrations.py."""
    assert schema(old[0]) == schema(desk)


def test_its_actions_can_still_be_undone(old):
    desk, expected = old
    assert undo.undo(desk).label == f"Undone: {expected['activity'][0]}"


def test_a_forfeit_that_format_1_rated_by_its_place_is_rated_again(tmp_path, clock):
    path = shutil.copy(FORMATS / "format-1.juggler", tmp_path)
    with closing(sqlite3.connect(path)) as file, file:
        first_winner = "SELECT min(e.id) FROM entry e JOIN result r ON r.id = e.result_id WHERE rank = 1"
        assert file.execute(
            f"UPDATE entry SET forfeit = 1 WHERE id = ({first_winner} AND NOT voided)"
        ).rowcount
    with closing(open_desk(tmp_path / path, clock=clock)) as desk:
        assert_ratings_equal_a_replay(desk)


def test_its_whole_history_can_be_undone_and_redone(old):
    desk, expected = old
    entries = undo.activity(desk)
    for entry in entries:
        undo.revert(desk, entry.id)
    assert roster.is_empty(desk)
    for entry in reversed(undo.activity(desk)):
        undo.turn(desk, entry)
    now = json.loads(json.dumps(seen(desk)))
    assert {key: now[key] for key in expected} == expected


def test_opened_months_later_its_waits_go_on_and_its_history_still_fits(old, clock, monkeypatch):
    monkeypatch.setattr(time, "time", clock)
    desk = replace(old[0], clock=time.time)
    clock.advance(200 * DAY)
    scheduler = Scheduler(desk, HereAndNow(), pytest.fail)
    scheduler.make_round()
    scheduler.stop()
    assert max(clock() - waiter.waiting_since for waiter in read_floor(desk).waiting) < 60
    for entry in undo.activity(desk):
        undo.revert(desk, entry.id)
    assert roster.is_empty(desk)


def test_todays_actions_mix_with_undoing_its_own(old, clock):
    desk, rng = old[0], random.Random(SEED)
    its_own, turned = [entry.id for entry in undo.activity(desk)], 0
    for _ in range(STEPS):
        clock.advance(20)
        with suppress(Refusal):
            if rng.random() < 0.3:
                undo.turn(desk, rng.choice([each for each in undo.activity(desk, 999) if each.id in its_own]))
                turned += 1
            else:
                steps, weights = zip(*Walker(desk, rng).repertoire().items(), strict=True)
                rng.choices(steps, weights)[0]()
        assert_lawful(desk)
    assert turned > 5
    assert_ratings_equal_a_replay(desk)
