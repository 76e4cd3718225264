"""What the league keeps for Discord: its members, and what has been posted."""
