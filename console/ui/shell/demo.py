"""The demo's window, with its pause and speed controls."""

import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QFrame

from console.demo.clock import DemoClock
from console.demo.crowd import DemoCrowd, open_demo
from console.ui.kit import theme
from console.ui.kit.widgets import ActionButton, ElidedLabel, combo_box, label, make_action, row, styled
from console.ui.session import Session
from console.ui.shell.program import Program
from console.ui.shell.window import MainWindow

SPEEDS = (1, 5, 20, 60, 200)


class DemoBar(QFrame):
    def __init__(self, window: MainWindow, clock: DemoClock, crowd: DemoCrowd) -> None:
        super().__init__()
        self.clock, self.crowd = clock, crowd
        self._session = window.session
        self.pause = make_action(
            window, "Pause", self._pace, "pause", "F8", "Stop or restart the demo's clock", checkable=True
        )
        self.speed = combo_box("Speed", [(speed, f"{speed}× speed") for speed in SPEEDS], 20)
        self.speed.currentIndexChanged.connect(self._pace)
        leave = make_action(window, "Leave the demo", window.close, "exit-to-app")
        advice = ElidedLabel("A simulated crowd in a throwaway league. Change whatever you like.", "muted")
        controls = (ActionButton(self.pause, "quiet"), self.speed, ActionButton(leave, "quiet"))
        self.setLayout(row(label("Demo", "strong"), (advice, 1), *controls, margins=(18, 3, 18, 3)))
        styled(self, "strip")
        self._session.ticked.connect(self._live)
        self._pace()

    def _pace(self) -> None:
        paused = self.pause.isChecked()
        self.clock.set_speed(0 if paused else self.speed.currentData())
        self.pause.setText("Resume" if paused else "Pause")
        self.pause.setIcon(theme.icon("play" if paused else "pause"))

    def _live(self) -> None:
        if self.clock.speed:
            self.crowd.live(self._session.floor)


def open_demo_window(program: Program) -> MainWindow:
    folder = tempfile.TemporaryDirectory(prefix="juggler-demo-", ignore_cleanup_errors=True)
    desk, clock, crowd = open_demo(Path(folder.name), time.time())
    window = MainWindow(program, Session(desk), "Demo")
    window.add_strip(DemoBar(window, clock, crowd))
    window.closed.connect(lambda: folder.cleanup())  # a bound method would not keep `folder` alive
    return window
