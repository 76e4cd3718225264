"""The claims of the answers to "why?". `it.me` is the player asked about."""

import re

from tests.juggler.claims.facts import Claims
from tests.juggler.claims.reasons import BARS, GAP, IMMOVABLE, MOVED, OBJECTIONS, has_priority, is_too_far

_WAITS = r"\({time} against {time2}\)"
_DESPITE = f"(?:, despite a shorter wait {_WAITS})?"


def _waits_are(it, who, time, time2):
    return (time, time2) == (int(it.waited(who[0])), int(it.waited(it.me)))


def _despite(it, who, time, time2):
    is_shorter = it.waited(who[0]) < it.waited(it.me)
    return _waits_are(it, who, time, time2) and is_shorter if time is not None else not is_shorter


def _ties_until(it, who, depth):
    """Whether the two are level on all that counts for more."""

    def claim(name):
        turns = it.turns(name) if it.outcome.strategy == "best" else 0
        return [it.overdue(name), it.priority(name, it.battle), turns, it.sits(name, it.battle)][:depth]

    return claim(who[0]) == claim(it.me)


def _was_nearer(it, who, n, **waits):
    trace, battle = it.trace, it.battle
    picks = [s.number for s in trace.steps if s.kind in ("pick", "borrow") and who[0] in s.players]
    before = [name for name, bin in trace.stage(picks[-1] - 1).where.items() if bin == battle]
    mean = sum(it.rating(name, battle) for name in before) / len(before)
    lead = abs(it.rating(it.me, battle) - mean) - abs(it.rating(who[0], battle) - mean)
    return abs(lead - n) < 0.051 and _ties_until(it, who, 4) and _despite(it, who, **waits)


def _makes_it_better(it, who, n, **waits):
    game = it.bins[it.battle]
    instead = [*(name for name in game if name not in it.party(who[0])), *it.party(it.me)]
    saved = it.cost(it.battle, instead) - it.cost(it.battle, game)
    return n == round(saved) and _ties_until(it, who, 4) and _despite(it, who, **waits)


# `who` has the seat in `it.battle`.
COMPARISONS = Claims("comparison").add(
    {
        "{who} is (?:longer )?overdue " + _WAITS: lambda it, who, **waits: (
            it.overdue(who[0]) > it.overdue(it.me) and _waits_are(it, who, **waits)
        ),
        r"{who} likes {game} more \({word} against {word2}\)": lambda it, who, game, word, word2: (
            it.likes(who[0], game) > it.likes(it.me, game)
            and (word, word2) == (it.likes(who[0], game).word, it.likes(it.me, game).word)
            and _ties_until(it, who, 1)
        ),
        "{who} chose to play it": lambda it, who: (
            it.chose(who[0], it.battle) and not it.chose(it.me, it.battle)
        ),
        r"{who} has had fewer turns \({n} against {n2}\)": lambda it, who, n, n2: (
            it.turns(who[0]) == n < n2 == it.turns(it.me) and _ties_until(it, who, 2)
        ),
        "{who} already sat there": lambda it, who: it.sits(who[0], it.battle),
        "{who} was {n} rating points? nearer to those seated before" + _DESPITE: _was_nearer,
        "{who} has waited longer " + _WAITS: lambda it, who, time, time2: (
            time > time2 and _waits_are(it, who, time, time2) and _ties_until(it, who, 4)
        ),
        "{who} was ahead in line": lambda it, who: (
            min(map(list(it.players).index, it.party(who[0])))
            < min(map(list(it.players).index, it.party(it.me)))
        ),
        "{who} makes the game {n} points? better for repeats and evenness" + _DESPITE: _makes_it_better,
        "{who} was given a game first": lambda it, who: who[0] in it.trace.stage(it.settled).where,
        "no better seating was found without {who}": lambda it, who: bool(it.outcome.improvements),
    }
)


def _lost_the_last_seat(it, rest, rest2):
    battle, rival = re.match(r"Table \d+", rest)[0], re.search(r"P\d+", rest2)[0]
    instead = [*(name for name in it.bins[battle] if name not in it.party(rival)), *it.party(it.me)]
    return (
        OBSTACLES.hold(it, rest)
        and it.seats[rival] == battle
        and not it.is_fixed(rival)
        and len(instead) <= it.capacity(battle)
        and not it.has_no_game(instead, battle)
        and not any(it.clash(it.me, other, battle) for other in instead)
        and COMPARISONS.hold(it.about(battle=battle), rest2)
    )


def _is_full(it, b, who, rest):
    return (
        len(it.bins[b]) >= it.capacity(b)
        and (who is None or who.are(it.bins[b]))
        and (rest is None or all(map(it.is_fixed, it.bins[b])))
    )


def _lacks_players(it, b, n, n2, rest):
    able = [p for p in it.left_out if p not in it.party(it.me) and it.may_play(p, b)]
    near = [p for p in able if not it.too_far(it.me, p, b)]
    sure = [p for p in near if not it.could_be_uneven(p, b)]
    return (
        b not in it.bins
        and len(sure) <= (n2 or 0) <= len(near)
        and (n2 or 0) + len(it.party(it.me)) < n == it.minimum(b)
        and (rest is None or len(near) < len(able))
    )


def too_few_could_play(it, b, n, n2):
    able = [name for name in it.units if has_priority(it, name, b)]
    # Classic also leaves out an uneven party, an overdue player without opponents, and some foes.
    has_gap = it.game(b).rating_gap is not None

    def has_foe(name):
        return any(it.kept_apart(name, sitter) for sitter in it.sitters(b))

    sure = [p for p in able if not (it.could_be_uneven(p, b) or (has_gap and (it.overdue(p) or has_foe(p))))]
    return len(sure) <= n <= len(able) and n < n2 == it.minimum(b)


def _got(it, b, n, n2):
    [step] = [step for step in it.trace.steps if step.kind == "destroy" and step.bins == (b,)]
    reached = list(it.trace.stage(step.number - 1).where.values()).count(b)
    return reached == n < n2 == it.minimum(b)


def _managed(it, game):
    return [b for b in it.lobby.battles if b.managed and it.game(b.name) is it.game(game)]


def _reserved(it, game):
    return [b for b in it.lobby.battles if b.reserved and it.game(b.name) is it.game(game)]


DROPPED = Claims("dropped").add(
    {
        "(?:only )?{n} could play in {b}, and it needs {n2}": too_few_could_play,
        "{b} needs a station of PCs, and none is free": lambda it, b: not it.stations_left(b),
        "{b} needs a station of PCs, and none is free after those who have waited longer": lambda it, b: (
            it.lobby.used_whole and it.stations() < sum(bool(it.battles[each].stations) for each in it.free)
        ),
        "{b} needs {n} stations? and PCs has {n2} free": lambda it, b, n, n2: (
            it.stations() == n2 < n <= max(it.minimum(b), sum(map(it.is_fixed, it.sitters(b))))
        ),
        "{b} has {n} seats? and needs {n2} players": lambda it, b, n, n2: (
            it.capacity(b) == n < n2 <= it.minimum(b)
        ),
        "the immovable players in {b} and the battles before it "
        "outnumber {n} free stations?": lambda it, b, n: (
            it.stations()
            == n
            < sum(it.is_fixed(p) for b in it.free if it.battles[b].stations for p in it.sitters(b))
        ),
        "{b} got {n} of the {n2} players it needs(?:, sharing the stations of PCs)?": _got,
    }
)

OBSTACLES = Claims("obstacle", DROPPED, BARS).add(
    {
        "{rest}, and for the last seat {rest2}": _lost_the_last_seat,
        rf"{{rest}}, and {{who}} is too far away in rating \({GAP}\)": lambda it, rest, who, **gap: (
            OBSTACLES.hold(it, rest) and is_too_far(it, it.me, who[0], it.seats[who[0]], **gap)
        ),
        "{b} is full(?:, with {who})?(?:, who {rest} be moved)?": _is_full,
        "{b} has {n} seats? left for a party of {n2}": lambda it, b, n, n2: (
            it.capacity(b) - len(it.bins[b]) == n < n2 == len(it.party(it.me))
        ),
        rf"{{who}} in {{b}} is too far away in rating \({GAP}\)": lambda it, who, b, **gap: (
            it.seats[who[0]] == b and is_too_far(it, it.me, who[0], b, **gap)
        ),
        "{b} has no station to spare in PCs": lambda it, b: it.stations_left(b) < len(it.party(it.me)),
        "{b} cannot take {who} too, as {rest}": lambda it, b, who, rest: (
            it.has_no_game([*it.bins[b], *it.party(who[0])], b) and OBJECTIONS.hold(it, rest)
        ),
        "{b} is not split to fill {b2}": lambda it, b, b2: (
            not it.rules.split_battles and it.sits(it.me, b) and it.game(b) is it.game(b2)
        ),
        "{b} had no place to give at priority {n}, when it was {who}'s turn": lambda it, b, n, who: (
            n == it.priority(who[0], b) + 3 * it.overdue(who[0]) and it.seats.get(who[0]) != b
        ),
        "no better seating was found with {who} in {b}": lambda it, who, b: (
            b in it.bins and it.seats.get(who[0]) != b
        ),
        "{b} needs {n} stations? and PCs has {n2} left": lambda it, b, n, n2: (
            it.stations_left(b) == n2 < n == it.minimum(b)
        ),
        "{b} needs {n} players, and (?:only {n2} others?|nobody else) without a game could join"
        "(?: within the {rest} gap)?": _lacks_players,
        "no better seating within the rules was found that opens {b}": lambda it, b: b not in it.bins,
        "every managed {games} battle is running": lambda it, games: all(
            _managed(it, game) and all(battle.running for battle in _managed(it, game)) for game in games
        ),
        "every managed {games} battle is running or reserved for a match": lambda it, games: all(
            _reserved(it, game) and all(battle.running for battle in _managed(it, game)) for game in games
        ),
        "the juggler manages no {games} battle": lambda it, games: (
            not any(_managed(it, game) or _reserved(it, game) for game in games)
        ),
        r"every game on offer \({games}\) is set to never(?: by someone in the party)?": lambda it, games: (
            games.are(it.game(b).title for b in it.battles)
            and not any(it.likes(it.me, game) for game in games)
        ),
        "and there is no place in {n} other categor(?:y|ies)": lambda it, n: (
            n < len({it.game(b).key for b in it.battles if it.likes(it.me, b)})
        ),
    }
)
_HELD = (
    r"(P\d+ stays with the party, and )?"
    r"(P\d+ is (pinned|playing|in the cooldown[^,]+|in Table \d+, which[^,]+)"
    r"|the rest of the party cannot [^,]+)"
)


def _has_no_game(it, p, b, rest):
    if held := re.match(f"({_HELD}), and ", rest):
        BARS.hold(it, held[1])
        rest = rest[held.end() :]
    was_sent_away = it.after[p] != it.players[p].battle
    return (
        p not in it.seats
        and b == (it.players[p].battle if was_sent_away else None)
        and all(OBSTACLES.hold(it, clause) for clause in rest.split("; "))
    )


def _stays(it, p, b):
    return it.players[p].battle == b == it.seats[p]


ANSWERS = Claims("answer", MOVED).add(
    {
        r"{p}(?:'s party)? has no game(?:, and leaves {b} for the pool)?: {rest}\.": _has_no_game,
        r"{rest}, and so takes no part in the pass\.": lambda it, rest: (
            it.me not in it.units and IMMOVABLE.hold(it, rest)
        ),
        r"{p} stays in {b}, which goes ahead: {rest}\.": lambda it, p, b, rest: (
            _stays(it, p, b) and IMMOVABLE.hold(it, rest)
        ),
        r"{p} stays in {b}, which goes ahead, "
        r"and no game on offer is one that {p2}(?:'s party)? likes better\.": (
            lambda it, p, b, p2: (
                _stays(it, p, b) and it.likes(p2, b) == max(it.likes(p, o) for o in it.battles)
            )
        ),
        r"{p} stays in {b}, which goes ahead; "
        r"{game} is liked better, but {rest}\.": lambda it, p, b, game, rest: (
            _stays(it, p, b) and it.likes(p, game) > it.likes(p, b) and OBSTACLES.hold(it, rest)
        ),
    }
)
