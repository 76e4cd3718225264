import asyncio
import sqlite3
from contextlib import closing

import pytest

from console.desk import undo
from console.desk.core.action import editing
from console.desk.core.write_batching import Writer
from console.desk.floor import presence
from console.desk.league import roster
from console.errors import Refusal
from console.store.faults import StorageFault


def together(desk, *works):
    async def run():
        writer = Writer(desk, lambda: None)
        return await asyncio.gather(*map(writer.do, works), return_exceptions=True)

    return asyncio.run(run())


def arriving(name):
    return lambda desk: presence.arrive(desk, [name]).label


def failing(error):
    def work(desk):
        with editing(desk) as edit:
            roster.enrol(edit, ["Half done"])
            raise error

    return work


def test_a_refusal_costs_the_others_nothing_and_news_comes_after_the_commit(desk):
    def hear(change):
        with closing(sqlite3.connect(desk.store.path)) as other:
            visible.append(
                other.execute("SELECT count(*) FROM action WHERE label = ?", [change.label]).fetchone()
            )

    visible, refusal = [], Refusal("No.")
    desk.listeners.append(hear)
    answers = together(desk, arriving("Ana"), failing(refusal), arriving("Bo"))
    assert answers == ["Check in Ana", refusal, "Check in Bo"]
    assert visible == [(1,), (1,)]
    assert [member.name for member in roster.members(desk)] == ["Ana", "Bo"]


def test_a_write_that_waits_for_the_lock_holds_nothing_else_up(desk, monkeypatch):
    async def run(other):
        writer = Writer(desk, lambda: None)
        with monkeypatch.context() as hurried:
            hurried.setattr("console.desk.core.write_batching.LOCK_PATIENCE", 0)
            impatient = writer.do(arriving("Ana"))
        patient = writer.do(arriving("Bo"))
        with pytest.raises(StorageFault, match="locked"):
            await impatient
        await asyncio.sleep(0.02)
        assert (roster.members(desk), patient.done()) == ([], False)
        other.rollback()  # on the writer's own thread, so a writer that blocked could never see it
        return await patient

    with closing(sqlite3.connect(desk.store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert asyncio.run(run(other)) == "Check in Bo"
    assert desk.store.database.pragma("busy_timeout") == 5000


def test_nobody_is_told_of_success_when_the_disk_fails(desk, monkeypatch):
    monkeypatch.setattr("console.desk.core.write_batching.LONGEST_HOLD", 60)
    fault = StorageFault("The disk is full.")
    assert together(desk, arriving("Ana"), failing(fault), arriving("Bo")) == [fault, fault, "Check in Bo"]
    assert [entry.label for entry in undo.activity(desk)] == ["Check in Bo"]
