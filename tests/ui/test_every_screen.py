"""What holds for every screen, tab and dialog, on an empty league and on a busy one."""

from collections import Counter

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QWidget

from console.ui.kit.tabs import Tabs
from console.ui.shell.demo import DemoBar
from console.ui.shell.finder import with_submenus
from console.ui.shell.screens import DESTINATIONS
from tests.evening import arrive
from tests.ui.driving import reactivate

# What a screen of 1920x1080 has room for at 200%, under a title bar.
SMALLEST_WINDOW, SMALLEST_DIALOG = QSize(960, 510), QSize(940, 480)
TALLEST_MENU = 640  # under the menu bar of a screen of 1366x768


@pytest.fixture(params=["empty", "busy"])
def shown(request, application):
    if request.param == "empty":
        return request.getfixturevalue("window")
    window = application.open_demo()
    window.findChild(DemoBar).pause.trigger()
    window.session.scheduler.pause()
    return window


def pages(window):
    for place in DESTINATIONS:
        tabs = window.open_screen(place.key).findChild(Tabs)
        for title in tabs.titles if tabs else [""]:
            if tabs:
                tabs.open(title)
            reactivate(window)
            yield f"{place.title} {title}"


def menu_called(window, title):
    return next(each.menu() for each in window.menuBar().actions() if each.text().replace("&", "") == title)


def controls(top):
    return [
        widget
        for widget in top.findChildren(QWidget)
        if widget.isVisible() and widget.window() is top and not widget.focusProxy()
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]


def name_of(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def in_a_group(widget):
    return isinstance(widget, QAbstractButton) and (widget.autoExclusive() or widget.group())


def out_of_reach(top):
    """Those that Tab never comes to. Of a group of buttons it visits one, and the arrows do the rest."""
    wanted = {each for each in controls(top) if each.isEnabled() and not in_a_group(each)}
    for _ in range(2 * len(wanted) + 5):
        QTest.keyClick(top.focusWidget() or top, Qt.Key.Key_Tab)
        wanted.discard(top.focusWidget())
    return [name_of(widget) for widget in wanted if widget.isVisible() and widget.isEnabled()]


def faults(top, room):
    showing = [
        top,
        *(each for each in top.findChildren(QWidget) if each.isVisible() and each.window() is top),
    ]
    actions = {action for widget in showing for action in widget.actions()}
    wide = [action for action in actions if action.shortcutContext() == Qt.ShortcutContext.WindowShortcut]
    keys = Counter(key.toString() for action in wide for key in action.shortcuts())
    least = top.minimumSizeHint().expandedTo(top.minimumSize())
    return [
        *(f"{widget} has no name" for widget in controls(top) if not name_of(widget)),
        *(f"{key} does two things" for key, uses in keys.items() if uses > 1),
        *([f"it needs {least.toTuple()}"] if least.boundedTo(room) != least else []),
        *(f"Tab does not reach {name}" for name in out_of_reach(top)),
    ]


def test_every_page_fits_a_small_screen_and_works_by_keyboard(shown):
    found = {page: faults(shown, SMALLEST_WINDOW) for page in pages(shown)}
    assert len(found) > len(DESTINATIONS)
    assert {page: wrong for page, wrong in found.items() if wrong} == {}


def test_so_does_every_dialog_and_escape_closes_it(shown):
    found, tried = {}, set()
    for _ in pages(shown):
        for action in with_submenus([*shown.actions(), *shown.screen_for(shown.screen_key).commands()]):
            if action not in tried and action.isEnabled() and action.text().endswith("…"):
                tried.add(action)
                action.trigger()
                for dialog in [each for each in shown.findChildren(QDialog) if each.isVisible()]:
                    reactivate(dialog)
                    if not isinstance(dialog, QFileDialog):
                        found[action.text()] = faults(dialog, SMALLEST_DIALOG)
                    QTest.keyClick(dialog, Qt.Key.Key_Escape)
                    assert not dialog.isVisible(), action.text()
                QApplication.processEvents()
    assert len(found) >= 10
    assert {title: wrong for title, wrong in found.items() if wrong} == {}


@pytest.mark.parametrize("shown", ["busy"], indirect=True)
def test_every_screens_menu_fits_and_leaves_no_keys_behind(shown):
    menu = menu_called(shown, "Floor")
    heights, left_behind, empty = {}, {}, []
    for page in pages(shown):
        menu.popup(shown.rect().topLeft())
        heights[page] = menu.sizeHint().height()
        if menu.isEmpty():
            empty.append(page)
        menu.hide()
        QApplication.processEvents()
        left_behind[page] = [each.text() for each in with_submenus(menu.actions()) if each.shortcuts()]
    assert empty == []
    assert {page: keys for page, keys in left_behind.items() if keys} == {}
    assert {page: height for page, height in heights.items() if height > TALLEST_MENU} == {}


def test_the_floors_keys_still_work_after_the_passes_menu_was_open(window, desk, session):
    [ana] = arrive(desk, "Ana")
    session.refresh()
    window.open_screen("passes").open_example()
    menu = menu_called(window, "Passes")
    menu.popup(window.rect().topLeft())
    menu.hide()
    session.go("floor", ana)
    reactivate(window)
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_P)
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_A)
    assert (session.floor.attendees[ana].pinned, session.floor.attendees[ana].state) == (True, "away")
