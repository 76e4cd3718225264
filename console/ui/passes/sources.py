"""Chooses what the debugger shows: a stored pass, a file, a trial or a search."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from console.desk.juggling import passes
from console.desk.juggling.passes import PassSummary
from console.errors import Refusal
from console.files.documents.saved_pass import SavedPass, open_pass
from console.files.values.dates import local_time
from console.juggler import Outcome
from console.juggler.debug import Trace, trace
from console.lobby import Lobby
from console.ui.kit.jobs import JobBar
from console.ui.passes.pass_list import SMALL_LOBBY, PassEntry, PassList, is_small, key_of
from console.ui.passes.playhead import Playhead
from console.ui.passes.subjects.juggler_subject import PassSubject
from console.ui.passes.subjects.search_job import Retraced, retrace
from console.ui.passes.subjects.search_request import SearchToShow
from console.ui.passes.subjects.search_subject import SearchSubject
from console.ui.passes.subjects.subject import Subject
from console.ui.session import Session
from console.words import count

KEPT_OPEN = 6


@dataclass
class Opened:
    entry: PassEntry
    subject: Subject
    at: datetime
    stored: bool = False
    number: int | None = None  # the step at which it was left


class PassSources(QObject):
    shown = Signal()
    listed = Signal()

    def __init__(self, session: Session, playhead: Playhead) -> None:
        super().__init__(playhead)
        self.pass_list, self.job = PassList(session.now), JobBar()
        self.showing: Opened | None = None
        self.narrowed_to: Mapping[int, str] = {}  # the only passes listed, each with a player to ask about
        self.studied = False  # the operator chose what is showing, or has worked in it
        self._session, self._playhead = session, playhead
        self._opened: dict[Hashable, Opened] = {}  # the latest last
        self._stored: dict[Hashable, PassSummary] = {}
        self._chosen: Hashable | None = None  # showing, or on its way
        self.pass_list.picked.connect(self._picked)
        self.pass_list.opened.connect(self._picked)
        self.job.cancel_button.clicked.connect(self._give_up)
        playhead.moved.connect(self._note_use)
        playhead.marked.connect(self._note_use)

    def refresh(self) -> None:
        self._read_list()
        if self._chosen is None and self.job.job is None:
            self.open_latest()

    def open_latest(self) -> None:
        """The latest that moved somebody, if any did."""
        moving = (key for key, summary in self._stored.items() if summary.moves)
        key = next(moving, None) or next(iter(self._stored), None)
        if key is not None and key != self._chosen:
            self._open(key)

    def open_stored(self, pass_id: int, then: Callable[[], object]) -> None:
        if pass_id not in self.narrowed_to:
            self.narrowed_to = {}
        self._read_list()
        key = next((key for key, summary in self._stored.items() if summary.id == pass_id), None)
        if key is None:
            self._session.refused.emit("That pass is no longer kept.")
        else:
            self.studied = True
            self._open(key, then)

    def narrow(self, to: Mapping[int, str]) -> None:
        """Lists only those stored passes, or all again if there are none."""
        self.narrowed_to = to
        self._list()

    def player_to_ask_about(self) -> str | None:
        summary = self._stored.get(self.showing.entry.key) if self.showing else None
        return self.narrowed_to.get(summary.id) if summary else None

    def open_opened(self, subject: Subject) -> bool:
        """Shows it again, if it is still among the latest."""
        for opened in self._opened.values():
            if opened.subject is subject:
                self._show(opened)
                return True
        return False

    def open_neighbour(self, by: int) -> None:
        place = (self.pass_list.source.place_of(self._chosen) or 0) + by
        if 0 <= place < len(self.pass_list.rows):
            self.pass_list.select(key_of(self.pass_list.rows[place]))

    def open_file(self, path: Path) -> None:
        def read(saved: SavedPass) -> None:
            at, facts = saved.at, f"{saved.at.day} {saved.at:%b %Y %H:%M}"
            self._trace(saved.lobby, saved.outcome, lambda it: self.visit(path.name, "File", it, at, facts))

        self.studied = True
        self._run(read, open_pass, path)

    def open_search(self, wanted: SearchToShow, then: Callable[[], object]) -> None:
        def show(found: Retraced) -> None:
            facts = f"{wanted.search.title()}, {count(len(wanted.tickets), 'ticket')}"
            entry = PassEntry(object(), self._session.now(), wanted.title, facts, "Search")
            self._show(Opened(entry, SearchSubject(found), local_time(entry.at)))
            then()

        self.studied = True
        self._run(show, retrace, wanted)

    def visit(
        self, title: str, badge: str, traced: Trace, at: datetime | None = None, facts: str = ""
    ) -> None:
        """Shows a pass that is not in the database."""
        self.job.cancel()
        self.studied = True
        facts = facts or f"{len(traced.outcome.seats()):,} of {len(traced.unit_of):,} seated"
        entry = PassEntry(object(), self._session.now(), title, facts, badge)
        self._show(Opened(entry, self._subject(traced), at or local_time(entry.at)))

    def _picked(self) -> None:
        if picked := self.pass_list.current():
            self.studied = True
            self._open(key_of(picked))

    def _open(self, key: Hashable, then: Callable[[], object] = lambda: None) -> None:
        self.job.cancel()
        if key in self._opened:
            self._show(self._opened[key])
            then()
            return
        summary, desk = self._stored[key], self._session.desk
        self._chosen = key
        self._list()

        def show(traced: Trace) -> None:
            self._show(
                Opened(
                    self.pass_list.entry(summary), self._subject(traced), local_time(summary.at), stored=True
                )
            )
            then()

        try:
            if summary.pool > SMALL_LOBBY:
                self._run(show, passes.retrace, passes.packed(desk, summary.id))
            else:
                self._trace(*passes.load(desk, summary.id), show)
        except Refusal as refusal:
            self._session.refused.emit(str(refusal))
            self._give_up()

    def _trace(self, lobby: Lobby, outcome: Outcome, then: Callable[[Trace], object]) -> None:
        if is_small(lobby):
            then(trace(lobby, outcome))
        else:
            self._run(then, trace, lobby, outcome)

    def _run(self, then: Callable[[Any], object], work: Callable[..., object], *arguments: object) -> None:
        job = self.job.follow(self._session.run(work, *arguments), "Opening")
        job.succeeded.connect(then)
        job.failed.connect(self._give_up)

    def _give_up(self) -> None:
        if self.showing:
            self._show(self.showing)

    def _subject(self, traced: Trace) -> PassSubject:
        return PassSubject(traced, {each.key: each.colour for each in self._session.floor.categories})

    def _show(self, opened: Opened) -> None:
        key = self._chosen = opened.entry.key
        self._opened.pop(key, None)
        self._opened = dict([*self._opened.items(), (key, opened)][-KEPT_OPEN:])
        if opened is not self.showing:
            self.showing = opened
            self._playhead.open(opened.subject, opened.number)
            self.shown.emit()
        self._list()

    def _read_list(self) -> None:
        self._stored = {key_of(summary): summary for summary in passes.listed(self._session.desk)}
        self._list()

    def _list(self) -> None:
        """A stored pass that has been deleted stays listed while it is showing."""
        others = [
            opened.entry
            for key, opened in self._opened.items()
            if key not in self._stored and (opened is self.showing or not opened.stored)
        ]
        others.sort(key=lambda entry: -entry.at)
        stored = [it for it in self._stored.values() if not self.narrowed_to or it.id in self.narrowed_to]
        self.pass_list.show_rows([*others, *stored], self._chosen)
        self.listed.emit()

    def _note_use(self) -> None:
        if self.showing:
            self.showing.number = self._playhead.number
            self.studied |= (
                self._playhead.number != self.showing.subject.opening or self._playhead.followed is not None
            )
