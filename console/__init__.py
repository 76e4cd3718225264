"""Juggler Console: runs a games night from one laptop."""

__version__ = "0.1.0"
