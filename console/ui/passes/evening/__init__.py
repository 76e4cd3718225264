"""More than one pass at a time: an event from start to end, and two passes side by side."""
