"""The Queue screen with 1,000 tickets, the rule-set editor on a long draft, and a long list of passes."""

import json
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from unittest import mock

from console.desk.core.action import editing
from console.desk.database import open_desk
from console.desk.juggling import passes
from console.desk.queues import tickets as queue_tickets
from console.desk.setup import categories as category_setup
from console.store.models.passes import PassRow
from tests.benchmarks.measure import Figure, qt_application
from tests.desk.queueing import LEVELS, enqueue, tick
from tests.evening import category
from tests.juggler.lobbies import from_case
from tests.stored_passes import store_pass
from tests.support import case

TICKETS, PASSES, ROUNDS = 1000, 2000, 7


def build(path):
    """No two of the tickets can match, so that each has a rule to blame."""
    with closing(open_desk(path, create=True, durable=False)) as desk:
        unmatchable = json.loads(LEVELS) | {"expansions": []}
        unmatchable["rules"] = [
            {
                "name": "Veterans",
                "type": "comparison",
                "measurements": ["avg(flatten(teams[*].players.attributes[level]))"],
                "operation": ">",
                "referenceValue": 50,
            }
        ]
        category_setup.publish_rule_set(desk, category(desk, "1v1"), json.dumps(unmatchable))
        enqueue(desk, "1v1", *(f"Player {number}" for number in range(TICKETS)))
        tick(desk)
        first = store_pass(desk, from_case(case("lobbies/large-1000.json")))
        with editing(desk):
            row = PassRow.select().where(PassRow.id == first).dicts().get() | {"id": None}
            for _ in range(PASSES - 1):
                PassRow.insert(row).execute()
        assert len(passes.listed(desk)) == PASSES


def long_draft():
    rule_set = json.loads(LEVELS)
    rule_set["rules"] += [
        {
            "name": f"Fair{number}",
            "description": "The mean level of each team is near that of the whole match. " * 4,
            "type": "distance",
            "measurements": ["avg(teams[*].players.attributes[level])"],
            "referenceValue": "avg(flatten(teams[*].players.attributes[level]))",
            "maxDistance": 10 + number,
        }
        for number in range(95)
    ]
    return json.dumps(rule_set, indent=2)


def held(qt, work):
    """Milliseconds of the window's own thread, until it has painted the outcome."""
    start = time.thread_time()
    work()
    for _ in range(3):  # some work is set off by a timer, and painted in the round after that
        qt.processEvents()
    return 1000 * (time.thread_time() - start)


def rest(qt, seconds):
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        qt.processEvents()
        time.sleep(0.02)


def timed(qt, name, work, pause=0.5):
    times = []
    for number in range(ROUNDS):
        rest(qt, pause)
        times.append(held(qt, lambda number=number: work(number)))
    return Figure(
        name, statistics.median(times), "ms", 50, beside=f"slowest of {ROUNDS}: {max(times):.0f} ms"
    )


def queue_figures(qt, window):
    session, screen = window.session, window.open_screen("queue")

    def cancel(number):
        session.attempt(queue_tickets.cancel, [screen.report.searching[number].id])

    def join(number):
        screen.add_box.setText(f"Player {2 * number}")
        screen.add_box.returnPressed.emit()

    def choose(number):
        screen.cards.selectRow(10 * number + 10)

    yield timed(qt, f"Refresh the Queue screen, {TICKETS:,} tickets", lambda number: session.refresh())
    yield timed(qt, "Select a ticket", choose)
    yield timed(qt, "Cancel a ticket", cancel)
    yield timed(qt, "Queue a player", join)
    assert len(screen.report.searching) == TICKETS


def editor_figures(qt, window):
    page = window.open_screen("rules").tabs.open("Rule sets")
    page.draft.replace(long_draft())
    assert not page.draft.checked.faults
    page.json.setFocus()
    page.json.find("The mean level")

    def type_and_check(number):
        page.json.insertPlainText("x")
        page.draft.settle()

    yield timed(
        qt, f"Type in a draft of {len(page.draft.text):,} characters, and check it", type_and_check, 1
    )


def passes_figures(qt, window):
    window.screen_for("passes")
    opening = held(qt, lambda: window.open_screen("passes"))
    yield Figure(f"Open the list of {PASSES:,} passes of 1,000 players", opening, "ms", 50)
    yield timed(qt, "Refresh that list", lambda number: window.session.refresh())


def figures():
    qt = qt_application()
    from console.ui.shell.application import Application

    with (
        tempfile.TemporaryDirectory() as name,
        mock.patch("console.paths.window_settings_file", return_value=Path(name, "ini")),
    ):
        build(path := Path(name, "queue.juggler"))
        application = Application()
        window = application.open(path)
        window.showNormal()
        window.resize(1366, 768)
        for part in (queue_figures, editor_figures, passes_figures):
            yield from part(qt, window)
        application.close()
