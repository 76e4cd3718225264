"""The Queue screen."""

from collections import Counter
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QMenu, QTabBar

from console.desk.floor.state import Floor
from console.desk.queues import report as queue_report
from console.desk.queues import tickets as queue_tickets
from console.desk.queues.report import QueueReport, Searching
from console.ui.kit import paint
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.text import caption, tip
from console.ui.kit.widgets import (
    ActionButton,
    ElidedLabel,
    Part,
    add_item,
    live_menu,
    local,
    make_action,
    menu_button,
    named,
    offer_menu,
    row,
    splitter,
    swatch,
)
from console.ui.passes.subjects.search_request import SearchToShow
from console.ui.queue.add_box import AddBox
from console.ui.queue.card_text import Entry
from console.ui.queue.cards import Cards, key_of
from console.ui.queue.commands import Commands
from console.ui.queue.detail import TicketDetail
from console.ui.queue.ended import EndedTable
from console.ui.queue.settings import SettingsDialog
from console.ui.screen import Screen
from console.ui.session import Session
from console.words import count, stopwatch

WIDEST_TAB = 130


class QueueScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.category = max(session.floor.categories, key=lambda c: _queued(session.floor)[c.id]).id
        self.tabs = named(QTabBar(), "Category")
        self.tabs.setExpanding(False)
        self.add_box = AddBox(session, lambda: self.category)
        self.cards = Cards(session, queue_report.report(session.desk, self.category))
        self.ended = EndedTable(session)
        self.chosen = Commands(self, session, self.cards, self.ended.current)
        self._make_actions()
        self.summary = ElidedLabel(role="muted")
        self.summary.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._lay_out()
        self._connect()
        self.setFocusProxy(self.add_box)

    @property
    def report(self) -> QueueReport:
        return self.cards.report

    def commands(self) -> list[QAction | None]:
        general = (self.step, self.backfill_menu.menuAction(), self.rule_set, self.settings)
        return [self.add, *general, None, *self.chosen.on_cards(), self.chosen.again, None, *self.turns]

    def refresh(self) -> None:
        floor = self.session.floor
        if self.category not in (category.id for category in floor.categories):
            self.category = floor.categories[0].id
        followed = {player.id for entry in self.cards.selected() for player in entry.players}
        report = queue_report.report(self.session.desk, self.category)
        self._show_tabs(floor)
        self.add_box.offer(floor, report.category)
        self.cards.show_report(report)
        self.ended.set_rows(report.ended)
        self.ended.setVisible(bool(report.ended))
        self.body.show_content(bool(self.cards.rows))
        self.body.empty.title.setText(f"Nobody is in the {report.category.title} queue")
        if self.cards.rows and not self.cards.selected() and not self.ended.selected():
            self._select_with(followed)
        self.step.setEnabled(bool(report.searching))
        self._follow_selection()

    def tick(self) -> None:
        report, now = self.report, self.session.now()
        facts = [f"{count(len(report.searching), 'ticket')} searching"]
        facts += [f"{count(len(report.matched), 'match', 'matches')} waiting"] if report.matched else []
        facts += [] if report.usual_wait is None else [f"usual wait {stopwatch(report.usual_wait)}"]
        if rest := self.session.scheduler.queues.rest_left(self.category):
            facts = [f"This queue is resting, and goes on in {stopwatch(rest)}"]
        self.summary.setText("   ·   ".join(facts))
        self.detail.show_entry(report, self.cards.current() or self.ended.current(), now)
        self.cards.fit_rows()
        self.cards.viewport().update()

    def reveal(self, target: object) -> None:
        """Selects the ticket or match of the player with that id."""
        attendee = self.session.floor.attendees.get(target) if isinstance(target, int) else None
        if attendee and attendee.queue is not None:
            self._turn_to(attendee.queue)
            self._select_with({attendee.id})
            self.cards.setFocus()

    def _make_actions(self) -> None:
        session, action = self.session, partial(make_action, self)
        self.add = action("Queue a player", self.add_box.invite, "account-plus-outline", "Ctrl+N")
        self.step = action(
            "Step through",
            self._step,
            "debug-step-over",
            "Ctrl+D",
            "Watch a search of this queue as it is now",
        )
        self.rule_set = action("Rule set", self._open_rule_set, "script-text-outline", "Ctrl+R")
        self.settings = action(
            "Settings…", lambda: SettingsDialog(self, session, self.report.category).open(), "cog-outline"
        )
        self.backfill_menu = live_menu(self, "Backfill", self._fill_backfill)
        self.turns = [
            action("Next category", lambda: self._turn_by(1), keys="Ctrl+PgDown"),
            action("Previous category", lambda: self._turn_by(-1), keys="Ctrl+PgUp"),
        ]

    def _lay_out(self) -> None:
        chosen = self.chosen
        self._answers = menu_button("Answer for", chosen.fill_answers)
        others = (chosen.retrace, chosen.attributes, chosen.cancel, chosen.call_off, chosen.again)
        self._buttons = [ActionButton(chosen.accept, "primary"), *map(ActionButton, others)]
        self.detail = TicketDetail(row(self._buttons[0], self._answers), row(*self._buttons[1:]))
        advice = (
            "Type a name above, or choose Queue for on the Floor. The rule set matches whoever waits here."
        )
        self.body = OrEmpty(self.cards, EmptyState("human-queue", "", advice, self.add))
        lists = splitter("queue lists", (self.body, 73), (self.ended, 27), vertical=True)
        toolbar: list[Part] = [
            *(
                (self.add_box, 9),
                menu_button("Backfill", self._fill_backfill, "account-arrow-right-outline"),
                8,
            ),
            *(ActionButton(self.step), None),
            *(ActionButton(self.rule_set, "quiet"), ActionButton(self.settings, "quiet")),
        ]
        body = splitter("queue", (lists, 69), (self.detail, 31))
        self.build("Queue", toolbar, row(self.tabs, (self.summary, 1), spacing=16), (body, 1))
        self.setTabOrder(self._buttons[-1], self.ended)  # arriving there chooses another ticket

    def _connect(self) -> None:
        self.tabs.currentChanged.connect(lambda index: self._turn_to(self.tabs.tabData(index)))
        views: list[tuple[QAbstractItemView, list[QAction]]] = [
            (self.cards, self.chosen.on_cards()),
            (self.ended, self.chosen.on_ended()),
        ]
        for view, actions in views:
            view.addActions([local(action) for action in actions])
            offer_menu(view, view.actions)
        self.cards.picked.connect(lambda: self._picked(self.cards, self.ended))
        self.ended.picked.connect(lambda: self._picked(self.ended, self.cards))
        self.cards.opened.connect(self._open_card)
        self.add_box.left_downwards.connect(self.cards.setFocus)
        self.ended.opened.connect(lambda: self.chosen.retrace.trigger())

    def _show_tabs(self, floor: Floor) -> None:
        queued = _queued(floor)
        with QSignalBlocker(self.tabs):
            while self.tabs.count() > len(floor.categories):
                self.tabs.removeTab(self.tabs.count() - 1)
            for index, category in enumerate(floor.categories):
                if index == self.tabs.count():
                    self.tabs.addTab("")
                number = f"  ({queued[category.id]:,})" if queued[category.id] else ""
                title = paint.cut(category.title, self.font(), WIDEST_TAB)
                self.tabs.setTabText(index, caption(title) + number)
                self.tabs.setTabToolTip(index, tip(category.title))
                self.tabs.setTabIcon(index, swatch(category.colour))
                self.tabs.setTabData(index, category.id)
                if category.id == self.category:
                    self.tabs.setCurrentIndex(index)

    def _turn_to(self, category: int) -> None:
        self.category = category
        self.refresh()

    def _turn_by(self, places: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + places) % self.tabs.count())

    def _select_with(self, players: set[int]) -> None:
        """Selects the card with one of these players, or else the first."""
        rows = self.cards.rows
        theirs = (entry for entry in rows if any(player.id in players for player in entry.players))
        if rows:
            self.cards.select(key_of(next(theirs, rows[0])))

    def _picked(self, view: QAbstractItemView, other: QAbstractItemView) -> None:
        if view.selectionModel().hasSelection():
            other.clearSelection()
        self._follow_selection()

    def _follow_selection(self) -> None:
        self.chosen.follow_selection()
        for button in self._buttons:
            button.setVisible(button.action.isEnabled())
        self._answers.setVisible(self.chosen.accept.isEnabled())
        self.tick()

    def _fill_backfill(self, menu: QMenu) -> None:
        for battle, free in self.report.running:
            ask = partial(self.session.do, queue_tickets.request_backfill, battle.id)
            add_item(menu, f"{battle.name}\t{count(free, 'free place') if free else 'full'}", ask, free > 0)
        if not self.report.running:
            add_item(menu, f"No {self.report.category.title} battle is running", lambda: None, enabled=False)

    def _open_card(self, entry: Entry) -> None:
        if isinstance(entry, Searching):
            self._step(entry.players[0].name if entry.players else None)
        else:
            self.chosen.retrace.trigger()

    def _step(self, player: str | None = None) -> None:
        report = self.report
        tickets, title = (
            queue_report.searching_now(self.session.desk, self.category),
            f"{report.category.title} queue now",
        )
        wanted = SearchToShow(title, report.rule_set.text, tickets, report.settings.search, player)
        self.session.go("passes", wanted)

    def _open_rule_set(self) -> None:
        """At the rule that blocks the selected ticket, if one does."""
        entry = self.cards.current()
        hindrance = entry.note.hindrance if isinstance(entry, Searching) else None
        self.session.go("rules", ("Rule sets", (self.category, hindrance.rule if hindrance else "")))


def _queued(floor: Floor) -> Counter[int | None]:
    return Counter(attendee.queue for attendee in floor.attendees.values())
