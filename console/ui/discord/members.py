"""Which player each Discord account is."""

from collections.abc import Callable

from PySide6.QtGui import QAction

from console.desk.discord import members
from console.desk.discord.members import Member, MemberStatus
from console.names import search_key
from console.ui.kit.table import Column, TableView
from console.ui.kit.widgets import ActionButton, column, make_action, row, search_box
from console.ui.screen import Page
from console.ui.session import Session


class MembersPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        columns = [
            Column[Member]("Player", lambda member: member.name),
            Column[Member]("On Discord", lambda member: member.caption, 240),
            Column[Member]("Link", _standing, 150, colour=lambda m: "warning" if _waits(m) else "muted"),
        ]
        self.table = TableView("Members", columns, lambda member: member.id, sortable=True)
        self.table.placeholder = (
            "No members. They press Join on Discord, or you import a roster with their ids."
        )
        self.search = search_box("Find a member")
        self._for_claims = [self._action("Approve", members.approve), self._action("Refuse", members.refuse)]
        self.unlink = self._action("Unlink", members.unlink)
        buttons = [ActionButton(action) for action in (*self._for_claims, self.unlink)]
        self.setLayout(column(row((self.search, 1), *buttons), self.table))
        self.setFocusProxy(self.search)
        self.table.picked.connect(self._follow_selection)
        self.search.textChanged.connect(self.refresh)

    def refresh(self) -> None:
        desk, wanted = self.session.desk, search_key(self.search.text())
        linked = sorted(members.listed(desk, MemberStatus.APPROVED), key=lambda each: each.name.casefold())
        everyone = [*members.listed(desk, MemberStatus.PENDING), *linked]
        self.table.set_rows(
            [each for each in everyone if wanted in search_key(f"{each.name} {each.caption}")]
        )
        self._follow_selection()

    def _action(self, text: str, act: Callable[..., object]) -> QAction:
        return make_action(self, text, lambda: (one := self.table.current()) and self.session.do(act, one.id))

    def _follow_selection(self) -> None:
        member = self.table.current()
        for action in self._for_claims:
            action.setEnabled(member is not None and _waits(member))
        self.unlink.setEnabled(member is not None and not _waits(member))


def _waits(member: Member) -> bool:
    return member.status == MemberStatus.PENDING


def _standing(member: Member) -> str:
    return "Awaits approval" if _waits(member) else "Linked"
