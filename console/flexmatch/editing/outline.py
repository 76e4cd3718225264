"""A rule set part by part, in plain words. A fault in one part does not silence the others."""

import functools
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from console.flexmatch.editing.completion import DeclaredNames
from console.flexmatch.editing.json_text import Place, value_at
from console.flexmatch.editing.parts import items_of
from console.flexmatch.language import schema
from console.flexmatch.language.document import Document, child, read_document
from console.flexmatch.language.model import RuleSet, Team
from console.flexmatch.language.parsing import MAX_LIST, Reader
from console.flexmatch.language.rule_checks import read_rule
from console.flexmatch.language.validation import Checked, Finding
from console.flexmatch.language.wording import describe_expansion, describe_rule, describe_team, figure
from console.words import count, listing

LISTS = ("teams", "playerAttributes", "rules", "expansions")
_TYPE_WORDS = {
    "number": "A number",
    "string": "Text",
    "string_list": "A list of text",
    "string_number_map": "A map of text to numbers",
}


class Part(NamedTuple):
    place: Place  # () for the rule set's own keys
    title: str
    words: str  # its first fault, if it has one
    faulty: bool


def path_to(place: Place) -> str:
    return functools.reduce(child, place, "")


def within(findings: Iterable[Finding], place: Place) -> list[Finding]:
    path = path_to(place)
    return [each for each in findings if f"{each.path}.".startswith((f"{path}.", f"{path}["))]


def outline(document: Document, checked: Checked) -> list[Part]:
    value, names = document.value, DeclaredNames.in_document(document.value)
    reader = functools.partial(Reader, dict(names.attributes))

    def part(place: Place) -> Part:
        raw = value_at(value, place)
        if faults := within(checked.faults, place):
            return Part(place, _title(place, raw), faults[0].message, True)
        return Part(place, _title(place, raw), _words(place, raw, reader(), checked.rule_set), False)

    places: list[Place] = [(key, n) for key in LISTS for n in range(len(items_of(value, key)[:MAX_LIST]))]
    places.append(("algorithm",))
    elsewhere = {fault for place in places for fault in within(checked.faults, place)}
    own = [fault.message for fault in checked.faults if fault not in elsewhere]
    head = Part((), _title((), value), own[0] if own else _size_words(checked.rule_set), bool(own))
    return [head, *map(part, places)]


def differences(before: str, after: str) -> str:
    """'Changed SkillRange; added green', for two texts without faults."""
    old, new = (dict(_by_title(read_document(text).value)) for text in (before, after))
    verbs = {
        "changed": [key[1] for key in new if key in old and old[key] != new[key]],
        "added": [key[1] for key in new if key not in old],
        "removed": [key[1] for key in old if key not in new],
    }
    text = "; ".join(f"{verb} {listing(titles, 3)}" for verb, titles in verbs.items() if titles)
    return text[0].upper() + text[1:] if text else "Changed only layout, order or comments"


def _by_title(value: dict[str, Any]) -> Iterator[tuple[tuple[str, str], object]]:
    for key, raw in value.items():
        if key not in LISTS:
            yield (key, f"the {key}"), raw
        for index, item in enumerate(items_of(value, key) if key in LISTS else ()):
            title = _title((key, index), item)
            yield (key, f"the expansion of {title}" if key == "expansions" else title), item


def _title(place: Place, raw: object) -> str:
    if place == ("algorithm",):
        return schema.ALGORITHM.label
    name = value_at(raw, ("target" if place[:1] == ("expansions",) else "name",))
    return name if isinstance(name, str) and name.strip() else "Unnamed"


def _size_words(rule_set: RuleSet | None) -> str:
    if rule_set is None:
        return "It cannot go live until its faults are mended."
    fewest, most = rule_set.written.fewest_players, rule_set.written.most_players
    players = (f"{fewest} to " if fewest < most else "") + count(most, "player")
    return f"A match has {players} in {count(len(rule_set.slots), 'team')}."


def _words(place: Place, raw: Any, reader: Reader, rule_set: RuleSet | None) -> str:
    words = ""
    match place:
        case ("teams", _):
            team = reader.section(raw, schema.TEAM, "")
            if not reader.failures and team["quantity"] <= schema.LARGEST_MATCH:
                words = describe_team(Team(*team.values()))
        case ("playerAttributes", _):
            attribute = reader.section(raw, schema.ATTRIBUTE, "")
            words = "" if reader.failures else _attribute_words(attribute["type"], attribute["default"])
        case ("rules", int(index)) if rule_set:
            words = describe_rule(rule_set.rules[index])
        case ("rules", _) if rule := read_rule(reader, raw, ""):
            words = describe_rule(rule)
        case ("expansions", int(index)) if rule_set:
            words = describe_expansion(rule_set.expansions[index])
        case ("algorithm",):
            algorithm = reader.section(raw or {}, schema.ALGORITHM, "")
            words = "" if reader.failures else _algorithm_words(algorithm)
    return words or "Waits for the faults elsewhere to be mended."


def _attribute_words(kind: str, default: Any) -> str:
    if default is None:
        return f"{_TYPE_WORDS[kind]}, with no default."
    if isinstance(default, dict):
        return f"{_TYPE_WORDS[kind]}, by default with {count(len(default), 'entry', 'entries')}."
    return f"{_TYPE_WORDS[kind]}, by default {figure(default)}."


def _algorithm_words(values: dict[str, Any]) -> str:
    opening = "Builds each match around the oldest ticket."
    if values["strategy"] == "balanced":
        opening = f"Evens out the teams on {values['balancedAttribute']}."
    elif values["batchingPreference"] == "sorted":
        opening = f"Takes tickets in the order of {listing(values['sortByAttributes'])}."
    return f"{opening} Expansions go by the age of a match's {values['expansionAgeSelection']} ticket."
