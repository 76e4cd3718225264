"""Writes the league as a static site, from one moment of it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from console import workers
from console.desk.core import rating_backlog
from console.desk.core.action import Desk
from console.desk.database import DeskAddress
from console.desk.events import events
from console.desk.events.events import Event
from console.desk.ladder.boards import Board
from console.desk.ladder.seasons import Season
from console.desk.league import categories
from console.desk.publishing import contests, people
from console.desk.publishing.ladders import Ladder
from console.desk.tournaments import view
from console.files.export.site import board_pages, content, event_pages, markup, player_pages
from console.files.export.site import folder as site_folder
from console.files.export.site.content import Entry, Link
from console.memory import without_cycle_collection
from console.paths import resource
from console.store import bulk

LATEST_RESULTS = 200


def publish(desk: Desk, folder: Path, title: str, progress: Callable[[float], None] = workers.report) -> int:
    """Returns the number of pages."""
    rating_backlog.catch_up(desk.store)
    with without_cycle_collection(), desk.reading():
        files = _Site(desk, title).files()
        site_folder.write(folder, files, progress)
    return sum(name.endswith(".html") for name in files)


def publish_file(address: DeskAddress, folder: Path, title: str) -> int:
    """For a worker process."""
    with address.desk() as desk:
        return publish(desk, folder, title)


class _Site:
    """A page is read from the league only when it is written, so that a large site takes little memory."""

    def __init__(self, desk: Desk, title: str) -> None:
        self._desk, self._people = desk, people.everybody()
        known = categories.listed(desk)
        self._results = people.Results(self._people, known)
        ladders = (Ladder(desk, category, self._people, self._results) for category in known)
        self._ladders = [ladder for ladder in ladders if ladder.standings]
        begun = [each for each in view.listed(desk) if each.begun_at is not None]
        self._begun_at = {each.id: each.begun_at or 0.0 for each in begun}
        self._events = [event for event in events.listed(desk) if self._was_played(event)]
        self._frame = markup.Frame(title, bool(self._events or begun))
        self._present: list[content.Board] = []
        self._event_entries: list[Entry] = []
        self._tournament_entries: dict[int, Entry] = {}

    def files(self) -> site_folder.Files:
        """Later pages draw on what earlier ones read, so they must be made in this order."""
        files: dict[str, Callable[[], str]] = {markup.STYLE: _style, markup.SCRIPT: _script}
        for ladder in self._ladders:
            for season in ladder.seasons:
                for measure in ladder.measures:
                    files[ladder.path(season, measure)] = partial(self._board, ladder, season, measure)
        with_pages = {person.page: person for person in self._people.values() if person.page is not None}
        files |= {markup.player_path(player): partial(self._player, player) for player in with_pages}
        files |= {contests.tournament_path(cup): partial(self._tournament, cup) for cup in self._begun_at}
        files |= {contests.event_path(event.id): partial(self._event, event) for event in self._events}
        if self._frame.has_events:
            files[markup.EVENTS] = self._event_index
        latest = self._results.latest(LATEST_RESULTS)
        files[markup.PLAYERS] = partial(player_pages.index, self._frame, list(with_pages.values()))
        files[markup.RESULTS] = partial(board_pages.results, self._frame, latest)
        files[markup.HOME] = lambda: board_pages.home(
            self._frame, self._desk.clock(), self._present, latest, self._event_entries
        )
        return files

    def _board(self, ladder: Ladder, season: Season, measure: Board) -> str:
        board = ladder.board(season, measure)
        if measure is Board.SKILL and season.is_over:
            ladder.note_finishes(season, board)
        if board.path == ladder.path():
            self._present.append(board)
        games = [Link(each.category.title, each.path(), each is ladder) for each in self._ladders]
        others = (ladder.season_links(season, measure), ladder.measure_links(season, measure))
        return board_pages.board(self._frame, board, games, *others)

    def _player(self, player: int) -> str:
        own = [ladder for ladder in self._ladders if player in ladder.standings]
        own.sort(key=lambda ladder: -ladder.standings[player].state.games)
        careers = [ladder.career(player, is_main=ladder is own[0]) for ladder in own]
        return player_pages.player(
            self._frame, markup.player_path(player), self._people[player].name, careers
        )

    def _tournament(self, tournament: int) -> str:
        shown = view.show(self._desk, tournament)
        entry = contests.of_tournament(shown, self._begun_at[tournament], self._people)
        self._tournament_entries[tournament] = entry
        brackets = list(contests.brackets(shown, self._people))
        return event_pages.tournament(self._frame, entry, brackets, contests.tables(shown, self._people))

    def _event(self, event: Event) -> str:
        entry, standings = contests.of_event(self._desk, event, self._people)
        self._event_entries.append(entry)
        held = [self._tournament_entries[cup] for cup in self._tournaments_of(event)]
        return event_pages.event(self._frame, entry, standings, held)

    def _event_index(self) -> str:
        return event_pages.index(self._frame, self._event_entries, list(self._tournament_entries.values()))

    def _tournaments_of(self, event: Event) -> list[int]:
        start, end = event.span
        return [cup for cup, begun_at in self._begun_at.items() if start <= begun_at <= end]

    def _was_played(self, event: Event) -> bool:
        games = bulk.execute(f"SELECT 1 FROM result WHERE {event.owns_result} LIMIT 1", event.span)
        return bool(list(games) or self._tournaments_of(event))


def _style() -> str:
    """The phone's tokens, without the fonts that they load."""
    tokens = resource("web", "tokens.css").read_text(encoding="utf-8")
    return tokens[tokens.index(":root") :] + resource("site", "site.css").read_text(encoding="utf-8")


def _script() -> str:
    return resource("site", "site.js").read_text(encoding="utf-8")
