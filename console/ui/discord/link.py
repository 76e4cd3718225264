"""The window's link to Discord: how it is set up, and the process that runs it."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from console.discord_bot import set_up
from console.discord_bot.set_up import BotStatus, WebhookStatus
from console.errors import Refusal
from console.ui.session import Session

if TYPE_CHECKING:
    from console.discord_bot.process import DiscordProcess


class DiscordLink(QObject):
    changed = Signal()
    _heard = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.set_up = set_up.load(session.desk.store.path)
        self.bot, self.webhook = BotStatus(), WebhookStatus()
        self._process: DiscordProcess | None = None
        self._heard.connect(self._follow)

    def change(self, **values: Any) -> None:
        """Keeps the change for the next time too, and starts again with it."""
        changed = replace(self.set_up, **values)
        set_up.store(self.session.desk.store.path, changed)
        # The lists stay up while the same bot reconnects.
        is_same_bot = changed.bot_on and changed.token == self.set_up.token and not self.bot.has_stopped
        self.bot = replace(self.bot, live_in="", next_step="", problem="") if is_same_bot else BotStatus()
        self.set_up = changed
        self.start()

    def start(self) -> None:
        """Loads nothing unless something is switched on."""
        self.stop()
        self.webhook = WebhookStatus()
        if self.set_up.is_on:
            from console.discord_bot.process import DiscordProcess

            try:
                self._process = DiscordProcess(self.session.desk, self.set_up, self._heard.emit)
            except Refusal as refusal:
                self.bot = BotStatus(problem=str(refusal), has_stopped=True)
                self.webhook = WebhookStatus(str(refusal))
        self.changed.emit()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.stop()

    @property
    def problem(self) -> str:
        return (
            (self.set_up.bot_on and self.bot.problem) or (self.set_up.webhook and self.webhook.problem) or ""
        )

    def _follow(self) -> None:
        if self._process:
            earlier = self.problem
            if self._process.bot != BotStatus():  # which it is until the bot has something to say
                self.bot = self._process.bot
            self.webhook = self._process.webhook
            if self.problem and self.problem != earlier:
                self.session.refused.emit(self.problem)
            self.changed.emit()
