"""What can be done with the selected players."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from console.desk.floor import no_shows, presence, teams
from console.desk.floor.state import Attendee
from console.lobby import State
from console.ui.identity.apart_menu import fill_apart_menu
from console.ui.identity.name_dialogs import RenameDialog
from console.ui.kit.widgets import add_item, live_menu, make_action, swatch
from console.ui.session import Session


class PlayerCommands(QObject):
    def __init__(self, owner: QWidget, session: Session, selected: Callable[[], Sequence[Attendee]]) -> None:
        super().__init__(owner)
        self._owner, self._session, self._selected = owner, session, selected
        action = partial(make_action, self)
        self.move_menu = live_menu(owner, "Move to", self._fill_destinations)
        self.swap_menu = live_menu(owner, "Swap with", self._fill_rivals)
        self.queue_menu = live_menu(owner, "Queue for", self._fill_queues)
        self.why = action("Why?", self._why, "help-circle-outline", "W", "Why they are where they are")
        self.to_pool = action("Back to the pool", lambda: self._do(presence.move, None), keys="Backspace")
        self.ready = action("Ready", lambda: self._do(presence.set_state, State.READY), keys="R")
        self.spectate = action("Spectating", lambda: self._do(presence.set_state, State.SPECTATING), keys="S")
        self.away = action("Away", lambda: self._do(presence.set_state, State.AWAY), keys="A")
        self.no_show = action(
            "Did not turn up",
            lambda: session.do(no_shows.replace, self._ids()[0]),
            "account-off-outline",
            "N",
            "Mark them away, and give their place to whoever has waited longest",
        )
        self.pin = action("Pin", self._toggle_pin, "pin-outline", "P")
        self.confirm = action("Confirm the seat", lambda: self._do(presence.confirm_seat), keys="C")
        self.party = action("Form a party", lambda: self._do(presence.form_party), "link-variant", "G")
        self.leave_party = action("Leave the party", lambda: self._do(presence.leave_party), keys="Shift+G")
        self.rivals = action("Party may play each other", self._toggle_rivals, checkable=True)
        self.apart_menu = live_menu(
            owner, "Keep apart", lambda menu: fill_apart_menu(menu, session, self._ids())
        )
        self.profile = action(
            "Profile", lambda: session.go("players", self._ids()[0]), "account-outline", "I"
        )
        self.rename = action("Rename…", lambda: RenameDialog(owner, session, self._ids()[0]).open())
        self.check_out = action("Check out", lambda: self._do(presence.check_out), "logout", "Del")

    def listed(self) -> list[QAction | None]:
        return [
            *(
                self.why,
                None,
                self.move_menu.menuAction(),
                self.queue_menu.menuAction(),
                self.swap_menu.menuAction(),
                self.to_pool,
                self.confirm,
            ),
            *(
                None,
                self.ready,
                self.spectate,
                self.away,
                self.no_show,
                None,
                self.pin,
                self.party,
                self.rivals,
                self.leave_party,
                self.apart_menu.menuAction(),
            ),
            *(None, self.profile, self.rename, self.check_out),
        ]

    def follow_selection(self) -> None:
        chosen = self._selected()
        free = bool(chosen) and all(attendee.state is not State.PLAYING for attendee in chosen)
        enabled = {
            self.why: len(chosen) == 1,
            self.profile: len(chosen) == 1,
            self.move_menu.menuAction(): free,
            self.queue_menu.menuAction(): free,
            self.swap_menu.menuAction(): bool(self._rivals()),
            self.to_pool: free and any(a.battle is not None or a.ticket is not None for a in chosen),
            self.confirm: free and any(not attendee.manual for attendee in chosen),
            self.ready: free and any(attendee.state is not State.READY for attendee in chosen),
            self.spectate: free and any(attendee.state is not State.SPECTATING for attendee in chosen),
            self.away: free and any(attendee.state is not State.AWAY for attendee in chosen),
            self.no_show: len(chosen) == 1
            and chosen[0].battle is not None
            and chosen[0].state is not State.SPECTATING,
            self.pin: bool(chosen),
            self.party: free and len(chosen) > 1,
            self.leave_party: any(attendee.party is not None for attendee in chosen),
            self.rivals: len({attendee.party for attendee in chosen}) == 1 and chosen[0].party is not None,
            self.apart_menu.menuAction(): bool(chosen),
            self.check_out: bool(chosen),  # for a player in a game, the refusal says what to do
            self.rename: len(chosen) == 1,
        }
        for action, state in enabled.items():
            action.setEnabled(state)
        self.rivals.setChecked(any(attendee.rivals for attendee in chosen))
        self.pin.setText("Unpin" if chosen and all(attendee.pinned for attendee in chosen) else "Pin")

    def _ids(self) -> list[int]:
        return [attendee.id for attendee in self._selected()]

    def _do(self, action: Callable[..., object], *arguments: object) -> None:
        self._session.do(action, self._ids(), *arguments)

    def _toggle_pin(self) -> None:
        self._do(presence.set_pinned, not all(attendee.pinned for attendee in self._selected()))

    def _toggle_rivals(self) -> None:
        self._session.do(presence.set_rivals, self._ids()[0], self.rivals.isChecked())

    def _why(self) -> None:
        from console.ui.passes.questions.why import show_why

        show_why(self._owner, self._session, self._ids()[0])

    def _fill_destinations(self, menu: QMenu) -> None:
        chosen, players = self._selected(), self._ids()
        for battle in self._session.floor.battles.values():
            preference = min((attendee.preference(battle.category.key) for attendee in chosen), default=None)
            facts = ["running" if battle.running else f"{len(battle.seated)} of {battle.capacity}"]
            facts += [] if preference is None else [preference.word]
            move = partial(self._session.do, presence.move, players, battle.id)
            item = add_item(
                menu, f"{battle.name}\t{', '.join(facts)}", move, len(battle.seated) < battle.capacity
            )
            item.setIcon(swatch(battle.category.colour))
        menu.addSeparator()
        add_item(menu, "The pool", partial(self._session.do, presence.move, players, None))

    def _fill_queues(self, menu: QMenu) -> None:
        from console.ui.queue.menu import fill_queue_menu  # brings the rule-set engine

        fill_queue_menu(menu, self._session, self._ids())

    def _rivals(self) -> list[Attendee]:
        chosen = self._selected()
        if len(chosen) != 1 or chosen[0].battle is None or chosen[0].team is None:
            return []
        battle = self._session.floor.battles.get(chosen[0].battle)
        if battle is None or len(battle.teams) == len(battle.players):
            return []
        return [player for player in battle.players if player.team != chosen[0].team]

    def _fill_rivals(self, menu: QMenu) -> None:
        for rival in self._rivals():
            add_item(menu, rival.name, partial(self._session.do, teams.swap, self._ids()[0], rival.id))
