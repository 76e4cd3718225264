"""Draws the manual's pictures: the demo's Floor, and the debugger on the six-player example.

python3 packaging/run.py pictures
"""

import os
import sys
import tempfile
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
if sys.platform == "linux":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from screenshots import stage

from console.desk.database import open_desk
from console.juggler.debug import Kind
from console.paths import resource
from console.ui.kit.widgets import column
from console.ui.passes.debugger import Debugger
from console.ui.passes.playhead import Playhead
from console.ui.passes.screen import WHAT_IF, PassesScreen
from console.ui.passes.subjects.juggler_subject import PassSubject
from console.ui.passes.views.stage import FLIGHT_MS
from console.ui.session import Session
from console.ui.shell.application import Application
from console.ui.shell.help import PICTURE_WIDTH
from console.ui.shell.window import MainWindow

FOLDER = resource("manual", "pictures")


def save(widget: QWidget, name: str) -> None:
    QTest.qWait(2 * FLIGHT_MS)
    path = FOLDER / f"{name}.png"
    widget.grab().save(str(path), quality=0)  # for a PNG, the hardest compression
    print(path)


def step_of(subject: PassSubject, kind: Kind, player: str | None = None) -> int:
    steps = (step for step in subject.trace.steps if step.kind == kind)
    return next(step.number for step in steps if player is None or player in step.players)


def draw_screen(screen: PassesScreen, subject: PassSubject) -> None:
    screen.playhead.follow("Ed")
    screen.playhead.toggle("players", "Bo")
    screen.playhead.seek(step_of(subject, Kind.PICK, "Ed"))
    save(screen, "passes-screen")
    screen.playhead.follow("Bo")
    screen.views[WHAT_IF].trigger()
    screen.what_if.editor.ratings["1v1"].setValue(500)
    save(screen.what_if, "passes-what-if")


def draw_steps(session: Session, subject: PassSubject) -> None:
    """In a debugger of their own, as wide as the manual's page, so that they need no scaling."""
    page = QWidget()
    playhead = Playhead(page)
    debugger = Debugger(session, playhead)
    page.setLayout(column(debugger, margins=(6, 6, 6, 6)))
    debugger.transport.hide()
    playhead.open(subject)
    page.show()
    for name, number, height in (
        ("priorities", step_of(subject, Kind.PRIORITIES), 336),
        ("purge", step_of(subject, Kind.PURGE), 318),
        ("pick", step_of(subject, Kind.PICK, "Ed"), 436),
        ("move", step_of(subject, Kind.MOVE, "Bo"), 318),
    ):
        debugger.show_priorities(name == "priorities")
        page.setFixedSize(PICTURE_WIDTH, height)
        QApplication.processEvents()
        debugger.detail.setVisible(name == "pick")  # after the resize, which folds it away
        debugger.stage.pool.parentWidget().setVisible(name != "pick")
        playhead.seek(number)
        save(page, f"juggler-{name}")
    page.close()


def draw_floor(application: Application) -> None:
    application.set_theme("dark")
    window = application.open_demo()
    window.showNormal()
    window.resize(1366, 768)
    stage(window)
    save(window, "floor")


def main() -> None:
    qt = QApplication([])
    with (
        tempfile.TemporaryDirectory() as home,
        mock.patch("console.paths.window_settings_file", return_value=Path(home, "window.ini")),
    ):
        application = Application()
        application.set_theme("light")
        session = Session(open_desk(Path(home, "example.juggler"), create=True))
        window = application.window = MainWindow(application, session, "example")
        window.showNormal()
        window.resize(1366, 680)
        screen = window.open_screen("passes")
        assert isinstance(screen, PassesScreen)
        screen.open_example()
        subject = screen.playhead.subject
        assert isinstance(subject, PassSubject)
        draw_screen(screen, subject)
        draw_steps(session, subject)
        draw_floor(application)
        application.close()
    qt.quit()


if __name__ == "__main__":
    main()
