"""Reads results back in bulk, in the order played."""

import itertools
from collections.abc import Iterator

from console.desk.results import NewResult
from console.store import bulk


def stored_results(
    category: int | None = None, since: float = -1e18, until: float = 1e18
) -> Iterator[tuple[int, int, NewResult]]:
    """Each with its id and its category. Call while reading."""
    within = "" if category is None else f"r.category_id = {category:d} AND"
    rows = bulk.execute(
        "SELECT r.id, r.category_id, r.played_at, r.walkover, r.voided, r.score, r.note, "
        "e.team, e.id, e.rank, e.player_id, e.level, e.forfeit "
        f"FROM result r JOIN entry e ON e.result_id = r.id WHERE {within} r.played_at BETWEEN ? AND ? "
        "ORDER BY r.played_at, r.id",
        (since, until),
    )
    for head, entries in itertools.groupby(rows, key=lambda row: row[:7]):
        result, category_id, played_at, walkover, voided, score, note = head
        teams: dict[int, list[int]] = {}
        ranks, levels, forfeits = {}, {}, []
        for team, _, rank, player, level, forfeit in sorted(entry[7:] for entry in entries):
            teams.setdefault(team, []).append(player)
            ranks[team], levels[player] = rank, level
            if forfeit:
                forfeits.append(player)
        details = (forfeits, bool(walkover), bool(voided), score, note)
        yield (
            result,
            category_id,
            NewResult([*teams.values()], [*ranks.values()], played_at, *details, levels=levels),
        )
