"""What can be done with the selected battle. A card's buttons trigger these same actions."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from console.desk.floor import games, teams
from console.desk.ladder import result_log
from console.desk.lan import ready_check
from console.desk.setup import battles
from console.desk.tournaments.view import may_be_drawn
from console.ui.floor.battle_dialog import BattleDialog
from console.ui.floor.board import BattleBoard
from console.ui.floor.cards import side_names
from console.ui.floor.places_dialog import PlacesDialog
from console.ui.kit.text import caption
from console.ui.kit.widgets import add_item, live_menu, make_action
from console.ui.session import Session


class BattleCommands(QObject):
    def __init__(self, owner: QWidget, session: Session, board: BattleBoard) -> None:
        super().__init__(board)
        self._owner, self._session, self._board = owner, session, board
        action = partial(make_action, self)
        self.start = action("Start", lambda: self._do(ready_check.begin), "play", "Space")
        self.start_anyway = action(
            "Start anyway", lambda: self._do(ready_check.begin, True), keys="Shift+Space"
        )
        self.start_now = action("Start now", lambda: self._do(ready_check.start_now), "play", "Space")
        self.call_off = action("Call off the ready check", lambda: self._do(ready_check.call_off))
        self.redraw = action("Redraw teams", lambda: self._do(teams.redraw), "shuffle-variant", "T")
        self.first_won = action("First side won", lambda: self._declare_winner(0), keys="1")
        self.draw = action("Draw", lambda: self._do(games.finish, [1, 1]), keys="0")
        self.second_won = action("Second side won", lambda: self._declare_winner(1), keys="2")
        self.player_won = action("This player won", self._declare_player_winner, "trophy-outline", "V")
        self.places = action("Record places…", lambda: self._open(PlacesDialog), keys="L")
        self.forfeit_menu = live_menu(board, "Forfeit by", self._fill_forfeits)
        self.stop = action("Stop without a result", lambda: self._do(games.stop), "stop")
        self.correct = action("Correct the last result…", self._correct, keys="E")
        self.edit = action("Edit battle…", lambda: self._open(BattleDialog), "pencil-outline", "F2")
        self.remove = action("Remove battle", lambda: self._do(battles.remove), "delete-outline")

    def listed(self) -> list[QAction | None]:
        return [
            *(self.start, self.start_anyway, self.start_now, self.call_off, self.redraw),
            *(self.first_won, self.draw, self.second_won, self.player_won),
            *(self.places, self.forfeit_menu.menuAction(), self.stop),
            *(None, self.correct, self.edit, self.remove),
        ]

    def follow_selection(self) -> None:
        board = self._board
        battle = board.selected_battle()
        running = battle is not None and battle.running
        billing = board.scene.billings.get(battle.id) if battle else None
        sides = side_names(battle, billing) if battle and running else []
        startable = battle is not None and not board.floor.obstacle(battle)
        asking = battle is not None and battle.id in board.scene.checks
        chosen, notice = board.selected(), board.scene.notices.get(battle.id) if battle else None
        enabled = {
            self.start: startable and not asking,
            self.start_now: startable and asking,
            self.call_off: asking,
            self.start_anyway: startable and notice is not None and notice.can_be_overruled,
            self.redraw: battle is not None and (running or startable) and teams.can_vary(battle),
            self.first_won: len(sides) in (1, 2),
            self.second_won: len(sides) in (1, 2),
            self.draw: battle is not None and len(sides) == 2 and may_be_drawn(battle, billing),
            self.player_won: len(sides) > 2 and len(chosen) == 1 and chosen[0].team is not None,
            self.places: len(sides) > 1,
            self.forfeit_menu.menuAction(): len(sides) > 1,
            self.stop: running,
            self.correct: battle is not None,
            self.edit: battle is not None,
            self.remove: battle is not None and not running,
        }
        for action, state in enabled.items():
            action.setEnabled(state)
        first, second = sides if len(sides) == 2 else ("First side", "Second side")
        self.first_won.setText("Won" if len(sides) == 1 else caption(f"{first} won"))
        self.second_won.setText("Lost" if len(sides) == 1 else caption(f"{second} won"))

    def _do(self, action: Callable[..., object], *arguments: object) -> None:
        if battle := self._board.selected_battle():
            self._session.do(action, battle.id, *arguments)

    def _open(self, dialog: type[BattleDialog | PlacesDialog]) -> None:
        if battle := self._board.selected_battle():
            dialog(self._owner, self._session, battle).open()

    def _declare_winner(self, team: int) -> None:
        if battle := self._board.selected_battle():
            self._do(games.finish, games.ranks_for_winner(battle, team))

    def _declare_player_winner(self) -> None:
        if battle := self._board.selected_battle():
            winner = self._board.selected()[0]
            self._declare_winner(next(number for number, team in enumerate(battle.teams) if winner in team))

    def _correct(self) -> None:
        from console.ui.ladder.results.editor import ResultEditor

        session = self._session
        if battle := self._board.selected_battle():
            last = games.last_result(session.desk, battle)
            if last is None:
                session.refused.emit(
                    f"{battle.name} has no recent result. Older ones are under Ladder > Results."
                )
            else:
                result = result_log.get(session.desk, last)
                ResultEditor(self._owner, session, result.category, result).open()

    def _fill_forfeits(self, menu: QMenu) -> None:
        if battle := self._board.selected_battle():
            for team, name in enumerate(side_names(battle, self._board.scene.billings.get(battle.id))):
                add_item(menu, name, partial(self._session.do, games.forfeit, battle.id, team))
