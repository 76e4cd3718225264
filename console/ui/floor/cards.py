"""Lays out the battles as cards: where every heading, chip and button lies. Nothing is drawn here."""

import itertools
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QRect

from console.desk.floor.notices import Notice
from console.desk.floor.state import Attendee, BattleInfo, Floor
from console.desk.floor.teams import can_vary
from console.desk.juggling.stale_moves import PlannedMove
from console.desk.lan.ready_check import Check
from console.desk.league.categories import CategoryInfo
from console.desk.tournaments.view import Billing, may_be_drawn
from console.lobby import Shape
from console.ui.floor import marks

USUAL_WIDTH, MIN_WIDTH, GAP, PADDING, MAX_STRETCH = 280, 256, 12, 12, 100
HEADING, TOP, METER, CAPTION, CHIP, CHIP_GAP, BUTTON, NOTICE = 26, 54, 12, 20, 24, 4, 28, 52
BILLING = 22  # the line that names a tournament's match
CHIP_MARGINS, LEAVING_MARK = 28, 16  # the margins have room for a sign before the name


class FloorScene(NamedTuple):
    """The floor, and what is pending on it."""

    floor: Floor
    moves: Sequence[PlannedMove] = ()
    notices: Mapping[int, Notice] = {}
    checks: Mapping[int, Check] = {}
    billings: Mapping[int, Billing] = {}


class Button(NamedTuple):
    command: str  # the name of one of `BattleCommands`' actions
    text: str
    rect: QRect
    enabled: bool = True
    primary: bool = False


@dataclass(eq=False, slots=True)
class Chip:
    attendee: Attendee
    battle: BattleInfo
    rect: QRect
    arriving: bool = False  # only proposed so far
    leaving: str = ""  # where the proposal sends them
    answered: bool = False  # in a ready check
    button: Button | None = None

    @property
    def key(self) -> tuple[str, int]:
        return "arrival" if self.arriving else "player", self.attendee.id


class Caption(NamedTuple):
    rect: QRect
    text: str
    team: int | None = None  # if set, that team's rating and win chance are shown too


@dataclass(eq=False, slots=True)
class Card:
    battle: BattleInfo
    rect: QRect
    obstacle: str
    notice: Notice | None
    check: Check | None
    free_stations: int | None  # of those that it shares, unless it is running
    where: str = ""  # the stations that it has been given
    billing: Billing | None = None
    basis: object = None  # everything that it follows from
    arriving: int = 0
    leaving: int = 0
    chips: list[Chip] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)

    @property
    def buttons(self) -> list[Button]:
        return _buttons(self)

    @property
    def key(self) -> tuple[str, int]:
        return "battle", self.battle.id


@dataclass(eq=False, slots=True)
class CardRow:
    basis: object  # everything that its layout follows from
    headings: list[tuple[CategoryInfo, QRect]]
    cards: list[Card]
    height: int
    top: int = 0

    def move_to(self, top: int) -> None:
        if top == self.top:
            return
        rects = [rect for _, rect in self.headings]
        for card in self.cards:
            buttons = [chip.button for chip in card.chips if chip.button]
            parts: list[Card | Chip | Caption | Button] = [card, *card.chips, *card.captions, *buttons]
            rects += [part.rect for part in parts]
        for rect in rects:
            rect.translate(0, top - self.top)
        self.top = top


class CardLayout(NamedTuple):
    rows: Sequence[CardRow] = ()

    @property
    def headings(self) -> list[tuple[CategoryInfo, QRect]]:
        return [heading for row in self.rows for heading in row.headings]

    @property
    def cards(self) -> list[Card]:
        return [card for row in self.rows for card in row.cards]

    @property
    def height(self) -> int:
        return self.rows[-1].top + self.rows[-1].height if self.rows else 0


def lay_out(scene: FloorScene, width: int, earlier: CardLayout, steady: bool = False) -> CardLayout:
    """Rows of cards. Those that have not changed since the earlier layout are taken over from it.

    If `steady`, no row moves up, so that a button stays under a pointer that is on its way to it.
    """
    floor, moves, notices, checks, billings = scene
    columns = _columns(width, len(floor.battles))
    card_width = (width - GAP * (columns - 1)) // columns
    arrivals: dict[int | None, list[Attendee]] = defaultdict(list)
    departures: dict[int | None, dict[int, str]] = defaultdict(dict)
    for move in moves:
        arrivals[move.target].append(floor.attendees[move.player])
        departures[move.source][move.player] = (
            "pool" if move.target is None else floor.battles[move.target].name
        )

    def state(battle: BattleInfo) -> tuple[str, Notice | None, Check | None, int | None, str, Billing | None]:
        group = None if battle.running else battle.stations
        free = floor.stations_left_for(battle, group) if group else None
        return (
            floor.obstacle(battle),
            notices.get(battle.id),
            checks.get(battle.id),
            free,
            floor.where(battle),
            billings.get(battle.id),
        )

    states = [(b, state(b), arrivals[b.id], departures[b.id]) for b in floor.battles.values()]
    rows, top = list(earlier.rows[: math.ceil(len(states) / columns)]), 0
    for number, first in enumerate(range(0, len(states), columns)):
        own = states[first : first + columns]
        if steady and number < len(rows):
            top = max(top, rows[number].top)
        if number == len(rows) or rows[number].basis != (card_width, own):
            cards = []
            for place, (battle, shown, arriving, leaving) in enumerate(own):
                rect = QRect(place * (card_width + GAP), HEADING, card_width, 0)
                cards.append(Card(battle, rect, *shown, basis=own[place]))
                _Filler(cards[-1], leaving).fill(arriving)
            height = HEADING + _even_out(cards) + GAP - 4
            rows[number : number + 1] = [CardRow((card_width, own), _headings(cards), cards, height)]
        rows[number].move_to(top)
        top += rows[number].height
    return CardLayout(rows)


def _columns(width: int, cards: int) -> int:
    """As many as fit, less those that would save no row: four cards lie two by two, not three and one."""
    fewest = 2 if width >= 2 * MIN_WIDTH + GAP else 1
    fitting = max(fewest, (width + GAP) // (USUAL_WIDTH + GAP))
    return fitting if cards <= fitting else math.ceil(cards / math.ceil(cards / fitting))


def _headings(row: Sequence[Card]) -> list[tuple[CategoryInfo, QRect]]:
    """A category's heading spans its cards in the row."""
    headings = []
    for _, group in itertools.groupby(row, key=lambda card: card.battle.category.id):
        run = list(group)
        span = run[0].rect.united(run[-1].rect)
        headings.append(
            (run[0].battle.category, QRect(span.left(), span.top() - HEADING, span.width(), HEADING - 4))
        )
    return headings


def _even_out(row: Sequence[Card]) -> int:
    """Stretches cards to match a slightly taller neighbour, and returns the tallest height.

    A much shorter card is left alone, so that its buttons stay near its names.
    """
    level = 0
    for card in sorted(row, key=lambda card: -card.rect.height()):
        if not 0 <= level - card.rect.height() <= MAX_STRETCH:
            level = card.rect.height()
        card.rect.setHeight(level)
    return max(card.rect.height() for card in row)


class _Filler:
    """Stacks a card's content from the top down."""

    def __init__(self, card: Card, departures: Mapping[int, str]) -> None:
        self._card, self._departures = card, departures
        self._left, self._width = card.rect.left() + PADDING, card.rect.width() - 2 * PADDING
        self._half = (self._width - 6) // 2
        self._y = card.rect.top() + TOP + (0 if card.battle.running else METER)

    def fill(self, arriving: Sequence[Attendee]) -> None:
        card, battle = self._card, self._card.battle
        teams = battle.teams
        if card.billing:
            self._y += BILLING
        if len(teams) == 2:
            self._two_teams(teams)
        elif len(teams) > 2 and len(teams) < len(battle.players):
            for number, team in enumerate(teams):
                self._section(self._team_name(number), team, number)
        elif _sides_are_open(battle, len(battle.players) + len(arriving)):
            self._caption("Sides are drawn at the start")
            self._crowd(battle.players, arriving)
        else:
            self._grid(battle.players, () if battle.running else arriving)
        if battle.running and len(teams) > 2:
            for chip in card.chips:
                trophy = QRect(chip.rect.right() - CHIP + 1, chip.rect.top(), CHIP, CHIP)
                chip.button = Button("player_won", f"{chip.attendee.name} won", trophy)
        self._section("Next game", battle.seated if battle.running else ())
        self._section("Watching", battle.spectators)
        card.arriving = len(arriving)
        card.leaving = sum(bool(chip.leaving) for chip in card.chips)
        bottom = max(self._y, card.rect.top() + TOP + METER + CHIP + CHIP_GAP)
        if card.notice:
            bottom += NOTICE
        card.rect.setBottom(bottom + 4 + BUTTON + PADDING)

    def _two_teams(self, teams: Sequence[Sequence[Attendee]]) -> None:
        for side, team in enumerate(teams):
            x = self._left + side * (self._width - self._half)
            title = "" if len(self._card.battle.players) == 2 else self._team_name(side)
            self._card.captions.append(Caption(QRect(x, self._y - 2, self._half, CAPTION), title, side))
            for line, attendee in enumerate(team):
                self._chip(attendee, self._cell(side, self._y + CAPTION + line * (CHIP + CHIP_GAP)))
        self._y += CAPTION + max(map(len, teams)) * (CHIP + CHIP_GAP)

    def _team_name(self, team: int) -> str:
        billing = self._card.billing
        return billing.sides[team] if billing and billing.sides else f"Team {team + 1}"

    def _section(self, title: str, attendees: Sequence[Attendee], team: int | None = None) -> None:
        if attendees:
            self._caption(title, team)
            self._grid(attendees, ())

    def _caption(self, title: str, team: int | None = None) -> None:
        self._card.captions.append(Caption(QRect(self._left, self._y, self._width, CAPTION), title, team))
        self._y += CAPTION

    def _crowd(self, present: Sequence[Attendee], arriving: Sequence[Attendee]) -> None:
        """Names run on like words, since two columns would be taken for the sides."""
        x = 0
        for place, attendee in enumerate((*present, *arriving)):
            width = marks.name_width(attendee) + CHIP_MARGINS
            width = min(self._width, width + (LEAVING_MARK if attendee.id in self._departures else 0))
            if x + width > self._width:
                x, self._y = 0, self._y + CHIP + CHIP_GAP
            self._chip(attendee, QRect(self._left + x, self._y, width, CHIP), place >= len(present))
            x += width + CHIP_GAP
        self._y += CHIP + CHIP_GAP

    def _grid(self, present: Sequence[Attendee], arriving: Sequence[Attendee]) -> None:
        for place, attendee in enumerate((*present, *arriving)):
            line, side = divmod(place, 2)
            self._chip(attendee, self._cell(side, self._y + line * (CHIP + CHIP_GAP)), place >= len(present))
        self._y += (len(present) + len(arriving) + 1) // 2 * (CHIP + CHIP_GAP)

    def _cell(self, side: int, y: int) -> QRect:
        return QRect(self._left + side * (self._width - self._half), y, self._half, CHIP)

    def _chip(self, attendee: Attendee, rect: QRect, arriving: bool = False) -> None:
        leaving = "" if arriving else self._departures.get(attendee.id, "")
        answered = self._card.check is not None and attendee.id in self._card.check.answered
        self._card.chips.append(Chip(attendee, self._card.battle, rect, arriving, leaving, answered))


def _sides_are_open(battle: BattleInfo, players: int) -> bool:
    """Whether it has yet to be settled who of these play together."""
    if battle.category.shape is not Shape.TWO_TEAMS or battle.running or battle.teams or battle.in_tournament:
        return False
    return players > 0 and max(players, battle.minimum) > 2


def _buttons(card: Card) -> list[Button]:
    battle, teams = card.battle, card.battle.teams
    # Each is a command, its text, and its share of the width.
    if card.check:
        wanted = [("start_now", "Start now", 1), ("call_off", "Call off", 1)]
    elif not battle.running:
        wanted = _ways_to_start(card.notice)
    elif len(teams) == 1:
        wanted = [("first_won", "Won", 1), ("second_won", "Lost", 1)]
    elif len(teams) == 2:
        first, second = side_names(battle, card.billing)
        draw = [("draw", "Draw", 4)] if may_be_drawn(battle, card.billing) else []
        wanted = [("first_won", f"{first} won", 7), *draw, ("second_won", f"{second} won", 7)]
    else:
        wanted = [("places", "Record places…", 1)]
    x, y = card.rect.left() + PADDING, card.rect.bottom() - PADDING - BUTTON + 1
    room = card.rect.width() - 2 * PADDING - 4 * (len(wanted) - 1)
    buttons = [Button("menu", "More", QRect(card.rect.right() - 30, card.rect.top() + 8, 24, 24))]
    is_a_game = not card.obstacle and not (card.notice and card.notice.can_be_overruled and not teams)
    if can_vary(battle) and (battle.running or is_a_game):
        buttons.append(Button("redraw", "Redraw teams", buttons[0].rect.translated(0, 22)))
    for command, text, share in wanted:
        width = room * share // sum(part for *_, part in wanted)
        enabled = not (card.obstacle and command.startswith("start"))
        buttons.append(
            Button(command, text, QRect(x, y, width, BUTTON), enabled, enabled and command == "start")
        )
        x += width + 4
    return buttons


def _ways_to_start(notice: Notice | None) -> list[tuple[str, str, int]]:
    if notice and notice.blocks:
        return [("start_anyway", "Start anyway", 1)]
    if notice and notice.left_out:
        return [("start", "Start", 1), ("start_anyway", "Start with all", 1)]
    return [("start", "Start", 1)]


def side_names(battle: BattleInfo, billing: Billing | None) -> list[str]:
    if billing and billing.sides:
        return list(billing.sides)
    return [
        team[0].name if len(team) == 1 else f"Team {number}" for number, team in enumerate(battle.teams, 1)
    ]
