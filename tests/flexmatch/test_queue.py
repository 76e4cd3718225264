import pytest

from console.errors import Refusal
from console.flexmatch import queue as engine
from console.flexmatch.language.tickets import Member
from console.flexmatch.queue import EventType, Queue, QueueSettings, TicketStatus
from tests.flexmatch.build import EQUAL, band, rule_set, sides, ticket

DUEL = rule_set(sides(1), band(100))
ASKING = QueueSettings(acceptance_required=True, acceptance_timeout=30, request_timeout=20)
PLAYING = [Member("x", team="red"), Member("y", team="red"), Member("z", team="blue")]


def queued(*tickets):
    queue = Queue()
    for each in tickets:
        queue = engine.submit(queue, each, 0).queue
    return queue


def statuses(change):
    return [request.status for request in change.queue.requests]


def proposed():
    return engine.tick(queued(ticket("a"), ticket("b")), DUEL, ASKING, 5).queue


def test_a_match_is_placed_and_completed():
    change = engine.tick(queued(ticket("a"), ticket("b")), DUEL, QueueSettings(), 5)
    assert statuses(change) == [TicketStatus.PLACING] * 2
    assert [event.type for event in change.events] == [EventType.SEARCHING] * 2 + [EventType.POTENTIAL_MATCH]
    match = change.queue.placing[0].id
    assert statuses(engine.fail(change.queue, match, "No battle.", 9)) == [TicketStatus.FAILED] * 2
    done = engine.complete(change.queue, match, 9)
    assert statuses(done) == [TicketStatus.COMPLETED] * 2
    assert [request.ticket.players[0].team for request in done.queue.requests] == ["red", "blue"]


def test_a_ticket_times_out_at_the_limit_with_the_metrics_of_every_search():
    queue = queued(ticket("a"), ticket("b", skill=900))
    first = engine.tick(queue, DUEL, ASKING, 1)
    second = engine.tick(first.queue, DUEL, ASKING, 19.9)
    assert statuses(second) == [TicketStatus.SEARCHING] * 2
    ended = engine.tick(second.queue, DUEL, ASKING, 20)
    assert statuses(ended) == [TicketStatus.TIMED_OUT] * 2
    assert ended.events[0].metrics[0].failed == 2 * first.queue.requests[0].metrics[0].failed > 0


def test_everyone_must_accept():
    half = engine.answer(proposed(), "a", ["a"], True, 6)
    assert statuses(half) == [TicketStatus.REQUIRES_ACCEPTANCE] * 2
    assert statuses(engine.answer(half.queue, "b", ["b"], True, 7)) == [TicketStatus.PLACING] * 2


def test_after_a_refusal_only_those_who_accepted_search_on_and_keep_their_age():
    assert statuses(engine.answer(proposed(), "b", ["b"], False, 7)) == [TicketStatus.CANCELLED] * 2
    change = engine.answer(engine.answer(proposed(), "a", ["a"], True, 6).queue, "b", ["b"], False, 7)
    assert statuses(change) == [TicketStatus.SEARCHING, TicketStatus.CANCELLED]
    assert change.queue.searching(8)[0].age == 8


def test_a_proposal_outlives_the_request_time_out_but_not_its_own():
    assert statuses(engine.tick(proposed(), DUEL, ASKING, 34)) == [TicketStatus.REQUIRES_ACCEPTANCE] * 2
    assert statuses(engine.tick(proposed(), DUEL, ASKING, 35)) == [TicketStatus.CANCELLED] * 2


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: engine.answer(queued(ticket("a")), "a", ["a"], True, 1), "no match to accept"),
        (lambda: engine.answer(proposed(), "a", ["b"], True, 1), "Only a"),
        (lambda: engine.answer(Queue(), "a", ["a"], True, 1), "no ticket"),
        (lambda: queued(ticket("a"), ticket("a")), "already in the queue"),
        (lambda: queued(ticket("a", size=11)), "1 to 10"),
        (
            lambda: engine.submit(engine.answer(proposed(), "a", ["a"], False, 6).queue, ticket("a"), 7),
            "new one",
        ),
        (lambda: engine.complete(proposed(), proposed().proposals[0].id, 7), "not waiting"),
        (lambda: engine.request_backfill(Queue(), "Table", [Member("x")], 0), "with a team"),
    ],
)
def test_refusals(act, message):
    with pytest.raises(Refusal, match=message):
        act()


def test_a_new_backfill_request_replaces_the_old_and_needs_a_newcomer():
    queue = engine.request_backfill(Queue(), "Table", PLAYING[:2], 0).queue
    rules = rule_set(sides(1, 2))
    change = engine.tick(engine.request_backfill(queue, "Table", PLAYING, 1).queue, rules, QueueSettings(), 2)
    assert statuses(change) == [TicketStatus.CANCELLED, TicketStatus.SEARCHING]
    (filled,) = engine.tick(
        engine.submit(change.queue, ticket("a"), 3).queue, rules, QueueSettings(), 4
    ).queue.placing
    assert (filled.battle, filled.match.teams) == ("Table", {"red": ("x", "y"), "blue": ("z", "a")})


def test_automatic_backfill_follows_the_running_battles():
    rules, settings = rule_set(sides(1, 2)), QueueSettings(backfill_mode="AUTOMATIC")
    assert statuses(engine.tick(Queue(), rules, QueueSettings(), 0, {"Table": PLAYING})) == []
    first = engine.tick(Queue(), rules, settings, 0, {"Table": PLAYING})
    assert statuses(engine.tick(first.queue, rules, settings, 1, {"Table": PLAYING})) == [
        TicketStatus.SEARCHING
    ]
    assert statuses(engine.tick(first.queue, rules, settings, 1, {})) == [TicketStatus.CANCELLED]


@pytest.mark.parametrize(
    ("priority", "age", "served"),
    [("high", 9, True), ("normal", 9, False), ("normal", 0, True), ("low", 0, False)],
)
def test_backfill_priority(priority, age, served):
    queue = engine.request_backfill(queued(ticket("a", age=age), ticket("b")), "Table", PLAYING, 0).queue
    rules = rule_set(sides(1, 2), algorithm={"backfillPriority": priority})
    assert (engine.tick(queue, rules, QueueSettings(), 1).queue.placing[0].battle == "Table") == served


def test_thorough_backfills_equal_teams_two_at_a_time():
    queue = engine.request_backfill(
        queued(ticket("a"), ticket("b")), "Table", [*PLAYING, Member("w", team="blue")], 0
    ).queue
    rules = rule_set(sides(2, 3), EQUAL)
    assert engine.tick(queue, rules, QueueSettings(search="greedy"), 1).queue.placing == []
    assert engine.tick(queue, rules, QueueSettings(), 1).search.outcome.placed == 6
