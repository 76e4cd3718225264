"""Saves every screen of the demo, and each of its tabs, as PNG.

python packaging/run.py screenshots --size 1366x768 --theme dark --out screenshots [floor ladder ...]
"""

import argparse
import os
import re
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import console.ui.ladder.interactive_plots  # noqa: F401 (or the first plot would follow its page)
from console.desk.core import stored_settings
from console.desk.core.stored_settings import FloorSettings
from console.desk.floor import games
from console.ui.kit.jobs import Job
from console.ui.kit.tabs import Tabs
from console.ui.shell.application import Application
from console.ui.shell.demo import DemoBar
from console.ui.shell.screens import DESTINATIONS
from console.ui.shell.window import MainWindow

QUEUES_SETTLE_MS = 5000


def settle(window: MainWindow) -> None:
    """Waits until no background work is left and everything is painted."""
    quiet_since = time.monotonic()
    while time.monotonic() - quiet_since < 0.4:
        QTest.qWait(20)
        if window.session.findChildren(Job):
            quiet_since = time.monotonic()


def stage(window: MainWindow) -> None:
    """Stops the clock, ends a game and juggles, so that the Floor shows a proposal."""
    session = window.session
    window.findChildren(DemoBar)[0].pause.trigger()
    session.do(stored_settings.change, FloorSettings, {"automatic": False})
    running = [battle for battle in session.floor.battles.values() if battle.running]
    crowded = sorted(running, key=lambda battle: len(battle.players))[-1:]
    for battle in [b for b in running if b.category.key == "ffa"] or crowded:
        session.do(games.finish, battle.id, games.ranks_for_winner(battle, 0))
    QTest.qWait(QUEUES_SETTLE_MS)  # or one would take a battle that the proposal has just filled
    next(action for action in window.screen_for("floor").actions() if action.text() == "Juggle").trigger()
    settle(window)


def save_screen(window: MainWindow, key: str, folder: Path, theme: str) -> None:
    tabs = window.open_screen(key).findChild(Tabs)
    for number in range(tabs.count() if tabs else 1):
        name = key
        if tabs:
            tabs.setCurrentIndex(number)
        if tabs and number:
            name += "-" + re.sub(r"\W+", "-", tabs.title.lower())
        settle(window)
        path = folder / f"{name}-{theme}.png"
        window.grab().save(str(path))
        print(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Save every screen of the demo as PNG.")
    parser.add_argument("screens", nargs="*", help="default: all of them")
    parser.add_argument("--size", default="1366x768")
    parser.add_argument("--theme", choices=["light", "dark"], action="append", help="default: both")
    parser.add_argument("--out", type=Path, default=Path("screenshots"))
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    qt = QApplication([])
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch("console.paths.window_settings_file", return_value=Path(home, "window.ini")),
    ):
        application = Application()
        window = application.open_demo()
        window.showNormal()
        window.resize(*map(int, arguments.size.split("x")))
        stage(window)
        for theme in arguments.theme or ["light", "dark"]:
            application.set_theme(theme)
            for key in arguments.screens or [place.key for place in DESTINATIONS]:
                save_screen(window, key, arguments.out, theme)
        application.close()
    qt.quit()


if __name__ == "__main__":
    main()
