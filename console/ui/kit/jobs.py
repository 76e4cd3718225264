"""Long work, in another process, with progress and Cancel."""

import threading
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from console.errors import Refusal
from console.ui.kit.widgets import label, named, row, styled
from console.workers import Cancelled, Workers


class Job(QObject):
    """Signals arrive on the window's thread. A job that was cancelled gives only `ended`."""

    progressed = Signal(float)
    succeeded = Signal(object)
    failed = Signal(str)
    ended = Signal()
    _finished = Signal(object, object)

    def __init__(
        self,
        parent: QObject,
        workers: Workers,
        function: Callable[..., Any],
        arguments: tuple[Any, ...],
        timeout: float,
    ) -> None:
        super().__init__(parent)
        self._cancel = threading.Event()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        # The thread only waits on a pipe, so it does not compete with the window for the interpreter.
        self._thread = threading.Thread(
            target=self._wait, args=(workers, function, arguments, timeout), daemon=True
        )
        self._thread.start()

    def cancel(self) -> None:
        self._cancel.set()

    def join(self) -> None:
        self._thread.join()

    def _wait(
        self, workers: Workers, function: Callable[..., Any], arguments: tuple[Any, ...], timeout: float
    ) -> None:
        try:
            value = workers.call(
                function, *arguments, progress=self.progressed.emit, cancel=self._cancel, timeout=timeout
            )
        except Exception as error:
            self._finished.emit(None, [error])
        else:
            self._finished.emit([value], None)  # in a list, which Qt passes on unconverted

    def _deliver(self, value: list[Any] | None, error: list[Exception] | None) -> None:
        self.deleteLater()
        self.ended.emit()
        if self._cancel.is_set() or (error and isinstance(error[0], Cancelled)):
            return
        if error and isinstance(error[0], Refusal):
            self.failed.emit(str(error[0]))
        elif error:
            self.failed.emit("The background work failed.")
            raise error[0]
        elif value:
            self.succeeded.emit(value[0])


class JobBar(QWidget):
    """Shows one job's progress while it runs. Following a new job cancels the one before."""

    def __init__(self, cancellable: bool = True) -> None:
        super().__init__()
        self.job: Job | None = None
        self._text = label(role="muted")
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._bar.setMinimumWidth(90)
        self.cancel_button = styled(QPushButton("Cancel", autoDefault=False), "quiet")
        self.cancel_button.clicked.connect(self.cancel)
        self.setLayout(row(self._text, (self._bar, 1), self.cancel_button))
        self.cancel_button.setVisible(cancellable)
        self.hide()

    def follow(self, job: Job, text: str) -> Job:
        self.cancel()
        return self.watch(job, text)

    def watch(self, job: Job, text: str) -> Job:
        """Like `follow`, but the job before goes on."""
        self.job = job
        self._text.setText(text)
        self._bar.setRange(0, 0)
        job.progressed.connect(self._advance)
        job.ended.connect(self._end)
        self.show()
        return job

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None
        self.hide()

    def _advance(self, fraction: float) -> None:
        self._bar.setRange(0, 1000)
        self._bar.setValue(round(fraction * 1000))

    def _end(self) -> None:
        if self.sender() is self.job:
            self.job = None
            self.hide()
