"""What the projector shows, cut into pages. The window and the web page both draw exactly this."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from console.desk.floor.notices import Notice
from console.desk.floor.state import Attendee, BattleInfo, Floor
from console.desk.juggling.snapshot import MATCH_DUE
from console.desk.lan.ready_check import Check
from console.desk.tournaments.view import Billing
from console.juggler.waits import Wait
from console.lobby import Shape, eligibility
from console.rating.tiers import Tier
from console.views.standings import Standings
from console.views.tournament_pages import TournamentPage
from console.words import listing

# In pixels of a 1920 by 1080 picture, which is scaled to the display. projector.css has the same figures.
COLUMN_HEIGHT, CARD_FRAME, GAP = 940, 84, 16
ROW_HEIGHT, TWO_LINE_HEIGHT = 54, 92
HALF_ROW_LETTERS, ROW_LETTERS = 14, 29  # about as many as fit on one line in large type
COLUMNS = 2
UP_NEXT, SIDE_ROWS = 10, 5
BETWEEN_NAMES = " · "
HEAD_LETTERS = 19  # of a title and what stands beside it
BELOW_ZERO = "Ratings go below zero: only the gaps count."  # the boards' note, cut to one line


@dataclass(frozen=True)
class CardRow:
    """The type shrinks and wraps to fit its height."""

    cells: tuple[str, ...]  # two for a player of either side; otherwise one, across the card
    height: int = ROW_HEIGHT
    versus: bool = False  # a "v" stands between the cells
    aside: bool = False  # not the game's players, so less bold


@dataclass(frozen=True)
class ProjectorCard:
    title: str
    category: str
    colour: int | None  # the category's
    status: str
    urgent: bool  # its players are wanted now
    rows: tuple[CardRow, ...]

    @property
    def height(self) -> int:
        return CARD_FRAME + sum(row.height for row in self.rows)


@dataclass(frozen=True)
class TopPlayers:
    title: str
    colour: int | None  # None for the event's standings, which are of no one category
    rows: tuple[tuple[str, int, int | None], ...]  # name, rating or points, and place
    heading: str
    note: str = ""
    tiers: tuple[Tier | None, ...] = ()  # one for each row, on a category's board


@dataclass(frozen=True)
class Projection:
    pages: list[list[list[ProjectorCard]]]  # each page has columns of cards; there is always one page
    up_next: list[list[tuple[str, str]]]  # a name and what for, a few at a time; there is always one list
    waiting: int
    playing: int
    boards: list[TopPlayers]  # shown in turn
    tournaments: Sequence[TournamentPage] = ()
    page_seconds: int = 8

    def at(self, turn: int) -> TournamentPage | int:
        """A tournament's page follows each round of the games' pages, so that no call is long out of sight.

        Between them it gives the turn of the games' pages. projector.js does the same.
        """
        if not self.tournaments:
            return turn
        rounds, step = divmod(turn, len(self.pages) + 1)
        return self.tournaments[rounds % len(self.tournaments)] if step == len(self.pages) else turn - rounds


def project(
    floor: Floor,
    checks: Mapping[int, Check],
    notices: Mapping[int, Notice],
    absentees: Sequence[tuple[Attendee, str]],
    waits: Mapping[int, Wait],
    standings: Standings,
    billings: Mapping[int, Billing],
) -> Projection:
    cards = [
        _card(floor, b, checks.get(b.id), notices.get(b.id), billings.get(b.id))
        for b in floor.battles.values()
        if b.players
    ]
    if absentees:
        rows = _crowd(player.name for player, _ in absentees)
        cards.insert(0, ProjectorCard("Missed the call", "", None, "Marked away", False, tuple(rows)))
    columns = _columns(part for card in sorted(cards, key=lambda c: not c.urgent) for part in _cut(card))
    up_next = _up_next(floor, waits)
    return Projection(
        [columns[start : start + COLUMNS] for start in range(0, len(columns) or 1, COLUMNS)],
        [up_next[start : start + SIDE_ROWS] for start in range(0, len(up_next) or 1, SIDE_ROWS)],
        len(floor.waiting),
        sum(len(battle.playing) for battle in floor.battles.values()),
        list(_boards(floor, standings)),
    )


def _boards(floor: Floor, standings: Standings) -> Iterator[TopPlayers]:
    if (table := standings.of_latest_event()) and table.lines:
        leaders = tuple((line.name, line.points, line.place) for line in table.lines[:SIDE_ROWS])
        heading = "Standings" if table.event.is_open else "Final standings"
        yield TopPlayers(table.event.name, None, leaders, heading, f"Points at {table.event.name}")
    for category in floor.categories:
        if category.rating.rated and any(each.state.games for each in standings.board(category.id)):
            top = standings.board(category.id)[:SIDE_ROWS]
            rows, tiers = tuple((s.name, s.skill, s.place) for s in top), tuple(s.tier for s in top)
            note = BELOW_ZERO if any(rating < 0 for _, rating, _ in rows) else ""
            yield TopPlayers(category.title, category.colour, rows, f"{category.title} board", note, tiers)


def _up_next(floor: Floor, waits: Mapping[int, Wait]) -> list[tuple[str, str]]:
    """Those without a game to go to, longest wait first."""
    waiters = [a for a in floor.waiting if a.battle is None or floor.battles[a.battle].running]
    return [(waiter.name, _awaited_by(floor, waiter, waits.get(waiter.id))) for waiter in waiters[:UP_NEXT]]


def _awaited_by(floor: Floor, waiter: Attendee, wait: Wait | None) -> str:
    if wait and wait.minutes:
        return f"{wait.game} ~{wait.minutes} min"
    if wait is MATCH_DUE:
        return wait.game
    if waiter.battle is not None:
        return floor.battles[waiter.battle].name
    if waiter.queue is not None:
        return next(f"{c.title} queue" for c in floor.categories if c.id == waiter.queue)
    offered = {battle.category.id: battle.category for battle in floor.battles.values()}.values()
    wanted = [category for category in offered if eligibility.may_play(waiter, category)]
    if len(wanted) == len(offered) != 1:
        return "any game"
    wanted.sort(key=lambda category: -waiter.preference(category.key))
    return listing([category.title for category in wanted], 3, "or") or "no game on offer"


def _card(
    floor: Floor, battle: BattleInfo, check: Check | None, notice: Notice | None, billing: Billing | None
) -> ProjectorCard:
    urgent = not floor.obstacle(battle) and not (notice and notice.blocks and not battle.reserved)
    if battle.series and len(battle.teams) == 2:
        status = "Playing {}–{}".format(*battle.series.wins)
    elif battle.running or battle.lacks:
        status = "Playing" if battle.running else f"Needs {battle.lacks}"
    elif check:
        status = "Ready?"
    else:
        status = "Go now" if urgent else "On hold"
    if notice and notice.left_out and not battle.reserved:  # they are not to go
        battle = replace(battle, seated=tuple(p for p in battle.seated if p.id not in notice.left_out))
    rows = _lineup(battle, check.answered if check else set(), billing.sides if billing else ())
    if battle.running:
        rows += [replace(row, aside=True) for row in _crowd((p.name for p in battle.seated), "Next: ")]
    beside = floor.where(battle)
    if beside and _letters(battle.name + beside) > HEAD_LETTERS:  # a category may be left out, but not these
        rows.insert(0, CardRow((beside,), aside=True))
        beside = ""
    category = battle.category
    return ProjectorCard(battle.name, beside or category.title, category.colour, status, urgent, tuple(rows))


def _lineup(battle: BattleInfo, answered: set[int], entrants: Sequence[str]) -> list[CardRow]:
    """Columns are kept for sides. Until those are drawn, the players are one crowd."""

    def names(players: Iterable[Attendee]) -> list[str]:
        return [f"✓ {player.name}" if player.id in answered else player.name for player in players]

    teams = battle.teams
    if not teams and len(battle.players) == 2 and _is_duel(battle):
        teams = tuple((player,) for player in battle.players)
    if len(teams) == 2:
        pairs = zip_longest(*map(names, teams), fillvalue="")
        return [
            CardRow(pair, _height(max(map(_letters, pair)), HALF_ROW_LETTERS), versus=number == 0)
            for number, pair in enumerate(pairs)
        ]
    if 2 < len(teams) < len(battle.players):
        titles = entrants or [f"Team {number}" for number in range(1, len(teams) + 1)]
        return [
            row
            for title, team in zip(titles, teams, strict=True)
            for row in _crowd(names(team), f"{_isolated(title)}: ")
        ]
    return _crowd(names(battle.players))


def _crowd(names: Iterable[str], lead: str = "") -> list[CardRow]:
    """As many to a row as fit. `lead` stands before the first."""
    lines: list[list[str]] = []
    for name in names:
        start = lead if len(lines) == 1 else ""
        if lines and _letters(start + BETWEEN_NAMES.join([*lines[-1], name])) <= ROW_LETTERS:
            lines[-1].append(name)
        else:
            lines.append([name])
    texts = [
        _joined(line) if number or not lead else lead + BETWEEN_NAMES.join(map(_isolated, line))
        for number, line in enumerate(lines)
    ]
    return [CardRow((text,), _height(_letters(text), ROW_LETTERS)) for text in texts]


def _joined(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else BETWEEN_NAMES.join(map(_isolated, names))


def _isolated(name: str) -> str:
    """So that a right-to-left name does not draw its neighbours into its own direction."""
    return name if name.isascii() else f"\u2068{name}\u2069"


def _letters(text: str) -> int:
    """Its width, roughly. The letters of East Asia are twice as wide."""
    seen = [letter for letter in text if unicodedata.category(letter) not in ("Cf", "Mn")]
    return sum(2 if unicodedata.east_asian_width(letter) == "W" else 1 for letter in seen)


def _height(letters: int, room: int) -> int:
    return ROW_HEIGHT if letters <= room else TWO_LINE_HEIGHT


def _is_duel(battle: BattleInfo) -> bool:
    return battle.category.max_players == 2 and battle.category.shape is not Shape.COOP


def _cut(card: ProjectorCard) -> Iterator[ProjectorCard]:
    """Into parts that each fit a column."""
    part = replace(card, rows=())
    for row in card.rows:
        if part.height + row.height > COLUMN_HEIGHT:
            yield part
            part = replace(card, rows=())
        part = replace(part, rows=(*part.rows, row))
    yield part


def _columns(cards: Iterable[ProjectorCard]) -> list[list[ProjectorCard]]:
    """Each card goes to the shorter column of the first page that has room for it."""
    columns: list[list[ProjectorCard]] = []

    def filled(column: list[ProjectorCard]) -> int:
        return sum(card.height + GAP for card in column)

    for card in cards:
        shortest = (min(columns[at : at + COLUMNS], key=filled) for at in range(0, len(columns), COLUMNS))
        column = next((c for c in shortest if filled(c) + card.height <= COLUMN_HEIGHT), None)
        if column is None:
            columns += [[] for _ in range(COLUMNS)]
            column = columns[-COLUMNS]
        column.append(card)
    return columns
