"""Edited copies of a snapshot, and how the pass on a copy differs from the original."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from console.errors import Refusal
from console.juggler.debug.steps import Kind, Step
from console.juggler.debug.tracing import Trace
from console.lobby import Category, Liking, Lobby, Player
from console.words import count

_DECISIONS = (Kind.PURGE, Kind.PICK, Kind.BORROW, Kind.DESTROY, Kind.IMPROVEMENT, Kind.MOVE, Kind.END)


def player_named(lobby: Lobby, name: str) -> Player:
    for player in lobby.players:
        if player.name == name:
            return player
    raise Refusal(f"Nobody called '{name}' is in this pass.")


def with_player(lobby: Lobby, name: str, **changes: Any) -> Lobby:
    edited = replace(player_named(lobby, name), **changes)
    return replace(lobby, players=tuple(edited if old.name == name else old for old in lobby.players))


def with_liking(lobby: Lobby, name: str, category: str, liking: Liking) -> Lobby:
    preferences = {**player_named(lobby, name).preferences, _category(lobby, category).key: Liking(liking)}
    return with_player(lobby, name, preferences=preferences)


def with_elo(lobby: Lobby, name: str, elo: int, category: str | None = None) -> Lobby:
    """In one category, or in all."""
    if category is None:
        return with_player(lobby, name, elo=elo)
    old = player_named(lobby, name).elo
    elos = {each.key: old for each in lobby.categories} if isinstance(old, int) else old
    return with_player(lobby, name, elo={**elos, _category(lobby, category).key: elo})


def with_rules(lobby: Lobby, changes: Mapping[str, Any]) -> Lobby:
    return replace(lobby, rules=lobby.rules.changed(changes))


def with_category(lobby: Lobby, key: str, **changes: Any) -> Lobby:
    """`changes` are fields of `Category`, such as min_players or elo_gap."""
    new = replace(_category(lobby, key), **changes)
    if new.min_players < 1:
        raise Refusal(f"{new.title}: the minimum must be at least 1.")
    if new.min_players > new.max_players:
        raise Refusal(
            f"{new.title}: the minimum ({new.min_players}) is above the maximum ({new.max_players})."
        )
    if new.elo_gap is not None and new.elo_gap < 0:
        raise Refusal(f"{new.title}: the Elo gap cannot be negative.")
    return replace(lobby, categories=tuple(new if old.key == key else old for old in lobby.categories))


def _category(lobby: Lobby, key: str) -> Category:
    for category in lobby.categories:
        if category.key == key:
            return category
    raise Refusal(f"There is no category '{key}' in this pass.")


@dataclass(frozen=True, slots=True)
class Difference:
    player: str
    before: str | None  # the battle that the pass seats them in
    after: str | None


@dataclass(frozen=True, slots=True)
class Comparison:
    differences: tuple[Difference, ...]  # in lobby order
    parts_at: tuple[int, int] | None  # the first decision that differs, as a step of each trace
    sentence: str


def compare(before: Trace, after: Trace) -> Comparison:
    old, new = before.outcome.seats(), after.outcome.seats()
    everyone = dict.fromkeys(player.name for player in (*before.lobby.players, *after.lobby.players))
    differences = tuple(Difference(p, old.get(p), new.get(p)) for p in everyone if old.get(p) != new.get(p))
    # Both lists close with the end step, so neither runs out before they differ.
    pairs = zip(_decisions(before), _decisions(after), strict=False)
    parts_at = next(((a.number, b.number) for a, b in pairs if _essence(a) != _essence(b)), None)
    if differences:
        verb = "ends" if len(differences) == 1 else "end"
        seated = f"{len(new):,} seated, against {len(old):,} before"
        sentence = f"{count(len(differences), 'player')} {verb} up differently: {seated}."
    elif parts_at:
        sentence = "The passes take different steps, but seat everyone in the same battles."
    else:
        sentence = "The change makes no difference to this pass."
    return Comparison(differences, parts_at, sentence)


def _decisions(trace: Trace) -> list[Step]:
    return [step for step in trace.steps if step.kind in _DECISIONS]


def _essence(step: Step) -> tuple[object, ...]:
    return step.kind, step.bins, step.players
