"""The classic pass beside a literal reading of its rules, and the cost of a trace."""

import tracemalloc
from functools import partial

from console.juggler import juggle
from console.juggler.debug import trace
from tests.benchmarks.measure import Figure, seconds
from tests.juggler.literal import literal_pass
from tests.juggler.lobbies import from_case
from tests.support import case


def figures():
    medium = from_case(case("lobbies/passes.json")[-1]["lobby"])
    large = from_case(case("lobbies/large-1000.json"))
    yield Figure("Classic pass, 200 players", 1000 * seconds(lambda: juggle(medium), 21), "ms", at_most=16)
    engine = seconds(lambda: juggle(large))
    yield Figure("Classic pass, 1,000 players", engine, "s", at_most=0.5)
    answers = []
    literal = seconds(lambda: answers.append(literal_pass(large)), 1)
    assert answers[0][0] == juggle(large).bins
    beside = f"literal reading {literal:.1f} s"
    yield Figure("Classic pass, 1,000 players, speed-up", literal / engine, "x", at_least=40, beside=beside)
    yield from _debugger_figures(medium, large)


def _debugger_figures(medium, large):
    traced = trace(medium)

    def seek(number):
        return traced.stage(number), traced.candidates(number), traced.sentence(number)

    slowest = max(seconds(partial(seek, number), 3) for number in range(0, traced.last, 7))
    yield Figure("Slowest seek in a trace, 200 players", 1000 * slowest, "ms", at_most=8)
    yield Figure("Trace, 1,000 players", seconds(lambda: trace(large), 3), "s", at_most=1)
    tracemalloc.start()
    trace(large).unseated()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    yield Figure("Trace, 1,000 players, peak memory", peak / 1e6, "MB", at_most=100)
