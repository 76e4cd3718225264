"""Turns what was typed into a command's option into the thing that it names."""

from collections.abc import Mapping

from console.errors import Refusal
from console.names import name_key
from console.words import did_you_mean


def among(ids: Mapping[str, int], typed: str, kind: str) -> int:
    """`ids` is by name."""
    for name, found in ids.items():
        if name_key(name) == name_key(typed):
            return found
    raise Refusal(f"There is no {kind} called '{typed}'.{did_you_mean(typed, ids)}")
