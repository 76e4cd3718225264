"""What a player brings to a rule set: their own attributes, and their latency to each region."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from console.desk.core import rating_backlog
from console.desk.core.action import Desk, Edit, action, existing, query
from console.desk.league import categories, roster, rulesets
from console.desk.league.categories import CategoryInfo
from console.errors import Refusal, refusing_at
from console.flexmatch.language.document import as_number, shown
from console.flexmatch.language.expressions import path_of
from console.flexmatch.language.model import Attribute, RuleSet
from console.flexmatch.language.parsing import attribute_value
from console.flexmatch.language.tickets import MAX_ATTRIBUTES, MAX_REGIONS
from console.lobby import BUILT_IN
from console.rating.replay import shown_rating
from console.store import bulk
from console.store.models.league import PlayerRow
from console.words import listing

LONGEST_STRING = 100
MOST_ITEMS = {"string_list": 100, "string_number_map": 10}


class BuiltInValues(NamedTuple):
    category: CategoryInfo
    skill: int
    sigma: float


class Choice(NamedTuple):
    words: tuple[str, ...]
    several: bool  # whether more than one may be picked
    default: tuple[str, ...]


class Sheet(NamedTuple):
    name: str
    level: int
    standings: list[BuiltInValues]
    attributes: Mapping[str, Any]
    latencies: Mapping[str, Any]


def declared(desk: Desk) -> dict[str, list[tuple[CategoryInfo, Attribute]]]:
    """Each attribute that players set themselves, with every live rule set's declaration of it."""
    found: dict[str, list[tuple[CategoryInfo, Attribute]]] = {}
    for category in categories.listed(desk):
        for attribute in rulesets.live(desk, category.id).attributes:
            if attribute.name not in BUILT_IN or attribute.type != "number":
                found.setdefault(attribute.name, []).append((category, attribute))
    return found


def sheet(desk: Desk, player: int) -> Sheet:
    with desk.reading():
        row, standings = existing(PlayerRow, player), []
        for category in categories.listed(desk):
            state = rating_backlog.resume(category.id, category.rating, [player]).state_of(player)
            standings.append(BuiltInValues(category, shown_rating(category.rating, state), state.sigma))
        return Sheet(row.name, row.level, standings, row.attributes, row.latencies)


def choices(desk: Desk) -> dict[str, Choice]:
    """By attribute, those that players may pick for themselves: the ones whose values a live rule names."""
    known = _known_words(desk).items()
    return {name: each for name, each in known if set(each.words) - set(each.default)}


def chosen(desk: Desk, player: int) -> dict[str, tuple[str, ...]]:
    """What the player has, or gets by default, of each of the `choices`."""
    with desk.reading():
        own = existing(PlayerRow, player).attributes
    return {name: _words(own.get(name, choice.default)) for name, choice in choices(desk).items()}


@query
def of_everyone() -> dict[int, Mapping[str, Any]]:
    """By player, for those who have any."""
    rows = bulk.execute("SELECT id, attributes FROM player WHERE listed AND attributes != '{}'")
    return {player: json.loads(stored) for player, stored in rows}


@action
def change(edit: Edit, player: int, values: Mapping[str, Any], latencies: object = None) -> str:
    return change_all.within(edit, [player], values, latencies)


@action
def change_all(
    edit: Edit, players: Sequence[int], values: Mapping[str, Any], latencies: object = None
) -> str:
    """A value of None goes back to the default. `latencies`, if given, replace them all."""
    known, spellings, wanted = declared(edit.desk), Spellings(edit.desk), {}
    for name, raw in values.items():
        if name not in known:
            raise Refusal(f"No live rule set declares an attribute '{name}' for players to set.")
        if raw is not None:
            wanted[name] = spellings.mended(name, checked(name, raw, known[name][0][1].type))
    delays = {} if latencies is None else {"latencies": _checked_latencies(latencies)}
    asked = {
        each.title: rulesets.live(edit.desk, each.id).types.keys() for each in categories.listed(edit.desk)
    }
    who, changes = roster.who(edit.desk, players), {}
    for player, stored in bulk.fetch("player", ("id", "attributes"), players):
        attributes = {
            name: value for name, value in json.loads(stored).items() if name not in values
        } | wanted
        for title, names in asked.items():
            if len(attributes.keys() & names) > MAX_ATTRIBUTES:
                raise Refusal(f"A player can set {MAX_ATTRIBUTES} of the attributes of {title} at most.")
        changes[player] = {"attributes": attributes, **delays}
    edit.update_each(PlayerRow, changes)
    return f"Change the attributes of {who}{spellings.remark and '. '}{spellings.remark}"


@action
def choose(edit: Edit, player: int, name: str, picked: Sequence[str]) -> str:
    """A player's own pick among the `choices`. Picking none goes back to the default."""
    if (choice := choices(edit.desk).get(name)) is None:
        raise Refusal(f"'{name}' is not something that players choose here.")
    picked = list(dict.fromkeys(Spellings(edit.desk).mended(name, list(picked))))
    # What the desk gave them may stay, though it is not on offer.
    if strange := [word for word in picked if word not in (*choice.words, *chosen(edit.desk, player)[name])]:
        raise Refusal(f"'{strange[0]}' is not on offer. Choose from {listing(choice.words, 12)}.")
    if len(picked) > 1 and not choice.several:
        raise Refusal(f"Only one can be chosen for {name}.")
    change.within(edit, player, {name: (picked if choice.several else picked[0]) if picked else None})
    return f"Set the {name} of {roster.who(edit.desk, [player])} to {listing(picked) or 'the default'}"


class Spellings:
    """Rules compare text exactly, so a 'Tank' would never fill the place of a 'tank'."""

    def __init__(self, desk: Desk) -> None:
        self._named = {name: choice.words for name, choice in _known_words(desk).items()}
        self._respelt: dict[str, str] = {}

    def mended(self, name: str, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [self.mended(name, word) for word in value]
        named = self._named.get(name, ())
        if isinstance(value, str) and value not in named:
            for word in (word for word in named if word.casefold() == value.casefold()):
                return self._respelt.setdefault(value, word)
        return value

    @property
    def remark(self) -> str:
        """A sentence without its full stop; empty if nothing was mended."""
        pairs = [f"'{theirs}' as '{ours}'" for theirs, ours in self._respelt.items()]
        lead = "Letter case differs from the rule set's, whose spelling is taken"
        return f"{lead}: {listing(pairs, 6)}" if pairs else ""


def _known_words(desk: Desk) -> dict[str, Choice]:
    found = {}
    for name, declarations in declared(desk).items():
        first, live = declarations[0][1], (rulesets.live(desk, category.id) for category, _ in declarations)
        if first.type in ("string", "string_list"):
            usual = _words(first.default)
            words = dict.fromkeys([*(word for rule_set in live for word in _named(rule_set, name)), *usual])
            found[name] = Choice(tuple(words), first.type == "string_list", usual)
    return found


def _named(rule_set: RuleSet, attribute: str) -> Iterator[str]:
    """The texts with which its rules compare that attribute."""
    for rule in (rule for stage in rule_set.stages for rule in stage.rules):
        if any((path := path_of(each)) and path.attribute == attribute for each in rule.expressions):
            yield from _words(rule.properties.get("referenceValue"))


def _words(value: object) -> tuple[str, ...]:
    return tuple(
        w for w in (value if isinstance(value, list | tuple) else [value]) if w and isinstance(w, str)
    )


def checked(name: str, raw: object, kind: str) -> Any:
    with refusing_at(name):
        value = attribute_value(raw, kind)
    if isinstance(value, int | float):
        return value
    strings = [value] if isinstance(value, str) else list(value)
    if len(strings) > MOST_ITEMS.get(kind, 1):
        raise Refusal(f"{name}: it may hold {MOST_ITEMS[kind]} entries at most, not {len(strings):,}.")
    for string in strings:
        _check_length(name, string)
    return value


def _checked_latencies(raw: object) -> dict[str, int]:
    if not isinstance(raw, dict):
        raise Refusal(f"Latencies: expected regions, each with its milliseconds, not {shown(raw)}.")
    if len(raw) > MAX_REGIONS:
        raise Refusal(f"Latencies: there may be {MAX_REGIONS} regions at most, not {len(raw):,}.")
    delays: dict[str, int] = {}
    for region, delay in raw.items():
        _check_length("Latencies", region)
        if not isinstance(number := as_number(delay), int) or number < 1:
            raise Refusal(f"Latencies: {region} needs whole milliseconds from 1 up, as in {region}: 35.")
        delays[region] = number
    return delays


def _check_length(name: str, string: str) -> None:
    if not 1 <= len(string) <= LONGEST_STRING:
        raise Refusal(f"{name}: each text has 1 to {LONGEST_STRING} characters, not {len(string):,}.")
