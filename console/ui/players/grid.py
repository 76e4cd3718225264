"""The roster as a grid of players by categories, edited in place."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from math import inf
from typing import Any, cast

from PySide6.QtCore import QAbstractItemModel, QEvent, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QLineEdit,
    QSpinBox,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from console.desk.floor import presence
from console.desk.ladder import adjustments, levels
from console.desk.league import attributes, roster
from console.desk.league.categories import CategoryInfo
from console.desk.league.roster import RosterMember
from console.flexmatch.language.model import Attribute
from console.lobby import MAX_LEVEL, Preference
from console.rating.strength import Strength
from console.ui.floor.attendee_text import whereabouts
from console.ui.floor.pool import preference_bar
from console.ui.kit import paint, theme
from console.ui.kit.table import Column, Index, Role, RowsModel
from console.ui.kit.tiles import TiledTable
from console.ui.kit.widgets import spin_box
from console.ui.players.strength_dialog import StrengthDialog
from console.ui.rulesets.notation import BY_ATTRIBUTE_TYPE
from console.ui.session import Session

NAME, HERE, LEVEL, STRENGTH, FIRST_PREFERENCE = range(5)
PREFERENCE_KEYS = {
    key: preference for preference in Preference for key in (preference.word[0], str(preference.value))
}
STRENGTH_KEYS = {strength[0]: strength for strength in Strength}
WORDED = ("string", "string_list")
BOX_WIDTH = 30
NARROWEST = 68  # of a column: "never" still fits
WIDE_LEAGUE = 7  # with more categories than this, the grid scrolls sideways


class _Model(RowsModel[RosterMember]):
    editable: Collection[int] = (NAME, LEVEL)

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = index.isValid() and index.column() in self.editable
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if editable else super().flags(index)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.CheckStateRole and index.isValid() and index.column() == HERE:
            return Qt.CheckState.Checked if self.rows[index.row()].here else Qt.CheckState.Unchecked
        return super().data(index, Role.DisplayRole if role == Role.EditRole else role)


class RosterGrid(TiledTable[RosterMember]):
    """Whatever is typed applies to every selected row."""

    profile_requested = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__("Roster", [], lambda member: member.id, sortable=True, many=True, model=_Model)
        self.session = session
        self.categories: Sequence[CategoryInfo] = ()
        self.attributes: dict[int, Attribute] = {}  # by column: those that hold words, after the preferences
        self.banned: set[tuple[int, int | None]] = set()  # a player and a category, or None for all
        self._values: dict[int, Mapping[str, Any]] = {}
        self._starts: dict[int, dict[int, int]] = {}
        self.horizontalHeader().setMinimumSectionSize(NARROWEST)
        self.setItemDelegate(_Cells(self))
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.setEditTriggers(QAbstractItemView.EditTrigger.EditKeyPressed)
        self.opened.connect(self._opened)

    def show_members(self, members: Sequence[RosterMember]) -> None:
        known = self.session.floor.categories
        declared = (declarations[0][1] for declarations in attributes.declared(self.session.desk).values())
        worded = dict(
            enumerate((each for each in declared if each.type in WORDED), FIRST_PREFERENCE + len(known))
        )
        self._values = attributes.of_everyone(self.session.desk) if worded else {}
        if (known, worded) != (self.categories, self.attributes):
            self.categories, self.attributes = known, worded
            cast(_Model, self.source).editable = (NAME, LEVEL, *worded)
            self.source.set_columns(self._columns())
        self._starts = adjustments.starting_ratings(self.session.desk)
        self.banned = {(ban.player, ban.category) for ban in self.session.floor.bans}
        was_empty = not self.rows
        self.set_rows(members)
        if members and was_empty:
            self.select(self.rows[0].id)

    def look(self, row: RosterMember) -> object:
        own = self._starts.get(row.id), self._values.get(row.id), self.source.columns[HERE].text(row)
        return row, own, self.source.columns, self.banned

    def is_preference(self, column: int) -> bool:
        return 0 <= column - FIRST_PREFERENCE < len(self.categories)

    def attribute_text(self, attribute: Attribute, member: RosterMember) -> str:
        return BY_ATTRIBUTE_TYPE[attribute.type].write(self._values.get(member.id, {}).get(attribute.name))

    def selected_ids(self) -> list[int]:
        return [member.id for member in self.selected()]

    def selected_preferences(self) -> dict[int, list[str]]:
        """The category keys of each player's selected cells."""
        cells: dict[int, list[str]] = defaultdict(list)
        for span in self.selectionModel().selection().toList():
            columns = filter(self.is_preference, range(span.left(), span.right() + 1))
            keys = [self.categories[column - FIRST_PREFERENCE].key for column in columns]
            for member in self.rows[span.top() : span.bottom() + 1] if keys else ():
                cells[member.id] += keys
        return cells

    def set_preference(self, preference: Preference) -> None:
        if cells := self.selected_preferences():
            self.session.do(
                roster.set_preferences,
                {player: dict.fromkeys(keys, preference) for player, keys in cells.items()},
            )

    def ask_for_strength(self) -> StrengthDialog:
        """If the selected cells are of one category, it is offered first."""
        keys = {key for cells in self.selected_preferences().values() for key in cells}
        category = next((each.id for each in self.categories if keys == {each.key}), None)
        dialog = StrengthDialog(self, self.session, self.selected_ids(), category)
        dialog.open()
        return dialog

    def toggle_presence(self) -> None:
        everyone_here = all(member.here for member in self.selected())
        self.session.do(presence.check_out if everyone_here else presence.check_in, self.selected_ids())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed, column = event.text().lower(), self.currentIndex().column()
        if typed == " " and self.selected():
            self.toggle_presence()
        elif typed in PREFERENCE_KEYS and self.is_preference(column):
            self.set_preference(PREFERENCE_KEYS[typed])
        elif typed in STRENGTH_KEYS and column == STRENGTH and self.selected():
            starts = dict.fromkeys(self.selected_ids(), STRENGTH_KEYS[typed])
            self.session.do(adjustments.set_starting_ratings, starts)
        elif typed.isdecimal() and column == STRENGTH and self.selected():
            self.ask_for_strength().begin_number(typed)
        elif (typed.isdecimal() and column == LEVEL) or (typed.isalnum() and column in self.attributes):
            self.edit(self.currentIndex())
            QApplication.sendEvent(self.indexWidget(self.currentIndex()), event)
        else:
            super().keyPressEvent(event)

    def _opened(self, member: RosterMember) -> None:
        column = self.currentIndex().column()
        if column == NAME:
            self.profile_requested.emit(member.id)
        elif column == LEVEL or column in self.attributes:
            self.edit(self.currentIndex())
        elif column == STRENGTH and self.selected():
            self.ask_for_strength()
        elif self.is_preference(column):
            present = member.preference(self.categories[column - FIRST_PREFERENCE].key)
            self.set_preference(Preference((present + 1) % len(Preference)))

    def _strengths(self, member: RosterMember) -> dict[str, str]:
        """A word or a number, by the title of each rated category where one is set."""
        starts = self._starts.get(member.id, {})
        return {
            category.title: str(Strength.of(category.rating, starts[category.id]) or starts[category.id])
            for category in self.categories
            if category.id in starts and category.rating.rated
        }

    def _strength(self, member: RosterMember) -> str:
        strengths = self._strengths(member)
        everywhere = len(strengths) == sum(category.rating.rated for category in self.categories)
        if everywhere and len(alike := set(strengths.values())) == 1:
            return alike.pop()
        return ", ".join(f"{strength} in {title}" for title, strength in strengths.items())

    def _columns(self) -> list[Column[RosterMember]]:
        def place(member: RosterMember) -> str:
            floor = self.session.floor
            if member.id in floor.attendees:
                return whereabouts(floor, floor.attendees[member.id])
            return "banned" if (member.id, None) in self.banned else ""

        def ban(member: RosterMember) -> str:
            return " ".join(each.sentence for each in self.session.floor.bans if each.player == member.id)

        def preference_column(category: CategoryInfo) -> Column[RosterMember]:
            width = 110 if len(self.categories) > WIDE_LEAGUE else 0
            return Column(
                category.title,
                lambda m: "banned" if (m.id, category.id) in self.banned else m.preference(category.key).word,
                width,
                order=lambda m: -m.preference(category.key),
                tip=ban,
                help=category.title,
            )

        return [
            Column("Player", lambda member: member.name, 200),
            Column(
                "Here", place, 190, order=lambda m: (not m.here, place(m)), colour=lambda m: "muted", tip=ban
            ),
            Column("Level", lambda member: member.level, NARROWEST, numeric=True),
            Column(
                "Strength",
                self._strength,
                116,
                order=lambda member: -max(self._starts.get(member.id, {}).values(), default=-inf),
                tip=self._strength,
                help="Starting strength. Type B for beginner, A for average, S for strong, or a rating",
            ),
            *map(preference_column, self.categories),
            *(
                Column(
                    each.name, partial(self.attribute_text, each), 130, help="For rule sets. Type to set it"
                )
                for each in self.attributes.values()
            ),
        ]


class _Cells(QStyledItemDelegate):
    def __init__(self, grid: RosterGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect = option.rect
        if not self._grid.is_preference(index.column()):
            super().paint(painter, option, index)
        else:
            category = self._grid.categories[index.column() - FIRST_PREFERENCE]
            member = self._grid.rows[index.row()]
            is_banned = (member.id, category.id) in self._grid.banned
            preference = Preference.NEVER if is_banned else member.preference(category.key)
            if option.state & QStyle.StateFlag.State_Selected:
                painter.fillRect(rect, theme.colour("selection"))
            elif preference is Preference.BEST:
                paint.box(
                    painter, rect.adjusted(2, 2, -2, -2), theme.tint(theme.series(category.colour), 0.14)
                )
            preference_bar(
                painter, QRect(rect.left() + 10, rect.top(), 10, rect.height()), preference, category.colour
            )
            shade = {Preference.NEVER: "faint", Preference.OK: "muted"}.get(preference, "text")
            paint.text(
                painter,
                rect.adjusted(28, 0, 0, 0),
                index.data(),
                "bad" if is_banned else shade,
                theme.font(strong=preference is Preference.BEST),
            )
        if option.state & QStyle.StateFlag.State_HasFocus:
            paint.box(painter, rect, None, "accent", 2)

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        """A click on the box checks the player in or out."""
        on_box = isinstance(event, QMouseEvent) and event.position().x() < option.rect.left() + BOX_WIDTH
        if index.column() == HERE and on_box and event.type() == QEvent.Type.MouseButtonRelease:
            member = self._grid.rows[index.row()]
            self._grid.session.do(presence.check_out if member.here else presence.check_in, [member.id])
            return True
        return False

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        member = self._grid.rows[index.row()]
        editor: QLineEdit | QSpinBox
        if index.column() == LEVEL:
            editor = spin_box("Level", 1, MAX_LEVEL, member.level)
        elif attribute := self._grid.attributes.get(index.column()):
            editor = QLineEdit(self._grid.attribute_text(attribute, member))
        else:
            editor = QLineEdit(member.name)
        editor.setParent(parent)
        editor.selectAll()
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The editor keeps what is being typed, whatever changes meanwhile."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        grid, member = self._grid, self._grid.rows[index.row()]
        chosen = grid.selected_ids() if member.id in grid.selected_ids() else [member.id]
        if isinstance(editor, QSpinBox):
            editor.interpretText()
            grid.session.do(levels.set_level, chosen, editor.value())
        elif isinstance(editor, QLineEdit) and index.column() == NAME:
            grid.session.do(roster.rename, member.id, editor.text())
        elif isinstance(editor, QLineEdit) and editor.isModified() and index.column() in grid.attributes:
            attribute = grid.attributes[index.column()]
            value = BY_ATTRIBUTE_TYPE[attribute.type].read(editor.text().strip())
            grid.session.do(attributes.change_all, chosen, {attribute.name: value})
