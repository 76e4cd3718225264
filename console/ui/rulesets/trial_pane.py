"""Try it: the draft's matches among those here, the queue or a sample, and why the rest are left."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QListWidgetItem, QWidget

from console.desk.lab import ruleset_trial
from console.desk.lab.ruleset_trial import Trial
from console.desk.league import categories
from console.desk.queues import settings as queue_settings
from console.flexmatch.language.tickets import Member
from console.flexmatch.language.wording import describe_member
from console.flexmatch.search.run import SEARCHES
from console.ui.kit import theme
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.jobs import JobBar
from console.ui.kit.text import tip
from console.ui.kit.widgets import (
    ActionButton,
    ElidedLabel,
    WrappingList,
    column,
    combo_box,
    icon_button,
    make_action,
    row,
    set_choices,
    spin_box,
)
from console.ui.passes.subjects.search_request import SearchToShow
from console.ui.rulesets.draft import RuleSetDraft
from console.ui.session import Session
from console.words import count, stopwatch

SAMPLE, HERE, QUEUE = "sample", "here", "queue"
LARGEST_SAMPLE = 1000
MOST_LINES = 60  # of each kind
RETRY_MS = 300


class TrialLine(NamedTuple):
    matched: bool
    text: str
    players: list[Member]


class TrialPane(QWidget):
    """While it shows, it tries again whenever the draft changes."""

    def __init__(self, session: Session, draft: RuleSetDraft) -> None:
        super().__init__()
        self.session, self.draft = session, draft
        self.trial: Trial | None = None
        self._seed = 1
        self._tried: object = None
        self.crowd = combo_box("Crowd")
        self.crowd.setMinimumWidth(100)
        self.tickets = spin_box("Tickets in the sample", 0, LARGEST_SAMPLE, lowest_means="Auto size")
        self.tickets.setSuffix(" tickets")
        self.method = combo_box(
            "Search", SEARCHES.items(), queue_settings.of(session.desk, draft.category).search
        )
        self.again = make_action(
            self,
            "Try again",
            self._try_afresh,
            "refresh",
            "F5",
            "Try a new sample, or the players as they are now",
        )
        self.step = make_action(self, "Step through", self._step_through, "debug-step-over", "Ctrl+D")
        self.summary, self.bar = ElidedLabel(role="strong"), JobBar(cancellable=False)
        self.lines = WrappingList("Matches and leftover tickets")
        self._body = OrEmpty(self.lines, EmptyState("flask-outline", "", ""))
        self._soon = QTimer(self, singleShot=True, interval=RETRY_MS)
        self._soon.timeout.connect(self._try)
        for signal in (self.crowd.activated, self.method.activated, self.tickets.valueChanged):
            signal.connect(lambda: self.show_draft(self.draft))
        self.tickets.setFixedWidth(104)
        controls = row(self.crowd, self.tickets, self.method, None, spacing=6)
        foot = row((self.summary, 1), self.bar, icon_button(self.again), ActionButton(self.step), spacing=6)
        self.setLayout(column(controls, (self._body, 1), foot))

    def show_draft(self, draft: RuleSetDraft) -> None:
        self.draft = draft
        floor, category = self.session.floor, categories.get(self.session.desk, draft.category)
        queued, here = list(ruleset_trial.queued(floor, category.id)), ruleset_trial.willing(floor, category)
        heads = sum(map(len, here))
        choices = [
            (SAMPLE, "A sample"),
            (HERE, f"Those here ({heads:,})"),
            (QUEUE, f"The queue ({len(queued):,})"),
        ]
        # A sample is made to suit the draft, so real people tell more.
        set_choices(self.crowd, choices, self.crowd.currentData() or (HERE if here[1:] else SAMPLE))
        self.tickets.setVisible(self.crowd.currentData() == SAMPLE)
        crowd = {
            SAMPLE: [self.tickets.value(), self._seed],
            HERE: sorted(player.id for group in here for player in group),
            QUEUE: queued,
        }[self.crowd.currentData()]
        wanted = (draft, draft.text, self.crowd.currentData(), crowd, self.method.currentData())
        if wanted == self._tried:
            return
        self._tried = wanted
        self.bar.cancel()
        self._soon.stop()
        if draft.checked.rule_set is None:
            self._stand_by(
                "The draft has faults",
                "Mend them in the forms or the JSON, and it is tried here as you edit.",
            )
        elif not crowd:
            self._stand_by("Nobody to try it on", "Check players in or queue them, or try a sample.")
        elif self.trial:
            self._soon.start()
        else:
            self._stand_by("No result yet", "The draft is tried here. Nobody is moved.")
            self._try()

    def _try_afresh(self) -> None:
        self._seed += 1
        self._tried = None
        self.show_draft(self.draft)

    def _try(self) -> None:
        session, draft, method = self.session, self.draft, self.method.currentData()
        if (rule_set := draft.checked.rule_set) is None:
            return
        if self.crowd.currentData() == SAMPLE:
            job = session.run(
                ruleset_trial.on_sample, draft.text, self.tickets.value() or None, self._seed, method
            )
        else:
            category = categories.get(session.desk, draft.category)
            tickets_of = (
                ruleset_trial.those_here if self.crowd.currentData() == HERE else ruleset_trial.present_queue
            )
            tickets = tickets_of(session.desk, session.floor, category, rule_set)
            job = session.run(ruleset_trial.on_tickets, draft.text, tickets, method)
        self.bar.follow(job, "").succeeded.connect(self._show)

    def _stand_by(self, title: str, advice: str) -> None:
        self.trial = None
        self.summary.setText("")
        self.step.setEnabled(False)
        self._body.empty.title.setText(title)
        self._body.empty.advice.setText(advice)
        self._body.show_content(False)

    def _show(self, result: Trial) -> None:
        self.trial, outcome = result, result.record.outcome
        players = sum(len(ticket.players) for ticket in result.record.tickets)
        matches = count(len(outcome.matches), "match", "matches")
        self.summary.setText(f"{outcome.placed:,} of {count(players, 'player')} placed, in {matches}")
        self.lines.clear()
        for line in _abridged(list(_lines(result))):
            icon = theme.icon("check-circle", "good") if line.matched else theme.icon("timer-sand", "warning")
            QListWidgetItem(icon, line.text, self.lines).setToolTip(
                tip("\n".join(f"{player.id}: {describe_member(player)}" for player in line.players[:20]))
            )
        self.step.setEnabled(True)
        self._body.show_content(True)

    def _step_through(self) -> None:
        if self.trial:
            record = self.trial.record
            title = f"Trial of {categories.get(self.session.desk, self.draft.category).title}"
            self.session.go("passes", SearchToShow(title, record.rule_set, record.tickets, record.method))


def _lines(result: Trial) -> Iterator[TrialLine]:
    tickets = {ticket.id: ticket for ticket in result.record.tickets}
    for number, match in enumerate(result.record.outcome.matches, 1):
        players = {player.id: player for ticket in match.tickets for player in tickets[ticket].players}
        teams = {name: [players[each] for each in team] for name, team in match.teams.items() if team}
        if len(teams) == len(players):
            sides = [" v ".join(_with_skill(player.id, [player]) for player in players.values())]
        else:
            sides = [
                f"{_with_skill(name, team)}: {', '.join(p.id for p in team)}" for name, team in teams.items()
            ]
        heading = f"Match {number}" + (f", in {match.region}" if match.region else "")
        yield TrialLine(True, "\n".join([heading, *sides]), list(players.values()))
    for ticket in (tickets[each] for each in result.record.outcome.remaining):
        heading = f"{_with_skill(ticket.label, list(ticket.players))}, waiting {stopwatch(ticket.age)}"
        yield TrialLine(False, f"{heading}\n{result.reasons[ticket.id]}", list(ticket.players))


def _abridged(lines: list[TrialLine]) -> Iterator[TrialLine]:
    """Those who are left come first: it is they whom the draft is tried for."""
    for matched, noun in ((False, "tickets are left"), (True, "matches")):
        own = [line for line in lines if line.matched == matched]
        yield from own[:MOST_LINES]
        if own[MOST_LINES:]:
            yield TrialLine(matched, f"{len(own) - MOST_LINES:,} more {noun}", [])


def _with_skill(name: str, players: list[Member]) -> str:
    skills = [skill for player in players if isinstance(skill := player.attributes.get("skill"), int | float)]
    return f"{name} ({sum(skills) / len(skills):,.0f})" if skills else name
