"""Where a tournament's boxes, lines and tables lie, for any face that draws it. Nothing is drawn here.

Each section is a band, with its rounds as columns. The finals carry on the band that leads to them, and a
table stands to the left of the matches that fill it. A bracket leaves its byes out, and closes up.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import NamedTuple

from console.desk.tournaments.view import MatchView, RoundView, Stage, TournamentView
from console.tournament.model import Round, Table

BAND_TITLES = {"Winners": "Winners' bracket", "Losers": "Losers' bracket", "Rounds": ""}


class Sizes(NamedTuple):
    box: int = 188  # the width of a match
    side: int = 24  # the height of each of its sides, and of a table's row
    caption: int = 17  # above the sides, for its number and what it is doing
    gutter: int = 32  # between rounds
    gap: int = 9  # between matches
    heading: int = 30  # the height of a band's title, and of a round's
    names: int = 200  # the width of a table's places and names
    figure: int = 62  # the width of each of its other columns


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Box(NamedTuple):
    match: MatchView
    area: Area  # with its caption


class Line(NamedTuple):
    source: str
    target: str
    points: tuple[tuple[int, int], ...]  # from left to right


@dataclass
class Diagram:
    width: int = 0
    height: int = 0
    bands: list[tuple[str, Area]] = field(default_factory=list)  # their titles
    rounds: list[tuple[RoundView, Area]] = field(default_factory=list)  # their headings
    tables: list[tuple[Table, Area]] = field(default_factory=list)  # a heading, and then the rows
    boxes: dict[str, Box] = field(default_factory=dict)  # by the id of the match
    lines: list[Line] = field(default_factory=list)

    def filled_from(self, view: TournamentView) -> "Diagram":
        """Quicker than laying it out again. The view must have the same shape as the one that it shows."""
        rounds, matches = {each.round: each for each in view.rounds}, view.matches
        tables = {table.title: table for table in (view.standings, *view.groups)}
        return replace(
            self,
            rounds=[(rounds[each.round], area) for each, area in self.rounds],
            tables=[(tables[table.title], area) for table, area in self.tables],
            boxes={id: Box(matches[id], box.area) for id, box in self.boxes.items()},
        )


def has_same_shape(one: TournamentView, other: TournamentView) -> bool:
    def shape(view: TournamentView) -> object:
        gaps = [(id, match.stage) for id, match in view.matches.items() if not match.is_real]
        rounds = [(each.round, len(each.matches)) for each in view.rounds]
        sides = [len(match.sides) for match in view.matches.values()]
        return view.setup.plan, len(view.entrants), rounds, gaps, sides

    return shape(one) == shape(other)


def bands(view: TournamentView) -> dict[str, list[RoundView]]:
    """The sections, with the finals joined to the one that leads to them."""
    found = {name: list(rounds) for name, rounds in view.sections.items() if name != "Finals"}
    if finals := view.sections.get("Finals"):
        found["Winners" if "Winners" in found else "Bracket"] += finals
    return found


def lay_out(view: TournamentView, sizes: Sizes, only: Sequence[str] = ()) -> Diagram:
    """All of `bands` one below another, or `only` those."""
    diagram, every = Diagram(), bands(view)
    tables = {table.title: table for table in view.groups} | {"Rounds": view.standings}
    for name, rounds in every.items():
        if not only or name in only:
            title = BAND_TITLES.get(name, name) if len(every) > 1 else ""
            _Band(diagram, sizes, rounds).place(title, tables.get(name))
    return diagram


class _Band:
    def __init__(self, diagram: Diagram, sizes: Sizes, rounds: Sequence[RoundView]) -> None:
        self._diagram, self._sizes, self._rounds = diagram, sizes, rounds
        self._matches = {match.id: match for round in rounds for match in round.matches}
        self._x: dict[Round, int] = {}
        self._left = 0
        self._y = diagram.height + (sizes.heading // 2 if diagram.height else 0)

    def place(self, title: str, table: Table | None) -> None:
        sizes = self._sizes
        is_tree = any(match.needs_winner for match in self._matches.values())
        if is_tree and not any(match.is_real for match in self._matches.values()):
            return
        if title:
            self._diagram.bands.append((title, self._area(0, self._y, sizes.box, sizes.heading)))
            self._y += sizes.heading
        if table:
            width = sizes.names + sizes.figure * len(table.columns)
            height = sizes.heading + sizes.side * len(table.rows)
            self._diagram.tables.append((table, self._area(0, self._y, width, height)))
            self._left = width + sizes.gutter
        if is_tree:
            self._tree()
        else:
            self._columns()

    def _columns(self) -> None:
        for round in self._rounds:
            self._heading(round)
            y = self._y + self._sizes.heading
            for match in round.matches:
                if match.stage is not Stage.VOID:
                    y += self._box(match, y).height + self._sizes.gap

    def _tree(self) -> None:
        rounds = [round for round in self._rounds if any(match.is_real for match in round.matches)]
        bronze = [round for round in rounds if round.matches[0].id == "T"]
        rounds = [round for round in rounds if round not in bronze]
        for round in rounds:
            self._heading(round)
        self._y += self._sizes.heading
        for round in reversed(rounds):
            for match in round.matches:
                if match.is_real and match.id not in self._diagram.boxes:
                    last = self._branch(match)
        for round in bronze:  # below the final
            self._y = last.y + last.height + self._sizes.heading
            self._left = self._x[rounds[-1].round]
            self._heading(round)
            self._box(round.matches[0], self._y + self._sizes.heading)

    def _branch(self, match: MatchView) -> Area:
        """Places it level with the middle of the matches that lead to it, and those first."""
        sizes = self._sizes
        before = {source.id: self._branch(source) for source in self._sources(match)}
        area = self._box(match, round(fmean(each.y for each in before.values())) if before else self._y)
        if not before:
            self._y += area.height + sizes.gap
        middle, turn = sizes.caption + sizes.side, area.x - sizes.gutter // 2
        for source, start in before.items():
            y, end = start.y + middle, area.y + middle
            points = ((start.x + start.width, y), (turn, y), (turn, end), (area.x, end))
            self._diagram.lines.append(Line(source, match.id, points))
        return area

    def _sources(self, match: MatchView) -> Iterator[MatchView]:
        """The matches of this band whose winners come to it, passing over byes."""
        for feed in (side.feed for side in match.sides if side.feed and side.feed.place == 1):
            if source := self._matches.get(feed.source):
                yield from [source] if source.is_real else self._sources(source)

    def _heading(self, round: RoundView) -> None:
        sizes = self._sizes
        self._diagram.rounds.append((round, self._area(self._left, self._y, sizes.box, sizes.heading)))
        self._x[round.round] = self._left
        self._left += sizes.box + sizes.gutter

    def _box(self, match: MatchView, y: int) -> Area:
        sizes = self._sizes
        area = self._area(self._x[match.round], y, sizes.box, sizes.caption + sizes.side * len(match.sides))
        self._diagram.boxes[match.id] = Box(match, area)
        return area

    def _area(self, x: int, y: int, width: int, height: int) -> Area:
        diagram = self._diagram
        diagram.width, diagram.height = max(diagram.width, x + width), max(diagram.height, y + height)
        return Area(x, y, width, height)
