"""Import and export as handed to a worker process: by path, and with small answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from console import workers
from console.desk.core.action import Desk
from console.desk.database import DeskAddress
from console.desk.ladder import results, scores
from console.desk.ladder.boards import Board
from console.desk.ladder.seasons import ALL_TIME, Season
from console.desk.transfer import exports, import_plan, imports
from console.desk.transfer.import_plan import ImportPlan
from console.desk.transfer.old_ratings import figure_of
from console.errors import Refusal
from console.files.importing import read_file, read_pasted
from console.files.values.records import (
    AmbiguousDates,
    Columns,
    DateOrder,
    Doubt,
    NeedsRoles,
    Question,
    Reading,
    Skipped,
)
from console.lobby import Preference
from console.memory import without_cycle_collection

SHOWN = 500  # matches and roster entries in a preview
READING_SHARE = 0.4  # of an import's progress bar


@dataclass(frozen=True)
class ImportRequest:
    source: Path | str  # a file, or pasted text
    category: str | None = None
    dates: DateOrder | None = None
    sheet: str | None = None
    joined_names: bool | None = None
    roles: Sequence[str] | None = None
    best: str | None = None
    namesakes: str | None = None
    as_is: bool = False

    @property
    def title(self) -> str:
        return self.source.name if isinstance(self.source, Path) else "pasted text"


@dataclass(frozen=True)
class Preview:
    problem: str = ""  # why nothing can be imported yet
    asks_dates: bool = False
    question: Question | None = None
    columns: Columns | None = None
    sheets: Sequence[str] = ()
    kind: str = ""
    layout: str = ""
    summary: str = ""
    has_news: bool = False
    remarks: Sequence[str] = ()
    lines: Sequence[tuple[float | None, str, str]] = ()  # a date, what happened or who, and details
    new_players: Sequence[str] = ()
    suggestions: Mapping[str, str] = field(default_factory=dict)
    skipped: Sequence[Skipped] = ()
    unknown_games: Mapping[int, str] = field(default_factory=dict)
    has_ratings: bool = False


def preview(address: DeskAddress, request: ImportRequest) -> Preview:
    with without_cycle_collection(), address.desk() as desk:
        try:
            reading = _read(desk, request, 1.0)
            plan = import_plan.make(desk, reading, request.category)
        except NeedsRoles as error:
            return Preview(
                "Say what the columns hold: who played and who won, or the names.", columns=error.columns
            )
        except Doubt as doubt:
            return Preview(question=doubt.question, columns=doubt.columns)
        except Refusal as refusal:
            return Preview(str(refusal), asks_dates=isinstance(refusal, AmbiguousDates))
    return Preview(
        columns=reading.columns,
        sheets=reading.sheets,
        kind=reading.kind,
        layout=reading.layout,
        summary=imports.summary(reading, plan),
        has_news=bool(plan.batches or plan.new_players or reading.roster),
        remarks=[*reading.remarks, *plan.roster.remarks],
        lines=_lines(reading, plan),
        new_players=plan.new_players,
        suggestions=dict(reading.suggestions),
        skipped=plan.skipped,
        unknown_games=reading.unknown_games,
        has_ratings=any(entry.old_rating for entry in reading.roster),
    )


def run_import(address: DeskAddress, request: ImportRequest) -> str:
    with without_cycle_collection(), address.desk() as desk:
        reading = _read(desk, request, READING_SHARE)
        imports.check_usable(reading, request.title)
        plan = imports.run(
            desk,
            reading,
            import_plan.make(desk, reading, request.category),
            request.title,
            remember_columns=request.roles is not None,
            progress=lambda done: workers.report(READING_SHARE + done * (1 - READING_SHARE)),
        )
    return f"Imported {imports.summary(reading, plan)}"


def run_export(
    address: DeskAddress,
    path: Path,
    subject: exports.ExportSubject,
    category: str | None,
    board: Board,
    season: Season = ALL_TIME,
) -> str:
    with without_cycle_collection(), address.desk() as desk:
        return exports.summary(path, subject, exports.export(desk, path, subject, category, board, season))


def _read(desk: Desk, request: ImportRequest, share: float) -> Reading:
    choices = {
        name: getattr(request, name)
        for name in ("dates", "sheet", "joined_names", "best", "namesakes", "as_is")
    }
    choices["one_category"] = request.category is not None
    options = replace(import_plan.reading_options(desk), columns=request.roles, **choices)
    if isinstance(request.source, Path):
        return read_file(request.source, options, lambda done: workers.report(done * share))
    return read_pasted(request.source, options, lambda done: workers.report(done * share))


def _lines(reading: Reading, plan: ImportPlan) -> list[tuple[float | None, str, str]]:
    names = {player: name for name, player in plan.players.items()}
    lines: list[tuple[float | None, str, str]] = [
        (
            result.played_at,
            results.headline(result, names),
            "  ·  ".join(filter(None, (batch.title, scores.winner_first(result.score, result.ranks)))),
        )
        for batch in plan.batches
        for result in batch.results[:SHOWN]
    ]
    for entry in reading.roster[:SHOWN]:
        details = [f"level {entry.level}"] if entry.level else []
        if entry.checked_in:
            details.append("checked in")
        details += filter(
            None, (entry.real_name, entry.seat and f"seat {entry.seat}", entry.discord_id and "Discord id")
        )
        if entry.old_rating and entry.name in plan.roster.ratings:
            details.append(f"rating {figure_of(entry.old_rating):g} → {plan.roster.ratings[entry.name]}")
        for name, value in plan.roster.attributes.get(entry.name, {}).items():
            details.append(f"{name} {value if isinstance(value, str | int | float) else ' / '.join(value)}")
        stated = entry.preferences.items()
        if reading.is_form:  # what they want says more than the long list of what they do not
            stated = {key: wish for key, wish in stated if wish != Preference.NEVER}.items()
        details += [f"{key} {preference.word}" for key, preference in stated]
        lines.append((None, entry.name, ", ".join(details)))
    return lines[:SHOWN]
