"""Edited copies of a snapshot, and how the pass on a copy differs from the original."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from console.errors import Refusal
from console.juggler.debug.steps import Kind, Step
from console.juggler.debug.tracing import Trace
from console.juggler.outcome import Outcome
from console.lobby import Category, JugglerRules, Lobby, Player, Preference, State
from console.words import count, listing

LIMITS = {
    "min_players": "minimum",
    "max_players": "maximum",
    "rating_gap": "rating gap",
    "min_level": "lowest level",
}
_DECISIONS = (Kind.PURGE, Kind.PICK, Kind.BORROW, Kind.DESTROY, Kind.IMPROVEMENT, Kind.MOVE, Kind.END)


def player_named(lobby: Lobby, name: str) -> Player:
    for player in lobby.players:
        if player.name == name:
            return player
    raise Refusal(f"Nobody called '{name}' is in this pass.")


def with_player(lobby: Lobby, name: str, **fields: Any) -> Lobby:
    edited = replace(player_named(lobby, name), **fields)
    return replace(lobby, players=tuple(edited if old.name == name else old for old in lobby.players))


def with_preference(lobby: Lobby, name: str, category: str, preference: Preference) -> Lobby:
    preferences = {
        **player_named(lobby, name).preferences,
        _category(lobby, category).key: Preference(preference),
    }
    return with_player(lobby, name, preferences=preferences)


def with_rating(lobby: Lobby, name: str, rating: int, category: str | None = None) -> Lobby:
    """In one category, or in all."""
    if category is None:
        return with_player(lobby, name, rating=rating)
    old = player_named(lobby, name).rating
    ratings = {each.key: old for each in lobby.categories} if isinstance(old, int) else old
    return with_player(lobby, name, rating={**ratings, _category(lobby, category).key: rating})


def with_rules(lobby: Lobby, values: Mapping[str, Any]) -> Lobby:
    return replace(lobby, rules=lobby.rules.changed(values))


def with_category(lobby: Lobby, key: str, **fields: Any) -> Lobby:
    """`fields` are those of `Category`, such as min_players or rating_gap."""
    new = replace(_category(lobby, key), **fields)
    if new.min_players < 1:
        raise Refusal(f"{new.title}: the minimum must be at least 1.")
    if new.min_players > new.max_players:
        raise Refusal(
            f"{new.title}: the minimum ({new.min_players}) is above the maximum ({new.max_players})."
        )
    if new.rating_gap is not None and new.rating_gap < 0:
        raise Refusal(f"{new.title}: the rating gap cannot be negative.")
    return replace(lobby, categories=tuple(new if old.key == key else old for old in lobby.categories))


def _category(lobby: Lobby, key: str) -> Category:
    for category in lobby.categories:
        if category.key == key:
            return category
    raise Refusal(f"There is no category '{key}' in this pass.")


def passing_changes(before: Lobby, after: Lobby) -> list[str]:
    """How a copy differs from the snapshot, apart from `Edits`, as clauses that can follow "what if"."""
    old_players = {player.name: player for player in before.players}
    old_battles = {battle.name: battle for battle in before.battles}
    found = [
        clause
        for player in after.players
        if player.name in old_players
        for clause in _player_changes(old_players[player.name], player)
    ]
    if newcomers := sum(player.name not in old_players for player in after.players):
        found.append(f"{count(newcomers, 'more player')} had come")
    for battle in after.battles:
        if battle.name not in old_battles:
            found.append(f"there were a battle {battle.name}")
        elif battle.seats != old_battles[battle.name].seats:
            found.append(f"{battle.name} had {count(battle.seats or 0, 'seat')}")
    for group, size in after.stations.items():
        if size != before.stations.get(group):
            found.append(f"{group} had {count(size, 'station')}")
    return found


def _player_changes(old: Player, new: Player) -> Iterator[str]:
    if old is new:
        return
    words = {
        "state": f"were {new.state}",
        "battle": f"sat in {new.battle or 'no battle'}",
        "movable": "were not pinned" if new.movable else "were pinned",
        "since_move": "were past the cooldown",
        "party": "were in no party",
    }
    yield from (f"{new.name} {words[field]}" for field in _differing(old, new, words))


def between_passes(earlier: Lobby, later: Lobby) -> list[str]:
    """What one pass was handed and the other was not, as clauses."""
    old, new = ({p.name for p in each.players if p.state is State.READY} for each in (earlier, later))
    was_free, is_free = (
        {b.name for b in it.battles if b.managed and not b.running} for it in (earlier, later)
    )
    differing = {
        "waiting only in the later": new - old,
        "waiting only in the earlier": old - new,
        "free only in the later": is_free - was_free,
        "free only in the earlier": was_free - is_free,
    }
    found = [f"{words}: {listing(sorted(names))}" for words, names in differing.items() if names]
    before = {category.key: category for category in earlier.categories}
    alike = replace(earlier, categories=tuple(before.get(each.key, each) for each in later.categories))
    edits = {knob: it for knob, it in edits_between(alike, later).items() if knob.kind != "rating"}
    if said := clauses(edits, {category.key: category.title for category in later.categories}):
        found.append(f"the later is as if {listing(said)}")
    return found


class Knob(NamedTuple):
    """Something that can be edited in any pass, and in the league. The rest belongs to one moment."""

    kind: str  # "preference", "rating", "level", "limit" or "rule"
    owner: str  # a player's name or a category's key; empty for a rule
    name: str  # a category's key, or the name of a field


Edits = Mapping[Knob, Any]


def edits_between(before: Lobby, after: Lobby) -> dict[Knob, Any]:
    found: dict[Knob, Any] = {}
    old_players = {player.name: player for player in before.players}
    for player in after.players:
        if (old := old_players.get(player.name, player)) is player:
            continue
        for key in (category.key for category in after.categories):
            if player.preference(key) != old.preference(key):
                found[Knob("preference", player.name, key)] = player.preference(key)
            if (rating := rating_or_none(player, key)) != rating_or_none(old, key):
                found[Knob("rating", player.name, key)] = rating
        if player.level != old.level:
            found[Knob("level", player.name, "level")] = player.level
    for was, category in zip(before.categories, after.categories, strict=True):
        found |= {Knob("limit", was.key, name): it for name, it in _differing(was, category, LIMITS).items()}
    rules = _differing(before.rules, after.rules, after.rules.specs())
    return found | {Knob("rule", "", name): value for name, value in rules.items()}


def of_kind(edits: Edits, kind: str) -> dict[str, dict[str, Any]]:
    """By owner, and then by name."""
    found: dict[str, dict[str, Any]] = {}
    for knob, value in edits.items():
        if knob.kind == kind:
            found.setdefault(knob.owner, {})[knob.name] = value
    return found


def with_edits(lobby: Lobby, edits: Edits) -> Lobby:
    """Passes over those of a player or a category that the lobby lacks."""
    people, keys = {player.name for player in lobby.players}, {each.key for each in lobby.categories}
    for (kind, player, key), value in edits.items():
        if kind == "level" and player in people:
            lobby = with_player(lobby, player, level=value)
        elif kind == "preference" and player in people and key in keys:
            lobby = with_preference(lobby, player, key, value)
        elif kind == "rating" and player in people and key in keys:
            lobby = with_rating(lobby, player, value, key)
    for key, limits in of_kind(edits, "limit").items():
        if key in keys:
            lobby = with_category(lobby, key, **limits)
    return with_rules(lobby, of_kind(edits, "rule").get("", {}))


def rating_or_none(player: Player, key: str) -> int | None:
    """A lobby file need give no rating for a category that has no battle."""
    return player.rating if isinstance(player.rating, int) else player.rating.get(key)


def clauses(edits: Edits, titles: Mapping[str, str]) -> list[str]:
    """Each as it can follow "what if". `titles` are the categories', by key."""
    found, specs = [], JugglerRules.specs()
    for (kind, owner, name), value in edits.items():
        if kind == "preference":
            found.append(f"{owner} had set {titles.get(name, name)} to {value.word}")
        elif kind == "rating":
            found.append(f"{owner} had rating {value} in {titles.get(name, name)}")
        elif kind == "level":
            found.append(f"{owner} were level {value}")
        elif kind == "limit":
            limit = "unlimited" if value is None else value
            found.append(f"the {LIMITS[name]} of {titles.get(owner, owner)} were {limit}")
        else:
            found.append(f"“{specs[name].label}” were {specs[name].spelt(value)}")
    return found


def _differing(old: object, new: object, fields: Iterable[str]) -> dict[str, Any]:
    return {field: getattr(new, field) for field in fields if getattr(new, field) != getattr(old, field)}


@dataclass(frozen=True, slots=True)
class Difference:
    player: str
    before: str | None  # the battle that the pass seats them in
    after: str | None


@dataclass(frozen=True, slots=True)
class Comparison:
    differences: tuple[Difference, ...]
    parts_at: tuple[int, int] | None  # the first decision that differs, as a step of each trace
    sentence: str


def differences(before: Outcome, after: Outcome) -> tuple[Difference, ...]:
    old, new = before.seats(), after.seats()
    return tuple(Difference(p, old.get(p), new.get(p)) for p in old | new if old.get(p) != new.get(p))


def in_words(differing: Sequence[Difference], most: int = 4) -> str:
    """'Ana and Bo: Duel → no game; Cy: Melee → Duel'"""
    groups: dict[str, list[str]] = {}
    for each in differing:
        groups.setdefault(f"{each.before or 'no game'} → {each.after or 'no game'}", []).append(each.player)
    said = [f"{listing(names, 3)}: {change}" for change, names in groups.items()]
    rest = sum(map(len, list(groups.values())[most:]))
    return "; ".join(said[:most]) + (f"; and {count(rest, 'other')}" if rest else "")


def compare(before: Trace, after: Trace) -> Comparison:
    old, new = before.outcome.seats(), after.outcome.seats()
    differing = differences(before.outcome, after.outcome)
    # Both lists close with the end step, so neither runs out before they differ.
    pairs = zip(_decisions(before), _decisions(after), strict=False)
    parts_at = next(((a.number, b.number) for a, b in pairs if _essence(a) != _essence(b)), None)
    if differing:
        verb = "ends" if len(differing) == 1 else "end"
        seated = f"{len(new):,} seated, against {len(old):,} before"
        sentence = f"{count(len(differing), 'player')} {verb} up differently: {seated}."
    elif parts_at:
        sentence = "The passes take different steps, but seat everyone in the same battles."
    else:
        sentence = "The change makes no difference to this pass."
    return Comparison(differing, parts_at, sentence)


def _decisions(trace: Trace) -> list[Step]:
    return [step for step in trace.steps if step.kind in _DECISIONS]


def _essence(step: Step) -> tuple[object, ...]:
    return step.kind, step.bins, step.players
