"""Replay speed beside openskill, team balance, and prediction beside the best tuned peer."""

import random
import time

from openskill.models import BradleyTerryFull

from console.files.importing import read_history
from console.rating.balance import Entrant, balance
from console.rating.fitting import compare
from console.rating.replay import Game
from tests.benchmarks.measure import Figure, seconds
from tests.rating.games import ADAPTIVE, CLASSIC, league, replayed
from tests.support import outside

# Published log-loss, not measured here: the best of openskill, TrueSkill, rating and Glicko-2, tuned or not.
BEST_PEER = {"football_draws": 0.5059, "halo2_duel": 0.5743, "halo2_team": 0.6497, "f1_ffa": 0.4491}


def figures():
    yield from replay_speed()
    yield from balance_speed()
    yield from prediction()


def replay_speed():
    games = league(1, 20_000, players=300)

    def with_openskill():
        model = BradleyTerryFull(beta=25 / 3, tau=0)
        ratings = [model.rating(sigma=8.333) for _ in range(300)]
        for game in games:
            [one], [other] = game.teams
            sides = [[ratings[one]], [ratings[other]]]
            [ratings[one]], [ratings[other]] = model.rate(sides, list(game.ranks))

    # Taken in turns, and the best of each, so that a busy moment spoils neither side alone.
    runs = (with_openskill, lambda: replayed(CLASSIC, games), lambda: replayed(ADAPTIVE, games))
    peer, *times = map(min, zip(*([seconds(run, 1) for run in runs] for _ in range(7)), strict=True))
    for settings, ours, goal in zip((CLASSIC, ADAPTIVE), times, (8, None), strict=True):
        yield Figure(
            f"Replay of 20,000 duels, {settings.model}, times as fast as openskill",
            peer / ours,
            "x",
            at_least=goal,
            beside=f"{ours * 1000:.0f} ms, with the points ladder; openskill {peer * 1000:.0f} ms",
        )


def balance_speed():
    rng = random.Random(1)
    for size, teams, goal in ((32, 2, 100), (40, 4, None), (200, 2, None), (200, 40, None)):
        entrants = [Entrant(f"P{i}", rng.randint(200, 1500), newcomer=i % 2 == 0) for i in range(size)]
        taken = seconds(lambda entrants=entrants, teams=teams: balance(entrants, teams), 3)
        ranked = sorted(entrants, key=lambda entrant: -entrant.rating)
        draft = [
            ranked[team :: 2 * teams] + ranked[2 * teams - 1 - team :: 2 * teams] for team in range(teams)
        ]
        beside = f"gap {gap(balance(entrants, teams))}; a snake draft's is {gap(draft)}"
        yield Figure(f"Balance {size} players into {teams} teams", taken * 1000, "ms", goal, beside=beside)


def gap(teams):
    sums = [sum(member.rating for member in team) for team in teams]
    return max(sums) - min(sums)


def prediction():
    for name, peer in BEST_PEER.items():
        matches = read_history(outside(f"results/{name}.csv")).matches
        games = [Game(match.played_at, match.teams, match.ranks) for match in matches]
        start = time.perf_counter()
        comparison = compare(games, CLASSIC)
        taken = time.perf_counter() - start
        beside = f"best tuned peer {peer} (published); classic {comparison.classic.log_loss:.4f}"
        yield Figure(f"Adaptive log-loss, {name}", comparison.adaptive.log_loss, "", peer, beside=beside)
        yield Figure(f"Fit and score {len(games):,} results, {name}", taken, "s", at_most=60)
