"""Dialogs. None blocks: the floor goes on behind them."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QFileInfo, QSize, Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication, QIcon, QShowEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QDialog,
    QFileDialog,
    QFileIconProvider,
    QFormLayout,
    QHeaderView,
    QPlainTextEdit,
    QPushButton,
    QTreeView,
    QWidget,
)

from console.errors import Refusal
from console.ui.kit.widgets import Part, column, label, named, row, styled

WINDOW_FRAME = QSize(20, 50)  # room for the title bar and the borders


def size_to(dialog: QWidget, width: int, height: int) -> None:
    """That size, or as much of it as the screen has room for."""
    dialog.resize(QSize(width, height).boundedTo(dialog.screen().availableSize() - WINDOW_FRAME))


class FormDialog(QDialog):
    """Subclasses call `build` and implement `submit`. A refusal is shown in place; what was typed stays."""

    def __init__(self, parent: QWidget | None, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(420)
        self.problem = label(role="bad", wrap=True)
        self.confirm = styled(QPushButton(verb), "primary")
        self.cancel = QPushButton("Cancel", autoDefault=False)
        self.confirm.clicked.connect(self.accept)
        self.cancel.clicked.connect(self.reject)

    def build(self, *parts: Part, extra: Sequence[QWidget] = ()) -> None:
        """`extra` goes to the left of the buttons."""
        heading = label(self.windowTitle(), "heading", wrap=True)
        buttons = row(*extra, None, self.cancel, self.confirm)
        self.setLayout(column(heading, *parts, self.problem, buttons, spacing=12, margins=(20, 18, 20, 16)))
        self.problem.hide()
        self.confirm.setDefault(True)

    def submit(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        """Long names widen buttons and wrap headings, and Qt would squeeze the rest to make room."""
        super().showEvent(event)
        size_to(self, max(self.width(), self.minimumSizeHint().width()), self.height())
        size_to(self, self.width(), max(self.height(), self._least_height()))
        needed = min(self.minimumSizeHint().width(), self.width())
        self.setMinimumWidth(max(self.minimumWidth(), needed))  # dragged any narrower, its fields overlap

    def accept(self) -> None:
        for box in self.findChildren(QAbstractSpinBox):
            box.interpretText()  # it may still have the focus, and so not have taken what was typed
        try:
            self.submit()
        except Refusal as refusal:
            self.complain(str(refusal))
        else:
            super().accept()

    def query(self, doubt: str) -> None:
        """For `submit` to call. It refuses once for each doubt, and lets a second press overrule it."""
        if doubt and not self.problem.text().startswith(doubt):
            raise Refusal(f"{doubt} Press {self.confirm.text()} again to keep it as it is.")

    def complain(self, message: str) -> None:
        """The dialog grows by the message's height, which Qt would take from whatever can scroll."""
        height, needed = self.height(), self._least_height()
        self.problem.setText(message)
        self.problem.setVisible(bool(message))
        if (now_needed := self._least_height()) != needed:
            size_to(self, self.width(), max(height + now_needed - needed, now_needed))

    def _least_height(self) -> int:
        if not (layout := self.layout()):
            return 0
        layout.activate()
        return max(layout.totalMinimumHeightForWidth(self.width()), layout.totalMinimumSize().height())


def form(*fields: tuple[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.setHorizontalSpacing(14)
    layout.setVerticalSpacing(8)
    layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for title, widget in fields:
        layout.addRow(label(title, "muted"), named(widget, widget.accessibleName() or title))
    return layout


class Message(QDialog):
    """Plain text to read and close, with details to copy if there are any."""

    def __init__(self, parent: QWidget | None, title: str, text: str, details: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(680 if details else 460)
        self.text = label(text, wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = styled(QPushButton("Close"), "primary")
        close.clicked.connect(self.accept)
        self.buttons = row(None, close)
        self.body = layout = column(
            label(title, "heading", wrap=True), self.text, spacing=12, margins=(20, 18, 20, 16)
        )
        if details:
            view = named(QPlainTextEdit(details, readOnly=True), "Details")
            view.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            layout.addWidget(view, 1)
            self.offer("Copy details", lambda: QGuiApplication.clipboard().setText(details), closes=False)
        layout.addLayout(self.buttons)
        self.setLayout(layout)
        close.setDefault(True)

    def offer(self, text: str, run: Callable[[], object], closes: bool = True) -> QPushButton:
        button = QPushButton(text, autoDefault=False)
        button.clicked.connect(lambda: run())
        if closes:
            button.clicked.connect(self.accept)
        self.buttons.insertWidget(self.buttons.count() - 1, button)
        button.show()
        return button


def choose_file(parent: QWidget, title: str, filters: Sequence[str], then: Callable[[Path], object]) -> None:
    """`filters` are like "Sheets (*.csv *.xlsx)"."""
    dialog = _file_dialog(parent, title, filters, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def choose_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title, (), then)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def choose_target(
    parent: QWidget,
    title: str,
    filters: Sequence[str],
    suggested: str,
    then: Callable[[Path], object],
    may_replace: bool = True,
) -> None:
    """A name without an extension gets that of the chosen filter."""
    dialog = _file_dialog(parent, title, filters, then)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not may_replace)

    def follow(chosen: str) -> None:
        dialog.setDefaultSuffix(chosen.partition("*.")[2].rstrip(")").partition(" ")[0])

    dialog.filterSelected.connect(follow)
    follow(filters[0])
    dialog.selectFile("".join("-" if character in '/\\:*?"<>|' else character for character in suggested))
    dialog.open()


class _IconsByName(QFileIconProvider):
    """Never looks into a file: closing the open database would give up SQLite's locks, and so damage it."""

    def icon(self, info: QFileInfo | QFileIconProvider.IconType) -> QIcon:
        if isinstance(info, QFileInfo):
            info = self.IconType.Folder if info.isDir() else self.IconType.File
        return super().icon(info)

    def type(self, info: QFileInfo) -> str:
        return "Folder" if info.isDir() else info.suffix()


_ICONS_BY_NAME = _IconsByName()


def _file_dialog(
    parent: QWidget, title: str, filters: Sequence[str], then: Callable[[Path], object]
) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    # GTK's dialog runs in this process too, and looks into files as Qt's own icons do.
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog, sys.platform not in ("win32", "darwin"))
    dialog.setIconProvider(_ICONS_BY_NAME)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(list(filters))
    size_to(dialog, 820, 480)
    if listing := dialog.findChild(QTreeView):  # its columns are too narrow for the theme's padding
        listing.header().setStretchLastSection(False)
        listing.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        listing.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    return dialog
