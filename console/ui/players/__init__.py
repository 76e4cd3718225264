"""The Players screen: the roster and its preferences."""
