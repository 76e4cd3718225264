"""The Lab's Evenings page: the same simulated evenings under each strategy, and under edited rules."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QAbstractSpinBox, QSizePolicy

from console import workers
from console.desk.database import DeskAddress
from console.desk.events import events
from console.desk.lab import real_event, venue
from console.simulation import (
    Contender,
    EveningSettings,
    StudyResult,
    run_study,
    standard_contenders,
    synthetic_venue,
)
from console.ui.kit.empty import EmptyState, OrEmpty
from console.ui.kit.folding import Folding
from console.ui.kit.jobs import JobBar
from console.ui.kit.settings_form import SettingsForm
from console.ui.kit.widgets import (
    ActionButton,
    column,
    combo_box,
    holder,
    label,
    make_action,
    row,
    scrolling,
    set_choices,
)
from console.ui.lab.evenings_results import Results
from console.ui.lab.evenings_rules import EditedRules
from console.ui.screen import Page
from console.ui.session import Session
from console.words import count

_SIDE_WIDTH = 324
_SYNTHETIC, _ROSTER = -1, 0
_CROWDS = ((_SYNTHETIC, "Synthetic crowd"), (_ROSTER, "This league's crowd"))
_FOR_A_REAL_EVENT = ("seat_themselves", "evenings", "seed")  # it has its own answer to the other settings


class _Request(NamedTuple):
    crowd: int  # an event's id, or one of the two above
    settings: EveningSettings
    contenders: tuple[Contender, ...]


class EveningsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._settings = EveningSettings()
        # A full house that seats itself leaves a pass nothing to do, and all rules come out alike.
        self._event_seats_itself = False
        self._events: dict[int, events.Event] = {}
        self._shown: _Request | None = None
        self.run = make_action(self, "Simulate", self._start, "play", "F5", "Simulate the evenings")
        self.crowd = combo_box("Crowd", _CROWDS)
        self.crowd.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.really = label(role="strong", wrap=True)
        self.form = SettingsForm(EveningSettings, compact=True)
        self.event_form = SettingsForm(EveningSettings, only=_FOR_A_REAL_EVENT, compact=True)
        self.edited = EditedRules(session)
        self.addActions(self.edited.actions())
        self.progress = JobBar()
        self.results = Results(session)
        self.addActions(self.results.actions())
        self.outdated = label(
            "The settings have changed since. Simulate again to see their effect.", "warning"
        )
        advice = (
            "Play the same evenings with no juggler, with Classic and with Best, and compare the waits. "
            "Edit the rules to try a change before you impose it."
        )
        self.body = OrEmpty(
            scrolling(column(self.really, (self.results, 1))),
            EmptyState("flask-outline", "No evenings yet", advice, self.run),
        )
        side = scrolling(column(self.edited, self.form, self.event_form, None, spacing=12))
        controls = holder(
            column(row((self.crowd, 1), ActionButton(self.run, "primary")), (side, 1), spacing=12)
        )
        controls.setMinimumWidth(_SIDE_WIDTH)
        self._main = holder(column(self.progress, self.outdated, (self.body, 1)))
        panes = holder(row(controls, (self._main, 1), spacing=12))
        self.panes = Folding(panes, {"Settings": controls, "Findings": self._main}, below=1000)
        self.setLayout(column(self.panes))
        self.setFocusProxy(self.crowd)
        self.form.edited.connect(self._change)
        self.event_form.edited.connect(self._change_for_events)
        self.crowd.currentIndexChanged.connect(self._show_state)
        self.edited.changed.connect(self._show_state)
        self._show_state()

    def refresh(self) -> None:
        self.edited.refresh()
        self._events = {event.id: event for event in events.listed(self.session.desk)}
        set_choices(self.crowd, [*_CROWDS, *((event.id, event.name) for event in self._events.values())])
        self._show_state()

    def _request(self) -> _Request:
        contenders = list(standard_contenders(self.session.floor.rules).values())
        if (rules := self.edited.rules()) not in [contender.rules for contender in contenders]:
            contenders.append(Contender("Edited rules", rules))
        return _Request(self.crowd.currentData(), self._settings_for_the_crowd(), tuple(contenders))

    def _settings_for_the_crowd(self) -> EveningSettings:
        if self.crowd.currentData() in self._events:
            return replace(self._settings, seat_themselves=self._event_seats_itself)
        return self._settings

    def _change_for_events(self, name: str, value: object) -> None:
        if name == "seat_themselves":
            self._event_seats_itself = bool(value)
            self._show_state()
        else:
            self._change(name, value)

    def _change(self, name: str, value: object) -> None:
        self._settings = self._settings.changed({name: value})
        self._show_state()

    def _show_state(self) -> None:
        crowd = self.crowd.currentData()
        self.form.editors["stations"].setEnabled(crowd == _SYNTHETIC)
        self.form.editors["queued_percent"].setEnabled(crowd == _ROSTER)
        for form, is_for_events in ((self.form, False), (self.event_form, True)):
            form.show_values(self._settings_for_the_crowd())
            form.setVisible(is_for_events == (crowd in self._events))
        self.body.show_content(self._shown is not None)
        for action in self.results.actions():
            action.setEnabled(self._shown is not None)
        self.outdated.setVisible(self.progress.job is None and self._shown not in (None, self._request()))

    def _start(self) -> None:
        for box in self.findChildren(QAbstractSpinBox):
            box.interpretText()  # a key can start the run while a number is still being typed
        crowd, settings, contenders = request = self._request()
        address, show = (
            DeskAddress.of(self.session.desk),
            partial(self._show, request, self.session.floor.rules.strategy),
        )
        if event := self._events.get(crowd):
            job = self.session.run(
                real_event.study_event, address, event, settings, contenders, workers.report
            )
        elif crowd == _ROSTER:
            job = self.session.run(venue.study_database, address, settings, contenders, workers.report)
        else:
            job = self.session.run(run_study, synthetic_venue(settings), settings, contenders, workers.report)
        self.progress.follow(job, f"Simulating {count(settings.evenings, 'evening')}")
        self.panes.turn_to(self._main)
        job.succeeded.connect((lambda found: show(*found)) if event else show)
        job.ended.connect(self._show_state)
        self._show_state()

    def _show(self, request: _Request, strategy: str, study: list[StudyResult], really: str = "") -> None:
        self._shown = request
        self.really.setText(really)
        self.really.setVisible(bool(really))
        players = count(study[0].evenings[0].players, "player")
        source = self._events[request.crowd].name if request.crowd in self._events else "this league"
        crowd = f"{players}, synthetic" if request.crowd == _SYNTHETIC else f"{players} of {source}"
        evenings = count(request.settings.evenings, "evening")
        self.results.show_study(study, strategy, f"{evenings} of {crowd}, seed {request.settings.seed}")
        self._show_state()
