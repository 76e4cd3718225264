"""The juggler's editable settings."""

from dataclasses import dataclass

from console.settings import Settings, setting


@dataclass(frozen=True)
class JugglerRules(Settings):
    strategy: str = setting(
        "best",
        "Strategy",
        "Best seats as many as can be seated, and nobody fares worse than under Classic.",
        choices={"best": "Best", "classic": "Classic"},
        group="Seating",
    )
    donor_surplus: int = setting(
        2,
        "Players to spare",
        "A battle lends a player to one that is short only if it has this many over its minimum.",
        low=1,
        high=32,
        group="Seating",
    )
