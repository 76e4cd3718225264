"""What the screens of one window share: the desk, the floor as last read, background work, and signals."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from console import workers
from console.desk import undo
from console.desk.background.scheduler import Scheduler
from console.desk.core import rating_backlog, stored_settings
from console.desk.core.action import AUTOMATIC, Desk, DeskChange
from console.desk.database import DeskAddress, rate_backlog
from console.desk.floor.state import Floor, read_floor
from console.desk.undo import Activity
from console.errors import Refusal
from console.ui.console_number import ConsoleNumber
from console.ui.kit import theme
from console.ui.kit.jobs import Job

P = ParamSpec("P")
R = TypeVar("R")
TICK_MS = 500
LARGE_PATCH = 40_000  # bytes: about a thousand results
BATCH_MS = 120  # changes made by others are shown at most this often


class Session(QObject):
    changed = Signal()  # the data changed, or the theme did
    ticked = Signal()
    told = Signal(str)  # for the status bar
    acted = Signal()  # the operator is trying something new
    refused = Signal(str)
    demo_requested = Signal()
    navigated = Signal(str, object)  # a screen's key, and what it should reveal
    busy = Signal(object, str)  # a job that belongs to no screen, and what it is doing
    import_requested = Signal(object)  # a file, pasted text, or nothing to ask for a file
    damaged = Signal(str)
    _heard = Signal(str, str)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._number = ConsoleNumber(desk.store.path)
        self.desk = desk = desk.acting_as(self._number.actor)
        self.workers = workers.Workers()
        self._floor: Floor | None = None
        self._outside_writes = desk.store.outside_writes()
        self._rating_job: Job | None = None
        self._damage_told = False
        self._batch = QTimer(self, singleShot=True, interval=BATCH_MS)
        self._batch.timeout.connect(self.refresh)
        self._clock = QTimer(self, interval=TICK_MS)
        self._clock.timeout.connect(self._tick)
        self._clock.start()
        self._heard.connect(self._on_change)
        desk.listeners.append(self._listen)
        theme.events.changed.connect(self.refresh)
        self._batch.start()  # ratings may have been left unfinished
        self.scheduler = Scheduler(desk, self.workers, self.refused.emit)
        self.scheduler.start()

    @property
    def floor(self) -> Floor:
        if self._floor is None:
            self._floor = read_floor(self.desk)
        return self._floor

    def now(self) -> float:
        return self.desk.clock()

    def do(self, action: Callable[Concatenate[Desk, P], R], *args: P.args, **kwargs: P.kwargs) -> R | None:
        """Performs a desk action. A refusal is shown to the operator, and gives None."""
        try:
            return self.attempt(action, *args, **kwargs)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return None

    def attempt(self, action: Callable[Concatenate[Desk, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
        """Like `do`, but lets a refusal through, for a dialog to show."""
        self.acted.emit()
        try:
            return action(self.desk, *args, **kwargs)
        finally:
            self.refresh()  # after a refusal too, so that an editor goes back to what is stored

    def run(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        timeout: float = float("inf"),
        quiet: bool = False,
    ) -> Job:
        """Starts an importable function in another process. Unless `quiet`, its refusal is shown."""
        job = Job(self, self.workers, function, arguments, timeout)
        if not quiet:
            job.failed.connect(self.refused)
        return job

    def turn(self, entry: Activity | None) -> None:
        """Undoes or redoes an action; one as large as an import, in another process. May raise a refusal."""
        if entry and entry.size > LARGE_PATCH:
            job = self.run(undo.turn_at, DeskAddress.of(self.desk), entry)
            job.succeeded.connect(lambda label: self._tell_of(label, self.desk.actor))
            job.ended.connect(self.refresh)
            self.busy.emit(job, "Redoing" if entry.undone else "Undoing")
        elif entry:
            self.attempt(undo.turn, entry)

    def go(self, screen: str, target: object = None) -> None:
        self.navigated.emit(screen, [target])  # in a list, which Qt passes on unconverted

    def refresh(self) -> None:
        self._batch.stop()
        self._floor = None
        self._outside_writes = self.desk.store.outside_writes()
        if self._rating_job is None and rating_backlog.is_behind(self.desk.store):
            self._rating_job = self.run(rate_backlog, DeskAddress.of(self.desk))
            self._rating_job.ended.connect(self._caught_up)
            self.busy.emit(self._rating_job, "Updating ratings")
        self.changed.emit()

    def close(self) -> None:
        self._clock.stop()
        self._batch.stop()
        self.blockSignals(True)
        self.desk.listeners.remove(self._listen)
        theme.events.changed.disconnect(self.refresh)
        jobs = self.findChildren(Job)
        for job in jobs:
            job.cancel()
            job.blockSignals(True)
        self.workers.close()
        self.scheduler.stop()
        for job in jobs:
            job.join()
        self.desk.close()
        self._number.release()

    def _listen(self, change: DeskChange) -> None:
        self._heard.emit(change.label, change.actor)  # crosses to the window's thread if it must

    def _on_change(self, label: str, actor: str) -> None:
        self._floor = None
        self._tell_of(label, actor)
        if not self._batch.isActive():
            self._batch.start()

    def _tell_of(self, label: str, actor: str) -> None:
        """A label is worded as a command, so on its own it would read as an order."""
        if actor == AUTOMATIC and not stored_settings.floor_settings_in_force(self.desk).automatic:
            actor = "the console"  # tournaments, queues and deadlines go on without automatic mode
        self.told.emit(f"Last action{'' if actor == self.desk.actor else f', by {actor}'}: “{label}”")

    def _tick(self) -> None:
        if self.scheduler.trouble:
            self.desk.store.rescue_if_lost()
        if self.scheduler.damage and not self._damage_told:
            self._damage_told = True
            self.damaged.emit(self.scheduler.damage)
        # The rating job writes all the time; its last write brings one refresh.
        was_written = self._rating_job is None and self.desk.store.outside_writes() != self._outside_writes
        if was_written or (self._floor and self.now() >= self._floor.changes_at):
            self.refresh()
        self.ticked.emit()

    def _caught_up(self) -> None:
        self._rating_job = None
