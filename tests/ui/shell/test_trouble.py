"""What the window says and does when its file, its disk or its own code fails."""

import json
import multiprocessing
import os
import subprocess
import sys

import pytest

from console.desk.league import roster
from console.store import backups
from console.ui.shell.lan_menu import LanMenu
from console.ui.transfer.restore_dialog import RestoreDialog
from console.ui.transfer.second_folder_dialog import SecondFolderDialog
from tests.evening import arrive
from tests.support import ROOT
from tests.ui.driving import PATIENCE, cells, choose_in_file_dialog, click, dialog, menu_item
from tests.web.client import Client, bot_key


def names(window):
    return [member.name for member in roster.members(window.session.desk)]


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be deleted")
def test_a_deleted_league_is_noticed_and_put_back(application, tmp_path, qtbot):
    window = application.open(tmp_path / "club.juggler", create=True)
    arrive(window.session.desk, "Ana")
    (tmp_path / "club.juggler").unlink()
    qtbot.waitUntil(window.trouble_bar.put_back.isVisible, timeout=PATIENCE)
    assert "nothing more can be saved" in window.trouble_bar.text.text()
    click(window, "Put it back and carry on")
    arrive(application.window.session.desk, "Bo")
    assert names(application.window) == ["Ana", "Bo"]


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be renamed")
def test_a_renamed_league_is_opened_under_its_new_name(application, tmp_path):
    arrive(application.open(tmp_path / "club.juggler", create=True).session.desk, "Ana")
    renamed = (tmp_path / "club.juggler").rename(tmp_path / "new.juggler")
    arrive(application.open(renamed).session.desk, "Bo")
    command = [sys.executable, "-m", "console", "players", "--db", renamed, "--json"]
    seen_by_another = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert [player["name"] for player in seen_by_another] == ["Ana", "Bo"]
    assert (tmp_path / "new.juggler-shm").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the files of another process")
def test_the_operator_sees_that_phones_cannot_save_until_they_can(window, desk, qtbot):
    import resource

    host, key = window.findChild(LanMenu).host, bot_key(desk)
    host.open("127.0.0.1", 0)
    bot = Client(host.server.link.port, key)
    [server] = [child.pid for child in multiprocessing.active_children() if child.name == "web server"]
    assert bot.get("/floor").status == 200
    limits = resource.prlimit(server, resource.RLIMIT_FSIZE)
    resource.prlimit(server, resource.RLIMIT_FSIZE, (0, limits[1]))
    assert bot.post("/presence", names=["Ana"]).status == 503
    qtbot.waitUntil(window.trouble_bar.isVisible, timeout=PATIENCE)
    assert "phone or bot failed" in window.trouble_bar.text.text()
    resource.prlimit(server, resource.RLIMIT_FSIZE, limits)
    assert bot.post("/presence", names=["Ana"]).status == 200
    qtbot.waitUntil(window.trouble_bar.isHidden, timeout=PATIENCE)


def test_a_second_folder_is_named_and_a_new_league_restored_from_its_file(application, tmp_path, qtbot):
    window, stick = application.open(tmp_path / "club.juggler", create=True), tmp_path / "stick"
    arrive(window.session.desk, "Ana")
    menu_item(window.menus.file, "Second folder").trigger()
    naming = dialog(window, SecondFolderDialog)
    click(naming, "Choose")
    choose_in_file_dialog(naming, stick)
    click(naming, "Save")
    assert "cannot be kept in" in naming.problem.text()
    stick.mkdir()
    click(naming, "Save")
    qtbot.waitUntil(lambda: str(stick) in window.status.text(), timeout=PATIENCE)
    menu_item(window.menus.file, "Restore").trigger()
    assert "second folder" in [where for *_, where in cells(dialog(window, RestoreDialog).table)]

    window = application.open(tmp_path / "new.juggler", create=True)
    menu_item(window.menus.file, "Restore").trigger()
    click(restoring := dialog(window, RestoreDialog), "From a file")
    choose_in_file_dialog(restoring, next(backups.second_folder(tmp_path / "club.juggler").glob("*.juggler")))
    assert names(application.window) == ["Ana"]


FAILING_HANDLERS = """
import sys
import console.ui
from PySide6.QtCore import QAbstractListModel, QTimer
from PySide6.QtWidgets import QApplication, QListView, QStyledItemDelegate, QVBoxLayout, QWidget

def failing(base, name, **more):
    def handler(*_):
        raise RuntimeError(name)
    return type(name, (base,), {name: handler, **more})()

def show():
    for name in ("event", "resizeEvent", "showEvent", "sizeHint"):
        layout.addWidget(failing(QWidget, name))
    layout.addWidget(view)
    window.show()
    window.grab()
    QTimer.singleShot(0, application.quit)

application, reported = QApplication([]), set()
sys.excepthook = lambda kind, error, trace: reported.add(str(error))
window, view = QWidget(), QListView()
layout = QVBoxLayout(window)
view.setModel(model := failing(QAbstractListModel, "data", rowCount=lambda *_: 1))
view.setItemDelegate(delegate := failing(QStyledItemDelegate, "paint"))
view.installEventFilter(watcher := failing(QWidget, "eventFilter"))
QTimer.singleShot(0, show)
application.exec()
view.removeEventFilter(watcher)
print(*sorted(reported))
"""


def test_an_error_in_a_method_that_qt_calls_is_reported_and_the_process_lives():
    ran = subprocess.run([sys.executable, "-c", FAILING_HANDLERS], cwd=ROOT, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (
        0,
        "data event eventFilter paint resizeEvent showEvent sizeHint\n",
    )
