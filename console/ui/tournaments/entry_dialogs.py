"""Typing entrants in, and bringing in a substitute."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QWidget

from console.desk.events import events, sign_ups
from console.desk.league.categories import CategoryInfo
from console.desk.tournaments import entries
from console.desk.tournaments.entries import Entry
from console.desk.tournaments.state import Entrant
from console.desk.tournaments.view import Phase, TournamentView
from console.errors import Refusal
from console.lobby import eligibility
from console.names import name_key, tidy
from console.ui.identity.name_edit import KnownNames, NameEdit
from console.ui.kit.dialogs import FormDialog, form
from console.ui.kit.widgets import ElidedLabel, add_item, column, combo_box, label, menu_button, named, row
from console.ui.session import Session
from console.words import listing


class EntryBox(QWidget):
    """An entrant on each line: a name, or for a team "Reds: Ana, Bo"."""

    changed = Signal()

    def __init__(self, session: Session, game: Callable[[], CategoryInfo]) -> None:
        super().__init__()
        self._game = game
        self._session, self._known, self._teams = session, KnownNames(session), False
        self.finder = NameEdit("Find a player", self._known)
        self.finder.setPlaceholderText("Find a player")
        self.finder.entered.connect(self._take_found)
        self.finder.chosen.connect(self._take_found)
        self.lines = named(QPlainTextEdit(tabChangesFocus=True), "Entrants")
        self.lines.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.lines.textChanged.connect(self._follow)
        self.finder.textChanged.connect(self._follow)
        self.crowds = menu_button("Add", self._fill_crowds)
        self.newcomers = ElidedLabel(role="warning")
        self.setLayout(column(row((self.finder, 1), self.crowds), (self.lines, 1), self.newcomers, spacing=6))
        self.take_teams(False)

    def take_teams(self, teams: bool) -> None:
        self._teams = teams
        example = "One team on each line, like\nReds: Ana, Bo, Cy" if teams else "One name on each line"
        self.lines.setPlaceholderText(example)
        self.finder.setVisible(not teams)
        self.crowds.setVisible(not teams)
        self._follow()

    def entries(self) -> list[Entry]:
        typed = [*self.lines.toPlainText().splitlines(), "" if self._teams else self.finder.text()]
        return [self._read(tidy(line)) for line in typed if line.strip()]

    def _read(self, line: str) -> Entry:
        team, names = "", [line]
        if self._teams:
            is_named = ":" in line and not all(map(self._known.owner, self._known.split(line)))
            team, _, players = line.partition(":") if is_named else ("", "", line)
            names = self._known.split(players)
        return Entry([self._known.owner(name) or name for name in names], tidy(team))

    def _follow(self) -> None:
        new = [name for entry in self.entries() for name in entry.players if not self._known.owner(name)]
        self.newcomers.setText(f"New to the roster: {listing(new)}" if new else "")
        self.changed.emit()

    def _take_found(self) -> None:
        names = self.finder.names()
        self.finder.clear()
        self._add(names)

    def _add(self, names: Iterable[str]) -> None:
        listed = {name_key(name) for entry in self.entries() for name in entry.players}
        if fresh := [name for name in names if name_key(name) not in listed]:
            self.lines.appendPlainText("\n".join(fresh))

    def _fill_crowds(self, menu: QMenu) -> None:
        desk, game, here = self._session.desk, self._game(), self._session.floor.attendees.values()
        event = events.current(desk)
        guests = sign_ups.guests(desk, event) if event else []
        willing = [each.name for each in here if eligibility.may_play(each, game)]
        crowds = {f"Those here who would play {game.title}": willing} if len(willing) < len(here) else {}
        crowds["Everybody who is checked in"] = [each.name for each in here]
        crowds["Everybody who signed up for the event"] = [guest.name for guest in guests if guest.signed_up]
        for text, names in crowds.items():
            add_item(menu, f"{text} ({len(names):,})", partial(self._add, names), bool(names))


class EnterDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, shown: TournamentView) -> None:
        is_late = shown.phase is not Phase.ENTRIES
        super().__init__(parent, "A late entry" if is_late else "Add entrants", "Enter")
        self._session, self._tournament = session, shown.id
        self.box = EntryBox(session, lambda: shown.category)
        teams = any(each.is_team for each in shown.entrants.values())
        self.kind = combo_box("Who enters", [(False, "Players"), (True, "Teams")], teams)
        self.kind.currentIndexChanged.connect(lambda: self.box.take_teams(self.kind.currentData()))
        advice = (
            "They are seeded last, and take a bye or join the next round. No match that has begun is undone."
            if is_late
            else "They are seeded by rating, or last if you have set the seeds by hand."
        )
        self.build(label(advice, "muted", wrap=True), form(("Who enters", self.kind)), (self.box, 1))
        self.box.take_teams(teams)
        (self.box.lines if teams else self.box.finder).setFocus()

    def submit(self) -> None:
        if not (typed := self.box.entries()):
            raise Refusal("Type who enters.")
        self._session.attempt(entries.enter, self._tournament, typed)


class SubstituteDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, shown: TournamentView, team: Entrant) -> None:
        super().__init__(parent, f"A substitute for {team.name}", "Substitute")
        self._session, self._tournament = session, shown.id
        self.leaver = combo_box("Who leaves", team.players.items())
        self.newcomer = NameEdit("Who takes over", KnownNames(session))
        self.newcomer.entered.connect(self.accept)
        advice = label("They take over at once, even in the middle of a match.", "muted", wrap=True)
        self.build(advice, form(("Who leaves", self.leaver), ("Who takes over", self.newcomer)))

    def submit(self) -> None:
        if not (names := self.newcomer.names()):
            raise Refusal("Type who takes over.")
        self._session.attempt(entries.substitute_named, self._tournament, self.leaver.currentData(), names[0])
