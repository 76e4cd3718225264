"""Adds Discord to a window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from console.ui.discord.link import DiscordLink
from console.ui.kit.text import tip
from console.ui.kit.widgets import icon_button, make_action
from console.ui.shell.frame import Frame

if TYPE_CHECKING:
    from console.ui.discord.dialog import DiscordDialog


class DiscordMenu(QObject):
    def __init__(self, window: Frame, menu: QMenu) -> None:
        super().__init__(window)
        self._window = window
        self.link = DiscordLink(window.session)
        self.dialog: DiscordDialog | None = None
        self.open = make_action(window, "Discord…", self.show, "forum-outline")
        menu.addSeparator()
        menu.addAction(self.open)
        self._well, self._troubled = (
            icon_button(make_action(self, text, self.show, icon))
            for text, icon in (("Discord is on", "forum-outline"), ("Discord is in trouble", "alert-outline"))
        )
        for button in (self._well, self._troubled):
            window.statusBar().addPermanentWidget(button)
        window.closing.connect(self.link.stop)
        self.link.changed.connect(self._refresh)
        self.link.start()

    def show(self) -> None:
        from console.ui.discord.dialog import DiscordDialog

        self.dialog = self.dialog or DiscordDialog(self._window, self.link)
        self.dialog.show()
        self.dialog.activateWindow()

    def _refresh(self) -> None:
        link = self.link
        self._well.setVisible(link.set_up.is_on and not link.problem)
        self._well.setToolTip(tip(link.bot.sentence if link.set_up.bot_on else "Results go to a webhook."))
        self._troubled.setVisible(bool(link.problem))
        self._troubled.setToolTip(tip(link.problem))
