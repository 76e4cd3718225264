"""Does what happens by itself, on a thread of its own, with or without a window."""

import math
import threading
import time
from collections.abc import Callable

from console.desk import challenges
from console.desk.background import automatic_mode
from console.desk.background.backups import AutoBackup
from console.desk.background.publishing import AutoPublisher
from console.desk.background.queues import QueueScheduler
from console.desk.background.timekeeper import Timekeeper
from console.desk.core.action import AUTOMATIC, Desk, DeskChange
from console.desk.events import events
from console.desk.floor import reservations
from console.desk.floor.notices import Notices
from console.desk.floor.state import read_floor
from console.desk.juggling import passes, proposals, snapshot
from console.desk.lan import ready_check
from console.desk.tournaments import calling
from console.errors import Refusal
from console.store.faults import Moved, StorageFault, Unrecognised
from console.workers import Cancelled, WorkerBug, WorkerLost, Workers

PERIOD = 0.25  # seconds between rounds
COURTESY = 0.08
REST_AFTER_FAULT, REST_AFTER_DISK_FAULT = 10, 1


class Scheduler:
    def __init__(self, desk: Desk, workers: Workers, warn: Callable[[str], None]) -> None:
        """`warn` is called on the scheduler's thread with what the operator should know."""
        self.pacer = automatic_mode.Pacer()
        self.notices = Notices()
        self.damage = ""  # what is wrong with the file, once that has been noticed
        self.trouble: StorageFault | None = None  # why changes are not being saved, until one is again
        self._auto_backup = AutoBackup(desk.store)
        self._desk = desk.acting_as(AUTOMATIC)
        self.queues = QueueScheduler(self._desk, workers)
        self._publisher = AutoPublisher(self._desk, workers, warn)
        self._timekeeper = Timekeeper(self._desk)
        self._jumps = 0
        self._operator = desk.actor
        self._workers = workers
        self._warn = warn
        self._operator_acted = -math.inf
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="scheduler", daemon=True)
        self._timekeeping = threading.Thread(
            target=self._timekeeper.run, args=[self._stopping], name="timekeeper", daemon=True
        )
        desk.listeners.append(self._hear)

    def start(self) -> None:
        self._thread.start()
        self._timekeeping.start()

    def pause(self) -> None:
        """Ends the threads, once the round that is under way is over. Closing the workers hurries that."""
        self._stopping.set()
        for thread in (self._thread, self._timekeeping):
            if thread.is_alive():
                thread.join()
        self._publisher.stop()

    def stop(self) -> None:
        self.pause()
        self._desk.listeners.remove(self._hear)

    def note_failed_request(self, fault: StorageFault) -> None:
        """For the web server to call, on any thread."""
        self._note_trouble("The last request from a phone or bot failed.", fault)

    def make_round(self) -> None:
        self._keep_time()
        events.tick(self._desk)
        ready_check.tick(self._desk, read_floor(self._desk))
        # A free battle goes first to a tournament, then to a challenge, a queue's match and the juggler.
        calling.tick(self._desk)
        challenges.tick(self._desk, read_floor(self._desk))
        self.queues.tick(read_floor(self._desk))
        self.notices.update(self._desk, read_floor(self._desk))
        self._free_hopeless_battles()
        self._start_ready_battles()
        if self.pacer.take_turn(self._desk, read_floor(self._desk)):
            self._juggle()

    def _keep_time(self) -> None:
        self._timekeeper.look()
        if self._jumps != self._timekeeper.jumps:  # these two keep times of the old clock
            self._jumps = self._timekeeper.jumps
            self.pacer, self.queues = automatic_mode.Pacer(), QueueScheduler(self._desk, self._workers)

    def _look_after_file(self) -> None:
        self._desk.store.look_after()
        if isinstance(self.trouble, Moved):  # it is back
            self.trouble = None
        try:
            self._auto_backup.tick()
        except Unrecognised:
            raise
        except StorageFault as fault:  # the league itself may be saved as well as ever
            self._warn(str(fault))

    def _note_trouble(self, lead: str, fault: StorageFault) -> None:
        self.trouble = fault if isinstance(fault, Moved) else StorageFault(f"{lead} {fault}")

    def _free_hopeless_battles(self) -> None:
        """The juggler frees the others. A ready check may have been begun in spite of the referee."""
        floor = read_floor(self._desk)
        if hopeless := {
            battle
            for battle in self.notices.blocked
            if battle in floor.battles and floor.battles[battle].reserved
        }:
            for battle in hopeless - ready_check.checks(self._desk, floor).keys():
                reservations.give_up(self._desk, battle)

    def _start_ready_battles(self) -> None:
        floor = read_floor(self._desk)
        if due := self.pacer.due_to_start(floor, self._desk.clock()):
            held_up = self.notices.blocked | ready_check.checks(self._desk, floor).keys()
            for battle in due:
                if battle.id not in held_up:
                    automatic_mode.start(self._desk, battle)

    def _juggle(self) -> None:
        seen = snapshot.take(self._desk)
        try:
            decision = self._workers.call(passes.decide, seen.lobby, timeout=passes.patience(seen.lobby))
        except (WorkerLost, WorkerBug):
            decision = passes.decide_without_solver(seen.lobby)
            self._warn(decision.outcome.note)
        if read_floor(self._desk).settings.automatic:
            proposals.carry_out(self._desk, seen, decision)

    def _hear(self, change: DeskChange) -> None:
        if not isinstance(self.trouble, Moved):
            self.trouble = None
        self.notices.hear(change)
        self.queues.hear(change)
        if change.actor == self._operator:
            self._operator_acted = time.monotonic()

    def _run(self) -> None:
        pause = PERIOD
        while not self._stopping.wait(pause):
            if time.monotonic() - self._operator_acted < COURTESY:
                time.sleep(COURTESY)  # the window is showing that change, and would share the interpreter
            pause = REST_AFTER_FAULT
            try:
                self._look_after_file()
                self._publisher.tick()
                self.make_round()
                pause = PERIOD
            except Cancelled:
                pass
            except Unrecognised as refusal:
                self.damage = str(refusal)
                self._warn(self.damage)
            except StorageFault as fault:
                self._note_trouble("The console's last try to use its file failed.", fault)
                pause = REST_AFTER_DISK_FAULT
            except Refusal as refusal:
                self._warn(str(refusal))
            except Exception as error:  # report it like any uncaught error, but keep the evening going
                threading.excepthook(
                    threading.ExceptHookArgs((type(error), error, error.__traceback__, self._thread))
                )
        self._desk.close()
