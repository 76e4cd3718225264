import os

from PySide6.QtGui import QAction

from console.desk.background import publishing
from console.desk.league import roster
from console.desk.publishing import destination
from console.ui.kit.dialogs import Message
from console.ui.kit.jobs import Job
from console.ui.transfer.publish_dialog import PublishDialog
from tests.desk.publishing.reading import words
from tests.evening import duel
from tests.ui.driving import PATIENCE, dialog


def ask(window, folder):
    next(each for each in window.findChildren(QAction) if each.text() == "Publish the ladder…").trigger()
    form = dialog(window, PublishDialog)
    form.folder.setText(str(folder))
    return form


def test_the_menu_publishes_and_the_site_then_follows_results(window, desk, tmp_path, qtbot, monkeypatch):
    monkeypatch.setattr(publishing, "LEAST_REST", 0)
    monkeypatch.setattr(publishing, "REST_PER_SECOND", 0)
    roster.add(desk, ["Ana", "Bo"])
    form = ask(window, "~no such user/site" if os.name == "posix" else "site")
    form.confirm.click()
    assert form.problem.text() == "Give the folder's whole path, or choose it."
    form.folder.setText(str(tmp_path / "site"))
    form.automatic.setChecked(True)
    form.confirm.click()
    assert form.progress.isVisible()
    qtbot.waitUntil(lambda: bool(window.findChildren(Message)), timeout=PATIENCE)
    duel(desk, "Ana", "Bo")
    qtbot.waitUntil(lambda: "Ana beat Bo" in words(tmp_path / "site/index.html"), timeout=PATIENCE)


def test_cancel_stops_it_and_turns_nothing_on(window, desk, tmp_path, qtbot):
    form = ask(window, tmp_path / "site")
    form.automatic.setChecked(True)
    form.confirm.click()
    form.cancel.click()
    qtbot.waitUntil(lambda: not window.session.findChildren(Job), timeout=PATIENCE)
    assert not destination.of(desk.store.path).automatic
    assert not window.findChildren(Message)
