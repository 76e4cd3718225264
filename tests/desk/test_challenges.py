import pytest

from console.desk import challenges, undo
from console.desk.challenges import ChallengeStatus
from console.desk.core import stored_settings
from console.desk.core.action import AUTOMATIC
from console.desk.floor import games, presence
from console.desk.floor.state import read_floor
from console.desk.ladder import boards, corrections, result_log
from console.desk.ladder.levels import set_level
from console.desk.league import roster
from console.desk.league.roster import add
from console.desk.setup import categories as category_setup
from console.errors import Refusal
from console.lobby import Shape, State
from console.rating.state import WEEK
from console.store.models.challenges import ChallengeRow
from tests.desk.dumps import dump
from tests.evening import add_battle, arrive, category, duel, ids, seating

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed"]


@pytest.fixture(autouse=True)
def board(desk, clock):
    add(desk, [*NAMES, "New"])
    for place, winner in enumerate(NAMES):
        for loser in NAMES[place + 1 :]:
            duel(desk, winner, loser)
    clock.advance(600)


def challenge(desk, challenger="Bo", challenged="Ana", key="1v1"):
    return challenges.issue(desk, category(desk, key), *ids(desk, challenger, challenged)).created(
        ChallengeRow
    )[0]


def tick(desk):
    challenges.tick(desk.acting_as(AUTOMATIC), read_floor(desk))


def outcome(desk):
    return [each.status for each in challenges.pending(desk) + challenges.ended(desk)]


def form(desk, name):
    return boards.history(desk, category(desk, "1v1"), ids(desk, name)[0])[-1].state


@pytest.mark.parametrize(
    ("challenger", "challenged", "key", "cause"),
    [
        ("Ed", "Ana", "1v1", "4 places above"),
        ("Ana", "Cy", "1v1", "goes upward"),
        ("Ana", "Ana", "1v1", "themselves"),
        ("Bo", "Ana", "1v1", "already a challenge"),
        ("Bo", "Ana", "coop", "rated duel"),
    ],
)
def test_a_challenge_out_of_order_is_refused(desk, challenger, challenged, key, cause):
    challenge(desk)
    with pytest.raises(Refusal, match=cause):
        challenge(desk, challenger, challenged, key)


def test_targets_are_those_in_reach_on_the_chosen_board(desk):
    duels, [newcomer] = category(desk, "1v1"), ids(desk, "New")
    challenge(desk, "New", "Di")
    assert list(challenges.targets(desk, duels, newcomer).values()) == ["Cy", "Ed"]
    set_level(desk, ids(desk, "Ed"), 50)
    stored_settings.change(desk, challenges.ChallengeSettings, {"board": "scaled"})
    assert list(challenges.targets(desk, duels, newcomer).values()) == ["Bo", "Cy"]


@pytest.mark.parametrize("declined", [True, False])
@pytest.mark.parametrize("met", [True, False])
def test_it_is_forfeited_only_if_they_were_available_together(desk, clock, met, declined):
    issued, expiry = challenge(desk), clock() + WEEK
    for group in [["Ana", "Bo"]] if met else [["Ana"], ["Bo"]]:
        here = arrive(desk, *group)
        tick(desk)
        presence.check_out(desk, here)
    if declined:
        challenges.decline(desk, issued)
    else:
        clock.advance(2 * WEEK)
        arrive(desk, "Ana", "Bo")  # too late to count
        tick(desk)
    assert outcome(desk) == [
        ChallengeStatus.FORFEITED
        if met
        else ChallengeStatus.DECLINED
        if declined
        else ChallengeStatus.EXPIRED
    ]
    assert form(desk, "Ana").losses == met
    assert (form(desk, "Ana").played_at == expiry) == (met and not declined)


def test_someone_who_is_playing_is_not_available(desk):
    arrive(desk, "Ana", "Bo", "Cy")
    games.start(desk, add_battle(desk, "Duel", "1v1", "Ana", "Cy"))
    challenges.decline(desk, challenge(desk))
    assert outcome(desk) == [ChallengeStatus.DECLINED]


def test_an_accepted_challenge_takes_a_free_battle_and_is_settled_by_its_result(desk, clock):
    arrive(desk, *NAMES)
    add_battle(desk, "Taken", "1v1", "Cy")
    battle, issued = add_battle(desk, "Free", "1v1"), challenge(desk)
    tick(desk)
    assert seating(desk) == {"Taken": ["Cy"]}
    challenges.accept(desk, issued)
    tick(desk)
    assert seating(desk)["Free"] == ["Ana", "Bo"]
    assert all(player.reserved for player in read_floor(desk).battles[battle].seated)
    games.start(desk, battle)
    clock.advance(2 * WEEK)
    tick(desk)  # a duel under way does not lapse
    games.finish(desk, battle, [1, 2])
    tick(desk)
    assert outcome(desk) == [ChallengeStatus.PLAYED]
    undo.undo(desk)
    assert outcome(desk) == [ChallengeStatus.ACCEPTED]


def test_a_pair_who_leave_their_battle_are_not_dragged_back_at_once(desk, clock):
    pair = arrive(desk, "Ana", "Bo")
    add_battle(desk, "Duel", "1v1")
    issued = challenge(desk)
    challenges.accept(desk, issued)
    tick(desk)
    presence.move(desk, pair, None)
    tick(desk)
    assert seating(desk) == {}
    clock.advance(challenges.OFFER_AGAIN)
    presence.set_state(desk, pair[:1], State.AWAY)
    tick(desk)
    assert seating(desk) == {}
    presence.set_state(desk, pair[:1], State.READY)
    tick(desk)
    assert seating(desk) == {"Duel": ["Ana", "Bo"]}
    challenges.withdraw(desk, issued)
    assert (seating(desk), outcome(desk)) == ({}, [ChallengeStatus.WITHDRAWN])
    with pytest.raises(Refusal, match="is over"):
        challenges.accept(desk, issued)


def test_neither_an_older_duel_nor_the_scheduler_stands_in_the_way_of_undo(desk, clock):
    challenge(desk)
    duel(desk, "Ana", "Bo", clock() - 3600)
    arrive(desk, "Ana", "Bo")
    tick(desk)
    assert outcome(desk) == [ChallengeStatus.OPEN]
    for _ in range(3):
        undo.undo(desk)
    assert outcome(desk) == []


def test_undoing_a_players_removal_brings_back_their_challenges(desk):
    challenge(desk, "New", "Ed")
    before = dump(desk)
    roster.remove(desk, ids(desk, "New"))
    assert outcome(desk) == []
    undo.undo(desk)
    assert dump(desk) == before


def test_undoing_a_categorys_removal_brings_back_its_challenges(desk):
    category_setup.add(desk, "Chess", Shape.TWO_TEAMS, 2, 2)
    chess = category(desk, "Chess")
    result = duel(desk, "Ana", "Bo", key="Chess")
    challenge(desk, "Bo", "Ana", "Chess")
    corrections.correct(desk, result, category(desk, "1v1"), result_log.get(desk, result).plain)
    before = dump(desk)
    category_setup.remove(desk, chess)
    assert outcome(desk) == []
    undo.undo(desk)
    assert dump(desk) == before


def test_adding_a_player_cannot_be_reverted_from_under_their_challenge(desk):
    add(desk, ["Late"])
    added = undo.next_undo(desk)
    challenge(desk, "Late", "Ed")
    with pytest.raises(Refusal, match="cannot be undone"):
        undo.turn(desk, added)
    assert outcome(desk) == [ChallengeStatus.OPEN]
