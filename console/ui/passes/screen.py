"""The Passes screen: the list and the outline, beside the debugger or another view."""

from collections.abc import Mapping
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtGui import QAction, QActionGroup, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QStackedWidget

from console.errors import Refusal
from console.files.documents.lobby import read_lobby
from console.files.documents.saved_pass import SavedPass, save_pass
from console.juggler.debug import Remedy, trace
from console.paths import resource
from console.ui.kit.dialogs import choose_file, choose_target
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.widgets import (
    Part,
    column,
    fill_menu,
    holder,
    icon_button,
    label,
    local,
    make_action,
    menu_button,
    row,
    splitter,
)
from console.ui.passes.controls.outline import StepOutline
from console.ui.passes.debugger import Debugger
from console.ui.passes.evening.compare import Compare, TitledPass
from console.ui.passes.evening.timeline_page import TimelinePage
from console.ui.passes.pass_list import Spot
from console.ui.passes.playhead import Playhead
from console.ui.passes.questions.what_if import WhatIf
from console.ui.passes.sources import PassSources
from console.ui.passes.subjects.juggler_subject import PassSubject
from console.ui.passes.subjects.search_request import SearchToShow
from console.ui.passes.view_switch import ViewSwitch
from console.ui.screen import Screen
from console.ui.session import Session

STAGE, PRIORITIES, WHAT_IF = "Stage", "Priorities", "What if?"
COMPARE, REPLAY, TIMELINE = "Compare", "Replay", "Timeline"
VIEW_ICONS = {
    STAGE: "tray-full",
    PRIORITIES: "table",
    WHAT_IF: "source-branch",
    REPLAY: "replay",
    COMPARE: "compare-horizontal",
    TIMELINE: "chart-timeline",
}
FILES = ["Passes (*.json)", "All files (*)"]
NARROWEST_LISTS = 226
LISTS_FROM = 1100  # on a narrower screen they are folded away until asked for
ADVICE = "Press Juggle on the Floor. Each pass is kept here, to be stepped through decision by decision."


class PassesScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.playhead = Playhead(self)
        self.sources = PassSources(session, self.playhead)
        self.outline, self.debugger = StepOutline(self.playhead), Debugger(session, self.playhead)
        self._view = STAGE
        self.warning = label(role="warning", wrap=True)
        self._wide = False
        self._make_actions()
        self._lay_out()
        timeline, play = self.debugger.transport.timeline, self.debugger.transport.play
        for owner in (self.sources.pass_list, self.outline, self.debugger.stage, timeline):
            local(make_action(owner, "Play or pause", play.trigger, keys="Space"))
        self.sources.shown.connect(self._follow_subject)
        self.sources.listed.connect(self._show_lists)
        self.debugger.player.remedy_wanted.connect(partial(self._show_view, WHAT_IF))
        self._follow_subject()

    @cached_property
    def what_if(self) -> WhatIf:
        page = WhatIf(self.session)
        page.step_wanted.connect(self._go_to_fork)
        page.replay.pass_wanted.connect(
            lambda it: self.sources.open_stored(it, partial(self._show_view, WHAT_IF))
        )
        self._pages.addWidget(page)
        return page

    @cached_property
    def compare(self) -> Compare:
        page = Compare()
        page.step_wanted.connect(self._go_to_compared)
        self._pages.addWidget(page)
        return page

    @cached_property
    def timeline(self) -> TimelinePage:
        page = TimelinePage(self.session)
        page.pass_wanted.connect(self.reveal)
        page.left_out.connect(self._show_left_out)
        self._pages.addWidget(page)
        return page

    def commands(self) -> list[QAction | None]:
        if self._view in (WHAT_IF, REPLAY):
            return [*self.actions(), None, *self.what_if.commands()]
        if self._view in (COMPARE, TIMELINE):
            return [
                *self.actions(),
                None,
                *(self.compare if self._view == COMPARE else self.timeline).actions(),
            ]
        if not self.debugger.isVisible():
            return list(self.actions())
        player = self.debugger.player
        asking = [player.ask, player.remedy.see, *player.actions()]
        return [*self.actions(), None, self._stepping.menuAction(), None, *asking]

    def help_page(self) -> str | None:
        return "passes#look-back-on-an-event" if self._view in (REPLAY, COMPARE, TIMELINE) else None

    def refresh(self) -> None:
        self.sources.refresh()

    def reveal(self, target: object) -> None:
        self._show_view(STAGE)
        if isinstance(target, SearchToShow):
            self.sources.open_search(target, partial(self._ask_about, target.player))
        elif isinstance(target, int):
            self.sources.open_stored(target, lambda: self.playhead.seek(self.playhead.subject.opening))
        elif isinstance(target, Spot):
            if isinstance(target.source, int):
                self.sources.open_stored(target.source, partial(self._point_at, target))
            else:
                self.sources.visit(f"Why {target.player}?", "Trial", target.source)
                self._point_at(target)

    def open_example(self) -> None:
        lobby = read_lobby(resource("examples", "six-players.json"))
        self._show_view(STAGE)
        self.sources.visit("Six players", "Example", trace(lobby))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self.sources.studied and not event.spontaneous():
            self.sources.open_latest()

    def hideEvent(self, event: QHideEvent) -> None:
        self.playhead.pause()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (wide := self.width() >= LISTS_FROM) != self._wide:
            self._wide = wide
            self._unfold.setChecked(wide)
            self._show_lists()

    @property
    def _pass(self) -> PassSubject | None:
        showing = self.sources.showing
        return showing.subject if showing and isinstance(showing.subject, PassSubject) else None

    def _make_actions(self) -> None:
        act, group = partial(make_action, self), QActionGroup(self)
        self.views = {
            view: act(view, partial(self._show_view, view), icon, f"Alt+{key}", checkable=True)
            for key, (view, icon) in enumerate(VIEW_ICONS.items(), 1)
        }
        for action in self.views.values():
            group.addAction(action)
        self.views[STAGE].setChecked(True)
        self._unfold = act("List and outline", self._toggle_lists, "dock-left", "Alt+0", checkable=True)
        act("Newer pass", partial(self._open_neighbour, -1), keys="Ctrl+Up")
        act("Older pass", partial(self._open_neighbour, 1), keys="Ctrl+Down")
        ask = partial(choose_file, self, "Open a pass", FILES, self._open_path)
        self._open_file = act(
            "Open a file…",
            ask,
            "folder-open-outline",
            "Ctrl+Shift+O",
            "Open a saved pass, or juggle a lobby file",
        )
        self._saves = [
            act("Save this pass…", lambda: self._ask_to_save(False), keys="Ctrl+S"),
            act("Save with the names replaced…", lambda: self._ask_to_save(True), keys="Ctrl+Shift+S"),
        ]
        self._example = act("Step through an example", self.open_example, "school-outline")
        self._all_passes = act("List every pass", lambda: self.sources.narrow({}), "close")
        self._stepping = fill_menu(QMenu("Step", self), *self.debugger.transport.actions())

    def _lay_out(self) -> None:
        self._pages = QStackedWidget()
        self._pages.addWidget(self.debugger)
        self.narrowing = label(wrap=True)
        self._narrowed = holder(
            row((self.narrowing, 1), icon_button(self._all_passes), spacing=2, margins=(10, 6, 4, 6)),
            "notice",
        )
        passes = holder(column(self._narrowed, (self.sources.pass_list, 1), spacing=4))
        self._lists = splitter("passes", (passes, 1), (self.outline, 2), vertical=True)
        self._lists.setMinimumWidth(NARROWEST_LISTS)
        self._lists.setHandleWidth(8)
        empty = EmptyState("debug-step-over", "No pass to show yet", ADVICE, self._example, self._open_file)
        self._body = OrEmpty(holder(column(self.warning, (self._pages, 1))), empty)
        self._save_button = menu_button(
            "Save", lambda menu: menu.addActions(self._saves), "content-save-outline"
        )
        views = ViewSwitch(self.views.values())
        toolbar: list[Part] = [icon_button(self._unfold), (views, 1), self.debugger.player.box]
        body = splitter("passes beside", (self._lists, 1), (self._body, 5))
        body.setHandleWidth(8)
        self.build(
            "Passes",
            [*toolbar, icon_button(self._open_file, ""), self._save_button],
            (body, 1),
            self.sources.job,
        )

    def _open_neighbour(self, by: int) -> None:
        self._leave_timeline()
        self.sources.open_neighbour(by)

    def _open_path(self, path: Path) -> None:
        self._leave_timeline()
        self.sources.open_file(path)

    def _leave_timeline(self) -> None:
        if self._view == TIMELINE:
            self._show_view(STAGE)

    def _toggle_lists(self) -> None:
        self._show_lists()
        (self.sources.pass_list if self._lists.isVisible() else self).setFocus()

    def _show_lists(self) -> None:
        showing, folded = self.sources.showing, not self._unfold.isChecked()
        self._narrowed.setVisible(bool(self.sources.narrowed_to))
        self._all_passes.setVisible(bool(self.sources.narrowed_to))
        self._unfold.setEnabled(bool(self.sources.pass_list.rows) and self._view != TIMELINE)
        self._lists.setVisible(self._unfold.isEnabled() and not folded)
        if showing:
            self.debugger.show_title(showing.entry.title if folded else "")

    def _follow_subject(self) -> None:
        showing, is_pass = self.sources.showing, self._pass is not None
        self.warning.setText(showing.subject.warning if showing else "")
        for action in (*(self.views[view] for view in (PRIORITIES, WHAT_IF, REPLAY, COMPARE)), *self._saves):
            action.setEnabled(is_pass)
        self._save_button.setEnabled(is_pass)
        if player := self.sources.player_to_ask_about():
            self._turn_to_player(player)
        self._show_view(self._view if is_pass or self._view == TIMELINE else STAGE)

    def _show_view(self, view: str, remedy: Remedy | None = None) -> None:
        showing, subject, is_new = self.sources.showing, self._pass, view != self._view
        self._view, stepping = view, view in (STAGE, PRIORITIES)
        self.views[view].setChecked(True)
        self._body.show_content(showing is not None or view == TIMELINE)
        self.setFocusProxy(self.timeline if view == TIMELINE else self.debugger if showing else self._body)
        self.warning.setVisible(bool(self.warning.text()) and view != TIMELINE)
        for part in (self.outline, self.debugger.player.box):
            part.setVisible(stepping and showing is not None)
        self._show_lists()
        if not stepping:
            self.sources.studied = True
            self.playhead.pause()
        if view == TIMELINE:
            self._pages.setCurrentWidget(self.timeline)
            if is_new:
                if showing and showing.stored:
                    self.timeline.events.turn_to(showing.entry.at)
                self.timeline.setFocus()
        elif stepping or showing is None or subject is None:
            self.debugger.show_priorities(view == PRIORITIES)
            self._pages.setCurrentWidget(self.debugger)
        elif view == COMPARE:
            self.compare.open(TitledPass(showing.at.timestamp(), showing.entry.title, subject))
            self._pages.setCurrentWidget(self.compare)
        else:
            self.what_if.open(subject, self.playhead.followed, remedy.lobby if remedy else None)
            self.what_if.show_replay(view == REPLAY)
            if view == REPLAY and is_new:
                self.what_if.replay.events.turn_to(showing.entry.at)
            self._pages.setCurrentWidget(self.what_if)

    def _show_left_out(self, title: str, passes: Mapping[int, str]) -> None:
        self.narrowing.setText(title)
        self.sources.narrow(passes)
        self._unfold.setChecked(True)
        self.reveal(Spot(*next(iter(passes.items()))))

    def _go_to_compared(self, subject: PassSubject, number: int) -> None:
        self._show_view(STAGE)
        if not self.sources.open_opened(subject) and (held := self.compare.held):
            self.sources.visit(held.title, "Held", subject.trace)
        self.playhead.seek(number)
        self.debugger.setFocus()

    def _go_to_fork(self, subject: PassSubject, number: int) -> None:
        self._show_view(STAGE)
        if (showing := self.sources.showing) and subject is not showing.subject:
            self.sources.visit(showing.entry.title, "What if", subject.trace, showing.at)
        self.playhead.seek(number)
        self.debugger.setFocus()

    def _ask_about(self, player: str | None) -> None:
        self.setFocus()
        if player is not None:
            self._turn_to_player(player)

    def _turn_to_player(self, player: str) -> None:
        if player in self.playhead.subject.players:  # an idle pass may have been replaced by a later one
            self.playhead.follow(player)
            self.playhead.seek(self.playhead.subject.why(player).step)

    def _point_at(self, spot: Spot) -> None:
        self._ask_about(spot.player)
        if spot.remedy:
            self._show_view(WHAT_IF, spot.remedy)

    def _ask_to_save(self, replace_names: bool) -> None:
        showing, subject = self.sources.showing, self._pass
        if showing is None or subject is None:
            return
        saved = SavedPass(subject.trace.lobby, subject.trace.outcome, showing.at)

        def write(path: Path) -> None:
            try:
                save_pass(path, saved, replace_names)
            except Refusal as refusal:
                self.session.refused.emit(str(refusal))
            else:
                self.session.told.emit(f"Saved the pass as {path}")

        choose_target(self, "Save this pass", FILES[:1], f"pass {saved.at:%Y-%m-%d %H%M}.json", write)
