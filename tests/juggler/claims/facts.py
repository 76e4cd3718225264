"""What is so of a lobby and its outcome, read from the lobby itself; and how a sentence finds its claim.

A claim is a sentence's pattern with a function of what stands in its fields. A sentence that matches no
pattern fails, so a new kind of sentence cannot be added without one.
"""

import copy
import re
from collections import Counter
from itertools import combinations, product

from console.juggler.pool import Pool
from console.lobby import Shape, State
from console.referee.history import History
from console.referee.referee import Referee

_SPELT = "one two three four five six seven eight nine".split()  # noqa: SIM905
_GAME = "(?:1v1|FFA|PlanetWars|Teams|Co-op|Squads)"


def _listing(item):
    return rf"{item}(?:(?:, | and | or )(?:{item}|\d+ more))*"


def _number(text):
    return _SPELT.index(text) + 1 if text in _SPELT else float(text.replace(",", "").replace("nobody", "0"))


def _seconds(text):
    return sum(int(part) * 60**place for place, part in enumerate(reversed(text.split(":"))))


class Some(list):
    """The items that a listing names. `total` counts those too for which it says "and 3 more"."""

    def __init__(self, item, text):
        super().__init__(re.findall(item, text))
        self.total = len(self) + sum(map(int, re.findall(r"(\d+) more", text)))

    def are(self, items):
        items = set(items)
        return set(self) <= items and self.total == len(items)


# By a field's name, less any digit: its pattern, and how it is read.
_FIELDS = {
    "p": (r"P\d+", str),
    "who": ("(?:the party of )?" + _listing(r"P\d+"), lambda text: Some(r"P\d+", text)),
    "b": (r"Table \d+", str),
    "battles": (_listing(r"Table \d+"), lambda text: Some(r"Table \d+", text)),
    "game": (_GAME, str),
    "games": (_listing(_GAME), lambda text: Some(_GAME, text)),
    "n": (rf"\d+(?:,\d\d\d)*(?:\.\d)?|nobody|{'|'.join(_SPELT)}", _number),
    "time": (r"\d+(?::\d\d)+", _seconds),
    "word": (r"[\w-]+", str),
    "rest": (r".+?", str),
}
SEEN = Counter()


class Claims:
    every = []  # noqa: RUF012

    def __init__(self, name, *others):
        self._name, self._own, self._others = name, [], others

    def add(self, claims):
        for template, claim in claims.items():
            pattern = re.sub(r"\{((\w+?)\d?)\}", lambda f: f"(?P<{f[1]}>{_FIELDS[f[2]][0]})", template)
            self._own.append((f"{self._name}: {template}", re.compile(pattern), claim))
            self.every.append(self._own[-1][0])
        return self

    def _all(self):
        return [*self._own, *(each for claims in self._others for each in claims._all())]

    def hold(self, it, text):
        for kind, pattern, claim in self._all():
            if found := pattern.fullmatch(text):
                fields = found.groupdict().items()
                values = {key: value and _FIELDS[key.rstrip("0123456789")][1](value) for key, value in fields}
                assert claim(it, **values), f"False: {text}"
                SEEN[kind] += 1
                return True
        raise AssertionError(f"No claim: {text}")


class Facts:
    """Only who belongs to which party, and who cannot be moved, is taken from the engine's pool."""

    def __init__(self, lobby, outcome):
        self.lobby, self.rules, self.outcome = lobby, lobby.rules, outcome
        self.bins, self.seats = outcome.bins, outcome.seats()
        self.players = {player.name: player for player in lobby.players}
        self.battles = {battle.name: battle for battle in lobby.battles}
        self.free = [battle.name for battle in lobby.battles if battle.managed and not battle.running]
        self.units = {name: unit for unit in Pool(lobby).units for name in unit.names}
        self.left_out = [name for name in self.units if name not in self.seats]
        self.after = {p.name: p.battle for p in lobby.players} | {m.player: m.target for m in outcome.moves}

    def about(self, **context):
        twin = copy.copy(self)
        vars(twin).update(context)
        return twin

    def game(self, name):
        """The category of a battle, or the one with that title."""
        key = self.battles[name].category if name in self.battles else None
        return next(c for c in self.lobby.categories if c.key == key or c.title == name)

    def party(self, name):
        return self.units[name].names

    def likes(self, name, place):
        return min(self.players[each].preference(self.game(place).key) for each in self.party(name))

    def own_preference(self, name, place):
        return self.players[name].preference(self.game(place).key)

    def rating(self, name, place):
        return self.units[name].ratings[self.game(place).key]

    def waited(self, name):
        return max(self.players[each].waited for each in self.party(name))

    def turns(self, name):
        return max(self.players[each].turns for each in self.party(name))

    def overdue(self, name):
        return int(self.waited(name) // (60 * self.rules.overdue_minutes))

    def widening(self, name):
        return int(min(self.rules.gap_widening_cap, self.rules.gap_per_minute * self.waited(name) / 60))

    def is_fixed(self, name):
        return bool(self.units[name].fixed)

    def sits(self, name, battle):
        return all(self.players[each].battle == battle for each in self.party(name))

    def sitters(self, battle):
        return [name for name in self.units if self.sits(name, battle)]

    def chose(self, name, battle):
        """To sit there; or in a running battle of its game, whose onlookers join the fullest free one."""
        home = self.battles.get(self.units[name].home)
        present = Counter(self.players[each].battle for each in self.units)
        fullest = max((b for b in self.free if self.game(b) is self.game(battle)), key=present.__getitem__)
        follows = home and home.running and self.game(home.name) is self.game(battle) and battle == fullest
        return bool(self.units[name].manual and (self.sits(name, battle) or follows))

    def priority(self, name, battle):
        return self.likes(name, battle) + 0.5 * self.chose(name, battle)

    def capacity(self, battle):
        return self.battles[battle].capacity(self.game(battle))

    def fewest(self, place, names):
        game = self.game(place)
        may_be_short = any(self.players[name].waited >= 60 * self.rules.start_short_minutes for name in names)
        return game.short_players if game.short_players and may_be_short else game.min_players

    def minimum(self, battle):
        sitters, game = self.sitters(battle), self.game(battle)
        fewest = self.fewest(battle, sitters)
        return fewest if fewest <= len(sitters) < game.min_players else game.min_players

    def side(self, place):
        game = self.game(place)
        sizes = {Shape.FREE_FOR_ALL: 1, Shape.TWO_TEAMS: (game.max_players + (not game.equal_teams)) // 2}
        return sizes.get(game.shape, game.max_players)

    def may_play(self, name, battle):
        unit, game = self.units[name], self.game(battle)
        if unit.fixed:
            return self.sits(name, battle)
        return (
            all(
                p.preference(game.key) and p.level >= game.min_level and game.key not in p.no_time_for
                for p in unit.members
            )
            and all(p.left != battle for p in unit.members)
            and unit.tied_to in (None, battle)
            and unit.size <= self.capacity(battle)
            and (unit.size <= self.side(battle) or unit.members[0].rivals)
        )

    def could_be_uneven(self, name, battle):
        return self.units[name].is_one_side and self.game(battle).shape is Shape.TWO_TEAMS

    def kept_apart(self, one, other, field="avoids"):
        pairs = product(self.party(one), self.party(other))
        return any(
            b in getattr(self.players[a], field) or a in getattr(self.players[b], field) for a, b in pairs
        )

    def gap(self, one, other, battle):
        return abs(self.rating(one, battle) - self.rating(other, battle))

    def limit(self, one, other, battle):
        return self.game(battle).rating_gap + max(self.widening(one), self.widening(other))

    def too_far(self, one, other, battle):
        are_exempt = (self.sits(one, battle) and self.sits(other, battle)) or (
            self.units[one].party and self.units[one].party == self.units[other].party
        )
        has_gap = self.game(battle).rating_gap is not None and not are_exempt
        return has_gap and self.gap(one, other, battle) > self.limit(one, other, battle)

    def clash(self, one, other, battle):
        return self.too_far(one, other, battle) or self.kept_apart(one, other)

    def stations(self, group="PCs"):
        """Free before the pass."""
        sharing = {battle.name: battle for battle in self.lobby.battles if battle.stations == group}
        users = [
            p.battle
            for p in self.lobby.players
            if (battle := sharing.get(p.battle))
            and (
                p.state is State.PLAYING
                or (p.state is State.READY and not (battle.managed or battle.running))
            )
        ]
        if group in self.lobby.used_whole:
            ready = {p.battle for p in self.lobby.players if p.state is State.READY}
            users = [b for b in sharing.values() if b.running or (not b.managed and b.name in ready)]
        return max(0, self.lobby.stations[group] - len(users))

    def stations_left(self, battle):
        """After the pass: less those of its games, and of the immovable in the other battles."""
        sharing = [name for name in self.free if self.battles[name].stations]
        if self.lobby.used_whole:
            return max(0, self.stations() - sum(name in self.bins and name != battle for name in sharing))
        parked = [name for name in self.left_out if self.is_fixed(name) and self.units[name].home != battle]
        used = sum(len(self.bins.get(name, ())) for name in sharing)
        return max(0, self.stations() - used - sum(self.units[name].home in sharing for name in parked))

    def has_no_game(self, names, battle):
        """Whether these people cannot start as they are, by trying every split."""
        game, people = self.game(battle), [self.players[name] for name in names]
        pairs = [*combinations(people, 2), *combinations(people[::-1], 2)]
        if len(people) < self.fewest(battle, names) or any(b.name in a.avoids for a, b in pairs):
            return True
        if "NoFoes" in (game.rule_set or "") and any(b.name in a.attributes["avoid"] for a, b in pairs):
            return True
        bound = [(a.name, b.name) for a, b in pairs if a.party and a.party == b.party and not a.rivals]
        foes = [(a.name, b.name) for a, b in pairs if b.name in a.avoids_as_partner]
        if "Close" in (game.rule_set or "") and self._spread_of_level(people) > 3:
            return True
        if game.shape is not Shape.TWO_TEAMS:
            return bool({Shape.FREE_FOR_ALL: bound, Shape.COOP: foes}.get(game.shape))
        if (len(people) % 2 and game.equal_teams) or (bound and self.side(battle) == 1):
            return True
        return not any(
            all((a in side) == (b in side) for a, b in bound)
            and all((a in side) != (b in side) for a, b in foes)
            for side in combinations(names, len(names) // 2)
        )

    def cost(self, battle, names):
        """The referee's own figure, since it is that figure which the sentences quote."""
        referee = Referee(self.game(battle), self.rules, History(self.lobby.history))
        return referee.cost([self.players[name] for name in names])

    def _spread_of_level(self, people):
        def level(player):
            mates = [
                p for p in people if p is player or (p.party and p.party == player.party and not p.rivals)
            ]
            return sum(mate.level for mate in mates) / len(mates)

        return max(map(level, people)) - min(map(level, people))
