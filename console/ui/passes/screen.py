"""The Passes screen: chooses what the debugger shows, and opens and saves pass files."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QAction, QActionGroup, QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QStackedWidget

from console.desk import passes
from console.desk.passes import PassSummary
from console.errors import Refusal
from console.files.dates import local_time
from console.files.lobby_file import read_lobby
from console.files.pass_file import SavedPass, open_pass, save_pass
from console.juggler import Outcome
from console.juggler.debug import Remedy, Trace, trace
from console.lobby import Lobby
from console.paths import resource
from console.ui.kit.dialogs import choose_file, choose_target
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.jobs import JobBar
from console.ui.kit.widgets import (
    ActionButton,
    Part,
    column,
    holder,
    label,
    local,
    make_action,
    menu_button,
    row,
    splitter,
)
from console.ui.passes.debugger import Debugger
from console.ui.passes.juggled import PassSubject
from console.ui.passes.outline import Outline
from console.ui.passes.playhead import Playhead
from console.ui.passes.retracing import Retraced, retrace
from console.ui.passes.search import SearchToShow
from console.ui.passes.searched import SearchSubject
from console.ui.passes.shelf import Entry, Shelf, Spot, is_small, key_of
from console.ui.passes.subject import Subject
from console.ui.passes.what_if import WhatIf
from console.ui.screen import Screen
from console.ui.session import Session
from console.words import count

FILES = ["Passes (*.json)", "All files (*)"]
KEPT_OPEN = 6
LIST_WIDTH = 226


@dataclass
class Opened:
    entry: Entry
    subject: Subject
    number: int = 0  # the step at which it was left


class PassesScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.playhead = Playhead(self)
        self.showing: Opened | None = None
        self._opened: dict[Hashable, Opened] = {}  # the latest last
        self._stored: dict[Hashable, PassSummary] = {}
        self._chosen: Hashable | None = None  # showing, or on its way
        self._studied = False  # the operator chose what is showing, or has stepped in it
        self._what_if: WhatIf | None = None
        self._make_actions()
        self.shelf, self.outline = Shelf(session.now), Outline(self.playhead)
        self.debugger = Debugger(session, self.playhead)
        self.warning = label(role="warning", wrap=True)
        self._job = JobBar()
        self._pages = QStackedWidget()
        self._pages.addWidget(self.debugger)
        self._lists = splitter("passes", (self.shelf, 1), (self.outline, 2), vertical=True)
        self._lists.setFixedWidth(LIST_WIDTH)
        self._lists.setHandleWidth(8)
        advice = (
            "Press Juggle on the Floor. Each pass is kept here, to be stepped through decision by decision."
        )
        empty = EmptyState("debug-step-over", "No pass to show yet", advice, self._example, self._open_file)
        self._body = OrEmpty(holder(column(self.warning, (self._pages, 1))), empty)
        views = row(*(ActionButton(action, "quiet") for action in self.views.values()), spacing=2)
        self._save_button = menu_button("Save", self._fill_save_menu, "content-save-outline")
        toolbar: list[Part] = [
            views,
            12,
            self.debugger.player.box,
            None,
            self._job,
            ActionButton(self._open_file),
            self._save_button,
        ]
        self.build("Passes", toolbar, (row(self._lists, (self._body, 1)), 1))
        self.setFocusProxy(self.debugger)
        for owner in (self.shelf, self.outline, self.debugger.transport.timeline):
            local(make_action(owner, "Play or pause", self.debugger.transport.play.trigger, keys="Space"))
        self.shelf.picked.connect(self._picked)
        self.shelf.opened.connect(self._picked)
        self._job.cancel_button.clicked.connect(self._give_up)
        self.playhead.moved.connect(self._remember_step)
        self.playhead.marked.connect(self._note_interest)
        self.debugger.player.remedy_wanted.connect(self._show_remedy)
        self._offer_views()

    def _make_actions(self) -> None:
        act, group = partial(make_action, self), QActionGroup(self)
        icons = {
            "Stage": "tray-full",
            "Priorities": "table",
            "What if?": "source-branch",
        }
        self.views = {
            view: group.addAction(
                act(view, partial(self._show_view, view), icon, f"Alt+{key}", checkable=True)
            )
            for key, (view, icon) in enumerate(icons.items(), 1)
        }
        self.views["Stage"].setChecked(True)
        act("Newer pass", lambda: self._pick_neighbour(-1), keys="Ctrl+Up")
        act("Older pass", lambda: self._pick_neighbour(1), keys="Ctrl+Down")
        ask = partial(choose_file, self, "Open a pass", FILES, self.open_file)
        self._open_file = act("Open a file…", ask, "folder-open-outline", "Ctrl+Shift+O", "Open a saved pass")
        self._saves = [
            act("Save this pass…", lambda: self._ask_to_save(False), keys="Ctrl+S"),
            act("Save with the names replaced…", lambda: self._ask_to_save(True), keys="Ctrl+Shift+S"),
        ]
        self._example = act("Step through an example", self.open_example, "school-outline")

    def commands(self) -> list[QAction | None]:
        if not self.debugger.isVisible():
            return list(self.actions())
        transport, player = self.debugger.transport, self.debugger.player
        return [*self.actions(), None, *transport.actions(), None, player.ask, *player.actions()]

    def refresh(self) -> None:
        self._read_list()
        self._list()
        if self._chosen is None and self._job.job is None:
            self._open_latest()

    def reveal(self, target: object) -> None:
        if isinstance(target, SearchToShow):
            self._open_search(target)
        elif isinstance(target, int):
            self._open_by_id(target, lambda: self.playhead.seek(0))
        elif isinstance(target, Spot) and isinstance(target.source, int):
            self._open_by_id(target.source, partial(self._point_at, target))
        elif isinstance(target, Spot) and isinstance(target.source, Trace):
            self._visit("The floor as it was", "Trial", target.source, self.session.now())
            self._point_at(target)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._studied and not event.spontaneous():
            self._open_latest()

    def hideEvent(self, event: QHideEvent) -> None:
        self.playhead.pause()

    def open_example(self) -> None:
        lobby = read_lobby(resource("examples", "six-players.json"))
        self._visit("Six players", "Example", trace(lobby), self.session.now())

    def open_file(self, path: Path) -> None:
        def read(saved: SavedPass) -> None:
            facts = f"{saved.at.day} {saved.at:%b %Y %H:%M}"
            self._trace(
                saved.lobby,
                saved.outcome,
                lambda it: self._visit(path.name, "File", it, saved.at.timestamp(), facts),
            )

        self._studied = True
        self._run(read, open_pass, path)

    def _read_list(self) -> None:
        self._stored = {key_of(summary): summary for summary in passes.listed(self.session.desk)}

    def _open_latest(self) -> None:
        moving = (key for key, summary in self._stored.items() if summary.moves)
        key = next(moving, None) or next(iter(self._stored), None)
        if key is not None and key != self._chosen:
            self._open(key)

    def _open_by_id(self, pass_id: int, then: Callable[[], object]) -> None:
        self._read_list()
        key = next((key for key, summary in self._stored.items() if summary.id == pass_id), None)
        if key is None:
            self.session.refused.emit("That pass is no longer kept.")
            return
        self._studied = True
        self._show_view("Stage")
        self._open(key, then)

    def _picked(self) -> None:
        if picked := self.shelf.current():
            self._studied = True
            self._open(key_of(picked))

    def _pick_neighbour(self, by: int) -> None:
        place = (self.shelf.source.place_of(self._chosen) or 0) + by
        if 0 <= place < len(self.shelf.rows):
            self.shelf.select(key_of(self.shelf.rows[place]))

    def _open(self, key: Hashable, then: Callable[[], object] = lambda: None) -> None:
        self._job.cancel()
        self._chosen = key
        self._list()
        if key in self._opened:
            self._show(self._opened[key])
            then()
            return
        entry = self.shelf.entry(self._stored[key])

        def show(traced: Trace) -> None:
            self._show(Opened(entry, self._subject(traced)))
            then()

        try:
            self._trace(*passes.load(self.session.desk, self._stored[key].id), show)
        except Refusal as refusal:
            self.session.refused.emit(str(refusal))
            self._give_up()

    def _give_up(self) -> None:
        """Puts the list back on what is showing."""
        if self.showing:
            self._chosen = self.showing.entry.key
            self._list()

    def _trace(self, lobby: Lobby, outcome: Outcome, then: Callable[[Trace], object]) -> None:
        if is_small(lobby):
            then(trace(lobby, outcome))
        else:
            self._run(then, trace, lobby, outcome)

    def _run(self, then: Callable[[Any], object], work: Callable[..., object], *arguments: object) -> None:
        job = self._job.follow(self.session.run(work, *arguments), "Opening")
        job.succeeded.connect(then)
        job.failed.connect(self._give_up)

    def _open_search(self, wanted: SearchToShow) -> None:
        def show(found: Retraced) -> None:
            facts = f"{wanted.search.title()}, {count(len(wanted.tickets), 'ticket')}"
            self._show(
                Opened(
                    Entry(object(), self.session.now(), wanted.title, facts, "Search"), SearchSubject(found)
                )
            )

        self._studied = True
        self._run(show, retrace, wanted)

    def _subject(self, traced: Trace) -> PassSubject:
        return PassSubject(traced, {each.key: each.colour for each in self.session.floor.categories})

    def _visit(self, title: str, badge: str, traced: Trace, at: float, facts: str = "") -> None:
        """Shows a pass that is not in the database."""
        self._job.cancel()
        self._studied = True
        facts = facts or f"{len(traced.outcome.seats()):,} of {len(traced.unit_of):,} seated"
        self._show_view("Stage")
        self._show(Opened(Entry(object(), at, title, facts, badge), self._subject(traced)))

    def _show(self, opened: Opened) -> None:
        key = self._chosen = opened.entry.key
        self._opened.pop(key, None)
        self._opened = dict([*self._opened.items(), (key, opened)][-KEPT_OPEN:])
        if opened is not self.showing:
            self.showing = opened
            self.playhead.open(opened.subject, opened.number)
            self.warning.setText(opened.subject.warning)
            self.warning.setVisible(bool(opened.subject.warning))
            self._offer_views()
        self._list()

    def _list(self) -> None:
        """A stored pass that has been pruned stays listed while it is showing."""
        others = [
            opened.entry
            for key, opened in self._opened.items()
            if key not in self._stored and (opened is self.showing or not isinstance(key, tuple))
        ]
        self.shelf.show_rows([*others, *self._stored.values()], self._chosen)
        self._lists.setVisible(bool(self.shelf.rows))

    def _offer_views(self) -> None:
        is_pass = self.showing is not None and isinstance(self.showing.subject, PassSubject)
        self._body.show_content(self.showing is not None)
        self.views["Stage"].setEnabled(self.showing is not None)
        for part in (self.views["Priorities"], self.views["What if?"], *self._saves):
            part.setEnabled(is_pass)
        self._save_button.setEnabled(is_pass)
        self._show_view(
            next(view for view, action in self.views.items() if action.isChecked()) if is_pass else "Stage"
        )

    def _show_view(self, view: str, remedy: Remedy | None = None) -> None:
        self.views[view].setChecked(True)
        for part in (self.outline, self.debugger.player.box):
            part.setVisible(view != "What if?" and self.showing is not None)
        if view != "What if?":
            self.debugger.show_priorities(view == "Priorities")
            self._pages.setCurrentWidget(self.debugger)
            return
        assert isinstance(self.playhead.subject, PassSubject)
        if self._what_if is None:
            self._what_if = WhatIf(self.session)
            self._what_if.step_wanted.connect(self._go_to_fork)
            self._pages.addWidget(self._what_if)
        self._studied = True
        self.playhead.pause()
        self._what_if.open(self.playhead.subject, self.playhead.followed, remedy.lobby if remedy else None)
        self._pages.setCurrentWidget(self._what_if)

    def _show_remedy(self, remedy: Remedy) -> None:
        self._show_view("What if?", remedy)

    def _go_to_fork(self, subject: PassSubject, number: int) -> None:
        self._show_view("Stage")
        if self.showing and subject is not self.showing.subject:
            self._visit(self.showing.entry.title, "What if", subject.trace, self.showing.entry.at)
        self.playhead.seek(number)
        self.debugger.setFocus()

    def _point_at(self, spot: Spot) -> None:
        self.playhead.follow(spot.player)
        self.playhead.seek(self.playhead.subject.why(spot.player).step)
        if spot.remedy:
            self._show_remedy(spot.remedy)

    def _remember_step(self) -> None:
        if self.showing:
            self.showing.number = self.playhead.number
            self._studied |= self.playhead.number > 0

    def _note_interest(self) -> None:
        self._studied |= self.playhead.followed is not None

    def _fill_save_menu(self, menu: QMenu) -> None:
        menu.addActions(self._saves)

    def _ask_to_save(self, replace_names: bool) -> None:
        assert self.showing is not None
        assert isinstance(self.showing.subject, PassSubject)
        traced = self.showing.subject.trace
        saved = SavedPass(traced.lobby, traced.outcome, local_time(self.showing.entry.at))

        def write(path: Path) -> None:
            try:
                save_pass(path, saved, replace_names)
            except Refusal as refusal:
                self.session.refused.emit(str(refusal))
            else:
                self.session.told.emit(f"Saved the pass as {path}")

        choose_target(self, "Save this pass", FILES[:1], f"pass {saved.at:%Y-%m-%d %H%M}.json", write)
