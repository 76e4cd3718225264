"""Why not this instead? The best seating that contains a choice, and where it loses to the real one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from console.errors import Refusal
from console.juggler.best.aims import PROVEN_AIMS, Aim, Scorer, Scores, deciding
from console.juggler.best.choices import Wish, room
from console.juggler.best.dealing import Seating
from console.juggler.best.insisting import Insisted, insist, smallest_game
from console.juggler.classic import run_classic
from console.juggler.debug import phrases
from console.juggler.debug.games import Game, Games
from console.juggler.debug.steps import names, seated_in
from console.juggler.moves import named_bins
from console.juggler.outcome import Outcome
from console.juggler.pool import Unit
from console.juggler.refereeing import lawful_classic
from console.juggler.setup import Bar, Bin, Setup, heads, players_in
from console.lobby import Lobby, Sides
from console.words import count, listing


class Question(NamedTuple):
    player: str
    battle: str | None  # None is the pool
    partner: str | None = None  # on whose side

    def __str__(self) -> str:
        if self.battle is None:
            return f"{self.player} left out"
        side = f" on {self.partner}'s side" if self.partner else ""
        return f"{self.player}{side} in {self.battle}"


@dataclass(frozen=True, slots=True)
class Alternative:
    question: Question
    sentence: str
    bins: Mapping[str, tuple[str, ...]] | None = None  # None if a rule forbids it, or none was found
    games: Mapping[str, Game | None] = field(default_factory=dict)  # of the bins that differ
    scores: Scores = field(default_factory=dict)


def why_not(lobby: Lobby, outcome: Outcome, question: Question) -> Alternative:
    """It searches, so a window should call it in another process."""
    known = {None, *(player.name for player in lobby.players)}
    for name in (question.player, question.partner):
        if name not in known:
            raise Refusal(f"Nobody called '{name}' is in this pass.")
    if question.battle not in {None, *(battle.name for battle in lobby.battles)}:
        raise Refusal(f"There is no battle '{question.battle}' in this pass.")
    try:
        return _Inquiry(lobby, outcome, question).answer()
    except _Forbidden as rule:
        return Alternative(question, f"No seating has {question}: {rule}.")


class _Forbidden(Exception):
    """Carries the rule, as a clause."""


class _Inquiry:
    def __init__(self, lobby: Lobby, outcome: Outcome, question: Question) -> None:
        self._setup = Setup(lobby)
        self._outcome, self._question = outcome, question
        self._classic = lawful_classic(run_classic(self._setup))
        self._real = seated_in(self._setup, outcome.bins)
        self._games, self._score = Games(self._setup), Scorer(self._setup)

    def answer(self) -> Alternative:
        question, wish = self._question, self._wish()
        if wish.is_granted(self._real):
            found = Insisted(self._real, exhaustive=True)
        else:
            self._check(wish)
            found = insist(self._classic, self._real, wish, self._outcome.proven)
        if (seated := found.seated) is None:
            return self._none_found(found, wish)
        bins = named_bins(seated)
        games = {
            name: self._games.of(name, players)
            for name, players in bins.items()
            if set(players) != set(self._outcome.bins.get(name, ()))
        }
        extra = 0.0
        if wish.bin and question.partner:
            best = self._games.of(wish.bin.name, bins[wish.bin.name])
            if best is None or not _are_together(best.sides, question):
                if best is None or (sides := self._sides_together(wish.bin, best.sides)) is None:
                    return Alternative(question, f"No lawful sides were found with {question}.")
                games[wish.bin.name] = self._games.at(wish.bin.name, sides)
                extra = self._cost(wish.bin, sides) - self._cost(wish.bin, best.sides)
        scores = self._score(seated, extra)
        if seated is self._real and not games:
            return Alternative(question, f"The pass already has {question}.", bins, games, scores)
        is_proven = seated is self._real or deciding(self._score(self._real), scores) in PROVEN_AIMS
        best_found = "the best seating" if found.exhaustive and is_proven else "the best seating found"
        sentence = f"With {question}, {best_found} {self._verdict(wish, seated, scores)}"
        return Alternative(question, sentence, bins, games, scores)

    def _wish(self) -> Wish:
        setup, (player, battle, partner) = self._setup, self._question
        asked = [player, partner] if partner and battle else [player]
        for name in asked:
            if name in setup.outside:
                raise _Forbidden(f"{setup.outside[name]}, and so takes no part in the pass")
        if battle is not None and battle not in setup.bin_named:
            if setup.battles[battle].reserved:
                raise _Forbidden(f"{battle} is reserved for a match")
            is_running = setup.battles[battle].running
            raise _Forbidden(
                f"{battle} is running" if is_running else f"the juggler does not manage {battle}"
            )
        units = tuple(dict.fromkeys(setup.unit_of[name] for name in asked))
        return Wish(units, None if battle is None else setup.bin_named[battle])

    def _check(self, wish: Wish) -> None:
        """For the rules that forbid it whoever else plays."""
        setup, bin = self._setup, wish.bin
        for unit in wish.units:
            if unit.fixed and (bin is None or unit.home != bin.name):
                raise _Forbidden(unit.fixed)
            if bin and not unit.fixed and (clause := phrases.barred(setup, unit, bin)):
                raise _Forbidden(clause)
        if bin is None:
            return
        certain = list(dict.fromkeys([*wish.units, *bin.fixed]))
        if objection := setup.referees[bin.key].objection_to_company(players_in(certain)):
            raise _Forbidden(objection.clause)
        for unit in wish.units:
            if clash := phrases.clash_with(setup, unit, certain, bin):
                raise _Forbidden(phrases.too_far(unit, clash, bin))
        if heads([unit for unit in wish.units if not unit.fixed]) > room(bin):
            taken = f", and {listing(names(bin.fixed))} cannot be moved" if bin.fixed else ""
            raise _Forbidden(f"{bin.name} has {count(bin.capacity, 'seat')}{taken}")

    def _none_found(self, found: Insisted, wish: Wish) -> Alternative:
        question = self._question
        if found.objection:
            return Alternative(question, f"No seating was found with {question}: {found.objection.clause}.")
        if wish.bin and (lack := self._lack(wish, wish.bin)):
            raise _Forbidden(lack)
        if found.exhaustive:
            sentence = f"No seating has {question}: no game can be made there that keeps Best's rules."
            return Alternative(question, sentence)
        return Alternative(question, f"No seating with {question} was found in the time allowed.")

    def _lack(self, wish: Wish, bin: Bin) -> str:
        """Of seats, stations or players, even if every other battle gave up its own."""
        setup = self._setup
        fewest = smallest_game(setup, bin)
        if bin.capacity < fewest:
            return f"{bin.name} has {count(bin.capacity, 'seat')} and needs {count(fewest, 'player')}"
        if setup.lacks_equipment(bin, ()):
            return phrases.without_equipment(bin, bin.name)
        if bin.stations is not None and (free := setup.free_stations[bin.stations]) < fewest:
            return f"{bin.name} needs {count(fewest, 'station')} and {bin.stations} has {free} free"
        able = [u for u in setup.units if u in bin.fixed or setup.bar(u, bin) in (None, Bar.UNEVEN)]
        near = [u for u in able if not any(setup.clash(u, other, bin) for other in wish.units)]
        if heads(near) < fewest:
            company = f" with {self._question.player}" if len(near) < len(able) else ""
            return f"only {heads(near)} could play in {bin.name}{company}, and it needs {fewest}"
        return ""

    def _sides_together(self, bin: Bin, best: Sides) -> Sides | None:
        referee, (player, _, partner) = self._setup.referees[bin.key], self._question
        if referee.largest_side == 1:
            raise _Forbidden(f"in {bin.category.title} everyone plays alone")
        players = sorted(chain(*self._games.lineup(best)), key=lambda p: self._setup.unit_of[p.name].index)
        for one in players:
            if any({one.name, other} == {player, partner} for other in one.avoids_as_partner):
                raise _Forbidden(f"{player} and {partner} are kept off one side")
        # With three sides or more the referee offers one division only, so swaps are tried on it too.
        swaps = sorted(
            _swaps(best, self._question), key=lambda sides: self._games.at(bin.name, sides).quality.gap
        )
        lawful = (sides for sides in swaps if not referee.objection_to_sides(self._games.lineup(sides)))
        together = (sides for sides in referee.lawful_sides(players) if _are_together(sides, self._question))
        return next(chain(together, lawful), None)

    def _cost(self, bin: Bin, sides: Sides) -> float:
        return self._setup.referees[bin.key].cost_of_sides(self._games.lineup(sides))

    def _verdict(self, wish: Wish, seated: Seating, scores: Scores) -> str:
        real = self._score(self._real)

        def on(aim: Aim) -> str:
            return f"on {aim}: {aim.figure(scores[aim])} against {aim.figure(real[aim])}"

        first = deciding(real, scores)
        loss = next((aim for aim in scores if aim.gain(real, scores) < 0), None)
        if first is None:
            return f"ties on every aim. {self._broken_promise(wish, seated)}".strip()
        if first is loss:
            return f"loses {on(first)}."
        later = f", and loses {on(loss)}" if loss else ""
        excuse = self._broken_promise(wish, seated) or self._overlooked(first, seated)
        return f"gains {on(first)}{later}. {excuse}"

    def _broken_promise(self, wish: Wish, seated: Seating) -> str:
        if self._outcome.strategy != "best":
            return ""
        after, real = _placed(seated), _placed(self._real)

        def preference(unit: Unit, placed: Mapping[Unit, Bin]) -> int:
            return unit.preferences[placed[unit].key] if unit in placed else -1

        classic = self._classic.placed()
        worse = [u for u in classic if preference(u, after) < preference(u, classic) <= preference(u, real)]
        if worse:
            losers = listing(names(worse))
            return f"But {losers} would be worse off than under Classic, which Best starts from."
        unit, bin = wish.units[0], wish.bin
        home = self._setup.bin_named.get(unit.home or "")
        if bin is None or home is None or home is bin or real.get(unit) is bin or self._setup.bar(unit, home):
            return ""
        if sacrifice := self._for_a_worse_game(unit, bin, seated):
            return sacrifice
        if home.whole and home.key == bin.key:
            return f"But {home.name} can start, and is not split to fill {bin.name}."
        return ""

    def _for_a_worse_game(self, unit: Unit, bin: Bin, seated: Seating) -> str:
        home = self._setup.bin_named.get(unit.home or "")
        if home and home in seated and unit.preferences[bin.key] < unit.preferences[home.key]:
            return (
                f"But {phrases.who(unit)} would leave {home.name}, which goes ahead, for a game liked less."
            )
        return ""

    def _overlooked(self, aim: Aim, seated: Seating) -> str:
        if self._outcome.strategy != "best":
            return "Classic does not compare seatings."
        if aim not in PROVEN_AIMS:
            return "Best tries only some swaps for that aim."
        if any(heads(units) < bin.minimum for bin, units in (*seated.items(), *self._real.items())):
            return "Best starts a game short only with those whom its search leaves over."
        real = _placed(self._real)
        if passed_on := [unit for unit in self._classic.placed() if unit not in real]:
            return (
                f"Best's search had to seat {listing(names(passed_on))}, as Classic does, before any swaps."
            )
        sacrifices = (self._for_a_worse_game(unit, bin, seated) for unit, bin in _placed(seated).items())
        return next(filter(None, sacrifices), "Best's search did not reach it.")


def _placed(seated: Seating) -> dict[Unit, Bin]:
    return {unit: bin for bin, units in seated.items() for unit in units}


def _are_together(sides: Sides, question: Question) -> bool:
    return any(question.player in side and question.partner in side for side in sides)


def _swaps(sides: Sides, question: Question) -> Iterator[Sides]:
    """Each way for the player to change places with somebody beside the partner."""
    for other in next(side for side in sides if question.partner in side):
        if other != question.partner:
            exchange = {other: question.player, question.player: other}
            yield tuple(tuple(exchange.get(name, name) for name in side) for side in sides)
