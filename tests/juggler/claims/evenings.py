"""Seeded lobbies from the middle of an evening, with everything in them that a sentence can speak of."""

import json
import random
from dataclasses import replace

from console.lobby import Category, Shape
from tests.juggler.lobbies import random_lobby, with_rules

BLOCK_LIST = {
    "name": "NoFoes",
    "type": "collection",
    "operation": "reference_intersection_count",
    "measurements": ["flatten(teams[*].players.attributes[avoid])"],
    "referenceValue": "flatten(teams[*].players[playerId])",
    "maxCount": 0,
}
CLOSE = {"name": "Close", "type": "batchDistance", "batchAttribute": "level", "maxDistance": 3}


def rule_set(fewest, most, *rules):
    attributes = [
        {"name": "avoid", "type": "string_list", "default": []},
        {"name": "level", "type": "number"},
        {"name": "role", "type": "string", "default": "any"},
    ]
    teams = [{"name": "side", "minPlayers": fewest, "maxPlayers": most, "quantity": 2}]
    return json.dumps(
        {"ruleLanguageVersion": "1.0", "playerAttributes": attributes, "teams": teams, "rules": rules}
    )


def evening(seed, size=None):
    rng = random.Random(seed)
    lobby = random_lobby(seed, fairness=seed % 4 > 0, size=size or rng.choice([5, 8, 12, 16, 24]))
    lobby = with_rules(lobby, strategy="classic" if seed % 3 == 0 else "best", time_limit=60)
    if seed % 5 == 0:
        return lobby
    names, keys = [player.name for player in lobby.players], [c.key for c in lobby.categories]

    def rarely(choices, chance=0.05):
        return (rng.choice(choices),) if rng.random() < chance else ()

    players = []
    for player in lobby.players:
        others = [name for name in names if name != player.name]
        players.append(
            replace(
                player,
                waited=player.waited + rng.randrange(200),
                turns=rng.choice([0, 1, 1, 1, 2]),
                avoids=rarely(others),
                avoids_as_partner=rarely(others),
                no_time_for=rarely(keys),
                left=rng.choice(lobby.battles).name if not player.battle and rng.random() < 0.1 else None,
                attributes={"avoid": list(rarely(others, 0.2))},
            )
        )
    games = [rng.sample(names, 4) for _ in range(rng.choice([0, 6]))]
    return replace(
        lobby,
        players=tuple(sorted(players, key=lambda player: -player.waited)),
        categories=tuple(_varied(rng, category) for category in lobby.categories),
        history=tuple((tuple(game[:2]), tuple(game[2:])) for game in games),
        used_whole=tuple(lobby.stations) if rng.random() < 0.2 else (),
        stations={group: rng.choice([size, size, 1]) for group, size in lobby.stations.items()},
    )


def _varied(rng, category):
    if category.key not in ("teams", "planetwars", "squads") or rng.random() < 0.3:
        return category
    doubles = Category(category.key, category.title, 4, rng.choice([4, 6]), shape=Shape.TWO_TEAMS)
    doubles = replace(doubles, equal_teams=rng.random() < 0.6, min_level=category.min_level)
    if rng.random() < 0.15:
        return replace(
            doubles, rule_set=rule_set(2, doubles.max_players // 2, rng.choice([BLOCK_LIST, CLOSE]))
        )
    return replace(doubles, short_players=rng.choice([None, 2]))
