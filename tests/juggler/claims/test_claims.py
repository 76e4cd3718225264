"""Every sentence of a seeded pass is true. `python3 packaging/run.py bench claims` does thousands."""

import pytest

from console.juggler.debug import trace
from tests.juggler.claims.answers import ANSWERS
from tests.juggler.claims.checking import false_sentences
from tests.juggler.claims.evenings import evening
from tests.juggler.claims.facts import Facts

ONCE_FALSE = (38, 76, 172, 227, 337, 481, 859, 987, 1592, 1938)


def test_every_sentence_is_true():
    assert [sentence for seed in (*range(30), *ONCE_FALSE) for sentence in false_sentences(seed)] == []


@pytest.mark.parametrize(
    ("sentence", "complaint"),
    [
        ("P00 is away, and so takes no part in the pass.", "False"),
        ("P00 has no game: the stars are against it.", "No claim|False"),
        ("P00 is moved for a closer match in skill.", "No claim"),
    ],
)
def test_a_false_or_unknown_sentence_is_caught(sentence, complaint):
    traced = trace(evening(1))
    with pytest.raises(AssertionError, match=complaint):
        ANSWERS.hold(Facts(traced.lobby, traced.outcome).about(me="P00"), sentence)
