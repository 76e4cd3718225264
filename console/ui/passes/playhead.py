"""Where the debugger stands in its subject, whom it follows, and where it stops."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from console.juggler.debug import Breakpoints
from console.ui.passes.subjects.subject import Subject

USUAL_PACE_MS = 1000


class Playhead(QObject):
    opened = Signal()
    moved = Signal()
    marked = Signal()  # the breakpoints changed, or who is followed
    playing_changed = Signal()

    subject: Subject  # from the first `open` on

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.number = 0
        self.breakpoints = Breakpoints()
        self.stops: list[int] = []
        self.followed: str | None = None
        self.trail: list[int] = []  # the followed player's steps
        self.timer = QTimer(self, interval=USUAL_PACE_MS)
        self.timer.timeout.connect(self._play_on)

    @property
    def playing(self) -> bool:
        return self.timer.isActive()

    @property
    def at_breakpoint(self) -> bool:
        return _next(self.stops, self.number - 1, backward=False) == self.number

    def open(self, subject: Subject, number: int | None = None) -> None:
        """Breakpoints and the followed player carry over, as far as they exist in the new subject."""
        self.pause()
        self.subject, self.number = subject, subject.opening if number is None else number
        players, old = frozenset(subject.players), self.breakpoints
        self.breakpoints = Breakpoints(
            old.players & players, old.bins.intersection(subject.bins), old.kinds.intersection(subject.events)
        )
        self.stops = subject.stops(self.breakpoints)
        self.trail = []
        self.opened.emit()
        self.follow(self.followed if self.followed in players else None)
        self.moved.emit()

    def seek(self, number: int) -> None:
        self.pause()
        self._move(number)

    def rewind(self) -> None:
        """To the subject's opening; from there, to the very first of the steps that are folded away."""
        self.seek(self.subject.opening if self.number > self.subject.opening else 0)

    def step(self, backward: bool) -> None:
        self.seek(self.number + (-1 if backward else 1))

    def step_over(self, scope: str, backward: bool) -> None:
        """Like any debugger's, it stops short at a breakpoint."""
        goal, stop = self.subject.step_over(self.number, scope, backward), self._next_stop(backward)
        self.seek(max(goal, stop) if backward else min(goal, stop))

    def run(self, backward: bool) -> None:
        self.seek(self._next_stop(backward))

    def next_on_trail(self, backward: bool) -> int | None:
        return _next(self.trail, self.number, backward)

    def step_on_trail(self, backward: bool) -> None:
        if (number := self.next_on_trail(backward)) is not None:
            self.seek(number)

    def play_or_pause(self) -> None:
        if self.playing:
            self.pause()
            return
        self.timer.start()
        self.playing_changed.emit()
        if self.number == self.subject.last:
            self._move(self.subject.opening)
        else:
            self._play_on()

    def pause(self) -> None:
        if self.playing:
            self.timer.stop()
            self.playing_changed.emit()

    def follow(self, player: str | None) -> None:
        self.followed = player
        self.trail = [] if player is None else self.subject.follow(player)
        self.marked.emit()

    def toggle(self, group: str, name: str) -> None:
        """`group` is a field of `Breakpoints`."""
        self.set_breakpoints(replace(self.breakpoints, **{group: getattr(self.breakpoints, group) ^ {name}}))

    def set_breakpoints(self, breakpoints: Breakpoints) -> None:
        self.breakpoints = breakpoints
        self.stops = self.subject.stops(breakpoints)
        self.marked.emit()

    def _next_stop(self, backward: bool) -> int:
        stop = _next(self.stops, self.number, backward)
        end = 0 if backward else self.subject.last
        return end if stop is None else stop

    def _play_on(self) -> None:
        self._move(self.number + 1)
        if self.at_breakpoint or self.number == self.subject.last:
            self.pause()

    def _move(self, number: int) -> None:
        number = max(0, min(number, self.subject.last))
        if number != self.number:
            self.number = number
            self.moved.emit()


def _next(numbers: Sequence[int], number: int, backward: bool) -> int | None:
    place = bisect_left(numbers, number) - 1 if backward else bisect_right(numbers, number)
    return numbers[place] if 0 <= place < len(numbers) else None
