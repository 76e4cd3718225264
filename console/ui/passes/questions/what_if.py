"""What if? Edits that are tried on a copy of one pass after another, or on a whole event's."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from console.desk.lab.adopt_what_if import adopt
from console.errors import Refusal
from console.juggler.debug import Trace, compare, trace
from console.juggler.debug.what_if import Knob, clauses, edits_between, in_words, passing_changes, with_edits
from console.lobby import Lobby
from console.ui.kit.jobs import JobBar
from console.ui.kit.widgets import (
    ActionButton,
    ElidedLabel,
    column,
    holder,
    icon_button,
    label,
    make_action,
    row,
    scrolling,
)
from console.ui.passes.pass_list import is_small
from console.ui.passes.questions.replay import ReplayPane
from console.ui.passes.questions.side_by_side import SideBySide
from console.ui.passes.questions.snapshot_editor import SnapshotEditor
from console.ui.passes.subjects.juggler_subject import PassSubject
from console.ui.session import Session
from console.words import listing

EDITOR_WIDTH = 296
NARROWEST, BOTH_SIDES_FROM = 560, 800
UNCHANGED = "Change a player, a category or a rule on the left. Only a copy changes, until you apply it."
APPLY_HELP = "Give the league these preferences, limits and rules, and adjust these ratings as from now"


class WhatIf(QWidget):
    step_wanted = Signal(PassSubject, int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._edits: dict[Knob, object] = {}  # kept from pass to pass
        self._original: PassSubject | None = None
        self._asked_about: str | None = None
        self._compared: Trace | None = None
        self.editor = SnapshotEditor()
        self.editor.edited.connect(self._note_edit)
        self.editor.refused.connect(session.refused)
        self.changes, self.verdict = label(role="muted", wrap=True), label(role="heading", wrap=True)
        self.differences = ElidedLabel()
        self._job = JobBar(cancellable=False)
        self._reset = make_action(self, "Undo my changes", self._start_again, "restore", "Ctrl+R")
        self._apply = make_action(
            self, "Apply to the league", self._adopt, "check", "Ctrl+Return", APPLY_HELP
        )
        self.sides, self.replay = SideBySide("As it was", "With the changes"), ReplayPane(session)
        self.before, self.after = self.sides.before, self.sides.after
        self.sides.step_wanted.connect(self.step_wanted)
        self._this_pass = holder(column(self.verdict, self.differences, self._job, spacing=2))
        words = column(self._this_pass, self.changes, spacing=2)
        tools = (icon_button(self._reset), ActionButton(self._apply, "primary"))
        notice = holder(row((words, 1), *tools, margins=(14, 8, 10, 8)), "notice")
        editor = scrolling(column(self.editor, None, margins=(0, 0, 4, 0)))
        editor.setFixedWidth(EDITOR_WIDTH)
        self._findings = QStackedWidget()
        self._findings.addWidget(self.sides)
        self._findings.addWidget(self.replay)
        self.setLayout(row(editor, (column(notice, (self._findings, 1)), 1)))
        self.setMinimumWidth(NARROWEST)
        self.setFocusProxy(self.editor.player)

    def commands(self) -> list[QAction]:
        return [*self.actions(), *(self.replay.actions() if self.replay.isVisible() else ())]

    def show_replay(self, wanted: bool) -> None:
        self._findings.setCurrentWidget(self.replay if wanted else self.sides)
        self._this_pass.setVisible(not wanted)

    def open(self, original: PassSubject, player: str | None, changed: Lobby | None = None) -> None:
        """`changed` is a copy to show, whose edits take the place of those that were kept."""
        self._asked_about, lobby = player, original.trace.lobby
        if changed is not None:
            self._edits = edits_between(lobby, changed)
        elif original is self._original:
            changed = self.editor.lobby
        else:
            changed = self._with_kept_edits(lobby)
        self.editor.open(changed, player or self.editor.player.player)
        if original is not self._original:
            self._original = original
            self._compare(original.trace)
        self._rerun()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.before.setVisible(self.width() >= BOTH_SIDES_FROM)

    def _with_kept_edits(self, lobby: Lobby) -> Lobby:
        try:
            return with_edits(lobby, self._edits)
        except Refusal as refusal:  # such as a minimum above the maximum of that day
            self._session.refused.emit(f"The edited limits do not fit this pass, and were dropped. {refusal}")
            self._edits = {knob: value for knob, value in self._edits.items() if knob.kind != "limit"}
            return with_edits(lobby, self._edits)

    def _note_edit(self, previous: Lobby) -> None:
        """A value that is put back to what this pass had is an edit no longer."""
        assert self._original is not None
        differing = edits_between(self._original.trace.lobby, self.editor.lobby)
        for knob in edits_between(previous, self.editor.lobby):
            self._edits.pop(knob, None)
        self._edits |= differing
        self._rerun()

    def _start_again(self) -> None:
        assert self._original is not None
        self._edits = {}
        self.editor.open(self._original.trace.lobby, self.editor.player.player)
        self._rerun()

    def _adopt(self) -> None:
        if typing := self.focusWidget():
            self.setFocus()  # a number that is only typed so far is taken as it loses the focus
            typing.setFocus()
        self._session.do(adopt, self._edits)

    def _rerun(self) -> None:
        assert self._original is not None
        lobby, original = self.editor.lobby, self._original.trace
        titles = {category.key: category.title for category in lobby.categories}
        made = passing_changes(original.lobby, lobby) + clauses(self._edits, titles)
        self._job.cancel()
        self._reset.setEnabled(bool(made))
        self._apply.setEnabled(bool(self._edits))
        self.replay.try_edits(self._edits)
        self.changes.setText(f"What if {listing(made, 6)}?" if made else UNCHANGED)
        if not (passing_changes(original.lobby, lobby) or edits_between(original.lobby, lobby)):
            self._compare(original)
        elif self._compared and self._compared.lobby == lobby:
            self._compare(self._compared)
        elif lobby.rules.strategy == "classic" and is_small(lobby):
            self._compare(trace(lobby))
        else:
            self.verdict.setText("Running the pass again…")
            self.after.setEnabled(False)
            job = self._job.follow(self._session.run(trace, lobby, quiet=True), "")
            job.succeeded.connect(self._compare)
            job.failed.connect(self.verdict.setText)

    def _compare(self, changed: Trace) -> None:
        original = self._original
        assert original is not None
        self._compared, found = changed, compare(original.trace, changed)
        self.verdict.setText("What if?" if changed is original.trace and not self._edits else found.sentence)
        self.differences.setText(in_words(found.differences))
        self.differences.setVisible(bool(found.differences))
        self.sides.show_passes(original, PassSubject(changed, original.colours), found, self._asked_about)
        self.after.setEnabled(True)
