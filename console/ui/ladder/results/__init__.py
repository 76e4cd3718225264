"""Entering results, and the log in which they are found and corrected."""
