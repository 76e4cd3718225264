"""Fits whole parties into teams of given sizes."""

from collections.abc import Iterator, Sequence

MOST_TRIES = 20_000


def pack(parties: Sequence[int], room: Sequence[int]) -> list[int] | None:
    """A team for each party, given their sizes from the largest down. None if there is no way, or
    none within `MOST_TRIES`, which only dozens of parties in many teams can use up.
    """
    left = list(room)
    chosen: list[int] = []
    options: list[Iterator[int]] = []
    seen: set[tuple[int, ...]] = set()
    while len(chosen) < len(parties) and len(seen) < MOST_TRIES:
        if len(options) == len(chosen):
            state = tuple(sorted(left))
            options.append(iter(()) if state in seen else _teams_with_room(left, parties[len(chosen)]))
            seen.add(state)
        team = next(options[-1], None)
        if team is not None:
            left[team] -= parties[len(chosen)]
            chosen.append(team)
        elif chosen:
            options.pop()
            team = chosen.pop()
            left[team] += parties[len(chosen)]
        else:
            return None
    return chosen if len(chosen) == len(parties) else None


def _teams_with_room(left: Sequence[int], size: int) -> Iterator[int]:
    """One team for each amount of room: an exact fit first, and a single spare place last."""
    by_room = {room: team for team, room in enumerate(left) if room >= size}
    return iter([by_room[room] for room in sorted(by_room, key=lambda room: (room == size + 1, room))])
