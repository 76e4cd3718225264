"""Puts every sentence of one seeded pass to its claim."""

import random
from collections import ChainMap

from console.juggler.debug import Kind, Question, remedy, trace, why_not
from tests.juggler.claims.alternatives import ALTERNATIVES, REMEDIES, is_lawful, scores_hold
from tests.juggler.claims.answers import ANSWERS
from tests.juggler.claims.evenings import evening
from tests.juggler.claims.facts import Facts
from tests.juggler.claims.story import CELLS, STEPS, WALK

_SOLVERS_WORDS = ("Open", "Seat in")


def false_sentences(seed):
    traced = trace(evening(seed))
    settled = next(step.number for step in traced.steps if step.kind == Kind.SETTLED)
    it = Facts(traced.lobby, traced.outcome).about(trace=traced, settled=settled)
    assert is_lawful(it, it.bins), seed
    assert scores_hold(it, it.bins, traced.scores(traced.last), len(it.outcome.moves)), seed
    found = []
    for claims, facts, sentence in (*_steps(it), *_cells(it), *_answers(it, random.Random(seed))):
        try:
            claims.hold(facts, sentence)
        except AssertionError as error:
            found.append(f"Seed {seed}. {str(error).splitlines()[0]} | In: {sentence}")
    return found


def _steps(it):
    traced = it.trace
    stages = [traced.stage(step.number) for step in traced.steps]
    # The solver's changes are told one after the other, and each may speak of where they all lead.
    told = [step.number for step in traced.steps if step.kind == Kind.IMPROVEMENT]
    solving = [n for n in told if traced.sentence(n).startswith(_SOLVERS_WORDS)]
    for step, before, now in zip(traced.steps, [stages[0], *stages], stages, strict=False):
        first = last = step.number
        while first - 1 in solving:
            first -= 1
        while last + 1 in solving:
            last += 1
        facts = it.about(
            step=step,
            before=before.where,
            now=now.where,
            open_before=[view.name for view in before.bins if view.state == "open"],
            start=dict(ChainMap(*(stage.where for stage in stages[max(0, first - 1) : step.number]))),
            solved=stages[last].where,
        )
        yield STEPS, facts, traced.sentence(step.number)
        for candidate in traced.candidates(step.number):
            yield WALK, facts.about(me=candidate.players[0], battle=step.bins[0]), candidate.reason


def _cells(it):
    for matrix in {it.trace.matrix_at(0), it.trace.matrix_at(it.trace.last)}:
        for name in matrix.players:
            for battle in matrix.bins:
                cell = matrix.cell(name, battle)
                yield CELLS, it.about(me=name, battle=battle, value=cell.priority), cell.reason


def _answers(it, rng):
    for name in it.players:
        yield ANSWERS, it.about(me=name), it.trace.why(name).sentence
    for question in _questions(it, rng):
        answer = why_not(it.lobby, it.outcome, question)
        yield (
            ALTERNATIVES,
            it.about(me=question.player, battle=question.battle, answer=answer),
            answer.sentence,
        )
    if it.left_out and len(it.players) <= 8 and (found := remedy(it.lobby, rng.choice(it.left_out))):
        yield REMEDIES, it.about(remedy=found), found.sentence


def _questions(it, rng):
    """One at random, which a rule mostly forbids, and one that is likely to be possible."""
    yield Question(rng.choice(list(it.players)), rng.choice([None, *it.battles]))
    if possible := [(name, b) for name in it.units for b in it.free if it.may_play(name, b)]:
        name, battle = rng.choice(possible)
        others = [other for other in it.bins.get(battle, ()) if other != name]
        yield Question(name, battle, rng.choice(others) if others and rng.random() < 0.4 else None)
