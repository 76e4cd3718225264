"""The three steps in one dialog. Nothing is stored until the last."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QStackedWidget, QWidget

from console.desk.database import DeskAddress
from console.desk.league import roster
from console.desk.setup import venues
from console.desk.transfer import setting_up
from console.desk.transfer.setting_up import Guests
from console.errors import Refusal
from console.files.documents.venue import Venue
from console.files.values.records import Reading, RosterEntry
from console.lobby import Category, Player, Preference
from console.ui.kit.dialogs import FormDialog, choose_file, size_to
from console.ui.kit.jobs import Job, JobBar
from console.ui.kit.table import Column, TableView
from console.ui.kit.widgets import column, label, named, row, scrolling
from console.ui.session import Session
from console.ui.transfer.actions import is_sheet
from console.ui.wizard.games import GameLine, GamesStep
from console.ui.wizard.places import PlacesStep
from console.ui.wizard.welcome import SHEETS, dropped_file
from console.words import count, listing


class PeopleStep(QWidget):
    question = "Who is coming?"
    advice = "Drop or paste a sheet here, or type names. Or leave it empty, and check people in at the door."

    def __init__(self) -> None:
        super().__init__()
        self._titles: dict[str, str] = {}
        self._asks_about_games = False
        self.summary = label(role="strong", wrap=True)
        self.remarks = label(role="muted", wrap=True)
        columns = [
            Column[RosterEntry]("Name", lambda entry: entry.name, 150),
            Column[RosterEntry]("Real name", lambda entry: entry.real_name, 150),
            Column[RosterEntry]("Seat", lambda entry: entry.seat, 60),
            Column[RosterEntry]("Wants to play", self._wishes),
        ]
        self.table = TableView("People on the sheet", columns, lambda entry: entry.name)
        self.names = named(
            QPlainTextEdit(placeholderText="One name on each line", tabChangesFocus=True), "Names"
        )
        self.setLayout(column(self.summary, self.remarks, (self.table, 4), (self.names, 1)))
        for part in (self.summary, self.remarks, self.table):
            part.hide()

    def typed(self) -> list[str]:
        return [line for line in self.names.toPlainText().splitlines() if line.strip()]

    def show_sheet(self, sheet: Reading, titles: dict[str, str], remarks: list[str]) -> None:
        """`titles` names each game that the sheet's preferences do."""
        self._titles = titles
        self._asks_about_games = bool(sheet.games) or any(entry.preferences for entry in sheet.roster)
        self.table.set_rows(sheet.roster)
        resent = f", after {count(sheet.resubmissions, 'form')} sent twice" if sheet.resubmissions else ""
        self.summary.setText(f"{count(len(sheet.roster), 'person', 'people')} on the sheet{resent}")
        skipped = [f"Skipped: {listing([str(each) for each in sheet.skipped], 3)}."] if sheet.skipped else []
        self.remarks.setText(" ".join([*skipped, *remarks, *sheet.remarks]))
        self.names.setPlaceholderText("Anybody else, one name on each line")
        self.names.setMaximumHeight(64)
        self.summary.show()
        self.table.show()
        self.remarks.setVisible(bool(self.remarks.text()))

    def _wishes(self, entry: RosterEntry) -> str:
        if not self._asks_about_games:
            return "Any game"
        wanted = [
            title for game, title in self._titles.items() if entry.preferences.get(game) != Preference.NEVER
        ]
        return ", ".join(wanted) or "Nothing that is on offer"


class SetUpDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, venue: Venue | None, sheet: Path | None) -> None:
        super().__init__(parent, "Set up", "Next")
        self._session = session
        self._venue = venue = venue or venues.to_start_from(session.desk)
        self.sheet: Reading | None = None
        self.games, self.places, self.people = (
            GamesStep(venue.lobby.categories),
            PlacesStep(venue),
            PeopleStep(),
        )
        self._steps: tuple[GamesStep | PlacesStep | PeopleStep, ...] = (self.games, self.places, self.people)
        self._pages = QStackedWidget()
        for page in (scrolling(column(self.games)), scrolling(column(self.places)), self.people):
            self._pages.addWidget(page)
        self.question, self._advice = label(role="title"), label(role="muted", wrap=True)
        self._count = label(role="muted")
        self._back = QPushButton("Back", autoDefault=False)
        self._choose = QPushButton("Choose a sheet…", autoDefault=False)
        self._all_here = QPushButton("Finish and check everybody in", autoDefault=False)
        self._progress = JobBar(cancellable=False)
        self._back.clicked.connect(lambda: self._turn_to(self._pages.currentIndex() - 1))
        self._choose.clicked.connect(lambda: choose_file(self, "Sign-up sheet", SHEETS, self._read))
        self._all_here.clicked.connect(lambda: self._go_on(are_here=True))
        self.people.names.textChanged.connect(self._follow_names)
        self.rejected.connect(self._progress.cancel)
        buttons = row(
            self._choose, self._progress, None, self._all_here, self.cancel, self._back, self.confirm
        )
        head = row((self.question, 1), self._count)
        self.setLayout(
            column(
                head,
                self._advice,
                (self._pages, 1),
                self.problem,
                buttons,
                spacing=12,
                margins=(20, 18, 20, 16),
            )
        )
        self.confirm.setDefault(True)
        self.setAcceptDrops(True)
        size_to(self, 900, 540)
        self._turn_to(0)
        self.games.lines.all[0].name.setFocus()
        if sheet:
            self._read(sheet).failed.connect(lambda: self._hand_over(sheet))

    def accept(self) -> None:
        if self.confirm.isEnabled():
            self._go_on(are_here=False)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dropped_file(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_file(event):
            event.accept()
            self._read(path)

    def _go_on(self, are_here: bool) -> None:
        self.confirm.setFocus(Qt.FocusReason.OtherFocusReason)  # a number that is being typed is then taken
        step = self._pages.currentIndex()
        try:
            games = self.games.games()
            self.places.show_games(games)
            if step == 0:
                self._turn_to(1)
            elif step == 1:
                setting_up.try_out(self.places.venue())
                self._turn_to(2)
            else:
                self._finish(games, are_here)
        except Refusal as refusal:
            self.complain(str(refusal))

    def _finish(self, games: dict[GameLine, Category], are_here: bool) -> None:
        venue = self.places.venue()
        keys = {line.given.key: game.key for line, game in games.items() if line.given}
        players = tuple(_with_keys(player, keys) for player in self._venue.lobby.players)
        answers = {line.answer: game.key for line, game in games.items() if line.answer}
        guests = Guests(self.sheet, answers, self.people.typed(), are_here)
        self._session.attempt(
            setting_up.set_up, replace(venue, lobby=replace(venue.lobby, players=players)), guests
        )
        self.done(self.DialogCode.Accepted)

    def _turn_to(self, step: int) -> None:
        self._pages.setCurrentIndex(step)
        self.question.setText(self._steps[step].question)
        self._advice.setText(self._steps[step].advice)
        self._count.setText(f"Step {step + 1} of {len(self._steps)}")
        is_last = step == len(self._steps) - 1
        if self.sheet:
            titles = {line.answer: line.title for line in self.games.named_lines() if line.answer}
            remarks = setting_up.remarks_on_ratings(self.places.venue(), self.sheet) if is_last else []
            self.people.show_sheet(self.sheet, titles, remarks)
        elif is_last:
            self.people.names.setFocus()
        self.complain("")
        self._show_buttons()

    def _show_buttons(self) -> None:
        step = self._pages.currentIndex()
        is_last = step == len(self._steps) - 1
        has_people = bool(self.sheet or self.people.typed() or self._venue.lobby.players)
        self._back.setVisible(step > 0)
        self._choose.setVisible(step != 1)
        self._all_here.setVisible(is_last and (has_people or not roster.is_empty(self._session.desk)))
        self.confirm.setText("Finish" if is_last else "Next")

    def _follow_names(self) -> None:
        if is_sheet(text := self.people.names.toPlainText()):
            self.people.names.clear()
            self._read(text)
        self._show_buttons()

    def _read(self, source: Path | str) -> Job:
        asked = {
            line.given.key if line.given and line.is_untouched else line.title: line
            for line in self.games.named_lines()
        }
        known = [Category(key, line.title, 2, 2) for key, line in asked.items()]
        job = self._session.run(
            setting_up.read_sheet, DeskAddress.of(self._session.desk), source, known, quiet=True
        )
        self._progress.follow(job, "Reading")
        self.confirm.setEnabled(False)
        job.ended.connect(lambda: self.confirm.setEnabled(True))
        job.succeeded.connect(partial(self._take, asked))
        job.failed.connect(self.complain)
        return job

    def _hand_over(self, sheet: Path) -> None:
        """The import takes results too, and can ask what a column holds."""
        self.reject()
        self._session.import_requested.emit(sheet)

    def _take(self, asked: dict[str, GameLine], sheet: Reading) -> None:
        """A sheet that changes the list of games leads back to it."""
        self.sheet, before = sheet, self.games.named_lines()
        self.confirm.setFocus()
        self.games.take_sheet(sheet, asked)
        self._turn_to(self._pages.currentIndex() if self.games.named_lines() == before else 0)


def _with_keys(player: Player, keys: dict[str, str]) -> Player:
    """For a venue whose games were renamed or removed in the first step."""
    rating = player.rating
    return replace(
        player,
        preferences={keys[key]: wish for key, wish in player.preferences.items() if key in keys},
        rating=rating
        if isinstance(rating, int)
        else {keys[key]: it for key, it in rating.items() if key in keys},
    )
