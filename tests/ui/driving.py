"""Finds things in the window the way a person does: by what they say."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog

PATIENCE = 60_000  # ms for work in another process, on a machine that may be busy


def button(parent, text):
    found = [
        each
        for each in parent.findChildren(QAbstractButton)
        if each.isVisible() and text in (each.text().removesuffix("…"), each.accessibleName())
    ]
    assert found, f"no button '{text}' is showing"
    return found[-1]


def click(parent, text):
    target = button(parent, text)
    assert target.isEnabled(), f"'{text}' is disabled"
    QTest.mouseClick(target, Qt.MouseButton.LeftButton)


def dialog(parent, kind=QDialog):
    [showing] = [each for each in parent.findChildren(kind) if each.isVisible()]
    QApplication.processEvents()  # gives it the focus
    return showing


def click_cell(table, row, column=0, modifier=Qt.KeyboardModifier.NoModifier):
    index = table.model().index(row, column)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, modifier, table.visualRect(index).center())


def cells(table):
    model = table.model()
    return [[model.index(r, c).data() for c in range(model.columnCount())] for r in range(model.rowCount())]


def menu_item(menu, text):
    menu.aboutToShow.emit()
    return next(action for action in menu.actions() if action.text().startswith(text))


def reactivate(window):
    """Offscreen, no window manager gives the focus back when a dialog or menu closes."""
    QApplication.processEvents()
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    QApplication.processEvents()


def choose_in_file_dialog(parent, path):
    chooser = dialog(parent, QFileDialog)
    chooser.reject()
    chooser.fileSelected.emit(str(path))
