"""Why a player was moved, left alone or not seated, and the step that decided it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from console.errors import Refusal
from console.juggler import classic
from console.juggler.debug import phrases
from console.juggler.debug.rivals import Rivals
from console.juggler.debug.sentences import moved
from console.juggler.debug.steps import Kind, PassRecord, names, seated_in
from console.juggler.pool import Unit
from console.juggler.setup import Bin, heads
from console.lobby import Category
from console.referee.referee import Cause, Objection
from console.words import count, did_you_mean, listing

_POOL_STEP, _BINS_STEP, _PRIORITIES_STEP = 0, 1, 2
_MOST_OBSTACLES = 3  # in one sentence


@dataclass(frozen=True, slots=True)
class Why:
    sentence: str
    step: int
    battle: str | None  # where the pass seats the player
    public: str = ""  # the sentence for the player, which gives away no secret of the operator's


class _Obstacle(NamedTuple):
    clause: str
    step: int


class Answers:
    def __init__(self, record: PassRecord) -> None:
        self._record = record
        self._setup = setup = record.setup
        self._seats = record.outcome.seats()
        self._moves = {move.player: move for move in record.outcome.moves}
        self._seated = seated_in(setup, record.outcome.bins)
        self._rivals = Rivals(record)
        self._left_out = [unit for unit in setup.units if unit.names[0] not in self._seats]
        # Classic's own story explains the outcome only if nothing came after it, not even a search.
        self._classic_stands = record.decided_at == record.settled_at and not record.is_best
        self._has_secret = self._keeps_secrets = False
        self._last_of_player: dict[str, int] = {}
        self._last_of_bin: dict[str, int] = {}
        for step in record.steps[record.attempt_starts[-1] : record.decided_at + 1]:
            if step.kind != Kind.NO_PICK:
                self._last_of_player.update(dict.fromkeys(step.players, step.number))
                self._last_of_bin.update(dict.fromkeys(step.bins, step.number))

    def why(self, name: str) -> Why:
        self._has_secret = self._keeps_secrets = False
        found = self._why(name)
        self._keeps_secrets = self._has_secret
        return replace(found, public=self._why(name).sentence if self._has_secret else found.sentence)

    def _secret(self, clause: str, bin: Bin) -> str:
        """A clause that only the operator may read. Players get one that many harmless causes share."""
        self._has_secret = True
        return (
            f"no game in {bin.name} can be made that the house rules allow" if self._keeps_secrets else clause
        )

    def _refused(self, objection: Objection, bin: Bin) -> str:
        return (
            objection.clause if objection.public == objection.clause else self._secret(objection.clause, bin)
        )

    def _why(self, name: str) -> Why:
        setup, battle, move = self._setup, self._seats.get(name), self._moves.get(name)
        if battle is not None:
            sentence = moved(move) if move else self._stays(name, battle)
            return Why(sentence, self._step(self._last_of_player.get(name)), battle)
        if name in setup.outside:
            return Why(f"{setup.outside[name]}, and so takes no part in the pass.", _POOL_STEP, None)
        if name not in setup.unit_of:
            known = [player.name for player in setup.lobby.players]
            raise Refusal(f"Nobody called '{name}' is in this pass.{did_you_mean(name, known)}")
        unit = setup.unit_of[name]
        obstacles = self._obstacles(unit)
        clauses = "; ".join(obstacle.clause for obstacle in obstacles[:_MOST_OBSTACLES])
        if (more := len(obstacles) - _MOST_OBSTACLES) > 0:
            clauses += f"; and there is no place in {count(more, 'other category', 'other categories')}"
        subject = f"{name}'s party" if unit.size > 1 else name
        sent = f", and leaves {move.source} for the pool" if move else ""
        return Why(f"{subject} has no game{sent}: {clauses}.", obstacles[0].step, None)

    def _step(self, number: int | None) -> int:
        return self._record.decided_at if number is None or self._record.differs else number

    def _stays(self, name: str, battle: str) -> str:
        stays = f"{name} stays in {battle}, which goes ahead"
        unit, bin = self._setup.unit_of.get(name), self._setup.bin_named.get(battle)
        if unit is None or bin is None:
            return f"{stays}."
        if unit.fixed:
            return f"{stays}: {unit.fixed}."
        better = [c for c in self._wanted(unit) if unit.preferences[c.key] > unit.preferences[bin.key]]
        if not better:
            keen = f"{name}'s party" if unit.size > 1 else name
            return f"{stays}, and no game on offer is one that {keen} likes better."
        return f"{stays}; {better[0].title} is liked better, but {self._in_category(unit, better[0]).clause}."

    def _wanted(self, unit: Unit) -> list[Category]:
        """The categories with a battle that a unit would play: its own first, then by preference."""
        own = self._setup.battles[unit.home].category if unit.home else None
        wanted = [category for category in self._setup.lobby.categories if unit.preferences.get(category.key)]
        return sorted(wanted, key=lambda category: (category.key != own, -unit.preferences[category.key]))

    def _obstacles(self, unit: Unit) -> list[_Obstacle]:
        only_battle = unit.tied_to or (unit.home if unit.fixed else None)
        if own := self._setup.bin_named.get(only_battle or ""):
            clause, step = self._in_bin(unit, own)
            held = unit.fixed or f"the rest of the party cannot leave {own.name}"
            return [_Obstacle(f"{held}, and {clause}", step)]
        if not self._setup.battles:
            return [_Obstacle("there are no battles", _BINS_STEP)]
        if wanted := self._wanted(unit):
            # A category that has a bin says more than one whose battles are all running.
            free = [category for category in wanted if category.key in self._setup.base_ranks]
            taken = self._without_bins([category for category in wanted if category not in free])
            return [*(self._in_category(unit, category, category is free[0]) for category in free), *taken]
        titles = listing([c.title for c in self._setup.lobby.categories if c.key in unit.preferences], 6)
        by = " by someone in the party" if unit.size > 1 else ""
        return [_Obstacle(f"every game on offer ({titles}) is set to never{by}", _PRIORITIES_STEP)]

    def _without_bins(self, categories: list[Category]) -> list[_Obstacle]:
        managed = {battle.category for battle in self._setup.lobby.battles if battle.managed}
        reserved = {battle.category for battle in self._setup.lobby.battles if battle.reserved}
        clauses = []
        if taken := [category.title for category in categories if category.key in reserved]:
            clauses.append(f"every managed {listing(taken, 6)} battle is running or reserved for a match")
        categories = [category for category in categories if category.key not in reserved]
        if running := [category.title for category in categories if category.key in managed]:
            clauses.append(f"every managed {listing(running, 6)} battle is running")
        if by_hand := [category.title for category in categories if category.key not in managed]:
            clauses.append(f"the juggler manages no {listing(by_hand, 6, 'or')} battle")
        return [_Obstacle(clause, _BINS_STEP) for clause in clauses]

    def _in_category(self, unit: Unit, category: Category, fully: bool = False) -> _Obstacle:
        """Told `fully`, a battle that cannot start is followed by the one that went to others."""
        setup = self._setup
        bins = [
            bin
            for bin in (setup.classic_bins if self._classic_stands else setup.bins)
            if bin.key == category.key
        ]
        if not bins:
            return self._without_bins([category])[0]

        full = {
            bin: units
            for bin in bins
            if heads(units := self._seated.get(bin, [])) >= bin.capacity and not setup.bar(unit, bin)
        }
        easiest = self._rivals.easiest(unit, full)

        def nearness(bin: Bin) -> tuple[bool, bool, bool, bool, int]:
            has_room = heads(self._seated.get(bin, ())) < bin.capacity
            return (
                bin.name == unit.home,
                unit in bin.ranks if self._classic_stands else not setup.bar(unit, bin),
                has_room,
                bin is easiest,
                self._record.dropped_at.get(bin.name, 0),
            )

        nearest = max(bins, key=nearness)
        obstacle = self._in_bin(unit, nearest)
        if fully and easiest and nearest not in self._seated:
            rivalry = self._outdone(unit, easiest, f"{easiest.name} is full")
            return _Obstacle(f"{obstacle.clause}; {rivalry.clause}", obstacle.step) if rivalry else obstacle
        return obstacle

    def _in_bin(self, unit: Unit, bin: Bin) -> _Obstacle:
        setup, record = self._setup, self._record
        kept_out = phrases.no_priority if self._classic_stands else phrases.barred
        if not unit.fixed and (clause := kept_out(setup, unit, bin)):
            is_secret = not setup.bar(unit, bin) and phrases.kept_from(unit, bin.sitters)
            return _Obstacle(self._secret(clause, bin) if is_secret else clause, _PRIORITIES_STEP)
        if bin in self._seated:
            return self._in_going_bin(unit, bin)
        if not (self._classic_stands or self._is_hopeless(bin)):
            return _Obstacle(self._not_opened(unit, bin), self._step(self._last_of_bin.get(bin.name)))
        step = record.steps[record.dropped_at[bin.name]]
        could_play = [each for each in self._left_out if each in bin.ranks or each in bin.fixed]
        if heads(could_play) >= bin.minimum and (other := phrases.kept_from(unit, could_play)):
            return _Obstacle(self._secret(f"{unit.name} and {other.name} are kept apart", bin), step.number)
        if step.kind == Kind.PURGE:
            return _Obstacle(phrases.purged(setup, bin, bin.name), step.number)
        return _Obstacle(phrases.destroyed(setup, bin, len(step.players), bin.name), step.number)

    def _is_hopeless(self, bin: Bin) -> bool:
        """Classic purged it for want of players, and no search could find it more."""
        is_purged = bin.name in self._record.dropped_at and classic.could_play(bin) < bin.minimum
        all_barred = all(self._setup.bar(unit, bin) for unit in bin.barred)
        return is_purged and all_barred and not self._record.differs

    def _in_going_bin(self, unit: Unit, bin: Bin) -> _Obstacle:
        others, step = self._seated[bin], self._step(self._last_of_bin.get(bin.name))
        free = bin.capacity - heads(others)
        if free <= 0:
            return self._outdone(unit, bin, f"{bin.name} is full") or self._in_full_bin(unit, bin, step)
        if free < unit.size:
            return _Obstacle(f"{bin.name} has {count(free, 'seat')} left for a party of {unit.size}", step)
        if clash := phrases.clash_with(self._setup, unit, others, bin):
            clause = f"{phrases.who(clash[0])} in {bin.name} is too far away in rating ({clash[1]})"
            return _Obstacle(clause, self._step(self._last_of_player.get(clash[0].names[0])))
        if self._stations_left(bin) < unit.size:
            lack = f"{bin.name} has no station to spare in {bin.stations}"
            return self._outdone(unit, bin, lack) or _Obstacle(lack, step)
        if objection := self._setup.objection(bin, [*others, unit]):
            refusal = f"{bin.name} cannot take {unit.name} too, as {self._refused(objection, bin)}"
            is_odd_one_out = objection.cause is Cause.NUMBERS
            return (self._outdone(unit, bin, refusal) if is_odd_one_out else None) or _Obstacle(refusal, step)
        return _Obstacle(self._kept_whole(unit, bin) or self._too_late(unit, bin), step)

    def _outdone(self, unit: Unit, bin: Bin, lack: str) -> _Obstacle | None:
        """A lack of room, with the comparison that gave the last of it to somebody else."""
        others = self._seated[bin]
        if unit.size > 1 and heads(others) < bin.capacity:
            return None  # one rival's station may not be enough for a party
        if (found := self._rivals.nearest(unit, bin, others)) is None:
            return None
        step = found.step or self._last_of_player.get(found.rival.names[0])
        return _Obstacle(f"{lack}, and for the last seat {found.clause}", self._step(step))

    def _in_full_bin(self, unit: Unit, bin: Bin, step: int) -> _Obstacle:
        others = self._seated[bin]
        full = f"{bin.name} is full, with {listing(names(others), 3)}"
        if all(other.fixed for other in others):
            return _Obstacle(f"{full}, who cannot be moved", step)
        if clash := phrases.clash_with(self._setup, unit, others, bin):
            return _Obstacle(
                f"{full}, and {phrases.who(clash[0])} is too far away in rating ({clash[1]})", step
            )
        return _Obstacle(full, step)

    def _kept_whole(self, unit: Unit, bin: Bin) -> str:
        home = self._setup.bin_named.get(unit.home or "")
        if home and home is not bin and home.whole and home.key == bin.key:
            return f"{home.name} is not split to fill {bin.name}"
        return ""

    def _too_late(self, unit: Unit, bin: Bin) -> str:
        if self._classic_stands:
            turn = phrases.figure(bin.ranks[unit] / 2)
            return f"{bin.name} had no place to give at priority {turn}, when it was {unit.name}'s turn"
        return f"no better seating was found with {unit.name} in {bin.name}"

    def _not_opened(self, unit: Unit, bin: Bin) -> str:
        """From the final seating alone, since a search has no steps at which a bin fails."""
        setup = self._setup
        if bin.capacity < bin.minimum:
            return phrases.destroyed(setup, bin, 0, bin.name)
        if setup.lacks_equipment(bin, self._seated):
            return phrases.without_equipment(bin, bin.name)
        if (stations := self._stations_left(bin)) < bin.minimum and bin.stations is not None:
            return f"{bin.name} needs {count(bin.minimum, 'station')} and {bin.stations} has {stations} left"
        able = [u for u in self._left_out if u is not unit and (u in bin.fixed or not setup.bar(u, bin))]
        near = [other for other in able if not phrases.clash_with(setup, unit, [other], bin)]
        # Those who have a game might be drawn from it, so this does not say how many more it would take.
        if unit.size + heads(near) < bin.minimum:
            others = f"only {count(heads(near), 'other')}" if near else "nobody else"
            within = " within the rating gap" if len(near) < len(able) else ""
            needs = f"{bin.name} needs {count(bin.minimum, 'player')}"
            return f"{needs}, and {others} without a game could join{within}"
        group = [unit]
        for other in near:
            if heads(group) < bin.minimum and heads([*group, other]) <= bin.capacity:
                group.append(other)
        if objection := setup.objection(bin, group):
            return self._refused(objection, bin)
        return (
            self._kept_whole(unit, bin)
            or f"no better seating within the rules was found that opens {bin.name}"
        )

    def _stations_left(self, bin: Bin) -> int:
        if bin.stations is None:
            return bin.capacity
        used = sum(heads(units) for other, units in self._seated.items() if other.stations == bin.stations)
        parked = self._setup.parked(bin.stations, {*self._seated, bin})
        return max(0, self._setup.free_stations[bin.stations] - used - parked)
