"""What must hold of every pass, on seeded random lobbies with and without the fairness features."""

from collections import Counter, defaultdict
from dataclasses import replace

import pytest

from console.juggler import Reason, juggle
from console.juggler.pool import Pool
from console.lobby import Battle, Preference, State
from tests.juggler.lobbies import crowd, lobby_of, player, random_lobby, with_rules


class Pass:
    def __init__(self, seed, fairness):
        self.seed = seed
        self.lobby = lobby = random_lobby(seed, fairness)
        self.outcome = juggle(lobby)
        self.players = {p.name: p for p in lobby.players}
        self.battles = {b.name: b for b in lobby.battles}
        self.after = {p.name: p.battle for p in lobby.players} | {
            m.player: m.target for m in self.outcome.moves
        }

    def category(self, battle):
        return next(c for c in self.lobby.categories if c.key == self.battles[battle].category)

    def capacity(self, battle):
        return self.battles[battle].capacity(self.category(battle))

    def ready_in(self, battle):
        return [p for p in self.lobby.players if p.state == State.READY and self.after[p.name] == battle]


@pytest.fixture(scope="module")
def passes():
    return [Pass(seed, fairness) for seed in range(700) for fairness in (False, True)]


def test_nobody_is_seated_or_moved_twice_and_the_moves_give_the_bins(passes):
    for it in passes:
        seated = [name for names in it.outcome.bins.values() for name in names]
        assert len(seated) == len(set(seated)), it.seed
        assert len(it.outcome.moves) == len({move.player for move in it.outcome.moves}), it.seed
        assert all(it.after[name] == battle for name, battle in it.outcome.seats().items()), it.seed


def test_every_bin_can_start_and_no_move_overfills_it(passes):
    for it in passes:
        for battle, names in it.outcome.bins.items():
            assert len(names) >= it.category(battle).min_players, it.seed
            if any(move.target == battle for move in it.outcome.moves):
                assert len(it.ready_in(battle)) <= it.capacity(battle), it.seed


def test_only_the_movable_are_moved_and_never_to_a_never(passes):
    for it in passes:
        for move in it.outcome.moves:
            moved = it.players[move.player]
            assert (moved.state, moved.movable, moved.battle) == (State.READY, True, move.source), it.seed
            if move.source:
                assert it.battles[move.source].managed, it.seed
                assert moved.since_move is None or moved.since_move >= 120, it.seed
            if move.target:
                assert moved.preference(it.battles[move.target].category) != Preference.NEVER, it.seed
                assert moved.level >= it.category(move.target).min_level, it.seed


def reason_is_true(it, move):
    moved, source, bins = it.players[move.player], it.battles.get(move.source), it.outcome.bins
    if move.reason == Reason.NO_GAME:  # these lobbies have no rule sets, and nobody is kept apart
        there = [p for p in it.lobby.players if move.source in (p.battle, it.after[p.name])]
        return any(p.party for p in there)
    if move.target is None:
        return move.reason == Reason.NO_SEAT and (move.source in bins or source.stations is not None)
    if source is None:
        return move.reason == Reason.WAS_WAITING
    gain = moved.preference(it.battles[move.target].category) - moved.preference(source.category)
    sitters = [p for p in it.lobby.players if p.battle == source.name and p.state == State.READY]
    return {
        Reason.PREFERRED: gain > 0,
        Reason.COMPLETES: gain == 0 and source.name in bins,
        Reason.OWN_GAME_SHORT: source.name not in bins and not source.running,
        Reason.OWN_GAME_RUNNING: source.running,
        Reason.OWN_GAME_FULL: max(len(sitters), len(bins.get(source.name, ())) + 1)
        > it.capacity(source.name),
        Reason.NO_STATIONS: source.stations is not None,
        Reason.NOT_ELIGIBLE: moved.level < it.category(source.name).min_level,
        Reason.WITH_PARTY: moved.party is not None,
        Reason.REGROUPED: gain == 0,
    }[move.reason]


def test_every_reason_is_true(passes):
    seen = set()
    for it in passes:
        for move in it.outcome.moves:
            assert reason_is_true(it, move), (it.seed, move)
            seen.add(move.reason)
    assert seen == set(Reason)


def test_a_party_is_never_split(passes):
    for it in passes:
        parties = defaultdict(list)
        for member in it.lobby.players:
            if member.party and member.state in (State.READY, State.PLAYING):
                parties[member.party].append(member.name)
        for members in parties.values():
            if any(move.target for move in it.outcome.moves if move.player in members):
                assert len({it.after[name] for name in members}) == 1, it.seed


def test_stations_are_never_double_booked(passes):
    for it in passes:
        sharing = {battle.name for battle in it.lobby.battles if battle.stations}
        playing = sum(p.state == State.PLAYING and p.battle in sharing for p in it.lobby.players)
        about_to = sum(len(it.outcome.bins[name]) for name in sharing if name in it.outcome.bins)
        assert not about_to or about_to + playing <= it.lobby.stations["PCs"], it.seed


def test_whoever_can_be_moved_keeps_a_seat_only_with_a_station(passes):
    for it in passes:
        sharing = [battle for battle in it.lobby.battles if battle.stations]
        playing = [
            p for p in it.lobby.players if p.state == State.PLAYING and it.battles.get(p.battle) in sharing
        ]
        sitting = [p for battle in sharing if not battle.running for p in it.ready_in(battle.name)]
        if len(playing) + len(sitting) > it.lobby.stations.get("PCs", 0):
            left_out = {p.name for p in sitting} - it.outcome.seats().keys()
            assert not any(not u.fixed and left_out & set(u.names) for u in Pool(it.lobby).units), it.seed


def test_fairness_settings_change_nothing_for_a_plain_lobby():
    off = {"overdue_minutes": 0, "gap_per_minute": 0, "cooldown_minutes": 0, "keep_parties": False}
    for seed in range(60):
        lobby = random_lobby(seed)
        assert juggle(lobby) == juggle(with_rules(lobby, share_stations=False, **off))


def games_played(keen, overdue_minutes):
    """Twenty games of twenty minutes on eight seats; those who finish leave, and wait anew."""
    players = [*crowd("Keen", keen, likes="teams=best"), player("Mo", likes="teams=ok")]
    played = Counter()
    for _ in range(20):
        lobby = lobby_of([Battle("Table", "teams", seats=8)], players, overdue_minutes=overdue_minutes)
        seated = juggle(lobby).seats()
        played.update(seated.keys())
        players = [replace(p, waited=0 if p.name in seated else p.waited + 1200) for p in players]
        players.sort(key=lambda p: -p.waited)
    return played


@pytest.mark.parametrize("keen", [8, 16, 40])
def test_nobody_who_could_play_starves(keen):
    assert games_played(keen, overdue_minutes=0)["Mo"] == 0
    played = games_played(keen, overdue_minutes=15)
    assert len(played) == keen + 1
    assert min(played.values()) >= 2
