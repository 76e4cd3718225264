"""Lobbies for the juggler's tests: the worked example, and seeded random ones."""

import random
from dataclasses import replace

from console.lobby import DEFAULT_CATEGORIES, Battle, Category, JugglerRules, Lobby, Player, Preference, State
from console.lobby.codec import lobby_from_json

CLASSIC = JugglerRules(strategy="classic", split_battles=True)


def with_rules(lobby, **changes):
    return replace(lobby, rules=lobby.rules.changed(changes))


def from_case(value, **changes):
    return with_rules(lobby_from_json(value), strategy="classic", **changes)


def player(name, rating=700, battle=None, likes="", **fields):
    """`likes` is "1v1=best ffa=ok"; once it is given, every other category is never."""
    stated = {key: Preference[word.upper()] for key, word in (pair.split("=") for pair in likes.split())}
    preferences = (
        {category.key: Preference.NEVER for category in DEFAULT_CATEGORIES} | stated if likes else {}
    )
    return Player(name, rating, preferences=preferences, battle=battle, **fields)


def crowd(prefix, number, battle=None, likes="", **fields):
    return [player(f"{prefix}{n}", 700, battle, likes, **fields) for n in range(1, number + 1)]


def lobby_of(battles, players, stations=None, **rules):
    return Lobby(tuple(battles), tuple(players), rules=CLASSIC.changed(rules), stations=stations or {})


def example():
    return lobby_of(
        [Battle("Duel", "1v1"), Battle("Melee", "ffa"), Battle("Chickens", "coop")],
        [
            player("Ana", 900, "Duel", "1v1=best ffa=ok"),
            player("Bo", 880, "Melee", "1v1=best ffa=like"),
            player("Cy", 610, "Melee", "ffa=like"),
            player("Di", 640, "Melee", "ffa=like coop=ok"),
            player("Ed", 700, "Chickens", "ffa=ok coop=best"),
            player("Flo", 720, "Chickens", "ffa=ok coop=best"),
        ],
    )


def random_lobby(seed, fairness=False, size=None):
    """With `fairness` it has parties, waits, recent moves and stations as well."""
    rng = random.Random(seed)
    categories = DEFAULT_CATEGORIES
    if rng.random() < 0.4:
        categories = (Category("squads", "Squads", 2, 6, rating_gap=200), *categories[:2])
    size = size or rng.choice([3, 6, 10, 16, 24, 40])
    battles = tuple(_battle(rng, n, categories, fairness) for n in range(rng.randint(1, 4) + size // 5))
    players = [_player(rng, n, categories, battles, fairness) for n in range(size)]
    rules = CLASSIC.changed({"donor_surplus": rng.randint(1, 2)})
    if not fairness:
        return Lobby(battles, tuple(players), categories, rules)
    for n in range(1, size):
        if rng.random() < 0.15:
            mate = players[n - 1] = replace(players[n - 1], party=players[n - 1].party or f"party {n}")
            battle = mate.battle if rng.random() < 0.7 else players[n].battle
            players[n] = replace(players[n], party=mate.party, battle=battle)
    players = [replace(p, rivals=p.party[-1] in "02468") if p.party else p for p in players]
    players.sort(key=lambda player: -player.waited)
    rules = rules.changed({"split_battles": rng.random() < 0.5})
    return Lobby(battles, tuple(players), categories, rules, {"PCs": rng.randint(2, 12)})


def _battle(rng, number, categories, fairness):
    return Battle(
        f"Table {number}",
        rng.choice(categories).key,
        managed=(chance := rng.random()) < 0.93,
        running=(running := rng.random() < 0.15),
        reserved=chance > 0.965 and not running,
        seats=rng.choice([None, None, None, 4, 6, 8]),
        stations="PCs" if fairness and rng.random() < 0.4 else None,
    )


def _player(rng, number, categories, battles, fairness):
    def rating():
        return rng.randrange(400, 1100, rng.choice([1, 50]))  # round numbers make ties

    return Player(
        f"P{number:02}",
        rating() if rng.random() < 0.5 else {category.key: rating() for category in categories},
        level=rng.choice([1, 2, 5]),
        preferences={c.key: rng.choice(list(Preference)) for c in categories if rng.random() < 0.8},
        battle=rng.choice(battles).name if rng.random() < 0.7 else None,
        state=State.READY if rng.random() < 0.92 else rng.choice(list(State)),
        movable=rng.random() < 0.93,
        manual=rng.random() < 0.8,
        waited=rng.choice([0, 60, 400, 1000, 2000]) if fairness else 0,
        since_move=rng.choice([30, 500]) if fairness and rng.random() < 0.1 else None,
    )
