"""The smallest change that would seat a player: small changes are tried, smallest first, on the real pass."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count as counting

from console.juggler.debug.what_if import (
    player_named,
    with_category,
    with_player,
    with_preference,
    with_rules,
)
from console.juggler.setup import Bin, Setup
from console.juggler.strategies import juggle
from console.lobby import Battle, Category, Lobby, Player, Preference, State, eligibility
from console.words import count, listing

# How big each kind of change is felt to be, where one more player is 1.
_FREEING, _HIGHER_PREFERENCE, _EQUIPMENT, _RULE = 0.9, 1.2, 1.4, 1.6
_DROPPING_A_NEVER = 1000  # the player has said no, so it comes after all else
_SHARE_FOR_NEVERS = 0.25  # of the tries, which the other changes would otherwise use up

# The work allowed, as players times passes, so that a big lobby gets fewer tries.
_CLASSIC_WORK, _SEARCH_WORK, _MOST_TRIES = 20_000, 1_500, 150
_MOST_NEWCOMERS, _MOST_BINS_ENLARGED, _MOST_GAPS_TRIED = 32, 2, 3


@dataclass(frozen=True, slots=True)
class Remedy:
    change: str  # "one more player for Teams"
    battle: str  # where the pass then seats the player
    lobby: Lobby  # with the change made
    sentence: str


@dataclass(frozen=True, slots=True)
class _Change:
    size: float
    words: tuple[str, ...] = ()  # noun phrases, so that any of them can be joined
    edits: tuple[Callable[[Lobby], Lobby], ...] = ()

    def __add__(self, other: "_Change") -> "_Change":
        return _Change(self.size + other.size, self.words + other.words, self.edits + other.edits)

    def made_to(self, lobby: Lobby) -> Lobby:
        for edit in self.edits:
            lobby = edit(lobby)
        return lobby


_NOTHING = _Change(0)


def _change(size: float, words: str, edit: Callable[[Lobby], Lobby]) -> _Change:
    return _Change(size, (words,), (edit,))


def remedy(lobby: Lobby, name: str) -> Remedy | None:
    """None if the player is playing, is seated anyway, or no small change helps.

    It runs many passes, so a window should call it in another process.
    """
    player = player_named(lobby, name)
    if player.state == State.PLAYING or name in (before := juggle(lobby).seats()):
        return None
    crowd = len(lobby.players)
    for tries, change in enumerate(_worth_trying(lobby, player, min(_MOST_TRIES, _CLASSIC_WORK // crowd))):
        changed = change.made_to(lobby)
        # Whoever classic seats, a search seats too; so the quick pass can sift for the slow one.
        sift = tries >= _SEARCH_WORK // crowd and changed.rules.strategy != "classic"
        if sift and name not in juggle(with_rules(changed, {"strategy": "classic"})).seats():
            continue
        outcome = juggle(changed)
        if battle := outcome.seats().get(name):
            words = ", plus ".join(change.words)
            where = f" in {battle}" if any(known.name == battle for known in lobby.battles) else ""
            # Without this, "one more player" would seem to contradict a battle that is three short.
            drawn = [other for other in outcome.bins[battle] if other in before]
            is_new_game = battle not in before.values()
            helpers = f" {listing(drawn)} would come over from another game." if drawn and is_new_game else ""
            return Remedy(words, battle, changed, f"What would seat {name}{where}: {words}.{helpers}")
    return None


def _worth_trying(lobby: Lobby, player: Player, tries: int) -> list[_Change]:
    changes = sorted(_changes(lobby, player), key=lambda change: change.size)
    others = [change for change in changes if change.size < _DROPPING_A_NEVER]
    nevers = changes[len(others) :]
    others = others[: tries - min(len(nevers), int(tries * _SHARE_FOR_NEVERS))]
    return (others + nevers)[:tries]


def _changes(lobby: Lobby, player: Player) -> Iterator[_Change]:
    freeing = _freeing(lobby, player)
    if freeing.edits:
        yield freeing
        yield from (freeing + change for change in _pool_changes(freeing.made_to(lobby), player.name))
    yield from _pool_changes(lobby, player.name)


def _freeing(lobby: Lobby, player: Player) -> _Change:
    """What it takes to make a player a movable member of the pool."""
    name, change = player.name, _NOTHING
    edit = partial(with_player, name=name)
    if player.state != State.READY:
        change += _change(_FREEING, f"marking {name} as ready", partial(edit, state=State.READY))
    if not player.movable:
        change += _change(_FREEING, f"unpinning {name}", partial(edit, movable=True))
    if any(battle.name == player.battle and not battle.managed for battle in lobby.battles):
        change += _change(_FREEING, f"taking {name} out of {player.battle}", partial(edit, battle=None))
    elif player.battle is not None and lobby.rules.cooldown_left(player.since_move):
        change += _change(_FREEING, "waiting for the cooldown to end", partial(edit, since_move=None))
    return change


def _pool_changes(lobby: Lobby, name: str) -> Iterator[_Change]:
    player, setup = player_named(lobby, name), Setup(lobby)
    if player.party and lobby.rules.keep_parties:
        alone = _change(_RULE, f"taking {name} out of the party", partial(with_player, name=name, party=None))
        yield alone
        yield from (alone + change for change in _pool_changes(alone.made_to(lobby), name))
    if (unit := setup.unit_of.get(name)) is None:
        return
    for category in lobby.categories:
        bins = [bin for bin in setup.bins if bin.key == category.key]
        fixed_elsewhere = unit.fixed and all(bin.name != unit.home for bin in bins)
        if category.key not in unit.preferences or fixed_elsewhere:
            continue
        entry = _NOTHING if unit.fixed else _entry(player, category)
        for opening in _openings(setup, player, category, bins):
            for newcomers in range(min(category.min_players, _MOST_NEWCOMERS)):
                change = entry + opening + _more_players(player, category, newcomers)
                if change.edits:
                    yield change


def _entry(player: Player, category: Category) -> _Change:
    """What it takes for a player to be allowed into a category at all."""
    change, key = _NOTHING, category.key
    if not player.preference(key):
        change += _preference(_DROPPING_A_NEVER, player, category, Preference.OK)
    with_any_preference = replace(player, preferences={})
    if eligibility.barrier(with_any_preference, category) is eligibility.Barrier.LEVEL:
        edit = partial(with_player, name=player.name, level=category.min_level)
        change += _change(_RULE, f"raising {player.name} to level {category.min_level}", edit)
    return change


def _preference(size: float, player: Player, category: Category, preference: Preference) -> _Change:
    edit = partial(with_preference, name=player.name, category=category.key, preference=preference)
    return _change(size, f"setting {category.title} to {preference.word}", edit)


def _openings(setup: Setup, player: Player, category: Category, bins: list[Bin]) -> Iterator[_Change]:
    """Ways to make room in a category, of which the first is to leave it as it is."""
    if bins:
        yield _NOTHING
    unit, key = setup.unit_of[player.name], category.key
    for preference in (Preference.LIKE, Preference.BEST):
        if bins and not unit.fixed and Preference.NEVER < player.preference(key) < preference:
            yield _preference(_HIGHER_PREFERENCE, player, category, preference)
    bins = sorted(bins, key=lambda bin: bin.name != player.battle)
    for bin in [bin for bin in bins if bin.capacity < category.max_players][:_MOST_BINS_ENLARGED]:
        extra = max(unit.size, bin.minimum - bin.capacity)
        edit = partial(_with_seats, name=bin.name, seats=bin.capacity + extra)
        yield _change(_EQUIPMENT * extra, f"{_more(extra, 'seat')} in {bin.name}", edit)
    for group in dict.fromkeys(bin.stations for bin in bins if bin.stations is not None):
        for extra in sorted({unit.size, category.min_players}):
            edit = partial(_with_stations, group=group, extra=extra)
            yield _change(_EQUIPMENT * extra, f"{_more(extra, 'station')} in {group}", edit)
    for group in dict.fromkeys(bin.equipment for bin in bins if bin.equipment):
        yield _change(
            _EQUIPMENT, f"{_more(1, 'station')} in {group}", partial(_with_stations, group=group, extra=1)
        )
    if bins and category.rating_gap is not None:
        gaps = {
            abs(other.ratings[key] - unit.ratings[key]) for other in setup.units if other.preferences[key]
        }
        for gap in sorted(gap for gap in gaps if gap > category.rating_gap + unit.widening)[
            :_MOST_GAPS_TRIED
        ]:
            edit = partial(with_category, key=key, rating_gap=gap)
            yield _change(_RULE, f"widening the rating gap of {category.title} to {gap}", edit)
    if not unit.fixed:
        yield _own_battle(setup, unit.names, category, bins)


def _own_battle(setup: Setup, party: tuple[str, ...], category: Category, bins: list[Bin]) -> _Change:
    """Classic opens no empty battle beside an occupied one, so someone has to sit down in it."""
    empty = next((bin.name for bin in bins if bin not in setup.classic_bins), None)
    fresh = (f"{category.title} {number}" for number in counting(2))
    battle = empty or next(name for name in fresh if name not in setup.battles)

    def edit(lobby: Lobby) -> Lobby:
        if empty is None:
            lobby = replace(lobby, battles=(*lobby.battles, Battle(battle, category.key)))
        for name in party:
            lobby = with_player(lobby, name, battle=battle, manual=True)
        return lobby

    if empty:
        return _change(_EQUIPMENT, f"putting {listing(party)} in {empty} by hand", edit)
    return _change(_RULE, f"a new {category.title} battle with {listing(party)} in it", edit)


def _more_players(player: Player, category: Category, number: int) -> _Change:
    """Newcomers of the player's own skill, who will play nothing else."""

    def edit(lobby: Lobby) -> Lobby:
        taken = {other.name.casefold() for other in lobby.players}
        names = (name for n in counting(1) if (name := f"Newcomer {n}").casefold() not in taken)
        preferences = {other.key: Preference.NEVER for other in lobby.categories}
        preferences[category.key] = Preference.OK
        added = [Player(next(names), player.rating, category.min_level, preferences) for _ in range(number)]
        return replace(lobby, players=(*lobby.players, *added))

    return _change(number, f"{_more(number, 'player')} for {category.title}", edit) if number else _NOTHING


def _with_seats(lobby: Lobby, name: str, seats: int) -> Lobby:
    return replace(
        lobby, battles=tuple(replace(b, seats=seats) if b.name == name else b for b in lobby.battles)
    )


def _with_stations(lobby: Lobby, group: str, extra: int) -> Lobby:
    return replace(lobby, stations={**lobby.stations, group: lobby.stations[group] + extra})


def _more(number: int, noun: str) -> str:
    return f"one more {noun}" if number == 1 else count(number, f"more {noun}")
