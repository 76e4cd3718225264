"""What reading a file takes and gives: plain values, which can cross to another process."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from console.errors import Refusal
from console.lobby import DEFAULT_CATEGORIES, Category, Preference

SHAPES = ("1v1", "teams", "ffa")
DateOrder = Literal["dmy", "mdy"]
Progress = Callable[[float], None]  # is told the share that is done, and may raise to cancel


@dataclass(frozen=True, slots=True)
class ImportedMatch:
    played_at: float | None  # epoch seconds, negative before 1970
    teams: tuple[tuple[str, ...], ...]
    ranks: tuple[int, ...]  # one for each team: the lowest is best, and equal ranks draw
    walkover: bool = False
    forfeit: tuple[str, ...] = ()  # the players who gave up
    score: str = ""
    note: str = ""
    category: str | None = None  # as the file spells it
    levels: Mapping[str, int] = field(default_factory=dict)
    voided: bool = False
    line: int = field(default=0, compare=False)  # in JSON, the item's number

    @property
    def shape(self) -> str:
        if len(self.teams) > 2 and all(len(team) == 1 for team in self.teams):
            return "ffa"
        return "1v1" if sum(map(len, self.teams)) == 2 else "teams"


class ImportedAdjustment(NamedTuple):
    """A rating or points set by hand, as the console exports them among its results."""

    at: float | None  # None for a starting rating
    player: str
    category: str
    rating: int | None
    sigma: float | None
    points: float | None
    reason: str


class OldRating(NamedTuple):
    """A player's standing in another tool, on that tool's scale."""

    rating: float | None = None
    mu: float | None = None
    sigma: float | None = None


@dataclass(frozen=True, slots=True)
class RosterEntry:
    name: str
    level: int | None = None
    # The stated ones, by category key. One of `Reading.new_games` goes by its title.
    preferences: Mapping[str, Preference] = field(default_factory=dict)
    checked_in: bool = False
    line: int = field(default=0, compare=False)
    real_name: str = ""
    seat: str = ""
    old_rating: OldRating | None = None
    attributes: Mapping[str, str] = field(default_factory=dict)  # the cells, by the rule sets' names
    discord_id: str = ""  # as text, since a spreadsheet would round the number


class Skipped(NamedTuple):
    line: int
    cause: str
    unit: str = "line"  # or "item", or "sheet 'May', row"

    def __str__(self) -> str:
        return f"{self.unit} {self.line}: {self.cause}"


class Suggestion(NamedTuple):
    name: str
    likely: str


@dataclass(frozen=True)
class Columns:
    """A table as a preview shows it. The cells of personal columns are blank."""

    signature: str  # the same for every file with this header
    header: tuple[str, ...]  # empty if the file has none
    roles: tuple[str, ...]  # see roles.choices()
    sample: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Options:
    categories: Sequence[Category] = DEFAULT_CATEGORIES
    known_names: Sequence[str] = ()
    now: float | None = None  # later results are skipped
    dates: DateOrder | None = None
    roles: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the operator's, by signature
    columns: Sequence[str] | None = None  # the roles for this very file, whatever its signature
    joined_names: bool | None = None  # whether 'Ana & Bo' is two players; None decides from the file
    sheet: str | None = None
    attributes: Sequence[str] = ()  # those that the rule sets declare
    best: Literal["lowest", "highest"] | None = None  # which figure wins
    namesakes: Literal["apart", "same"] | None = None  # two ids with one name
    as_is: bool = False  # the operator has seen what looks odd, and wants it all the same
    one_category: bool = False  # it is chosen already, so no column need name it
    participants: Path | None = None  # Challonge's, for a file that holds only matches


@dataclass(frozen=True)
class Reading:
    kind: Literal["roster", "results"]
    layout: str
    players: tuple[str, ...] = ()
    matches: tuple[ImportedMatch, ...] = ()  # in the file's order, walkovers included
    roster: tuple[RosterEntry, ...] = ()
    unplayed: int = 0
    resubmissions: int = 0
    skipped: tuple[Skipped, ...] = ()
    remarks: tuple[str, ...] = ()  # what was assumed or left out, for the operator to see
    suggestions: tuple[Suggestion, ...] = ()
    columns: Columns | None = None  # None where the format fixes them
    sheets: tuple[str, ...] = ()  # a workbook's, to choose from
    # The columns of preferences that fit no category, each with the game that its title names.
    unknown_games: Mapping[int, str] = field(default_factory=dict)
    games: tuple[str, ...] = ()  # all that a form's answers name, most wanted first: as in `preferences`
    new_games: tuple[str, ...] = ()  # the titles of those that are no category yet
    adjustments: tuple[ImportedAdjustment, ...] = ()
    is_form: bool = False  # it asks what people want to play, so its answers replace all earlier ones

    @property
    def walkovers(self) -> int:
        return sum(match.walkover for match in self.matches)

    @property
    def played(self) -> int:
        return len(self.matches) - self.walkovers

    @property
    def shape(self) -> str:
        """The commonest of '1v1', 'teams' and 'ffa'."""
        shapes = Counter(match.shape for match in self.matches)
        return max(SHAPES, key=lambda shape: shapes[shape])


class AmbiguousDates(Refusal):
    """Day and month cannot be told apart. Ask, and read again with `Options.dates`."""


class NeedsRoles(Refusal):
    """The columns make no layout. Show `columns`, and read again with `Options.roles`."""

    def __init__(self, message: str, columns: Columns) -> None:
        super().__init__(message)
        self.columns = columns

    def __reduce__(self) -> tuple[type["NeedsRoles"], tuple[str, Columns]]:
        return type(self), (str(self), self.columns)


class Answer(NamedTuple):
    label: str
    options: Mapping[str, Any]  # what it changes in `Options`
    samples: tuple[str, ...] = ()  # the first games, or names, if the file is read this way


class Question(NamedTuple):
    text: str
    answers: tuple[Answer, ...]


class Doubt(Refusal):
    """The file may be read wrongly. Ask, and read again with the answer's options."""

    def __init__(self, source: str, question: Question, columns: Columns | None = None) -> None:
        super().__init__(f"{source}: {question.text}")
        self.source, self.question, self.columns = source, question, columns

    def __reduce__(self) -> tuple[type["Doubt"], tuple[str, Question, Columns | None]]:
        return type(self), (self.source, self.question, self.columns)


class BadRow(Exception):
    """One row cannot be used. Readers list it as skipped, and go on."""


def quoted(cell: str) -> str:
    """A cell for a message: short, and on one line."""
    return repr(cell if len(cell) <= 40 else cell[:39] + "…")
