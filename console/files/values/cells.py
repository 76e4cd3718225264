"""The meaning of single cells: numbers, ticks, ranks, scores and categories."""

import re
from collections.abc import Sequence
from functools import lru_cache

from console.files.values import vocabulary
from console.files.values.records import BadRow, quoted
from console.files.values.vocabulary import plain
from console.lobby import MAX_LEVEL, Category, Preference

_NUMBER = re.compile(r"[-+]?(\d{1,15}([.,]\d*)?|[.,]\d+)([eE][-+]\d\d)?")
_THOUSANDS = re.compile(r"(-?[1-9]\d{0,2}([., '’\xa0\u202f])\d{3}(?:\2\d{3}){0,3})((?!\2)[.,]\d+)?")
_POINTS = r"-?(?:1/2|\d*½|\d+(?:\.\d+)?|\.5)"
_PAIR = re.compile(rf"(?<![\d.])({_POINTS}) ?(?:[-:–—−x]|to) ?({_POINTS})")
_RANK = re.compile(r"[=t#p]?-?(?<!^-)(\d{1,6})(?:[.,]0*|st|nd|rd|th|er|e|[º°=])?(?: place)?")
_DURATION = re.compile(r"(?:(?:(\d{1,3}):)?(\d{1,3})[:'])?(\d{1,6}(?:[.,]\d{1,9})?) ?s?")
_TICKS = {"✓", "✔", "✔️", "✅", "☑"}
_CROSSES = {"❌", "🚫", "👎"}


@lru_cache(maxsize=4096)
def number(cell: str) -> float | None:
    cell = cell.replace("−", "-").lstrip("'")
    if grouped := _THOUSANDS.fullmatch(cell):
        cell = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    cell = "0.5" if cell == "1/2" else cell.replace("½", ".5")
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def decimal(cell: str) -> float | None:
    """A number whose one point or comma is decimal, even before three digits."""
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else number(cell)


def scores(texts: Sequence[str]) -> list[float]:
    """One match's scores. 1.200 is twelve hundred, unless a rival's 1.25 shows that the point is decimal."""
    figures = []
    for text in texts:
        if (figure := number(text)) is None:
            raise BadRow(f"the score {quoted(text)} is not a number" if text else "a score is missing")
        if len(text) > 4 and (unsure := re.fullmatch(r"-?\d+([.,])\d{3}", text)):
            mark = unsure[1]
            if any(mark in other and not _THOUSANDS.fullmatch(other) for other in texts):
                figure = float(text.replace(",", "."))
        figures.append(figure)
    return figures


@lru_cache(maxsize=4096)
def score_text(cell: str) -> str:
    """A score as it is kept, so that a sheet gives the same results however it was saved."""
    if (figure := number(cell)) is not None:
        return f"{figure:.15g}"
    clock = re.fullmatch(r"(\d+):(\d\d):00", cell)  # a spreadsheet took it for a time of day
    return f"{int(clock[1])}:{int(clock[2])}" if clock else cell


@lru_cache(maxsize=4096)
def duration(cell: str) -> float | None:
    """The seconds in '1:42.10', '1:02:03' or '42.1 s'."""
    if not (found := _DURATION.fullmatch(cell)):
        return None
    return int(found[1] or 0) * 3600 + int(found[2] or 0) * 60 + float(found[3].replace(",", "."))


def is_unfinished(cell: str) -> bool:
    return plain(cell) in vocabulary.UNFINISHED


def lacks_figure(cell: str) -> bool:
    """It stands in a column of places or scores for somebody who has none."""
    return is_pending(cell) or is_unfinished(cell) or plain(cell) in vocabulary.ABSENT


def is_yes(cell: str) -> bool:
    if not cell:
        return False
    if (figure := number(cell)) is not None:
        return figure == 1
    return cell in _TICKS or plain(cell) in vocabulary.YES


@lru_cache(maxsize=4096)
def is_pending(cell: str) -> bool:
    """Blank, or a way of saying 'not yet'."""
    return not cell.strip("-–—?*:_. ") or plain(cell) in vocabulary.PENDING


@lru_cache(maxsize=4096)
def rank(cell: str) -> int | None:
    found = _RANK.fullmatch(cell.lower().lstrip("'"))
    return int(found[1]) if found else None


def level(cell: str) -> int:
    value = number(cell)
    if value is None or not value.is_integer() or not 1 <= value <= MAX_LEVEL:
        raise BadRow(f"the level {quoted(cell)} is not a whole number from 1 to {MAX_LEVEL}")
    return int(value)


@lru_cache(maxsize=4096)
def score_pairs(cell: str) -> tuple[tuple[float, float], ...]:
    """'2:1' gives one pair and '21-15, 19-21' two. What stands in brackets is detail, and left out."""
    text = re.sub(r"\([^()]*\)", " ", cell[:200].lower().lstrip("'"))
    text = re.sub(r"^(\d+:\d\d):00$", r"\1", text)  # a spreadsheet took it for a time of day
    if re.fullmatch(r"\d+(,5)? ?[-:–] ?\d+(,5)? *", text):
        text = text.replace(",", ".")
    if re.search(r"\d", _PAIR.sub("", text)):
        return ()
    return tuple((number(left) or 0.0, number(right) or 0.0) for left, right in _PAIR.findall(text))


def preference(cell: str) -> Preference | None:
    """'Like', 'Yes', 2 or 'Never (do not seat me)'."""
    if cell in _TICKS:
        return Preference.LIKE
    if cell in _CROSSES:
        return Preference.NEVER
    if (value := number(cell)) is not None:
        return Preference(int(value)) if value in (0, 1, 2, 3) else None
    words = plain(re.sub(r"^\d\W+", "", cell))
    words = re.sub(r"^((i|id|im|it|its|is|my|would) )+", "", words)
    return vocabulary.PREFERENCES.get(words, vocabulary.PREFERENCES.get(words.partition(" ")[0]))


class CategoryWords:
    """Finds categories by key, by title and by the usual other words for them."""

    def __init__(self, categories: Sequence[Category]) -> None:
        self._exact = {category.key: category.key for category in categories}
        usual = [(word, c.key) for c in categories for word in vocabulary.CATEGORY_WORDS.get(c.key, ())]
        own = [(c.title, c.key) for c in categories] + [(c.key, c.key) for c in categories]
        self._keys = {_squeezed(word): key for word, key in usual + own if _squeezed(word)}

    def key(self, text: str) -> str | None:
        """The category that the whole text names, a remark in brackets aside."""
        return (
            self._exact.get(text)
            or self._keys.get(_squeezed(text))
            or self._keys.get(_squeezed(text.partition("(")[0]))
        )

    def within(self, text: str) -> list[str]:
        """The categories that a list or a sentence names, taking the longest phrase at each word."""
        words, keys, start = plain(text).split()[:100], [], 0
        while start < len(words):
            ends = range(min(len(words), start + 8), start, -1)
            end = next((end for end in ends if "".join(words[start:end]) in self._keys), None)
            if end:
                keys.append(self._keys["".join(words[start:end])])
            start = end or start + 1
        return list(dict.fromkeys(keys))


def _squeezed(text: str) -> str:
    return plain(text).replace(" ", "")


def discord_id(cell: str) -> str:
    """The digits of a user's id, also out of a mention; empty if it is none."""
    found = re.fullmatch(r"(?:<@!?|')?([1-9][0-9]{16,18})>?", cell.strip())
    return found[1] if found and int(found[1]) < 2**63 else ""
