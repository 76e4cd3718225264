"""The Queue screen, and the queue's parts of other screens."""
