"""The Players screen."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedWidget

from console.desk.core.action import Desk, editing
from console.desk.floor import presence
from console.desk.league import finding, roster
from console.lobby import Preference
from console.names import name_key
from console.ui.floor.names_dialog import NamesDialog
from console.ui.identity.apart_menu import fill_apart_menu
from console.ui.identity.ban_dialog import BanDialog
from console.ui.identity.menu import merge_dialog
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.widgets import (
    PAGE,
    ActionButton,
    ElidedLabel,
    check_box,
    column,
    holder,
    label,
    live_menu,
    local,
    make_action,
    offer_menu,
    row,
    search_box,
)
from console.ui.players.grid import LEVEL, NAME, RosterGrid
from console.ui.players.profile import ProfileView
from console.ui.screen import Screen
from console.ui.session import Session
from console.ui.transfer.actions import import_action
from console.words import count

ADVICE = "Type B, L, O or N in a category, and B, A or S under Strength.  Space checks in or out."


class PlayersScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.grid = RosterGrid(session)
        self.search = search_box("Find a player")
        self.search.setMaximumWidth(240)
        self.only_here = check_box("Only those here")
        self.tally = label(role="muted")
        self._profile: ProfileView | None = None
        self._make_actions()

        advice = "Type or paste names. Every preference starts out as like."
        self.body = OrEmpty(
            self.grid,
            EmptyState("account-group-outline", "No players yet", advice, self.add, self.import_file),
        )
        tools = [ActionButton(action) for action in (self.check_in, self.check_out, self.profile, self.merge)]
        toolbar = row(
            label("Players", "title"),
            12,
            ActionButton(self.add, "primary"),
            *tools,
            None,
            (self.search, 2),
        )
        self._footer = holder(
            row(
                *map(ActionButton, self.preferences),
                6,
                ActionButton(self.strength),
                6,
                (ElidedLabel(ADVICE, "hint"), 1),
                self.tally,
                6,
                self.only_here,
            )
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(holder(column(toolbar, (self.body, 1), self._footer, spacing=12, margins=PAGE)))
        self.setLayout(column(self._pages))
        self.setFocusProxy(self.grid)

        self.search.textChanged.connect(self.refresh)
        self.search.returnPressed.connect(self._enter_grid)
        self.only_here.toggled.connect(self.refresh)
        self.grid.placeholder = "Nobody matches."
        self.grid.picked.connect(self._follow_selection)
        self.grid.profile_requested.connect(self.reveal)
        offer_menu(self.grid, lambda: self._for_selection() if self.grid.selected() else [self.add])

    def commands(self) -> list[QAction | None]:
        return [self.add, self.paste, self.find_player, None, *self._for_selection()]

    def refresh(self) -> None:
        if self._profile and self._pages.currentWidget() is self._profile:
            return
        members, wanted = roster.members(self.session.desk), name_key(self.search.text())
        shown = [m for m in members if m.here] if self.only_here.isChecked() else members
        shown = finding.Index(shown).containing(wanted) if wanted else shown
        self.grid.show_members(shown)
        self.body.show_content(bool(members))
        self._footer.setVisible(bool(members))
        of = f"{len(shown):,} of " if len(shown) < len(members) else ""
        self.tally.setText(f"{of}{count(len(members), 'player')}, {len(self.session.floor.attendees):,} here")
        self._follow_selection()

    def reveal(self, target: object) -> None:
        """Opens the profile of the player with that id."""
        if isinstance(target, int):
            if self._profile is None:
                self._profile = ProfileView(self.session, self._show_roster)
                self._pages.addWidget(self._profile)
            self._profile.show_player(target)
            self._pages.setCurrentWidget(self._profile)
            self._profile.page.setFocus()
            self._follow_selection()

    def _show_roster(self) -> None:
        self._pages.setCurrentIndex(0)
        self.refresh()
        self.grid.setFocus()

    def _make_actions(self) -> None:
        session, grid = self.session, self.grid
        on_grid = partial(make_action, grid)
        self.add = make_action(self, "Add players…", self._add, "account-plus-outline", "Ctrl+N")
        self.paste = local(on_grid("Paste players", self._paste, keys="Ctrl+V"))
        self.import_file = import_action(self, session)
        self.find_player = make_action(self, "Find a player", self.search.setFocus, keys="Ctrl+F")
        self.check_in = on_grid(
            "Check in", lambda: session.do(presence.check_in, grid.selected_ids()), "login"
        )
        self.check_out = on_grid(
            "Check out", lambda: session.do(presence.check_out, grid.selected_ids()), "logout"
        )
        self.apart = live_menu(
            self, "Keep apart", lambda menu: fill_apart_menu(menu, session, grid.selected_ids())
        )
        self.profile = on_grid("Profile", lambda: self.reveal(grid.selected_ids()[0]), "chart-line", "Ctrl+P")
        self.rename = on_grid("Rename", lambda: self._edit(NAME), "pencil-outline")
        self.level = on_grid("Set level", lambda: self._edit(LEVEL), keys="Ctrl+L")
        self.strength = on_grid(
            "Starting strength…",
            grid.ask_for_strength,
            "speedometer",
            "Ctrl+T",
            "Beginner, average or strong",
        )
        self.attributes = on_grid("Attributes and latencies…", self._edit_attributes)
        self.ban = on_grid("Ban, or lift a ban…", self._ban, "account-cancel-outline")
        self.merge = on_grid("Merge…", self._merge, "call-merge", "Ctrl+M", "Join players who are one person")
        self.remove = local(
            on_grid("Remove", lambda: session.do(_remove, grid.selected_ids()), "delete-outline", "Del")
        )
        self.preferences = [
            on_grid(
                "OK" if preference is Preference.OK else preference.word.capitalize(),
                partial(grid.set_preference, preference),
                help=f"Set the selected cells to {preference.word}",
            )
            for preference in reversed(Preference)
        ]

    def _for_selection(self) -> list[QAction | None]:
        return [
            *(self.profile, self.check_in, self.check_out, None, *self.preferences, None),
            *(self.rename, self.level, self.strength, self.attributes, self.apart.menuAction()),
            *(self.ban, self.merge, self.remove),
        ]

    def _follow_selection(self) -> None:
        chosen = self.grid.selected() if self._pages.currentIndex() == 0 else []
        self.check_in.setEnabled(any(not member.here for member in chosen))
        self.check_out.setEnabled(any(member.here for member in chosen))
        for action in (self.profile, self.rename, self.ban):
            action.setEnabled(len(chosen) == 1)
        for action in (
            self.level,
            self.strength,
            self.attributes,
            self.apart.menuAction(),
            self.merge,
            self.remove,
        ):
            action.setEnabled(bool(chosen))
        has_cells = bool(chosen and self.grid.selected_preferences())
        for action in self.preferences:
            action.setEnabled(has_cells)

    def _add(self) -> NamesDialog:
        dialog = NamesDialog(self, self.session, adding=True)
        dialog.open()
        return dialog

    def _paste(self) -> None:
        self._add().editor.paste()

    def _edit(self, column: int) -> None:
        cell = self.grid.currentIndex().siblingAtColumn(column)
        if cell.isValid() and self.grid.state() != self.grid.State.EditingState:
            self.grid.edit(cell)

    def _edit_attributes(self) -> None:
        from console.ui.queue.attributes import edit_attributes

        edit_attributes(self, self.session, *self.grid.selected_ids())

    def _ban(self) -> None:
        BanDialog(self, self.session, self.grid.selected_ids()[0]).open()

    def _merge(self) -> None:
        merge_dialog(self, self.session, self.grid.selected_ids())

    def _enter_grid(self) -> None:
        if self.grid.rows:
            self.grid.select(self.grid.rows[0].id)
            self.grid.setFocus()


def _remove(desk: Desk, players: list[int]) -> None:
    with editing(desk) as edit:
        presence.check_out.within(edit, players)
        edit.label = roster.remove.within(edit, players)
