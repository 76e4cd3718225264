"""Kinds of argument that several commands take."""

import argparse
import time

from console.desk.ladder.typed_dates import read_moment
from console.errors import Refusal, refusing_at
from console.lobby import JugglerRules
from console.words import did_you_mean

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LARGEST_WHOLE = 2_000_000_000


def text(argument: str) -> str:
    """Under a locale that knows only ASCII, UTF-8 arrives as raw bytes."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError as error:
        raise argparse.ArgumentTypeError(f"{argument!a} is not text in this terminal's encoding") from error


def moment(typed: str | None) -> float:
    now = time.time()
    with refusing_at("--at"):
        found = read_moment(typed or "", now)
    return now if found is None else found


def assignment(written: str) -> tuple[str, object]:
    """The name and the value of a --set."""
    name, equals, word = (part.strip().lower() for part in written.partition("="))
    if not equals:
        raise Refusal(f"Write RULE=VALUE.{did_you_mean(name, JugglerRules.specs())}")
    try:
        number = float(word)
    except ValueError:
        return name, _FLAGS.get(word, word)
    return name, int(number) if number.is_integer() and abs(number) < _LARGEST_WHOLE else number
