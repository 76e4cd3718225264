"""A game's shape and size in a host's words: "5 v 5", "2 v 2 or 3 v 3", "4 in a race"."""

import re
from typing import NamedTuple

from console.errors import Refusal
from console.lobby.model import Category, Shape

EXAMPLES = (
    "1 v 1",
    "2 v 2",
    "2 v 2 or 3 v 3",
    "5 v 5",
    "4 in a race",
    "3 to 6 each for themselves",
    "2 to 4 together",
)

_SIDES = r"\d{1,3}(?: ?(?:vs?\.?|versus|on|x) ?\d{1,3})+"
_ALTERNATIVES = re.compile(rf"{_SIDES}(?: ?(?:or|to|,|/|-|–) ?{_SIDES})*")
_HEADS = re.compile(r"(\d{1,3})(?: ?(?:or|to|-|–) ?(\d{1,3}))? ?(?:players?|people)?,? ?(\D*)")
_SHAPES = {
    Shape.COOP: re.compile(r"together|co-?op|one team"),
    Shape.TWO_TEAMS: re.compile(r"sides|teams"),
    Shape.FREE_FOR_ALL: re.compile(r"race|each|ffa|free.for.all|table|^$"),
}
_NICKNAMES = {"duel": "1 v 1", "singles": "1 v 1", "doubles": "2 v 2"}


class GameSize(NamedTuple):
    shape: Shape
    fewest: int
    most: int
    equal_teams: bool = False

    @classmethod
    def of(cls, game: Category) -> "GameSize":
        return cls(game.shape or Shape.TWO_TEAMS, game.min_players, game.max_players, game.equal_teams)

    @property
    def words(self) -> str:
        """`parse` reads them back."""
        if self.equal_teams:
            low, high = (self.fewest + 1) // 2, self.most // 2
            return f"{low} v {low}" + (
                "" if low == high else f" {'or' if high == low + 1 else 'to'} {high} v {high}"
            )
        if self.shape is Shape.TWO_TEAMS and self.fewest == self.most:
            return f"{self.most // 2} v {self.most - self.most // 2}"
        how = {
            Shape.TWO_TEAMS: "in two sides",
            Shape.FREE_FOR_ALL: "each for themselves",
            Shape.COOP: "together",
        }
        return f"{self.fewest}{'' if self.fewest == self.most else f' to {self.most}'} {how[self.shape]}"


UNKNOWN = GameSize(Shape.TWO_TEAMS, 2, 8, equal_teams=True)  # for a game whose name gives no hint


def parse(text: str) -> GameSize:
    words = " ".join(text.casefold().split())
    words = re.sub(r"(\d{1,3})[ -]a[ -]side", r"\1 v \1", _NICKNAMES.get(words, words))
    if _ALTERNATIVES.fullmatch(words):
        return _of_sides(words)
    if heads := _HEADS.fullmatch(words):
        fewest, most = sorted((int(heads[1]), int(heads[2] or heads[1])))
        for shape, sign in _SHAPES.items():
            if sign.search(heads[3]):
                return (
                    parse("1 v 1")
                    if most == fewest == 2 and shape is not Shape.COOP
                    else GameSize(shape, fewest, most)
                )
    raise Refusal("Say how it is played, such as 5 v 5, 2 v 2 or 3 v 3, 4 in a race, or 2 to 4 together.")


def guessed(title: str) -> GameSize | None:
    """From a name such as 'Rocket League (2v2)' or 'Mario Kart (4 in a race)'."""
    words = title.casefold()
    hints = [*re.findall(r"\((\d[^()]*)\)", words), *re.findall(rf"\b{_ALTERNATIVES.pattern}\b", words)]
    for hint in [*hints, *(word for word in words.split() if word in _NICKNAMES)]:
        try:
            size = parse(hint)
        except Refusal:
            continue
        if not hint.isdigit() and 2 <= size.fewest <= size.most <= 64:  # any other number is part of the name
            return size
    return None


def _of_sides(words: str) -> GameSize:
    games = [[int(side) for side in re.findall(r"\d+", game)] for game in re.findall(_SIDES, words)]
    sizes = sorted({sum(sides) for sides in games})
    if all(len(sides) == 2 for sides in games):
        if any(abs(one - other) > 1 for one, other in games):
            raise Refusal("Sides can differ by one player at most. For more, give the game a rule set later.")
        size = GameSize(Shape.TWO_TEAMS, sizes[0], sizes[-1], all(one == other for one, other in games))
        if not re.search("to|-|–", words) and sizes != [
            *range(sizes[0], sizes[-1] + 1, 1 + size.equal_teams)
        ]:
            raise Refusal(f"The sizes in between would be played too. If that is fine, write {size.words}.")
        return size
    if any(side != 1 for sides in games for side in sides):
        raise Refusal("More than two teams need a rule set, which you can add later under Rules > Rule sets.")
    return GameSize(Shape.FREE_FOR_ALL, sizes[0], sizes[-1])
