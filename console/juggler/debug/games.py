"""Each group of a pass as the game that it would be: its sides, and the named parts of its quality."""

from collections.abc import Sequence
from typing import NamedTuple

from console.juggler.debug.steps import seated_in
from console.juggler.setup import Setup, players_in
from console.lobby import Player, Sides
from console.referee.quality import Quality


class Game(NamedTuple):
    sides: Sides
    quality: Quality

    @property
    def has_teams(self) -> bool:
        """Whether it matters who is on which side."""
        return len(self.sides) > 1 and max(map(len, self.sides)) > 1

    @property
    def parts(self) -> tuple[str, str, str, str]:
        """Preference, turns, repeats and evenness, in a few words each."""
        quality = self.quality
        repeats = quality.repeated_partners + quality.repeated_opponents
        evenness = f"sides {quality.gap:.0f} apart" if self.has_teams else f"ratings {quality.spread} apart"
        return (
            f"preference {quality.preference:.1f}",
            f"turns {quality.turns:.1f}",
            f"repeats {repeats}",
            evenness,
        )


class Games:
    """Sides take a search, so each group's are worked out once."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._known: dict[tuple[str, frozenset[str]], Game | None] = {}

    def of(self, battle: str, names: Sequence[str]) -> Game | None:
        """At the sides that the referee would choose; None if they could not start."""
        key = (battle, frozenset(names))
        if key not in self._known:
            self._known[key] = self._at_best_sides(battle, names)
        return self._known[key]

    def at(self, battle: str, sides: Sides) -> Game:
        referee = self._setup.referees[self._setup.battles[battle].category]
        return Game(sides, referee.quality(self.lineup(sides)))

    def lineup(self, sides: Sides) -> list[list[Player]]:
        units = dict.fromkeys(self._setup.unit_of[name] for side in sides for name in side)
        players = {player.name: player for player in players_in(units)}
        return [[players[name] for name in side] for side in sides]

    def _at_best_sides(self, battle: str, names: Sequence[str]) -> Game | None:
        for bin, units in seated_in(self._setup, {battle: names}).items():
            players = players_in(sorted(units, key=lambda unit: unit.index))
            if bin.minimum <= len(players) or bin.category.short_players:
                sides = self._setup.referees[bin.key].best_sides(players)
                return self.at(battle, sides) if sides else None
        return None
