"""Starts the window, or says why it cannot."""

import os
import sys
from contextlib import closing
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from console import __version__, paths
from console.system import terminal
from console.ui.shell.application import Application
from console.ui.shell.crash import CrashReporter

NO_DISPLAY = (
    "juggler: there is no display to open the window on.\n"
    "Run it on a desktop, or use the commands that need none: juggler --help"
)


def launch(database: Path | None, demo: bool, testing: bool) -> int:
    if _has_no_display():
        print(NO_DISPLAY, file=sys.stderr)
        return 1
    qInstallMessageHandler(_explain_fatal)
    qt = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    qt.setApplicationName("Juggler Console")
    qt.setApplicationVersion(__version__)
    qt.setDesktopFileName(paths.APPLICATION)
    if testing:
        return _test_installation()
    CrashReporter(qt).install()
    application = Application()
    qt.aboutToQuit.connect(application.close)  # when Windows shuts down, `exec` never returns
    # From inside the event loop, so that even an error in the first window gets its dialog.
    QTimer.singleShot(0, application.open_demo if demo else lambda: application.start(database))
    with terminal.stop_requests(lambda: QTimer.singleShot(0, application.quit)):  # it may come in mid-paint
        qt.exec()
    return 0 if application.has_opened else 1


def _test_installation() -> int:
    from console.ui.shell.self_test import self_test

    errors: list[BaseException] = []

    def note(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        errors.append(error)
        sys.__excepthook__(kind, error, trace)

    sys.excepthook = note  # an error in a slot would otherwise only be printed
    with closing(Application()) as application:
        self_test(application)
    return 1 if errors else 0


def _has_no_display() -> bool:
    variables = ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY")
    return sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, variables))


def _explain_fatal(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    if kind != QtMsgType.QtFatalMsg:
        print(message, file=sys.stderr)
        return
    listed = paths.resource("manual", "installing.md")
    print(
        f"{NO_DISPLAY}\nIf there is one, a system library may be missing. They are named in {listed}",
        file=sys.stderr,
    )
    os._exit(1)  # Qt aborts as soon as this returns
