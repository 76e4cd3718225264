"""Whatever is done and undone, the stored ratings equal a replay from scratch."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from console.desk import undo
from console.desk.core import rating_backlog
from console.desk.core.action import action, editing
from console.desk.identity import merging
from console.desk.ladder import adjustments, boards, corrections, results, seasons
from console.desk.ladder.results import NewResult
from console.desk.league import categories, roster
from console.desk.setup import categories as category_setup
from console.errors import Refusal
from console.rating import stored_state
from console.rating.replay import Game, Replay, raw_points, shown_rating
from console.rating.seasons import Carry, SeasonStart
from console.rating.state import DAY
from console.rating.strength import Strength
from console.rating.timeline import Adjustment
from console.store import bulk
from console.store.models.adjustments import AdjustmentRow
from console.store.models.league import PlayerRow
from console.store.models.results import EntryRow, ResultRow
from console.store.models.seasons import SeasonRow
from tests.evening import EVENING, category, duel, ids

NAMES = [f"P{number}" for number in range(9)]
MARGINS = {"": None, "1-0": 1, "2:9": 7, "6-4 3-6 7-5": 1, "resigned": None}


@pytest.fixture
def small_slices(monkeypatch):
    monkeypatch.setattr(rating_backlog, "SLICE_IN_ACTION", 5)
    monkeypatch.setattr(rating_backlog, "SLICE", 11)


def from_scratch(info):
    """Every point and the final replay, by way of the models rather than of the backlog."""
    own = [row for row in SeasonRow.select() if row.category in (None, info.id)]
    ahead = [SeasonStart(row.starts_at, Carry(row.carry), row.strength) for row in own]
    for row in AdjustmentRow.select().where(AdjustmentRow.category == info.id):
        ahead.append(Adjustment(row.at, row.player_id, row.rating, row.sigma, row.points))
    ahead.sort(key=lambda event: event.at)
    entries = {}
    for entry in EntryRow.select().order_by(EntryRow.team, EntryRow.rank, EntryRow.player):
        entries.setdefault(entry.result_id, {}).setdefault(entry.team, []).append(entry)
    replay, points = Replay(info.rating), {}
    for row in sorted(ResultRow.select(), key=lambda row: (row.played_at, row.id)):
        if row.category_id == info.id and not row.voided and not row.walkover:
            sides = entries[row.id].values()
            teams = [[entry.player_id for entry in side] for side in sides]
            levels = [entry.level for side in sides for entry in side]
            while ahead and ahead[0].at <= row.played_at:
                replay.apply(ahead.pop(0))
            quitters = [entry.player_id for side in sides for entry in side if entry.forfeit]
            ranks = [side[0].rank for side in sides]
            replay.play(Game(row.played_at, teams, ranks, levels, quitters, MARGINS[row.score]))
            points |= {(row.id, player): replay.states[player] for team in teams for player in team}
    replay.run(ahead)
    return points, replay


def assert_in_step(desk):
    rating_backlog.catch_up(desk.store)
    with desk.reading():
        for info in categories.listed(desk)[:2]:
            points, replay = from_scratch(info)
            stored = bulk.execute(
                "SELECT result, player, form FROM rating_point WHERE category = ?", [info.id]
            )
            assert {
                (result, player): stored_state.unpack(state) for result, player, state in stored
            } == points
            final = replay.known_states()
            shown = {player: shown_rating(info.rating, state) for player, state in final.items()}
            # With only points set, they are a newcomer, whom the floor puts at one fixed rating.
            given = AdjustmentRow.select().where(AdjustmentRow.category == info.id, AdjustmentRow.rating >= 0)
            unrated = final.keys() - replay.states.keys() - {row.player_id for row in given}
            shown |= dict.fromkeys(unrated, info.newcomer_rating)
            standings = bulk.execute("SELECT player, rating FROM standing WHERE category = ?", [info.id])
            assert dict(standings) == shown
            on_roster = {member.id for member in roster.members(desk)}
            board = boards.leaderboard(desk, info.id, boards.Board.RAW, everyone=True)
            assert {s.player: (s.skill, s.score) for s in board} == {
                player: (shown[player], raw_points(info.rating, state, desk.clock()))
                for player, state in final.items()
                if state.games or player in on_roster
            }
            assert_seasons_add_up(desk, info, points, final.keys() & on_roster)
            resumed = boards.present(desk, info, [row.id for row in PlayerRow.select()])
            assert (resumed.known_states(), resumed.shared) == (final, replay.shared)


def assert_seasons_add_up(desk, info, points, carried):
    moments = {row.id: row.played_at for row in ResultRow.select()}
    known = seasons.listed(desk, info.id)
    for season in known:
        reset = max(
            (s.starts_at for s in known if s.carry is Carry.RESET and s.starts_at < season.ends_at), default=0
        )
        played = Counter(p for result, p in points if season.starts_at <= moments[result] < season.ends_at)
        rated = Counter(p for result, p in points if reset <= moments[result] < season.ends_at)
        if season is known[0] and season.carry is not Carry.RESET:
            played.update(dict.fromkeys(carried, 0))
        board = boards.leaderboard(desk, info.id, everyone=True, season=season)
        assert {s.player: (s.state.games, s.provisional) for s in board} == {
            player: (games, rated[player] < 5) for player, games in played.items()
        }


class Meddler:
    """Makes random changes. Moments are few, so that results and seasons often share one."""

    def __init__(self, desk, seed):
        self.desk, self.rng = desk, random.Random(seed)
        roster.add(desk, NAMES)
        self.players = ids(desk, *NAMES)
        self.categories = [info.id for info in categories.listed(desk)[:2]]

    def moment(self):
        return EVENING - self.rng.randrange(25) * 5 * DAY

    def result(self):
        sizes = self.rng.choice([(1, 1), (1, 1), (1, 1), (2, 2), (1, 1, 1, 1), (3, 1, 2)])
        drawn = iter(self.rng.sample(self.players, sum(sizes)))
        teams = [[next(drawn) for _ in range(size)] for size in sizes]
        ranks = [self.rng.randint(1, 3) for _ in sizes]
        levels = {player: self.rng.randint(1, 115) for player in self.players}
        forfeits = [player for team in teams for player in team if self.rng.random() < 0.1]
        walkover, score = self.rng.random() < 0.1, self.rng.choice(list(MARGINS))
        return NewResult(teams, ranks, self.moment(), forfeits, walkover, score=score, levels=levels)

    def record(self, edit, number=1):
        results.insert(edit, self.rng.choice(self.categories), [self.result() for _ in range(number)])

    def amend(self, edit):
        row = self.rng.choice(list(ResultRow.select()))
        entries = list(EntryRow.select().where(EntryRow.result == row.id))
        absent = [player for player in self.players if all(e.player_id != player for e in entries)]
        self.rng.choice(
            [
                lambda: edit.update(ResultRow, row.id, played_at=self.moment()),
                lambda: edit.update(ResultRow, row.id, score=self.rng.choice(list(MARGINS))),
                lambda: edit.update(EntryRow, entries[0].id, forfeit=not entries[0].forfeit),
                lambda: corrections.correct.within(edit, row.id, row.category_id, self.result()),
                lambda: edit.update(ResultRow, row.id, voided=not row.voided),
                lambda: edit.update(ResultRow, row.id, category=self.rng.choice(self.categories)),
                lambda: edit.update(EntryRow, [e.id for e in entries if e.team == 0], rank=4),
                lambda: edit.update(EntryRow, entries[0].id, player=self.rng.choice(absent)),
                lambda: (edit.delete(EntryRow, [e.id for e in entries]), edit.delete(ResultRow, row.id)),
            ]
        )()

    def retune(self, edit):
        choices = {"model": ["classic", "adaptive"], "decay": ["idle", "weekly"], "scale": [20, 31]}
        choices |= {"margin_weight": [0, 0.8]}
        name = self.rng.choice(list(choices))
        values = {name: self.rng.choice(choices[name])}
        category_setup.change_rating.within(edit, self.rng.choice(self.categories), values)

    def turn(self, edit):
        known = list(SeasonRow.select())
        if known and self.rng.random() < 0.3:
            seasons.remove.within(edit, self.rng.choice(known).id)
        else:
            scope = self.rng.choice([None, *self.categories])
            carry, strength = self.rng.choice(list(Carry)), self.rng.randint(1, 99)
            seasons.start.within(edit, f"S{self.rng.random()}", carry, self.moment(), scope, strength)

    def merge(self, edit):
        merges = [merge for player in self.players for merge in merging.describe(self.desk, player).merges]
        if merges and self.rng.random() < 0.5:
            merging.split.within(edit, self.rng.choice(merges).id)
        else:
            [twin] = roster.enrol(edit, [f"Twin {self.rng.random()}"])
            kept, rival = self.rng.sample(self.players, 2)
            games = [NewResult([[twin], [rival]], [1, 2], self.moment()) for _ in range(2)]
            results.insert(edit, self.categories[0], games)
            self.adjust(edit, twin)
            merging.merge.within(edit, kept, [twin])

    def adjust(self, edit, player=None):
        rng, where = self.rng, self.rng.choice(self.categories)
        player = player or rng.choice([*self.players, *roster.enrol(edit, ["Idle", "Absent"])])
        starts = {each: rng.choice([*Strength, 910, None]) for each in (player, rng.choice(self.players))}
        changes = [
            lambda: adjustments.set_starting_ratings.within(edit, starts, rng.choice([None, [where]])),
            lambda: adjustments.adjust.within(edit, player, where, rng.randrange(999), at=self.moment()),
            lambda: adjustments.adjust.within(
                edit, player, where, points=rng.randrange(80), at=self.moment()
            ),
        ]
        for change in rng.sample(changes, 2):
            change()
        if rng.random() < 0.4 and (made := list(AdjustmentRow.select())):
            adjustments.remove.within(edit, rng.choice(made).id)

    def meddle(self):
        changes = [self.record, self.amend, self.adjust, self.merge] * 2 + [self.retune, self.turn]
        change = self.rng.choice([*changes, undo.undo, undo.redo])
        with suppress(Refusal):
            if change in (undo.undo, undo.redo):
                change(self.desk)
            else:
                with editing(self.desk) as edit:
                    change(edit)


@pytest.mark.parametrize("model", ["classic", "adaptive"])
@pytest.mark.parametrize("seed", range(3))
def test_ratings_equal_a_replay_from_scratch(desk, small_slices, model, seed):
    meddler = Meddler(desk, f"{model}{seed}")
    with editing(desk.acting_as("founder")) as edit:
        for each in meddler.categories:
            category_setup.change_rating.within(edit, each, {"model": model, "margin_weight": 0.5})
        for _ in range(6):
            meddler.record(edit, 6)
    for _ in range(14):
        for _ in range(meddler.rng.choice([1, 1, 5])):  # so that changes also land on an unfinished replay
            meddler.meddle()
        assert_in_step(desk)


def test_a_change_between_preparing_and_storing_a_slice_is_not_lost(desk, small_slices, monkeypatch):
    meddler = Meddler(desk, 1)
    with editing(desk.acting_as("founder")) as edit:
        meddler.record(edit, 40)
    writing, interruptions = desk.store.writing, [meddler.amend] * 6

    def interrupted():
        monkeypatch.setattr(desk.store, "writing", writing)
        if interruptions:
            with editing(desk) as edit:
                interruptions.pop()(edit)
            monkeypatch.setattr(desk.store, "writing", interrupted)
        return writing()

    monkeypatch.setattr(desk.store, "writing", interrupted)
    assert_in_step(desk)
    assert not interruptions


def test_an_interrupted_replay_is_taken_up_again(desk, small_slices):
    meddler = Meddler(desk, 2)
    with editing(desk) as edit:
        meddler.record(edit, 40)

    def give_up(fraction):
        if fraction > 0.3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rating_backlog.catch_up(desk.store, give_up)
    assert rating_backlog.is_behind(desk.store)
    assert_in_step(desk)


def test_an_everyday_result_is_rated_at_once_and_undone_without_trace(desk):
    roster.add(desk, NAMES)
    duel(desk, "P0", "P1")
    assert not rating_backlog.is_behind(desk.store)
    assert [s.skill for s in boards.leaderboard(desk, category(desk, "1v1"))] == [642, 558]
    undo.undo(desk)
    assert boards.leaderboard(desk, category(desk, "1v1"), everyone=True) == []


def test_undoing_a_long_import_leaves_no_standing_behind(desk, small_slices):
    @action
    def bring_in(edit):
        players = roster.enrol(edit, NAMES)
        results.insert(edit, 1, [NewResult([[p], [players[0]]], [1, 2]) for p in players[1:] * 3])
        return "Import"

    bring_in(desk)
    rating_backlog.catch_up(desk.store)
    undo.undo(desk)
    with desk.reading():
        assert not [*bulk.execute("SELECT * FROM standing"), *bulk.execute("SELECT * FROM rating_point")]


def test_only_a_setting_that_moves_ratings_starts_a_replay(desk, small_slices):
    roster.add(desk, NAMES)
    for _ in range(9):
        duel(desk, "P0", "P1")
    category_setup.change_rating(desk, category(desk, "1v1"), {"inactive_days": 0, "challenge_reach": 9})
    assert not rating_backlog.is_behind(desk.store)
    category_setup.change_rating(desk, category(desk, "1v1"), {"points_span": 1})
    assert rating_backlog.is_behind(desk.store)


def test_a_starting_strength_replays_nothing_for_somebody_who_has_not_played(desk, small_slices):
    roster.add(desk, NAMES)
    for _ in range(9):
        duel(desk, "P0", "P1")
    adjustments.set_starting_ratings(desk, dict.fromkeys(ids(desk, "P2"), 900))
    assert not rating_backlog.is_behind(desk.store)
    adjustments.set_starting_ratings(desk, dict.fromkeys(ids(desk, "P1"), 900))
    assert rating_backlog.is_behind(desk.store)
