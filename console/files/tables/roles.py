"""What a column can mean. A role is text, so that it can be stored; some name a side or a category."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from console.lobby import Category


class Role(StrEnum):
    IGNORE = "ignore"
    PLAYER = "player"
    SPARE_NAME = "spare_name"
    LAST_NAME = "last_name"
    REAL_NAME = "real_name"  # several are joined, as a first and a last name
    SEAT = "seat"
    DISCORD_ID = "discord_id"
    RATING = "rating"
    MU = "mu"
    SIGMA = "sigma"
    ATTRIBUTE = "attribute"  # attribute:NAME holds what a rule set calls so
    LEVEL = "level"
    CHECKED_IN = "checked_in"
    PREFERENCE = "preference"  # preference:KEY holds a preference for that category
    LIKED = "liked"  # liked:WORD lists the categories with that preference
    DATE = "date"
    TIME = "time"
    MATCH = "match"
    TEAM = "team"
    RANK = "rank"
    SIDE = "side"  # side:N holds one or more players of that side
    POINTS = "points"  # points:N holds that side's score; several are the sets of a series
    WINNER = "winner"
    LOSER = "loser"
    PLACE = "place"  # place:N names who finished there
    OWN_SCORE = "own_score"  # the score or place of the player whom the column's title names
    SCORE = "score"
    DURATION = "duration"  # the time that the player of the row took
    RESULT = "result"
    DRAW = "draw"
    CATEGORY = "category"
    NOTE = "note"
    WALKOVER = "walkover"
    FORFEIT = "forfeit"
    VOIDED = "voided"

    def of(self, what: object) -> str:
        return f"{self}:{what}"


_EITHER = {Role.IGNORE, Role.PLAYER, Role.LAST_NAME, Role.LEVEL, Role.DATE}
_ROSTER_ONLY = {
    *(Role.SPARE_NAME, Role.REAL_NAME, Role.SEAT, Role.CHECKED_IN, Role.PREFERENCE, Role.LIKED),
    *(Role.RATING, Role.MU, Role.SIGMA, Role.ATTRIBUTE, Role.DISCORD_ID),
}


def kind(role: str) -> str:
    return role.partition(":")[0]


def columns_with(roles: Sequence[str], role: str) -> list[int]:
    return [column for column, given in enumerate(roles) if given == role]


def column_with(roles: Sequence[str], role: str) -> int:
    """The first, or -1: a table's rows end in an empty cell, so a missing column reads as blank."""
    return roles.index(role) if role in roles else -1


def grouped(roles: Sequence[str], role: Role) -> dict[str, list[int]]:
    """The columns of side:1, side:2 and so on, in that order, by what follows the colon."""
    found = {given.partition(":")[2] for given in roles if given.startswith(role.of(""))}
    return {what: columns_with(roles, role.of(what)) for what in sorted(found, key=lambda w: (len(w), w))}


def choices(categories: Sequence[Category], attributes: Sequence[str] = (), sides: int = 8) -> dict[str, str]:
    """Every role that an operator can give a column, with its label."""
    numbers = range(1, sides + 1)
    return {
        Role.IGNORE.value: "Not imported",
        Role.PLAYER.value: "Player",
        Role.SPARE_NAME.value: "Name, where Player is blank",
        Role.LAST_NAME.value: "Last name",
        Role.REAL_NAME.value: "Real name",
        Role.SEAT.value: "Seat",
        Role.DISCORD_ID.value: "Discord id",
        Role.RATING.value: "Rating, such as Elo or MMR",
        Role.MU.value: "Skill (mu)",
        Role.SIGMA.value: "Uncertainty (sigma)",
        **{Role.ATTRIBUTE.of(name): f"Attribute {name}" for name in attributes},
        Role.LEVEL.value: "Level",
        Role.CHECKED_IN.value: "Checked in",
        **{Role.PREFERENCE.of(category.key): f"Preference for {category.title}" for category in categories},
        **{Role.LIKED.of(word): f"Games marked {word}" for word in ("best", "like", "ok", "never")},
        Role.DATE.value: "Date",
        Role.TIME.value: "Time of day",
        Role.WINNER.value: "Winner",
        Role.LOSER.value: "Loser",
        Role.SCORE.value: "Score, such as 2:1",
        Role.OWN_SCORE.value: "This player's figure",
        Role.RESULT.value: "Result, such as W or 1-0",
        Role.MATCH.value: "Match number",
        Role.TEAM.value: "Player's team",
        Role.RANK.value: "Player's rank",
        Role.DURATION.value: "Player's time in a race",
        Role.CATEGORY.value: "Category",
        Role.NOTE.value: "Note",
        Role.DRAW.value: "Draw (yes or no)",
        Role.WALKOVER.value: "Walkover (yes or no)",
        Role.FORFEIT.value: "Forfeit (yes or no)",
        Role.VOIDED.value: "Voided (yes or no)",
        **{Role.SIDE.of(number): f"Side {number}" for number in numbers},
        **{Role.POINTS.of(number): f"Score of side {number}" for number in numbers},
        **{Role.PLACE.of(number): f"Finished in place {number}" for number in numbers},
    }


def offered(labels: Mapping[str, str], is_roster: bool) -> dict[str, str]:
    """Those of `choices` that make sense for a roster, or for results."""
    return {
        role: label
        for role, label in labels.items()
        if kind(role) in _EITHER or (kind(role) in _ROSTER_ONLY) == is_roster
    }


def listed() -> str:
    """All the roles, for somebody who types them."""
    open_ended = {
        Role.PREFERENCE: "CATEGORY",
        Role.LIKED: "best|like|ok|never",
        Role.ATTRIBUTE: "NAME",
        **dict.fromkeys((Role.SIDE, Role.POINTS, Role.PLACE), "N"),
    }
    return ", ".join(role.of(open_ended[role]) if role in open_ended else role for role in Role)
