"""What every benchmark shares. A benchmark is a `bench_*.py` whose `figures()` yields `Figure`s."""

import statistics
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    beside: str = ""  # the peer or baseline, with its own figure

    @property
    def met(self):
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )


def seconds(work, repeats=5):
    """The median wall time of `work()`."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def qt_application():
    """The one application of this process, without the offscreen platform's remarks."""
    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    qInstallMessageHandler(lambda kind, context, text: text.startswith("This plugin") or print(text))
    return QApplication.instance() or QApplication([])
