"""Discord: the set-up dialog, and the process that it switches."""
