"""Naming a category's tiers. They only label its boards, and move no rating."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import NormalDist

from console.desk.core.action import Desk, Edit, action
from console.desk.ladder import boards
from console.desk.league import categories
from console.desk.league.categories import CategoryInfo
from console.errors import Refusal
from console.names import valid_name
from console.rating.tiers import Tiers
from console.store.models.league import CategoryRow
from console.words import listing

ENOUGH_PLAYERS = 20  # for a board to show how its ratings are spread


@action
def change(edit: Edit, within: Sequence[int], tiers: Tiers) -> str:
    tiers = replace(tiers, bands=tuple(t._replace(name=valid_name(t.name, "tier")) for t in tiers.bands))
    chosen = [categories.get(edit.desk, category) for category in within]
    for category in chosen:
        if tiers and not category.rating.rated:
            raise Refusal(f"{category.title} is not rated, so it can have no tiers.")
        if tiers.to_json() != category.tiers.to_json():
            edit.update(CategoryRow, category.id, tiers=tiers.to_json())
    return f"{'Change' if tiers else 'Remove'} the tiers of {listing([each.title for each in chosen], 3)}"


def board_ratings(desk: Desk, category: CategoryInfo) -> list[int]:
    """Of those whom the tiers divide, best first."""
    return sorted(boards.ratings_now(desk, category).values(), reverse=True)


def rating_at(category: CategoryInfo, ratings: Sequence[int], share: int) -> int:
    """A round rating that about that percentage of the players reach, or would in a usual crowd."""
    if len(ratings) >= ENOUGH_PLAYERS:
        return round(ratings[len(ratings) * share // 100], -1)
    spread = category.rating.scale * category.rating.sigma
    return round(round(NormalDist(category.newcomer_rating, spread).inv_cdf(1 - share / 100)), -1)


def share_at(category: CategoryInfo, ratings: Sequence[int], rating: int) -> int:
    """The reverse of `rating_at`."""
    if len(ratings) >= ENOUGH_PLAYERS:
        reach = sum(each >= rating for each in ratings) / len(ratings)
    else:
        spread = category.rating.scale * category.rating.sigma
        reach = 1 - NormalDist(category.newcomer_rating, spread).cdf(rating)
    return min(max(round(100 * reach), 1), 99)
