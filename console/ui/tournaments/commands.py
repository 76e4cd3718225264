"""What can be done with a tournament, with its chosen match and with its chosen entrant."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QAction, QPagedPaintDevice
from PySide6.QtWidgets import QDialog, QMenu, QWidget

from console.desk.floor import presence
from console.desk.tournaments import entries, hosting, matches
from console.desk.tournaments.view import Phase, Stage, TournamentView
from console.errors import Refusal
from console.files.saving import save
from console.ui.kit import paper, theme
from console.ui.kit.dialogs import choose_target
from console.ui.kit.widgets import add_item, live_menu, local, make_action
from console.ui.session import Session
from console.ui.tournaments import printing
from console.ui.tournaments.canvas import BracketCanvas
from console.ui.tournaments.entrants import EntrantTable
from console.ui.tournaments.entry_dialogs import EnterDialog, SubstituteDialog
from console.ui.tournaments.match_dialogs import ReopenDialog, ResultDialog
from console.ui.tournaments.setup_dialog import SetupDialog

_UNDER_WAY = (Phase.RUNNING, Phase.PAUSED)


class _Commands:
    def __init__(self, page: QWidget, session: Session) -> None:
        self._page, self._session = page, session
        self._shown: TournamentView | None = None

    @property
    def _phase(self) -> Phase | None:
        return self._shown.phase if self._shown else None

    def _do(self, action: Callable[..., object], *arguments: object) -> None:
        if self._shown:
            self._session.do(action, self._shown.id, *arguments)

    def _open(self, dialog: Callable[..., QDialog], *arguments: Any) -> None:
        try:
            dialog(self._page, self._session, self._shown, *arguments).open()
        except Refusal as refusal:  # the tournament has changed since it was last shown
            self._session.refused.emit(str(refusal))


class TournamentCommands(_Commands):
    def __init__(self, page: QWidget, session: Session) -> None:
        super().__init__(page, session)
        action = partial(make_action, page)
        self.new = action("New tournament…", lambda: SetupDialog(page, session).open(), "plus", "Ctrl+N")
        self.begin = action("Begin", lambda: self._do(hosting.begin), "play")
        self.pause = action(
            "Pause",
            lambda: self._do(hosting.pause, self._phase is not Phase.PAUSED),
            "pause",
            help="While it is paused, running matches go on and no other is called",
        )
        self.change = action("Change the tournament…", lambda: self._open(SetupDialog), "pencil-outline")
        self.print_out = action("Print", self._print, "printer-outline", "Ctrl+P")
        self.save = action("Save as PDF…", self._choose_file, "content-save-outline")
        self.remove = action("Remove the tournament", lambda: self._do(hosting.remove), "delete-outline")

    def listed(self) -> list[QAction | None]:
        return [self.new, self.begin, self.pause, self.change, self.print_out, self.save, self.remove]

    def follow(self, shown: TournamentView | None) -> None:
        self._shown = shown
        self.begin.setEnabled(self._phase is Phase.ENTRIES)
        self.pause.setEnabled(self._phase in _UNDER_WAY)
        self.pause.setText("Resume" if self._phase is Phase.PAUSED else "Pause")
        self.pause.setIcon(theme.icon("play" if self._phase is Phase.PAUSED else "pause"))
        for action in (self.change, self.remove):
            action.setEnabled(shown is not None)
        for action in (self.print_out, self.save):
            action.setEnabled(bool(shown and shown.rounds))

    def _print(self) -> None:
        if shown := self._shown:
            paper.ask_to_print(self._page, shown.setup.name, partial(self._print_on, shown))

    def _print_on(self, shown: TournamentView, printer: QPagedPaintDevice) -> None:
        try:
            printing.print_on(printer, shown)
        except Refusal as refusal:
            self._session.refused.emit(str(refusal))

    def _choose_file(self) -> None:
        if shown := self._shown:
            name = shown.setup.name.replace(".", "")
            choose_target(self._page, "Save the bracket", ["PDF (*.pdf)"], name, partial(self._write, shown))

    def _write(self, shown: TournamentView, path: Path) -> None:
        try:
            save(path, paper.pdf(shown.setup.name, partial(printing.print_on, shown=shown)))
        except Refusal as refusal:
            self._session.refused.emit(str(refusal))
        else:
            self._session.told.emit(f"Saved the bracket as {path}")


class MatchCommands(_Commands):
    def __init__(self, page: QWidget, session: Session, canvas: BracketCanvas) -> None:
        super().__init__(page, session)
        self._canvas = canvas
        action = partial(make_action, page)
        self.result = action("Record the result…", lambda: self._open(ResultDialog, canvas.match))
        self.no_show = live_menu(page, "No-show", self.fill_no_shows).menuAction()
        self.reopen = action("Reopen the match…", lambda: self._open(ReopenDialog, canvas.match))
        self.allow = action("Let them play anyway", self._allow, help="Overrule the referee for this match")
        canvas.opened.connect(self.result.trigger)

    def listed(self) -> list[QAction | None]:
        return [self.result, self.no_show, self.reopen, self.allow]

    def follow(self, shown: TournamentView | None) -> None:
        self._shown = shown
        match = self._canvas.match if shown and shown.phase is not Phase.ENTRIES else None
        is_over = match is not None and match.stage is Stage.DONE
        is_due = match is not None and match.is_open and match.has_sides
        self.result.setText("Correct the result…" if is_over else "Record the result…")
        self.result.setEnabled(is_due or is_over)
        self.no_show.setEnabled(is_due)
        self.reopen.setEnabled(is_over or bool(match and any(side.absent for side in match.sides)))
        self.allow.setEnabled(bool(match and match.objection))

    def fill_no_shows(self, menu: QMenu) -> None:
        if match := self._canvas.match:
            expected = {
                side.entrant.id: side.label for side in match.sides if side.entrant and not side.absent
            }
            mark = partial(self._do, matches.no_show, match.id)
            for entrant, name in expected.items():
                add_item(menu, f"{name} did not turn up", partial(mark, [entrant]))
            menu.addSeparator()
            add_item(
                menu,
                f"{'Neither' if len(expected) == 2 else 'Nobody'} turned up",
                partial(mark, list(expected)),
            )
            menu.addSeparator()
            for entrant, name in expected.items():
                add_item(
                    menu, f"{name} has gone home: withdraw them", partial(self._do, entries.withdraw, entrant)
                )

    def _allow(self) -> None:
        if match := self._canvas.match:
            self._do(matches.allow, match.id)


class EntrantCommands(_Commands):
    def __init__(self, page: QWidget, session: Session, table: EntrantTable) -> None:
        super().__init__(page, session)
        self._table = table
        action = partial(make_action, page)
        self.enter = action("Add entrants…", lambda: self._open(EnterDialog), "plus")
        self.check_in = action("Check in the entrants", self._check_in, "login")
        self.draw_teams = action("Draw the teams", lambda: self._do(entries.draw_teams), "shuffle-variant")
        self.by_rating = action("Seed by rating", lambda: self._do(entries.reseed))
        self.up = local(make_action(table, "Seed higher", lambda: self._shift(-1), "arrow-up", "Ctrl+Up"))
        self.down = local(make_action(table, "Seed lower", lambda: self._shift(1), "arrow-down", "Ctrl+Down"))
        self.substitute = action(
            "Bring in a substitute…", lambda: self._open(SubstituteDialog, table.current())
        )
        self.withdraw = action("Withdraw", lambda: self._do_with_chosen(entries.withdraw), "minus")
        self.reinstate = action("Bring back", lambda: self._do_with_chosen(entries.reinstate))
        table.dragged.connect(self._move)

    def listed(self) -> list[QAction | None]:
        return [self.enter, self.check_in, self.draw_teams, self.by_rating, None, *self.for_one()]

    def for_one(self) -> list[QAction | None]:
        return [self.up, self.down, self.substitute, self.withdraw, self.reinstate]

    def follow(self, shown: TournamentView | None) -> None:
        self._shown = shown
        is_open = self._phase in (Phase.ENTRIES, *_UNDER_WAY)
        chosen = self._table.current() if shown else None
        self.enter.setText("Late entry…" if self._phase in _UNDER_WAY else "Add entrants…")
        self.enter.setEnabled(is_open)
        self.check_in.setEnabled(is_open and bool(self._missing()))
        self.draw_teams.setEnabled(bool(shown and shown.has_undrawn))
        self.by_rating.setEnabled(is_open)
        self._table.can_drag = is_open
        self.up.setEnabled(is_open and chosen is not None and chosen.seed > 1)
        self.down.setEnabled(is_open and chosen is not None and chosen.seed < len(self._table.rows))
        self.substitute.setEnabled(is_open and chosen is not None and chosen.is_team)
        self.withdraw.setEnabled(is_open and chosen is not None and not chosen.withdrawn)
        self.reinstate.setEnabled(bool(chosen and chosen.withdrawn))

    def _missing(self) -> list[int]:
        """Of those who are still in."""
        if self._shown is None:
            return []
        staying = (each for each in self._shown.entrants.values() if each.id not in self._shown.out)
        here = self._session.floor.attendees
        return [player for each in staying for player in each.players if player not in here]

    def _check_in(self) -> None:
        self._session.do(presence.check_in, self._missing())

    def _do_with_chosen(self, action: Callable[..., object]) -> None:
        if chosen := self._table.current():
            self._do(action, chosen.id)

    def _shift(self, by: int) -> None:
        if chosen := self._table.current():
            self._move(chosen.id, chosen.seed - 1 + by)
            self._table.select(chosen.id)

    def _move(self, entrant: int, place: int) -> None:
        order = [each.id for each in self._table.rows if each.id != entrant]
        order.insert(place, entrant)
        self._do(entries.reseed, order)
