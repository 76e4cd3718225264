"""The bar above the screens, with the most pressing thing that awaits the operator."""

from functools import partial

from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from console.ui.kit import paint
from console.ui.kit.text import caption, tip
from console.ui.kit.widgets import ElidedLabel, live_menu, menu_button, row, styled
from console.ui.lan.host import Host
from console.ui.lan.pending import PendingItem, pending_items
from console.words import count, stopwatch

HEIGHT = 38
BUTTONS = 4
BUTTON_TEXT_WIDTH, MENU_TEXT_WIDTH = 130, 520


class Strip(QFrame):
    """It stays while more may come, so that the screen below does not jump under the pointer."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host, self._session = host, host.session
        self.pending: list[PendingItem] = []
        self._shown: PendingItem | None = None
        self._place = ""
        self.title, self.text = ElidedLabel(role="strong"), ElidedLabel()
        self.title.setMaximumWidth(240)
        self._buttons = [QPushButton(autoDefault=False) for _ in range(BUTTONS)]
        for number, button in enumerate(self._buttons):
            button.clicked.connect(partial(self._choose, number))
        self.players = menu_button("Players", self._fill_with_players)
        self.more = menu_button("All", self._fill_with_all)
        buttons = [*self._buttons, self.players, self.more]
        self.setLayout(row(self.title, (self.text, 1), *buttons, margins=(18, 0, 18, 0)))
        self.setFixedHeight(HEIGHT)
        self.setAccessibleName("Waiting for you")
        styled(self, "strip")
        self._session.ticked.connect(self._show_text)

    def refresh(self, checks_on: bool) -> None:
        server = self._host.server
        self.pending = pending_items(self._session)
        self._place = f"{server.link.place}, code {server.link.code}" if server else ""
        # What the operator is about to click must not be pushed aside by something newer.
        held = self._shown.key if self._shown and self.underMouse() else None
        self._shown = next(
            (item for item in self.pending if item.key == held), next(iter(self.pending), None)
        )
        self.setVisible(bool(self.pending or server or checks_on))
        if not self.isHidden():
            self._arrange()
            self._show_text()

    def _fill_with_all(self, menu: QMenu) -> None:
        for item in pending_items(self._session):
            text = paint.cut(f"{item.title}: {item.text}", self.font(), MENU_TEXT_WIDTH)
            menu.addMenu(live_menu(menu, caption(text), item.fill))

    def _arrange(self) -> None:
        choices = self._shown.choices if self._shown else ()
        for number, button in enumerate(self._buttons):
            if number < len(choices):
                text = choices[number].text
                button.setText(caption(paint.cut(text, self.font(), BUTTON_TEXT_WIDTH, keep=" won")))
                button.setToolTip(tip(text))
            button.setVisible(number < len(choices))
        self.players.setVisible(bool(self._shown and self._shown.per_player))
        self.more.setText(f"All {len(self.pending)}" if len(self.pending) > 1 else "More")
        self.more.setVisible(bool(self.pending))

    def _show_text(self) -> None:
        item, server = self._shown, self._host.server
        if item:
            left = "" if item.deadline is None else f", {stopwatch(item.deadline - self._session.now())} left"
            title, text = item.title, item.text + left
        elif self._host.trouble:
            title, text = "Phones cannot connect", self._host.trouble
        elif server:
            title = "Open to players"
            text = f"{self._place}  ·  {count(len(server.connected), 'phone')} connected"
        else:
            title, text = (
                "Ready checks are on",
                "Phones cannot answer until you open to players, so answer for them here.",
            )
        if (title, text) != (self.title.text(), self.text.text()):
            self.title.setText(title)
            self.text.setText(text)

    def _choose(self, number: int, _checked: bool = False) -> None:
        if self._shown and number < len(self._shown.choices):
            self._shown.choices[number].run()

    def _fill_with_players(self, menu: QMenu) -> None:
        if self._shown and self._shown.per_player:
            self._shown.per_player(menu)
