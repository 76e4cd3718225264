"""Any two passes: one is held, and the other is whichever the list shows."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from console.juggler.debug import compare
from console.juggler.debug.what_if import between_passes, in_words
from console.ui.kit.widgets import ActionButton, ElidedLabel, column, holder, label, make_action, row
from console.ui.passes.questions.side_by_side import SideBySide
from console.ui.passes.subjects.juggler_subject import PassSubject
from console.words import count

ADVICE = "Choose it in the list, or with Ctrl+Up and Ctrl+Down. A file or a trial will do too."


class TitledPass(NamedTuple):
    at: float
    title: str
    subject: PassSubject


class Compare(QWidget):
    step_wanted = Signal(PassSubject, int)

    def __init__(self) -> None:
        super().__init__()
        self.held: TitledPass | None = None
        self._other: TitledPass | None = None
        self.verdict, self.handed = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.differences = ElidedLabel()
        self._hold = make_action(
            self,
            "Hold this pass",
            self._hold_other,
            "pin-outline",
            "H",
            "Compare others with the pass that the list shows",
        )
        self.sides = SideBySide("The earlier pass", "The later pass")
        self.sides.step_wanted.connect(self.step_wanted)
        words = column(self.verdict, self.differences, self.handed, spacing=2)
        notice = holder(row((words, 1), ActionButton(self._hold), margins=(14, 8, 10, 8)), "notice")
        self.setLayout(column(notice, (self.sides, 1)))

    def open(self, other: TitledPass) -> None:
        self._other, held = other, self.held or other
        self.held, is_pair = held, held.subject is not other.subject
        earlier, later = sorted((held, other), key=lambda each: each.at)
        found = compare(earlier.subject.trace, later.subject.trace)
        both = earlier.subject.trace.unit_of.keys() & later.subject.trace.unit_of.keys()
        found = replace(found, differences=tuple(each for each in found.differences if each.player in both))
        for pane, shown in ((self.sides.before, earlier), (self.sides.after, later)):
            pane.title.setText(shown.title + (", held" if shown is held else ""))
        self.sides.show_passes(earlier.subject, later.subject, found)
        self.sides.after.setVisible(is_pair)
        self._hold.setEnabled(is_pair)
        self.differences.setText(in_words(found.differences))
        self.differences.setVisible(bool(found.differences))
        if not is_pair:
            self.verdict.setText("Compare this pass with which other?")
            self.handed.setText(ADVICE)
            return
        verb = "ends" if len(found.differences) == 1 else "end"
        differing = f"{len(found.differences) or 'none'} {verb} up differently"
        self.verdict.setText(
            f"Of {count(len(both), 'player')} waiting in both, {differing}."
            if both
            else "Nobody was waiting in both passes."
        )
        handed = between_passes(earlier.subject.trace.lobby, later.subject.trace.lobby)
        self.handed.setText(
            " ".join(f"{clause[0].upper()}{clause[1:]}." for clause in handed)
            or "The same people were waiting for the same battles, under the same rules."
        )

    def _hold_other(self) -> None:
        assert self._other is not None
        self.held = None
        self.open(self._other)
