"""Every sentence of thousands of seeded passes, put to its claim."""

from tests.benchmarks.measure import Figure
from tests.juggler.claims.checking import false_sentences
from tests.juggler.claims.facts import SEEN, Claims

PASSES = 3000


def figures():
    false = [sentence for seed in range(PASSES) for sentence in false_sentences(seed)]
    beside = false[0] if false else f"{SEEN.total():,} claims checked"
    yield Figure(f"False sentences in {PASSES:,} seeded passes", len(false), "", at_most=0, beside=beside)
    unmet = [kind for kind in Claims.every if not SEEN[kind]]
    yield Figure("Kinds of sentence that none of them said", len(unmet), "", beside=f"of {len(Claims.every)}")
