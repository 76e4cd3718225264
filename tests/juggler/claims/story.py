"""The claims of the steps. `it.step` is the step, and `it.before` and `it.now` say who is seated where."""

import re
from collections import Counter
from itertools import combinations

from console.lobby import State
from tests.juggler.claims.answers import DROPPED
from tests.juggler.claims.facts import Claims
from tests.juggler.claims.reasons import BARS, GAP, MOVED, OBJECTIONS, is_too_far


def _in(seats, battle):
    return [name for name, where in seats.items() if where == battle]


def _arrivals(it, battle):
    return set(_in(it.now, battle)) - set(_in(it.before, battle))


def _classic_bins(it):
    occupied = [b for b in it.free if any(it.players[name].battle == b for name in it.units)]
    firsts = {it.game(b).key: b for b in reversed(it.free)}
    return occupied + [b for b in firsts.values() if all(it.game(b) is not it.game(o) for o in occupied)]


def _each(claims):
    return lambda it, rest: all(claims.hold(it, part) for part in rest.split("; "))


SET_UP = Claims("set-up").add(
    {
        "The pool has {n} players?": lambda it, n: (
            n == len(it.units) and all(it.players[name].state is State.READY for name in it.units)
        ),
        "{n} part(?:y|ies) to seat whole": lambda it, n: (
            n == len({unit for unit in it.units.values() if unit.size > 1})
        ),
        "{who} cannot be moved": lambda it, who: who.are(filter(it.is_fixed, it.units)),
        "{who} takes? no part": lambda it, who: who.are(it.players.keys() - it.units),
        "{battles} (?:is the only bin|are the bins)": lambda it, battles: battles.are(_classic_bins(it)),
        "There are no bins: no managed battle is free": lambda it: not it.free,
        "PCs has {n} free stations?": lambda it, n: n == it.stations(),
        "{battles} can start and will not be split": lambda it, battles: (
            not it.rules.split_battles
            and all(sum(it.may_play(p, b) for p in it.sitters(b)) >= it.minimum(b) for b in battles)
        ),
        "Each player's priority for a bin is their preference, plus 0.5 where they chose to sit": lambda it: (
            all(
                it.trace.matrix.priority(p, b) in (None, it.priority(p, b) + 3 * it.overdue(p))
                for p in it.units
                for b in it.trace.matrix.bins
            )
        ),
        "{who} (?:is|are) overdue, which outranks that": lambda it, who: who.are(
            name for name in it.units if it.overdue(name) and not it.is_fixed(name)
        ),
        "waiting has widened rating gaps by up to {n}": lambda it, n: n == max(map(it.widening, it.units)),
    }
)


def _from(it, who, b):
    return all(it.start[name] == b and it.likes(name, b) == it.likes(name, it.battle) for name in who)


# `who` arrive in `it.battle`. The solver's changes all speak of `it.start`, the seating that it began with.
CAUSES = Claims("cause").add(
    {
        "{who}, who had no game": lambda it, who: not any(name in it.before for name in who),
        "{who}, who (?:was|were) overdue and had no game": lambda it, who: all(
            it.overdue(name) and name not in it.before for name in who
        ),
        "{who}, who likes? {game} better than {game2}": lambda it, who, game, game2: all(
            it.likes(name, game) > it.likes(name, game2)
            and (it.game(it.before[name]), it.game(it.battle)) == (it.game(game2), it.game(game))
            for name in who
        ),
        "{who}, who already sits? there": lambda it, who: all(it.sits(name, it.battle) for name in who),
        "{who}, who chose {game}": lambda it, who, game: all(it.chose(name, it.battle) for name in who),
        "{who}, from {b}, which does not go ahead": lambda it, who, b: (
            _from(it, who, b) and b not in it.solved.values()
        ),
        "{who}, from {b}, to make up the numbers": lambda it, who, b: (
            _from(it, who, b)
            and all(len(_in(it.now, it.battle)) - len(it.party(p)) < it.minimum(it.battle) for p in who)
        ),
        "{who}, from {b}, to take a seat that is given up": lambda it, who, b: (
            _from(it, who, b) and set(_in(it.start, it.battle)) - set(_in(it.solved, it.battle))
        ),
        "{who}, from {b}, to make room there": lambda it, who, b: (
            _from(it, who, b) and set(_in(it.solved, b)) - set(_in(it.start, b))
        ),
        "{who}, from {b}, liking both as much": _from,
    }
)


def _seats(it, word, b, rest, battles):
    named = set(re.findall(r"P\d+", rest))
    return (
        (word == "Open") == (b not in it.open_before)
        and named <= _arrivals(it, b)
        and not any(_in(it.now, closed) for closed in battles or ())
        and _each(CAUSES)(it.about(battle=b), rest)
    )


def _regroups(it, battles, rest):
    def totals(seats):
        games = [(b, it.trace.games.of(b, _in(seats, b)).sides) for b in it.step.bins]
        met = Counter()
        for earlier in it.lobby.history:
            side_of = {name: at for at, side in enumerate(earlier) for name in side}
            met.update(
                (frozenset(two), side_of[two[0]] == side_of[two[1]]) for two in combinations(side_of, 2)
            )
        found = Counter()
        for battle, sides in games:
            side_of = {name: at for at, side in enumerate(sides) for name in side}
            rating = {name: it.players[name].rating_in(it.game(battle).key) for name in side_of}
            for two in combinations(side_of, 2):
                together = side_of[two[0]] == side_of[two[1]]
                found["new partners" if together else "new opponents"] += met[frozenset(two), together]
            sums = [sum(map(rating.get, side)) for side in sides]
            found["more even sides"] += max(sums) - min(sums)
            found["closer ratings"] += max(rating.values()) - min(rating.values())
            found["those who have waited longer"] -= sum(map(it.waited, side_of))
            found["better games"] += it.cost(battle, side_of)
        return found

    old, new = totals(it.before), totals(it.now)
    return battles.are(it.step.bins) and all(new[aim] < old[aim] for aim in re.split(", | and ", rest))


def _mends(it, b, rest, rest2):
    return (
        it.has_no_game(_in(it.before, b), b)
        and OBJECTIONS.hold(it, rest)
        and MENDS.hold(it.about(battle=b), rest2)
    )


MENDS = Claims("mend").add(
    {
        "No other game can be made there": lambda it: not _in(it.now, it.battle),
        "It goes ahead (?:without {who})?(?: and )?(?:with {who2})?": lambda it, who, who2: (
            not it.has_no_game(_in(it.now, it.battle), it.battle)
            and (not who or who.are(set(_in(it.before, it.battle)) - set(_in(it.now, it.battle))))
            and (not who2 or who2.are(_arrivals(it, it.battle)))
        ),
        "{who} changes places with {who2}, of {b}": lambda it, who, who2, b: (
            who.are(_arrivals(it, b)) and who2.are(_arrivals(it, it.battle))
        ),
    }
)


def _is_picked(it, who, b, n, rest):
    return who.are(_arrivals(it, b)) and n == it.rating(who[0], b) and bool(rest) == bool(it.overdue(who[0]))


def _level(it, n, word, word2, rest):
    liking = ["are ok with its game", "like its game", "like its game best"].index(rest) + 1
    extra = n - liking - 0.5 * bool(word2)
    return extra % 3 == 0 and bool(extra) == bool(word)


def _ends(it, n, n2, n3, n4, rest):
    stated = (
        len(it.seats),
        len(it.units),
        len(it.bins),
        sum(it.after[p] != it.players[p].battle for p in it.units),
    )
    return (n, n2, n3, n4) == stated and bool(rest) == it.outcome.proven


_RATED = r"{who} \(rating {n}(?:, {rest})?\)"
STEPS = Claims("step", MOVED).add(
    {
        r"{b} is (?:purged|destroyed, and everybody is unseated): {rest}\.": lambda it, b, rest: DROPPED.hold(
            it, re.sub(r"\bit\b", b, rest, count=1)
        ),
        r"No bin is purged\.": lambda it: all(
            view.state != "purged" for view in it.trace.stage(it.settled).bins
        ),
        r"Attempt {n} starts with {n2} bins? and nobody seated(?: but for {who}, who cannot be moved)?\.": (
            lambda it, n, n2, who: (
                n2
                == len(_classic_bins(it))
                - (n - 1)
                - sum(s.kind == "purge" and bool(s.bins) for s in it.trace.steps)
                and (who.are(it.now) and all(map(it.is_fixed, it.now)) if who else not it.now)
            )
        ),
        r"At priority {n}, each bin in turn looks at the (?:{word} )?players who "
        r"(?:{word2} it and )?{rest}\.": _level,
        "{b} {word} " + _RATED + r" at priority {n2}\.": lambda it, b, word, who, n2, **rated: (
            _is_picked(it, who, b, **rated)
            and (word == "keeps") == it.sits(who[0], b)
            and n2 == it.priority(who[0], b) + 3 * it.overdue(who[0])
        ),
        "{b} is short, and borrows " + _RATED + r" from {b2}\.": lambda it, b, who, b2, **rated: (
            _is_picked(it, who, b, **rated)
            and it.before[who[0]] == b2
            and len(_in(it.before, b)) < it.minimum(b)
        ),
        r"{b} has room, but passes over everyone left at priority {n}\.": lambda it, b, n: (
            len(_in(it.now, b)) < it.capacity(b) and it.now == it.before and n == it.step.priority
        ),
        r"No bin is left, so the classic pass seats nobody\.": lambda it: not it.now,
        r"No bin is short, so the classic pass ends with {n} players in {n2} battles?\.": lambda it, n, n2: (
            (n, n2) == (len(it.now), len(sizes := Counter(it.now.values())))
            and all(size >= it.minimum(b) for b, size in sizes.items())
        ),
        "Best starts from Classic's seating, with {n} of {n2} players? seated, "
        r"and (?:changes nothing|ends with {n4} after {n3} changes?)\.": lambda it, n, n2, n3, n4: (
            (n, n2) == (len(it.now), len(it.units))
            and ((n3, n4) == (len(it.outcome.improvements), len(it.seats)) if n3 else it.now == it.seats)
        ),
        r"Seat {who} in {b} instead of {who2}: {n} turns? against {n2}\.": lambda it, who, b, who2, n, n2: (
            who.are(_arrivals(it, b))
            and who2[0] not in it.now
            and it.turns(who[0]) == n < n2 == it.turns(who2[0])
        ),
        r"{word}(?: in)? {b}: {rest}\.(?: {battles} (?:is|are) no longer needed\.)?": _seats,
        r"Start {b} short, with {who}: {who2} has waited {n} minutes?\.": lambda it, b, who, who2, n: (
            who.are(_in(it.now, b)) and who.total < it.game(b).min_players and n == it.waited(who2[0]) // 60
        ),
        r"Regroup {battles}, for {rest}\.": _regroups,
        r"{b} could not start: {rest}\. {rest2}\.": _mends,
        r"The pass seats {n} of {n2} players? in {n3} battles?, with {n4} moves?\."
        r"(?: Of the seatings that keep Best's promises{rest}\.)?": _ends,
        r"(?!P\d){rest}\.": _each(SET_UP),
    }
)

# `it.me` is a candidate for `it.battle`.
WALK = Claims("candidate").add(
    {
        "{who} came first": lambda it, who: who.are(it.step.players),
        "not seated yet": lambda it: it.me not in it.before,
        "borrowed from {b}": lambda it, b: it.before[it.me] == b,
        "clashes with {who}: " + GAP: lambda it, who, **gap: (
            it.before[who[0]] == it.battle and is_too_far(it, it.me, who[0], it.battle, **gap)
        ),
        "is kept apart from {who}": lambda it, who: (
            it.before[who[0]] == it.battle and it.kept_apart(it.me, who[0])
        ),
        "a party of {n}, and {n2} seats? free": lambda it, n, n2: len(it.party(it.me)) == n > n2 == _room(it),
        "{n} seats? free, {n2} held for {who}": lambda it, n, n2, who: (
            n == _room(it) < n2 + len(it.party(it.me))
            and all(it.sits(p, it.battle) and p not in it.before for p in who)
        ),
        "{b} can start, and is not split within its category": lambda it, b: (
            not it.rules.split_battles and it.sits(it.me, b) and len(it.sitters(b)) >= it.minimum(b)
        ),
        "needs {n} stations?, and PCs has {n2} free": lambda it, n, n2: (
            len(it.party(it.me)) == n > n2 and n2 <= max(0, _stations_free(it))
        ),
        "the free stations of PCs are held for those who sit at them": lambda it: (
            _stations_free(it) - len(it.party(it.me))
            < sum(p not in it.before for b in it.free if it.battles[b].stations for p in it.sitters(b))
        ),
        "seated in {b}, and {b2} is not short: it has {n}, min {n2}": lambda it, b, b2, n, n2: (
            it.before[it.me] == b and len(_in(it.before, b2)) == n >= n2 == it.minimum(b2)
        ),
        "seated in {b}, which has {n} and lends only with {n2}": lambda it, b, n, n2: (
            len(_in(it.before, b))
            == n
            < n2
            == it.minimum(b) + it.rules.donor_surplus + len(it.party(it.me)) - 1
        ),
        "seated in {b}, and prefers it: {word} against {word2}": lambda it, b, word, word2: (
            it.likes(it.me, b) > it.likes(it.me, it.battle)
            and (word, word2) == (it.likes(it.me, b).word, it.likes(it.me, it.battle).word)
        ),
    }
)


def _room(it):
    return it.capacity(it.battle) - len(_in(it.before, it.battle))


def _stations_free(it):
    return it.stations() - sum(bool(it.battles[battle].stations) for battle in it.before.values())


def _adds_up(it, n, word, b, n2, rest2):
    is_overdue = bool(n2 or rest2)
    return (
        (n, word) == (it.likes(it.me, it.battle), it.likes(it.me, it.battle).word)
        and it.may_play(it.me, it.battle)
        and (bool(b), is_overdue) == (it.chose(it.me, it.battle), bool(it.overdue(it.me)))
        and it.value == n + 0.5 * bool(b) + (n2 or 0)
    )


# The cell of `it.me` and `it.battle` holds `it.value`.
CELLS = Claims("cell", BARS).add(
    {
        "{n} for {word}(?:, the party's lowest)?(?:, plus 0.5 for choosing {b})?"
        "(?:, plus (?:{n2}|first {rest2} on a seat) for being overdue)?": _adds_up
    }
)
