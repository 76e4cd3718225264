import os
import signal
import subprocess
import sys
import threading

import pytest

from console.cli import main as command_line
from console.system import terminal
from tests.evening import arrive
from tests.support import ROOT

CTRL_CLOSE_EVENT = 2
JUGGLER = [sys.executable, "-m", "console"]
# Windows gives a pipe a narrow encoding as it is. These have the same effect elsewhere.
NARROW = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}


def test_piped_output_holds_every_name(desk):
    arrive(desk, "Łucja", "小明")
    printed = subprocess.check_output(
        [*JUGGLER, "players", "--db", desk.store.path], cwd=ROOT, env=os.environ | NARROW
    )
    assert "Łucja".encode() in printed
    assert "小明".encode() in printed


@pytest.mark.skipif(sys.platform == "win32", reason="a closed terminal is a signal only elsewhere")
def test_closing_the_terminal_ends_serve_tidily_and_it_warns_of_a_synced_folder(tmp_path):
    league = tmp_path / "Dropbox" / "club.juggler"
    league.parent.mkdir()
    words = [*JUGGLER, "serve", "--db", league, "--port", "0", "--json", "--manual"]
    heeding = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may be run under nohup
    with subprocess.Popen(words, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as serving:
        signal.signal(signal.SIGHUP, heeding)
        serving.stdout.readline()
        serving.send_signal(signal.SIGHUP)
        _, said = serving.communicate(timeout=60)
    assert serving.returncode == 0
    assert not league.with_name("club.juggler-wal").exists()
    assert b"in a folder that Dropbox syncs" in said


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows calls a handler when its console closes")
def test_a_console_that_is_closed_asks_for_an_end_and_waits_for_the_tidying():
    asked, answers = threading.Event(), []
    with terminal.stop_requests(asked.set):
        windows = threading.Thread(target=lambda: answers.append(terminal._handlers[-1](CTRL_CLOSE_EVENT)))
        windows.start()
        assert any(asked.wait(0.05) for _ in range(200))
        assert answers == []
    windows.join()
    assert answers == [1]


@pytest.mark.parametrize("name", ["Club night.juggler", "LAN.JUGGLER", "-1.juggler"])
def test_a_league_given_alone_is_for_the_window(name):
    arguments = command_line.parse([name])
    assert (arguments.command, str(arguments.opens)) == (None, name)
