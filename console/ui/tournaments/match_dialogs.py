"""Recording a match, correcting it and reopening it. Each first shows the matches that it would undo."""

from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QRadioButton, QWidget

from console.desk.ladder import scores
from console.desk.tournaments import matches, view
from console.desk.tournaments.view import MatchView, Stage, TournamentView
from console.errors import Refusal
from console.ui.kit import paint
from console.ui.kit.dialogs import FormDialog, size_to
from console.ui.kit.places import PlacePicker
from console.ui.kit.text import caption
from console.ui.kit.widgets import ElidedLabel, WrappingList, column, label, named, row, styled
from console.ui.session import Session
from console.ui.tournaments import wording
from console.words import count

WIDEST_CHOICE = 380


class WinnerPicker(QWidget):
    changed = Signal()

    def __init__(self, names: Sequence[str], may_draw: bool) -> None:
        super().__init__()
        self._outcomes = [[1, 2], [2, 1], [1, 1]]
        texts = [f"{name} won" for name in names] + (["Draw"] if may_draw else [])
        self.buttons = [
            QRadioButton(caption(paint.cut(text, self.font(), WIDEST_CHOICE, keep=" won"))) for text in texts
        ]
        self._group = QButtonGroup(self)
        for number, button in enumerate(self.buttons):
            self._group.addButton(button, number)
        self._group.idToggled.connect(lambda _, on: self.changed.emit() if on else None)
        self.setLayout(column(*self.buttons))

    def set_ranks(self, ranks: Sequence[int]) -> None:
        for button, outcome in zip(self.buttons, self._outcomes, strict=False):
            button.setChecked(outcome == list(ranks))

    def ranks(self) -> list[int]:
        if self._group.checkedId() < 0:
            raise Refusal("Choose who won.")
        return self._outcomes[self._group.checkedId()]


class _MatchDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        shown: TournamentView,
        match: MatchView,
        title: str,
        verb: str,
    ) -> None:
        super().__init__(parent, title, verb)
        self._session, self._tournament, self._match = session, shown.id, match
        self._lost: list[str] = []
        self.warning, self.undone = label(wrap=True), WrappingList("Matches that would be undone")
        self.undone.setMinimumHeight(60)
        self.undone.setSpacing(2)
        self.undone.hide()

    def _show_lost(self, ranks: dict[int, int] | None) -> None:
        desk = self._session.desk
        self._lost = matches.would_undo(desk, self._tournament, self._match.id, ranks)
        shown = view.show(desk, self._tournament)
        self.undone.clear()
        for lost in (shown.matches[each] for each in self._lost):
            self.undone.addItem(f"{wording.heading(lost)}\n{wording.detail(lost, shown.now)}")
        self.undone.setVisible(bool(self._lost))
        styled(self.warning, "warning" if self._lost else "muted").setText(
            f"This undoes {count(len(self._lost), 'later match', 'later matches')}. The rest stay, and "
            "games that were finished stay in the ratings."
            if self._lost
            else "No other match is undone."
        )
        if self._lost:
            size_to(self, max(self.width(), 600), max(self.height(), 480))

    def _confirm_against_the_present(self, ranks: dict[int, int] | None) -> None:
        present = view.show(self._session.desk, self._tournament).matches.get(self._match.id)
        if present is None or _standing(present) != _standing(self._match):
            raise Refusal("This match has been decided or changed in the meantime.")
        seen = self._lost
        self._show_lost(ranks)
        if not set(self._lost) <= set(seen):
            raise Refusal(
                f"More has been played in the meantime. Press {self.confirm.text()} again to go on."
            )


class ResultDialog(_MatchDialog):
    def __init__(self, parent: QWidget, session: Session, shown: TournamentView, match: MatchView) -> None:
        is_over = match.stage is Stage.DONE
        verb = "Correct" if is_over else "Record"
        super().__init__(parent, session, shown, match, f"{verb} the result of {match.id}", verb)
        sides = [side for side in match.sides if match.walkover or not side.absent]
        self._names = {side.entrant.id: side.label for side in sides if side.entrant}
        names = list(self._names.values())
        may_draw = shown.category.draws and not match.needs_winner
        self.picker = WinnerPicker(names, may_draw) if len(names) == 2 else PlacePicker(names)
        self.score = named(QLineEdit(match.score, placeholderText="optional"), "Score")
        self.score_title = ElidedLabel("Score", "muted")
        series = f", a best of {match.round.best_of}. This is the result of the whole series"
        about = label(f"{match.round.title}{series if match.round.best_of > 1 else ''}.", "muted", wrap=True)
        scoring = row((self.score_title, 1), (self.score, 1))
        self.build(about, (self.picker, int(len(names) > 2)), scoring, self.warning, (self.undone, 1))
        self.warning.setVisible(is_over)
        size_to(self, 460, 240 + 34 * min(8, len(names)) if len(names) > 2 else 0)
        if is_over and not match.walkover:
            self.picker.set_ranks([side.rank or 0 for side in sides])
            self._preview()
        self.picker.changed.connect(self._preview)
        next((each for each in self.picker.buttons if each.isChecked()), self.picker.buttons[0]).setFocus()

    def submit(self) -> None:
        ranks = self._ranks()
        self._confirm_against_the_present(ranks)
        order, score = self._score_order(ranks), self.score.text().strip()
        self.query(
            scores.doubt(score, [self._names[side] for side in order], [ranks[side] for side in order])
        )
        self._session.attempt(matches.decide, self._tournament, self._match.id, ranks, score)

    def _ranks(self) -> dict[int, int]:
        return dict(zip(self._names, self.picker.ranks(), strict=True))

    def _score_order(self, ranks: dict[int, int]) -> list[int]:
        """As the result will list the sides: a game on the floor keeps its own order."""
        return list(ranks) if self._match.stage is Stage.PLAYING else sorted(ranks, key=ranks.__getitem__)

    def _preview(self) -> None:
        self.complain("")
        with suppress(Refusal):  # Record will say it
            ranks = self._ranks()
            self.score_title.setText(f"Score, {self._names[self._score_order(ranks)[0]]} first")
            if self._match.stage is Stage.DONE:
                self._show_lost(ranks)


class ReopenDialog(_MatchDialog):
    def __init__(self, parent: QWidget, session: Session, shown: TournamentView, match: MatchView) -> None:
        super().__init__(parent, session, shown, match, f"Reopen {match.id}", "Reopen")
        void = " Its result becomes void." if match.result is not None else ""
        about = label(f"{match.title} will be called again.{void}", wrap=True)
        self.build(about, self.warning, (self.undone, 1))
        self._show_lost(None)

    def submit(self) -> None:
        self._confirm_against_the_present(None)
        self._session.attempt(matches.reopen, self._tournament, self._match.id)


def _standing(match: MatchView) -> list[object]:
    return [(side.entrant and side.entrant.id, side.rank, side.absent) for side in match.sides]
