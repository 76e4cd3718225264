"""`juggler --self-test`: shows that an installation has all its parts, by using each of them once."""

import http.client
import importlib
import ssl
from contextlib import closing

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from console.desk.juggling import passes, snapshot
from console.desk.ladder.rating_series import PlotPoint
from console.errors import Refusal
from console.ui.kit.tabs import Tabs
from console.ui.shell.application import Application
from console.ui.shell.help import HelpWindow
from console.ui.shell.screens import DESTINATIONS
from console.ui.shell.window import MainWindow
from console.web import network
from console.web.process import ServerProcess

# They are loaded only when first needed, which may be in the middle of a tournament.
LATE_LIBRARIES = ("charset_normalizer", "highspy", "openpyxl", "python_calamine", "rustworkx", "segno")


def self_test(application: Application) -> None:
    """Raises if something is missing."""
    window = application.open_demo()
    for check in (_screens, _manual, _solver, _pages, _libraries, _discord, _staying_awake):
        print(check(window), flush=True)


def _screens(window: MainWindow) -> str:
    for place in DESTINATIONS:
        for tabs in window.open_screen(place.key).findChildren(Tabs):
            for title in tabs.titles:
                tabs.open(title)
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    return f"Screens: {len(DESTINATIONS)} opened"


def _manual(window: MainWindow) -> str:
    manual = HelpWindow(window)
    for page in manual.pages:
        manual.open_page(page)
        if manual.browser.document().isEmpty():
            raise Refusal(f"The manual's page {page} is empty.")
    return f"Manual: {len(manual.pages)} pages"


def _solver(window: MainWindow) -> str:
    lobby = snapshot.take(window.session.desk).lobby
    outcome = window.session.workers.call(passes.decide, lobby, timeout=120).outcome
    if not outcome.proven:
        raise Refusal(f"The solver proved nothing. {outcome.note}")
    return "Solver: optimal, in a worker process"


def _pages(window: MainWindow) -> str:
    server = ServerProcess(
        window.session.desk, network.LOOPBACK, 0, lambda: None, window.session.scheduler.note_failed_request
    )
    try:
        with closing(
            http.client.HTTPConnection(network.LOOPBACK, server.link.port, timeout=120)
        ) as connection:
            connection.request("GET", "/")
            page = connection.getresponse().read()
    finally:
        server.stop()
    if b"<html" not in page:
        raise Refusal("The phone page is missing.")
    return "Web server: serves the phone page"


def _libraries(window: MainWindow) -> str:
    return f"Libraries: {', '.join(importlib.import_module(name).__name__ for name in LATE_LIBRARIES)}"


def _discord(window: MainWindow) -> str:
    """Connects to nothing."""
    import discord

    from console.discord_bot import plot

    importlib.import_module("console.discord_bot.service")
    ssl.create_default_context()
    plot.png([PlotPoint(at=0, match=0, upper=1500, lower=0, result=None)])
    return f"Discord: discord.py {discord.__version__} loads, and a rating is plotted"


def _staying_awake(window: MainWindow) -> str:
    """A desktop that refuses is no fault of the installation."""
    from wakepy import keep

    with keep.presenting(on_fail="pass") as mode:
        how = f"by {mode.active_method}" if mode.active else "this desktop does not allow it"
    return f"Staying awake: {how}"
