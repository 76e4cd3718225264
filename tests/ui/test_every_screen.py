"""What holds for every screen, tab and dialog, on an empty league and on a busy one with long names."""

from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QRadioButton,
    QScrollArea,
    QWidget,
)

from console.desk.events import events
from console.desk.floor.state import read_floor
from console.desk.league import roster
from console.desk.setup import battles, categories
from console.desk.setup.battles import BattlePlan
from console.desk.tournaments import hosting, view
from console.names import MAX_LENGTH
from console.ui.kit.dialogs import FormDialog
from console.ui.kit.tabs import Tabs
from console.ui.shell.demo import DemoBar
from console.ui.shell.finder import with_submenus
from console.ui.shell.screens import DESTINATIONS
from tests.evening import arrive
from tests.ui.driving import reactivate

# What a screen of 1920x1080 has room for at 200%, under a title bar.
SMALLEST_WINDOW, SMALLEST_DIALOG = QSize(960, 510), QSize(940, 480)
LOWEST_FIELD = 28
TALLEST_MENU = 640  # under the menu bar of a screen of 1366x768


@pytest.fixture(params=["empty", "busy"])
def shown(request, application):
    if request.param == "empty":
        return request.getfixturevalue("window")
    window = application.open_demo()
    window.findChild(DemoBar).pause.trigger()
    window.session.scheduler.pause()
    lengthen_names(window.session.desk)
    window.session.refresh()
    window.showNormal()
    window.resize(SMALLEST_WINDOW)
    return window


def lengthen_names(desk):
    def long(name):
        return f"{name} von Hohenzollern-Sigmaringen, the_Unstoppable_Destroyer_2009"[:MAX_LENGTH]

    floor = read_floor(desk)
    for member in roster.members(desk):
        roster.rename(desk, member.id, long(member.name))
    for category in floor.categories:
        categories.change(desk, category.id, title=long(category.title)[: len(category.title) + 28])
    for battle in floor.battles.values():
        stations = battle.stations and battle.stations.id
        plan = BattlePlan(long(battle.name), battle.category.id, battle.seats, battle.managed, stations)
        battles.change(desk, battle.id, plan)
    for cup in view.current(desk):
        hosting.change(desk, cup.id, replace(cup.setup, name=long(cup.setup.name)))
    events.rename(desk, events.current(desk).id, long("The night of"))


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


def scrolls_sideways(widget):
    return isinstance(widget, QScrollArea) and widget.widget().minimumSizeHint().width() > widget.width()


def is_squeezed(widget):
    if isinstance(widget, QComboBox):
        return widget.height() < LOWEST_FIELD
    return isinstance(widget, QRadioButton) and widget.width() < widget.sizeHint().width()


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
        *(f"{each.parent()} scrolls sideways" for each in showing if scrolls_sideways(each)),
        *(f"{name_of(each)} is squeezed" for each in controls(top) if is_squeezed(each)),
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


def test_a_form_cannot_be_dragged_narrower_than_its_fields(window):
    form, field = FormDialog(window, "Wide", "Save"), QComboBox(minimumWidth=600)
    form.build(field)
    form.show()
    form.resize(100, form.height())
    assert form.width() > 600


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
