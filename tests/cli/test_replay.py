import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from console.desk.core import stored_settings
from console.desk.database import open_desk
from console.desk.events import events
from console.desk.juggling import passes, snapshot
from console.juggler import Outcome
from console.lobby import JugglerRules
from console.paths import resource
from tests import demo_night
from tests.evening import add_battle, arrive, propose
from tests.store.sample import FORMATS
from tests.stored_passes import store_pass


@pytest.fixture
def replay(juggler, desk):
    return lambda *words: juggler("replay", "--db", desk.store.path, *words)


@pytest.fixture
def four(desk):
    """Classic opens one of the two tables, and Best both."""
    stored_settings.change(desk, JugglerRules, {"strategy": "classic"})
    arrive(desk, "Ana", "Bo", "Cy", "Di")
    add_battle(desk, "Duel 1", "1v1")
    add_battle(desk, "Duel 2", "1v1")


def test_unchanged_rules_replay_a_whole_night_unchanged_in_another_process(desk):
    demo_night.play(desk, 30, size=20)
    command = [sys.executable, "-m", "console", "replay", "--db", desk.store.path, "--json"]
    found = json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": "12345"}))
    assert found == {"passes": len(passes.listed(desk)), "changed": 0, "differences": [], "unrepeatable": []}
    assert sum(each.moves > 0 for each in passes.listed(desk)) > 5


def test_so_do_the_passes_of_format_1(juggler, tmp_path):
    found = juggler("replay", "--db", shutil.copy(FORMATS / "format-1.juggler", tmp_path), "--json").json
    assert found == {"passes": 1, "changed": 0, "differences": [], "unrepeatable": []}


def test_a_pass_of_format_1_still_opens_and_steps(tmp_path):
    with closing(open_desk(tmp_path / shutil.copy(FORMATS / "format-1.juggler", tmp_path))) as old:
        [stored] = passes.listed(old)
        traced = passes.retrace(passes.packed(old, stored.id))
    assert all(traced.sentence(step.number) for step in traced.steps)
    assert sum(len(each.players) for each in traced.stage(traced.last).bins) == stored.seated > 0


def test_it_lists_the_passes_that_would_differ(replay, desk, clock, four):
    events.start(desk, "Friday")
    propose(desk)
    events.end(desk)
    clock.advance(60)
    propose(desk)
    assert replay("--set", "strategy=best", "--json").json["changed"] == 2
    found = replay("--event", "friday", "--set", "strategy=best", "--json").json
    [changed] = found["differences"]
    assert (found["passes"], changed["seated_before"], changed["seated"]) == (1, 2, 4)
    assert "Ana and Bo: Duel 1 → no game" in replay("--set", "1v1.min_level=5").out


def test_a_pass_of_another_version_is_named_and_not_blamed_on_the_edit(replay, desk, four):
    lobby, other = snapshot.take(desk).lobby, Outcome({"Duel 2": ("Cy", "Di")}, ())
    store_pass(desk, lobby, replace(other, engine_version=1))
    ran = replay("--set", "overdue_minutes=3")
    assert "No pass would differ" in ran.out
    assert "1 pass cannot be repeated as stored: another version" in ran.out
    store_pass(desk, lobby, other)  # nothing excuses this one
    assert replay("--json").json["changed"] == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--set", "overdue_minute=3"], "Did you mean 'overdue_minutes'?"),
        (["--set", "overdue_minutes=soon"], "--set overdue_minutes=soon: Overdue after"),
        (["--set", "chess.min_players=2"], "chess"),
        (["--set", "1v1.colour=2"], "limits are min_players"),
        (["--set", "1v1.min_players=2.5"], "whole number"),
        (["--set", "1v1.min_players=3"], "above the maximum"),
        (["--event", "Never"], "There is no event 'Never'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(replay, desk, four, words, cause):
    propose(desk)
    ran = replay(*words)
    assert (ran.status, cause in ran.err) == (1, True), ran.err


def test_juggle_does_not_save_a_pass_over_its_lobby(juggler, tmp_path):
    lobby = shutil.copy(resource("examples", "six-players.json"), tmp_path)
    assert "that is the lobby file" in juggler("juggle", lobby, "--save", lobby).err
