"""The way out: results, rosters and other tables as CSV, xlsx or JSON, by the file's extension."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from console.errors import Refusal
from console.files.saving import save, saving
from console.files.tables.grid import FORMULA
from console.files.tables.headers import ATTRIBUTE_PREFIX, PREFERENCE_PREFIX
from console.files.tables.table import ADJUSTMENT_DETAILS, RESULT_DETAILS, RESULTS_HEADER
from console.files.values.dates import local_time
from console.files.values.records import ImportedAdjustment, ImportedMatch, RosterEntry
from console.lobby import Category
from console.words import listing

FORMATS = (".csv", ".xlsx", ".json")
MAX_SHEET_ROWS = 1_048_575  # Excel's, less the header
_LONGEST_SHEET_NAME = 31  # Excel's
_MEASURED_ROWS, _WIDEST_COLUMN = 200, 40
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Cell = str | int | float | bool | datetime | None
Rows = Iterable[Sequence[Cell]]


def write_results(
    path: Path, matches: Iterable[ImportedMatch], adjustments: Sequence[ImportedAdjustment] = ()
) -> None:
    header = RESULTS_HEADER + RESULT_DETAILS + (ADJUSTMENT_DETAILS if adjustments else ())
    padding: list[Cell] = [None] * len(ADJUSTMENT_DETAILS) if adjustments else []
    rows = chain(
        (row + padding for row in _result_rows(matches)),
        (_adjustment_row(each, header) for each in adjustments),
    )
    write_table(path, header, rows, "Results")


def write_roster(path: Path, roster: Sequence[RosterEntry], categories: Sequence[Category]) -> None:
    keys = [category.key for category in categories]
    details = [
        name for name in ("real_name", "seat", "discord_id") if any(getattr(entry, name) for entry in roster)
    ]
    attributes = sorted({name for entry in roster for name in entry.attributes})
    rows = (
        [
            entry.name,
            entry.level,
            entry.checked_in,
            *(entry.preferences[key].word if key in entry.preferences else None for key in keys),
            *(getattr(entry, name) for name in details),
            *map(entry.attributes.get, attributes),
        ]
        for entry in roster
    )
    header = ["name", "level", "checked_in", *(PREFERENCE_PREFIX + key for key in keys), *details]
    write_table(path, [*header, *(ATTRIBUTE_PREFIX + name for name in attributes)], rows, "Roster")


def write_table(path: Path, header: Sequence[str], rows: Rows, title: str = "Table") -> None:
    """`title` names a workbook's sheet. JSON is a list of objects, one for each row."""
    extension = path.suffix.lower()
    if extension not in FORMATS:
        raise Refusal(f"{path}: the name must end in {listing(FORMATS, joint='or')}.")
    if extension == ".xlsx":
        rows = list(islice(rows, MAX_SHEET_ROWS + 1))
        if len(rows) > MAX_SHEET_ROWS:
            raise Refusal(f"{path}: a sheet holds at most {MAX_SHEET_ROWS:,} rows. Export as CSV instead.")
        with saving(path):  # the sheet is put together in a temporary file
            data = _xlsx(header, rows, title)
    else:
        data = _csv(header, rows) if extension == ".csv" else _json(header, rows)
    save(path, data)


def _result_rows(matches: Iterable[ImportedMatch]) -> Iterator[list[Cell]]:
    for number, match in enumerate(matches, 1):
        played_at = None if match.played_at is None else _timestamp(match.played_at)
        for side, (team, rank) in enumerate(zip(match.teams, match.ranks, strict=True), 1):
            for name in team:
                yield [
                    number,
                    played_at,
                    side,
                    rank,
                    name,
                    match.category,
                    match.score,
                    match.walkover,
                    name in match.forfeit,
                    match.levels.get(name),
                    match.voided,
                    match.note,
                ]


def _adjustment_row(adjustment: ImportedAdjustment, header: Sequence[str]) -> list[Cell]:
    at, player, category, rating, sigma, points, reason = adjustment
    cells: dict[str, Cell] = {"player": player, "category": category, "note": reason}
    cells |= {
        "played_at": None if at is None else _timestamp(at),
        **dict(zip(ADJUSTMENT_DETAILS, (rating, sigma, points), strict=True)),
    }
    return [*map(cells.get, header)]


@lru_cache(maxsize=64)
def _timestamp(seconds: float) -> str:
    """Text even in a workbook, whose own dates have no zone and start in 1900."""
    return local_time(seconds).isoformat()


def _csv(header: Sequence[str], rows: Rows) -> bytes:
    buffer = io.BytesIO()
    with io.TextIOWrapper(buffer, encoding="utf-8", newline="") as text:
        csv.writer(text).writerows(map(_csv_cell, row) for row in chain([header], rows))
        text.flush()
        data = buffer.getvalue()
    return data if data.isascii() else "\ufeff".encode() + data  # without the mark Excel garbles accents


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, str):
        cell = _UNWRITABLE.sub(" ", cell).strip()
        return "'" + cell if FORMULA.match(cell) else cell
    if isinstance(cell, bool):
        return "yes" if cell else ""
    return cell.isoformat() if isinstance(cell, datetime) else cell


def _json(header: Sequence[str], rows: Rows) -> bytes:
    encode = json.JSONEncoder(ensure_ascii=False, default=datetime.isoformat).encode
    items = (encode(dict(zip(header, row, strict=True))).encode(errors="replace") for row in rows)
    return b"[\n" + b",\n".join(items) + b"\n]\n"


def _xlsx(header: Sequence[str], rows: Sequence[Sequence[Cell]], title: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    name = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", title)[:_LONGEST_SHEET_NAME].strip()
    sheet: Any = book.create_sheet(name or "Table")
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(header, *rows[:_MEASURED_ROWS], strict=True), 1):
        longest = max(len(str(cell)) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(_WIDEST_COLUMN, longest + 3)

    def as_text(text: str) -> Any:
        cell: Any = WriteOnlyCell(sheet, _UNWRITABLE.sub(" ", text))
        cell.data_type = "s"
        cell.quotePrefix = bool(FORMULA.match(text))  # it stays text even when somebody edits the cell
        return cell

    def stored(cell: Cell) -> Any:
        if isinstance(cell, str):
            return as_text(cell) if cell.startswith(tuple("=+-@#")) else _UNWRITABLE.sub(" ", cell) or None
        if isinstance(cell, bool):
            return "yes" if cell else None
        return cell.replace(tzinfo=None) if isinstance(cell, datetime) else cell

    titles = [as_text(text) for text in header]
    for cell in titles:
        cell.font = Font(bold=True)
    sheet.append(titles)
    for row in rows:
        sheet.append([stored(cell) for cell in row])
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
