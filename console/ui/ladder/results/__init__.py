"""Entering results, and the log in which they are found and corrected."""

from console.ui.ladder.results.editor import enter_result
from console.ui.ladder.results.page import ResultsPage

__all__ = ["ResultsPage", "enter_result"]
