"""Simulated evenings of 32 players: best beside classic and no juggler. It takes a minute or two."""

from console.lobby import JugglerRules
from console.simulation import (
    METRICS,
    Contender,
    EveningSettings,
    run_study,
    standard_contenders,
    synthetic_venue,
)
from tests.benchmarks.measure import Figure

SETTINGS = EveningSettings(players=32, evenings=100, seed=1)
METRIC = {metric.key: metric for metric in METRICS}


def ratio(new, old, key, **goal):
    metric = METRIC[key]
    ours, theirs = new.estimate(metric).mean, old.estimate(metric).mean
    change = new.change_from(old, metric).text(2, signed=True).replace("−", "-").replace("±", "+/-")
    name = f"{metric.title}, {new.contender.name} / {old.contender.name}"
    return Figure(name, ours / theirs, "x", beside=f"{ours:.2f} against {theirs:.2f} ({change})", **goal)


def figures():
    ahead = Contender("Best looking 8 min ahead", JugglerRules(look_ahead_minutes=8))
    contenders = [*standard_contenders(JugglerRules()).values(), ahead]
    none, classic, best, looking = run_study(synthetic_venue(SETTINGS), SETTINGS, contenders)
    yield ratio(best, none, "mean_wait_minutes", at_most=1 / 3)
    yield ratio(best, classic, "mean_wait_minutes", at_most=1)
    yield ratio(best, classic, "p95_wait_minutes")
    yield ratio(best, classic, "mean_liking")
    yield ratio(best, classic, "moves_per_player")
    yield ratio(looking, classic, "p95_wait_minutes", at_most=0.75)
    yield ratio(looking, classic, "mean_liking", at_least=1)
