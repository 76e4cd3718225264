"""The categories in filling order, and the stations that battles share."""

from collections.abc import Callable

from console.desk.floor.equipment import Stations
from console.desk.league.categories import CategoryInfo
from console.desk.setup import battles
from console.desk.setup import categories as category_setup
from console.lobby.game_words import GameSize
from console.ui.kit.table import Column, TableView
from console.ui.kit.widgets import (
    ActionButton,
    ElidedLabel,
    column,
    icon_button,
    label,
    local,
    make_action,
    row,
    swatch,
)
from console.ui.rules.dialogs import MEANINGS, STATION_USES, CategoryDialog, StationsDialog
from console.ui.screen import Page
from console.ui.session import Session
from console.words import listing


class CategoriesPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TableView("Categories", self._category_columns(), lambda category: category.id)
        self.add = make_action(self, "Add category…", lambda: self._edit(None), "plus", "Ctrl+N")
        self.edit = make_action(self, "Edit…", lambda: self._edit(self.table.current()), "pencil-outline")
        self.earlier = make_action(
            self, "Fill earlier", lambda: self._do(category_setup.shift, -1), "arrow-up", "Alt+Up"
        )
        self.later = make_action(
            self, "Fill later", lambda: self._do(category_setup.shift, 1), "arrow-down", "Alt+Down"
        )
        self.remove = make_action(
            self, "Remove category", lambda: self._do(category_setup.remove), "delete-outline"
        )
        self.table.opened.connect(self._edit)

        columns = [
            Column[Stations]("Name", lambda group: group.name, 200),
            Column[Stations]("Stations", lambda group: group.size, 100, numeric=True),
            Column[Stations]("Each serves", lambda group: dict(STATION_USES)[group.used_whole], 140),
            Column[Stations]("Shared by", self._sharers),
        ]
        self.stations = TableView("Shared stations", columns, lambda group: group.id)
        self.add_stations = make_action(self, "Add stations…", lambda: self._edit_stations(None), "plus")
        self.edit_stations = make_action(
            self, "Edit stations…", lambda: self._edit_stations(self.stations.current()), "pencil-outline"
        )
        self.remove_stations = make_action(self, "Remove stations", self._remove_stations, "delete-outline")
        self.stations.placeholder = "None: every battle has machines of its own."
        self.stations.opened.connect(self._edit_stations)
        for table, remove in ((self.table, self.remove), (self.stations, self.remove_stations)):
            table.picked.connect(self._follow_selection)
            local(make_action(table, remove.text(), remove.trigger, keys="Del"))

        order = ElidedLabel("The juggler fills them from the top down.", "muted")
        tools = [icon_button(action) for action in (self.earlier, self.later, self.edit, self.remove)]
        sharing = ElidedLabel(
            "Eight PCs are one 4v4 or four duels. Choose the group in each battle that uses it.", "muted"
        )
        station_tools = [icon_button(action) for action in (self.edit_stations, self.remove_stations)]
        self.setLayout(
            column(
                row(label("Categories", "heading"), (order, 1), *tools, ActionButton(self.add)),
                (self.table, 200),
                8,
                row(
                    label("Shared stations", "heading"),
                    (sharing, 1),
                    *station_tools,
                    ActionButton(self.add_stations),
                ),
                (self.stations, 100),
                None,
            )
        )
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        self.table.set_rows(self.session.floor.categories)
        self.table.setMaximumHeight(self.table.height_for(len(self.table.rows) + 1))
        if self.table.current() is None:
            self.table.selectRow(0)
        self.stations.set_rows(self.session.floor.stations)
        self.stations.setMaximumHeight(self.stations.height_for(len(self.stations.rows) + 2))
        self._follow_selection()

    def _category_columns(self) -> list[Column[CategoryInfo]]:
        def battles_of(category: CategoryInfo) -> str:
            return listing(
                [b.name for b in self.session.floor.battles.values() if b.category.id == category.id], 6
            )

        return [
            Column("Category", lambda c: c.title, 200, icon=lambda c: swatch(c.colour)),
            Column(
                "Key", lambda c: c.key, 150, colour=lambda c: "muted", help="Its name in files and commands"
            ),
            Column("Played as", lambda c: GameSize.of(c.limits).words, 200, help=MEANINGS["Played as"]),
            Column(
                "Short", lambda c: c.short_players or "–", 60, numeric=True, help=MEANINGS["Start short with"]
            ),
            Column(
                "Rating gap", lambda c: c.rating_gap or "any", 92, numeric=True, help=MEANINGS["Rating gap"]
            ),
            Column("From level", lambda c: c.min_level, 88, numeric=True, help=MEANINGS["From level"]),
            Column("Battles", battles_of, colour=lambda c: "muted"),
        ]

    def _sharers(self, group: Stations) -> str:
        sharing = [battle.name for battle in self.session.floor.battles.values() if battle.stations == group]
        return listing(sharing, 8) or "no battle yet"

    def _follow_selection(self) -> None:
        chosen, rows = self.table.current(), self.table.rows
        self.edit.setEnabled(chosen is not None)
        self.remove.setEnabled(chosen is not None)
        self.earlier.setEnabled(chosen is not None and chosen is not rows[0])
        self.later.setEnabled(chosen is not None and chosen is not rows[-1])
        for action in (self.edit_stations, self.remove_stations):
            action.setEnabled(self.stations.current() is not None)

    def _do(self, action: Callable[..., object], *arguments: object) -> None:
        if category := self.table.current():
            self.session.do(action, category.id, *arguments)

    def _edit(self, category: CategoryInfo | None) -> None:
        CategoryDialog(self, self.session, category).open()

    def _edit_stations(self, group: Stations | None) -> None:
        StationsDialog(self, self.session, group).open()

    def _remove_stations(self) -> None:
        if group := self.stations.current():
            self.session.do(battles.remove_stations, group.id)
