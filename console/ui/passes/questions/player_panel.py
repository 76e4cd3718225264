"""Why? One player's answer, their steps, and the smallest change that would seat them."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QCompleter, QFrame, QMenu

from console.juggler.debug import Remedy
from console.ui.kit import theme
from console.ui.kit.widgets import (
    ActionButton,
    ElidedLabel,
    calm,
    column,
    icon_button,
    label,
    make_action,
    menu_button,
    named,
    row,
    styled,
)
from console.ui.passes.playhead import Playhead
from console.ui.passes.questions.remedy import RemedyLine
from console.ui.passes.questions.why_not import offer_places
from console.ui.passes.subjects.juggler_subject import PassSubject
from console.ui.session import Session
from console.words import did_you_mean


class PlayerBox(QComboBox):
    """Finds a player by any part of the name."""

    missed = Signal(str)  # what was typed, when nobody has such a name

    def __init__(self, name: str) -> None:
        super().__init__(editable=True)
        calm(named(self, name))
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setMinimumContentsLength(18)
        self.setMinimumWidth(150)
        self.setMaxVisibleItems(14)
        self.view().setIconSize(self.iconSize())
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        completer, line = self.completer(), self.lineEdit()
        assert completer is not None
        assert line is not None
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
        self._line = line
        named(line, name).setPlaceholderText(name)
        line.returnPressed.connect(self._take_first_match)

    @property
    def player(self) -> str | None:
        return self.itemText(self.currentIndex()) or None

    def offer(self, players: Sequence[str], left_out: Collection[str] = ()) -> None:
        """Those who were left out come first, since it is they whom one asks about."""
        with QSignalBlocker(self):
            self.clear()
            self.addItems(sorted(players, key=lambda name: name not in left_out))
            for place in range(len(left_out)):
                self.setItemIcon(place, theme.icon("account-clock-outline", "warning"))
                self.setItemData(place, "Left out", Qt.ItemDataRole.ToolTipRole)

    def show_player(self, player: str | None) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(-1 if player is None else self.findText(player))
        self._line.setCursorPosition(0)  # of a long name, show the beginning

    def _take_first_match(self) -> None:
        typed = self.currentText()
        place = self.findText(typed, Qt.MatchFlag.MatchContains)
        if typed and place < 0:
            self._line.selectAll()
            self.missed.emit(typed)
        elif typed and self.findText(typed, Qt.MatchFlag.MatchFixedString) < 0:
            self.setCurrentIndex(place)
            self.activated.emit(place)


class PlayerPanel(QFrame):
    """Shows only while a player is followed. Its `box` is for the owner to place."""

    remedy_wanted = Signal(Remedy)
    done_typing = Signal()
    asked_why_not = Signal(object)  # a Question

    def __init__(self, session: Session, playhead: Playhead) -> None:
        super().__init__()
        self._playhead = playhead
        self._asked: str | None = None
        self.box = PlayerBox("Why? Choose a player")
        self.box.activated.connect(self._choose)
        self.box.missed.connect(lambda typed: session.refused.emit(self._absence(typed)))
        self.ask = make_action(self.box, "Ask why about a player…", self._ask, "help-circle-outline", "W")
        self._deciding = make_action(self, "Deciding step", self._go_to_deciding, "target", "D")
        self._earlier = make_action(
            self,
            "The player's previous step",
            lambda: playhead.step_on_trail(True),
            "chevron-left",
            "Shift+N",
        )
        self._later = make_action(
            self, "The player's next step", lambda: playhead.step_on_trail(False), "chevron-right", "N"
        )
        self._stop = make_action(
            self, "Breakpoint on the player", self._toggle_stop, "record-circle-outline", "F9", checkable=True
        )
        self._leave = make_action(self, "Stop following", lambda: playhead.follow(None), "close", "Esc")
        self._instead = menu_button("Why not…", self._offer_places, "swap-horizontal")
        self._why_not = make_action(self, "Why not somewhere else?", self._instead.showMenu, keys="I")
        self.sentence, self.about = label(role="strong", wrap=True), ElidedLabel(role="hint")
        self.remedy = RemedyLine(session)
        self.remedy.wanted.connect(self.remedy_wanted)
        icons = map(icon_button, (self._earlier, self._later, self._stop, self._leave))
        buttons = (styled(self._instead, "quiet"), ActionButton(self._deciding, "quiet"), *icons)
        foot = row((self.about, 1), 6, *buttons, spacing=0)
        self.setLayout(column(self.sentence, self.remedy, foot, spacing=4, margins=(14, 10, 6, 4)))
        styled(self, "panel").hide()
        playhead.opened.connect(self._open)
        playhead.marked.connect(self._show_player)
        playhead.moved.connect(self._follow_trail)

    def _open(self) -> None:
        self._asked = None
        self.remedy.clear()
        self.box.offer(self._playhead.subject.players, self._playhead.subject.left_out)

    def _ask(self) -> None:
        self.box.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _choose(self) -> None:
        self._playhead.follow(self.box.player)
        self._go_to_deciding()
        self.done_typing.emit()

    def _absence(self, typed: str) -> str:
        subject = self._playhead.subject
        cause = (
            "A pass sees who is checked in and not in a queue." if isinstance(subject, PassSubject) else ""
        )
        return f"Nobody called '{typed[:80]}' is here.{did_you_mean(typed, subject.players)} {cause}".strip()

    def _show_player(self) -> None:
        subject, player = self._playhead.subject, self._playhead.followed
        self.box.show_player(player)
        self.setVisible(player is not None)
        for action in (self._deciding, self._stop, self._leave):
            action.setEnabled(player is not None)
        self._why_not.setEnabled(player is not None and isinstance(subject, PassSubject))
        self._instead.setVisible(self._why_not.isEnabled())
        self._stop.setChecked(player in self._playhead.breakpoints.players)
        self._follow_trail()
        if player != self._asked:
            self.remedy.clear()
        if player is not None and player != self._asked:
            why = subject.why(player)
            self.sentence.setText(why.sentence)
            self.about.setText(subject.about(player).replace("\n", "   ·   "))
            if why.battle is None and isinstance(subject, PassSubject):
                self.remedy.look_for(subject.trace.lobby, player)
        self._asked = player

    def _offer_places(self, menu: QMenu) -> None:
        subject, player = self._playhead.subject, self._playhead.followed
        if player and isinstance(subject, PassSubject):
            offer_places(menu, subject, player, self.asked_why_not.emit)

    def _follow_trail(self) -> None:
        self._earlier.setEnabled(self._playhead.next_on_trail(True) is not None)
        self._later.setEnabled(self._playhead.next_on_trail(False) is not None)

    def _go_to_deciding(self) -> None:
        if player := self._playhead.followed:
            self._playhead.seek(self._playhead.subject.why(player).step)

    def _toggle_stop(self) -> None:
        if player := self._playhead.followed:
            self._playhead.toggle("players", player)
