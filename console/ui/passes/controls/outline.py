"""The outline of the steps. It opens along the way to the present step, and a click jumps."""

import functools
from bisect import bisect_right

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from console.ui.kit import theme
from console.ui.kit.text import tip
from console.ui.passes.playhead import Playhead
from console.ui.passes.subjects.subject import Branch

ICON_SIZE = QSize(15, 15)
LONGEST_TITLE = 70  # more than a row can show. Qt shapes all of a text at each repaint, before it cuts it.


def path_to(root: Branch, number: int) -> list[tuple[int, Branch]]:
    """The branches that hold a step, outermost first, each with its row."""
    path, branch = [], root
    while (row := bisect_right(branch.children, number, key=lambda child: child.first) - 1) >= 0:
        branch = branch.children[row]
        path.append((row, branch))
    return path


@functools.cache
def _icon(name: str, token: str, dark: bool) -> QIcon:
    """The theme's icons are drawn anew, in Python, at every repaint; a picture of one is not."""
    icon = QIcon()
    for scale in (1, 2, 3):
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
            icon.addPixmap(theme.icon(name, token).pixmap(ICON_SIZE * scale, 1.0), mode)
    return icon


class _Item(QTreeWidgetItem):
    branch: Branch


class StepOutline(QTreeWidget):
    def __init__(self, playhead: Playhead) -> None:
        super().__init__()
        self.setAccessibleName("Outline")
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(12)
        self.setIconSize(ICON_SIZE)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._playhead = playhead
        self._opened: list[QTreeWidgetItem] = []  # by itself, and so to be closed again
        self._jumping = False
        self.itemExpanded.connect(self._fill)
        self.currentItemChanged.connect(self._jump)
        self.itemClicked.connect(self._jump)
        playhead.opened.connect(self._open)
        playhead.moved.connect(self._follow)
        theme.events.changed.connect(self._recolour)

    def _open(self) -> None:
        self._opened = []
        with QSignalBlocker(self):
            self.clear()
            self.addTopLevelItems(self._items(self._playhead.subject.outline))

    def _recolour(self) -> None:
        if self.topLevelItemCount():
            self._open()
            self._follow()

    def _items(self, parent: Branch) -> list[QTreeWidgetItem]:
        items: list[QTreeWidgetItem] = []
        for branch in parent.children:
            item = _Item([branch.title[:LONGEST_TITLE]])
            item.branch = branch
            item.setToolTip(0, tip(branch.title))
            if branch.is_leaf:
                item.setIcon(0, _icon(*self._playhead.subject.icons[branch.kind], theme.is_dark()))
            else:
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            items.append(item)
        return items

    def _fill(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, _Item) and not item.childCount():
            item.addChildren(self._items(item.branch))

    def _jump(self, item: QTreeWidgetItem | None) -> None:
        if isinstance(item, _Item):
            self._jumping = True
            self._playhead.seek(item.branch.first)
            self._jumping = False

    def _follow(self) -> None:
        if self._jumping:  # rows must not shift under the pointer
            return
        items = [self.invisibleRootItem()]
        for row, _ in path_to(self._playhead.subject.outline, self._playhead.number):
            self._fill(items[-1])
            child = items[-1].child(row)
            assert child is not None
            items.append(child)
        parents = items[1:-1]
        with QSignalBlocker(self):
            for item in self._opened:
                if item not in parents:
                    item.setExpanded(False)
            self._opened = [item for item in parents if item in self._opened or not item.isExpanded()]
            for item in reversed(parents):
                item.setExpanded(True)
            self.setCurrentItem(items[-1])
