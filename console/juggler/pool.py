"""Who takes part in a pass, grouped into the units that are seated whole."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from console.lobby import Battle, Lobby, Player, Preference, State
from console.rating.party import party_skill
from console.words import listing, stopwatch

_ROUND_UP = 0.999  # seconds, so that a cooldown that still runs never reads 0:00


@dataclass(eq=False, slots=True)
class Unit:
    """A lone player, or the members of a party."""

    index: int  # in lobby order, by the member who has waited longest
    members: tuple[Player, ...]
    names: tuple[str, ...]
    size: int
    party: str | None
    home: str | None  # the battle that all of them sit in
    fixed: str  # why the unit is immovable, as a clause; empty if it is not
    tied_to: str | None  # the only battle it may join, since the rest of its party is fixed there
    level: int
    preferences: Mapping[str, Preference]  # by the key of each category that has a battle
    ratings: Mapping[str, int]
    manual: bool
    widening: int  # what its wait adds to a rating gap
    overdue: int  # its wait, in whole multiples of the overdue limit
    waited: float
    turns: int
    avoids: frozenset[str]  # the players with whom it may not be in a game, whoever of two said so
    left: frozenset[str]  # the battles that its members have just walked out of
    no_time_for: frozenset[str]
    banned_from: frozenset[str]

    @property
    def name(self) -> str:
        return listing(self.names)

    @property
    def is_one_side(self) -> bool:
        """Whether it is a party that has not asked to play against each other."""
        return self.size > 1 and not self.members[0].rivals

    def preference(self, category: str) -> Preference:
        return self.preferences[category]


class Pool:
    def __init__(self, lobby: Lobby) -> None:
        self._rules = lobby.rules
        self._battles = {battle.name: battle for battle in lobby.battles}
        self._categories = list(dict.fromkeys(battle.category for battle in lobby.battles))
        self._fixed = {player.name: why for player in lobby.players if (why := self._immovable(player))}
        self._tied: dict[str, str] = {}
        self._avoids: dict[str, set[str]] = defaultdict(set)
        for player in lobby.players:
            for other in player.avoids:
                self._avoids[player.name].add(other)
                self._avoids[other].add(player.name)
        parties: dict[str, list[Player]] = defaultdict(list)
        for player in lobby.players:
            if self._party(player) and player.state in (State.READY, State.PLAYING):
                parties[self._party(player)].append(player)
        for members in parties.values():
            self._bind(members)

        self.outside: dict[str, str] = {}  # why each other player takes no part, as a clause
        groups: dict[object, list[Player]] = defaultdict(list)
        for player in lobby.players:
            if why := self._exclusion(player):
                self.outside[player.name] = why
            else:
                groups[self._group(player)].append(player)
        self.units = [self._unit(index, members) for index, members in enumerate(groups.values())]

    def _party(self, player: Player) -> str:
        return (player.party or "") if self._rules.keep_parties else ""

    def _battle(self, player: Player) -> Battle | None:
        return None if player.battle is None else self._battles[player.battle]

    def _immovable(self, player: Player) -> str:
        if not player.movable:
            return f"{player.name} is pinned"
        if player.battle is not None and (left := self._rules.cooldown_left(player.since_move)):
            return f"{player.name} is in the cooldown after a move for another {stopwatch(left + _ROUND_UP)}"
        return ""

    def _exclusion(self, player: Player) -> str:
        if player.state != State.READY:
            return f"{player.name} is {player.state}"
        battle = self._battle(player)
        if battle is not None and not battle.managed:
            why = "is reserved for a match" if battle.reserved else "the juggler does not manage"
            return f"{player.name} is in {battle.name}, which {why}"
        if (fixed := self._fixed.get(player.name)) and (battle is None or battle.running):
            return fixed
        return ""

    def _bind(self, members: Sequence[Player]) -> None:
        """A party with a member who cannot be moved can only gather round that member."""
        stuck = [member for member in members if member.name in self._fixed or self._exclusion(member)]
        if not stuck:
            return
        first = stuck[0]
        cause = self._exclusion(first) or self._fixed[first.name]
        can_gather = all(member.battle == first.battle and not self._exclusion(member) for member in stuck)
        for member in members:
            if can_gather and first.battle is not None and member.battle != first.battle:
                self._tied[member.name] = first.battle
            elif member not in stuck:
                self._fixed[member.name] = f"{member.name} stays with the party, and {cause}"

    def _group(self, player: Player) -> object:
        if not (party := self._party(player)):
            return player.name
        return (party, player.battle) if player.name in self._fixed else (party,)

    def _unit(self, index: int, members: Sequence[Player]) -> Unit:
        first, rules = members[0], self._rules
        preferences = {key: first.preference(key) for key in self._categories}
        ratings = {key: first.rating_in(key) for key in self._categories}
        home, level, waited, manual = first.battle, first.level, first.waited, self._manual(first)
        if len(members) > 1:
            for key in self._categories:
                preferences[key] = min(member.preference(key) for member in members)
                own = [member.rating_in(key) for member in members]
                ratings[key] = party_skill(own, rules.party_exponent, rules.party_solo_from)
            home = home if all(member.battle == home for member in members) else None
            level = min(member.level for member in members)
            waited = max(member.waited for member in members)
            manual = all(map(self._manual, members))
        return Unit(
            index=index,
            members=tuple(members),
            names=tuple([member.name for member in members]),
            size=len(members),
            party=self._party(first) or None,
            home=home,
            fixed=self._fixed.get(first.name, ""),
            tied_to=self._tied.get(first.name),
            level=level,
            preferences=preferences,
            ratings=ratings,
            manual=manual,
            widening=rules.widening(waited),
            overdue=rules.overdue(waited),
            waited=waited,
            turns=max([member.turns for member in members]),
            avoids=frozenset([other for member in members for other in self._avoids.get(member.name, ())]),
            banned_from=frozenset([key for member in members for key in member.banned_from]),
            no_time_for=frozenset([key for member in members for key in member.no_time_for]),
            left=frozenset([member.left for member in members if member.left]),
        )

    def _manual(self, player: Player) -> bool:
        """Whether a player chose their battle. Staying through the cooldown after a move counts as that."""
        stayed = player.since_move is not None and not self._rules.cooldown_left(player.since_move)
        return player.manual or stayed
