"""A pass laid open: its steps, the stage at each, and the answers to "why?" and "what if?"."""

from console.juggler.best.aims import Aim, Scores, deciding
from console.juggler.debug.games import Game
from console.juggler.debug.matrix import Cell, Matrix
from console.juggler.debug.outline import Node
from console.juggler.debug.remedies import Remedy, remedy
from console.juggler.debug.stage import BinState, BinView, Stage
from console.juggler.debug.steps import Breakpoints, Kind, Scope, Step
from console.juggler.debug.tracing import Trace, trace
from console.juggler.debug.walk import Candidate, WalkVerdict
from console.juggler.debug.what_if import (
    Comparison,
    Difference,
    compare,
    with_category,
    with_preference,
    with_rating,
    with_rules,
)
from console.juggler.debug.why import Why
from console.juggler.debug.why_not import Alternative, Question, why_not

__all__ = [
    "Aim",
    "Alternative",
    "BinState",
    "BinView",
    "Breakpoints",
    "Candidate",
    "Cell",
    "Comparison",
    "Difference",
    "Game",
    "Kind",
    "Matrix",
    "Node",
    "Question",
    "Remedy",
    "Scope",
    "Scores",
    "Stage",
    "Step",
    "Trace",
    "WalkVerdict",
    "Why",
    "compare",
    "deciding",
    "remedy",
    "trace",
    "why_not",
    "with_category",
    "with_preference",
    "with_rating",
    "with_rules",
]
