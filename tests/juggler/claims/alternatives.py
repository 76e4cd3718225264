"""The claims of the aims' scores, of "why not this instead?", and of what would seat a player."""

from itertools import combinations

from console.juggler import juggle
from console.juggler.debug import Aim
from tests.juggler.claims.answers import DROPPED
from tests.juggler.claims.facts import Claims
from tests.juggler.claims.reasons import BARS, IMMOVABLE
from tests.juggler.lobbies import with_rules

_LESS_IS_BETTER = ("turns", "moves", "game cost", "games and waits")


def scores_hold(it, bins, scores, moves=None):
    """Those that need no referee. Without `moves`, those to the pool are not known."""
    seats = {name: battle for battle, names in bins.items() for name in names}
    arrivals = sum(it.players[name].battle != battle for name, battle in seats.items())
    counted = {
        Aim.OVERDUE: sum(it.overdue(name) > 0 for name in seats),
        Aim.LATENESS: sum(map(it.overdue, seats)),
        Aim.SEATED: len(seats),
        Aim.PRIORITIES: sum(it.priority(name, battle) for name, battle in seats.items()),
        Aim.TURNS: sum(map(it.turns, seats)),
        Aim.MOVES: max(arrivals, scores[Aim.MOVES]) if moves is None else moves,
        Aim.WAITING: sum(it.players[name].waited for name in seats),
    }
    return all(counted.get(aim, score) == score for aim, score in scores.items())


def is_lawful(it, bins):
    seated = [name for names in bins.values() for name in names]
    sharing = [names for battle, names in bins.items() if it.battles[battle].stations]
    return (
        len(seated) == len(set(seated))
        and (
            not sharing or sum(1 if it.lobby.used_whole else len(names) for names in sharing) <= it.stations()
        )
        and all(
            all(it.may_play(name, battle) and set(it.party(name)) <= set(names) for name in names)
            and (len(names) <= it.capacity(battle) or all(map(it.is_fixed, names)))
            and not any(it.clash(one, other, battle) for one, other in combinations(names, 2))
            and not it.has_no_game(names, battle)
            for battle, names in bins.items()
        )
    )


def _contains_the_choice(it):
    (player, battle, partner), bins = it.answer.question, it.answer.bins
    if battle is None:
        return all(player not in names for names in bins.values())
    game = it.answer.games.get(battle) or it.trace.games.of(battle, bins[battle])
    return any({player, partner or player} <= set(side) for side in game.sides)


def _differences(it):
    """Each aim that differs, and whether the alternative is the better on it."""
    real, other = it.trace.scores(it.trace.last), it.answer.scores
    return [
        (aim, (other[aim] < real[aim]) == (aim in _LESS_IS_BETTER)) for aim in real if real[aim] != other[aim]
    ]


def _quotes(it, words, aim):
    real, other = it.trace.scores(it.trace.last), it.answer.scores
    return words == f"{aim}: {aim.figure(other[aim])} against {aim.figure(real[aim])}"


def _gains(it, rest, rest2, rest3):
    (first, is_better), losses = _differences(it)[0], [aim for aim, gain in _differences(it) if not gain]
    is_loss_told = _quotes(it, rest2, losses[0]) if losses else rest2 is None
    return is_better and _quotes(it, rest, first) and is_loss_told and EXCUSES.hold(it, rest3)


def _classic(it):
    return juggle(with_rules(it.lobby, strategy="classic")).seats()


def _is_worse_off(it, name):
    classic = _classic(it)[name]
    seats = {each: battle for battle, names in it.answer.bins.items() for each in names}
    return name not in seats or it.likes(name, seats[name]) < it.likes(name, classic)


EXCUSES = Claims("excuse").add(
    {
        "But {who} would be worse off than under Classic, which Best starts from": lambda it, who: all(
            _is_worse_off(it, name) for name in who
        ),
        "But {who} would leave {b}, which goes ahead, for a game liked less": lambda it, who, b: (
            it.sits(who[0], b)
            and b in it.answer.bins
            and any(
                who[0] in names and it.likes(who[0], new) < it.likes(who[0], b)
                for new, names in it.answer.bins.items()
            )
        ),
        "But {b} can start, and is not split to fill {b2}": lambda it, b, b2: (
            not it.rules.split_battles and len(it.sitters(b)) >= it.minimum(b) and it.game(b) is it.game(b2)
        ),
        "Classic does not compare seatings": lambda it: it.outcome.strategy == "classic",
        "Best's search had to seat {who}, as Classic does, before any swaps": lambda it, who: all(
            name in _classic(it) and name not in it.seats for name in who
        ),
        "Best's search did not reach it": lambda it: not it.outcome.proven,
        "Best starts a game short only with those whom its search leaves over": lambda it: any(
            len(names) < it.minimum(battle) for battle, names in (*it.answer.bins.items(), *it.bins.items())
        ),
        "Best tries only some swaps for that aim": lambda it: _differences(it)[0][0] not in list(Aim)[:4],
    }
)
VERDICTS = Claims("verdict").add(
    {
        r"ties on every aim\.(?: {rest}\.)?": lambda it, rest: (
            not _differences(it) and (rest is None or EXCUSES.hold(it, rest))
        ),
        r"loses on {rest}\.": lambda it, rest: (
            not _differences(it)[0][1] and _quotes(it, rest, _differences(it)[0][0])
        ),
        r"gains on {rest}(?:, and loses on {rest2})?\. {rest3}\.": _gains,
    }
)


def _too_few(it, n, b, p, n2):
    asked = [name for name in (it.me, it.answer.question.partner) if name]
    able = [q for q in it.units if it.may_play(q, b) and not any(it.clash(q, one, b) for one in asked)]
    return len(able) == n < n2 <= it.minimum(b)


RULES = Claims("rule", DROPPED, BARS).add(
    {
        "{rest}, and so takes no part in the pass": lambda it, rest: IMMOVABLE.hold(it, rest),
        "{b} is running": lambda it, b: it.battles[b].running,
        "the juggler does not manage {b}": lambda it, b: (
            not (it.battles[b].managed or it.battles[b].reserved)
        ),
        "{b} is reserved for a match": lambda it, b: it.battles[b].reserved,
        "{b} has {n} seats?(?:, and {who} cannot be moved)?": lambda it, b, n, who: (
            it.capacity(b) == n and all(it.is_fixed(name) and it.sits(name, b) for name in who or ())
        ),
        "only {n} could play in {b}(?: with {p})?, and it needs {n2}": _too_few,
        "in {game} everyone plays alone": lambda it, game: it.side(game) == 1,
        # That no such seating exists is checked against every seating, in test_why_not.py.
        "no game can be made there that keeps Best's rules": lambda it: (
            it.seats.get(it.me) != it.battle or it.seats.get(it.answer.question.partner) != it.battle
        ),
    }
)


def _is_shown(it, rest, rest2):
    bins = it.answer.bins
    return (
        rest == str(it.answer.question)
        and _contains_the_choice(it)
        and is_lawful(it, bins)
        and scores_hold(it, bins, it.answer.scores)
        and VERDICTS.hold(it, rest2)
    )


# `it.answer` is to the question whether `it.me` could play in `it.battle`.
ALTERNATIVES = Claims("why not").add(
    {
        "With {rest}, the best seating (?:found )?{rest2}": _is_shown,
        r"The pass already has {rest}\.": lambda it, rest: (
            it.seats.get(it.me) == it.battle and _contains_the_choice(it)
        ),
        r"No seating (?:has|was found with) {rest}: {rest2}\.": lambda it, rest, rest2: (
            it.answer.bins is None and RULES.hold(it, rest2)
        ),
        r"No lawful sides were found with {rest}\.": lambda it, rest: it.answer.question.partner is not None,
    }
)


def _would_seat(it, p, b, rest, who):
    after = juggle(it.remedy.lobby).seats()
    newcomers = len(it.remedy.lobby.players) - len(it.players)
    return (
        after[p] == it.remedy.battle
        and b in (None, after[p])
        and (f"{'one' if newcomers == 1 else newcomers} more player" in rest) == bool(newcomers)
        and all(after[name] == after[p] != it.seats[name] for name in who or ())
    )


REMEDIES = Claims("remedy").add(
    {r"What would seat {p}(?: in {b})?: {rest}\.(?: {who} would come over from another game\.)?": _would_seat}
)
