"""Large matches. Their rules look only at who is in one, so any teams of lawful sizes will do."""

from functools import partial

import numpy as np

from console.flexmatch.rules.board import Entry, Lineup, heads, members
from console.flexmatch.search.ordering import Approach, neediest
from console.flexmatch.search.pool import TicketPool

_MOST_SWAPS = 60
_EVEN_ENOUGH = 1e-9


def as_large_match(pool: TicketPool) -> Approach:
    """As AWS describes it: backfill first, then from the oldest ticket, into the most open places."""
    by_age = np.arange(len(pool.parties), dtype=np.intp)
    return Approach(by_age, neediest, "high", by_age=True, finish=partial(evened, pool))


def evened(pool: TicketPool, lineup: Lineup) -> Lineup:
    """The same players, in teams filled by their open places and then evened out on the attribute."""
    teams = _dealt(pool, lineup)
    values = pool.board.values((pool.rule_set.algorithm.balanced_attribute, None))
    totals = {entry: sum(values[entry.index]) for entry in members(teams)}
    for _ in range(_MOST_SWAPS):
        means = {at: sum(totals[e] for e in team) / heads(team) for at, team in enumerate(teams) if team}
        ranked = sorted(means, key=means.__getitem__)
        pairs = [(ranked[-1], weak) for weak in ranked[:-1]] + [
            (strong, ranked[0]) for strong in ranked[1:-1]
        ]
        if not any(_swap(teams[a], teams[b], means[a] - means[b], totals) for a, b in pairs):
            break
    return [sorted(team, key=lambda entry: entry.index) for team in teams]


def _dealt(pool: TicketPool, lineup: Lineup) -> Lineup:
    """Large parties go first, so that single players can level the numbers. Who is playing stays put."""
    board, stage = pool.board, pool.stage_of(members(lineup))
    board.seat([entry for entry in team if entry.ticket.backfill] for team in lineup)
    for entry in sorted((e for e in members(lineup) if not e.ticket.backfill), key=lambda e: -e.size):
        board.add(entry, neediest(board, stage)[0])
    return board.lineup() if pool.fits(stage) else [list(team) for team in lineup]


def _swap(strong: list[Entry], weak: list[Entry], gap: float, totals: dict[Entry, float]) -> bool:
    """Exchanges the two parties of one size that narrow the gap between the teams' means the most."""
    ours, theirs = ([entry for entry in team if not entry.ticket.backfill] for team in (strong, weak))
    if not (ours and theirs):
        return False
    moved = np.subtract.outer([totals[e] for e in ours], [totals[e] for e in theirs])
    left = abs(gap - moved * (1 / heads(strong) + 1 / heads(weak)))
    left[np.not_equal.outer([e.size for e in ours], [e.size for e in theirs])] = np.inf
    one, other = divmod(int(left.argmin()), len(theirs))
    if left[one, other] >= gap - _EVEN_ENOUGH:
        return False
    strong[strong.index(ours[one])], weak[weak.index(theirs[other])] = theirs[other], ours[one]
    return True
