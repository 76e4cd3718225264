"""Cuts a tournament into pages for the projector. What does not fit is cut to the rounds being played."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from console.desk.tournaments.diagram import BAND_TITLES, Area, Diagram, Sizes, bands, lay_out
from console.desk.tournaments.view import MatchView, Phase, RoundView, Stage, TournamentView
from console.tournament.model import Table
from console.views.drawing import Drawing, Plate, Words, draw
from console.words import count, listing

# In pixels of the 1920 by 1080 picture.
WIDTH, HEIGHT = 1848, 940
SMALLEST = Sizes(box=440, side=38, caption=26, gutter=32, gap=8, heading=50, names=400, figure=126)
ZOOMS = (1.7, 1.5, 1.35, 1.15, 1.0)
MOST_ROUNDS, MOST_ROWS = 6, 22
COLUMNS_BESIDE_TABLE, COLUMNS_ALONE = 2, 4
ENTRANT_COLUMNS, ENTRANT_ROWS = 4, 16
SHOWN_BEFORE, SHOWN_AFTER = 3600, 1800  # seconds before it begins, and after it ends

Item = TypeVar("Item")


@dataclass(frozen=True)
class TournamentPage:
    title: str
    colour: int  # the category's
    note: str
    drawing: Drawing


class _Piece(NamedTuple):
    band: str
    rounds: Sequence[RoundView]
    table: Table | None = None
    part: str = ""


def pages_of(view: TournamentView) -> list[TournamentPage]:
    if not _is_topical(view):
        return []
    if view.phase is Phase.ENTRIES:
        drawn = [("", drawing) for drawing in _entrants(view)]
    else:
        drawn = [(_about(view, page), _drawn(view, page)) for page in _stacked(view, list(_pieces(view)))]
    return [
        TournamentPage(
            view.setup.name, view.category.colour, " · ".join(filter(None, (about, _state(view)))), drawing
        )
        for about, drawing in drawn
    ]


def _is_topical(view: TournamentView) -> bool:
    if view.phase is Phase.FINISHED:
        return view.now - (view.finishes_at or 0) < SHOWN_AFTER
    if view.phase is Phase.ENTRIES:
        starts_at = view.setup.starts_at
        return view.setup.open_entry if starts_at is None else starts_at - view.now < SHOWN_BEFORE
    return True


def _state(view: TournamentView) -> str:
    if view.phase is Phase.FINISHED:
        return f"Won by {listing([each.name for each in view.champions], 3)}" if view.champions else "Over"
    if view.phase is Phase.ENTRIES:
        starts_at = view.setup.starts_at
        minutes = 0 if starts_at is None else math.ceil((starts_at - view.now) / 60)
        parts = (
            f"{len(view.entrants)} entered",
            f"Begins in {count(minutes, 'minute')}" if minutes > 0 else "",
            "Open for entries" if view.setup.open_entry else "",
        )
        return " · ".join(filter(None, parts))
    return "Paused" if view.phase is Phase.PAUSED else ""


def _about(view: TournamentView, page: Sequence[_Piece]) -> str:
    band = BAND_TITLES.get(page[0].band, page[0].band)
    is_named = len(page) == 1 and band not in ("", "Bracket")
    return ", ".join(filter(None, (band if is_named else view.setup.plan.caption, page[0].part)))


def _entrants(view: TournamentView) -> Iterator[Drawing]:
    if not view.entrants:
        area = Area(0, 0, WIDTH, HEIGHT)
        yield Drawing(
            WIDTH, HEIGHT, words=[Words(area, "Nobody has entered yet.", 52, "muted", centred=True)]
        )
    for entrants in _chunks(list(view.entrants.values()), ENTRANT_COLUMNS * ENTRANT_ROWS):
        columns = min(ENTRANT_COLUMNS, math.ceil(len(entrants) / 8))
        rows = math.ceil(len(entrants) / columns)
        width, height = WIDTH // max(2, columns), HEIGHT // max(8, rows)
        drawing = Drawing(width * columns, height * rows)
        for number, entrant in enumerate(entrants):
            x, y = number // rows * width, number % rows * height
            drawing.plates.append(Plate(Area(x + 6, y, width - 12, height - 8), "surface", "border"))
            drawing.words.append(
                Words(Area(x + 24, y, width - 48, height - 8), entrant.name, height // 4 * 2)
            )
        yield drawing


def _pieces(view: TournamentView) -> Iterator[_Piece]:
    tables = {table.title: table for table in view.groups} | {"Rounds": view.standings}
    every = bands(view)
    in_play = {name: rounds for name, rounds in every.items() if _is_in_play(rounds)}
    if not in_play:  # it is over, so what is left to show is where it was decided
        in_play = {name: every[name] for name in every.keys() & {"Winners", "Bracket"}} or every
    for name, rounds in every.items():
        is_tree = any(match.needs_winner for round in rounds for match in round.matches)
        if is_tree and (name in in_play or ("Winners" in in_play and _fits(view, [_Piece(name, rounds)]))):
            yield from _branches(view, name, [r for r in rounds if any(match.is_real for match in r.matches)])
        elif name in in_play:
            yield from _lists(name, [round for round in rounds if round.matches], tables.get(name))


def _is_in_play(rounds: Sequence[RoundView]) -> bool:
    return any(m.is_open and any(side.entrant for side in m.sides) for r in rounds for m in r.matches)


def _first_open(rounds: Sequence[RoundView]) -> int:
    still_open = (at for at, round in enumerate(rounds) if any(match.is_open for match in round.matches))
    return next(still_open, len(rounds) - 1)


def _branches(view: TournamentView, band: str, rounds: Sequence[RoundView]) -> Iterator[_Piece]:
    """The closing rounds that fit one page. Earlier ones that are still played come in halves or quarters."""
    if not rounds:
        return
    closing = next(at for at in range(len(rounds)) if _fits(view, [_Piece(band, rounds[at:])]))
    start = _first_open(rounds)
    if start < closing:
        early = rounds[start:]
        parts = 1
        while not all(_fits(view, [piece]) for piece in _split(band, early, parts)):
            parts *= 2
        yield from (piece for piece in _split(band, early, parts) if _is_in_play(piece.rounds))
        # Those pages may stop short of the closing rounds, in a losers' bracket of hundreds.
        shown = start + len(_split(band, early, parts)[0].rounds)
        if shown < closing and _is_in_play(rounds[shown:]):
            yield from _branches(view, band, rounds[shown:])
            return
    if start >= closing or _is_in_play(rounds[closing:]):
        yield _Piece(band, rounds[closing:])


def _split(band: str, rounds: Sequence[RoundView], parts: int) -> list[_Piece]:
    """Each round of a bracket has a power of two of matches, so equal parts are whole branches."""
    wide = [round for round in rounds if len(round.matches) >= parts][:MOST_ROUNDS]
    return [
        _Piece(
            band,
            [RoundView(round, _chunks(matches, len(matches) // parts)[part]) for round, matches in wide],
            part=f"part {part + 1} of {parts}" if parts > 1 else "",
        )
        for part in range(parts)
    ]


def _lists(band: str, rounds: Sequence[RoundView], table: Table | None) -> Iterator[_Piece]:
    """The rounds being played, with their neighbours where there is room, beside the table if it has one."""
    room, first = COLUMNS_BESIDE_TABLE if table else COLUMNS_ALONE, _first_open(rounds)
    shown = {first, *(at for at, round in enumerate(rounds) if any(m.battle for m in round.matches))}
    columns = [_columns(round) for round in rounds]
    for at in sorted(range(len(rounds)), key=lambda at: abs(at - first)):
        if sum(len(columns[each]) for each in shown | {at}) <= room:
            shown.add(at)
    pages = _chunks([column for at in sorted(shown) if rounds for column in columns[at]], room) or [[]]
    tables: list[Table | None] = [None]
    if table:
        rows = math.ceil(len(table.rows) / math.ceil(len(table.rows) / MOST_ROWS))
        tables = [table._replace(rows=tuple(part)) for part in _chunks(table.rows, rows)]
    parts = max(len(pages), len(tables))
    for part in range(parts):
        label = f"part {part + 1} of {parts}" if parts > 1 else ""
        yield _Piece(band, pages[part % len(pages)], tables[part % len(tables)], label)


def _columns(round: RoundView) -> list[RoundView]:
    columns: list[list[MatchView]] = []
    filled = HEIGHT
    for match in (match for match in round.matches if match.stage is not Stage.VOID):
        for number, sides in enumerate(_chunks(match.sides, MOST_ROWS)):
            height = SMALLEST.caption + SMALLEST.side * len(sides) + SMALLEST.gap
            if filled + height > HEIGHT:
                columns.append([])
                filled = SMALLEST.heading
            id = f"{match.id}, part {number + 1}" if number else match.id
            columns[-1].append(match._replace(id=id, sides=tuple(sides)))
            filled += height
    return [RoundView(round.round, column) for column in columns]


def _stacked(view: TournamentView, pieces: Sequence[_Piece]) -> list[list[_Piece]]:
    pages: list[list[_Piece]] = []
    for piece in pieces:
        page = [*pages[-1], piece] if pages else []
        is_whole = not any(each.part for each in page) and len({each.band for each in page}) == len(page)
        is_alike = len({each.table is None for each in page}) == 1
        if is_whole and is_alike and _fits(view, page):
            pages[-1] = page
        else:
            pages.append([piece])
    return pages


def _fits(view: TournamentView, page: Sequence[_Piece]) -> bool:
    if max(map(_column_count, page)) > MOST_ROUNDS:
        return False
    return _laid_out(view, page, SMALLEST).height <= HEIGHT


def _column_count(piece: _Piece) -> int:
    """The match for third place stands below the final."""
    played = (round for round in piece.rounds if any(match.is_real for match in round.matches))
    return sum(round.matches[0].id != "T" for round in played) if piece.table is None else len(piece.rounds)


def _laid_out(view: TournamentView, page: Sequence[_Piece], sizes: Sizes) -> Diagram:
    tables = [piece.table for piece in page if piece.table]
    rounds = [round for piece in page for round in piece.rounds]
    return lay_out(
        replace(view, rounds=rounds, groups=tables, standings=(tables or [view.standings])[0]), sizes
    )


def _drawn(view: TournamentView, page: Sequence[_Piece]) -> Drawing:
    """As tall as fits, which gives a long name a second line."""
    columns = max(1, *map(_column_count, page))
    table = max((SMALLEST.names + SMALLEST.figure * len(p.table.columns) for p in page if p.table), default=0)
    room = (WIDTH - table - SMALLEST.gutter * (columns if table else columns - 1)) // columns
    for zoom in ZOOMS:
        tall = {name: round(getattr(SMALLEST, name) * zoom) for name in ("side", "caption", "gap", "heading")}
        sizes = SMALLEST._replace(box=min(room, round(SMALLEST.box * zoom)), **tall)
        diagram = _laid_out(view, page, sizes)
        if diagram.height <= HEIGHT:
            break
    return draw(view, diagram, sizes)


def _chunks(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
