"""Every constant of a category's ratings. Changing one that moves ratings replays the history."""

from dataclasses import dataclass
from functools import partial

from console.settings import Settings, setting

_rating = partial(setting, group="Rating")
_classic = partial(setting, group="Classic model", decimals=3)
_adaptive = partial(setting, group="Adaptive model", decimals=3)
_points = partial(setting, group="Points ladder")
_board = partial(setting, group="Boards")
_challenges = partial(setting, group="Challenges")
_teams = partial(setting, group="Teams")


@dataclass(frozen=True)
class RatingSettings(Settings):
    rated: bool = _rating(
        True, "Rate results", "Turn off for co-op: results are recorded and move no rating."
    )
    model: str = _rating(
        "classic",
        "Model",
        "Classic uses fixed constants. Adaptive can be fitted to your results under Lab > Rating models.",
        choices={"classic": "Classic", "adaptive": "Adaptive"},
    )
    mu: float = _rating(25.0, "Starting skill (mu)", "The skill assumed of a newcomer.", high=1000)
    sigma: float = _rating(
        8.333,
        "Starting uncertainty (sigma)",
        "Higher lets a newcomer's rating move faster.",
        low=0.1,
        high=1000,
        decimals=3,
    )
    scale: float = _rating(
        20.0,
        "Rating per unit of skill",
        "The rating shown is skill times this, plus the offset.",
        low=0.1,
        high=1000,
    )
    offset: float = _rating(100.0, "Rating offset", "Added to every rating shown.", low=-10_000, high=10_000)

    beta: float = _classic(
        25 / 3, "Luck (beta)", "Higher expects more upsets, and moves ratings less.", low=0.1, high=1000
    )
    sigma_floor: float = _classic(
        2.5,
        "Lowest uncertainty",
        "Sigma stops here, so a regular's rating keeps moving.",
        low=0.01,
        high=1000,
    )
    damping: float = _classic(
        0.0,
        "Free-for-all damping",
        "At 0 a race counts as a result against every rival. At 1 it counts as one result in all.",
        high=1,
        zero="off",
    )

    # The defaults are the fair setting, which a fit departs from only as far as the history warrants.
    luck: float = _adaptive(4.3, "Luck per player", "Higher expects more upsets.", low=0.1, high=1000)
    tau: float = _adaptive(
        0.15, "Change per game", "How far skill may shift from one game to the next.", high=100
    )
    drift: float = _adaptive(0.13, "Change per idle day", "How far skill may shift in a day away.", high=100)
    gap: float = _adaptive(
        2.0, "Newcomer gap", "How far below the regulars a newcomer starts.", low=-1000, high=1000
    )
    inexperience: float = _adaptive(
        3.0,
        "Inexperience",
        "How far below their skill a newcomer plays. It halves by the tenth game.",
        low=-1000,
        high=1000,
    )
    streak: float = _adaptive(
        1.7, "Streakiness", "How far a good or bad run carries into the next game.", high=1000, zero="off"
    )
    streak_days: float = _adaptive(
        3.0,
        "A run fades over",
        "After this long away, about a third of a run is left.",
        low=0.01,
        high=3650,
        unit="days",
    )
    field_damping: float = _adaptive(
        0.7, "Large field damping", "At 1 a race counts as one result, however many took part.", high=1.5
    )
    head: float = _adaptive(
        15.8, "Worth of an extra player", "The skill that one more player adds to a side.", high=1000
    )
    caution: float = _adaptive(
        1.3,
        "Caution",
        "Higher keeps win chances nearer even while ratings are uncertain. It moves no rating.",
        high=20,
    )
    boldness: float = _adaptive(
        1.0,
        "Boldness",
        "Higher pushes every win chance away from even. It moves no rating.",
        low=0.05,
        high=5,
    )
    margin_weight: float = _adaptive(
        0.0,
        "Weight of the margin",
        "How much more a wide win counts than a narrow one. A fit turns it on only if that predicts better.",
        high=2,
        zero="off",
    )
    usual_margin: float = _adaptive(
        2.0, "Usual margin", "A win by this much counts like one without a score.", low=0.01, high=1_000_000
    )

    points_start: float = _points(40.0, "Starting points", "Everyone's raw points at first.", high=10_000)
    points_span: float = _points(
        2.0,
        "Span",
        "How wide a lead must be before a win earns nothing. World Rugby's own chart is 1.",
        low=0.1,
        high=100,
    )
    decay: str = _points(
        "idle",
        "Decay",
        "When raw points move back toward the starting points.",
        choices={"idle": "Idle weeks only", "weekly": "Every week", "off": "Off"},
    )
    decay_rate: float = _points(1.0, "Decay per week", "How far raw points move in a week.", high=1000)
    top_level: int = _points(
        115, "Top level", "At this level, scaled points equal raw points.", low=1, high=10_000
    )

    provisional_games: int = _board(
        5,
        "Provisional below",
        "A player with fewer rated games is marked.",
        high=1000,
        unit="games",
        zero="off",
    )
    inactive_days: int = _board(
        90,
        "Inactive after",
        "A player with no game this long before the latest result is hidden from the board.",
        high=36_500,
        unit="days",
        zero="never",
    )

    challenge_reach: int = _challenges(
        3,
        "Reach",
        "How far up the board a player may challenge.",
        high=10_000,
        unit="places",
        zero="no limit",
    )
    challenge_hours: float = _challenges(
        168.0,
        "Expires after",
        "How long a challenge stays open.",
        low=0.1,
        high=8760,
        unit="hours",
        decimals=1,
    )

    balance_on: str = _teams(
        "sum",
        "Balance teams on",
        "The power mean leans toward the strongest. Choose it where one player can carry a team.",
        choices={"sum": "Sum of ratings", "power_mean": "Power mean"},
    )

    @property
    def counts_margins(self) -> bool:
        return self.margin_weight > 0 and self.model == "adaptive"

    def rates_like(self, other: "RatingSettings") -> bool:
        """Whether the two differ only in what moves no rating, such as who is shown or may challenge."""
        moving = (
            name for name, spec in self.specs().items() if spec.group not in ("Boards", "Challenges", "Teams")
        )
        return all(getattr(self, name) == getattr(other, name) for name in moving)
