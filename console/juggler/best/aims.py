"""Best's aims in their order, and what any seating scores on each."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from console.juggler.moves import Seated, count_moves
from console.juggler.pool import Unit
from console.juggler.setup import Bin, Setup, heads, players_in
from console.words import stopwatch

# What a minute of waiting is worth, in rating points, between two who have had as many turns.
WAIT_WORTH = 8.0


class Aim(StrEnum):
    """Each counts only among seatings that tie on those above it."""

    OVERDUE = "overdue seated"
    LATENESS = "times overdue"
    SEATED = "players seated"
    PRIORITIES = "priorities"
    TURNS = "turns"
    MOVES = "moves"
    WAITING = "waiting ended"
    GAMES = "game cost"
    GAMES_AND_WAITS = "games and waits"  # once games have been played, the last two are weighed together

    @property
    def meaning(self) -> str:
        better = "Less" if self in _LESS_IS_BETTER else "More"
        return f"{_MEANINGS[self]}. {better} is better."

    def figure(self, score: float) -> str:
        return stopwatch(score) if self is Aim.WAITING else f"{score:,.1f}".removesuffix(".0")

    def gain(self, before: "Scores", after: "Scores") -> float:
        """Above 0 if `after` is the better on this aim."""
        return (after[self] - before[self]) * (-1 if self in _LESS_IS_BETTER else 1)


Scores = Mapping[Aim, float]  # in the aims' order

PROVEN_AIMS = (Aim.OVERDUE, Aim.LATENESS, Aim.SEATED, Aim.PRIORITIES)  # the others are met by swaps
_LESS_IS_BETTER = (Aim.TURNS, Aim.MOVES, Aim.GAMES, Aim.GAMES_AND_WAITS)
_MEANINGS = {
    Aim.OVERDUE: "How many overdue players have a game",
    Aim.LATENESS: "The waits of those who have a game, in whole multiples of the overdue limit",
    Aim.SEATED: "How many players have a game",
    Aim.PRIORITIES: "Each seated player's preference, plus 0.5 for a battle that they chose",
    Aim.TURNS: "The seated players' games tonight, and those counted for them after a late start or a break",
    Aim.MOVES: "How many players must get up",
    Aim.WAITING: "How long the seated players have waited, all together",
    Aim.GAMES: "Repeated partners and opponents, and unevenness, in rating points",
    Aim.GAMES_AND_WAITS: (
        "Repeated partners and opponents, and unevenness, in rating points, "
        f"plus {WAIT_WORTH:g} for each minute that those left out have waited"
    ),
}


def deciding(before: Scores, after: Scores) -> Aim | None:
    """The first aim on which two seatings differ."""
    return next((aim for aim in before if before[aim] != after[aim]), None)


class Scorer:
    """It remembers each game's cost, since the seatings of one pass share most of their games."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._costs: dict[tuple[str, frozenset[Unit]], float] = {}
        self._lateness_matters = any(unit.overdue > 1 for unit in setup.units)

    def __call__(self, seated: Seated, cost_of_sides: float = 0) -> Scores:
        """`cost_of_sides` is what it costs to play some game at other sides than its best."""
        setup = self._setup
        units = [unit for group in seated.values() for unit in group]
        merit = sum([unit.size * setup.merit(unit, bin) for bin, group in seated.items() for unit in group])
        cost = sum([self.cost(bin, group) for bin, group in seated.items() if group])
        scores = {
            Aim.OVERDUE: heads([unit for unit in units if unit.overdue]),
            Aim.LATENESS: sum([unit.size * unit.overdue for unit in units]),
            Aim.SEATED: heads(units),
            Aim.PRIORITIES: merit / 2,
            Aim.TURNS: sum([unit.size * unit.turns for unit in units]),
            Aim.MOVES: count_moves(setup, seated),
        }
        if setup.history:
            unended = sum([unit.waited for unit in setup.units]) - sum([unit.waited for unit in units])
            scores[Aim.GAMES_AND_WAITS] = round(cost + cost_of_sides + WAIT_WORTH * unended / 60)
        else:
            scores[Aim.WAITING] = sum([int(member.waited) for unit in units for member in unit.members])
            scores[Aim.GAMES] = round(cost + cost_of_sides)
        if not self._lateness_matters:
            del scores[Aim.LATENESS]
        return scores

    def cost(self, bin: Bin, group: Sequence[Unit]) -> float:
        key = (bin.key, frozenset(group))
        if key not in self._costs:
            self._costs[key] = self._setup.referees[bin.key].cost(players_in(group))
        return self._costs[key]
