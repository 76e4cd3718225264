"""Opening to players, and who may act from the network."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from console.desk.core import stored_settings
from console.desk.lan import access
from console.desk.lan.ready_check import ReadySettings
from console.errors import Refusal
from console.ui.kit import theme
from console.ui.kit.dialogs import form, size_to
from console.ui.kit.settings_form import SettingsForm
from console.ui.kit.tabs import Tabs
from console.ui.kit.widgets import (
    PAGE,
    ActionButton,
    column,
    combo_box,
    label,
    make_action,
    row,
    set_choices,
    spin_box,
    styled,
)
from console.ui.kit.window_settings import window_settings
from console.ui.lan.host import Host
from console.ui.lan.keys import KeysPage
from console.ui.lan.phones import PhonesPage
from console.ui.lan.qr import QrView
from console.ui.screen import Page
from console.ui.session import Session
from console.web import network

QR_SIDE = 296
FIREWALL_ADVICE = {
    "win32": "If Windows asks, allow Juggler Console on public networks too: a new Wi-Fi counts as public.",
    "darwin": "If macOS asks, allow incoming connections and access to the local network.",
}.get(sys.platform, "If this computer has a firewall, allow the port in it.")
ANDROID_ADVICE = "Android may leave a Wi-Fi that has no internet: players should choose to stay connected."
CANNOT_STAY_AWAKE = "This computer could not be kept awake. Switch off its sleep in the system's settings."


class LanDialog(QDialog):
    def __init__(self, parent: QWidget, host: Host, project: QAction) -> None:
        super().__init__(parent)
        self._host = host
        self.setWindowTitle("Phones and keys")
        self.tabs = Tabs(
            "Phones and keys",
            {
                "Players": lambda: PlayersPage(host, project),
                "Phones": lambda: PhonesPage(host),
                "Staff": lambda: KeysPage(host, staff=True),
                "Bots": lambda: KeysPage(host, staff=False),
                "Ready check": lambda: ReadyPage(host.session),
            },
        )
        self._done = done = ActionButton(make_action(self, "Done", self.accept))
        note = label("Plain HTTP, for a local network that you trust.", "hint")
        self.setLayout(column((self.tabs, 1), row(note, None, done), spacing=12, margins=PAGE))
        size_to(self, 780, 490)
        self.tabs.currentChanged.connect(self._follow_tab)
        host.switched.connect(done.setFocus)  # or it would fall on the button that undoes the switch

    def _follow_tab(self) -> None:
        if last := self.previousInFocusChain():  # a page is built when first opened, so it comes after Done
            self.setTabOrder(last, self._done)
        if not self.tabs.tabBar().hasFocus():
            self.tabs.page(self.tabs.title).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """There is no default button, since Enter must never close to players by accident."""
        focused, page = self.focusWidget(), self.tabs.page(self.tabs.title)
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(focused, QPushButton):
            focused.click()
        elif isinstance(page, PlayersPage) and self._host.server is None:
            page.switch.trigger()


class PlayersPage(Page):
    def __init__(self, host: Host, project: QAction) -> None:
        super().__init__(host.session)
        self._host = host
        self.qr = QrView(QR_SIDE)
        self.heading, self.advice = label(role="title"), label(role="muted", wrap=True)
        self.hints = label(role="hint", wrap=True)
        self.problem = label(role="bad", wrap=True)
        self.problem.hide()
        self.network = combo_box("Network")
        self.port = spin_box(
            "Port", 1, 65535, int(str(window_settings().value("lan/port", network.DEFAULT_PORT)))
        )
        self.port.setMaximumWidth(110)
        self.address, self.code = label(), label()
        for each in (self.address, self.code):
            each.setFont(theme.font(16, strong=True))
            each.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.switch = make_action(self, "Open to players", self._switch)
        self.renew = make_action(
            self,
            "New code",
            lambda: self.session.do(access.renew_code),
            help="Phones that have joined stay in",
        )
        self.copy = make_action(self, "Copy projector link", self._copy, "link-variant", help="For a browser")
        self.relink = make_action(
            self,
            "New link",
            lambda: self.session.do(access.renew_projector_key),
            help="Locks out the projector pages that have the old link, or an old code",
        )
        self._switcher = ActionButton(self.switch)
        fields = form(
            ("Network", self.network), ("Port", self.port), ("Address", self.address), ("Code", self.code)
        )
        controls = column(
            *(self.heading, self.advice, 2, fields, self.problem, None),
            row(self._switcher, ActionButton(self.renew), None),
            row(ActionButton(project), None),
            row(ActionButton(self.copy), ActionButton(self.relink), None),
        )
        top = row(column(self.qr, None), (controls, 1), spacing=22)
        self.setLayout(column((top, 1), self.hints, spacing=12, margins=(0, 4, 0, 0)))
        self.setFocusProxy(self.network)
        host.switched.connect(self._list_networks)
        host.switched.connect(self.refresh)
        self.session.ticked.connect(self._show_hints)

    def showEvent(self, event: QShowEvent) -> None:
        self._list_networks()
        super().showEvent(event)

    def _list_networks(self) -> None:
        if self._host.server is None:  # a cable may have been plugged in since
            choices = [(n.address, _caption(n)) for n in network.networks()]
            chosen = self.network.currentData() or window_settings().value("lan/address")
            set_choices(self.network, [*choices, (network.EVERY_NETWORK, "Every network")], chosen)

    def refresh(self) -> None:
        link = self._host.server.link if self._host.server else None
        self.qr.show_text(link.join if link else "")
        self.heading.setText(
            "Phones cannot connect"
            if self._host.trouble
            else "Open to players"
            if link
            else "Closed to players"
        )
        self.advice.setText(self._host.trouble or _advice(link))
        self._show_hints()
        self.address.setText(link.address if link else "–")
        self.code.setText(link.code if link else "–")
        self.switch.setText("Close to players" if link else "Open to players")
        styled(self._switcher, "" if link else "primary")
        for setting in (self.network, self.port):
            setting.setEnabled(link is None)
        for action in (self.renew, self.copy, self.relink):
            action.setEnabled(link is not None)

    def _show_hints(self) -> None:
        sleeps = [CANNOT_STAY_AWAKE] if self._host.sleep_blocker.was_refused else []
        self.hints.setText("\n".join([FIREWALL_ADVICE, ANDROID_ADVICE, *sleeps]))

    def _switch(self) -> None:
        self.problem.hide()
        if self._host.server:
            self._host.close()
            return
        self.port.interpretText()
        try:
            self._host.open(self.network.currentData(), self.port.value())
        except Refusal as refusal:
            self.problem.setText(str(refusal))
            self.problem.show()

    def _copy(self) -> None:
        if self._host.server:
            QGuiApplication.clipboard().setText(self._host.server.link.projector)
            self.session.told.emit("Copied the link to the projector page")


class ReadyPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.form = SettingsForm(ReadySettings)
        self.form.edited.connect(
            lambda name, value: session.do(stored_settings.change, ReadySettings, {name: value})
        )
        advice = (
            "The bar above the screens shows each check. There you can answer for anyone, replace a player, "
            "or start at once. If no phone in the room is heard from, nobody is marked away."
        )
        self.setLayout(column(self.form, label(advice, "muted", wrap=True), None, spacing=12))

    def refresh(self) -> None:
        self.form.show_values(stored_settings.load(self.session.desk, ReadySettings))


def _caption(found: network.Network) -> str:
    return (
        f"{found.address}  ({'this computer only' if network.is_loopback(found.address) else found.adapter})"
    )


def _advice(link: network.Link | None) -> str:
    if link is None:
        return "Players can check in, see where to go and report results by phone. Choose their network."
    if network.is_loopback(link.host):
        return "Only this computer can reach this address. For phones, close it and choose their network."
    return "Players on this network scan this, or open the address and type the code."
