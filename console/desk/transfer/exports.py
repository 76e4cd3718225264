"""Writes what the database holds to a file, in the format of the file's extension."""

import json
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

from console.desk.core.action import Desk
from console.desk.discord import members
from console.desk.ladder import boards
from console.desk.ladder.boards import Board, Standing
from console.desk.ladder.results import stored_results
from console.desk.ladder.seasons import ALL_TIME, Season
from console.desk.league import categories, roster
from console.desk.league.categories import CategoryInfo
from console.desk.transfer import adjustments
from console.errors import Refusal
from console.files.export import tables
from console.files.export.html_board import write_page
from console.files.export.tables import Cell
from console.files.values.dates import local_time
from console.files.values.records import ImportedMatch, RosterEntry
from console.rating import stored_state
from console.rating.replay import shown_rating
from console.store import bulk
from console.words import count

PAGE_EXTENSIONS = (".html", ".htm")


class ExportSubject(StrEnum):
    RESULTS = "results"
    ROSTER = "roster"
    BOARD = "board"
    HISTORY = "history"


def export(
    desk: Desk,
    path: Path,
    subject: ExportSubject,
    category: str | None = None,
    board: Board = Board.SKILL,
    season: Season = ALL_TIME,
) -> int:
    """Returns how many results, players or rows were written. A board defaults to the first category."""
    if path.exists() and path.samefile(desk.store.path):
        raise Refusal(f"{path} is the database itself.")
    if subject is not ExportSubject.BOARD and path.suffix.lower() in PAGE_EXTENSIONS:
        raise Refusal(f"{path}: only a board can be a web page.")
    with desk.reading():
        known = categories.listed(desk)
        chosen = known if category is None else (categories.pick(known, category),)
        if subject is ExportSubject.BOARD:
            return _board(desk, path, chosen[0], board, season)
        if subject is ExportSubject.ROSTER:
            entries = _roster(desk)
            tables.write_roster(path, entries, [each.limits for each in known])
            return len(entries)
        if subject is ExportSubject.HISTORY:
            rows = [row for each in chosen for row in _history(each)]
            header = "category player played_at game rating mu sigma raw_points wins losses draws"
            tables.write_table(path, header.split(), rows, "Rating histories")
            return len(rows)
        matches = list(_matches({each.id: each.key for each in chosen}))
        adjusted = adjustments.exported({each.id: each.key for each in chosen})
    tables.write_results(path, matches, adjusted)
    return len(matches)


def summary(path: Path, subject: ExportSubject, written: int) -> str:
    unit = {ExportSubject.RESULTS: "result", ExportSubject.HISTORY: "row"}.get(subject, "player")
    return f"Wrote {count(written, unit)} to {path}."


def _roster(desk: Desk) -> list[RosterEntry]:
    accounts = members.accounts(desk)
    attributes = {
        player: {
            name: value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            for name, value in json.loads(stored).items()
        }
        for player, stored in bulk.execute("SELECT id, attributes FROM player")
    }
    return [
        RosterEntry(
            m.name,
            m.level,
            m.preferences,
            m.here,
            real_name=m.real_name,
            seat=m.seat,
            attributes=attributes[m.id],
            discord_id=str(accounts[m.id][0]) if m.id in accounts else "",
        )
        for m in roster.members(desk)
    ]


def _matches(keys: dict[int, str]) -> Iterator[ImportedMatch]:
    names = dict(bulk.execute("SELECT id, name FROM player"))
    for _, category, r in stored_results(next(iter(keys)) if len(keys) == 1 else None):
        yield ImportedMatch(
            r.played_at,
            tuple(tuple(names[player] for player in team) for team in r.teams),
            tuple(r.ranks),
            r.walkover,
            tuple(names[player] for player in r.forfeits),
            r.score,
            r.note,
            keys[category],
            {names[player]: level for player, level in r.levels.items()},
            r.voided,
        )


def _board(desk: Desk, path: Path, category: CategoryInfo, board: Board, season: Season) -> int:
    def tier(standing: Standing) -> list[Cell]:
        return [standing.tier.name if standing.tier else ""] if category.tiers else []

    standings = boards.leaderboard(desk, category.id, board, season=season)
    if path.suffix.lower() in PAGE_EXTENSIONS:
        rated = category.rating.rated
        lines: list[list[Cell]] = [
            [
                s.place,
                f"{s.name} ?" if s.provisional else s.name,
                *([s.score] if rated else []),
                s.state.wins,
                s.state.losses,
                s.state.draws,
                *tier(s),
            ]
            for s in standings
        ]
        today = local_time(min(desk.clock(), season.ends_at))
        subtitle = f"As of {today.day} {today:%B %Y}."
        if any(s.provisional for s in standings):
            subtitle += " ? marks a provisional rating."
        write_page(
            path,
            [
                "Player",
                *([board.caption] if rated else []),
                "Wins",
                "Losses",
                "Draws",
                *(["Tier"] if category.tiers else []),
            ],
            lines,
            f"{category.title} ladder" + ("" if season == ALL_TIME else f": {season.name}"),
            f"{subtitle} {boards.note_on_negatives(standings)}".strip(),
        )
    else:
        rows: list[list[Cell]] = [
            [
                s.place,
                s.name,
                s.score,
                s.state.mu,
                s.state.sigma,
                s.state.wins,
                s.state.losses,
                s.state.draws,
                s.provisional,
                *tier(s),
            ]
            for s in standings
        ]
        header = ["place", "name", "rating", "mu", "sigma", "wins", "losses", "draws", "provisional"]
        header += ["tier"] if category.tiers else []
        tables.write_table(path, header, rows, category.title)
    return len(standings)


def _history(category: CategoryInfo) -> Iterator[list[Cell]]:
    for name, stored in bulk.execute(
        "SELECT p.name, r.form FROM rating_point r JOIN player p ON p.id = r.player WHERE r.category = ? "
        "ORDER BY p.key, r.played_at, r.result",
        (category.id,),
    ):
        state = stored_state.unpack(stored)
        yield [
            *(category.key, name, local_time(state.played_at).isoformat(), state.games),
            *(
                shown_rating(category.rating, state),
                state.mu,
                state.sigma,
                state.raw,
                state.wins,
                state.losses,
                state.draws,
            ),
        ]
