"""What could be typed at a point of a rule set, which need not be valid JSON just then."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from console.flexmatch.editing.json_text import TOKEN, Place, tokens
from console.flexmatch.language import schema
from console.flexmatch.language.document import MAX_NESTING
from console.flexmatch.language.schema import Kind, Property, Section

_CURSOR = '"\0"'  # stands in where nothing has been typed yet
_WRITTEN_IN_PARTS = (Kind.EXPRESSIONS, Kind.REFERENCE, Kind.STATEMENT)


class Completion(NamedTuple):
    """Each choice would replace the text from `start` to `end`."""

    start: int
    end: int
    choices: Mapping[str, str]  # what is shown -> what is inserted


class _Word(NamedTuple):
    token: re.Match[str]
    place: Place
    is_key: bool


@dataclass(frozen=True)
class DeclaredNames:
    """What a rule set declares."""

    attributes: Mapping[str, str]  # -> type
    teams: tuple[str, ...]
    rules: Mapping[str, str]  # -> type

    @classmethod
    def of(cls, text: str) -> "DeclaredNames":
        found = _scalars(text)

        def declared(key: str) -> dict[str, str]:
            places = [place for place in found if len(place) == 3 and place[::2] == (key, "name")]
            return {found[place]: found.get((*place[:2], "type"), "") for place in places}

        return cls(declared("playerAttributes"), tuple(declared("teams")), declared("rules"))

    @classmethod
    def in_document(cls, value: object) -> "DeclaredNames":
        """For a text that has been read as JSON already, which spares reading it again."""

        def declared(key: str) -> dict[str, str]:
            listed = value.get(key) if isinstance(value, dict) else None
            parts = [part for part in listed if isinstance(part, dict)] if isinstance(listed, list) else []
            return {
                part["name"]: str(part.get("type", "")) for part in parts if isinstance(part.get("name"), str)
            }

        return cls(declared("playerAttributes"), tuple(declared("teams")), declared("rules"))

    def attributes_of(self, types: Collection[str]) -> list[str]:
        return [name for name, kind in self.attributes.items() if kind in types]

    @property
    def targets(self) -> list[str]:
        """Numbers come first, as they are what usually expands."""
        sections = {f"rules[{name}]": schema.rule_section({"type": t}) for name, t in self.rules.items()}
        sections |= {f"teams[{name}]": schema.TEAM for name in (*self.teams, "*")}
        found = {
            f"{owner}.{key}": each.kind
            for owner, section in sections.items()
            for key, each in schema.expandable(section).items()
            if each.kind in (Kind.NUMBER, Kind.WHOLE, Kind.REFERENCE)
        }
        return sorted(found, key=lambda target: found[target] is Kind.REFERENCE)

    def choices(self, declared: Property) -> list[str]:
        if declared.kind in (Kind.ATTRIBUTE, Kind.ATTRIBUTES):
            return self.attributes_of(declared.choices)
        return self.targets if declared.kind is Kind.TARGET else list(declared.choices)


def complete(text: str, offset: int) -> Completion:
    """Keys, choices and declared names, or the next part of an expression."""
    around = next((t for t in TOKEN.finditer(text) if t.start() < offset <= t.end()), None)
    if around and (around.group().startswith("/") or (offset == around.end() and _closed(around.group()))):
        return Completion(offset, offset, {})
    blank = around is None or around.group() in "{}[],:"
    probed = text[:offset] + _CURSOR + text[offset:] if blank else text
    inside = offset + 1 if blank else offset
    word = next((w for w in _words(probed) if w.token.start() < inside <= w.token.end()), None)
    if word is None:
        return Completion(offset, offset, {})
    start, quoted = word.token.start(), word.token.group().startswith('"') and not blank
    end = word.token.end() if quoted and _closed(word.token.group()) else offset
    typed, found = text[start + 1 if quoted else start : offset], _scalars(probed)
    key = next(part for part in reversed(("", *word.place)) if isinstance(part, str))
    holder = word.place[: -2 if isinstance(word.place[-1], int) else -1]
    known = _section(holder, found).by_key
    if word.is_key:
        given = {other.place for other in _words(probed) if other.is_key and other.token.start() != start}
        colon = "" if text[end:].lstrip().startswith(":") else ": "
        keys = [each for each in known if (*holder, each) not in given]
        return Completion(start, end, {each: f'"{each}"{colon}' for each in _matching(keys, typed)})
    if key not in known:
        return Completion(offset, offset, {})
    names = DeclaredNames.of(probed)
    if known[key].kind in _WRITTEN_IN_PARTS and quoted:
        part = complete_part(known[key].kind, typed, names)
        return Completion(start + 1 + part.start, offset, part.choices)
    choices = _matching(names.choices(known[key]), typed)
    return Completion(start, end, {each: json.dumps(each, ensure_ascii=False) for each in choices})


def complete_part(kind: Kind, typed: str, names: DeclaredNames) -> Completion:
    """The next part of an expression or a statement that begins with `typed`."""
    attributes = [f"attributes[{name}]" for name in names.attributes]
    players = ["players", *(f"players.{each}" for each in attributes), "players[playerId]"]
    openings = [*(f"{name}(" for name in schema.FUNCTIONS), *(f"teams[*].{each}" for each in players)]
    by_context = {
        r"teams?\[(?:[^\[\]]*,)?\s*([^\[\],]*)$": [f"{name}]" for name in ("*", *names.teams)],
        r"attributes\[([^\[\]]*)$": [f"{name}]" for name in names.attributes],
        r"players\.(\w*)$": attributes,
        r"\]\.(\w*)$": players,
        r"(?:^|[(\n])\s*(\w*)$": openings,
    }
    if kind is Kind.STATEMENT:
        by_context = {r"(?:^|[(,])\s*([^(),]*)$": [*names.rules, *(f"{w}(" for w in schema.CONNECTIVES)]}
    for pattern, choices in by_context.items():
        if found := re.search(pattern, typed):
            return Completion(
                found.start(1), len(typed), {each: each for each in _matching(choices, found[1])}
            )
    return Completion(len(typed), len(typed), {})


def _matching(choices: Collection[str], typed: str) -> list[str]:
    """The choices that hold the typed text. Those that begin with it come first."""
    wanted = typed.casefold()
    holding = [each for each in choices if wanted in each.casefold()]
    return sorted(holding, key=lambda each: not each.casefold().startswith(wanted))


def _closed(token: str) -> bool:
    return re.fullmatch(r'"(?:[^"\\]|\\.)*"', token) is not None


def _section(place: Place, found: Mapping[Place, str]) -> Section:
    section = schema.RULE_SET
    for key in (key for key in place if isinstance(key, str)):
        inner = section.by_key[key].section if key in section.by_key else None
        section = inner or Section("", "", ())
    return schema.rule_section({"type": found.get((*place, "type"))}) if section is schema.RULE else section


@lru_cache(maxsize=1)  # one completion asks twice
def _scalars(text: str) -> Mapping[Place, str]:
    return {word.place: _content(word.token.group()) for word in _words(text) if not word.is_key}


def _content(token: str) -> str:
    try:
        return str(json.loads(token)) if "\\" in token else token.strip('"')
    except ValueError:
        return token.strip('"')


def _words(text: str) -> Iterator[_Word]:
    """Every key and plain value, with its place. A missing comma or bracket does not lead it astray."""
    place: list[Any] = []
    after_colon = False
    for token in tokens(text):
        mark, in_list = token.group(), bool(place) and isinstance(place[-1], int)
        if mark in "{[":
            place.append("" if mark == "{" else 0)
        elif mark in "}]":
            del place[-1:]
        elif mark == "," and in_list:
            place[-1] += 1
        elif mark not in ",:" and 0 < len(place) <= MAX_NESTING:
            is_key = not in_list and not after_colon
            if is_key:
                place[-1] = _content(mark)
            yield _Word(token, tuple(place), is_key)
        after_colon = mark == ":"
