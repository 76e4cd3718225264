"""One category's boards, and its players' careers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial

from console.desk.core.action import Desk
from console.desk.ladder import boards, seasons
from console.desk.ladder.boards import Board, Standing
from console.desk.ladder.seasons import ALL_TIME, Season
from console.desk.league.categories import CategoryInfo
from console.desk.publishing.histories import Histories
from console.desk.publishing.people import Results, tag_of
from console.files.export.site import content, markup
from console.files.export.site.content import BoardLine, Career, Finish, Link, Outing, Person
from console.words import count

RECENT, RECENT_ELSEWHERE = 10, 5  # games in the category that a player plays most, and in the others
_HEADINGS = {Board.SKILL: "Rating", Board.RAW: "Points", Board.SCALED: "Points"}


class Ladder:
    """Use it while reading."""

    def __init__(
        self, desk: Desk, category: CategoryInfo, people: Mapping[int, Person], results: Results
    ) -> None:
        self._people, self._results = people, results
        self.category = category
        self.standings = {line.player: line for line in boards.leaderboard(desk, category.id, everyone=True)}
        self.seasons = [*seasons.listed(desk, category.id), ALL_TIME]
        has_points = any(line.state.raw != category.rating.points_start for line in self.standings.values())
        self.measures = list(Board) if has_points and category.rating.rated else [Board.SKILL]
        self._boards_of = lru_cache(maxsize=1)(partial(boards.season_boards, desk, category.id))
        self._places = sum(not line.hidden for line in self.standings.values())
        self._finishes: dict[int, list[Finish]] = defaultdict(list)

    def path(self, season: Season | None = None, measure: Board = Board.SKILL) -> str:
        """The present board keeps one address, whichever season that is."""
        parts = [str(self.category.id)]
        if season not in (None, self.seasons[0]):
            parts.append("all" if season is None or season == ALL_TIME else f"season{season.id}")
        if measure is not Board.SKILL:
            parts.append(measure.value)
        return f"boards/{'-'.join(parts)}.html"

    def season_links(self, here: Season, measure: Board) -> list[Link]:
        return [Link(season.name, self.path(season, measure), season == here) for season in self.seasons]

    def measure_links(self, season: Season, here: Board) -> list[Link]:
        return [
            Link(measure.caption, self.path(season, measure), measure is here) for measure in self.measures
        ]

    def board(self, season: Season, measure: Board = Board.SKILL) -> content.Board:
        category, rated = self.category, self.category.rating.rated
        standings = self._boards_of(season)(measure, False)
        lines = [
            BoardLine(
                line.place or 0,
                self._people[line.player],
                line.tier,
                measure.figure(line.score) if rated else "",
                line.provisional,
                _record(line),
            )
            for line in standings
        ]
        return content.Board(
            tag_of(category),
            self.path(season, measure),
            season.name if len(self.seasons) > 1 else "",
            _HEADINGS[measure] if rated else "",
            lines,
            list(filter(None, self._notes(season, standings))),
            [(tier, category.tiers.rule(tier)) for tier in category.tiers.bands],
        )

    def note_finishes(self, season: Season, final: content.Board) -> None:
        """For the careers, which are read afterward."""
        link = Link(season.name, final.path)
        for line in final.lines:
            if line.person.page is not None:
                self._finishes[line.person.page].append(Finish(link, line.place, len(final.lines), line.tier))

    def career(self, player: int, is_main: bool) -> Career:
        line, settings = self.standings[player], self.category.rating
        curve, changes = self._histories.of(player, RECENT if is_main else RECENT_ELSEWHERE)
        recent = [
            Outing(outcome, self._recent[result], change if settings.rated else None)
            for result, outcome, change in changes
            if result in self._recent  # it may have been undone while a long replay is under way
        ]
        return Career(
            tag_of(self.category),
            self.path(ALL_TIME),
            line.skill if settings.rated else None,
            None if line.place is None else (line.place, self._places),
            line.tier,
            line.provisional,
            _record(line),
            curve if settings.rated else None,
            recent,
            self._finishes.get(player, ()),
        )

    @cached_property
    def _histories(self) -> Histories:
        return Histories(self.category)

    @cached_property
    def _recent(self) -> dict[int, content.Result]:
        return self._results.by_id(self._histories.last_results(RECENT))

    def _notes(self, season: Season, standings: Sequence[Standing]) -> Iterator[str]:
        settings = self.category.rating
        if season.is_over:
            yield f"Final, as of {markup.day(season.ends_at)}."
        if season.beginning:
            yield f"The ratings were {season.beginning} at its start."
        if any(line.provisional for line in standings):
            enough = count(settings.provisional_games, "game")
            yield f"? marks a provisional rating, after fewer than {enough}."
        yield boards.note_on_negatives(standings)


def _record(line: Standing) -> tuple[int, int, int]:
    return line.state.wins, line.state.losses, line.state.draws
