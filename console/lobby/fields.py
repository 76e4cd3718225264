"""Reads typed values out of parsed JSON, refusing with the place and the cause.

Harmless spelling is forgiven: letter case, spaces around a word, 900.0 or "900" for 900, null for absent.
"""

import difflib
import json
import math
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from console.errors import Refusal
from console.words import did_you_mean, listing

T = TypeVar("T")
LARGEST = 10**9
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def fold(word: str) -> str:
    return word.strip().casefold()


def shown(value: object) -> str:
    """A value as a message quotes it."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    spelt = repr(value) if isinstance(value, str) else json.dumps(value, default=str)
    return spelt if len(spelt) <= 60 else f"{spelt[:57]}..."


def text(value: object, place: str) -> str:
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    if not isinstance(value, str):
        raise Refusal(f"{place}: must be text, not {shown(value)}.")
    if not value.strip():
        raise Refusal(f"{place}: is empty.")
    return value.strip()


def number(value: object, place: str, low: float = 0, high: float = LARGEST) -> float:
    try:
        found = float(value) if isinstance(value, int | float | str) else math.nan
    except ValueError:
        found = math.nan
    except OverflowError:
        found = math.inf
    if isinstance(value, bool) or math.isnan(found):
        raise Refusal(f"{place}: must be a number, not {shown(value)}.")
    if not low <= found <= high:
        raise Refusal(f"{place}: must be from {low:,} to {high:,}, not {shown(value)}.")
    return found


def whole(value: object, place: str, low: int = 0) -> int:
    found = number(value, place, low)
    if not found.is_integer():
        raise Refusal(f"{place}: must be a whole number, not {shown(value)}.")
    return int(found)


def choice(value: object, place: str, options: Mapping[str, T], noun: str) -> T:
    """`options` has folded keys."""
    word = text(value, place)
    if fold(word) in options:
        return options[fold(word)]
    known = [str(it) if fold(str(it)) == key else key for key, it in options.items()]
    hint = did_you_mean(word, known) or (f" Use {listing(known, 8, 'or')}." if known else "")
    raise Refusal(f"{place}: unknown {noun} {shown(word)}.{hint}")


class Fields:
    """A JSON object at a known place, such as "players[3] (Ana)"."""

    def __init__(self, value: object, place: str) -> None:
        if not isinstance(value, dict):
            raise Refusal(f"{place or 'the top level'}: must be an object, not {shown(value)}.")
        self.place = place
        self._values = {fold(key): item for key, item in value.items() if item is not None}

    def at(self, key: str) -> str:
        return f"{self.place}, {key}" if self.place else key

    def refuse_misspelt(self, known: Collection[str]) -> None:
        """Other keys are somebody's notes, but a near miss would silently lose what it says."""
        for key in self._values:
            missing = [] if key in known else [name for name in known if name not in self._values]
            if missing and (close := difflib.get_close_matches(key[:100], missing, n=1, cutoff=0.8)):
                raise Refusal(f"{self.at(key)}: unknown key. Did you mean '{close[0]}'?")

    def has(self, key: str) -> bool:
        value = self._values.get(key)
        return bool(value.strip()) if isinstance(value, str) else value is not None

    def required(self, key: str) -> Any:
        if key not in self._values:
            raise Refusal(f"{self.at(key)}: is missing.")
        return self._values[key]

    def text(self, key: str) -> str:
        return text(self.required(key), self.at(key))

    def optional_text(self, key: str) -> str | None:
        return self.text(key) if self.has(key) else None

    def whole(self, key: str, low: int = 0) -> int:
        return whole(self.required(key), self.at(key), low)

    def optional_whole(self, key: str, default: T) -> int | T:
        return self.whole(key) if self.has(key) else default

    def optional_number(self, key: str, default: T) -> float | T:
        return number(self._values[key], self.at(key)) if self.has(key) else default

    def flag(self, key: str, default: bool) -> bool:
        if not self.has(key):
            return default
        value = self._values[key]
        if not isinstance(value, str | int) or fold(str(value)) not in _FLAGS:
            raise Refusal(f"{self.at(key)}: must be true or false, not {shown(value)}.")
        return _FLAGS[fold(str(value))]

    def choice(self, key: str, options: Mapping[str, T], noun: str = "") -> T:
        return choice(self.required(key), self.at(key), options, noun or key)

    def mapping(self, key: str) -> dict[str, Any]:
        """An optional object whose keys are the user's own, and so keep their spelling."""
        value = self._values.get(key, {})
        if not isinstance(value, dict):
            raise Refusal(f"{self.at(key)}: must be an object, not {shown(value)}.")
        return {name: item for name, item in value.items() if item is not None}

    def lists(self, key: str) -> dict[str, list[Any]]:
        self.required(key)
        return {name: _list(item, f"{self.at(key)}, {name}") for name, item in self.mapping(key).items()}

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(text(item, self.at(key)) for item in _list(self._values.get(key, []), self.at(key)))

    def objects(self, key: str, required: bool = True, limit: int = LARGEST) -> list["Fields"]:
        items = _list(self.required(key) if required else self._values.get(key, []), self.at(key))
        if len(items) > limit:
            raise Refusal(f"{self.at(key)}: there are {len(items):,}, and the limit is {limit:,}.")
        return [Fields(item, f"{self.at(key)}[{at}]") for at, item in enumerate(items)]


def _list(value: object, place: str) -> list[Any]:
    if not isinstance(value, list):
        raise Refusal(f"{place}: must be a list, not {shown(value)}.")
    return value
