"""All that the site may know. What has no field here, such as a reason or a real name, cannot get into it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from console.rating.tiers import Tier


class Person(NamedTuple):
    name: str
    page: int | None = None  # None for a team, and for somebody who has no page


class CategoryTag(NamedTuple):
    title: str
    colour: int


class Link(NamedTuple):
    title: str
    path: str
    is_here: bool = False


class BoardLine(NamedTuple):
    place: int
    person: Person
    tier: Tier | None
    figure: str  # empty where the category is not rated
    provisional: bool
    record: tuple[int, int, int]  # wins, losses and draws


class Board(NamedTuple):
    category: CategoryTag
    path: str
    season: str  # empty if the category has none
    measure: str  # the heading of the figures
    lines: Sequence[BoardLine]
    notes: Sequence[str]
    tiers: Sequence[tuple[Tier, str]]  # each with its rule


@dataclass(frozen=True, eq=False)  # hashed by identity, so that its wording is cheap to cache
class Result:
    at: float
    category: CategoryTag
    sides: Sequence[tuple[int, Sequence[Person]]]  # each with its rank, best first
    remark: str  # the score, and whether it was a forfeit or a walkover


class Outing(NamedTuple):
    outcome: str  # "Won", "Lost" or "Drew"
    result: Result
    change: int | None


class Curve(NamedTuple):
    points: Sequence[tuple[int, int]]  # how many games had been played, and the rating
    seasons: Sequence[int]  # after how many games one moved the rating
    set_by_hand: Sequence[tuple[int, int]]  # some of the points
    first_at: float
    last_at: float


class Finish(NamedTuple):
    season: Link
    place: int
    of: int
    tier: Tier | None


class Career(NamedTuple):
    """One player in one category."""

    category: CategoryTag
    board: str  # its path
    rating: int | None
    place: tuple[int, int] | None  # and of how many; None if they are inactive
    tier: Tier | None
    provisional: bool
    record: tuple[int, int, int]
    curve: Curve | None  # None without games, or where nothing is rated
    recent: Sequence[Outing]  # newest first
    finishes: Sequence[Finish]


class Placing(NamedTuple):
    place: int
    person: Person
    figures: Sequence[str]
    detail: str = ""


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Placing]
    note: str = ""


class Entry(NamedTuple):
    """An event or a tournament, in a list of them."""

    link: Link
    about: str
    winners: Sequence[Person]


class MatchSide(NamedTuple):
    person: Person
    won: bool
    figure: str
    is_known: bool  # False for "Winner of W1.2"


class MatchBox(NamedTuple):
    x: int
    y: int
    caption: str
    sides: Sequence[MatchSide]


class Bracket(NamedTuple):
    """In pixels."""

    title: str
    width: int
    height: int
    headings: Sequence[tuple[int, int, str]]
    boxes: Sequence[MatchBox]
    lines: Sequence[Sequence[tuple[int, int]]]
