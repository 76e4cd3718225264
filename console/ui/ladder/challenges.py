"""The challenges that are open, and those that are over."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from console.desk import challenges
from console.desk.challenges import Challenge, ChallengeSettings, ChallengeStatus
from console.desk.core import stored_settings
from console.desk.core.action import Desk, DeskChange
from console.desk.ladder import result_log
from console.desk.league import roster
from console.errors import Refusal
from console.lobby import State
from console.ui.identity.name_edit import KnownNames, NameEdit
from console.ui.kit.dialogs import FormDialog, form
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.table import Column, TableView
from console.ui.kit.text import when
from console.ui.kit.widgets import (
    ActionButton,
    column,
    combo_box,
    holder,
    label,
    make_action,
    row,
    set_choices,
    swatch,
)
from console.ui.ladder.results.detail import marked_headline
from console.ui.screen import Page
from console.ui.session import Session
from console.words import count, listing

_ENDINGS = {
    ChallengeStatus.DECLINED: "Declined. No forfeit: they were never available together",
    ChallengeStatus.EXPIRED: "Lapsed. No forfeit: they were never available together",
    ChallengeStatus.WITHDRAWN: "Withdrawn",
}


class ChallengesPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._categories = {category.id: category for category in session.floor.categories}
        self._outcomes: dict[int, str] = {}
        self.issue = make_action(self, "New challenge…", self._issue, "sword-cross", "Ctrl+N")
        self.accept = make_action(self, "Accept", lambda: self._answer(challenges.accept), "check", "Alt+A")
        self.decline = make_action(
            self, "Decline", lambda: self._answer(challenges.decline), "close", "Alt+D"
        )
        self.withdraw = make_action(
            self, "Withdraw", lambda: self._answer(challenges.withdraw), "undo-variant", "Alt+W"
        )
        state = [
            Column[Challenge](
                "State",
                self._state,
                colour=lambda c: "good" if c.status is ChallengeStatus.ACCEPTED else None,
            ),
            Column[Challenge]("If it lapses", _stake, 150, colour=lambda c: "warning" if c.met else "muted"),
            Column[Challenge]("Time left", self._time_left, 92, numeric=True),
        ]
        self.open = TableView("Open challenges", [*self._who(), *state], lambda challenge: challenge.id)
        self.open.placeholder = "No challenge is open."
        ending = [
            Column[Challenge]("Outcome", lambda c: self._outcomes.get(c.id, "")),
            Column[Challenge]("Ended", lambda c: when(c.ended_at or 0, session.now()), 130, numeric=True),
        ]
        self.past = TableView("Past challenges", [*self._who(), *ending], lambda challenge: challenge.id)
        self.past.placeholder = "None has ended yet."
        self.open.picked.connect(self._follow_selection)
        self.past.opened.connect(self._show_result)
        self._lay_out()

    def refresh(self) -> None:
        self._categories = {category.id: category for category in self.session.floor.categories}
        self.open.set_rows(challenges.pending(self.session.desk))
        with self.session.desk.reading():
            ended = challenges.ended(self.session.desk)
            self._outcomes = {challenge.id: self._outcome(challenge) for challenge in ended}
        self.past.set_rows(ended)
        if self.open.rows and not self.open.current():
            self.open.selectRow(0)
        self.body.show_content(bool(self.open.rows or self.past.rows))
        self._follow_selection()

    def tick(self) -> None:
        self.open.viewport().update()

    def _lay_out(self) -> None:
        answers = map(ActionButton, (self.accept, self.decline, self.withdraw))
        tables = column(
            row(label("Open", "heading"), None, *answers, 10, ActionButton(self.issue)),
            (self.open, 1),
            6,
            label("Past", "heading"),
            (self.past, 1),
        )
        advice = (
            "A player may challenge someone a few places above them. Once it is accepted and both are here, "
            "their duel gets the next free battle."
        )
        self.body = OrEmpty(
            holder(tables), EmptyState("sword-cross", "No challenges yet", advice, self.issue)
        )
        self.setLayout(column(self.body))
        self.setFocusProxy(self.open)

    def _who(self) -> list[Column[Challenge]]:
        return [
            Column("Challenger", lambda c: c.challenger_name, 150),
            Column("Challenged", lambda c: c.challenged_name, 150),
            Column(
                "Category",
                lambda c: self._categories[c.category].title,
                104,
                icon=lambda c: swatch(self._categories[c.category].colour),
            ),
        ]

    def _state(self, challenge: Challenge) -> str:
        floor = self.session.floor
        if battle := challenges.battle_of(floor, challenge):
            return f"{'Playing' if battle.running else 'Seated'} in {battle.name}"
        if challenge.status is ChallengeStatus.OPEN:
            return f"Waiting for {challenge.challenged_name} to answer"
        names = zip(challenge.players, (challenge.challenger_name, challenge.challenged_name), strict=True)
        busy = [
            name
            for player, name in names
            if player not in floor.attendees or floor.attendees[player].state in (State.PLAYING, State.AWAY)
        ]
        return f"Accepted, waiting for {listing(busy) or 'a free battle'}"

    def _time_left(self, challenge: Challenge) -> str:
        minutes = max(0, round((challenge.expires_at - self.session.now()) / 60))
        if minutes < 120:
            return count(minutes, "minute")
        return (
            count(round(minutes / 60), "hour") if minutes < 48 * 60 else count(round(minutes / 1440), "day")
        )

    def _outcome(self, challenge: Challenge) -> str:
        if challenge.result is None:
            return _ENDINGS[challenge.status]
        result = result_log.get(self.session.desk, challenge.result)
        return marked_headline(result)

    def _follow_selection(self) -> None:
        chosen = self.open.current()
        self.accept.setEnabled(chosen is not None and chosen.status is ChallengeStatus.OPEN)
        self.decline.setEnabled(chosen is not None)
        self.decline.setText("Decline and forfeit" if chosen and chosen.met else "Decline")
        self.withdraw.setEnabled(chosen is not None)

    def _answer(self, action: Callable[[Desk, int], DeskChange]) -> None:
        if chosen := self.open.current():
            self.session.do(action, chosen.id)

    def _show_result(self, challenge: Challenge) -> None:
        if challenge.result is not None:
            self.session.go("ladder", challenge.result)

    def _issue(self) -> None:
        if any(map(challenges.takes_challenges, self._categories.values())):
            ChallengeDialog(self, self.session).open()
        else:
            self.session.refused.emit(
                "A challenge is a rated duel. Add a category of two players under Rules > Categories."
            )


class ChallengeDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "New challenge", "Challenge")
        self.setMinimumWidth(460)
        self._session = session
        duels = filter(challenges.takes_challenges, session.floor.categories)
        self.category = combo_box("Category", [(category.id, category.title) for category in duels])
        boards = ChallengeSettings.specs()["board"].choices or {}
        self.board = combo_box(
            "Places count on", boards.items(), stored_settings.load(session.desk, ChallengeSettings).board
        )
        self.challenger = NameEdit("Challenger", KnownNames(session), may_be_new=False)
        self.challenged = combo_box("Challenged")
        self.challenger.setMaximumWidth(self.challenged.maximumWidth())
        self.advice = label(role="muted")
        fields = form(
            ("Challenger", self.challenger),
            ("Challenges", self.challenged),
            ("Category", self.category),
            ("Places count on", self.board),
        )
        self.build(fields, self.advice)
        self.challenger.textChanged.connect(self._list_targets)
        self.challenger.entered.connect(self.accept)
        self.category.currentIndexChanged.connect(self._list_targets)
        self.board.currentIndexChanged.connect(self._change_board)
        self._list_targets()

    def submit(self) -> None:
        challenger, challenged = self._challenger(), self.challenged.currentData()
        if challenger is None or challenged is None:
            raise Refusal(self.advice.text())
        self._session.attempt(challenges.issue, self.category.currentData(), challenger, challenged)

    def _challenger(self) -> int | None:
        return next(iter(roster.find(self._session.desk, self.challenger.names()).values()), None)

    def _change_board(self) -> None:
        self._session.do(stored_settings.change, ChallengeSettings, {"board": self.board.currentData()})
        self._list_targets()

    def _list_targets(self) -> None:
        challenger, category = self._challenger(), self.category.currentData()
        targets = {} if challenger is None else challenges.targets(self._session.desk, category, challenger)
        set_choices(self.challenged, reversed(targets.items()))
        self.challenged.setEnabled(bool(targets))
        self.complain("")
        if challenger is None:
            self.advice.setText("Type the name of a player on the roster.")
        elif targets:
            self.advice.setText(f"{count(len(targets), 'player')} within reach, the nearest first.")
        else:
            self.advice.setText("Nobody above them is left to challenge.")


def _stake(challenge: Challenge) -> str:
    return f"{challenge.challenged_name} forfeits" if challenge.met else "No forfeit so far"
