"""The window looks after the laptop that the evening depends on."""

import multiprocessing
import os
import signal
import socket
import sys

import pytest
import wakepy

from console.desk.ladder import tonight
from console.ui.shell.folder_bar import FolderBar
from console.ui.shell.lan_menu import LanMenu
from console.web import watchdog
from tests.evening import arrive
from tests.ui.driving import PATIENCE
from tests.web.client import Client


@pytest.fixture
def lan(window):
    return window.findChild(LanMenu)


def test_the_screen_stays_on_for_an_event_or_the_projector_and_no_longer(lan, window, desk, clock, qtbot):
    def expect(*modes):
        window.session.refresh()
        lan.keep_awake()
        qtbot.waitUntil(lambda: tuple(mode.name for mode in wakepy.global_modes()) == modes, timeout=PATIENCE)

    expect()
    arrive(desk, "Ana")
    expect("keep.presenting")
    window.session.scheduler.pause()  # or it would take the next line for a sleep, and move the times
    clock.advance(tonight.NIGHT + 60)
    expect()
    lan.project.trigger()
    expect("keep.presenting")
    window.close()
    qtbot.waitUntil(lambda: not wakepy.global_modes(), timeout=PATIENCE)


def test_the_host_is_told_if_the_computer_cannot_be_kept_awake(lan, qtbot, monkeypatch):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    lan.open.trigger()
    hints = lan.dialog.tabs.page("Players").hints
    assert "awake" not in hints.text()
    lan.project.trigger()
    lan.keep_awake()
    qtbot.waitUntil(lambda: "could not be kept awake" in hints.text(), timeout=PATIENCE)


@pytest.mark.skipif(sys.platform == "win32", reason="it freezes the server with a signal")
def test_a_frozen_server_is_started_again_where_the_phones_look_for_it(lan, session, qtbot, monkeypatch):
    monkeypatch.setattr(watchdog, "PERIOD", 0.02)
    lan.host.open("127.0.0.1", 0)
    link = lan.host.server.link
    ana = Client(link.port, link.code).join("Ana")
    qtbot.waitUntil(lambda: lan.host.server.watchdog.has_answered, timeout=PATIENCE)
    [process] = [child for child in multiprocessing.active_children() if child.name == "web server"]
    with qtbot.waitSignal(session.refused, timeout=PATIENCE) as told:
        monkeypatch.setattr(watchdog, "PATIENCE", 0.2)
        os.kill(process.pid, signal.SIGSTOP)
    monkeypatch.setattr(watchdog, "PATIENCE", 60)
    assert "was started again" in told.args[0]
    assert ana.me["name"] == "Ana"


def test_closing_to_players_before_the_server_is_up_frees_the_port(lan):
    lan.host.open("127.0.0.1", 0)
    port = lan.host.server.link.port
    lan.host.close()
    socket.create_server(("127.0.0.1", port)).close()


def test_a_league_in_a_synced_folder_opens_with_a_warning(application, tmp_path):
    assert application.open(tmp_path / "club.juggler", create=True).findChild(FolderBar) is None
    (tmp_path / "OneDrive").mkdir()
    bar = application.open(tmp_path / "OneDrive" / "club.juggler", create=True).findChild(FolderBar)
    assert bar.isVisible()
    assert "club.juggler is in a folder that OneDrive syncs" in bar.text.text()
