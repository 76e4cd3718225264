"""The public ladder: what of the league is told to everybody, and where it is written."""
