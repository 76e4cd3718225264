"""The juggler: decides who plays in which battle. A lobby goes in, an outcome comes out."""

from console.juggler.outcome import ENGINE_VERSION, Improvement, Move, Outcome, Reason
from console.juggler.strategies import juggle

__all__ = ["ENGINE_VERSION", "Improvement", "Move", "Outcome", "Reason", "juggle"]
