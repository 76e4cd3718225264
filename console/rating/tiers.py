"""Named bands of a board, by rating or by share of its players."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Any, NamedTuple

from console.errors import Refusal
from console.names import name_key, valid_name

MAX_TIERS, MAX_NAME, MAX_RATING = 12, 20, 100_000
# Each can be told from a white and from a near-black page.
COLOURS = {
    "Ice": "#2fb5e0",
    "Teal": "#1fae96",
    "Gold": "#dca416",
    "Silver": "#98a1b3",
    "Bronze": "#b8703a",
    "Purple": "#9a63e6",
    "Red": "#e04a55",
    "Orange": "#ee7f25",
    "Green": "#4caa46",
    "Blue": "#4577e6",
    "Pink": "#e262a8",
    "Iron": "#6b7280",
}


class Basis(StrEnum):
    RATING = "rating"
    SHARE = "share"


class Tier(NamedTuple):
    name: str
    colour: str  # as #rrggbb
    limit: int | None  # the lowest rating, or the top percentage of the board; None takes everybody else


@dataclass(frozen=True)
class Tiers:
    """An instance is always valid. Whoever reaches no tier's limit has none."""

    basis: Basis = Basis.SHARE
    bands: tuple[Tier, ...] = ()  # best first

    def __post_init__(self) -> None:
        if len(self.bands) > MAX_TIERS:
            raise Refusal(f"There can be {MAX_TIERS} tiers at most.")
        for number, tier in enumerate(self.bands):
            self._check(tier)
            if any(name_key(other.name) == name_key(tier.name) for other in self.bands[:number]):
                raise Refusal(f"Two tiers are called {tier.name}.")
        for above, below in pairwise(self.bands):
            if above.limit is None:
                raise Refusal(f"{above.name} takes everybody else, so {below.name} would be empty.")
            if below.limit is None:
                continue
            if self.basis is Basis.RATING and below.limit >= above.limit:
                raise Refusal(f"{below.name} is below {above.name}, so it must start under {above.limit}.")
            if self.basis is Basis.SHARE and below.limit <= above.limit:
                raise Refusal(
                    f"{below.name} is below {above.name}, so it must reach past the top {above.limit}%."
                )

    def __bool__(self) -> bool:
        return bool(self.bands)

    def _check(self, tier: Tier) -> None:
        if len(valid_name(tier.name, "tier")) > MAX_NAME:
            raise Refusal(f"A tier's name can have {MAX_NAME} characters at most.")
        if not re.fullmatch("#[0-9a-f]{6}", tier.colour):
            raise Refusal(f"The colour of {tier.name} must be written like #dca416.")
        low, high = (1, 99) if self.basis is Basis.SHARE else (-MAX_RATING, MAX_RATING)
        if tier.limit is not None and not low <= tier.limit <= high:
            raise Refusal(f"The limit of {tier.name} must be from {low:,} to {high:,}.")

    def by_rating(self, board: Iterable[int]) -> dict[int, Tier | None]:
        """The tier of each rating on a board."""
        ratings = sorted(board)
        return {rating: self._of(rating, ratings) for rating in set(ratings)}

    def _of(self, rating: int, ratings: Sequence[int]) -> Tier | None:
        if self.basis is Basis.RATING:
            return next((tier for tier in self.bands if tier.limit is None or rating >= tier.limit), None)
        # Equals share a tier. Half of them count as ahead, or a board of equals would all be in the top one.
        below, up_to = bisect_left(ratings, rating), bisect_right(ratings, rating)
        ahead = len(ratings) - up_to + (up_to - below - 1) / 2
        return next(
            (tier for tier in self.bands if tier.limit is None or 100 * ahead < tier.limit * len(ratings)),
            None,
        )

    def rule(self, tier: Tier) -> str:
        """'top 5%', 'from 800'."""
        if tier.limit is None:
            return "everybody else" if len(self.bands) > 1 else "everybody"
        return f"top {tier.limit}%" if self.basis is Basis.SHARE else f"from {tier.limit}"

    def to_json(self) -> dict[str, Any] | None:
        return {"basis": self.basis.value, "bands": [tier._asdict() for tier in self.bands]} if self else None

    @classmethod
    def from_json(cls, stored: Mapping[str, Any] | None) -> "Tiers":
        return (
            cls(Basis(stored["basis"]), tuple(Tier(**tier) for tier in stored["bands"])) if stored else cls()
        )


NO_TIERS = Tiers()
USUAL = Tiers(
    Basis.SHARE,
    (
        Tier("Diamond", COLOURS["Ice"], 5),
        Tier("Platinum", COLOURS["Teal"], 20),
        Tier("Gold", COLOURS["Gold"], 45),
        Tier("Silver", COLOURS["Silver"], 75),
        Tier("Bronze", COLOURS["Bronze"], None),
    ),
)
