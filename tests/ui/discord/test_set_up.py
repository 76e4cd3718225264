import multiprocessing
import sys

import pytest
from PySide6.QtGui import QGuiApplication

from console import paths
from console.desk.discord import members
from console.desk.league import roster
from console.discord_bot import set_up
from console.ui.discord.link import DiscordLink
from console.ui.lan.strip import Strip
from console.ui.shell.discord_menu import DiscordMenu
from tests.discord_bot.community import connect_to_simulator
from tests.evening import duel
from tests.ui.driving import cells, click

TOKEN = "made.up.for-the-simulator"
PATIENCE = 30_000


@pytest.fixture
def menu(window):
    found = window.findChild(DiscordMenu)
    found.open.trigger()
    return found


def test_the_bot_is_set_up_in_one_dialog_and_its_death_touches_nothing(menu, session, qtbot, monkeypatch):
    monkeypatch.setattr("console.discord_bot.process.connect", connect_to_simulator)
    page, league = menu.dialog.tabs.open("Bot"), session.desk.store.path
    qtbot.keyClicks(page.secret, "my password")
    click(page, "Switch on")
    assert page.status.text().startswith("That is not a bot's token")
    page.secret.setText(f" {TOKEN}\n")
    click(page, "Switch on")
    qtbot.waitUntil(lambda: page.channel.count() == 3, timeout=PATIENCE)
    assert page.status.text() == "Choose the channel for the games."
    click(page, "Copy it")
    assert "scope=bot+applications.commands" in QGuiApplication.clipboard().text()
    qtbot.keyClicks(page.channel, "#p")
    qtbot.keyClicks(page.role, "R")
    assert set_up.load(league).channel == 0
    click(page, "Use these")
    qtbot.waitUntil(lambda: "running in #pickup" in page.status.text(), timeout=PATIENCE)
    assert (page.role.currentText(), page.use.isEnabled()) == ("Referees", False)

    assert set_up.load(league).token == TOKEN
    assert sys.platform == "win32" or paths.discord_file(league).stat().st_mode & 0o077 == 0
    with session.desk.reading():
        assert TOKEN not in "".join(session.desk.store.database.connection().iterdump())
    second = DiscordLink(session)
    second.start()
    assert second.problem == "Another console on this league is on Discord already."

    [process] = [child for child in multiprocessing.active_children() if child.name == "Discord"]
    with qtbot.waitSignal(session.refused, timeout=PATIENCE):
        process.kill()
    assert ("stopped unexpectedly" in page.status.text(), page.switch.text()) == (True, "Switch on")
    assert session.do(roster.add, ["Ana"])


def test_the_operator_approves_and_unlinks_a_member(menu, session):
    desk = session.desk
    roster.add(desk, ["Ana", "Bo"])
    duel(desk, "Ana", "Bo")
    members.claim(desk, 7, "ana_k", "Ana")
    session.refresh()
    page = menu.dialog.tabs.open("Members")
    assert cells(page.table) == [["Ana", "@ana_k", "Awaits approval"]]
    click(menu.parent().findChild(Strip), "Approve")
    assert members.accounts(desk) == {1: [7]}
    page.table.selectRow(0)
    click(page, "Unlink")
    assert (cells(page.table), members.accounts(desk)) == ([], {})
