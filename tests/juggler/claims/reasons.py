"""The claims of the referee's objections, of what bars a player, and of the reasons for moves."""

from console.lobby import Shape, State
from tests.juggler.claims.facts import Claims

_FEELINGS = {"is ok with it": 1, "likes it": 2, "likes it best": 3}


def _is_one_party(it, who):
    return len({it.players[name].party for name in who}) == 1 and it.players[who[0]].party


OBJECTIONS = Claims("objection").add(
    {
        "{p} has set {game} to never": lambda it, p, game: not it.own_preference(p, game),
        "{game} needs level {n} and {p} is level {n2}": lambda it, game, n, p, n2: (
            it.game(game).min_level == n > n2 == it.players[p].level
        ),
        "{who} are kept apart": lambda it, who: any(it.kept_apart(who[0], other) for other in who[1:]),
        "{who} play on one side, and in {game} (?:everyone plays alone|a side holds {n})": (
            lambda it, who, game, n: _is_one_party(it, who) and who.total > (n or 1) == it.side(game)
        ),
        "{game} needs {n} players, not {n2}": lambda it, game, n, n2: (
            n2 < n and n in (it.game(game).min_players, it.game(game).short_players)
        ),
        "{game} has equal teams, which {n} players cannot make": lambda it, game, n: (
            it.game(game).equal_teams and n % 2
        ),
        "{p} and {p2} are kept off one side(?:, and no sides allow it)?": lambda it, p, p2: it.kept_apart(
            p, p2, "avoids_as_partner"
        ),
        "no even sides can be made that keep (?:{who}|{n} parties) whole": lambda it, who, n: (
            _is_one_party(it, who) if who else n <= len({p.party for p in it.lobby.players} - {None})
        ),
        "at best, NoFoes fails: {p} has {who} on the avoid list": lambda it, p, who: (
            set(who) <= set(it.players[p].attributes["avoid"])
        ),
        r"at best, Close fails: (?:the spread of level|its value) is {n}\d*, but must be at most 3 "
        r"\({who} ha(?:s|ve) {n2}, {who2} ha(?:s|ve) {n3}\)": lambda it, n, who, n2, who2, n3: (
            3 < n <= n3 - n2 and (it.players[who[0]].level, it.players[who2[0]].level) == (n2, n3)
        ),
        "the teams take at most {n} players, not {n2}": lambda it, n, n2: (
            n < n2 and any(c.rule_set and c.max_players == n for c in it.lobby.categories)
        ),
        "the house rules allow no game of just these players": lambda it: (
            any(c.rule_set for c in it.lobby.categories)
            or any(p.avoids or p.avoids_as_partner for p in it.lobby.players)
        ),
    }
)

IMMOVABLE = Claims("immovable").add(
    {
        "{p} is pinned": lambda it, p: not it.players[p].movable,
        "{p} is in the cooldown after a move for another {time}": lambda it, p, time: (
            time == 60 * it.rules.cooldown_minutes - it.players[p].since_move
        ),
        "{p} is in {b}, which the juggler does not manage": lambda it, p, b: (
            it.players[p].battle == b and not (it.battles[b].managed or it.battles[b].reserved)
        ),
        "{p} is in {b}, which is reserved for a match": lambda it, p, b: (
            it.players[p].battle == b and it.battles[b].reserved
        ),
        "{p} is {word}": lambda it, p, word: it.players[p].state == word != State.READY,
        "{p} stays with the party, and {rest}": lambda it, p, rest: (
            _is_one_party(it, [p, rest.split()[0]]) and IMMOVABLE.hold(it, rest)
        ),
    }
)

GAP = r"gap {n}, limit {n2}(?:, widened from {n3})?"


def is_too_far(it, one, other, battle, n, n2, n3):
    stated = (it.gap(one, other, battle), it.limit(one, other, battle), it.game(battle).rating_gap)
    return it.too_far(one, other, battle) and (n, n2, n3 or n2) == stated


# `it.me` is the player who is kept out.
BARS = Claims("bar", OBJECTIONS, IMMOVABLE).add(
    {
        "{who} has a tournament match before a game of {game} would end": lambda it, who, game: any(
            it.game(game).key in it.players[name].no_time_for for name in it.party(who[0])
        ),
        "{who} has just left {b}": lambda it, who, b: any(it.players[p].left == b for p in it.party(who[0])),
        "a party plays on one side, and in {game} (?:everyone plays alone|a side holds {n})": (
            lambda it, game, n: (
                len(it.party(it.me)) > (n or 1) == it.side(game) and not it.players[it.me].rivals
            )
        ),
        "{b} has {n} seats? for a party of {n2}": lambda it, b, n, n2: (
            it.capacity(b) == n < n2 == len(it.party(it.me))
        ),
        "the rest of the party cannot leave {b}": lambda it, b: any(
            it.is_fixed(name) and _is_one_party(it, [it.me, name]) for name in it.sitters(b)
        ),
        "{b} cannot make even teams round a party of {n} with those who are free": lambda it, b, n: (
            it.game(b).shape is Shape.TWO_TEAMS and n == len(it.party(it.me))
        ),
        rf"{{who}} is too far in rating from {{who2}} in {{b}} \({GAP}\)": lambda it, who, who2, b, **gap: (
            is_too_far(it, who[0], who2[0], b, **gap)
        ),
        "{who} is kept apart from {who2}, who sits in {b}": lambda it, who, who2, b: (
            it.kept_apart(who[0], who2[0]) and it.sits(who2[0], b)
        ),
        "too few who could play in {b} are within {n} rating points of {who}": lambda it, b, n, who: (
            n == it.game(b).rating_gap + it.widening(who[0])
            and sum(has_priority(it, p, b) and not it.clash(who[0], p, b) for p in it.units) < it.minimum(b)
        ),
    }
)


def has_priority(it, name, battle):
    """Classic's: it also bars whoever clashes with a sitter."""
    clashes = not it.is_fixed(name) and any(it.too_far(name, other, battle) for other in it.sitters(battle))
    return it.may_play(name, battle) and not clashes


def _staying(it, battle):
    return [name for name in it.bins.get(battle, ()) if it.players[name].battle == battle]


def _willing(it, battle):
    return [name for name in it.sitters(battle) if it.may_play(name, battle)]


def _feels(it, p, rest):
    return p == it.me and it.own_preference(p, it.target) == _FEELINGS[rest]


def _as_keen(it, p):
    return p == it.me and it.own_preference(p, it.target) == it.own_preference(p, it.source)


def _is_off(it, b):
    return b == it.source and b not in it.bins


def _sitting_after(it, battles):
    return sum(it.after[name] in battles for name in it.units)


# `it.me` moves from `it.source` to `it.target`.
MOVES = Claims("move", OBJECTIONS).add(
    {
        "it is {n} short, and {p} {rest}": lambda it, n, p, rest: (
            n == it.minimum(it.target) - len(_staying(it, it.target)) and _feels(it, p, rest)
        ),
        "{p} was waiting, and {rest}": lambda it, p, rest: it.source is None and _feels(it, p, rest),
        "{p} likes {game} better than {game2}": lambda it, p, game, game2: (
            (it.game(game), it.game(game2)) == (it.game(it.target), it.game(it.source))
            and it.own_preference(p, game) > it.own_preference(p, game2)
        ),
        "{b} is already running, and {p} is not playing in it": lambda it, b, p: (
            b == it.source and it.battles[b].running and it.players[p].state is State.READY
        ),
        "{b} needs level {n}": lambda it, b, n: it.players[it.me].level < n == it.game(b).min_level,
        "{b} has too few seats to start": lambda it, b: _is_off(it, b) and it.capacity(b) < it.minimum(b),
        "{b} is short of players": lambda it, b: (
            _is_off(it, b) and sum(not it.could_be_uneven(p, b) for p in _willing(it, b)) < it.minimum(b)
        ),
        "{b} is left short of players": lambda it, b: (
            _is_off(it, b) and sum(p not in it.seats for p in _willing(it, b)) < it.minimum(b)
        ),
        "{b} does not go ahead": _is_off,
        "no station of PCs is free for {b}": lambda it, b: _is_off(it, b) and not it.stations_left(b),
        "too few stations are free for {b}": lambda it, b: (
            _is_off(it, b) and it.stations_left(b) < it.minimum(b)
        ),
        "{b} has more players than seats": lambda it, b: (
            b == it.source and len(it.sitters(b)) > it.capacity(b)
        ),
        "{b} has no seat left": lambda it, b: _sitting_after(it, [b]) + len(it.party(it.me)) > it.capacity(b),
        "{b} has no station left": lambda it, b: (
            it.battles[b].stations
            and _sitting_after(it, [each for each in it.free if it.battles[each].stations])
            + len(it.party(it.me))
            > it.stations()
        ),
        "{b} had no seat for {p}": lambda it, b, p: len(it.bins[b]) + len(it.party(p)) > it.capacity(b),
        "{b} became a game only after {p} had been given another": lambda it, b, p: (
            b == it.source and b in it.bins and b not in it.trace.stage(it.trace.why(p).step).where.values()
        ),
        "a game in {b} would make {p} late for a tournament match": lambda it, b, p: (
            b == it.source and it.game(b).key in it.players[p].no_time_for
        ),
        "{p}'s party plays there": lambda it, p: any(
            name != p and _is_one_party(it, [p, name]) for name in it.bins[it.target]
        ),
        "it frees a seat in {b}, and {p} likes this one as much": lambda it, b, p: (
            b == it.source and len(_staying(it, b)) < len(it.bins[b]) >= it.capacity(b) and _as_keen(it, p)
        ),
        "the games are regrouped, and {p} likes this one as much": _as_keen,
    }
)


def _moves(it, p, b, b2, rest):
    return (it.players[p].battle, it.after[p]) == (b, b2) and MOVES.hold(
        it.about(me=p, source=b, target=b2), rest
    )


MOVED = Claims("moved").add({r"{p} moves(?: from {b})? to (?:{b2}|the pool): {rest}\.": _moves})
