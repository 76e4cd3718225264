"""Standings by points, and their tie-breaks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from console.tournament.model import Match, Standing, Status, Table

MEANINGS = {
    "Points": "One for a win and a half for a draw. A bye in Swiss also gives one.",
    "Head to head": "Points from the matches among those who are level on points.",
    "Buchholz": "The points of all their opponents, added up.",
    "Sonneborn-Berger": "The points of those whom they beat, and half of those with whom they drew.",
    "Wins": "Matches or heats won, not counting byes.",
    "Heat points": "A win gives as many as the largest heat has places, and each place below one less.",
    "Last heat": "Their points in the last round.",
}

Earned = dict[
    int, list[tuple[int | None, float]]
]  # by entrant: each opponent, and the points taken from them


def ranked(
    title: str, columns: tuple[str, ...], figures: Mapping[int, tuple[float, ...]], over: bool
) -> Table:
    """`figures` lists the entrants by seed."""
    rows: list[Standing] = []
    for number, entrant in enumerate(sorted(figures, key=figures.__getitem__, reverse=True), 1):
        place = rows[-1].place if rows and rows[-1].figures == figures[entrant] else number
        rows.append(Standing(place, entrant, figures[entrant], over))
    return Table(title, columns, tuple(rows))


def round_robin(title: str, entrants: Sequence[int], matches: Sequence[Match]) -> Table:
    earned = _earned(entrants, [match for match in matches if match.status is Status.DONE])
    points = _points(earned)
    figures = {
        entrant: (
            points[entrant],
            sum(got for other, got in games if points[other] == points[entrant]),
            sum(got * points[other] for other, got in games),
            sum(got == 1 for _, got in games),
        )
        for entrant, games in earned.items()
    }
    columns = ("Points", "Head to head", "Sonneborn-Berger", "Wins")
    return ranked(title, columns, figures, not any(match.is_open for match in matches))


def swiss(entrants: Sequence[int], matches: Sequence[Match], over: bool) -> Table:
    earned = _earned(entrants, [match for match in matches if not match.is_open])
    points = _points(earned)
    figures = {
        entrant: (
            points[entrant],
            sum(points[other] for other, _ in games),
            sum(got * points[other] for other, got in games),
            sum(got == 1 for other, got in games if other is not None),
        )
        for entrant, games in earned.items()
    }
    return ranked("Standings", ("Points", "Buchholz", "Sonneborn-Berger", "Wins"), figures, over)


def heats(entrants: Sequence[int], matches: Sequence[Match], over: bool) -> Table:
    most = max((len(match.sides) for match in matches), default=0)
    scored: dict[int, dict[int, int]] = {entrant: {} for entrant in entrants}
    for match in matches:
        for entrant, rank in match.ranks.items():
            scored[entrant][match.round.number] = most - sum(other < rank for other in match.ranks.values())
    last = max((match.round.number for match in matches if match.ranks), default=0)
    figures: dict[int, tuple[float, ...]] = {
        entrant: (sum(own.values()), sum(points == most for points in own.values()), own.get(last, 0))
        for entrant, own in scored.items()
    }
    return ranked("Standings", ("Heat points", "Wins", "Last heat"), figures, over)


def _earned(entrants: Sequence[int], matches: Sequence[Match]) -> Earned:
    earned: Earned = {entrant: [] for entrant in entrants}
    for match in matches:
        sides, winner = match.sides, match.winner
        for side in sides:
            opponent = next((other for other in sides if other != side), None)
            drew = winner is None and side in match.ranks
            earned[side].append((opponent, 0.5 if drew else float(side == winner)))
    return earned


def _points(earned: Earned) -> dict[int | None, float]:
    """The opponent in a bye, who is None, has none."""
    return defaultdict(float, {entrant: sum(got for _, got in games) for entrant, games in earned.items()})
