"""The Floor."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QMenu

from console.desk.background import automatic_mode
from console.desk.core import stored_settings
from console.desk.core.stored_settings import FloorSettings
from console.desk.floor import presence, teams
from console.desk.floor.state import Attendee
from console.desk.juggling import passes, proposals, snapshot
from console.desk.lan import ready_check
from console.desk.league import roster
from console.desk.setup import battles
from console.desk.tournaments.view import billings
from console.files.documents.venue import Venue
from console.ui.floor.battle_commands import BattleCommands
from console.ui.floor.battle_dialog import BattleDialog
from console.ui.floor.board import BattleBoard, Item
from console.ui.floor.cards import Chip, FloorScene
from console.ui.floor.names_dialog import NamesDialog
from console.ui.floor.player_commands import PlayerCommands
from console.ui.floor.pool import PoolHeader, PoolLegend, PoolView
from console.ui.floor.proposal import ProposalPanel
from console.ui.floor.tally import Tally
from console.ui.floor.ways_out import WaysOutPanel
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.jobs import JobBar
from console.ui.kit.widgets import (
    ActionButton,
    Part,
    column,
    context_menu,
    fill_menu,
    holder,
    local,
    make_action,
    splitter,
)
from console.ui.screen import Screen
from console.ui.session import Session
from console.ui.transfer.actions import import_action
from console.ui.wizard.welcome import Welcome

INSTANT_POOL = 300  # up to this many players, a classic pass is quicker than handing it to another process


class FloorScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._make_actions()
        self.pool, self.board = PoolView(session), BattleBoard(session)
        self.proposal = ProposalPanel(session)
        self.ways_out = WaysOutPanel(session)
        self.players = PlayerCommands(self, session, self._selected)
        self.battles = BattleCommands(self, session, self.board)
        self._selection_menus = (
            fill_menu(QMenu("Selected players", self), *self.players.listed()),
            fill_menu(QMenu("Selected battle", self), *self.battles.listed()),
        )
        self._pool_header, self._pool_legend = PoolHeader(self.pool), PoolLegend(self.pool)
        self._job = JobBar()
        self.tally = Tally()

        advice = "A battle is a place to play: a table, a server, a pair of consoles."
        no_battles = EmptyState(
            "sword-cross", "No battles yet", advice, self.set_up, self.add_usual, self.add_battle
        )
        self._battles_or_empty = OrEmpty(self.board, no_battles)
        pool = holder(
            column(self._pool_header, (self.pool, 1), self._pool_legend, spacing=0, margins=(6, 4, 4, 6)),
            "panel",
        )
        pool.setMinimumWidth(290)
        pool.setMaximumWidth(440)  # wider, and a name is too far from its figures
        # The ways out arrive after the proposal. Below it, they would move Apply from under the pointer.
        right = holder(column((self._battles_or_empty, 1), self._job, self.ways_out, self.proposal))
        self._welcome = Welcome(session, self.set_up_from, self.add_players, self.import_sheet, self.demo)
        self.body = OrEmpty(splitter("floor", (pool, 27), (right, 73)), self._welcome)
        buttons = [ActionButton(action) for action in (self.check_in, self.add_battle)]
        start_all = ActionButton(self.start_all)
        # A click disables it, and Qt would pass the focus on to the pool, which selects somebody.
        start_all.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        toolbar: list[Part] = [
            *buttons,
            8,
            ActionButton(self.juggle, "primary"),
            ActionButton(self.automatic),
            start_all,
        ]
        self.build("Floor", [*toolbar, (self.tally, 1)], (self.body, 1))
        self.setFocusProxy(self.pool)
        self._connect_views()

    def commands(self) -> list[QAction | None]:
        return [
            *(self.check_in, self.set_up, self.add_battle, self.add_usual, self.end_evening, None),
            *(self.juggle, *self.proposal.actions(), self.start_all, None, self.automatic, self.auto_start),
            *(None, *(menu.menuAction() for menu in self._selection_menus)),
        ]

    def refresh(self) -> None:
        with self.session.desk.reading():
            self._show_floor()

    def _show_floor(self) -> None:
        floor, desk = self.session.floor, self.session.desk
        proposal = proposals.current(desk, floor)
        moves = proposal.standing if proposal else []
        self.pool.show_floor(
            floor, {m.player: floor.battles[m.target].name for m in moves if m.target is not None}
        )
        notices = self.session.scheduler.notices.by_battle
        checks = ready_check.checks(desk, floor)
        self.board.show_scene(FloorScene(floor, moves, notices, checks, billings(desk, floor)))
        self.proposal.show_proposal(floor, proposal)
        self.ways_out.follow(floor, proposal)
        self._battles_or_empty.show_content(bool(floor.battles))
        self.body.show_content(bool(floor.battles or floor.attendees) or not roster.is_empty(desk))
        self.automatic.setChecked(floor.settings.automatic)
        self.automatic.setText("Automatic: on" if floor.settings.automatic else "Automatic: off")
        self.auto_start.setChecked(floor.settings.start_ready)
        self.juggle.setEnabled(bool(floor.battles and floor.waiting))
        self.start_all.setEnabled(bool(self._startable()))
        self.set_up.setEnabled(not floor.battles)
        self.end_evening.setEnabled(bool(floor.attendees))
        self._pool_header.refresh()
        self._pool_legend.refresh()
        self._follow_selection()
        self.tally.show_floor(floor, self.session.now())

    def tick(self) -> None:
        if self.board.scene.notices != self.session.scheduler.notices.by_battle:
            self.refresh()
        self.tally.show_floor(self.pool.floor, self.session.now())
        self.pool.viewport().update()
        self.board.viewport().update()

    def reveal(self, target: object) -> None:
        """Selects the player with that id."""
        if isinstance(target, int) and self.pool.select(target):
            self.pool.setFocus()
        elif isinstance(target, int):
            self.board.select(("player", target))
            self.board.setFocus()

    def set_up_from(self, venue: Venue | None = None, sheet: Path | None = None) -> None:
        """Whoever is checked in by it gets a proposal at once."""
        from console.ui.wizard.dialog import SetUpDialog

        dialog = SetUpDialog(self, self.session, venue, sheet)
        dialog.accepted.connect(self.juggle.trigger)
        self._welcome.give_way_to(dialog)
        dialog.open()

    def _make_actions(self) -> None:
        session = self.session
        self.set_up = make_action(self, "Set up…", self.set_up_from)
        self.check_in = make_action(
            self,
            "Check in…",
            lambda: NamesDialog(self, session, adding=False).open(),
            "account-plus-outline",
            "Ctrl+I",
        )
        self.add_players = make_action(
            self, "Add players", lambda: NamesDialog(self, session, adding=True).open()
        )
        self.import_sheet = import_action(self, session, "Import results…")
        self.demo = make_action(self, "Try the demo", session.demo_requested.emit)
        self.add_battle = make_action(
            self, "Add battle…", lambda: BattleDialog(self, session).open(), "plus", "Ctrl+B"
        )
        self.add_usual = make_action(
            self, "Add a battle for each category", lambda: session.do(battles.add_one_of_each)
        )
        self.end_evening = make_action(
            self, "Check everybody out", lambda: session.do(presence.check_out, list(session.floor.attendees))
        )
        self.start_all = make_action(
            self,
            "Start all",
            self._start_all,
            "play",
            "Ctrl+Shift+Return",
            "Start every battle that is ready",
        )
        self.juggle = make_action(
            self, "Juggle", self._juggle, "shuffle-variant", "Ctrl+J", "Propose who should play where"
        )
        self.automatic = make_action(
            self,
            "Automatic: off",
            lambda: self._toggle("automatic"),
            "autorenew",
            "Ctrl+Shift+J",
            "Juggle on a timer and after each result, without asking",
            checkable=True,
        )
        self.auto_start = make_action(
            self, "Automatic also starts battles", lambda: self._toggle("start_ready"), checkable=True
        )

    def shared_commands(self) -> list[QAction]:
        return [self.check_in]  # somebody walks in whatever is showing

    def _toggle(self, setting: str) -> None:
        value = not getattr(self.session.floor.settings, setting)
        self.session.do(stored_settings.change, FloorSettings, {setting: value})

    def _connect_views(self) -> None:
        move = make_action(
            self.pool, "Move to…", lambda: self.players.move_menu.popup(self._anchor()), keys="M"
        )
        menu = make_action(self.pool, "Menu", lambda: self._popup(self._anchor()), keys=["Return", "Enter"])
        shared = [move, menu, *filter(None, self.players.listed())]
        self.pool.addActions([local(action) for action in shared])
        self.board.addActions([local(action) for action in (*shared, *filter(None, self.battles.listed()))])
        self.pool.picked.connect(lambda: self._picked(self.pool, self.board))
        self.board.picked.connect(lambda: self._picked(self.board, self.pool))
        for view in (self.pool, self.board):
            view.customContextMenuRequested.connect(
                lambda point, view=view: self._popup(view.mapToGlobal(point))
            )
            view.doubleClicked.connect(
                lambda: (self.players.why if self._selected() else self.battles.edit).trigger()
            )
        self.pool.dropped.connect(lambda players: self.session.do(presence.move, players, None))
        self.board.dropped.connect(self._dropped)
        self.board.commanded.connect(self._commanded)

    def _selected(self) -> Sequence[Attendee]:
        return self.pool.selected() or self.board.selected()

    def _picked(self, view: QAbstractItemView, other: QAbstractItemView) -> None:
        if view.selectionModel().hasSelection():
            other.clearSelection()
        self._follow_selection()

    def _follow_selection(self) -> None:
        self.players.follow_selection()
        self.battles.follow_selection()

    def _anchor(self) -> QPoint:
        view = self.pool if self.pool.selected() else self.board
        rect = view.visualRect(view.currentIndex())
        return view.viewport().mapToGlobal(rect.topLeft() + QPoint(24, min(rect.height(), 36)))

    def _popup(self, point: QPoint) -> None:
        """Only what applies to the selection."""
        listed = [*self.players.listed(), None, *self.battles.listed()]
        if not self._selected() and not self.board.selected_battle():
            listed = [self.check_in, self.add_battle]
        context_menu(self, listed, point)

    def _commanded(self, command: str, point: QPoint) -> None:
        if command == "menu":
            self._popup(point)
        else:
            getattr(self.battles, command).trigger()

    def _dropped(self, players: list[int], target: Item) -> None:
        in_game = {player.id for team in target.battle.teams for player in team}
        if len(players) == 1 and players[0] in in_game:
            if isinstance(target, Chip) and target.attendee.id != players[0]:
                self.session.do(teams.swap, players[0], target.attendee.id)
        else:
            self.session.do(presence.move, players, target.battle.id)

    def _startable(self) -> list[int]:
        floor, _, notices, checks, _ = self.board.scene
        held_up = {battle for battle, notice in notices.items() if notice.blocks} | checks.keys()
        return [b.id for b in floor.battles.values() if b.id not in held_up and not floor.obstacle(b)]

    def _start_all(self) -> None:
        self.session.do(automatic_mode.start_all, self._startable())

    def _juggle(self) -> None:
        session = self.session
        seen = snapshot.take(session.desk, session.floor)
        lobby = seen.lobby

        def propose(decision: passes.Decision) -> None:
            session.do(proposals.propose, seen, decision)

        if lobby.rules.strategy == "classic" and len(lobby.players) <= INSTANT_POOL:
            propose(passes.decide(lobby))
            return
        job = self._job.follow(
            session.run(passes.decide, lobby, timeout=passes.patience(lobby), quiet=True), "Juggling"
        )
        job.succeeded.connect(propose)
        job.failed.connect(lambda: propose(passes.decide_without_solver(lobby)))
