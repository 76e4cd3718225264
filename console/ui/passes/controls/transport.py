"""The controls under the stage: stepping, playing, the timeline and the breakpoints."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu, QToolButton

from console.juggler.debug import Breakpoints
from console.ui.kit import theme
from console.ui.kit.widgets import (
    ActionButton,
    add_item,
    column,
    combo_box,
    holder,
    icon_button,
    make_action,
    menu_button,
    row,
    styled,
)
from console.ui.passes.controls.timeline import Timeline
from console.ui.passes.playhead import USUAL_PACE_MS, Playhead

PACES = {2000: "½× speed", USUAL_PACE_MS: "1× speed", 500: "2× speed", 200: "5× speed", 50: "20× speed"}
SCOPE_KEYS = {"cycle": "C", "level": "L", "attempt": "A", "anchor": "O"}


class Transport(QFrame):
    """Its keys work whenever it is showing."""

    def __init__(self, playhead: Playhead) -> None:
        super().__init__()
        self._playhead = playhead
        act = partial(make_action, self)
        start = act("To the start", playhead.rewind, "skip-backward", "Home")
        back = act("Step back", lambda: playhead.step(True), "step-backward", "Left")
        self.play = act("Play", playhead.play_or_pause, "play", "P", "Play or pause")
        forward = act("Step forward", lambda: playhead.step(False), "step-forward", ["Right", "F10"])
        end = act("Run to the end", lambda: playhead.seek(playhead.subject.last), "skip-forward", "End")
        run_help = "Run to the next breakpoint, or the end. With Shift, backward"
        run = act("Continue", lambda: playhead.run(False), "arrow-collapse-right", "F5", run_help)
        run_back = act("Continue backward", lambda: playhead.run(True), keys="Shift+F5")
        self._over = {scope: self._scope_actions(scope, key) for scope, key in SCOPE_KEYS.items()}
        self._backward, self._forward = [start, back, run_back], [forward, end, run]
        self.pace = combo_box("Speed", PACES.items(), USUAL_PACE_MS)
        self.pace.currentIndexChanged.connect(lambda: playhead.timer.setInterval(self.pace.currentData()))
        act("Play faster", lambda: self._change_pace(1), keys="]")
        act("Play slower", lambda: self._change_pace(-1), keys="[")
        self.breakpoints = menu_button("Breakpoints", self._fill_breakpoints, "record-circle-outline")
        act("Breakpoints…", self.breakpoints.showMenu, keys="B")
        self.timeline = Timeline(playhead)
        self._over_buttons = {scope: _captioned(pair[0], scope.title()) for scope, pair in self._over.items()}
        self._extras = holder(row(6, self.pace, 18, *self._over_buttons.values(), None, spacing=2))
        self._buttons = row(
            *map(icon_button, (start, back)),
            icon_button(self.play, ""),
            *map(icon_button, (forward, end)),
            (self._extras, 1),
            ActionButton(run),
            4,
            self.breakpoints,
            spacing=2,
        )
        self._rows = column(self.timeline, self._buttons, spacing=0)
        self.setLayout(self._rows)
        self.fold(False)
        styled(self, "panel")
        playhead.opened.connect(self._open)
        playhead.moved.connect(self._follow)
        playhead.marked.connect(self._count_breakpoints)
        playhead.playing_changed.connect(self._follow_playing)

    def fold(self, folded: bool) -> None:
        """Folded, it is one line: the timeline takes the place of what the menu and the keys also do."""
        self._rows.setContentsMargins(8, 2 if folded else 4, 8, 2 if folded else 8)
        if folded != self._extras.isHidden():
            self._extras.setHidden(folded)
            if folded:
                self._buttons.insertWidget(self._buttons.indexOf(self._extras), self.timeline, 1)
            else:
                self._rows.insertWidget(0, self.timeline)

    def _scope_actions(self, scope: str, key: str) -> tuple[QAction, QAction]:
        run, what = partial(self._playhead.step_over, scope), f"{'an' if scope[0] == 'a' else 'a'} {scope}"
        forward = make_action(self, f"Step over {what}", lambda: run(False), "debug-step-over", key)
        return forward, make_action(self, f"Step back over {what}", lambda: run(True), keys=f"Shift+{key}")

    def _open(self) -> None:
        for scope, button in self._over_buttons.items():
            applies = scope in self._playhead.subject.scopes
            for action in self._over[scope]:
                action.setVisible(applies)
            button.setVisible(applies)

    def _follow(self) -> None:
        for action in self._backward:
            action.setEnabled(self._playhead.number > 0)
        for action in self._forward:
            action.setEnabled(self._playhead.number < self._playhead.subject.last)

    def _follow_playing(self) -> None:
        word = "pause" if self._playhead.playing else "play"
        self.play.setText(word.title())
        self.play.setIcon(theme.icon(word))

    def _change_pace(self, by: int) -> None:
        self.pace.setCurrentIndex(max(0, min(self.pace.currentIndex() + by, self.pace.count() - 1)))

    def _count_breakpoints(self) -> None:
        number = len(self._playhead.breakpoints)
        self.breakpoints.setText(f"Breakpoints: {number}" if number else "Breakpoints")
        self.breakpoints.setIcon(
            theme.icon("record-circle", "bad") if number else theme.icon("record-circle-outline")
        )

    def _fill_breakpoints(self, menu: QMenu) -> None:
        playhead, subject = self._playhead, self._playhead.subject
        for kind, event in subject.events.items():
            add_breakpoint_item(menu, playhead, "kinds", kind, event.title)
        menu.addSeparator()
        for group, noun, names in (
            ("players", "player", subject.players),
            ("bins", subject.bin_noun, subject.bins),
        ):
            submenu, chosen = menu.addMenu(f"On a {noun}"), getattr(playhead.breakpoints, group)
            submenu.setEnabled(bool(names))
            for name in names:
                add_breakpoint_item(submenu, playhead, group, name, name)
            for name in sorted(chosen):
                add_breakpoint_item(menu, playhead, group, name, f"On {name}")
        menu.addSeparator()
        add_item(
            menu, "Remove all", lambda: playhead.set_breakpoints(Breakpoints()), bool(playhead.breakpoints)
        )


def _captioned(action: QAction, word: str) -> QToolButton:
    button = icon_button(action)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    action.setIconText(word)
    return button


def add_breakpoint_item(menu: QMenu, playhead: Playhead, group: str, name: str, text: str) -> None:
    item = add_item(menu, text, partial(playhead.toggle, group, name))
    item.setCheckable(True)
    item.setChecked(name in getattr(playhead.breakpoints, group))
