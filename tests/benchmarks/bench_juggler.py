"""The classic pass, beside a literal reading of its rules."""

from console.juggler import juggle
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
