"""The steps as a tree: attempts hold levels, which hold cycles, which hold picks."""

from itertools import groupby

from console.juggler.debug.phrases import figure
from console.juggler.debug.steps import Kind, PassRecord, Step
from console.words import listing

_SECTIONS = {Kind.PURGE: "Purge", Kind.IMPROVEMENT: "Improvements", Kind.MOVE: "Moves"}
CLASSIC = "Classic's steps"
_TITLES = {Kind.SETTLED: "Settled", Kind.STORED: "Stored outcome", Kind.END: "Outcome"}


class Node:
    """Stands for the steps from `first` to `last`. Its children are made when first asked for."""

    def __init__(self, record: PassRecord, title: str, first: int, last: int, depth: int = -1) -> None:
        self._record = record
        self.title = title
        self.first = first
        self.last = last
        self._depth = depth  # the root is above the top rows, which are at 0
        # The top rows take a look at every step, so they are made where the pass is traced.
        self._children = self._branch() if depth < 0 or (depth == 0 and title == CLASSIC) else None

    @property
    def kind(self) -> Kind:
        return self._record.steps[self.first].kind

    @property
    def is_leaf(self) -> bool:
        return self._depth >= 0 and _group(self._record, self._record.steps[self.first], self._depth) is None

    @property
    def children(self) -> tuple["Node", ...]:
        if self._children is None:
            self._children = self._branch()
        return self._children

    def _branch(self) -> tuple["Node", ...]:
        if self.is_leaf:
            return ()
        record, depth = self._record, self._depth + 1
        spans = []
        for title, run in groupby(
            record.steps[self.first : self.last + 1], lambda step: _group(record, step, depth)
        ):
            steps = list(run)
            if title is not None:
                spans.append((title, steps[0].number, steps[-1].number))
            else:
                # An attempt or a level is itself the node of the step that begins it.
                leaves = [step for step in steps if step.kind not in (Kind.ATTEMPT, Kind.LEVEL)]
                spans += [(_title(record, step), step.number, step.number) for step in leaves]
        return tuple(Node(record, *span, depth) for span in spans)


def _group(record: PassRecord, step: Step, depth: int) -> str | None:
    """The title of the branch that holds a step at this depth. Best's story has Classic's in one branch."""
    if record.is_best and step.number < record.settled_at:
        if depth == 0:
            return CLASSIC
        depth -= 1
    elif record.is_best and step.kind == Kind.SETTLED:
        return None
    if depth == 0:
        if step.attempt:
            return f"Attempt {step.attempt}"
        return _SECTIONS.get(step.kind) if step.bins else None
    if depth == 1 and step.rank:
        return f"Priority {figure(step.priority)}"
    return f"Cycle {step.cycle}" if depth == 2 and step.cycle else None


def _title(record: PassRecord, step: Step) -> str:
    match step.kind:
        case Kind.PICK:
            return f"{step.bins[0]}: {listing(step.players)}"
        case Kind.BORROW:
            return f"{step.bins[0]}: {listing(step.players)}, from {step.bins[1]}"
        case Kind.NO_PICK:
            return f"{step.bins[0]}: nobody"
        case Kind.PURGE | Kind.DESTROY if step.bins:
            return f"{step.kind.title()} {step.bins[0]}"
        case Kind.SETTLED if record.is_best:
            return "Best's aims"
        case Kind.IMPROVEMENT:
            return record.outcome.improvements[step.item].sentence
        case Kind.MOVE:
            return f"{step.players[0]} to {record.outcome.moves[step.item].target or 'the pool'}"
        case _:
            return _TITLES.get(step.kind, step.kind.title())
