"""Standings across games: each category gives points by place, and a player's best few categories count."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import isclose
from typing import NamedTuple

from console.errors import Refusal
from console.rating.places import shared_places
from console.words import count, listing

# A shorter record is made up to this many games with draws, so that one win does not beat nine out of ten.
FULL_RECORD = 3
MOST_PLACES, MOST_POINTS, MOST_COUNTED = 64, 10_000, 99

Game = Sequence[tuple[int, int, int]]  # the side, its rank and the player, for each player


@dataclass(frozen=True)
class Scoring:
    points: tuple[int, ...] = (25, 18, 15, 12, 10, 8, 6, 4, 2, 1)  # the last is for every later place too
    counted: int = 3  # how many of a player's categories

    def __post_init__(self) -> None:
        if not 1 <= len(self.points) <= MOST_PLACES:
            raise Refusal(f"Give the points for 1 to {MOST_PLACES} places.")
        if not all(0 <= points <= MOST_POINTS for points in self.points):
            raise Refusal(f"A place can earn 0 to {MOST_POINTS:,} points.")
        for place, (better, worse) in enumerate(pairwise(self.points), 2):
            if worse > better:
                raise Refusal(f"Place {place} cannot earn more than place {place - 1}.")
        if not 1 <= self.counted <= MOST_COUNTED:
            raise Refusal(f"From 1 to {MOST_COUNTED} categories can count.")

    @classmethod
    def typed(cls, points: str, counted: int) -> "Scoring":
        """From a list such as "10, 6, 3"."""
        words = points.replace(",", " ").split()
        for word in words:
            if not word.isdecimal() or len(word) > 9:
                raise Refusal(f"“{word[:20]}” is not a number of points. Write them like 10, 6, 3, 1.")
        return cls(tuple(map(int, words)), counted)

    def for_place(self, place: int) -> int:
        return self.points[min(place, len(self.points)) - 1]

    def __str__(self) -> str:
        points = listing([str(points) for points in self.points], MOST_PLACES)
        best = "category counts" if self.counted == 1 else f"{self.counted} categories count"
        return (
            f"Places in each category earn {points}, and a player's best {best}. "
            "A place comes from the tournament, or else from the share of games won. "
            "Coming last every time earns nothing. "
            "Between equal totals, the better record where they scored is ahead."
        )


@dataclass(slots=True)
class Record:
    """One player's games in one category. A first place that is shared is a draw, as on the boards."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    score: float = 0  # for each game, the share of the other sides that they beat; a tie is half

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float:
        """Rounded, so that equal records are equal whatever the order in which they were added up."""
        missing = max(0, FULL_RECORD - self.games)
        return round((self.score + missing / 2) / (self.games + missing), 9) if self.score else 0


class Part(NamedTuple):
    """What one category gave a player."""

    category: int
    place: int
    field: int  # how many were placed
    points: int
    record: Record | None  # None if the place is from a tournament
    share: float  # the record's; or how far up the tournament they came, from 0 for last to 1 for first
    counts: bool = True


class Standing(NamedTuple):
    place: int
    player: int
    points: int
    parts: tuple[Part, ...]  # best first


def records(games: Iterable[Game]) -> dict[int, Record]:
    """By player. A lone side played against the game, and won if its rank is 1."""
    found: dict[int, Record] = defaultdict(Record)
    for game in games:
        ranks = sorted({side: rank for side, rank, _ in game}.values())
        rivals = len(ranks) - 1
        for _, rank, player in game:
            record = found[player]
            if rivals:
                ahead, level = ranks.index(rank), ranks.count(rank) - 1
                record.score += (rivals - ahead - level / 2) / rivals
            else:
                ahead, level = rank > 1, 0
                record.score += not ahead
            if ahead:
                record.losses += 1
            elif level:
                record.draws += 1
            else:
                record.wins += 1
    return dict(found)


def standings(
    played: Mapping[int, Mapping[int, Record]], tournaments: Mapping[int, Mapping[int, int]], scoring: Scoring
) -> list[Standing]:
    """Best first. Both are by category and player, and a tournament's places replace the records.

    Turning up earns nothing: no points go to a record of nothing but last places, or to a tournament's last.
    """
    parts: dict[int, list[Part]] = defaultdict(list)
    for category, places in tournaments.items():
        last = max(places.values(), default=1)
        for player, place in places.items():
            points = scoring.for_place(place) if place < last or place == 1 else 0
            share = (last - place) / (last - 1) if last > 1 else 1
            parts[player].append(Part(category, place, len(places), points, None, share))
    for category, field in played.items():
        if not tournaments.get(category):
            ranked = sorted(((record.share, player) for player, record in field.items()), reverse=True)
            for place, (share, player) in zip(shared_places(s for s, _ in ranked), ranked, strict=True):
                points = scoring.for_place(place) if share else 0
                parts[player].append(Part(category, place, len(field), points, field[player], share))

    merits = {}
    for player, own in parts.items():
        own.sort(key=lambda part: (-part.points, -part.share, part.category))
        own[scoring.counted :] = [part._replace(counts=False) for part in own[scoring.counted :]]
        merits[player] = _merit(own)
    order = sorted(merits, key=merits.__getitem__, reverse=True)
    return [
        Standing(place, player, merits[player][0], tuple(parts[player]))
        for place, player in zip(shared_places(merits[player] for player in order), order, strict=True)
    ]


def _merit(parts: Sequence[Part]) -> tuple[int, float]:
    """The total, and the mean share behind it. A sum of shares would favour whoever played more."""
    earning = [part for part in parts if part.counts and part.points] or parts[:1]
    mean_share = sum(part.share for part in earning) / len(earning)
    return sum(part.points for part in earning), round(mean_share, 8)


def tally(record: Record) -> str:
    """'won 2 of 5 games, 1 drawn'. Wins alone do not tell how somebody did in races."""
    words = [f"won {record.wins} of {count(record.games, 'game')}"]
    if record.draws:
        words.append(f"{record.draws} drawn")
    if not isclose(record.score, record.wins + record.draws / 2):
        words.append(f"beat {record.score / record.games:.0%} of their rivals")
    return ", ".join(words)


def describe(record: Record) -> str:
    """The tally, and what a short one is worth."""
    if isclose(record.share, record.score / record.games, abs_tol=0.005):
        return tally(record)
    return (
        f"{tally(record)}. So that one lucky game does not decide, a record is filled up to "
        f"{FULL_RECORD} games with draws, which makes this one {record.share:.0%}"
    )
