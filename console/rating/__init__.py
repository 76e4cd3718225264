"""Skill ratings, the points ladder and team balance."""
