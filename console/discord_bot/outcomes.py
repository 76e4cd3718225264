"""The ways in which a game can have ended: as controls, and as the word that a control hands back."""

import zlib
from collections.abc import Sequence

from console.discord_bot.message import Button, Menu, Option, Row, clipped, command
from console.errors import Refusal

DRAW, LOST = "draw", "lost"  # any other word is the number of the winning side, or a reported version
MOST_BUTTONS = 2  # sides; more are offered in a list
NAME_ROOM = 40


def controls(sides: Sequence[Sequence[str]], draws: bool, verb: str, *arguments: object) -> Row:
    """Each hands back the arguments, and then its word."""
    if len(sides) == 1:
        labels = {"0": "Won", LOST: "Lost"}
    else:
        labels = {str(number): f"{side_name(side)} won" for number, side in enumerate(sides)}
        labels |= {DRAW: "Draw"} if draws else {}
    if len(sides) > MOST_BUTTONS:
        return Menu("Who won?", command(verb, *arguments), [Option(text, w) for w, text in labels.items()])
    return [Button(text, command(verb, *arguments, word)) for word, text in labels.items()]


def side_name(names: Sequence[str]) -> str:
    first = clipped(names[0], NAME_ROOM)
    return first if len(names) == 1 else f"{first}'s side"


def version(ranks: Sequence[int]) -> str:
    """A phone can report a whole order of finish, which would not fit into a control's id."""
    return f"v{zlib.crc32(repr(tuple(ranks)).encode()):x}"


def ranks_of(word: str, sides: int, reported: Sequence[Sequence[int]] = ()) -> Sequence[int]:
    if word in (DRAW, LOST):
        return [1 if word == DRAW else 2] * sides
    if word.isdecimal():
        return [1 if side == int(word) else 2 for side in range(sides)]
    for ranks in reported:
        if version(ranks) == word:
            return ranks
    raise Refusal("That report has been withdrawn or settled.")
