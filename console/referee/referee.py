"""The referee of one category."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property
from itertools import chain, combinations
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from console.errors import Refusal
from console.lobby import Category, JugglerRules, Player, Shape, Sides, eligibility
from console.referee.history import History
from console.referee.quality import SPREAD_COST, Quality, repeat_costs
from console.referee.two_sides import Block, TwoSides
from console.words import count, listing

if TYPE_CHECKING:
    from console.referee.rule_sets import Group

_WEIGHED_BY_SIDES = 6  # players. A larger group can nearly always be divided evenly.
_WEIGHED_BY_REPEATS = 12


class Cause(Enum):
    BARRED = auto()
    KEPT_APART = auto()
    NUMBERS = auto()
    PARTY = auto()
    RULE_SET = auto()


class Objection(NamedTuple):
    cause: Cause
    clause: str  # for the operator

    @property
    def public(self) -> str:
        """For players. A rule set can hold block lists, so both kinds of secret read alike."""
        secret = self.cause in (Cause.KEPT_APART, Cause.RULE_SET)
        return "the house rules allow no game of just these players" if secret else self.clause


class Referee:
    """Players are listed longest wait first. A pinned one may play whatever their preference or level."""

    def __init__(
        self, category: Category, rules: JugglerRules, history: History | None = None, in_queue: bool = False
    ) -> None:
        """`in_queue`, only the rule set says how few will do, and its expansions come in their own time."""
        self.category, self._rules, self._in_queue = category, rules, in_queue
        self._history = history or History()

    def fewest(self, players: Sequence[Player]) -> int:
        """How many a game of these players needs."""
        if self._in_queue:
            return 1
        short = self.category.short_players
        if short and any(self._rules.starts_short(player.waited) for player in players):
            return min(short, self.category.min_players)
        return self.category.min_players

    @cached_property
    def largest_side(self) -> int:
        if self._team_sizes:
            return max(self._team_sizes)
        most = self.category.max_players
        if self.category.shape is Shape.TWO_TEAMS:
            return most // 2 if self.category.equal_teams else (most + 1) // 2
        return 1 if self.category.shape is Shape.FREE_FOR_ALL else most

    def allows(self, players: Sequence[Player]) -> bool:
        if self.objection_to_company(players) or self._objection_to_number(players):
            return False
        plain = not self.category.rule_set and not any(p.party or p.avoids_as_partner for p in players)
        return plain or self.best_sides(players) is not None

    def objection(self, players: Sequence[Player]) -> Objection | None:
        """Why they cannot start a game as they are."""
        if found := self.objection_to_company(players) or self._objection_to_number(players):
            return found
        return None if self.allows(players) else self._objection_to_every_split(players)

    def objection_to_company(self, players: Sequence[Player]) -> Objection | None:
        """What stands in their way whoever else joins them."""
        here = {player.name for player in players}
        for player in players:
            if player.movable and (barred := eligibility.why_barred(player, self.category)):
                return Objection(Cause.BARRED, barred)
            for other in here.intersection(player.avoids):
                return Objection(Cause.KEPT_APART, f"{player.name} and {other} are kept apart")
        for block in self._blocks(players) if any(player.party for player in players) else ():
            if len(block) > self.largest_side:
                names, title = listing([player.name for player in block]), self.category.title
                room = (
                    "everyone plays alone" if self.largest_side == 1 else f"a side holds {self.largest_side}"
                )
                return Objection(Cause.PARTY, f"{names} play on one side, and in {title} {room}")
        return None

    def objection_to_sides(self, sides: Sequence[Sequence[Player]]) -> Objection | None:
        """For sides that are given, such as after a swap or a substitution."""
        players = list(chain(*sides))
        found = self.objection_to_company(players) or self._objection_to_number(players)
        if found := found or self.objection_to_lineup(sides):
            return found
        if self.category.rule_set and not self._group(self._blocks(players)).allows(_names(sides)):
            return Objection(Cause.RULE_SET, f"the rule set of {self.category.title} forbids these sides")
        return None

    def objection_to_lineup(self, sides: Sequence[Sequence[Player]]) -> Objection | None:
        """What is wrong with who is on which side, the rule set apart."""
        players = list(chain(*sides))
        side_of = {player.name: number for number, side in enumerate(sides) for player in side}
        for player in players:
            for other in player.avoids_as_partner:
                if side_of.get(other) == side_of[player.name]:
                    return Objection(Cause.KEPT_APART, f"{player.name} and {other} are kept off one side")
        for block in self._blocks(players):
            if len({side_of[player.name] for player in block}) > 1:
                return Objection(Cause.PARTY, f"{listing([p.name for p in block])} play on one side")
        if not self._sizes_fit(_names(sides)):
            return Objection(Cause.NUMBERS, f"the sides would be {' v '.join(str(len(s)) for s in sides)}")
        return None

    def best_sides(self, players: Sequence[Player], newcomers: Collection[str] = ()) -> Sides | None:
        return next(self.lawful_sides(players, newcomers), None)

    def lawful_sides(self, players: Sequence[Player], newcomers: Collection[str] = ()) -> Iterator[Sides]:
        """From the best on: the most equal in number, then by `quality`."""
        blocks = self._blocks(players)
        candidates = self._candidates(blocks, newcomers)
        if not self.category.rule_set:
            return filter(self._sizes_fit, candidates)
        enemies = [{player.name, other} for player in players for other in player.avoids_as_partner]
        return (
            sides
            for sides in self._group(blocks).lawful(candidates)
            if self._sizes_fit(sides) and not any(pair <= set(side) for pair in enemies for side in sides)
        )

    def forced_sides(self, players: Sequence[Player]) -> Sides:
        """For an operator who overrules: everyone plays, and parties are split only if they must be."""
        if lawful := self.best_sides(players):
            return lawful
        blocks = self._blocks(players)
        sides = next(self._candidates(blocks), ())
        sizes = list(map(len, sides))
        if not sides or max(sizes) > min(self.largest_side, min(sizes) + 1):
            blocks = [[replace(player, avoids_as_partner=())] for player in players]
            sides = next(self._candidates(blocks))
        if self.category.rule_set and len(nearest := self._group(blocks).nearest_to_lawful(sides)) > 1:
            return nearest
        return sides

    def most_whom_the_rule_set_allows(self, players: Sequence[Player], seats: int) -> set[str]:
        """The names of a game that the rule set's own search finds among them."""
        return self._group(self._blocks(players)).most_who_can_play(seats)

    def quality(self, sides: Sequence[Sequence[Player]]) -> Quality:
        key, players = self.category.key, list(chain(*sides))
        side_of = {player.name: number for number, side in enumerate(sides) for player in side}
        partners = opponents = 0
        for one, other in combinations(side_of, 2):
            together, opposed = self._history.meetings(one, other)
            if side_of[one] == side_of[other]:
                partners += together
            else:
                opponents += opposed
        totals = [sum(player.rating_in(key) for player in side) for side in sides]
        ratings = [player.rating_in(key) for player in players]
        return Quality(
            preference=fmean(player.preference(key) for player in players),
            turns=fmean(player.turns for player in players),
            repeated_partners=partners,
            repeated_opponents=opponents,
            gap=max(totals) - min(totals),
            spread=max(ratings) - min(ratings),
        )

    def cost(self, players: Sequence[Player], partners: Collection[str] = ()) -> float:
        """The repeats and the unevenness of a group at its best sides, in rating points. It must be quick.

        `partners` are to be on one side.
        """
        ratings = [player.rating_in(self.category.key) for player in players]
        spread = max(ratings) - min(ratings)
        if (
            self._side_count == 2
            and len(players) <= _WEIGHED_BY_SIDES
            and (blocks := self._blocks(players))[1:]
        ):
            return (
                TwoSides(blocks, self.category, self._rules, self._history).least_cost(partners)
                + SPREAD_COST * spread
            )
        if not self._history or len(players) > _WEIGHED_BY_REPEATS:
            return spread
        met = sum(sum(self._history.meetings(a.name, b.name)) for a, b in combinations(players, 2))
        return spread + met * repeat_costs(self._rules.lean, 0, len(players) // 2)[1]

    def cost_of_sides(self, sides: Sequence[Sequence[Player]]) -> float:
        """What the choice among lawful sides goes by, in rating points."""
        if len(sides) != 2:
            return self.quality(sides).gap
        blocks, second = self._blocks(list(chain(*sides))), {player.name for player in sides[1]}
        mask = sum(1 << at for at, block in enumerate(blocks) if block[0].name in second)
        return TwoSides(blocks, self.category, self._rules, self._history).rank(mask).cost

    @cached_property
    def _team_sizes(self) -> list[int]:
        """The most that each of the rule set's teams can ever hold."""
        if not self.category.rule_set:
            return []
        from console.referee.rule_sets import loaded

        stages = loaded(self.category.rule_set).stages
        return [
            max(sizes)
            for sizes in zip(*([s.team.max_players for s in each.slots] for each in stages), strict=True)
        ]

    @cached_property
    def _side_count(self) -> int:
        if self._team_sizes:
            return len(self._team_sizes)
        counts = {Shape.TWO_TEAMS: 2, Shape.FREE_FOR_ALL: self.category.max_players}
        return counts.get(self.category.shape or Shape.COOP, 1)

    def _blocks(self, players: Sequence[Player]) -> list[Block]:
        blocks: dict[Hashable, list[Player]] = {}
        for player in players:
            bound = player.party and not player.rivals and self._rules.keep_parties
            blocks.setdefault((player.party,) if bound else player.name, []).append(player)
        return list(blocks.values())

    def _group(self, blocks: Sequence[Block]) -> "Group":
        from console.referee.rule_sets import Group, loaded

        category, heads = self.category, sum(map(len, blocks))
        short = category.short_players if not self._in_queue and heads < category.min_players else None
        return Group(
            loaded(category.rule_set or "", short), blocks, category.key, self._rules, not self._in_queue
        )

    def _candidates(self, blocks: Sequence[Block], newcomers: Collection[str] = ()) -> Iterator[Sides]:
        players = list(chain(*blocks))
        if self._side_count == 1:
            here = {player.name for player in players}
            if self.category.shape is None or all(here.isdisjoint(p.avoids_as_partner) for p in players):
                yield _names([players])
        elif self._side_count == 2:
            if len(blocks) > 1:
                yield from TwoSides(blocks, self.category, self._rules, self._history).ranked(newcomers)
        elif len(blocks) <= self._side_count:
            yield _names(blocks)
        else:
            yield from self._balanced_teams(blocks, newcomers)

    def _balanced_teams(self, blocks: Sequence[Block], newcomers: Collection[str]) -> Iterator[Sides]:
        from console.rating.balance import Entrant, balance  # brings numpy, which most games can do without

        entrants = [
            Entrant(player.name, player.rating_in(self.category.key), at, player.name in newcomers)
            for at, block in enumerate(blocks)
            for player in block
        ]
        exponent, solo_from = self._rules.party_exponent, self._rules.party_solo_from
        with suppress(Refusal):  # the parties allow no even sizes
            teams = balance(
                entrants,
                self._side_count,
                on=self.category.balance_on,
                exponent=exponent,
                solo_from=solo_from,
            )
            yield tuple(tuple(entrant.name for entrant in team) for team in teams)

    def _sizes_fit(self, sides: Sides) -> bool:
        if self._side_count == 1:
            return True
        extra = max(map(len, sides)) - min(map(len, sides))
        if self.wants_equal_teams:
            return len(sides) == 2 and not extra
        return len(sides) > 1 and (extra <= 1 or bool(self.category.rule_set))

    @cached_property
    def wants_equal_teams(self) -> bool:
        """Not where the rule set makes one side larger on purpose."""
        return self.category.equal_teams and self._side_count == 2 and len(set(self._team_sizes)) <= 1

    def _objection_to_number(self, players: Sequence[Player]) -> Objection | None:
        heads, title = len(players), self.category.title
        if heads < (fewest := self.fewest(players)):
            return Objection(Cause.NUMBERS, f"{title} needs {count(fewest, 'player')}, not {heads}")
        if heads % 2 and self.wants_equal_teams:
            return Objection(Cause.NUMBERS, f"{title} has equal teams, which {heads} players cannot make")
        return None

    def _objection_to_every_split(self, players: Sequence[Player]) -> Objection:
        blocks = self._blocks(players)
        without_enemies = [replace(player, avoids_as_partner=()) for player in players]
        if without_enemies != list(players) and self.best_sides(without_enemies):
            here = {player.name for player in players}
            pairs = [
                f"{p.name} and {other}" for p in players for other in p.avoids_as_partner if other in here
            ]
            return Objection(Cause.KEPT_APART, f"{pairs[0]} are kept off one side, and no sides allow it")
        without_parties = [replace(player, party=None) for player in without_enemies]
        if len(blocks) < len(players) and self.best_sides(without_parties):
            parties = [listing([player.name for player in block]) for block in blocks if len(block) > 1]
            subject = f"the party of {parties[0]}" if len(parties) == 1 else f"{len(parties)} parties"
            return Objection(Cause.PARTY, f"no even sides can be made that keep {subject} whole")
        broken, about_numbers = self._group(blocks).objection() if self.category.rule_set else ("", False)
        cause = Cause.NUMBERS if about_numbers else Cause.RULE_SET
        return Objection(cause, broken or f"no sides of these players suit {self.category.title}")


def _names(sides: Sequence[Sequence[Player]]) -> Sides:
    return tuple(tuple(player.name for player in side) for side in sides)
