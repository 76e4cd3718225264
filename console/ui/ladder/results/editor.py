"""Enters a result, or corrects one."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from PySide6.QtWidgets import QLineEdit, QWidget

from console.desk.core.action import DeskChange
from console.desk.ladder import result_entry, result_log, scores, typed_dates
from console.desk.ladder.result_entry import ResultDraft, Side
from console.desk.ladder.result_log import Logged
from console.desk.ladder.results import CLOCK_SLACK, MAX_NOTE, MAX_SCORE
from console.desk.league.categories import CategoryInfo
from console.errors import Refusal
from console.files.values.dates import local_time
from console.lobby import Shape
from console.ui.category_box import set_categories
from console.ui.identity.name_edit import KnownNames
from console.ui.kit.dialogs import FormDialog, form, size_to
from console.ui.kit.text import tip
from console.ui.kit.widgets import (
    ElidedLabel,
    check_box,
    column,
    combo_box,
    holder,
    label,
    named,
    row,
    set_choices,
    styled,
)
from console.ui.kit.window_settings import window_settings
from console.ui.ladder.results.lineups import Coop, FreeForAll, LineupEditor, TwoSides
from console.ui.session import Session
from console.words import listing

KEEP_OPEN = "results/keep_open"


Save = Callable[[ResultDraft], DeskChange]


def enter_result(parent: QWidget, session: Session, category_id: int, rewrite: Save) -> None:
    """`rewrite` stores a back-dated result, which changes the ratings of later ones too."""

    def save(draft: ResultDraft) -> DeskChange:
        if draft.played_at is not None and result_log.has_later(
            session.desk, draft.category, draft.played_at
        ):
            return rewrite(draft)
        return session.attempt(result_entry.save, draft)

    ResultEditor(parent, session, category_id, save=save).open()


class ResultEditor(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        category: int,
        old: Logged | None = None,
        save: Save | None = None,
    ) -> None:
        """`save` takes the place of simply storing the draft."""
        super().__init__(parent, "Correct a result" if old else "Enter a result", "Save" if old else "Record")
        self.setMinimumWidth(760)
        self._session, self._old = session, old
        self._save: Save = save or (lambda draft: session.attempt(result_entry.save, draft))
        self._recorded = ""
        self._categories = {info.id: info for info in session.floor.categories}
        self._known = KnownNames(session, tuple(part.name for part in old.parts) if old else ())
        self.category = combo_box("Category")
        set_categories(self.category, session.floor.categories, category)
        self.shape = combo_box("Played as", [(shape.value, shape.caption) for shape in Shape])
        self._lineups: dict[Shape, LineupEditor] = {
            Shape.TWO_TEAMS: TwoSides(self._known),
            Shape.FREE_FOR_ALL: FreeForAll(self._known),
            Shape.COOP: Coop(self._known),
        }
        self.lineup = self._lineups[Shape.TWO_TEAMS]
        self.walkover = check_box("Walkover")
        self.walkover.setToolTip(tip("It was never played, and is not rated"))
        self.when = named(QLineEdit(placeholderText="Now, or 19:30, yesterday 21:00, 2025-03-14"), "When")
        self.score = named(QLineEdit(placeholderText="Such as 2:1", maxLength=MAX_SCORE), "Score")
        self.note = named(QLineEdit(maxLength=MAX_NOTE), "Note")
        self.date = ElidedLabel(role="muted")
        self.remark = ElidedLabel()
        self.keep_open = check_box("Keep open for the next", window_settings().value(KEEP_OPEN) == "yes")
        self._lay_out()
        self._load(old)
        self._connect()
        size_to(self, self.minimumWidth(), self.sizeHint().height())  # Qt stops at two thirds of the screen

    @property
    def info(self) -> CategoryInfo:
        return self._categories[self.category.currentData()]

    def accept(self) -> None:
        if self._old or not self.keep_open.isChecked():
            super().accept()
            return
        self.confirm.setFocus()
        try:
            self.submit()
        except Refusal as refusal:
            self.complain(str(refusal))
            self.lineup.fields[0].setFocus()
        else:
            self._start_next()

    def submit(self) -> None:
        self.lineup.check()
        score, sides = self.score.text().strip(), self.lineup.sides()
        names = [listing(side.names, 3) for side in sides if side.names]
        self.query(scores.doubt(score, names, [side.rank for side in sides if side.names]))
        draft = replace(self._draft(), played_at=self._played_at())
        self._recorded = self._save(draft).label.removeprefix("Record: ")

    def _lay_out(self) -> None:
        kinds = row(
            label("Category", "muted"),
            self.category,
            10,
            label("Played as", "muted"),
            self.shape,
            None,
            self.walkover,
        )
        when = holder(row((self.when, 1), (self.date, 1)))
        remarks = holder(row((self.score, 1), 6, label("Note", "muted"), (self.note, 3)))
        details = form(("When", when), ("Score", remarks))
        lineups = column(*self._lineups.values())
        self.build(kinds, (lineups, 1), details, self.remark, extra=[self.keep_open])
        self.keep_open.setVisible(self._old is None)

    def _load(self, old: Logged | None) -> None:
        shape, sides = self.info.shape, []
        if old:
            sides = [Side([p.name for p in s], s[0].rank, any(p.forfeit for p in s)) for s in old.sides]
            if len(sides) != 2 or shape is Shape.COOP:
                shape = {1: Shape.COOP, 2: Shape.TWO_TEAMS}.get(len(sides), Shape.FREE_FOR_ALL)
            self.walkover.setChecked(old.walkover)
            self.when.setText(typed_dates.written(old.played_at))
            self.score.setText(old.score)
            self.note.setText(old.note)
        self._show_lineup(shape, sides)

    def _connect(self) -> None:
        self.category.currentIndexChanged.connect(self._follow_category)
        self.shape.currentIndexChanged.connect(lambda: self._reshape(Shape(self.shape.currentData())))
        self.when.textChanged.connect(self._preview)
        self.score.textChanged.connect(self._preview)
        self.walkover.toggled.connect(self._preview)
        self.keep_open.toggled.connect(
            lambda on: window_settings().setValue(KEEP_OPEN, "yes" if on else "no")
        )
        for lineup in self._lineups.values():
            lineup.changed.connect(self._preview)
            lineup.finished.connect(self.accept)
        self.lineup.fields[0].setFocus()

    def _follow_category(self) -> None:
        """What was typed decides the shape, if anything was."""
        self._reshape(Shape(self.shape.currentData()) if self._draft().names else self.info.shape)

    def _reshape(self, shape: Shape) -> None:
        self._show_lineup(shape, [side for side in self.lineup.sides() if side.names])
        size_to(self, self.width(), self.sizeHint().height())

    def _show_lineup(self, shape: Shape, sides: list[Side]) -> None:
        set_choices(self.shape, [(each.value, each.caption) for each in Shape], shape.value)
        self.lineup = self._lineups[shape]
        self.lineup.suit(self.info)
        self.lineup.load(sides)
        for lineup in self._lineups.values():
            lineup.setVisible(lineup is self.lineup)
        self._preview()

    def _draft(self) -> ResultDraft:
        """Without its date, which may not be readable yet."""
        return ResultDraft(
            self.info.id,
            self.lineup.sides(),
            walkover=self.walkover.isChecked(),
            score=self.score.text().strip(),
            note=self.note.text().strip(),
            corrects=self._old.id if self._old else None,
        )

    def _played_at(self) -> float | None:
        if self._old and self.when.text() == typed_dates.written(self._old.played_at):
            return self._old.played_at  # with its seconds
        moment = typed_dates.read_moment(self.when.text(), self._session.now())
        return self._session.now() if moment is None and self._old else moment

    def _preview(self) -> None:
        self.complain("")
        draft, forecast = self._draft(), None
        try:
            draft = replace(draft, played_at=self._played_at())
        except Refusal:
            styled(self.date, "warning").setText("Not a date yet")
        else:
            self._show_date(draft.played_at)
            with suppress(Refusal):  # the result or its category is gone, as saving will say
                forecast = None if draft.walkover else result_entry.forecast(self._session.desk, draft)
        self.lineup.show_forecast(forecast)
        new = [name for field in self.lineup.fields for name in field.new_names()]
        if new:
            styled(self.remark, "warning").setText(f"New to the roster: {listing(new)}")
        else:
            unrated = draft.walkover or not self.info.rating.rated
            why = "A walkover was never played, and" if draft.walkover else "This result"
            styled(self.remark, "muted").setText(f"{why} moves no rating." if unrated else "")

    def _show_date(self, moment: float | None) -> None:
        if moment is not None and moment > self._session.now() + CLOCK_SLACK:
            styled(self.date, "warning").setText("That is in the future")
        else:
            then = None if moment is None else local_time(moment)
            styled(self.date, "muted").setText(
                f"{then:%A} {then.day} {then:%B %Y, %H:%M}".removesuffix(", 00:00") if then else ""
            )

    def _start_next(self) -> None:
        """The category and the date stay, for working through a sheet of results."""
        self._known.reload()
        for field in (self.score, self.note):
            field.clear()
        self.walkover.setChecked(False)
        self._show_lineup(Shape(self.shape.currentData()), [])
        styled(self.remark, "good").setText(f"Recorded: {self._recorded}")
        self.cancel.setText("Close")
        self.lineup.fields[0].setFocus()
