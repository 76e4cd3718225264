"""Setting up the bot and the webhook, and seeing who is who."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QComboBox, QDialog, QLabel, QLineEdit, QPushButton, QWidget

from console.desk.core import stored_settings
from console.desk.discord.members import DiscordSettings
from console.discord_bot import set_up
from console.discord_bot.set_up import Place
from console.errors import Refusal
from console.ui.discord.link import DiscordLink
from console.ui.discord.members import MembersPage
from console.ui.kit.dialogs import form, size_to
from console.ui.kit.settings_form import SettingsForm
from console.ui.kit.tabs import Tabs
from console.ui.kit.widgets import (
    PAGE,
    ActionButton,
    column,
    combo_box,
    holder,
    label,
    make_action,
    named,
    row,
    set_choices,
    styled,
)
from console.ui.screen import Page

NO_STAFF = "None: you settle disputes here"
KEPT_APART = "The token and the webhook's address stay on this computer, outside the league and its backups."


class DiscordDialog(QDialog):
    def __init__(self, parent: QWidget, link: DiscordLink) -> None:
        super().__init__(parent)
        self.setWindowTitle("Discord")
        pages: dict[str, Callable[[], QWidget]] = {
            "Bot": lambda: BotPage(link),
            "Webhook": lambda: WebhookPage(link),
            "Members": lambda: MembersPage(link.session),
        }
        self.tabs = Tabs("Discord", pages)
        self._done = ActionButton(make_action(self, "Done", self.accept))
        footer = row((label(KEPT_APART, "hint", wrap=True), 1), self._done)
        self.setLayout(column((self.tabs, 1), footer, spacing=12, margins=PAGE))
        size_to(self, 740, 490)
        self.tabs.currentChanged.connect(self._follow_tab)

    def _follow_tab(self) -> None:
        if last := self.previousInFocusChain():  # a page is built when first opened, so it comes after Done
            self.setTabOrder(last, self._done)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """There is no default button: Enter belongs to the box or the button that has the focus."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(focused := self.focusWidget(), QPushButton):
            focused.click()


class _SecretPage(Page):
    """A secret to paste, a switch, and a line that says how it is going."""

    def __init__(self, link: DiscordLink, secret: str) -> None:
        super().__init__(link.session)
        self.link = link
        self.secret = named(QLineEdit(echoMode=QLineEdit.EchoMode.Password), secret)
        self.switch = make_action(self, "Switch on", self._switch)
        self.status: QLabel = label(wrap=True)
        self._switcher = ActionButton(self.switch)
        self._entry = holder(row((self.secret, 1), self._switcher))
        self._refusal = ""
        self.secret.returnPressed.connect(self._switch)
        self.setFocusProxy(self.secret)
        link.changed.connect(self.refresh)

    def values_to_switch(self) -> dict[str, Any]:
        raise NotImplementedError

    def change(self, values: Callable[[], dict[str, Any]]) -> None:
        try:
            self._refusal = ""
            self.link.change(**values())
            self.secret.clear()
        except Refusal as refusal:
            self._refusal = str(refusal)
        self.refresh()

    def show_state(self, is_on: bool, problem: str, sentence: str, role: str) -> None:
        self.switch.setText("Switch off" if is_on else "Switch on")
        styled(self._switcher, "" if is_on else "primary")
        self.secret.setEnabled(not is_on)
        problem = self._refusal or problem
        styled(self.status, "bad" if problem else role).setText(problem or sentence)

    def _switch(self) -> None:
        self.change(self.values_to_switch)


class BotPage(_SecretPage):
    def __init__(self, link: DiscordLink) -> None:
        super().__init__(link, "Token")
        self.invite = make_action(self, "Open the invitation link", self._invite, "open-in-new")
        self.copy = make_action(
            self, "Copy it", self._copy, "link-variant", help="For whoever manages the server"
        )
        invitation = holder(row(ActionButton(self.invite), ActionButton(self.copy), None))
        self.channel, self.role = combo_box("Channel"), combo_box("Staff role")
        for box in (self.channel, self.role):  # a long name must not widen the dialog
            box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(30)
            box.currentIndexChanged.connect(self._follow_picks)
        # Not at each pick: arrowing through the list would have the bot post in every channel on the way.
        self.use = make_action(self, "Use these", lambda: self.change(lambda: self._picks))
        self._shown: object = None
        self.settings = SettingsForm(DiscordSettings)
        self.settings.edited.connect(
            lambda name, value: self.session.do(stored_settings.change, DiscordSettings, {name: value})
        )
        advice = (
            "Members join, answer ready checks and report results in one channel.\n"
            "Make an application at discord.com/developers, and copy the token from its Bot page."
        )
        steps = form(
            ("1  Token", self._entry),
            ("2  Server", invitation),
            ("3  Channel", holder(row(self.channel, None))),
            ("4  Staff role", holder(row(self.role, ActionButton(self.use), None))),
        )
        self.setLayout(
            column(label(advice, "muted", wrap=True), steps, self.status, None, self.settings, spacing=12)
        )

    def values_to_switch(self) -> dict[str, Any]:
        if self._is_on:
            return {"bot_on": False}
        return {"bot_on": True, "token": set_up.valid_token(self.secret.text() or self.link.set_up.token)}

    def refresh(self) -> None:
        chosen, bot = self.link.set_up, self.link.bot
        is_on = self._is_on
        self.secret.setPlaceholderText("A token is saved" if chosen.token else "Paste the bot's token")
        sentence = bot.sentence if is_on else "The bot is off."
        if bot.live_in and not self.session.floor.settings.automatic:
            sentence += " Automatic mode is off, so it is up to you to juggle."
        self.show_state(is_on, bot.problem if chosen.bot_on else "", sentence, "good" if bot.live_in else "")
        for action in (self.invite, self.copy):
            action.setEnabled(bool(bot.invitation))
        if self._shown != (shown := (chosen, bot.channels, bot.roles)):  # or a pick would be taken back
            self._shown = shown
            _offer(self.channel, "None chosen", bot.channels, chosen.channel)
            _offer(self.role, NO_STAFF, bot.roles_beside(chosen.channel), chosen.staff_role)
        self._follow_picks()
        self.settings.show_values(stored_settings.load(self.session.desk, DiscordSettings))

    @property
    def _is_on(self) -> bool:
        """A bot that has given up can be given a new token, or another try, at once."""
        return self.link.set_up.bot_on and not self.link.bot.has_stopped

    @property
    def _picks(self) -> dict[str, Any]:
        return {"channel": int(self.channel.currentData()), "staff_role": int(self.role.currentData())}

    def _follow_picks(self) -> None:
        chosen, picks = self.link.set_up, self._picks
        _offer(self.role, NO_STAFF, self.link.bot.roles_beside(picks["channel"]), picks["staff_role"])
        self.use.setEnabled(self.channel.isEnabled() and replace(chosen, **self._picks) != chosen)

    def _invite(self) -> None:
        QDesktopServices.openUrl(QUrl(self.link.bot.invitation))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.link.bot.invitation)
        self.session.told.emit("Copied the bot's invitation link")


class WebhookPage(_SecretPage):
    def __init__(self, link: DiscordLink) -> None:
        super().__init__(link, "Webhook's address")
        advice = (
            "A webhook needs no bot. It posts results as they happen, and the recap when an event ends. "
            "In a channel's settings, open Integrations, then Webhooks, make one, and copy its URL."
        )
        fields = form(("Address", self._entry))
        self.setLayout(column(label(advice, "muted", wrap=True), fields, self.status, None, spacing=12))

    def values_to_switch(self) -> dict[str, Any]:
        return {"webhook": "" if self.link.set_up.webhook else set_up.valid_webhook(self.secret.text())}

    def refresh(self) -> None:
        is_on = bool(self.link.set_up.webhook)
        self.secret.setPlaceholderText("An address is saved" if is_on else "Paste the webhook's address")
        sentence = "The webhook is on. New results go to it." if is_on else "The webhook is off."
        self.show_state(is_on, self.link.webhook.problem if is_on else "", sentence, "good" if is_on else "")


def _offer(box: QComboBox, none: str, places: Sequence[Place], chosen: int) -> None:
    """The ids go in as text, which Qt hands back unchanged."""
    set_choices(box, [("0", none), *((str(place.id), place.title) for place in places)], str(chosen))
    box.setEnabled(bool(places))
