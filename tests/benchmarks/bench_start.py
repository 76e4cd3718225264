"""From launch to the first paint, and the demo's memory."""

import statistics
import tempfile

from tests.benchmarks.measure import Figure
from tests.benchmarks.processes import run

# The timer fires once the event loop has finished the first paint of any widget.
WATCH = """
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: print("painted", flush=True))
        return False

def watch(window):
    window.statusBar().installEventFilter(Watcher(window))
    window.setVisible(True)
"""
BARE = f"""{WATCH}
import peewee, pyqtgraph
application = QApplication([])
window = QMainWindow()
window.setCentralWidget(pyqtgraph.PlotWidget())
watch(window)
application.exec()
"""
CONSOLE = f"""{WATCH}
from console.__main__ import main
QMainWindow.show = watch
main()
"""
DEMO = """
import os
from PySide6.QtWidgets import QApplication
from console.ui.shell.application import Application
from console.ui.shell.screens import DESTINATIONS
from tests.benchmarks.processes import family, megabytes
from PySide6.QtCore import QEventLoop, QTimer

def live(seconds):
    loop = QEventLoop()
    QTimer.singleShot(seconds * 1000, loop.quit)
    loop.exec()

def memory():
    return megabytes(), sum(megabytes(pid, "Pss", "smaps_rollup") for pid in family(os.getpid()))

qt = QApplication([])
application = Application()
window = application.open_demo()
live(20)
on_the_floor = memory()
for place in DESTINATIONS:
    window.open_screen(place.key)
    live(2)
figures = *on_the_floor, *memory()
application.close()
print(*figures, flush=True)
"""


def first_paint(script, *words, home, repeats=3):
    return statistics.median(run(script, *words, home=home)[0] for _ in range(repeats))


def figures():
    with tempfile.TemporaryDirectory() as home:
        run(CONSOLE, home=home)
        # In turns, so that both meet the machine at the same speed.
        turns = [[run(script, home=home)[0] for script in (BARE, CONSOLE)] for _ in range(9)]
        bare, console = map(statistics.median, zip(*turns, strict=True))
        beside = f"{console:.2f} s; a bare PySide6, pyqtgraph and peewee window: {bare:.2f} s"
        yield Figure("First window, against a bare one", console / bare, "x", at_most=1.5, beside=beside)
        yield Figure("First window of the demo", first_paint(CONSOLE, "--demo", home=home), "s")
        own, with_workers, toured, toured_with_workers = map(float, run(DEMO, home=home)[1].split())
        for name, value, whole in (
            ("after 20 s", own, with_workers),
            ("after every screen", toured, toured_with_workers),
        ):
            beside = f"with its worker processes: {whole:.0f} MB (proportional set size)"
            yield Figure(f"The demo's memory {name}", value, "MB", at_most=200, beside=beside)
